/* Guarantees 1 to 3, on random scenes: a move ends clear, its path is clear, and boxes rest flush. */
#include "trial.h"

#include <math.h>

enum { MOVES = 24, CAGE = 5, SIDE = 10 };

static const float farthest = 1e5f;

static bool place_in_the_clear(trial *t) {
    for (int attempt = 0; attempt < 200; attempt++) {
        trial_place(t, trial_anywhere(t, CAGE - 1));
        if (trial_clearance(t) > 0) return true;
    }
    return false;
}

static aabb2d_vec any_delta(trial *t) {
    return trial_heading(t, rng_one_in(&t->random, 5) ? trial_magnitude(t, 10, 1e20f) : trial_magnitude(t, 0.01f, 10));
}

static bool lies_beyond_both(const oracle_box *box, const oracle_box *a, const oracle_box *b) {
    return box->min.x > fmaxl(a->max.x, b->max.x) || box->max.x < fminl(a->min.x, b->min.x) ||
           box->min.y > fmaxl(a->max.y, b->max.y) || box->max.y < fminl(a->min.y, b->min.y);
}

/* A move that stops goes straight, so the oracle can follow it. Its end is rounded, which may tilt it by a float. */
static enum greatest_test_res stops_at_the_first_obstacle(trial *t, aabb2d_vec delta) {
    const aabb2d_vec start = trial_position(t);
    const aabb2d_move_result result =
        aabb2d_move(t->world, t->mover.id, delta, &(aabb2d_move_desc){.response = AABB2D_RESPONSE_STOP});
    const aabb2d_vec path = {result.position.x - start.x, result.position.y - start.y};
    const double tolerance = trial_tolerance(t);
    if (result.hit_count == 0) ASSERT_VEC_NEAR(delta.x, delta.y, path, 8 * tolerance);
    if (result.hit_count > 0) ASSERT_NEAR(0, trial_clearance(t), 4 * tolerance);
    const oracle_box from = oracle_bounds(&t->shape, start), to = oracle_bounds(&t->shape, result.position);
    for (int i = 0; i < t->count; i++) {
        const trial_obstacle *obstacle = &t->obstacles[i];
        if (lies_beyond_both(&obstacle->bounds, &from, &to)) continue;
        const double least = (double)oracle_path_distance(&t->shape, start, path, &obstacle->shape, obstacle->position);
        ASSERT_NEAR(0, fmin(0, least), 2 * tolerance);
    }
    PASS();
}

static enum greatest_test_res move_somehow(trial *t) {
    const aabb2d_vec delta = any_delta(t);
    const int way = rng_int(&t->random, 0, 11);
    if (way == 0) return stops_at_the_first_obstacle(t, delta);
    if (way < 6) {
        const aabb2d_move_desc desc = {.response = way == 1 ? AABB2D_RESPONSE_BOUNCE : AABB2D_RESPONSE_SLIDE};
        ASSERT_FALSE(aabb2d_move(t->world, t->mover.id, delta, &desc).is_stuck);
        PASS();
    }
    t->mover.step_height = way == 6 ? t->size / 3 : 0;
    t->mover.corner_slip = way == 7 ? t->size / 3 : 0;
    t->mover.keeps_surface_speed = way == 8;
    ASSERT(aabb2d_move_character(t->world, &t->mover, delta));
    ASSERT_FALSE(t->mover.is_stuck);
    PASS();
}

static enum greatest_test_res wanders_in_the_clear(trial *t) {
    if (skips(!place_in_the_clear(t), 1, "no room for the mover")) PASS();
    for (int move = 0; move < MOVES; move++) {
        CHECK_CALL(move_somehow(t));
        ASSERT(trial_is_caged(t, trial_position(t), CAGE));
        ASSERT(aabb2d_fits(t->world, t->mover.id, NULL, trial_position(t), NULL));
        /* The sides of a box are floats, so it may rest a float's step inside. */
        if (trial_clearance(t) >= -trial_ulp(t)) continue;
        CHECK_CALL(trial_is_clear(t));
        ASSERTm("only a squeeze leaves it inside at all", trial_count_within(t, 2 * trial_tolerance(t)) >= 2);
    }
    PASS();
}

static enum greatest_test_res in_clutter(uint64_t seed) {
    trial *t = trial_begin(seed, farthest);
    const bool is_boxes = rng_one_in(&t->random, 4);
    trial_add_cage(t, CAGE, is_boxes);
    for (int i = rng_int(&t->random, 0, 14); i > 0; i--) {
        const aabb2d_shape shape = trial_any_shape(t, is_boxes);
        trial_add(t, AABB2D_KIND_STATIC, shape, trial_anywhere(t, CAGE));
    }
    return wanders_in_the_clear(t);
}

static enum greatest_test_res among_tiles(uint64_t seed) {
    static uint8_t cells[SIDE * SIDE];
    trial *t = trial_begin(seed, farthest);
    const int last_value = rng_one_in(&t->random, 2) ? CELL_FULL : CELL_VALUES - 1;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const bool is_border = i % SIDE == 0 || i % SIDE == SIDE - 1 || i < SIDE || i >= SIDE * (SIDE - 1);
        cells[i] = is_border                   ? CELL_FULL
                   : rng_one_in(&t->random, 4) ? (uint8_t)rng_int(&t->random, CELL_FULL, last_value)
                                               : CELL_EMPTY;
    }
    trial_add_tiles(t, cells, SIDE, SIDE, trial_at(t, -CAGE, -CAGE));
    return wanders_in_the_clear(t);
}

static float whole(trial *t, int low, int high) { return (float)rng_int(&t->random, low, high); }

static enum greatest_test_res among_integer_boxes(uint64_t seed) {
    trial *t = trial_begin(seed, farthest);
    t->origin = vec(floorf(t->origin.x / t->size * 8), floorf(t->origin.y / t->size * 8));
    t->size = whole(t, 8, 16);
    t->figure = TRIAL_BOX;
    t->shape = aabb2d_shape_rect(-4, -t->size, t->size, t->size);
    for (int i = 0; i < 24; i++) {
        const float x = whole(t, -70, 60), y = whole(t, -70, 60), width = whole(t, 1, 30), height = whole(t, 1, 30);
        trial_add(t, AABB2D_KIND_STATIC, aabb2d_shape_rect(0, 0, width, height), vec(t->origin.x + x, t->origin.y + y));
    }
    if (skips(!place_in_the_clear(t), 1, "no room for the mover")) PASS();
    for (int move = 0; move < MOVES; move++) {
        const aabb2d_vec delta = trial_heading(t, trial_magnitude(t, 0.01f, 4));
        aabb2d_hit hit = {0};
        if (move % 2 == 0) aabb2d_move_character(t->world, &t->mover, delta);
        if (move % 2 == 1) {
            aabb2d_move(t->world, t->mover.id, delta,
                        &(aabb2d_move_desc){.response = AABB2D_RESPONSE_STOP, .hits = &hit, .hit_capacity = 1});
        }
        ASSERT_NEAR(0, fmin(0, trial_clearance(t)), 0);
        if (hit.id != 0) ASSERT_NEAR(0, trial_clearance(t), 0);
    }
    PASS();
}

static enum greatest_test_res box_on_box(uint64_t seed) {
    trial *t = trial_begin(3 * seed + TRIAL_BOX, farthest);
    const aabb2d_shape shape = trial_any_shape(t, true);
    trial_add(t, AABB2D_KIND_STATIC, shape, trial_anywhere(t, 0.2f));
    const float side = rng_one_in(&t->random, 2) ? 1 : -1, start = trial_between(t, 4, 9) * side;
    const float speed = -side * t->size * trial_magnitude(t, 12, 1e6f);
    const bool is_level = rng_one_in(&t->random, 2);
    trial_place(t, is_level ? trial_at(t, start, 0.5f) : trial_at(t, 0, start));
    ASSERT_EQ(1, aabb2d_move(t->world, t->mover.id, is_level ? vec(speed, 0) : vec(0, speed), NULL).hit_count);
    ASSERT_NEAR(0, trial_clearance(t), trial_ulp(t));
    PASS();
}

TEST moves_in_caged_clutter_stay_clear(void) { return trial_run(in_clutter, 600); }
TEST moves_among_tiles_stay_clear(void) { return trial_run(among_tiles, 300); }
TEST integer_boxes_rest_exactly_flush(void) { return trial_run(among_integer_boxes, 300); }
TEST other_boxes_rest_within_a_float(void) { return trial_run(box_on_box, 1000); }

SUITE(guarantee_clear) {
    RUN_TEST(moves_in_caged_clutter_stay_clear);
    RUN_TEST(moves_among_tiles_stay_clear);
    RUN_TEST(integer_boxes_rest_exactly_flush);
    RUN_TEST(other_boxes_rest_within_a_float);
}
