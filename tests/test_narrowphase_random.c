/* Every pair of kinds against the oracle, at sizes from 0.01 to 1000 and up to 10,000 sizes from the origin. */
#include "support/fixture.h"
#include "support/oracle.h"
#include "support/samples.h"

#include <float.h>
#include <math.h>

#ifndef NARROWPHASE_ROUNDS
#define NARROWPHASE_ROUNDS 100
#endif
enum { SEEDS = SAMPLE_KINDS * SAMPLE_KINDS * NARROWPHASE_ROUNDS };

typedef struct meeting {
    aabb2d_shape a, b;
    aabb2d_vec a_at, b_at, delta;
    long double distance, tolerance;
    long double spacing; /* of floats here, which bounds the error of a point */
    long double noise;   /* bounds the error of a distance */
} meeting;

static long double magnitude(const aabb2d_shape *shape, aabb2d_vec position) {
    const oracle_box box = oracle_bounds(shape, position);
    return fmaxl(fmaxl(-box.min.x, box.max.x), fmaxl(-box.min.y, box.max.y));
}

static aabb2d_vec along(aabb2d_vec start, aabb2d_vec delta, long double times) {
    return vec((float)(start.x + delta.x * times), (float)(start.y + delta.y * times));
}

static long double length(aabb2d_vec v) { return hypotl(v.x, v.y); }

/* Two boxes are compared by their sides, which are floats. Other pairs lose nothing by being far out. */
static void measure(meeting *m) {
    const aabb2d_vec offset = along(m->a_at, m->b_at, -1);
    const long double local = magnitude(&m->a, vec(0, 0)) + magnitude(&m->b, vec(0, 0)) + length(offset);
    m->distance = oracle_distance(&m->a, m->a_at, &m->b, m->b_at);
    m->tolerance = oracle_tolerance(&m->a, m->a_at);
    m->noise = 2 * FLT_EPSILON * local;
    m->spacing = m->noise + 1.5L * FLT_EPSILON * fmaxl(magnitude(&m->a, m->a_at), magnitude(&m->b, m->b_at));
    if (m->a.type == AABB2D_SHAPE_BOX && m->b.type == AABB2D_SHAPE_BOX) m->noise = m->spacing;
}

/* Moves a toward b until they touch, give or take two tolerances. */
static void bring_into_contact(meeting *m, rng *random) {
    const long double gap = oracle_tolerance(&m->a, m->a_at) * rng_int(random, -4, 4) / 2;
    const aabb2d_vec inward = along(m->b_at, m->a_at, -1);
    m->a_at = along(m->a_at, inward, fmaxl(0, oracle_time_of_impact(&m->a, m->a_at, inward, &m->b, m->b_at, gap)));
}

static meeting sample_meeting(uint64_t seed, sample_kind a_kind) {
    static const float sizes[] = {0.01f, 0.1f, 1, 16, 1000}, ranges[] = {0, 0, 100, 10000}, ratios[] = {1, 1, 0.1f, 20};
    sampler from = {{seed}, 1, false};
    from.unit = sizes[rng_int(&from.random, 0, 4)];
    from.is_aligned = rng_one_in(&from.random, 2);
    const float ratio = ratios[rng_int(&from.random, 0, 3)], reach = fmaxf(1, ratio);
    meeting m;
    m.a = sample_shape(&from, a_kind, 1);
    m.b = sample_shape(&from, (sample_kind)(seed / SAMPLE_KINDS % SAMPLE_KINDS), ratio);
    m.b_at = sample_vec(&from, ranges[rng_int(&from.random, 0, 3)]);
    m.a_at = sample_near(&from, m.b_at, rng_one_in(&from.random, 2) ? reach / 2 : reach * 2);
    if (rng_one_in(&from.random, 3)) bring_into_contact(&m, &from.random);
    if (rng_one_in(&from.random, 16)) m.a_at = m.b_at;
    if (rng_one_in(&from.random, 16)) m.b = m.a;

    m.delta = along(sample_near(&from, m.b_at, reach), m.a_at, -1);
    if (rng_one_in(&from.random, 6)) m.delta.x = 0;
    if (rng_one_in(&from.random, 6)) m.delta.y = 0;
    static const float speeds[] = {1, 2, 2, 4, -1, 0x1p-10f, 0x1p20f, 0x1p70f};
    m.delta = along(vec(0, 0), m.delta, speeds[rng_int(&from.random, 0, 7)]);
    measure(&m);
    return m;
}

static meeting sample_any_meeting(uint64_t seed) { return sample_meeting(seed, (sample_kind)(seed % SAMPLE_KINDS)); }

static bool is_on_the_edge(const meeting *m) {
    return skips(fabsl(m->distance + m->tolerance) <= m->noise, 6, "within rounding of an overlap");
}

/* The normal is the shortest way out, or across the gap. Rounding it to floats tilts it a little. */
TEST check_normal(const meeting *m, aabb2d_vec normal) {
    ASSERT_NEAR(1, length(normal), 2e-7);
    ASSERT_NEAR(m->distance, oracle_separation(&m->a, m->a_at, &m->b, m->b_at, normal), 2 * m->noise);
    PASS();
}

TEST check_contact_points(const meeting *m, const aabb2d_contact *contact) {
    ASSERT(contact->point_count == 1 || contact->point_count == 2);
    const aabb2d_vec first = contact->points[0], last = contact->points[contact->point_count - 1];
    ASSERT_VEC_NEAR((first.x + (double)last.x) / 2, (first.y + (double)last.y) / 2, contact->point, m->spacing);
    /* One point is as deep as the contact. The other may be shallower, but is not short of a. */
    const long double slack = 2 * (m->tolerance + m->spacing);
    const aabb2d_shape speck = aabb2d_shape_circle(0, 0, 0);
    long double least_error = HUGE_VALL;
    for (int i = 0; i < contact->point_count; i++) {
        const aabb2d_vec point = contact->points[i], on_a = along(point, contact->normal, -contact->depth);
        ASSERT_NEAR(0, oracle_point_distance(&m->b, m->b_at, point),
                    m->spacing + (contact->point_count - 1) * m->tolerance);
        ASSERT(oracle_separation(&m->a, m->a_at, &speck, point, contact->normal) <= slack);
        least_error = fminl(least_error, fabsl(oracle_point_distance(&m->a, m->a_at, on_a)));
    }
    ASSERT_NEAR(0, least_error, slack);
    PASS();
}

TEST collide_is_right(uint64_t seed) {
    const meeting m = sample_any_meeting(seed);
    aabb2d_contact contact;
    const bool overlaps = aabb2d_collide(&m.a, m.a_at, &m.b, m.b_at, &contact);
    ASSERT_EQ(overlaps, aabb2d_collide(&m.a, m.a_at, &m.b, m.b_at, NULL));
    if (!is_on_the_edge(&m)) ASSERT_EQ(m.distance < -m.tolerance, overlaps);
    if (skips(!overlaps, 80, "no contact to examine")) PASS();
    ASSERT_NEAR(-m.distance, contact.depth, m.noise);
    CHECK_CALL(check_normal(&m, contact.normal));
    return check_contact_points(&m, &contact);
}

TEST collide_matches_the_oracle(void) { return for_each_seed(collide_is_right, SEEDS); }

TEST distance_is_right(uint64_t seed) {
    const meeting m = sample_any_meeting(seed);
    aabb2d_gap gap;
    ASSERT(aabb2d_distance(&m.a, m.a_at, &m.b, m.b_at, &gap));
    ASSERT_NEAR(m.distance, gap.distance, m.noise);
    CHECK_CALL(check_normal(&m, gap.normal));
    ASSERT_NEAR(0, oracle_point_distance(&m.a, m.a_at, gap.a_point), m.tolerance + 2 * m.spacing);
    ASSERT_NEAR(0, oracle_point_distance(&m.b, m.b_at, gap.b_point), m.tolerance + 2 * m.spacing);
    const aabb2d_vec across = along(gap.b_point, gap.normal, gap.distance);
    ASSERT_VEC_NEAR(across.x, across.y, gap.a_point, 2 * m.spacing);
    PASS();
}

TEST distance_matches_the_oracle(void) { return for_each_seed(distance_is_right, SEEDS); }

/* How far the endless path would have to shift sideways to clear b. */
static long double sideways_overlap(const meeting *m) {
    if (length(m->delta) == 0) return 0;
    const aabb2d_vec left = {m->delta.y, -m->delta.x}, right = {-m->delta.y, m->delta.x};
    return -fmaxl(oracle_separation(&m->a, m->a_at, &m->b, m->b_at, left),
                  oracle_separation(&m->a, m->a_at, &m->b, m->b_at, right));
}

TEST check_miss(const meeting *m) {
    const long double least = oracle_path_distance(&m->a, m->a_at, m->delta, &m->b, m->b_at);
    ASSERTm("the path goes deep", least >= -m->tolerance - m->noise);
    /* Shapes with no thickness never get deep, but may not pass through each other. */
    const long double margin = 8 * (m->tolerance + m->noise);
    if (m->distance > margin && sideways_overlap(m) > margin && least < m->noise / 1000) {
        ASSERTm("the path crosses", oracle_distance_at(&m->a, m->a_at, m->delta, 1, &m->b, m->b_at) <= margin &&
                                        oracle_distance_at(&m->a, m->a_at, m->delta, 1, &m->b, m->b_at) >= -m->noise);
    }
    PASS();
}

TEST check_hit(const meeting *m, const aabb2d_hit *hit) {
    if (!is_on_the_edge(m)) ASSERT_EQ(m->distance < -m->tolerance, hit->starts_inside);
    if (hit->starts_inside) {
        ASSERT_EQ(0, hit->time);
        return check_normal(m, hit->normal);
    }
    ASSERT(hit->time >= 0 && hit->time <= 1);
    const bool are_boxes = m->a.type == AABB2D_SHAPE_BOX && m->b.type == AABB2D_SHAPE_BOX;
    ASSERTm("it only grazes", sideways_overlap(m) >= (are_boxes ? 0 : m->tolerance) - m->noise);
    ASSERT_NEAR(1, length(hit->normal), 2e-7);
    ASSERT((double)hit->normal.x * m->delta.x + (double)hit->normal.y * m->delta.y < 0);

    const long double slack = 2 * m->noise + (hit->time == 0 ? m->tolerance : 0);
    const aabb2d_vec stop = along(m->a_at, m->delta, hit->time), travelled = along(vec(0, 0), m->delta, hit->time);
    ASSERT_NEAR(0, oracle_distance_at(&m->a, m->a_at, m->delta, hit->time, &m->b, m->b_at), slack);
    ASSERTm("it met b earlier", oracle_path_distance(&m->a, m->a_at, travelled, &m->b, m->b_at) >= -slack);
    ASSERT_NEAR(0, oracle_separation(&m->a, stop, &m->b, m->b_at, hit->normal), m->tolerance + 2 * m->spacing);
    ASSERT_NEAR(0, oracle_point_distance(&m->b, m->b_at, hit->point), 2 * m->spacing);
    ASSERT_NEAR(0, oracle_point_distance(&m->a, stop, hit->point), 2 * (m->tolerance + 2 * m->spacing));
    PASS();
}

TEST sweep_is_right(uint64_t seed) {
    const meeting m = sample_any_meeting(seed);
    aabb2d_hit hit;
    const bool hits = aabb2d_sweep(&m.a, m.a_at, m.delta, &m.b, m.b_at, &hit);
    ASSERT_EQ(aabb2d_collide(&m.a, m.a_at, &m.b, m.b_at, NULL), hits && hit.starts_inside);
    return hits ? check_hit(&m, &hit) : check_miss(&m);
}

TEST sweep_matches_the_oracle(void) { return for_each_seed(sweep_is_right, SEEDS); }

/* Halves are exact, so the relative motion is the very same delta. */
TEST sharing_the_motion_only_moves_the_point(uint64_t seed) {
    const meeting m = sample_any_meeting(seed);
    const aabb2d_vec a_delta = along(vec(0, 0), m.delta, 0.5), b_delta = along(vec(0, 0), m.delta, -0.5);
    aabb2d_hit alone, both;
    const bool hits = aabb2d_sweep(&m.a, m.a_at, m.delta, &m.b, m.b_at, &alone);
    ASSERT_EQ(hits, aabb2d_sweep_both(&m.a, m.a_at, a_delta, &m.b, m.b_at, b_delta, &both));
    if (skips(!hits, 65, "no hit to examine")) PASS();
    ASSERT(alone.time == both.time && alone.starts_inside == both.starts_inside);
    ASSERT_VEC_EQ(alone.normal.x, alone.normal.y, both.normal);
    const aabb2d_vec point = along(alone.point, b_delta, alone.time);
    ASSERT_VEC_NEAR(point.x, point.y, both.point, 2 * m.spacing);
    PASS();
}

TEST sweep_both_agrees_with_sweep(void) { return for_each_seed(sharing_the_motion_only_moves_the_point, SEEDS); }

TEST ray_and_point_are_right(uint64_t seed) {
    meeting m = sample_meeting(seed * SAMPLE_KINDS, SAMPLE_POINT);
    m.a_at = along(m.a_at, m.a.points[0], 1);
    m.a = aabb2d_shape_circle(0, 0, 0);
    measure(&m);
    m.tolerance = 0;
    if (m.b.type == AABB2D_SHAPE_BOX) m.noise = m.spacing;
    if (!is_on_the_edge(&m)) ASSERT_EQ(m.distance < 0, aabb2d_shape_contains_point(&m.b, m.b_at, m.a_at));
    aabb2d_hit hit;
    return aabb2d_ray(m.a_at, m.delta, &m.b, m.b_at, &hit) ? check_hit(&m, &hit) : check_miss(&m);
}

TEST rays_and_points_match_the_oracle(void) { return for_each_seed(ray_and_point_are_right, SEEDS / 2); }

/* Where normals tie either may be chosen, so a mirrored normal is judged by the oracle. */
TEST mirror_image_agrees(uint64_t seed) {
    const meeting m = sample_any_meeting(seed);
    aabb2d_gap forward, backward;
    ASSERT(aabb2d_distance(&m.a, m.a_at, &m.b, m.b_at, &forward));
    ASSERT(aabb2d_distance(&m.b, m.b_at, &m.a, m.a_at, &backward));
    ASSERT_NEAR(forward.distance, backward.distance, m.noise);
    CHECK_CALL(check_normal(&m, vec(-backward.normal.x, -backward.normal.y)));

    aabb2d_hit there, back;
    const long double margin = 2 * (m.tolerance + oracle_tolerance(&m.b, m.b_at) + m.noise);
    const bool plainly_hits =
        m.distance > margin && oracle_path_distance(&m.a, m.a_at, m.delta, &m.b, m.b_at) <= -margin;
    if (skips(!plainly_hits, 90, "no plain hit to mirror")) PASS();
    ASSERT(aabb2d_sweep(&m.a, m.a_at, m.delta, &m.b, m.b_at, &there));
    ASSERT(aabb2d_sweep(&m.b, m.b_at, vec(-m.delta.x, -m.delta.y), &m.a, m.a_at, &back));
    ASSERT_NEAR(there.time, back.time, 4 * m.noise / length(m.delta));
    PASS();
}

TEST swapping_the_shapes_mirrors_the_answer(void) { return for_each_seed(mirror_image_agrees, SEEDS / 2); }

SUITE(narrowphase_random) {
    RUN_TEST(collide_matches_the_oracle);
    RUN_TEST(distance_matches_the_oracle);
    RUN_TEST(sweep_matches_the_oracle);
    RUN_TEST(sweep_both_agrees_with_sweep);
    RUN_TEST(rays_and_points_match_the_oracle);
    RUN_TEST(swapping_the_shapes_mirrors_the_answer);
}
