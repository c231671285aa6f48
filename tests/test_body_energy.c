/* A body's energy does not depend on how time is cut into frames. */
#include "motion.h"

#include <math.h>

enum { MOST_EDGES = 64 };

/* A semicircle of radius 100 to the right of the origin, between two straights. */
static void stage_bend(int edges) {
    aabb2d_vec points[MOST_EDGES + 3] = {stage_vec(-400, 100)};
    for (int i = 0; i <= edges; i++) {
        const aabb2d_vec point = turned_vec(vec(0, 100), -(double)HALF_TURN * i / edges);
        points[i + 1] = stage_vec(point.x, point.y);
    }
    points[edges + 2] = stage_vec(-400, -100);
    aabb2d_add_outline(stage_world(), &(aabb2d_collider_desc){0}, points, edges + 3, false);
}

/* With no bounce, each corner keeps the cosine of its angle. */
TEST rounds_the_bend(int edges, float speed, float rate, float phase) {
    const double corner = (double)HALF_TURN / edges, kept = pow(cos(corner), edges - 1) * pow(cos(corner / 2), 2);
    stage_clear();
    stage_bend(edges);
    const aabb2d_id ball =
        stage_body(aabb2d_shape_circle(0, 0, 8), vec(-10 - speed * phase / rate, 92), vec(speed, 0), 1, 0);
    update_for(stage_world(), 400 / speed + 1 / rate, rate);
    ASSERT_VEC_NEAR(-speed * kept, 0, scene_velocity(ball), 0.05 * speed * kept);
    ASSERT_NEAR(-92, scene_position(ball).y, 1);
    PASS();
}

SCENE(a_curve_takes_only_what_its_corners_do) {
    for (int i = 0; i < RATE_COUNT * PHASE_COUNT; i++) {
        const float rate = frame_rate(i), phase = frame_phase(i / RATE_COUNT);
        CHECK_CALL(rounds_the_bend(64, 1800, rate, phase));
        CHECK_CALL(rounds_the_bend(64, 600, rate, phase));
        CHECK_CALL(rounds_the_bend(24, 3000, rate, phase));
    }
    PASS();
}

TEST every_rebound_is_as_high_as_the_drop(uint64_t seed) {
    static const float jitters[] = {0.45f, 0.05f, 0.2f};
    rng random = {seed};
    const float rate = frame_rate(seed), jitter = jitters[seed % 3], unit = seed % 5 == 0 ? 1.0f / 64 : 1;
    const aabb2d_vec down = seed % 2 ? vec(0, 1) : vec(-1, 0);
    aabb2d_world *world = fresh_world_from(
        &(aabb2d_world_desc){.max_colliders = 4, .gravity = moved_by(vec(0, 0), down, GRAVITY * unit)});
    add_box(world, AABB2D_KIND_STATIC, -20 * unit, -20 * unit, 40 * unit, 40 * unit);
    const aabb2d_shape shape = rng_one_in(&random, 3) ? aabb2d_shape_rect(-8 * unit, -8 * unit, 16 * unit, 16 * unit)
                                                      : aabb2d_shape_circle(0, 0, 8 * unit);
    const aabb2d_id ball = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                                     .shape = shape,
                                                                     .position = moved_by(vec(0, 0), down, -228 * unit),
                                                                     .material.bounce = 1});
    int apexes = 0;
    bool was_rising = false;
    for (int frame = 0; frame < (int)(120 * rate); frame++) {
        aabb2d_update(world, (1 + rng_float(&random, -jitter, jitter)) / rate);
        const bool is_rising = dot_of(aabb2d_velocity(world, ball), down) < 0;
        if (was_rising && !is_rising) {
            ASSERT_NEAR(200, -dot_of(aabb2d_position(world, ball), down) / unit - 28, 10);
            apexes++;
        }
        was_rising = is_rising;
    }
    ASSERT(apexes > 80);
    PASS();
}

TEST a_varying_dt_neither_adds_energy_nor_takes_it(void) {
    return for_each_seed(every_rebound_is_as_high_as_the_drop, 12);
}

SUITE(body_energy) {
    RUN_TEST(a_curve_takes_only_what_its_corners_do);
    RUN_TEST(a_varying_dt_neither_adds_energy_nor_takes_it);
}
