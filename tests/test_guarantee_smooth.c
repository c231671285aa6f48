/* Guarantees 4 to 6, on random scenes: no snags, no creep, no lost ground and no jitter. */
#include "trial.h"

#include <math.h>
#include <string.h>

static const float farthest = 1e4f;

static float either_sign(trial *t) { return rng_one_in(&t->random, 2) ? 1 : -1; }
static float tangent(float degrees) { return tanf(degrees * 0.01745329f); }
static bool is_at(const trial *t, aabb2d_vec position) {
    return vec_is_near(position.x, position.y, trial_position(t), 0);
}

static bool step(trial *t, float dx, float dy) {
    return aabb2d_move_character(t->world, &t->mover, vec(dx * t->size, dy * t->size)) && t->mover.on_floor;
}

/* Walks at a random speed until it has covered the length, on the floor and at full speed in every frame. */
static enum greatest_test_res walks(trial *t, float length) {
    const float speed = copysignf(trial_magnitude(t, 0.08f, 6), length), gravity = trial_magnitude(t, 0.005f, 1);
    for (int frame = (int)(length / speed); frame > 0; frame--) {
        const double before = trial_position(t).x;
        ASSERTm("on the floor", step(t, speed, gravity));
        ASSERT_NEAR(speed * t->size, trial_position(t).x - before, 8 * trial_tolerance(t));
        CHECK_CALL(trial_is_clear(t));
    }
    PASS();
}

/* A row or a column of boxes whose faces, the one at 0 and the one a size further, are each up to 0.9 tol out. */
static void add_uneven_boxes(trial *t, bool is_column) {
    const aabb2d_vec start = trial_at(t, is_column ? 0 : -8, is_column ? -8 : 0);
    const float base = is_column ? start.x : start.y;
    const double allowed = 0.9 * (double)oracle_tolerance(&t->shape, t->origin);
    for (int i = 0; i < 16; i++) {
        float face = base + (float)allowed * trial_between(t, 0, 1);
        if ((double)face - base > allowed) face = base;
        const float along = (is_column ? start.y : start.x) + (float)i * t->size;
        trial_add(t, AABB2D_KIND_STATIC, aabb2d_shape_rect(0, 0, t->size, t->size),
                  is_column ? vec(face, along) : vec(along, face));
    }
}

static enum greatest_test_res over_seams(uint64_t seed) {
    trial *t = trial_begin(seed, farthest);
    const float direction = either_sign(t);
    add_uneven_boxes(t, false);
    trial_place(t, trial_at(t, -direction * trial_between(t, 5, 6), -1));
    ASSERT(step(t, 0, 2));
    CHECK_CALL(walks(t, 10 * direction));
    ASSERT_FALSE(t->mover.on_wall);
    PASS();
}

static enum greatest_test_res along_seams(uint64_t seed) {
    trial *t = trial_begin(seed, farthest);
    const bool is_column = rng_one_in(&t->random, 2), is_character = rng_one_in(&t->random, 2);
    const float side = either_sign(t), speed = trial_magnitude(t, 0.1f, 1.5f) * either_sign(t);
    const float pressure = -side * trial_magnitude(t, 0.005f, 2) * t->size, start = speed > 0 ? -5 : 5;
    add_uneven_boxes(t, is_column);
    trial_place(t, is_column ? trial_at(t, 4 * side, start) : trial_at(t, start, 4 * side));
    aabb2d_move(t->world, t->mover.id, is_column ? vec(-5 * side * t->size, 0) : vec(0, -5 * side * t->size),
                &(aabb2d_move_desc){.response = AABB2D_RESPONSE_STOP});
    const aabb2d_vec delta = is_column ? vec(pressure, speed * t->size) : vec(speed * t->size, pressure);
    for (int frame = (int)(10 / fabsf(speed)); frame > 0; frame--) {
        const aabb2d_vec before = trial_position(t);
        if (is_character) aabb2d_move_character(t->world, &t->mover, delta);
        if (!is_character) aabb2d_move(t->world, t->mover.id, delta, NULL);
        ASSERT_VEC_NEAR(before.x + (is_column ? 0.0 : delta.x), before.y + (is_column ? delta.y : 0.0),
                        trial_position(t), 8 * trial_tolerance(t));
        if (is_character && is_column) ASSERT(t->mover.on_wall && !t->mover.on_floor && !t->mover.on_ceiling);
    }
    return trial_is_clear(t);
}

static enum greatest_test_res at_an_exact_corner(uint64_t seed) {
    trial *t = trial_begin(3 * seed + TRIAL_BOX, farthest);
    const float direction = either_sign(t), run = trial_between(t, 0.1f, 1), fall = trial_between(t, 0.1f, 1);
    const int count = rng_one_in(&t->random, 2) ? 1 : 4;
    for (int i = 0; i < count; i++) {
        const float x = (float)(i < 2 ? i : 1 - i) * direction - (direction < 0 ? 1.0f : 0.0f);
        trial_add(t, AABB2D_KIND_STATIC, aabb2d_shape_rect(0, 0, t->size, t->size), trial_at(t, x, 0));
    }
    trial_place(t, trial_at(t, -direction * (0.5f + run), -fall));
    const aabb2d_vec end =
        aabb2d_move(t->world, t->mover.id, vec(2 * run * direction * t->size, 2 * fall * t->size), NULL).position;
    const aabb2d_vec over = trial_at(t, direction * (run - 0.5f), 0), down = trial_at(t, -direction / 2, fall);
    const aabb2d_vec expected = count == 1 && end.y > trial_at(t, 0, fall / 2).y ? down : over;
    ASSERT_VEC_NEAR(expected.x, expected.y, end, 8 * trial_tolerance(t));
    return trial_is_clear(t);
}

static enum greatest_test_res through_a_gap(uint64_t seed) {
    enum { SIDE = 7 };
    static uint8_t cells[SIDE * SIDE];
    trial *t = trial_begin(seed, farthest);
    const bool is_shaft = rng_one_in(&t->random, 2), is_tilemap = rng_one_in(&t->random, 2);
    const float size = t->size, half = size / 2;
    if (t->figure == TRIAL_BOX) t->shape = aabb2d_shape_rect(-half, -size, size, size);
    if (t->figure == TRIAL_CAPSULE && !is_shaft) t->shape = aabb2d_shape_circle(0, -half, half);
    const float column = (float)rng_int(&t->random, -40, 40), row = (float)rng_int(&t->random, -40, 40);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE;
        cells[i] = (is_shaft ? x : y) == 2 || (is_shaft ? x : y) == 4 ? CELL_FULL : CELL_EMPTY;
        if (is_tilemap || cells[i] == CELL_EMPTY) continue;
        trial_add(t, AABB2D_KIND_STATIC, aabb2d_shape_rect(0, 0, size, size),
                  trial_at(t, column + (float)x, row + (float)y));
    }
    if (is_tilemap) trial_add_tiles(t, cells, SIDE, SIDE, trial_at(t, column, row));
    trial_place(t, is_shaft ? trial_at(t, column + 3.5f, row - 1) : trial_at(t, column - 1, row + 4));
    const float speed = trial_magnitude(t, 0.2f, 12) * size, pressure = (float)rng_int(&t->random, -1, 1) * size / 8;
    for (int frame = 0; frame <= (int)(7 * size / speed); frame++) {
        const aabb2d_vec before = trial_position(t);
        const float across = (float)frame * speed > 2 * size && speed < size ? pressure : 0;
        const aabb2d_vec delta = is_shaft ? vec(across, speed) : vec(speed, across);
        if (seed % 2 == 0) aabb2d_move(t->world, t->mover.id, delta, NULL);
        if (seed % 2 == 1) aabb2d_move_character(t->world, &t->mover, delta);
        const double progress =
            is_shaft ? (double)trial_position(t).y - before.y : (double)trial_position(t).x - before.x;
        if (!skips(across != 0 && (float)frame * speed >= 6 * size, 12, "pressed sideways at the exit"))
            ASSERT_NEAR(speed, progress, 8 * trial_tolerance(t));
        CHECK_CALL(trial_is_clear(t));
    }
    PASS();
}

/* Hills from x = -8 to at least 8, no steeper than 49 degrees. */
static void add_hills(trial *t) {
    enum { COLUMNS = 18, ROWS = 5, POINTS = 30 };
    static uint8_t cells[COLUMNS * ROWS];
    aabb2d_vec points[POINTS] = {{-8, 0}};
    if (rng_one_in(&t->random, 4)) {
        memset(cells, CELL_EMPTY, sizeof cells);
        for (int x = 0, top = 2; x < COLUMNS; x++) {
            const int change = rng_int(&t->random, top > 0 ? -1 : 0, top < ROWS - 1 ? 1 : 0);
            for (int y = top; y < ROWS; y++) cells[y * COLUMNS + x] = CELL_FULL;
            if (change != 0)
                cells[(change < 0 ? top - 1 : top) * COLUMNS + x] = change < 0 ? CELL_LOW_RIGHT : CELL_LOW_LEFT;
            top += change;
        }
        trial_add_tiles(t, cells, COLUMNS, ROWS, trial_at(t, -9, 0));
        return;
    }
    int count = 1;
    for (; points[count - 1].x < 8; count++) {
        const float run = count > 16 ? 2 : trial_magnitude(t, 0.2f, 4);
        const float rise = rng_one_in(&t->random, 5) ? 0 : run * tangent(trial_between(t, -49, 49));
        points[count] = vec(points[count - 1].x + run, points[count - 1].y + rise);
    }
    trial_add_terrain(t, points, count);
}

static enum greatest_test_res at_rest(uint64_t seed) {
    trial *t = trial_begin(seed, farthest);
    add_hills(t);
    for (int place = 0; place < 4; place++) {
        /* The first is right over a seam, when the pieces are loose. */
        aabb2d_vec start = trial_at(t, trial_between(t, -6, 6), -25);
        if (place == 0 && t->obstacles[2].position.x != 0 &&
            trial_is_caged(t, vec(t->obstacles[2].position.x, t->origin.y), 6)) {
            start.x = t->obstacles[2].position.x;
        }
        trial_place(t, start);
        ASSERT(step(t, 0, 50));
        const aabb2d_vec rest = trial_position(t);
        for (int frame = 0; frame < 6; frame++) {
            ASSERT(step(t, 0, trial_magnitude(t, 1e-6f, 100)));
            ASSERT(is_at(t, rest));
        }
    }
    return trial_is_clear(t);
}

static enum greatest_test_res over_hills(uint64_t seed) {
    trial *t = trial_begin(seed, farthest);
    const float direction = either_sign(t);
    add_hills(t);
    trial_place(t, trial_at(t, -6 * direction, -25));
    ASSERT(step(t, 0, 50));
    if (rng_one_in(&t->random, 4)) t->mover.step_height = t->mover.corner_slip = t->size / 4;
    return walks(t, 12 * direction);
}

static enum greatest_test_res down_a_steep_face(uint64_t seed) {
    enum { POINTS = 13 };
    trial *t = trial_begin(seed, farthest);
    const float side = either_sign(t), steepness = tangent(trial_between(t, 55, 88));
    aabb2d_vec points[POINTS];
    for (int i = 0; i < POINTS; i++) points[i] = vec((float)(i - 6) * 1.5f / steepness, (float)(i - 6) * 1.5f * side);
    trial_add_terrain(t, points, POINTS);
    trial_place(t, trial_at(t, 6 * side, -6));
    aabb2d_move(t->world, t->mover.id, vec(-20 * side * t->size, 0),
                &(aabb2d_move_desc){.response = AABB2D_RESPONSE_STOP});
    const float gravity = trial_between(t, 0.15f, 1);
    while (trial_position(t).y < trial_at(t, 0, 6).y) {
        const double before = trial_position(t).y;
        ASSERTm("no floor on a steep face", !step(t, 0, gravity));
        ASSERTm("it keeps sliding", trial_position(t).y - before > 0.5 * gravity * t->size);
        CHECK_CALL(trial_is_clear(t));
    }
    PASS();
}

static enum greatest_test_res in_a_wedge(uint64_t seed) {
    trial *t = trial_begin(seed, farthest);
    const bool is_character = seed % 2 == 1; /* which would walk out of a wide one */
    const float axis = trial_between(t, 0, 6.2832f), length = 30 * t->size;
    const float spread = trial_between(t, 0.15f, is_character ? 0.4f : 1.1f);
    for (int side = -1; side <= 1; side += 2) {
        const float angle = axis + (float)side * spread;
        trial_add(t, AABB2D_KIND_STATIC, aabb2d_shape_segment(0, 0, length * cosf(angle), length * sinf(angle)),
                  t->origin);
    }
    trial_place(t, trial_at(t, 15 * cosf(axis), 15 * sinf(axis) + 0.7f));
    const float heading = axis + trial_between(t, -0.25f, 0.25f), speed = trial_between(t, 1, 4) * t->size;
    const aabb2d_vec delta = {-speed * cosf(heading), -speed * sinf(heading)};
    aabb2d_vec rest = {0, 0};
    for (int frame = 0; frame < 16; frame++) {
        const aabb2d_vec asked = frame == 0 ? vec(300 * delta.x, 300 * delta.y) : delta;
        if (is_character) aabb2d_move_character(t->world, &t->mover, asked);
        if (!is_character) aabb2d_move(t->world, t->mover.id, asked, NULL);
        if (frame <= 10) rest = trial_position(t);
        ASSERT(is_at(t, rest));
    }
    ASSERT_EQ(2, trial_count_within(t, 8 * trial_tolerance(t)));
    return trial_is_clear(t);
}

TEST uneven_floors_never_slow_a_walk(void) { return trial_run(over_seams, 300); }
TEST uneven_walls_and_ceilings_never_slow_a_slide(void) { return trial_run(along_seams, 400); }
TEST exact_corners_never_stop_a_move(void) { return trial_run(at_an_exact_corner, 1000); }
TEST a_mover_fits_a_gap_of_its_own_width(void) { return trial_run(through_a_gap, 600); }
TEST standing_never_changes_a_bit(void) { return trial_run(at_rest, 400); }
TEST hills_are_walked_on_the_ground(void) { return trial_run(over_hills, 400); }
TEST steep_seams_are_never_a_foothold(void) { return trial_run(down_a_steep_face, 300); }
TEST wedges_stop_without_jitter(void) { return trial_run(in_a_wedge, 600); }

/* Cases too rare for the usual counts to reach. */
TEST a_ball_on_a_crest_far_out_walks_on(void) { return over_hills(20500); }
TEST rounding_never_sinks_a_box_into_a_one_way_slope(void) { return down_a_steep_face(6327); }
TEST a_graze_never_catches_a_ball_on_a_lip(void) { return along_seams(19912); }

SUITE(guarantee_smooth) {
    RUN_TEST(uneven_floors_never_slow_a_walk);
    RUN_TEST(uneven_walls_and_ceilings_never_slow_a_slide);
    RUN_TEST(exact_corners_never_stop_a_move);
    RUN_TEST(a_mover_fits_a_gap_of_its_own_width);
    RUN_TEST(standing_never_changes_a_bit);
    RUN_TEST(hills_are_walked_on_the_ground);
    RUN_TEST(steep_seams_are_never_a_foothold);
    RUN_TEST(wedges_stop_without_jitter);
    RUN_TEST(a_ball_on_a_crest_far_out_walks_on);
    RUN_TEST(rounding_never_sinks_a_box_into_a_one_way_slope);
    RUN_TEST(a_graze_never_catches_a_ball_on_a_lip);
}
