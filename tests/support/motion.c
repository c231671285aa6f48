#include "motion.h"

#include "oracle.h"

#include <math.h>

aabb2d_shape walker_shape(int figure) {
    if (figure == FIGURE_BOX) return aabb2d_shape_rect(-8, -16, 16, 16);
    return aabb2d_shape_capsule(0, figure == FIGURE_CAPSULE ? -16 : -8, 0, -8, 8);
}

aabb2d_character stage_walker(int figure, float x, float feet) {
    const aabb2d_collider_desc desc = {.kind = AABB2D_KIND_ACTOR, .shape = walker_shape(figure), .position = {x, feet}};
    return (aabb2d_character){.id = stage_add(desc)};
}

aabb2d_id stage_crate(float x, float feet) {
    return stage_add((aabb2d_collider_desc){
        .kind = AABB2D_KIND_BODY, .shape = walker_shape(FIGURE_BOX), .position = {x, feet}, .material.friction = 1});
}

void stage_fall(aabb2d_character *character, float dt) {
    const aabb2d_vec gain = stage_vec(0, GRAVITY * dt);
    character->velocity = vec(character->velocity.x + gain.x, character->velocity.y + gain.y);
    aabb2d_move_and_slide(stage_world(), character, dt);
}

void stage_run(aabb2d_character *character, float speed, float dt) {
    character->velocity = stage_vec(speed, scene_vec(character->velocity).y);
    stage_fall(character, dt);
}

float stage_angle(float radians) {
    const aabb2d_vec right = stage_vec(1, 0), down = stage_vec(0, 1);
    return right.x * down.y > right.y * down.x ? radians : -radians;
}

aabb2d_move_result stage_turn(aabb2d_id id, float dx, float dy, float turn) {
    return stage_move_with(id, dx, dy, (aabb2d_move_desc){.turn = stage_angle(turn)});
}

aabb2d_vec turned_vec(aabb2d_vec point, double radians) {
    const double cosine = cos(radians), sine = sin(radians);
    return vec((float)(point.x * cosine - point.y * sine), (float)(point.x * sine + point.y * cosine));
}

aabb2d_shape turned_shape(aabb2d_shape shape, double radians) {
    for (int i = 0; i < shape.count; i++) shape.points[i] = turned_vec(shape.points[i], radians);
    return shape;
}

double scene_gap(aabb2d_id a, aabb2d_id b) {
    aabb2d_collider_desc first, second;
    if (!aabb2d_get(stage_world(), a, &first) || !aabb2d_get(stage_world(), b, &second)) return NAN;
    const aabb2d_shape a_shape = turned_shape(first.shape, first.angle);
    const aabb2d_shape b_shape = turned_shape(second.shape, second.angle);
    return (double)oracle_distance(&a_shape, first.position, &b_shape, second.position) / stage_length(1);
}

float frame_rate(uint64_t index) {
    static const float rates[RATE_COUNT] = {30, 60, 144, 240};
    return rates[index % RATE_COUNT];
}

float frame_phase(int index) {
    static const float phases[PHASE_COUNT] = {0.03f, 0.35f, 0.7f, 0.97f};
    return phases[index];
}

aabb2d_id stage_body(aabb2d_shape shape, aabb2d_vec position, aabb2d_vec velocity, float mass, float bounce) {
    return stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                            .shape = shape,
                                            .position = position,
                                            .material.bounce = bounce,
                                            .body = {.velocity = stage_vec(velocity.x, velocity.y), .mass = mass}});
}

aabb2d_vec scene_velocity(aabb2d_id id) { return scene_vec(aabb2d_velocity(stage_world(), id)); }

void stage_gravity(void) { aabb2d_set_gravity(stage_world(), stage_vec(0, GRAVITY)); }

double update_for(aabb2d_world *world, double seconds, float rate) {
    const int frames = (int)ceil(seconds * rate);
    for (int frame = 0; frame < frames; frame++) aabb2d_update(world, 1 / rate);
    return frames / (double)rate;
}

double length_of(aabb2d_vec v) { return sqrt(dot_of(v, v)); }

double dot_of(aabb2d_vec a, aabb2d_vec b) { return (double)a.x * b.x + (double)a.y * b.y; }

aabb2d_vec moved_by(aabb2d_vec from, aabb2d_vec way, double times) {
    return vec((float)(from.x + way.x * times), (float)(from.y + way.y * times));
}

float random_magnitude(rng *random, float low, float high) { return low * powf(high / low, rng_float(random, 0, 1)); }

aabb2d_vec random_heading(rng *random, float length) {
    return turned_vec(vec(length, 0), rng_float(random, -HALF_TURN, HALF_TURN));
}

aabb2d_shape random_figure(rng *random, float reach) {
    const float half = reach * rng_float(random, 0.45f, 0.7f);
    const aabb2d_vec tip = random_heading(random, reach);
    const aabb2d_vec corners[] = {tip, turned_vec(tip, 2.1), turned_vec(tip, -2.1)};
    switch (rng_int(random, 0, 3)) {
    case 0:
        return aabb2d_shape_circle(0, 0, reach);
    case 1:
        return aabb2d_shape_rect(-half, -0.7f * reach, 2 * half, 1.4f * reach);
    case 2:
        return aabb2d_shape_capsule(-tip.x / 2, -tip.y / 2, tip.x / 2, tip.y / 2, reach / 2);
    default:
        return aabb2d_shape_polygon(corners, 3);
    }
}

static bool names(const aabb2d_event *event, aabb2d_id id) { return id == 0 || event->a == id || event->b == id; }

static bool matches(const aabb2d_event *event, int32_t type, aabb2d_id one, aabb2d_id other) {
    return event->type == type && names(event, one) && names(event, other);
}

const aabb2d_event *find_event(const aabb2d_world *world, int32_t type, aabb2d_id one, aabb2d_id other) {
    int count = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    for (int i = 0; i < count; i++) {
        if (matches(&events[i], type, one, other)) return &events[i];
    }
    return NULL;
}

int count_events(const aabb2d_world *world, int32_t type, aabb2d_id one, aabb2d_id other) {
    int count = 0, found = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    for (int i = 0; i < count; i++) found += matches(&events[i], type, one, other);
    return found;
}
