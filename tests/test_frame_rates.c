/* A soak of one second's walk over random ground, at four frame rates. The walker never stalls, leaves the ground or
   sinks into it, and the rates agree on where it gets to. Lengths are in pixels of the upright scene, with y down. */
#include "motion.h"
#include "oracle.h"
#include "random.h"

#include <math.h>
#include <stdio.h>

enum { MOST_POINTS = 128, CHECKS = 6, STEP_HEIGHT = 5, STEEPEST = 40 };

static const int rates[] = {30, 60, 144, 240}; /* each a multiple of CHECKS */

typedef struct course {
    aabb2d_vec ground[MOST_POINTS];
    int count, figure;
    float speed, heading, unit, tilt;
    aabb2d_vec sway; /* how far the ground swings to each side, once a second */
    bool is_closed, is_one_way;
    aabb2d_character settings;

    int rate, frame;
    aabb2d_vec at; /* the walker's feet, from the ground's origin */
} course;

static course it;

static aabb2d_vec to_world(float x, float y) { return turned_vec(vec(it.heading * x * it.unit, y * it.unit), it.tilt); }

static aabb2d_vec from_world(float x, float y) {
    const aabb2d_vec upright = turned_vec(vec(x, y), -it.tilt);
    return vec(it.heading * upright.x / it.unit, upright.y / it.unit);
}

static void extend(float dx, float dy) {
    it.ground[it.count] = vec(it.ground[it.count - 1].x + dx, it.ground[it.count - 1].y + dy);
    it.count++;
}

static void add_slope(rng *random, float most_degrees) {
    const float run = rng_float(random, 24, 70), degrees = rng_float(random, -most_degrees, most_degrees);
    extend(run, rng_one_in(random, 4) ? 0 : run * tanf(degrees * HALF_TURN / 180));
}

/* A kerb has nearly level ground to each side. One-way ground has no kerbs that rise, as those would not block. */
static void lay_ground(rng *random) {
    it.ground[it.count++] = vec(-40, 0);
    extend(60, 0);
    while (it.ground[it.count - 1].x < it.speed + 100) {
        if (it.settings.step_height > 0 && rng_one_in(random, 2)) {
            const float height = rng_float(random, 0.2f, 3);
            const float lean = rng_one_in(random, 4) ? 0 : height * powf(10, rng_float(random, -4, 0));
            add_slope(random, 5);
            extend(lean, it.is_one_way || rng_one_in(random, 3) ? height : -height);
            add_slope(random, 5);
        }
        add_slope(random, STEEPEST);
    }
}

static void plan(uint64_t seed) {
    static const float units[] = {1, 1.0f / 16, 0.1f, 30};
    rng random = {seed};
    it = (course){.figure = (int)(seed % FIGURE_COUNT), .heading = rng_one_in(&random, 2) ? 1 : -1};
    const bool is_whole_pixel = it.settings.is_whole_pixel = rng_one_in(&random, 3);
    it.speed = 30 * powf(32, rng_float(&random, 0, 1));
    it.unit = is_whole_pixel ? 1 : units[rng_int(&random, 0, COUNT_OF(units) - 1)];
    if (!is_whole_pixel && rng_one_in(&random, 2)) it.tilt = rng_float(&random, 0, 2 * HALF_TURN);
    if (rng_one_in(&random, 3)) it.sway.x = rng_float(&random, -40, 40);
    if (rng_one_in(&random, 3)) it.sway.y = rng_float(&random, -40, 40);
    it.is_one_way = rng_one_in(&random, 4);
    it.is_closed = rng_one_in(&random, 2);
    it.settings.up = turned_vec(vec(0, -1), it.tilt);
    it.settings.step_height = rng_one_in(&random, 4) ? 0 : STEP_HEIGHT * it.unit;
    it.settings.corner_slip = rng_one_in(&random, 2) ? 0 : 4 * it.unit;
    it.settings.keeps_surface_speed = rng_one_in(&random, 3);
    lay_ground(&random);
}

static aabb2d_id add_ground(aabb2d_world *world) {
    aabb2d_vec points[MOST_POINTS + 2];
    for (int i = 0; i < it.count; i++) points[i] = to_world(it.ground[i].x, it.ground[i].y);
    points[it.count] = to_world(it.ground[it.count - 1].x, 1200);
    points[it.count + 1] = to_world(it.ground[0].x, 1200);
    const aabb2d_collider_desc desc = {.kind = AABB2D_KIND_PLATFORM, .one_way = to_world(0, it.is_one_way ? -1 : 0)};
    return aabb2d_add_outline(world, &desc, points, it.count + 2 * it.is_closed, it.is_closed);
}

static aabb2d_id add_walker(aabb2d_world *world) {
    aabb2d_shape shape = walker_shape(it.figure);
    const float radius = shape.radius * it.unit;
    for (int i = 0; i < shape.count; i++) shape.points[i] = to_world(shape.points[i].x, shape.points[i].y);
    shape = aabb2d_shape_polygon(shape.points, shape.count);
    return add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_rounded(&shape, radius), 0, 0);
}

static double height_over_ground(void) {
    const aabb2d_shape walker = walker_shape(it.figure);
    double least = HUGE_VAL;
    for (const aabb2d_vec *from = it.ground; from + 1 < it.ground + it.count; from++) {
        const aabb2d_shape edge = {AABB2D_SHAPE_SEGMENT, 2, 0, {from[0], from[1]}};
        if (from[1].x > it.at.x - 20 && from[0].x < it.at.x + 20)
            least = fmin(least, (double)oracle_distance(&walker, it.at, &edge, vec(0, 0)));
    }
    return least;
}

/* Any walker may gain a kerb's lean, and a round one, or one that keeps its surface speed, a little more.
   Whole pixels round. */
static double allowance(void) {
    double allowed = it.settings.is_whole_pixel ? 2 : 0.25;
    if (it.settings.keeps_surface_speed) allowed += 1 + 0.03 * it.speed;
    for (int i = 1; i < it.count && it.ground[i - 1].x < it.speed + 16; i++) {
        const bool is_kerb = it.ground[i].x - it.ground[i - 1].x < 4;
        if (is_kerb) allowed += it.ground[i].x - it.ground[i - 1].x + 0.5;
        if (is_kerb && (it.figure != FIGURE_BOX || it.settings.keeps_surface_speed)) allowed += 3;
    }
    return allowed;
}

static enum greatest_test_res walk_for_a_second(void) {
    const float dt = 1 / (float)it.rate, rounding = it.settings.is_whole_pixel ? 1.5f : 0.02f;
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id ground = add_ground(world);
    aabb2d_character hero = it.settings;
    hero.id = add_walker(world);
    aabb2d_move_character(world, &hero, to_world(0, 1));
    float checked_x = 0;
    for (it.frame = 1; it.frame <= it.rate; it.frame++) {
        const float swing = sinf(2 * HALF_TURN * (float)it.frame * dt);
        const aabb2d_vec from = aabb2d_position(world, ground), to = to_world(it.sway.x * swing, it.sway.y * swing);
        const aabb2d_move_result moved = aabb2d_move(world, ground, vec(to.x - from.x, to.y - from.y), NULL);
        hero.velocity = to_world(it.speed, from_world(hero.velocity.x, hero.velocity.y).y + GRAVITY * dt);
        ASSERT(aabb2d_move_and_slide(world, &hero, dt));
        const aabb2d_vec feet = aabb2d_position(world, hero.id);
        it.at = from_world(feet.x - moved.position.x, feet.y - moved.position.y);
        ASSERT(!moved.is_crushing && !hero.is_stuck);
        ASSERT(hero.on_floor);
        if (it.frame % (it.rate / CHECKS) != 0) continue;
        ASSERT_NEAR(rounding / 2, height_over_ground(), rounding / 2 + 0.01);
        ASSERTm("it stalls", it.at.x - checked_x > 0.5f * it.speed / CHECKS - rounding);
        checked_x = it.at.x;
    }
    PASS();
}

static enum greatest_test_res the_rates_agree(uint64_t seed) {
    plan(seed);
    float least = HUGE_VALF, most = -HUGE_VALF;
    for (int i = 0; i < COUNT_OF(rates); i++) {
        it.rate = rates[i];
        CHECK_CALL(walk_for_a_second());
        if (!it.settings.keeps_surface_speed) ASSERT_NEAR(it.speed, it.at.x, allowance());
        least = fminf(least, it.at.x);
        most = fmaxf(most, it.at.x);
        ASSERT_NEAR(least, most, allowance());
    }
    PASS();
}

static void describe(void) {
    printf("  figure %d at speed %.9g, heading %g, unit %g, tilt %.9g, step %g, slip %g%s%s\n", it.figure, it.speed,
           it.heading, it.unit, it.tilt, it.settings.step_height / it.unit, it.settings.corner_slip / it.unit,
           it.settings.is_whole_pixel ? ", whole pixels" : "",
           it.settings.keeps_surface_speed ? ", surface speed" : "");
    printf("  frame %d at %d Hz, feet at (%.9g, %.9g), on %s%s ground that sways (%g, %g):", it.frame, it.rate, it.at.x,
           it.at.y, it.is_closed ? "closed" : "open", it.is_one_way ? " one-way" : "", it.sway.x, it.sway.y);
    for (int i = 0; i < it.count; i++) {
        if (fabsf(it.ground[i].x - it.at.x) < 90) printf(" (%.9g, %.9g)", it.ground[i].x, it.ground[i].y);
    }
    printf("\n");
}

TEST a_walker_never_stalls_and_gets_as_far_at_every_rate(void) {
    return run_property(__func__, the_rates_agree, 300, describe);
}

SUITE(frame_rates) { RUN_TEST(a_walker_never_stalls_and_gets_as_far_at_every_rate); }
