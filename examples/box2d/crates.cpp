// Beside Box2D 2.4, which tumbles the crates. Each crate has a twin here, a platform that follows it by one move and
// turn a frame, so a character can ride it. Its weight goes back to Box2D as a force. The run is drawn to crates.svg.
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <algorithm>
#include <cstdio>
#include <vector>

namespace {

// Both worlds have y growing downward, so their angles agree. Box2D's is in metres, and this one in pixels.
constexpr float METRE = 32, GRAVITY = 900, DT = 1.0f / 60;
constexpr float GROUND = 170, HERO_WIDTH = 12, HERO_HEIGHT = 24, HERO_MASS = 0.5f;
constexpr int ROLLERS = 3, FRAMES_PER_ROLLER = 180, FRAMES = ROLLERS * FRAMES_PER_ROLLER;
constexpr int PANELS = 8, PANEL_WIDTH = 800, PANEL_HEIGHT = 180;

b2Vec2 to_metres(aabb2d_vec at) { return {at.x / METRE, at.y / METRE}; }
aabb2d_vec to_pixels(b2Vec2 at) { return {at.x * METRE, at.y * METRE}; }

b2PolygonShape box_in_metres(float width, float height) {
    b2PolygonShape box;
    box.SetAsBox(width / METRE / 2, height / METRE / 2);
    return box;
}

struct twin {
    b2Body *body;
    aabb2d_id id;
    float angle;  // Box2D's, when last followed: it keeps the whole turns that aabb2d_angle drops
    float ridden; // radians turned under the hero
};

// ---- The two worlds together ----

twin add_twins(b2World &physics, aabb2d_world *world, b2BodyType type, aabb2d_vec center, float width, float height) {
    b2BodyDef body_def;
    body_def.type = type;
    body_def.position = to_metres(center);
    b2Body *body = physics.CreateBody(&body_def);
    const b2PolygonShape box = box_in_metres(width, height);
    body->CreateFixture(&box, 1)->SetFriction(1);

    // A platform turns about its position, so the shape lies about the body's origin.
    aabb2d_collider_desc desc = {};
    desc.kind = type == b2_staticBody ? AABB2D_KIND_STATIC : AABB2D_KIND_PLATFORM;
    desc.shape = aabb2d_shape_rect(-width / 2, -height / 2, width, height);
    desc.position = center;
    return {body, aabb2d_add(world, &desc), 0, 0};
}

// A move carries and pushes the hero, where aabb2d_set_position and aabb2d_set_angle would not. Returns the turn.
float follow(aabb2d_world *world, twin &crate) {
    const aabb2d_vec from = aabb2d_position(world, crate.id), to = to_pixels(crate.body->GetPosition());
    aabb2d_move_desc move = {};
    move.turn = crate.body->GetAngle() - crate.angle;
    crate.angle = crate.body->GetAngle();
    aabb2d_move(world, crate.id, {to.x - from.x, to.y - from.y}, &move);
    return move.turn;
}

void press_on(const twin &crate, const aabb2d_character &hero) {
    crate.body->ApplyForce({0, HERO_MASS * GRAVITY / METRE}, to_metres(hero.floor_hit.point), true);
}

// ---- The scene: big crates roll into a tower of small ones, and the hero hops from one to the next ----

std::vector<twin> add_crates(b2World &physics, aabb2d_world *world) {
    std::vector<twin> crates;
    for (int i = 0; i < ROLLERS; i++) {
        const aabb2d_vec center = {50 + 100 * static_cast<float>(i), GROUND - 30};
        crates.push_back(add_twins(physics, world, b2_dynamicBody, center, 60, 60));
    }
    for (int i = 0; i < 6; i++) {
        const aabb2d_vec center = {620, GROUND - 10 - 20.5f * static_cast<float>(i)};
        crates.push_back(add_twins(physics, world, b2_dynamicBody, center, 20, 20));
    }
    return crates;
}

void roll(const twin &crate) { crate.body->ApplyTorque(crate.body->GetAngularVelocity() < 0.8f ? 160 : 0, true); }

// Like a log roller, it walks to stay above the crate's middle. It jumps when it stands on another.
void steer(const aabb2d_world *world, aabb2d_character &hero, const twin &goal) {
    const float way = aabb2d_position(world, goal.id).x - aabb2d_position(world, hero.id).x;
    hero.velocity.x = b2Clamp(12 * way, -200.0f, 200.0f);
    hero.velocity.y += GRAVITY * DT;
    if (hero.on_floor && hero.floor_hit.id != goal.id) hero.velocity.y = -320;
}

// The gap in pixels by Box2D's own geometry. That finds no depths, so it is given the hero's core and a radius.
float gap_between(const twin &crate, aabb2d_vec hero_center) {
    constexpr float RADIUS = 0.25f;
    const b2PolygonShape core = box_in_metres(HERO_WIDTH - 2 * RADIUS, HERO_HEIGHT - 2 * RADIUS);
    b2DistanceInput input = {};
    input.proxyA.Set(&core, 0);
    input.proxyB.Set(crate.body->GetFixtureList()->GetShape(), 0);
    input.transformA.Set(to_metres(hero_center), 0);
    input.transformB = crate.body->GetTransform();
    b2SimplexCache cache = {};
    b2DistanceOutput output = {};
    b2Distance(&output, &cache, &input);
    return output.distance * METRE - RADIUS;
}

void draw_panel(FILE *svg, const aabb2d_world *world, int panel) {
    std::fprintf(svg, "<g transform='translate(%d %d)'>\n", panel % 2 * PANEL_WIDTH, panel / 2 * PANEL_HEIGHT);
    aabb2d_draw_desc pen = {};
    pen.context = svg;
    pen.hide = AABB2D_DRAW_GRID;
    pen.line = [](const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *file) {
        std::fprintf(static_cast<FILE *>(file), "<path d='M%g %gL%g %g' stroke='#%06x'/>\n", from->x, from->y, to->x,
                     to->y, static_cast<unsigned>(color));
    };
    aabb2d_draw(world, &pen);
    std::fputs("</g>\n", svg);
}

bool play(FILE *svg) {
    static AABB2D_WORLD_MEMORY(memory, 16);
    aabb2d_world_desc world_desc = {};
    world_desc.max_colliders = 16;
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &world_desc);
    b2World physics({0, GRAVITY / METRE});
    const twin ground = add_twins(physics, world, b2_staticBody, {PANEL_WIDTH / 2.0f, GROUND + 4}, PANEL_WIDTH - 10, 8);
    std::vector<twin> crates = add_crates(physics, world);

    aabb2d_collider_desc desc = {};
    desc.kind = AABB2D_KIND_ACTOR;
    desc.shape = aabb2d_shape_rect(-HERO_WIDTH / 2, -HERO_HEIGHT / 2, HERO_WIDTH, HERO_HEIGHT);
    desc.position = {50, GROUND - 80};
    aabb2d_character hero = {};
    hero.id = aabb2d_add(world, &desc);
    hero.max_slope_degrees = 60;

    int faults = 0, takeoffs = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < ROLLERS; i++) roll(crates[i]);
        physics.Step(DT, 8, 3);
        for (twin &crate : crates) {
            const float turn = follow(world, crate);
            if (hero.floor_hit.id == crate.id) crate.ridden += turn;
        }
        const bool was_on_floor = hero.on_floor;
        steer(world, hero, crates[frame / FRAMES_PER_ROLLER]);
        aabb2d_move_and_slide(world, &hero, DT);

        for (const twin &crate : crates) {
            const bool is_underfoot = hero.floor_hit.id == crate.id;
            if (is_underfoot) press_on(crate, hero);
            const float gap = gap_between(crate, aabb2d_position(world, hero.id));
            faults += gap < -0.05f || (is_underfoot && gap > 0.15f);
        }
        faults += hero.is_stuck || hero.was_crushed || hero.floor_hit.id == ground.id;
        takeoffs += was_on_floor && !hero.on_floor;
        const int panel = frame * PANELS / FRAMES;
        if ((frame + 1) * PANELS / FRAMES != panel) draw_panel(svg, world, panel);
    }

    float least = crates[0].ridden;
    for (int i = 1; i < ROLLERS; i++) least = std::min(least, crates[i].ridden);
    std::printf("The hero rode each of %d crates through %.0f degrees or more, and took off %d times. Faults: %d.\n",
                ROLLERS, least * 180 / b2_pi, takeoffs, faults);
    return least > b2_pi / 4 && takeoffs == ROLLERS - 1 && faults == 0 && !aabb2d_last_error(world);
}

} // namespace

int main() {
    FILE *svg = std::fopen("crates.svg", "w");
    if (!svg) {
        std::perror("crates.svg");
        return 1;
    }
    std::fprintf(svg, "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' stroke-width='1.5'>\n",
                 2 * PANEL_WIDTH, PANELS / 2 * PANEL_HEIGHT);
    std::fputs("<rect width='100%' height='100%' fill='#100d24'/>\n", svg);
    const bool is_good = play(svg);
    std::fputs("</svg>\n", svg);
    return std::fclose(svg) == 0 && is_good ? 0 : 1;
}
