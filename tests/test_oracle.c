/* The oracle judges the library, so it is held to answers worked out on paper. */
#include "support/fixture.h"
#include "support/oracle.h"

static const aabb2d_shape square = {AABB2D_SHAPE_BOX, 4, 0, {{0, 0}, {10, 0}, {10, 10}, {0, 10}}};
static const aabb2d_shape ball = {AABB2D_SHAPE_CIRCLE, 1, 2, {{0, 0}}};
static const aabb2d_shape across = {AABB2D_SHAPE_SEGMENT, 2, 0, {{-5, 0}, {5, 0}}};
static const aabb2d_shape upright = {AABB2D_SHAPE_SEGMENT, 2, 0, {{0, -1}, {0, 7}}};
static const aabb2d_vec zero = {0, 0};

TEST the_oracle_measures_gaps_and_depths(void) {
    ASSERT_EQ(5, oracle_distance(&square, vec(13, 14), &square, zero));
    ASSERT_EQ(-3, oracle_distance(&square, vec(7, 1), &square, zero));
    ASSERT_EQ(-6, oracle_distance(&ball, vec(4, 5), &square, zero));
    ASSERT_EQ(1, oracle_distance(&ball, vec(3, 4), &ball, zero));
    ASSERT_EQ(-1, oracle_distance(&across, zero, &upright, zero));
    ASSERT_EQ(2, oracle_distance(&across, vec(12, 0), &across, zero));
    ASSERT_EQ(-2, oracle_point_distance(&square, vec(100, 0), vec(102, 5)));
    ASSERT_EQ(4, oracle_separation(&square, vec(13, 14), &square, zero, vec(0, 1)));
    PASS();
}

TEST the_oracle_follows_paths_of_any_length(void) {
    ASSERT_NEAR(-5, oracle_path_distance(&ball, vec(-20, 3), vec(1e20f, 0), &square, zero), 1e-9);
    ASSERT_NEAR(1, oracle_path_distance(&ball, vec(-20, -3), vec(50, 0), &square, zero), 1e-9);
    ASSERT_NEAR(8, oracle_path_distance(&ball, vec(-20, 3), vec(10, 0), &square, zero), 1e-9);
    ASSERT_NEAR(0.5, oracle_time_of_impact(&ball, vec(-20, 3), vec(36, 0), &square, zero, 0), 1e-12);
    ASSERT_EQ(-1, oracle_time_of_impact(&ball, vec(-20, -3), vec(50, 0), &square, zero, 0));
    PASS();
}

TEST the_oracle_knows_concave_outlines(void) {
    const aabb2d_vec ell[] = {{0, 0}, {4, 0}, {4, 6}, {10, 6}, {10, 10}, {0, 10}};
    ASSERT_EQ(2, oracle_outline_distance(ell, 6, true, zero, vec(6, 2)));
    ASSERT_EQ(-1, oracle_outline_distance(ell, 6, true, zero, vec(1, 5)));
    ASSERT_EQ(3, oracle_outline_distance(ell, 6, false, zero, vec(1, 5)));
    PASS();
}

TEST the_oracle_has_the_manuals_tolerance(void) {
    ASSERT_EQ(10.0L / 4096, oracle_tolerance(&square, zero));
    ASSERT_EQ(1, oracle_tolerance(&square, vec(0, -4194304)));
    ASSERT_EQ(2.5L, oracle_tolerance(&square, vec(1e9f, 0)));
    PASS();
}

SUITE(oracle) {
    RUN_TEST(the_oracle_measures_gaps_and_depths);
    RUN_TEST(the_oracle_follows_paths_of_any_length);
    RUN_TEST(the_oracle_knows_concave_outlines);
    RUN_TEST(the_oracle_has_the_manuals_tolerance);
}
