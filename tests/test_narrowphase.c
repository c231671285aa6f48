/* Two shapes, in cases whose answers can be worked out on paper. */
#include "support/fixture.h"

#include <math.h>
#include <string.h>

static const aabb2d_vec zero = {0, 0};

TEST a_swept_circle_meets_a_box_on_its_face(void) {
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 2), solid = aabb2d_shape_rect(0, 0, 60, 40);
    aabb2d_hit hit;
    ASSERT(aabb2d_sweep(&ball, vec(20, 90), vec(0, -96), &solid, zero, &hit));
    ASSERT_NEAR(0.5, hit.time, 0);
    ASSERT_VEC_EQ(20, 40, hit.point);
    ASSERT_VEC_EQ(0, 1, hit.normal);
    ASSERT(hit.id == 0 && hit.cell_value == 0 && !hit.starts_inside && !hit.is_crushed);
    PASS();
}

TEST a_swept_circle_meets_a_corner_on_its_arc(void) {
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 5), solid = aabb2d_shape_rect(0, 0, 60, 40);
    aabb2d_hit hit;
    ASSERT(aabb2d_sweep(&ball, vec(-3, -14), vec(0, 40), &solid, zero, &hit));
    ASSERT_NEAR(0.25, hit.time, 1e-6);
    ASSERT_VEC_NEAR(0, 0, hit.point, 1e-5);
    ASSERT_VEC_NEAR(-0.6, -0.8, hit.normal, 1e-6);
    PASS();
}

TEST a_circle_deep_in_a_box_leaves_by_the_nearest_face(void) {
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 4), solid = aabb2d_shape_rect(0, 0, 200, 20);
    aabb2d_contact contact;
    ASSERT(aabb2d_collide(&ball, vec(30, 6), &solid, zero, &contact));
    ASSERT_VEC_EQ(0, -1, contact.normal);
    ASSERT_NEAR(10, contact.depth, 0);
    ASSERT_EQ(1, contact.point_count);
    ASSERT_VEC_EQ(30, 0, contact.point);
    PASS();
}

TEST winding_does_not_change_a_contact(void) {
    const aabb2d_vec windings[2][4] = {{{0, 0}, {20, 0}, {20, 20}, {0, 20}}, {{0, 20}, {20, 20}, {20, 0}, {0, 0}}};
    const aabb2d_shape box = aabb2d_shape_rect(17, 5, 10, 10);
    for (int i = 0; i < 2; i++) {
        const aabb2d_shape polygon = aabb2d_shape_polygon(windings[i], 4);
        aabb2d_contact contact;
        ASSERT(aabb2d_collide(&box, zero, &polygon, zero, &contact));
        ASSERT_VEC_EQ(1, 0, contact.normal);
        ASSERT_NEAR(3, contact.depth, 0);
    }
    PASS();
}

TEST edges_that_lie_together_give_two_points(void) {
    const aabb2d_shape log = aabb2d_shape_capsule(0, 0, 30, 0, 2);
    const aabb2d_shape table = aabb2d_shape_polygon((const aabb2d_vec[]){{10, 0}, {50, 0}, {30, 40}}, 3);
    aabb2d_contact contact;
    ASSERT(aabb2d_collide(&log, vec(0, -1), &table, zero, &contact));
    ASSERT_EQ(2, contact.point_count);
    ASSERT_VEC_EQ(20, 0, contact.point);
    ASSERT_NEAR(20, fabsf(contact.points[0].x - contact.points[1].x), 0);
    aabb2d_hit hit;
    ASSERT(aabb2d_sweep(&log, vec(0, -10), vec(0, 16), &table, zero, &hit));
    ASSERT_VEC_EQ(20, 0, hit.point);
    PASS();
}

TEST a_corner_in_a_face_gives_one_point(void) {
    const aabb2d_shape spike = aabb2d_shape_polygon((const aabb2d_vec[]){{0, 0}, {-10, -20}, {10, -20}}, 3);
    const aabb2d_shape floor = aabb2d_shape_rect(-50, 0, 100, 50);
    aabb2d_contact contact;
    ASSERT(aabb2d_collide(&spike, vec(7, 2), &floor, zero, &contact));
    ASSERT_EQ(1, contact.point_count);
    ASSERT_VEC_EQ(7, 0, contact.point);
    PASS();
}

TEST rays_in_line_with_a_distant_box_miss(void) {
    const aabb2d_shape solid = aabb2d_shape_rect(200, 50, 20, 20);
    const aabb2d_vec rays[3][2] = {{{0, 50}, {30, 0}}, {{200, 0}, {0, 30}}, {{0, 50}, {0, 0}}};
    for (int i = 0; i < 3; i++) {
        ASSERT_FALSE(aabb2d_ray(rays[i][0], rays[i][1], &solid, zero, NULL));
        ASSERT_FALSE(aabb2d_box_ray(rays[i][0], rays[i][1], aabb2d_shape_bounds(&solid, zero), NULL));
    }
    PASS();
}

TEST a_ray_along_an_edge_or_past_a_corner_misses(void) {
    const aabb2d_shape ramp = aabb2d_shape_polygon((const aabb2d_vec[]){{0, 100}, {100, 50}, {100, 100}}, 3);
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 5), wire = aabb2d_shape_segment(0, 0, 10, 10);
    ASSERT_FALSE(aabb2d_ray(vec(-20, 110), vec(200, -100), &ramp, zero, NULL));
    ASSERT_FALSE(aabb2d_ray(vec(0, 50), vec(200, 0), &ramp, zero, NULL));
    ASSERT_FALSE(aabb2d_ray(vec(-20, 5), vec(40, 0), &ball, zero, NULL));
    ASSERT_FALSE(aabb2d_ray(vec(-5, -5), vec(40, 40), &wire, zero, NULL));
    ASSERT(aabb2d_ray(vec(0, 50.001f), vec(200, 0), &ramp, zero, NULL));
    ASSERT(aabb2d_ray(vec(-20, 4.9999f), vec(40, 0), &ball, zero, NULL));
    PASS();
}

TEST shapes_with_no_thickness_stop_each_other(void) {
    const aabb2d_shape wire = aabb2d_shape_segment(0, 0, 10, 0), slanted = aabb2d_shape_segment(0, 0, 8, 6);
    aabb2d_hit hit;
    ASSERT(aabb2d_ray(vec(4, 5), vec(0, -10), &wire, zero, &hit));
    ASSERT_VEC_EQ(0, 1, hit.normal);
    ASSERT(aabb2d_sweep(&slanted, vec(0, -5), vec(0, 20), &slanted, zero, &hit));
    ASSERT_NEAR(0.25, hit.time, 1e-6);
    ASSERT_VEC_NEAR(0.6, -0.8, hit.normal, 1e-6);
    PASS();
}

TEST small_shapes_overlap_by_the_right_depth(void) {
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 0.1f), box = aabb2d_shape_rect(2.4f, 2.4f, 0.3f, 0.3f);
    aabb2d_contact contact;
    ASSERT(aabb2d_collide(&ball, vec(2.6f, 2.6f), &box, zero, &contact));
    ASSERT_NEAR(0.2, contact.depth, 1e-6);
    PASS();
}

TEST a_shape_in_contact_is_blocked_only_when_it_heads_inward(void) {
    const aabb2d_shape floor = aabb2d_shape_rect(0, 100, 200, 8);
    const aabb2d_shape movers[] = {aabb2d_shape_rect(0, 0, 12, 16), aabb2d_shape_circle(6, 10, 6),
                                   aabb2d_shape_capsule(6, 6, 6, 10, 6)};
    for (int i = 0; i < 6; i++) {
        const aabb2d_vec start = {20, i < 3 ? 84 : 83.99999f};
        aabb2d_hit hit;
        ASSERT_FALSE(aabb2d_sweep(&movers[i % 3], start, vec(50, 0), &floor, zero, NULL));
        ASSERT_FALSE(aabb2d_sweep(&movers[i % 3], start, vec(0, -5), &floor, zero, NULL));
        ASSERT(aabb2d_sweep(&movers[i % 3], start, vec(0, 5), &floor, zero, &hit));
        ASSERT_NEAR(0, hit.time, 1e-5);
        ASSERT_VEC_EQ(0, -1, hit.normal);
        ASSERT_FALSE(hit.starts_inside);
    }
    PASS();
}

TEST the_tolerance_comes_from_the_first_shape(void) {
    const aabb2d_shape large = aabb2d_shape_rect(0, 0, 4096, 4096), small = aabb2d_shape_rect(-4, 0, 4, 4);
    ASSERT_FALSE(aabb2d_collide(&large, zero, &small, vec(1, 100), NULL));
    ASSERT(aabb2d_collide(&large, zero, &small, vec(1.01f, 100), NULL));
    ASSERT(aabb2d_collide(&small, vec(0.002f, 100), &large, zero, NULL));
    PASS();
}

TEST far_out_the_tolerance_stops_at_a_quarter_of_the_size(void) {
    const aabb2d_shape box = aabb2d_shape_rect(0, 0, 4, 4);
    ASSERT_FALSE(aabb2d_collide(&box, vec(1e7f, 0), &box, vec(1e7f + 3, 0), NULL));
    ASSERT(aabb2d_collide(&box, vec(1e7f, 0), &box, vec(1e7f + 2, 0), NULL));
    PASS();
}

TEST two_movers_meet_on_the_way(void) {
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 5);
    aabb2d_hit hit;
    ASSERT(aabb2d_sweep_both(&ball, zero, vec(60, 8), &ball, vec(50, 0), vec(-20, 8), &hit));
    ASSERT_NEAR(0.5, hit.time, 1e-6);
    ASSERT_VEC_NEAR(35, 4, hit.point, 1e-5);
    ASSERT_FALSE(aabb2d_sweep_both(&ball, zero, vec(60, 0), &ball, vec(50, 0), vec(60, 0), NULL));
    PASS();
}

TEST a_boundary_is_contained(void) {
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 5), wire = aabb2d_shape_segment(0, 0, 9, 3);
    ASSERT(aabb2d_shape_contains_point(&ball, vec(10, 0), vec(13, 4)));
    ASSERT_FALSE(aabb2d_shape_contains_point(&ball, vec(10, 0), vec(13, 4.000001f)));
    ASSERT(aabb2d_shape_contains_point(&wire, zero, vec(3, 1)));
    ASSERT_FALSE(aabb2d_shape_contains_point(&wire, zero, vec(12, 4)));
    PASS();
}

TEST a_miss_leaves_the_output_alone(void) {
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 1);
    struct {
        aabb2d_hit hit;
        aabb2d_contact contact;
    } before, after;
    memset(&before, 0x5A, sizeof before);
    memset(&after, 0x5A, sizeof after);
    ASSERT_FALSE(aabb2d_collide(&ball, vec(1.9f, 1.9f), &ball, zero, &after.contact));
    ASSERT_FALSE(aabb2d_sweep(&ball, vec(9, 0), vec(-6, 0), &ball, zero, &after.hit));
    ASSERT_FALSE(aabb2d_ray(vec(9, 0), vec(-6, 0), &ball, zero, &after.hit));
    ASSERT_MEM_EQ(&before, &after, sizeof before);
    PASS();
}

TEST bad_arguments_are_refused(void) {
    const aabb2d_shape box = aabb2d_shape_rect(-1, -1, 2, 2), invalid = {0};
    const aabb2d_vec lost = {0, NAN}, beyond = {3e9f, 0};
    ASSERT_REFUSED(!aabb2d_collide(NULL, zero, &box, zero, NULL), "aabb2d_collide", "NULL");
    ASSERT_REFUSED(!aabb2d_collide(&box, zero, &invalid, zero, NULL), "aabb2d_collide", "invalid");
    ASSERT_REFUSED(!aabb2d_collide(&box, beyond, &box, beyond, NULL), "aabb2d_collide", "limit");
    ASSERT_REFUSED(!aabb2d_distance(&box, zero, &box, lost, NULL), "aabb2d_distance", "NaN");
    ASSERT_REFUSED(!aabb2d_sweep(&box, zero, lost, &box, zero, NULL), "aabb2d_sweep", "delta");
    ASSERT_REFUSED(!aabb2d_sweep(&box, zero, vec(2e30f, 0), &box, zero, NULL), "aabb2d_sweep", "limit");
    ASSERT_REFUSED(!aabb2d_sweep_both(&box, zero, zero, &box, zero, lost, NULL), "aabb2d_sweep_both", "delta");
    ASSERT_REFUSED(!aabb2d_ray(lost, zero, &box, zero, NULL), "aabb2d_ray", "NaN");
    ASSERT_REFUSED(!aabb2d_ray(zero, zero, NULL, zero, NULL), "aabb2d_ray", "NULL");
    ASSERT_REFUSED(!aabb2d_shape_contains_point(&box, zero, lost), "aabb2d_shape_contains_point", "NaN");
    PASS();
}

TEST a_box_over_a_segment_that_is_all_but_level_has_the_plain_distance(void) {
    const aabb2d_shape box = aabb2d_shape_rect(0, 0, 16, 16), line = aabb2d_shape_segment(0, 0, 100, -1e-8f);
    aabb2d_gap gap;
    ASSERT(aabb2d_distance(&box, vec(0, 35), &line, vec(0, 0), &gap));
    ASSERT_EQ(35, gap.distance);
    ASSERT_VEC_NEAR(0, 1, gap.normal, 1e-6);
    PASS();
}

SUITE(narrowphase) {
    RUN_TEST(a_swept_circle_meets_a_box_on_its_face);
    RUN_TEST(a_swept_circle_meets_a_corner_on_its_arc);
    RUN_TEST(a_circle_deep_in_a_box_leaves_by_the_nearest_face);
    RUN_TEST(winding_does_not_change_a_contact);
    RUN_TEST(edges_that_lie_together_give_two_points);
    RUN_TEST(a_corner_in_a_face_gives_one_point);
    RUN_TEST(rays_in_line_with_a_distant_box_miss);
    RUN_TEST(a_ray_along_an_edge_or_past_a_corner_misses);
    RUN_TEST(shapes_with_no_thickness_stop_each_other);
    RUN_TEST(small_shapes_overlap_by_the_right_depth);
    RUN_TEST(a_shape_in_contact_is_blocked_only_when_it_heads_inward);
    RUN_TEST(the_tolerance_comes_from_the_first_shape);
    RUN_TEST(far_out_the_tolerance_stops_at_a_quarter_of_the_size);
    RUN_TEST(two_movers_meet_on_the_way);
    RUN_TEST(a_boundary_is_contained);
    RUN_TEST(a_miss_leaves_the_output_alone);
    RUN_TEST(bad_arguments_are_refused);
    RUN_TEST(a_box_over_a_segment_that_is_all_but_level_has_the_plain_distance);
}
