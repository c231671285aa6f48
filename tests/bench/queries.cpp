// Rows for box queries and nearest-hit rays.
#include "indexes.hpp"
#include "world.hpp"

#include <algorithm>
#include <cstring>

namespace {

constexpr uint32_t queries_a_frame = 2000;
constexpr uint32_t nothing = UINT32_MAX;
constexpr int most_found = 1 << 20; // by all the box queries of a frame

struct Ray {
    aabb2d_vec origin, delta;
};

struct RayHit {
    uint32_t listed; // an id or an index
    float time;
};

// The slab test that the peers' candidates get. Like our rays, it skips a box that it starts in.
class Slabs {
  public:
    explicit Slabs(const Ray &ray) : origin(ray.origin), per_x(1.0 / ray.delta.x), per_y(1.0 / ray.delta.y) {}

    // 1 for a miss.
    double entry_time(const aabb2d_box &box) const {
        const double x0 = (double(box.min.x) - origin.x) * per_x, x1 = (double(box.max.x) - origin.x) * per_x;
        const double y0 = (double(box.min.y) - origin.y) * per_y, y1 = (double(box.max.y) - origin.y) * per_y;
        const double enter = std::max(std::min(x0, x1), std::min(y0, y1));
        const double leave = std::min(std::min(std::max(x0, x1), std::max(y0, y1)), 1.0);
        return (enter >= 0) & (enter < leave) ? enter : 1;
    }

  private:
    aabb2d_vec origin;
    double per_x, per_y;
};

class OurSearcher {
  public:
    using Found = aabb2d_item;

    OurSearcher(const Scene &scene, const Setting &) : world(scene) {}

    void insert(uint32_t i) { world.add(i); }

    // A still world gets one update, as a game's would. One that ages gets nothing but new positions.
    void load(Scene &scene, int age) {
        world.add_all();
        if (age == 0) aabb2d_update(world, 1.0f / 60);
        for (int frame = 0; frame < age; frame++) {
            scene.advance();
            world.gather_movers();
            world.apply_frame();
        }
        world.check();
    }

    int query(const aabb2d_box &box, Found *out, int capacity) const {
        return aabb2d_query_box(world, box, nullptr, out, capacity, nullptr);
    }

    RayHit cast(const Ray &ray) const {
        aabb2d_hit hit;
        if (!aabb2d_cast_ray(world, ray.origin, ray.delta, nullptr, &hit)) return {nothing, 1};
        return {hit.id, hit.time};
    }

    uint32_t index_of(aabb2d_id id) const { return aabb2d_tag(world, id); }
    uint32_t index_of(const Found &item) const { return index_of(item.id); }

  private:
    SceneWorld world;
};

template <class Index> class PeerSearcher {
  public:
    using Found = uint32_t;

    PeerSearcher(const Scene &scene, const Setting &setting) : boxes(scene.boxes.data()), index(scene, setting) {}

    void insert(uint32_t i) { index.insert(i); }

    // A peer is spared the ageing: its index is built afresh where the boxes end up.
    void load(Scene &scene, int age) {
        for (int frame = 0; frame < age; frame++) scene.advance();
        for (uint32_t i = 0; i < scene.count(); i++) index.insert(i);
        index.settle();
    }

    int query(const aabb2d_box &box, Found *out, int capacity) const {
        int count = 0;
        index.query(box, [&](uint32_t i) {
            out[count] = i;
            count += overlaps(box, boxes[i]) & (count + 1 < capacity);
        });
        return count;
    }

    RayHit cast(const Ray &ray) const {
        const Slabs slabs(ray);
        uint32_t nearest = nothing;
        double nearest_time = 1;
        index.cast(ray.origin, ray.delta, [&](uint32_t i) {
            const double time = slabs.entry_time(boxes[i]);
            nearest = time < nearest_time ? i : nearest;
            return nearest_time = std::min(time, nearest_time);
        });
        return {nearest, float(nearest_time)};
    }

    uint32_t index_of(uint32_t i) const { return i; }

  private:
    const aabb2d_box *boxes;
    Index index;
};

enum class Ask { box, ray, box_while_growing };

struct Question {
    SceneSpec spec;
    Ask ask;
    float ray_length = 0;
    int age = 0; // frames of movement before the first query

    uint32_t count() const { return ask == Ask::box_while_growing ? spec.count : queries_a_frame; }
};

// Every frame asks new questions, so that no branch predictor learns them.
template <class Searcher> class BoxQueries : public Contender {
  public:
    BoxQueries(const Question &question, const Setting &tuning)
        : scene(question.spec), setting(tuning), grows(question.ask == Ask::box_while_growing),
          searcher(new Searcher(scene, setting)), boxes(question.count()), ends(question.count()) {
        if (!grows) searcher->load(scene, question.age);
    }

    void prepare() override {
        const float side = 32 * scene.spec.scale;
        for (aabb2d_box &box : boxes) {
            const aabb2d_vec corner = scene.random_point(random);
            box = {corner, {corner.x + side, corner.y + side}};
        }
        if (!grows) return;
        searcher.reset(); // first, so that the new one reuses its warm memory
        searcher = std::make_unique<Searcher>(scene, setting);
    }

    void run() override {
        int used = 0;
        for (uint32_t k = 0; k < boxes.size(); k++) {
            if (grows) searcher->insert(k);
            used += searcher->query(boxes[k], &found[used], most_found - used);
            ends[k] = used;
        }
    }

    Answer answer() const override {
        uint64_t checksum = 0;
        int next = 0;
        for (uint32_t k = 0; k < ends.size(); k++)
            for (; next < ends[k]; next++) checksum += hash_pair(k, searcher->index_of(found[next]));
        return {checksum, {}};
    }

  private:
    using Found = typename Searcher::Found;

    Scene scene;
    const Setting setting;
    const bool grows;
    std::unique_ptr<Searcher> searcher;
    Random random{101};
    std::vector<aabb2d_box> boxes;
    std::vector<int> ends;
    std::unique_ptr<Found[]> found = uncleared<Found>(most_found);
};

template <class Searcher> class RayQueries : public Contender {
  public:
    RayQueries(const Question &question, const Setting &setting)
        : scene(question.spec), searcher(scene, setting), length(question.ray_length * question.spec.scale),
          rays(question.count()), hits(question.count()) {
        searcher.load(scene, question.age);
    }

    void prepare() override {
        for (Ray &ray : rays) ray = {scene.random_point(random), random.heading(length)};
    }

    void run() override {
        for (size_t k = 0; k < rays.size(); k++) hits[k] = searcher.cast(rays[k]);
    }

    // Two boxes may share the side that was hit, so the checksum names a box by the exact time of entering it.
    Answer answer() const override {
        Answer result;
        for (uint32_t k = 0; k < rays.size(); k++) {
            result.values.push_back(hits[k].time);
            if (hits[k].listed == nothing) continue;
            const double time = Slabs(rays[k]).entry_time(scene.boxes.at(searcher.index_of(hits[k].listed)));
            result.checksum += scramble(uint64_t(time * 0x1p52) + k);
        }
        return result;
    }

  private:
    Scene scene;
    Searcher searcher;
    const float length;
    Random random{102};
    std::vector<Ray> rays;
    std::vector<RayHit> hits;
};

template <class Searcher> Entry query_entry(const std::string &name, const Question &question, const Setting &setting) {
    if (question.ask == Ask::ray) return entry<RayQueries<Searcher>>(name, question.count(), question, setting);
    return entry<BoxQueries<Searcher>>(name, question.count(), question, setting);
}

Settings plausible_settings(Layout layout) {
    Settings all = {box2d_tree(), chipmunk_tree()};
    for (const int cell : {16, 24, 32, 48, 64, 96, 128, 192, 256, 384})
        for (const int buckets : {2, 8, 32}) all.push_back(chipmunk_hash(cell, buckets));
    if (layout == Layout::clustered) all.insert(all.end(), {chipmunk_hash(4096, 8), chipmunk_hash(16384, 8)});
    return all;
}

struct QueryRow {
    std::string name;
    Question question;
    Target target;
    Settings shortlist;
    const char *headline = "";
};

Row query_row(const QueryRow &row, const Options &options) {
    Race race;
    race.frames = row.question.ask == Ask::box_while_growing ? 3 : 15;
    race.tolerance = 1e-5f;
    race.entries = {query_entry<OurSearcher>("aabb2d", row.question, {})};
    for (const Setting &setting :
         settings_to_race(row.shortlist, plausible_settings(row.question.spec.layout), options))
        race.entries.push_back(setting.method == Method::box2d_tree
                                   ? query_entry<PeerSearcher<Box2dIndex>>(setting.name(), row.question, setting)
                                   : query_entry<PeerSearcher<ChipmunkIndex>>(setting.name(), row.question, setting));
    return race_row(row.name, row.target, race, row.headline);
}

} // namespace

void add_query_rows(Rows &rows, const Options &options) {
    const SceneSpec swarm = {Layout::swarm}, mixed = {Layout::mixed}, level = {Layout::level, 100000};
    const Settings for_swarm = {chipmunk_hash(24, 8), chipmunk_hash(32, 8), chipmunk_hash(48, 32)};
    const Settings for_mixed = {chipmunk_hash(192, 2), chipmunk_hash(192, 8), chipmunk_hash(256, 2)};
    const Settings for_level = {chipmunk_hash(48, 2), chipmunk_hash(64, 8), chipmunk_tree()};
    const QueryRow queries[] = {
        {"box query, swarm 10k", {swarm, Ask::box}, {4, 6}, for_swarm, "Box query"},
        {"short ray, swarm 10k", {swarm, Ask::ray, 100}, {3, 6}, for_swarm},
        {"long ray, swarm 10k", {swarm, Ask::ray, 2000}, {3, 6}, for_swarm, "Ray cast"},
        {"box query, mixed", {mixed, Ask::box}, {1.2, 4}, for_mixed},
        {"short ray, mixed", {mixed, Ask::ray, 100}, {1.2, 3}, for_mixed},
        {"long ray, mixed", {mixed, Ask::ray, 2000}, {1.2, 3}, for_mixed},
        {"box query, level", {level, Ask::box}, {5, 12}, for_level},
        {"short ray, level", {level, Ask::ray, 100}, {4, 8}, for_level},
        {"long ray, level", {level, Ask::ray, 2000}, {4, 8}, for_level},
        {"empty ray",
         {{Layout::clustered}, Ask::ray, 100000},
         {0.5, 1},
         {chipmunk_tree(), box2d_tree()},
         "Ray through empty space"},
    };
    for (const QueryRow &row : queries) rows.push_back(query_row(row, options));
}

void add_query_cliff_rows(Rows &rows, const Options &options) {
    const SceneSpec swarm = {Layout::swarm};
    const QueryRow cliffs[] = {
        {"cliff, aged box query", {swarm, Ask::box, 0, 1000}, {1}, {chipmunk_hash(32, 8), chipmunk_hash(48, 2)}},
        {"cliff, aged ray", {swarm, Ask::ray, 2000, 1000}, {1}, {chipmunk_hash(32, 8), chipmunk_hash(48, 2)}},
        {"cliff, from empty", {swarm, Ask::box_while_growing}, {1}, {chipmunk_hash(48, 2), chipmunk_hash(64, 8)}},
    };
    for (const QueryRow &cliff : cliffs)
        for (const float scale : {1.0f, 0.01f, 100.0f}) {
            QueryRow row = cliff;
            row.name += scale_suffix(scale);
            row.question.spec.scale = scale;
            rows.push_back(query_row(row, options));
        }
}
