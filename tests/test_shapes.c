/* Making shapes: their types, the cleaning of polygons, rotation and bounds. */
#include "support/fixture.h"
#include "support/oracle.h"
#include "support/samples.h"

#include <math.h>

#define POLYGON(...)                                        \
    aabb2d_shape_polygon((const aabb2d_vec[]){__VA_ARGS__}, \
                         (int)(sizeof((aabb2d_vec[]){__VA_ARGS__}) / sizeof(aabb2d_vec)))
#define ASSERT_INVALID(shape, call, cause) ASSERT_REFUSED((shape).type == AABB2D_SHAPE_INVALID, call, cause)

static bool is_a(int32_t type, int32_t count, aabb2d_shape shape) { return shape.type == type && shape.count == count; }

static bool turns_toward_y(const aabb2d_shape *shape) {
    for (int i = 0; i < shape->count; i++) {
        const aabb2d_vec a = shape->points[i], b = shape->points[(i + 1) % shape->count];
        const aabb2d_vec c = shape->points[(i + 2) % shape->count];
        if (((double)b.x - a.x) * ((double)c.y - b.y) <= ((double)b.y - a.y) * ((double)c.x - b.x)) return false;
    }
    return true;
}

TEST constructors_keep_their_numbers(void) {
    const aabb2d_shape box = aabb2d_shape_rect(1, 2, 3, 4), circle = aabb2d_shape_circle(1, 2, 3);
    const aabb2d_shape capsule = aabb2d_shape_capsule(1, 2, 3, 4, 5), segment = aabb2d_shape_segment(1, 2, 3, 4);
    ASSERT(is_a(AABB2D_SHAPE_BOX, 4, box) && box.radius == 0 && turns_toward_y(&box));
    ASSERT_VEC_EQ(1, 2, box.points[0]);
    ASSERT_VEC_EQ(4, 6, box.points[2]);
    ASSERT(is_a(AABB2D_SHAPE_CIRCLE, 1, circle) && circle.radius == 3);
    ASSERT_VEC_EQ(1, 2, circle.points[0]);
    ASSERT(is_a(AABB2D_SHAPE_CAPSULE, 2, capsule) && capsule.radius == 5);
    ASSERT_VEC_EQ(3, 4, capsule.points[1]);
    ASSERT(is_a(AABB2D_SHAPE_SEGMENT, 2, segment) && segment.radius == 0);
    ASSERT_VEC_EQ(1, 2, segment.points[0]);
    PASS();
}

TEST a_shape_takes_the_simplest_type(void) {
    ASSERT(is_a(AABB2D_SHAPE_CIRCLE, 1, aabb2d_shape_capsule(1, 2, 1, 2, 5)));
    ASSERT(is_a(AABB2D_SHAPE_SEGMENT, 2, aabb2d_shape_capsule(1, 2, 3, 4, 0)));
    ASSERT(is_a(AABB2D_SHAPE_CIRCLE, 1, aabb2d_shape_segment(1, 2, 1, 2)));
    const aabb2d_shape box = POLYGON({20, 10}, {20, 0}, {0, 0}, {0, 10});
    ASSERT(is_a(AABB2D_SHAPE_BOX, 4, box));
    ASSERT_VEC_EQ(0, 0, box.points[0]);
    ASSERT_VEC_EQ(20, 10, box.points[2]);
    PASS();
}

TEST rounding_replaces_the_radius_and_can_be_undone(void) {
    const aabb2d_shape box = aabb2d_shape_rect(0, 0, 4, 4), segment = aabb2d_shape_segment(0, 0, 4, 4);
    const aabb2d_shape pillow = aabb2d_shape_rounded(&box, 2), capsule = aabb2d_shape_rounded(&segment, 2);
    ASSERT(is_a(AABB2D_SHAPE_POLYGON, 4, pillow) && is_a(AABB2D_SHAPE_CAPSULE, 2, capsule));
    ASSERT_EQ(1, aabb2d_shape_rounded(&pillow, 1).radius);
    ASSERT(is_a(AABB2D_SHAPE_BOX, 4, aabb2d_shape_rounded(&pillow, 0)));
    ASSERT(is_a(AABB2D_SHAPE_SEGMENT, 2, aabb2d_shape_rounded(&capsule, 0)));
    PASS();
}

TEST a_polygon_with_no_area_is_a_segment_or_a_point(void) {
    const aabb2d_shape line = POLYGON({2, 2}, {0, 0}, {5, 5}, {3, 3});
    ASSERT(is_a(AABB2D_SHAPE_SEGMENT, 2, line));
    ASSERT_VEC_EQ(0, 0, aabb2d_shape_bounds(&line, vec(0, 0)).min);
    ASSERT_VEC_EQ(5, 5, aabb2d_shape_bounds(&line, vec(0, 0)).max);
    ASSERT(is_a(AABB2D_SHAPE_CIRCLE, 1, POLYGON({2, 3}, {2, 3}, {2, 3})));
    ASSERT(is_a(AABB2D_SHAPE_CIRCLE, 1, POLYGON({2, 3})));
    PASS();
}

/* An octagon, from any point and either way round, with repeats and midpoints thrown in. */
TEST cleaning_recovers_the_corners(uint64_t seed) {
    static const aabb2d_vec corners[8] = {{2, 0}, {6, 0}, {8, 2}, {8, 6}, {6, 8}, {2, 8}, {0, 6}, {0, 2}};
    rng random = {seed};
    aabb2d_vec points[48];
    int count = 0;
    const int first = rng_int(&random, 0, 15), step = rng_one_in(&random, 2) ? 1 : 15;
    for (int i = 0; i < 16; i++) {
        const int place = (first + i * step) % 16;
        const aabb2d_vec a = corners[place / 2], b = corners[(place + 1) / 2 % 8];
        for (int copies = rng_int(&random, place % 2 == 0, 2); copies > 0; copies--) {
            points[count++] = vec((a.x + b.x) / 2, (a.y + b.y) / 2);
        }
    }
    if (rng_one_in(&random, 2)) points[count++] = points[0];
    const aabb2d_shape shape = aabb2d_shape_polygon(points, count);
    ASSERT(is_a(AABB2D_SHAPE_POLYGON, 8, shape) && turns_toward_y(&shape));
    for (int i = 0; i < 8; i++) ASSERT_NEAR(0, oracle_point_distance(&shape, vec(0, 0), corners[i]), 0);
    PASS();
}

TEST repeated_and_collinear_points_are_dropped(void) { return for_each_seed(cleaning_recovers_the_corners, 200); }

TEST a_point_rounded_onto_an_edge_does_not_make_a_polygon_concave(void) {
    for (int i = 1; i < 100; i++) {
        const float along = (float)i / 100;
        const aabb2d_shape ramp = POLYGON({0, 0}, {0.7f * along, 0.3f * along}, {0.7f, 0.3f}, {0, 0.3f});
        ASSERT(ramp.type == AABB2D_SHAPE_POLYGON && turns_toward_y(&ramp));
    }
    PASS();
}

TEST polygons_are_never_silently_hulled(void) {
    const char *call = "aabb2d_shape_polygon";
    ASSERT_INVALID(POLYGON({0, 0}, {10, 0}, {10, 10}, {5, 9}, {0, 10}), call, "concave");
    ASSERT_INVALID(POLYGON({0, 0}, {10, 10}, {10, 0}, {0, 10}), call, "cross");
    ASSERT_INVALID(POLYGON({0, -10}, {6, 8}, {-10, -3}, {10, -3}, {-6, 8}), call, "cross");
    ASSERT_INVALID(POLYGON({0, 0}, {9, 0}, {0, 9}, {0, 0}, {9, 0}, {0, 9}), call, "cross");
    ASSERT_INVALID(POLYGON({0, 0}, {20, 0}, {10, 0}, {10, 10}), call, "concave");
    aabb2d_vec nonagon[9];
    for (int i = 0; i < 9; i++) nonagon[i] = aabb2d_direction((float)i * 0.698f);
    ASSERT_INVALID(aabb2d_shape_polygon(nonagon, 9), call, "8");
    PASS();
}

TEST bad_numbers_make_invalid_shapes(void) {
    const aabb2d_shape box = aabb2d_shape_rect(0, 0, 1, 1), edge = aabb2d_shape_rect(0, 0, 2e9f, 2e9f);
    ASSERT_INVALID(aabb2d_shape_rect(0, 0, -1, 1), "aabb2d_shape_rect", "negative");
    ASSERT_INVALID(aabb2d_shape_rect(1e9f, 0, 1, -1e-9f), "aabb2d_shape_rect", "negative");
    ASSERT_INVALID(aabb2d_shape_rect(0, NAN, 1, 1), "aabb2d_shape_rect", "NaN");
    ASSERT_INVALID(aabb2d_shape_rect(2e9f, 0, 1e9f, 1), "aabb2d_shape_rect", "limit");
    ASSERT_INVALID(aabb2d_shape_circle(0, 0, -1), "aabb2d_shape_circle", "negative");
    ASSERT_INVALID(aabb2d_shape_circle(0, 0, INFINITY), "aabb2d_shape_circle", "infinite");
    ASSERT_INVALID(aabb2d_shape_capsule(0, 0, 1, 1, NAN), "aabb2d_shape_capsule", "NaN");
    ASSERT_INVALID(aabb2d_shape_segment(0, 0, 1, -INFINITY), "aabb2d_shape_segment", "infinite");
    ASSERT_INVALID(POLYGON({0, 0}, {1, 0}, {NAN, 1}), "aabb2d_shape_polygon", "NaN");
    ASSERT_INVALID(aabb2d_shape_polygon(NULL, 3), "aabb2d_shape_polygon", "NULL");
    ASSERT_INVALID(aabb2d_shape_polygon(box.points, 0), "aabb2d_shape_polygon", "count");
    ASSERT_INVALID(aabb2d_shape_rounded(&box, -1), "aabb2d_shape_rounded", "negative");
    ASSERT_INVALID(aabb2d_shape_rounded(NULL, 1), "aabb2d_shape_rounded", "NULL");
    ASSERT_INVALID(aabb2d_shape_rotated(&box, NAN), "aabb2d_shape_rotated", "NaN");
    ASSERT_INVALID(aabb2d_shape_rotated(&edge, 0.7f), "aabb2d_shape_rotated", "limit");
    ASSERT_REFUSED(aabb2d_shape_bounds(&box, vec(NAN, 0)).max.y == 0, "aabb2d_shape_bounds", "NaN");
    PASS();
}

TEST shapes_that_were_written_over_are_refused(void) {
    const aabb2d_shape triangle = POLYGON({0, 0}, {4, 0}, {0, 4});
    aabb2d_shape spoiled[] = {{0}, triangle, triangle, triangle, triangle, triangle, aabb2d_shape_rect(0, 0, 4, 4)};
    spoiled[1].count = 9;
    spoiled[2].count = -1;
    spoiled[3].type = 99;
    spoiled[4].radius = -1;
    spoiled[5].points[2].y = NAN;
    spoiled[6].points[2].x = -4;
    for (size_t i = 0; i < sizeof spoiled / sizeof *spoiled; i++) {
        ASSERT_REFUSED(!aabb2d_distance(&triangle, vec(0, 0), &spoiled[i], vec(0, 0), NULL), "aabb2d_distance", "");
    }
    PASS();
}

TEST a_quarter_turn_keeps_a_box_a_box(void) {
    const aabb2d_shape plank = aabb2d_shape_rect(0, 0, 8, 2), turned = aabb2d_shape_rotated(&plank, 1.5707964f);
    ASSERT(is_a(AABB2D_SHAPE_BOX, 4, turned));
    ASSERT_VEC_EQ(-2, 0, turned.points[0]);
    ASSERT_VEC_EQ(0, 8, turned.points[2]);
    ASSERT(is_a(AABB2D_SHAPE_POLYGON, 4, aabb2d_shape_rotated(&plank, 0.5f)));
    PASS();
}

TEST rotation_carries_points_along(uint64_t seed) {
    sampler from = {{seed}, seed % 2 == 0 ? 1000 : 0.01f, seed % 3 == 0};
    const aabb2d_shape shape = sample_any_shape(&from, 1);
    const float angle = rng_float(&from.random, -7, 7), cosine = cosf(angle), sine = sinf(angle);
    const aabb2d_shape turned = aabb2d_shape_rotated(&shape, angle);
    ASSERT(turned.type != AABB2D_SHAPE_INVALID && turned.radius == shape.radius);
    ASSERT(turned.type != AABB2D_SHAPE_POLYGON || turns_toward_y(&turned));
    for (int i = 0; i < 4; i++) {
        const aabb2d_vec zero = {0, 0}, before = sample_vec(&from, 1);
        const aabb2d_vec after = {before.x * cosine - before.y * sine, before.x * sine + before.y * cosine};
        ASSERT_NEAR(oracle_point_distance(&shape, zero, before), oracle_point_distance(&turned, zero, after),
                    2e-6 * from.unit);
    }
    PASS();
}

TEST rotated_shapes_match_the_oracle(void) { return for_each_seed(rotation_carries_points_along, 1000); }

TEST a_sliver_survives_any_rotation(void) {
    const aabb2d_shape sliver = POLYGON({100, 100}, {200, 100}, {150, 100.00001f}, {120, 100.00001f});
    for (int i = 0; i < 300; i++) {
        const aabb2d_shape turned = aabb2d_shape_rotated(&sliver, (float)i / 40);
        ASSERT(aabb2d_distance(&turned, vec(0, 0), &sliver, vec(0, 0), NULL));
        ASSERT(turned.type != AABB2D_SHAPE_POLYGON || turns_toward_y(&turned));
    }
    PASS();
}

TEST bounds_are_tight(uint64_t seed) {
    sampler from = {{seed}, 1, false};
    const aabb2d_shape shape = sample_any_shape(&from, 1);
    const aabb2d_vec position = sample_vec(&from, 100);
    const oracle_box exact = oracle_bounds(&shape, position);
    ASSERT_VEC_NEAR(exact.min.x, exact.min.y, aabb2d_shape_bounds(&shape, position).min, 1e-5);
    ASSERT_VEC_NEAR(exact.max.x, exact.max.y, aabb2d_shape_bounds(&shape, position).max, 1e-5);
    PASS();
}

TEST bounds_match_the_oracle(void) { return for_each_seed(bounds_are_tight, 500); }

SUITE(shapes) {
    RUN_TEST(constructors_keep_their_numbers);
    RUN_TEST(a_shape_takes_the_simplest_type);
    RUN_TEST(rounding_replaces_the_radius_and_can_be_undone);
    RUN_TEST(a_polygon_with_no_area_is_a_segment_or_a_point);
    RUN_TEST(repeated_and_collinear_points_are_dropped);
    RUN_TEST(a_point_rounded_onto_an_edge_does_not_make_a_polygon_concave);
    RUN_TEST(polygons_are_never_silently_hulled);
    RUN_TEST(bad_numbers_make_invalid_shapes);
    RUN_TEST(shapes_that_were_written_over_are_refused);
    RUN_TEST(a_quarter_turn_keeps_a_box_a_box);
    RUN_TEST(rotated_shapes_match_the_oracle);
    RUN_TEST(a_sliver_survives_any_rotation);
    RUN_TEST(bounds_match_the_oracle);
}
