// Jobs that are easy to make quadratic, each at two sizes. Each one throws if it finds that it did not do its work.
#include "../games/parts.hpp"
#include "jobs.hpp"

#include <algorithm>

namespace {

void require(bool condition, const char *otherwise) {
    if (!condition) throw std::runtime_error(otherwise);
}

class WorldJob : public Contender {
  public:
    explicit WorldJob(int max_colliders, aabb2d_vec pull = {0, 0}) : world(max_colliders, pull) {}

    void prepare() override { world.check(); }

  protected:
    aabb2d_id add(const aabb2d_collider_desc &desc) { return aabb2d_add(world, &desc); }

    // A map of single pixels on the wall layer, solid from one row down. The columns are a multiple of 8.
    void add_pixels(int columns, int rows, int first_solid_row) {
        pixels.resize(size_t(columns / 8) * rows);
        std::fill(pixels.begin() + columns / 8 * first_solid_row, pixels.end(), 0xff);
        aabb2d_tilemap_desc map{};
        map.cells = pixels.data();
        map.cell_bits = 1;
        map.columns = columns;
        map.rows = rows;
        map.tile_size = {1, 1};
        aabb2d_add_tilemap(world, &map);
    }

    World world;

  private:
    std::vector<uint8_t> pixels;
};

aabb2d_collider_desc box(int32_t kind, aabb2d_vec corner, float width, float height) {
    return collider(kind, aabb2d_shape_rect(0, 0, width, height), corner, wall_layer);
}

class ContactsOfEach : public WorldJob {
  public:
    explicit ContactsOfEach(int count) : WorldJob(2 * count) {
        for (int i = 0; i < count; i++) {
            const int column = i % 100, row = i / 100;
            aabb2d_collider_desc desc = box(AABB2D_KIND_ACTOR, {32 * float(column), 32 * float(row)}, 8, 8);
            ids.push_back(add(desc));
            desc.kind = AABB2D_KIND_STATIC;
            desc.is_trigger = true;
            add(desc);
        }
        aabb2d_update(world, dt);
    }

    void run() override {
        aabb2d_event contacts[4];
        for (const aabb2d_id id : ids)
            require(aabb2d_contacts(world, id, contacts, 4, nullptr) == 1, "an actor lacks its one contact");
    }

  private:
    std::vector<aabb2d_id> ids;
};

class SquareOnPixels : public WorldJob {
  public:
    explicit SquareOnPixels(int side) : WorldJob(2) {
        constexpr int ground = 400;
        add_pixels(1024, 512, ground);
        square.id = add(box(AABB2D_KIND_ACTOR, {200, float(ground - side)}, float(side), float(side)));
    }

    void run() override {
        square.velocity = {100, gravity * dt};
        aabb2d_move_and_slide(world, &square, dt);
        require(square.on_floor && !square.on_wall, "the square is not walking");
    }

  private:
    aabb2d_character square{};
};

class AddOutline : public WorldJob {
  public:
    explicit AddOutline(int count) : WorldJob(8) {
        for (int i = 0; i < count - 2; i++) points.push_back({10 * float(i), 40 * aabb2d_direction(float(i) / 7).y});
        points.push_back({points.back().x, 100});
        points.push_back({0, 100});
    }

    void run() override {
        const aabb2d_collider_desc desc{};
        aabb2d_add_outline(world, &desc, points.data(), int(points.size()), true);
    }

  private:
    std::vector<aabb2d_vec> points;
};

class NearestOnIgnoredMap : public WorldJob {
  public:
    explicit NearestOnIgnoredMap(int distance) : WorldJob(1), reach(float(distance)) {
        add_pixels(distance * 8 / 10, distance / 4, 0);
    }

    void run() override {
        aabb2d_filter filter{};
        filter.ignore = wall_layer;
        require(!aabb2d_query_nearest(world, {10, 10}, reach, &filter, nullptr), "the ignored map was found");
    }

  private:
    const float reach;
};

class BodiesAtOnePoint : public WorldJob {
  public:
    explicit BodiesAtOnePoint(int count) : WorldJob(count) {
        aabb2d_collider_desc desc = collider(AABB2D_KIND_BODY, aabb2d_shape_circle(0, 0, 4), {0, 0}, shot_layer);
        desc.ignore = shot_layer;
        for (int i = 0; i < count; i++) add(desc);
    }

    void run() override {
        int total = 0;
        aabb2d_update(world, dt);
        aabb2d_pairs(world, nullptr, 0, &total);
        require(total == 0, "bodies that ignore each other were paired");
    }
};

class BodyOverPixels : public WorldJob {
  public:
    explicit BodyOverPixels(int step) : WorldJob(2), distance(float(step)) {
        add_pixels(4096, 4096, 4096);
        aabb2d_collider_desc desc = box(AABB2D_KIND_BODY, {8, 8}, 8, 8);
        desc.body.velocity = {distance / dt, distance / dt};
        id = add(desc);
    }

    void run() override {
        aabb2d_update(world, dt);
        require(aabb2d_position(world, id).x > distance, "the body did not fly");
    }

  private:
    const float distance;
    aabb2d_id id;
};

class SlabOnCrates : public WorldJob {
  public:
    explicit SlabOnCrates(int count) : WorldJob(count + 2, {0, gravity}) {
        const float length = 20 * float(count);
        add(box(AABB2D_KIND_STATIC, {0, 0}, length, 16));
        // Before the crates, which is the dearer order.
        slab = add(box(AABB2D_KIND_BODY, {0, -32}, length, 16));
        for (int i = 0; i < count; i++) add(box(AABB2D_KIND_BODY, {20 * float(i), -16}, 16, 16));
    }

    void run() override {
        aabb2d_update(world, dt);
        require(!aabb2d_is_asleep(world, slab) && aabb2d_position(world, slab).y < -28, "the slab slept or sank");
    }

  private:
    aabb2d_id slab;
};

template <class Type>
Comparison tenfold(const std::string &what, Comparison::Kind kind, int small, int warm_frames = 0, int frames = 1) {
    const auto job = [&](int size) {
        return Job{entry<Type>(what + " " + std::to_string(size), 1, size), warm_frames, frames};
    };
    const std::string sizes = std::to_string(small) + " to " + std::to_string(10 * small);
    return {"growth, " + what + ", " + sizes, kind, job(small), job(10 * small)};
}

} // namespace

void add_growth_comparisons(std::vector<Comparison> &comparisons) {
    comparisons.insert(comparisons.end(),
                       {tenfold<ContactsOfEach>("contacts of each id", Comparison::growth, 1000),
                        tenfold<SquareOnPixels>("square on pixels", Comparison::growth, 16, 2, 6),
                        tenfold<AddOutline>("adding an outline", Comparison::growth, 409),
                        tenfold<NearestOnIgnoredMap>("nearest on an ignored map", Comparison::growth, 300),
                        tenfold<BodiesAtOnePoint>("bodies at one point", Comparison::growth, 200),
                        tenfold<BodyOverPixels>("body over empty pixels", Comparison::growth, 400),
                        tenfold<SlabOnCrates>("slab body on crates", Comparison::growth, 300, 2)});
}
