#include "balls.h"

#include <math.h>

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

const aabb2d_event *find_event(const aabb2d_world *world, int32_t type, aabb2d_id one, aabb2d_id other) {
    int count = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    for (int i = 0; i < count; i++) {
        const bool has_one = one == 0 || events[i].a == one || events[i].b == one;
        const bool has_other = other == 0 || events[i].a == other || events[i].b == other;
        if (events[i].type == type && has_one && has_other) return &events[i];
    }
    return NULL;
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
