// Rows for bodies that do not rotate, against Box2D and Chipmunk. Units are metres, and y grows downward.
#include "rows.hpp"
#include "world.hpp"

#include <algorithm>
#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>

namespace {

constexpr float dt = 1.0f / 60;

// Every body has a mass of 1, and is about a metre across.
struct Arena {
    struct Body {
        aabb2d_vec position;
        float half; // a circle's radius, or half a square's side
    };

    bool is_crowd; // circles that press toward the middle, or else squares that fall
    aabb2d_vec half_size;
    float gravity, friction, damping;
    std::vector<Body> bodies;
    float speed = 0; // if set, a crowd is assigned this velocity in every frame, in place of being pulled

    void fill(int columns, int rows, float spacing, float least_half) {
        Random random(401);
        const float play = spacing / 2 - 0.51f;
        const auto place = [&](int i, int count) {
            return spacing * (float(i) - float(count - 1) / 2) + random.between(-play, play);
        };
        for (int y = 0; y < rows; y++)
            for (int x = 0; x < columns; x++)
                bodies.push_back({{place(x, columns), place(y, rows)}, random.between(least_half, 0.5f)});
        for (size_t i = 1; i < bodies.size(); i++) std::swap(bodies[i], bodies[random.below(i + 1)]);
        half_size = {spacing * float(columns) / 2 + 1, spacing * float(rows) / 2 + 1};
    }

    std::vector<aabb2d_box> walls() const {
        const float x = half_size.x, y = half_size.y, far_x = x + 4, far_y = y + 4;
        return {{{-far_x, -far_y}, {far_x, -y}},
                {{-far_x, y}, {far_x, far_y}},
                {{-far_x, -y}, {-x, y}},
                {{x, -y}, {far_x, y}}};
    }
};

Arena crowd() {
    Arena arena{true, {}, 0, 0, 2, {}};
    arena.fill(100, 50, 1.1f, 0.5f);
    return arena;
}

Arena horde() {
    Arena arena{true, {}, 0, 0, 0, {}, 3.75f};
    arena.fill(100, 50, 1.1f, 0.5f);
    return arena;
}

Arena piles() {
    Arena arena{false, {}, 10, 0.5f, 0, {}};
    arena.fill(100, 20, 1.5f, 0.4f);
    return arena;
}

// The deepest overlap of two bodies or of a body and a wall, from positions alone.
float deepest_overlap(const Arena &arena, std::vector<Arena::Body> bodies) {
    std::sort(bodies.begin(), bodies.end(), [](const auto &a, const auto &b) { return a.position.x < b.position.x; });
    float deepest = 0;
    for (auto a = bodies.begin(); a != bodies.end(); ++a) {
        deepest = std::max({deepest, std::fabs(a->position.x) + a->half - arena.half_size.x,
                            std::fabs(a->position.y) + a->half - arena.half_size.y});
        for (auto b = a + 1; b != bodies.end() && b->position.x - a->position.x < 1; ++b) {
            const float x = b->position.x - a->position.x, y = std::fabs(b->position.y - a->position.y);
            if (y >= 1) continue;
            deepest =
                std::max(deepest, a->half + b->half - (arena.is_crowd ? std::sqrt(x * x + y * y) : std::max(x, y)));
        }
    }
    return deepest;
}

class OurEngine {
  public:
    explicit OurEngine(const Arena &arena) : world(arena.bodies.size() + 4, {0, arena.gravity}) {
        aabb2d_collider_desc desc{};
        desc.material.friction = arena.friction;
        for (const aabb2d_box &wall : arena.walls()) {
            desc.shape = aabb2d_shape_rect(wall.min.x, wall.min.y, wall.max.x - wall.min.x, wall.max.y - wall.min.y);
            aabb2d_add(world, &desc);
        }
        desc.kind = AABB2D_KIND_BODY;
        desc.body.damping = arena.damping;
        for (const Arena::Body &body : arena.bodies) {
            desc.shape = arena.is_crowd ? aabb2d_shape_circle(0, 0, body.half)
                                        : aabb2d_shape_rect(-body.half, -body.half, 2 * body.half, 2 * body.half);
            desc.position = body.position;
            ids.push_back(aabb2d_add(world, &desc));
        }
    }

    void step() { aabb2d_update(world, dt); }
    void push(size_t i, aabb2d_vec impulse) { aabb2d_apply_impulse(world, ids[i], impulse); }
    void steer(size_t i, aabb2d_vec velocity) { aabb2d_set_velocity(world, ids[i], velocity); }

    aabb2d_vec position(size_t i) const {
        world.check();
        return aabb2d_position(world, ids[i]);
    }

  private:
    World world;
    std::vector<aabb2d_id> ids;
};

// Its manual's 8 velocity and 3 position iterations. Continuous collision is off, which saves it time.
class Box2dEngine {
  public:
    explicit Box2dEngine(const Arena &arena) : world({0, arena.gravity}) {
        world.SetContinuousPhysics(false);
        b2BodyDef def;
        b2PolygonShape box;
        b2CircleShape circle;
        b2FixtureDef fixture;
        fixture.friction = arena.friction;
        fixture.shape = &box;
        for (const aabb2d_box &wall : arena.walls()) {
            def.position.Set((wall.min.x + wall.max.x) / 2, (wall.min.y + wall.max.y) / 2);
            box.SetAsBox((wall.max.x - wall.min.x) / 2, (wall.max.y - wall.min.y) / 2);
            world.CreateBody(&def)->CreateFixture(&fixture);
        }
        def.type = b2_dynamicBody;
        def.fixedRotation = true;
        def.linearDamping = arena.damping;
        if (arena.is_crowd) fixture.shape = &circle;
        for (const Arena::Body &body : arena.bodies) {
            def.position.Set(body.position.x, body.position.y);
            box.SetAsBox(body.half, body.half);
            circle.m_radius = body.half;
            fixture.density = 1 / (body.half * body.half * (arena.is_crowd ? b2_pi : 4));
            bodies.push_back(world.CreateBody(&def));
            bodies.back()->CreateFixture(&fixture);
        }
    }

    void step() { world.Step(dt, 8, 3); }
    void push(size_t i, aabb2d_vec impulse) { bodies[i]->ApplyLinearImpulseToCenter({impulse.x, impulse.y}, true); }
    void steer(size_t i, aabb2d_vec velocity) { bodies[i]->SetLinearVelocity({velocity.x, velocity.y}); }
    aabb2d_vec position(size_t i) const { return {bodies[i]->GetPosition().x, bodies[i]->GetPosition().y}; }

  private:
    b2World world;
    std::vector<b2Body *> bodies;
};

// Its default 10 iterations, with sleep, and with Box2D's slop in place of one meant for pixels.
class ChipmunkEngine {
  public:
    ChipmunkEngine(const Arena &arena, float hash_cell) {
        cpSpace *const created = space.get();
        cpSpaceSetGravity(created, cpv(0, arena.gravity));
        cpSpaceSetDamping(created, std::pow(1 + arena.damping * dt, -1 / dt));
        cpSpaceSetCollisionSlop(created, b2_linearSlop);
        if (!arena.is_crowd) cpSpaceSetSleepTimeThreshold(created, 0.5);
        if (hash_cell > 0) cpSpaceUseSpatialHash(created, hash_cell, 8 * int(arena.bodies.size()));
        for (const aabb2d_box &wall : arena.walls())
            add(cpBoxShapeNew2(cpSpaceGetStaticBody(created), cpBBNew(wall.min.x, wall.min.y, wall.max.x, wall.max.y),
                               0),
                arena.friction);
        for (const Arena::Body &body : arena.bodies) {
            cpBody *const added = cpSpaceAddBody(created, cpBodyNew(1, INFINITY));
            bodies.emplace_back(added, cpBodyFree);
            cpBodySetPosition(added, cpv(body.position.x, body.position.y));
            add(arena.is_crowd ? cpCircleShapeNew(added, body.half, cpvzero)
                               : cpBoxShapeNew(added, 2 * body.half, 2 * body.half, 0),
                arena.friction);
        }
    }

    void step() { cpSpaceStep(space.get(), dt); }
    void push(size_t i, aabb2d_vec impulse) {
        cpBodyApplyImpulseAtLocalPoint(bodies[i].get(), cpv(impulse.x, impulse.y), cpvzero);
    }
    void steer(size_t i, aabb2d_vec velocity) { cpBodySetVelocity(bodies[i].get(), cpv(velocity.x, velocity.y)); }

    aabb2d_vec position(size_t i) const {
        const cpVect at = cpBodyGetPosition(bodies[i].get());
        return {float(at.x), float(at.y)};
    }

  private:
    template <class Type> using Owned = std::unique_ptr<Type, void (*)(Type *)>;

    // Chipmunk multiplies the two frictions.
    void add(cpShape *shape, float friction) {
        cpShapeSetFriction(shape, std::sqrt(friction));
        shapes.emplace_back(cpSpaceAddShape(space.get(), shape), cpShapeFree);
    }

    std::vector<Owned<cpBody>> bodies;
    std::vector<Owned<cpShape>> shapes;
    Owned<cpSpace> space{cpSpaceNew(), cpSpaceFree}; // last, because it must be freed first
};

// A crowd keeps pressing from round to round. Piles fall afresh in each.
template <class Engine> class Simulation : public Contender {
  public:
    template <class... Tuning>
    explicit Simulation(Arena (*make_arena)(), Tuning... tuning)
        : arena(make_arena()), make_engine([this, tuning...] { return std::make_unique<Engine>(arena, tuning...); }),
          engine(make_engine()) {}

    void start_round() override {
        if (!arena.is_crowd) engine = make_engine();
    }

    void prepare() override {
        const std::vector<Arena::Body> bodies = current_bodies();
        deepest = std::max(deepest, deepest_overlap(arena, bodies));
        for (size_t i = 0; i < bodies.size() && arena.is_crowd; i++) {
            const aabb2d_vec at = bodies[i].position;
            const float strength = arena.speed > 0 ? arena.speed : 2 * dt;
            const float pull = -strength / std::max(std::sqrt(at.x * at.x + at.y * at.y), 1.0f);
            if (arena.speed > 0) {
                engine->steer(i, {pull * at.x, pull * at.y});
            } else {
                engine->push(i, {pull * at.x, pull * at.y});
            }
        }
    }

    void run() override { engine->step(); }
    double penetration() const override { return deepest; }

    // Solvers differ in detail, so they need agree only on how many bodies are inside the walls, and on the
    // logarithm of the bodies' mean distance from where they are drawn to.
    Answer answer() const override {
        uint64_t inside = 0;
        float distance = 0;
        for (const Arena::Body &body : current_bodies()) {
            const aabb2d_vec at = body.position;
            inside += std::fabs(at.x) < arena.half_size.x && std::fabs(at.y) < arena.half_size.y;
            distance += arena.is_crowd ? std::hypot(at.x, at.y) : arena.half_size.y - at.y;
        }
        return {inside, {std::log(distance / float(arena.bodies.size()))}};
    }

  private:
    std::vector<Arena::Body> current_bodies() const {
        std::vector<Arena::Body> bodies = arena.bodies;
        for (size_t i = 0; i < bodies.size(); i++) bodies[i].position = engine->position(i);
        return bodies;
    }

    const Arena arena;
    const std::function<std::unique_ptr<Engine>()> make_engine;
    std::unique_ptr<Engine> engine;
    float deepest = 0;
};

// Lists the worst penetration of each library, at its fastest setting. Ours may not exceed the fastest peer's.
void note_penetration(Result &result) {
    result.note = "worst penetration:";
    for (const Standing &standing : result.standings) {
        const std::string library = standing.name.substr(0, standing.name.find(','));
        if (result.note.find(library) == std::string::npos)
            result.note += format(" %s %.1f%%,", library.c_str(), 100 * standing.penetration);
    }
    result.note.pop_back();
    result.has_shortfall =
        result.standings.size() > 1 && result.standings[0].penetration > result.standings[1].penetration;
}

Row body_row(const char *name, Arena (*make_arena)(), Race race, const char *headline) {
    race.tolerance = 0.15f;
    race.entries = {entry<Simulation<OurEngine>>("aabb2d", 1, make_arena),
                    entry<Simulation<Box2dEngine>>("Box2D", 1, make_arena),
                    entry<Simulation<ChipmunkEngine>>("Chipmunk, tree", 1, make_arena, 0.0f),
                    entry<Simulation<ChipmunkEngine>>("Chipmunk, hash", 1, make_arena, 1.5f)};
    const Target target = {3};
    const auto measure = [=](const Options &options) {
        Result result = race_result(race, target, options);
        note_penetration(result);
        return result;
    };
    return {name, target, measure, headline};
}

} // namespace

void add_body_rows(Rows &rows) {
    Race pressing;
    pressing.warm_frames = 180;
    pressing.frames = pressing.quick_frames = 20;
    rows.push_back(body_row("bodies, 5,000 circles", crowd, pressing, "Bodies, 5,000 crowded circles"));
    pressing.compares_answers = false; // Chipmunk's horde collapses, which its penetration shows
    rows.push_back(body_row("bodies, pressed horde", horde, pressing, ""));

    Race falling;
    falling.warm_frames = 0;
    falling.frames = 240;
    falling.quick_frames = 90;
    falling.rounds = 5;
    rows.push_back(body_row("bodies, 2,000 boxes", piles, falling, "Bodies, 2,000 piling boxes"));
}
