/* The calls on an aabb2d_box, which compare exactly. */
#include "support/fixture.h"
#include "support/oracle.h"
#include "support/samples.h"

#include <math.h>

static const aabb2d_box crate = {{0, 0}, {16, 16}};
static const aabb2d_box ground = {{-64, 16}, {64, 32}};

TEST boxes_are_made_from_a_corner_a_centre_or_two_others(void) {
    const aabb2d_box cornered = aabb2d_box_from_corner(1, 2, 10, 20), centred = aabb2d_box_from_center(1, 2, 10, 20);
    ASSERT_VEC_EQ(1, 2, cornered.min);
    ASSERT_VEC_EQ(11, 22, cornered.max);
    ASSERT_VEC_EQ(-4, -8, centred.min);
    ASSERT_VEC_EQ(6, 12, centred.max);
    ASSERT_VEC_EQ(-64, 0, aabb2d_box_union(crate, ground).min);
    ASSERT_VEC_EQ(64, 32, aabb2d_box_union(crate, ground).max);
    PASS();
}

TEST boxes_sharing_an_edge_or_corner_touch_but_do_not_overlap(void) {
    for (int y = -17; y <= 17; y++) {
        for (int x = -17; x <= 17; x++) {
            const aabb2d_box other = aabb2d_box_from_corner((float)x, (float)y, 16, 16);
            const int apart = abs(x) > abs(y) ? abs(x) : abs(y);
            ASSERT_EQ(apart <= 16, aabb2d_box_touches(crate, other));
            ASSERT_EQ(apart < 16, aabb2d_box_overlaps(crate, other));
            ASSERT_EQ(apart < 16, aabb2d_box_collide(crate, other, NULL));
        }
    }
    PASS();
}

TEST one_float_step_is_an_overlap(void) {
    const aabb2d_box sunk = {{0, 0}, {16, nextafterf(16, 17)}};
    aabb2d_contact contact;
    ASSERT(aabb2d_box_collide(sunk, ground, &contact));
    ASSERT_NEAR(sunk.max.y - 16, contact.depth, 0);
    PASS();
}

TEST a_box_contains_its_boundary_and_no_more(void) {
    for (int y = -1; y <= 17; y++) {
        for (int x = -1; x <= 17; x++) {
            const aabb2d_box small = aabb2d_box_from_corner((float)x, (float)y, 4, 4);
            ASSERT_EQ(x >= 0 && y >= 0 && x <= 16 && y <= 16, aabb2d_box_contains_point(crate, small.min));
            ASSERT_EQ(x >= 0 && y >= 0 && x <= 12 && y <= 12, aabb2d_box_contains(crate, small));
        }
    }
    PASS();
}

TEST a_contact_spans_the_shared_stretch_of_the_second_box(void) {
    aabb2d_contact contact;
    ASSERT(aabb2d_box_collide(aabb2d_box_from_corner(56, 3, 16, 16), ground, &contact));
    ASSERT_VEC_EQ(0, -1, contact.normal);
    ASSERT_EQ(3, contact.depth);
    ASSERT_VEC_EQ(60, 16, contact.point);
    ASSERT_EQ(2, contact.point_count);
    ASSERT_EQ(8, fabsf(contact.points[0].x - contact.points[1].x));
    PASS();
}

TEST a_resting_box_is_blocked_only_when_it_heads_inward(void) {
    aabb2d_hit hit;
    ASSERT_FALSE(aabb2d_box_sweep(crate, vec(50, 0), ground, NULL));
    ASSERT_FALSE(aabb2d_box_sweep(crate, vec(0, -5), ground, NULL));
    ASSERT_FALSE(aabb2d_box_sweep(crate, vec(0, 0), ground, NULL));
    ASSERT(aabb2d_box_sweep(crate, vec(50, 1e-6f), ground, &hit));
    ASSERT(hit.time == 0 && !hit.starts_inside);
    ASSERT_VEC_EQ(0, -1, hit.normal);
    ASSERT_VEC_EQ(8, 16, hit.point);
    PASS();
}

TEST a_ray_that_ends_on_a_face_hits_and_one_along_it_misses(void) {
    aabb2d_hit hit;
    ASSERT(aabb2d_box_ray(vec(-8, 4), vec(8, 0), crate, &hit));
    ASSERT_EQ(1, hit.time);
    ASSERT_VEC_EQ(0, 4, hit.point);
    ASSERT_VEC_EQ(-1, 0, hit.normal);
    ASSERT_FALSE(aabb2d_box_ray(vec(-8, 0), vec(80, 0), crate, NULL));
    ASSERT_FALSE(aabb2d_box_ray(vec(-8, 8), vec(16, -16), crate, NULL));
    PASS();
}

TEST extreme_deltas_give_finite_answers(void) {
    aabb2d_hit hit;
    ASSERT(aabb2d_box_ray(vec(-8, 4), vec(AABB2D_MAX_DELTA, 1e-40f), crate, &hit));
    ASSERT_VEC_EQ(0, 4, hit.point);
    ASSERT_FALSE(aabb2d_box_ray(vec(-8, 4), vec(1e-44f, 1e-44f), crate, NULL));
    PASS();
}

/* Small whole numbers keep every tie exact, so the oracle's verdict has no doubtful band. */
TEST box_sweep_matches_the_oracle(uint64_t seed) {
    sampler from = {{seed}, 8, true};
    const aabb2d_vec zero = {0, 0}, delta = sample_vec(&from, 2), onward = {delta.x * 64, delta.y * 64};
    aabb2d_box a = sample_box(&from, zero, 1, 1);
    const aabb2d_box b = sample_box(&from, zero, 1, 2);
    const bool is_ray = seed % 3 == 0;
    if (is_ray) a.max = a.min;
    const aabb2d_shape mover = shape_of_box(a), obstacle = shape_of_box(b);
    const long double start = oracle_distance(&mover, zero, &obstacle, zero);
    const long double time = oracle_time_of_impact(&mover, zero, delta, &obstacle, zero, 1e-9L);
    const bool enters = time >= 0 && oracle_path_distance(&mover, zero, onward, &obstacle, zero) < -1e-6L;

    aabb2d_hit hit;
    ASSERT_EQ(enters, is_ray ? aabb2d_box_ray(a.min, delta, b, &hit) : aabb2d_box_sweep(a, delta, b, &hit));
    if (skips(!enters, 65, "no hit to examine")) PASS();
    ASSERT_EQ(start < 0, hit.starts_inside);
    ASSERT_NEAR(time, hit.time, 1e-6);
    const aabb2d_vec stop = {delta.x * hit.time, delta.y * hit.time};
    ASSERT_NEAR(fminl(start, 0), oracle_separation(&mover, stop, &obstacle, zero, hit.normal), 1e-5);
    ASSERT_NEAR(0, oracle_point_distance(&obstacle, zero, hit.point), 1e-5);
    PASS();
}

TEST box_sweeps_and_rays_match_the_oracle(void) { return for_each_seed(box_sweep_matches_the_oracle, 3000); }

TEST bad_boxes_are_refused(void) {
    const aabb2d_box inverted = {{4, 0}, {0, 4}}, not_a_number = {{0, NAN}, {4, 4}}, endless = {{0, 0}, {INFINITY, 4}};
    ASSERT_REFUSED(!aabb2d_box_collide(inverted, crate, NULL), "aabb2d_box_collide", "negative size");
    ASSERT_REFUSED(!aabb2d_box_collide(crate, not_a_number, NULL), "aabb2d_box_collide", "NaN");
    ASSERT_REFUSED(!aabb2d_box_sweep(crate, vec(1, 0), endless, NULL), "aabb2d_box_sweep", "infinite");
    ASSERT_REFUSED(!aabb2d_box_sweep(crate, vec(NAN, 0), crate, NULL), "aabb2d_box_sweep", "delta");
    ASSERT_REFUSED(!aabb2d_box_ray(vec(NAN, 0), vec(1, 0), crate, NULL), "aabb2d_box_ray", "NaN");
    ASSERT_REFUSED(!aabb2d_box_ray(vec(1, 1), vec(1e31f, 0), crate, NULL), "aabb2d_box_ray", "limit");
    PASS();
}

TEST boxes_that_overlap_equally_on_both_axes_part_along_one(void) {
    const aabb2d_box a = {{0, 0}, {16, 16}}, b = {{12, 12}, {40, 40}};
    aabb2d_contact contact;
    ASSERT(aabb2d_box_collide(a, b, &contact));
    ASSERT_VEC_EQ(0, -1, contact.normal);
    ASSERT_EQ(4, contact.depth);
    ASSERT_EQ(2, contact.point_count);
    ASSERT_VEC_EQ(14, 12, contact.point);
    PASS();
}

SUITE(boxes) {
    RUN_TEST(boxes_are_made_from_a_corner_a_centre_or_two_others);
    RUN_TEST(boxes_sharing_an_edge_or_corner_touch_but_do_not_overlap);
    RUN_TEST(one_float_step_is_an_overlap);
    RUN_TEST(a_box_contains_its_boundary_and_no_more);
    RUN_TEST(a_contact_spans_the_shared_stretch_of_the_second_box);
    RUN_TEST(a_resting_box_is_blocked_only_when_it_heads_inward);
    RUN_TEST(a_ray_that_ends_on_a_face_hits_and_one_along_it_misses);
    RUN_TEST(extreme_deltas_give_finite_answers);
    RUN_TEST(box_sweeps_and_rays_match_the_oracle);
    RUN_TEST(bad_boxes_are_refused);
    RUN_TEST(boxes_that_overlap_equally_on_both_axes_part_along_one);
}
