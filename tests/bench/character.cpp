// Rows for a platformer character's step, against the same step built on Box2D's tree and b2ShapeCast.
#include "rows.hpp"
#include "world.hpp"

#include <box2d/b2_distance.h>
#include <box2d/b2_dynamic_tree.h>

namespace {

constexpr int walker_count = 250;
constexpr float dt = 1.0f / 60, tile = 16, half_width = 6, half_height = 12;

struct Course {
    bool has_slopes, has_capsules, lists_hits;
};

enum Cell : uint8_t { empty, solid, rising, falling };

constexpr aabb2d_vec rising_points[] = {{0, tile}, {tile, 0}, {tile, tile}};
constexpr aabb2d_vec falling_points[] = {{0, 0}, {tile, tile}, {0, tile}};

// Rolling ground with ledges above it, walled all round. y grows downward.
struct Level {
    static constexpr int columns = 256, rows = 32;

    explicit Level(bool has_slopes) {
        Random random(301);
        int ground = rows - 8;
        for (int x = 0; x < columns; x++) {
            const bool is_flat = x % 2 == 0 || random.one_in(3);
            const bool rises = ground > rows - 14 && (ground == rows - 2 || random.one_in(2));
            const bool is_sloped = !is_flat && !random.one_in(5) && has_slopes;
            if (!is_flat) ground += rises ? -1 : 1;
            for (int y = 0; y < rows; y++) cells[y][x] = y == 0 || y >= ground || x == 0 || x == columns - 1;
            if (is_sloped && x < columns - 1) cells[rises ? ground : ground - 1][x] = rises ? rising : falling;
            if (x % 12 == 8)
                for (int ledge = x - 3; ledge <= x; ledge++) cells[ground - 5][ledge] = solid;
        }
    }

    uint8_t cells[rows][columns];
};

// Bots that run, jump and turn at walls, passing through each other.
class OurWalkers : public Contender {
  public:
    explicit OurWalkers(const Course &course) : level(course.has_slopes) {
        add_tilemap(course.has_slopes);
        aabb2d_collider_desc desc{};
        desc.kind = AABB2D_KIND_ACTOR;
        desc.group = 1;
        desc.shape = course.has_capsules
                         ? aabb2d_shape_capsule(0, half_width - half_height, 0, half_height - half_width, half_width)
                         : aabb2d_shape_rect(-half_width, -half_height, 2 * half_width, 2 * half_height);
        for (int i = 0; i < walker_count; i++) {
            desc.position = {random.between(2 * tile, (Level::columns - 2) * tile), 10 * tile};
            characters[i].id = aabb2d_add(world, &desc);
            characters[i].hits = hits;
            characters[i].hit_capacity = course.lists_hits ? int32_t(std::size(hits)) : 0;
            speeds[i] = random.between(60, 180) * (random.one_in(2) ? 1.0f : -1.0f);
        }
    }

    void prepare() override {
        world.check();
        for (int i = 0; i < walker_count; i++) {
            aabb2d_character &character = characters[i];
            if (random.one_in(character.on_wall ? 20 : 300)) speeds[i] = -speeds[i];
            character.velocity = {speeds[i], character.velocity.y + 1800 * dt};
            if (character.on_floor && random.one_in(character.on_wall ? 5 : 60)) character.velocity.y = -500;
        }
    }

    void run() override {
        for (aabb2d_character &character : characters) aabb2d_move_and_slide(world, &character, dt);
    }

    Answer answer() const override {
        Answer result;
        for (const aabb2d_character &character : characters) {
            const aabb2d_vec at = aabb2d_position(world, character.id);
            const int flags = character.on_floor + 2 * character.on_wall + 4 * character.on_ceiling;
            result.values.insert(result.values.end(), {at.x, at.y, float(flags)});
        }
        return result;
    }

    const Level level;
    World world{walker_count + 1};
    aabb2d_character characters[walker_count] = {};

  private:
    void add_tilemap(bool has_slopes) {
        tiles[solid].type = AABB2D_TILE_FULL;
        for (const Cell slope : {rising, falling}) {
            tiles[slope].type = AABB2D_TILE_POLYGON;
            tiles[slope].count = 3;
            tiles[slope].points = slope == rising ? rising_points : falling_points;
        }
        aabb2d_tilemap_desc map{};
        map.cells = level.cells;
        map.columns = Level::columns;
        map.rows = Level::rows;
        map.tile_size = {tile, tile};
        map.tiles = has_slopes ? tiles : nullptr;
        map.tile_count = has_slopes ? 4 : 0;
        aabb2d_add_tilemap(world, &map);
    }

    aabb2d_tile tiles[4] = {};
    aabb2d_hit hits[4] = {};
    Random random{302};
    float speeds[walker_count];
};

struct Walker {
    b2Vec2 position, velocity;
    bool on_floor, on_wall, on_ceiling;
    int32 proxy;
};

// Gathers the nearby solids once, casts and slides against those whose bounds are in the way, holds to the floor
// over crests, and reads the three flags from where it ends.
class Box2dController {
  public:
    Box2dController(const Level &level, bool has_capsule, bool merges_tiles) {
        for (int y = 0; y < Level::rows; y++)
            for (int x = 0, length; x < Level::columns; x += length) {
                const uint8_t *cell = &level.cells[y][x];
                length = 1;
                while (merges_tiles && *cell == solid && x + length < Level::columns && cell[length] == solid) length++;
                if (*cell != empty) add_solid(Cell(*cell), tile * b2Vec2(float(x), float(y)), tile * float(length));
            }
        for (Solid &piece : solids) tree.CreateProxy(piece.bounds, &piece);

        // The shape is drawn in by the skin that b2ShapeCast keeps, so that it rests where ours does.
        const float x = half_width - 2 * skin, y = half_height - 2 * skin, end = half_height - half_width;
        core = has_capsule ? std::vector<b2Vec2>{{0, -end}, {0, end}}
                           : std::vector<b2Vec2>{{-x, -y}, {x, -y}, {x, y}, {-x, y}};
        shape.Set(core.data(), int32(core.size()), has_capsule ? half_width - skin : 0);
    }

    static b2AABB bounds(b2Vec2 from, b2Vec2 to, float margin) {
        const b2Vec2 half(half_width + margin, half_height + margin);
        return {b2Min(from, to) - half, b2Max(from, to) + half};
    }

    void step(Walker &walker) {
        const b2Vec2 delta = dt * walker.velocity;
        const float reach = steepest_gradient * b2Abs(delta.x) + 4 * skin;
        const bool holds_floor = walker.on_floor && delta.y >= 0;
        near.clear();
        tree.Query(this, bounds(walker.position, walker.position + delta, reach));
        slide(walker, delta);
        read_flags(walker);
        b2ShapeCastOutput hit;
        if (!holds_floor || walker.on_floor || !cast(walker.position, {0, reach}, hit) || !is_floor(hit.normal)) return;
        walker.position += b2Vec2(0, reach * hit.lambda) + skin * hit.normal;
        walker.velocity.y = 0;
        walker.on_floor = true;
    }

    bool QueryCallback(int32 proxy) {
        near.push_back(static_cast<const Solid *>(tree.GetUserData(proxy)));
        return true;
    }

  private:
    struct Solid {
        b2AABB bounds;
        b2Vec2 points[4];
        int32 count;
    };

    static constexpr float skin = b2_polygonRadius;
    static constexpr float floor_cosine = 0.6428f, steepest_gradient = 1.1918f; // 50 degrees

    static bool is_floor(b2Vec2 normal) { return normal.y <= -floor_cosine; }

    void add_solid(Cell cell, b2Vec2 corner, float width) {
        const b2Vec2 far = corner + b2Vec2(width, tile);
        Solid piece{{corner, far}, {corner, {far.x, corner.y}, far, {corner.x, far.y}}, cell == solid ? 4 : 3};
        const aabb2d_vec *points = cell == rising ? rising_points : falling_points;
        for (int i = 0; i < 3 && cell != solid; i++) piece.points[i] = corner + b2Vec2(points[i].x, points[i].y);
        solids.push_back(piece);
    }

    // Tests are made about the walker, where floats are finest.
    template <class Input> void fill(Input &input, const Solid &piece, b2Vec2 position) const {
        input.proxyA.m_vertices = piece.points;
        input.proxyA.m_count = piece.count;
        input.proxyB = shape;
        input.transformA.SetIdentity();
        input.transformA.p = -position;
        input.transformB.SetIdentity();
    }

    bool cast(b2Vec2 position, b2Vec2 delta, b2ShapeCastOutput &first) const {
        first.lambda = 1;
        b2AABB path = bounds(position, position + delta, -skin / 2);
        for (const Solid *piece : near) {
            if (!b2TestOverlap(path, piece->bounds)) continue;
            b2ShapeCastInput input;
            fill(input, *piece, position);
            input.translationB = delta;
            b2ShapeCastOutput hit;
            if (!b2ShapeCast(&hit, &input) || hit.lambda >= first.lambda) continue;
            first = hit;
            path = bounds(position, position + hit.lambda * delta, -skin / 2);
        }
        return first.lambda < 1;
    }

    void slide(Walker &walker, b2Vec2 delta) const {
        for (int turn = 0; turn < 4 && delta.LengthSquared() > skin * skin; turn++) {
            b2ShapeCastOutput hit;
            if (!cast(walker.position, delta, hit)) {
                walker.position += delta;
                return;
            }
            const b2Vec2 normal = hit.normal;
            walker.position += hit.lambda * delta + skin * normal;
            delta *= 1 - hit.lambda;
            if (is_floor(normal)) {
                delta.y = -delta.x * normal.x / normal.y;
                walker.velocity.y = 0;
            } else {
                delta -= b2Dot(delta, normal) * normal;
                walker.velocity -= b2Min(b2Dot(walker.velocity, normal), 0.0f) * normal;
            }
        }
    }

    void read_flags(Walker &walker) const {
        walker.on_floor = walker.on_wall = walker.on_ceiling = false;
        const b2AABB touch = bounds(walker.position, walker.position, 2 * skin);
        for (const Solid *piece : near) {
            if (!b2TestOverlap(touch, piece->bounds)) continue;
            b2DistanceInput input;
            fill(input, *piece, walker.position);
            input.useRadii = false;
            b2SimplexCache cache{};
            b2DistanceOutput gap;
            b2Distance(&gap, &cache, &input);
            if (gap.distance == 0 || gap.distance > shape.m_radius + 4 * skin) continue;
            const b2Vec2 normal = 1 / gap.distance * (gap.pointB - gap.pointA);
            (is_floor(normal) ? walker.on_floor : is_floor(-normal) ? walker.on_ceiling : walker.on_wall) = true;
        }
    }

    std::vector<Solid> solids;
    b2DynamicTree tree;
    std::vector<b2Vec2> core;
    b2DistanceProxy shape;
    std::vector<const Solid *> near;
};

// Two controllers drift apart, so each step starts from where ours starts it, in an untimed copy of our walkers.
// Like ours, the walkers stay findable: they are in a tree of their own.
class Box2dWalkers : public Contender {
  public:
    Box2dWalkers(const Course &course, bool merges_tiles)
        : guide(course), controller(guide.level, course.has_capsules, merges_tiles) {
        follow_guide();
        for (Walker &walker : walkers)
            walker.proxy = tree.CreateProxy(Box2dController::bounds(walker.position, walker.position, 0), &walker);
    }

    void prepare() override {
        guide.prepare();
        follow_guide();
        guide.run();
    }

    void run() override {
        for (Walker &walker : walkers) {
            controller.step(walker);
            const b2AABB box = Box2dController::bounds(walker.position, walker.position, 0);
            if (!tree.GetFatAABB(walker.proxy).Contains(box))
                tree.MoveProxy(walker.proxy, Box2dController::bounds(walker.position, walker.position, 8 * tile),
                               {0, 0});
        }
    }

    Answer answer() const override {
        Answer result;
        for (const Walker &walker : walkers) {
            const int flags = walker.on_floor + 2 * walker.on_wall + 4 * walker.on_ceiling;
            result.values.insert(result.values.end(), {walker.position.x, walker.position.y, float(flags)});
        }
        return result;
    }

  private:
    void follow_guide() {
        for (int i = 0; i < walker_count; i++) {
            const aabb2d_character &character = guide.characters[i];
            const aabb2d_vec at = aabb2d_position(guide.world, character.id);
            walkers[i].position.Set(at.x, at.y);
            walkers[i].velocity.Set(character.velocity.x, character.velocity.y);
            walkers[i].on_floor = character.on_floor;
        }
    }

    OurWalkers guide;
    Box2dController controller;
    b2DynamicTree tree;
    Walker walkers[walker_count] = {};
};

Race character_race(const Course &course) {
    Race race;
    race.entries = {entry<OurWalkers>("aabb2d", walker_count, course),
                    entry<Box2dWalkers>("Box2D, tiles merged in runs", walker_count, course, true),
                    entry<Box2dWalkers>("Box2D, a shape a tile", walker_count, course, false)};
    race.warm_frames = race.frames = race.quick_frames = 60;
    race.tolerance = 0.25f;
    race.stray_share = 0.02f;
    return race;
}

} // namespace

void add_character_rows(Rows &rows) {
    rows.push_back(
        race_row("character, box on tiles", {5}, character_race({false, false, false}), "Character step on tiles"));
    rows.push_back(race_row("character, box listing hits", {}, character_race({false, false, true})));
    rows.push_back(race_row("character, box on slopes", {}, character_race({true, false, false})));
    rows.push_back(race_row("character, capsule on tiles", {}, character_race({false, true, false})));
    rows.push_back(race_row("character, capsule on slopes", {}, character_race({true, true, false})));
}
