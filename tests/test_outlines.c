/* Outlines: concave terrain under one id, filled or a bare line. */
#include "support/fixture.h"
#include "support/oracle.h"
#include "support/samples.h"

#include <math.h>

/* A cup, open toward -y. */
static const aabb2d_vec cup[] = {{0, 0}, {20, 0}, {20, 60}, {80, 60}, {80, 0}, {100, 0}, {100, 100}, {0, 100}};
static const aabb2d_collider_desc plain = {0};
static aabb2d_vec points[AABB2D_MAX_OUTLINE_POINTS + 1];

static int count_at(const aabb2d_world *world, aabb2d_vec point) {
    int total = -1;
    aabb2d_query_point(world, point, NULL, NULL, 0, &total);
    return total;
}

typedef struct star {
    const aabb2d_world *world;
    int count;
    bool is_closed;
    aabb2d_vec position;
    long double noise;
} star;

/* Points in order of angle never cross, whatever their radii. Some are repeated. */
static star add_star(sampler *from, int count, bool is_closed) {
    aabb2d_world *world = fresh_world(1);
    const float turn = rng_one_in(&from->random, 2) ? 6.2831853f : -6.2831853f;
    for (int i = 0; i < count; i++) {
        const float angle = turn * (float)i / (float)count, radius = sample_length(from, 2, 10);
        const bool repeats = count > 12 && i % 2 == 1 && rng_one_in(&from->random, 8);
        points[i] = repeats ? points[i - 1] : vec(radius * cosf(angle), radius * sinf(angle));
    }
    const aabb2d_collider_desc desc = {.position = sample_vec(from, 100)};
    aabb2d_add_outline(world, &desc, points, count, is_closed);
    return (star){world, count, is_closed, desc.position, 1e-4L * from->unit};
}

static long double distance_to(const star *s, aabb2d_vec point) {
    return oracle_outline_distance(points, s->count, s->is_closed, s->position, point);
}

static aabb2d_shape edge_of(const star *s, int i) {
    return (aabb2d_shape){AABB2D_SHAPE_SEGMENT, 2, 0, {points[i], points[(i + 1) % s->count]}};
}

TEST check_point(const star *s, aabb2d_vec point) {
    const long double distance = distance_to(s, point);
    if (!skips(fabsl(distance) <= s->noise, 1, "the point is on an edge"))
        ASSERT_EQ(distance < 0, count_at(s->world, point));
    aabb2d_nearest nearest;
    ASSERT(aabb2d_query_nearest(s->world, point, AABB2D_MAX_DELTA, NULL, &nearest));
    ASSERT_NEAR(fmaxl(0, distance), nearest.distance, s->noise);
    ASSERT(distance_to(s, nearest.point) <= s->noise);
    PASS();
}

/* A shape overlaps an outline by crossing an edge, or by lying wholly within a closed one. */
TEST check_shape(const star *s, const aabb2d_shape *shape, aabb2d_vec origin, aabb2d_vec delta) {
    const long double margin = 2 * oracle_tolerance(shape, origin) + s->noise;
    long double least = HUGE_VALL;
    aabb2d_hit hit, first = {.time = 2};
    for (int i = 0; i < s->count - (s->is_closed ? 0 : 1); i++) {
        const aabb2d_shape edge = edge_of(s, i);
        least = fminl(least, oracle_distance(shape, origin, &edge, s->position));
        const aabb2d_shape piece =
            aabb2d_shape_segment(edge.points[0].x, edge.points[0].y, edge.points[1].x, edge.points[1].y);
        if (aabb2d_sweep(shape, origin, delta, &piece, s->position, &hit) && hit.time < first.time) first = hit;
    }
    if (skips(fabsl(least) <= margin, 2, "the shape touches an edge")) PASS();
    const bool overlaps =
        least < 0 || distance_to(s, vec(origin.x + shape->points[0].x, origin.y + shape->points[0].y)) < 0;
    aabb2d_item items[2];
    ASSERT_EQ(overlaps, aabb2d_query_shape(s->world, shape, origin, NULL, items, 2, NULL));
    const aabb2d_filter from_inside = {.includes_start = true};
    int total;
    aabb2d_cast_shape_all(s->world, shape, origin, delta, &from_inside, &hit, 1, &total);
    ASSERT_EQ(overlaps || first.time <= 1, total);
    if (skips(total == 0, 50, "no hit to examine")) PASS();
    ASSERT_EQ(overlaps, hit.starts_inside);
    ASSERT_NEAR(overlaps ? 0 : first.time, hit.time, 1e-5);
    ASSERT_NEAR(1, hypotf(hit.normal.x, hit.normal.y), 1e-6);
    PASS();
}

TEST a_star_is_right(uint64_t seed) {
    static const float units[] = {16, 1, 0.1f};
    sampler from = {{seed}, units[seed % 3], false};
    const star s = add_star(&from, rng_int(&from.random, 3, seed % 8 < 2 ? 200 : 30), seed % 2 == 0);
    ASSERT_STR_EQ("", last_refusal());
    for (int i = 0; i < 20; i++) {
        const aabb2d_shape shape = sample_any_shape(&from, 2);
        const aabb2d_vec origin = sample_near(&from, s.position, 11), delta = sample_vec(&from, 20);
        CHECK_CALL(check_point(&s, origin));
        CHECK_CALL(check_shape(&s, &shape, origin, delta));
    }
    PASS();
}

TEST random_outlines_match_the_oracle(void) { return for_each_seed(a_star_is_right, 60); }

TEST rays_at_corners_stop(uint64_t seed) {
    sampler from = {{seed}, 1, false};
    const star s = add_star(&from, 24, true);
    for (int i = 0; i < s.count; i++) {
        const aabb2d_vec origin = {s.position.x + 8 * points[i].x, s.position.y + 8 * points[i].y};
        aabb2d_hit hit;
        ASSERT(aabb2d_cast_ray(s.world, origin, vec(-8 * points[i].x, -8 * points[i].y), NULL, &hit));
        ASSERT_NEAR(0.875, hit.time, 1e-4);
    }
    PASS();
}

TEST no_ray_leaks_through_a_corner(void) { return for_each_seed(rays_at_corners_stop, 30); }

TEST a_closed_outline_contains_its_boundary_and_filling(void) {
    aabb2d_world *world = fresh_world(1);
    ASSERT(aabb2d_add_outline(world, &plain, cup, 8, true) != 0);
    for (int y = -10; y <= 110; y += 10) {
        for (int x = -10; x <= 110; x += 10) {
            const bool is_within = x >= 0 && x <= 100 && y >= 0 && y <= 100 && !(x > 20 && x < 80 && y < 60);
            ASSERT_EQ(is_within, count_at(world, vec((float)x, (float)y)));
        }
    }
    aabb2d_item item;
    ASSERT_EQ(1, aabb2d_query_box(world, aabb2d_box_from_corner(40, 70, 5, 5), NULL, &item, 1, NULL));
    ASSERT_EQ(0, aabb2d_query_box(world, aabb2d_box_from_corner(20, 0, 60, 60), NULL, &item, 1, NULL));
    PASS();
}

TEST rays_meet_a_closed_outline_once_and_from_outside(void) {
    aabb2d_world *world = fresh_world(1);
    const aabb2d_id id = aabb2d_add_outline(world, &plain, cup, 8, true);
    aabb2d_hit hits[4];
    ASSERT_EQ(1, aabb2d_cast_ray_all(world, vec(-50, 30), vec(200, 0), NULL, hits, 4, NULL));
    ASSERT(hits->id == id && hits->time == 0.25f && hits->cell_x == 0 && hits->cell_value == 0);
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(-50, 0), vec(200, 0), NULL, NULL));
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(50, 95), vec(0, 50), NULL, NULL));
    ASSERT(aabb2d_cast_ray(world, vec(50, 95), vec(0, -1), &(aabb2d_filter){.includes_start = true}, hits));
    ASSERT(hits->starts_inside && hits->time == 0);
    ASSERT_VEC_EQ(0, 1, hits->normal);
    PASS();
}

TEST a_shape_in_the_filling_leaves_by_the_nearest_edge(void) {
    aabb2d_world *world = fresh_world(2);
    const aabb2d_id id = aabb2d_add_outline(world, &plain, cup, 8, true);
    const aabb2d_id ball = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 4), 0, 0);
    for (int y = 85; y < 104; y++) {
        aabb2d_contact contact;
        aabb2d_set_position(world, ball, vec(50, (float)y));
        ASSERT(aabb2d_contact_between(world, ball, id, &contact));
        ASSERT_VEC_EQ(0, 1, contact.normal);
        ASSERT_NEAR(104 - y, contact.depth, 0);
        ASSERT_VEC_EQ(50, 100, contact.point);
    }
    PASS();
}

TEST an_outline_may_touch_itself_but_not_cross_at_a_point(void) {
    static const struct {
        bool crosses;
        int count;
        aabb2d_vec points[12];
    } cases[] = {{true, 5, {{0, 0}, {5, 5}, {10, 10}, {10, 0}, {0, 10}}},
                 {true, 7, {{0, 0}, {5, 5}, {10, 8}, {10, 0}, {5, 5}, {5, 5}, {0, 9}}},
                 {false, 6, {{0, 0}, {5, 5}, {10, 0}, {10, 8}, {5, 5}, {0, 9}}},
                 {false, 5, {{0, 0}, {10, 0}, {10, 9}, {5, 0}, {0, 9}}},
                 /* A frame, joined to its hole by a bridge. */
                 {false, 10, {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}, {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const int count = cases[i].count;
        for (int start = 0; start < 2 * count; start++) {
            for (int k = 0; k < count; k++)
                points[k] = cases[i].points[(start < count ? start + k : start - k) % count];
            ASSERT_EQ(cases[i].crosses, !aabb2d_add_outline(fresh_world(1), &plain, points, count, true));
        }
    }
    PASS();
}

TEST an_open_outline_has_two_sides_unless_it_is_one_way(void) {
    const aabb2d_vec hills[] = {{0, 20}, {40, 0}, {80, 20}, {120, 0}};
    aabb2d_world *world = fresh_world(1);
    const aabb2d_id id = aabb2d_add_outline(world, &plain, hills, 4, false);
    aabb2d_hit hit;
    ASSERT(count_at(world, vec(40, 10)) == 0 && count_at(world, vec(20, 10)) == 1);
    ASSERT(aabb2d_cast_ray(world, vec(20, 50), vec(0, -100), NULL, &hit) && hit.normal.y > 0);
    ASSERT_VEC_NEAR(20, 10, hit.point, 1e-5);
    ASSERT(aabb2d_set_one_way(world, id, vec(0, -1)));
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(20, 50), vec(0, -100), NULL, NULL));
    ASSERT(aabb2d_cast_ray(world, vec(40, -50), vec(0, 100), NULL, &hit) && hit.time == 0.5f);
    PASS();
}

TEST points_in_line_leave_nothing_to_snag_on(void) {
    for (int i = 0; i < 50; i++) points[i] = vec((float)i * 10, 100);
    points[50] = vec(490, 200);
    points[51] = vec(0, 200);
    points[52] = points[0];
    aabb2d_world *world = fresh_world(1);
    ASSERT(aabb2d_add_outline(world, &plain, points, 53, true) != 0);
    const aabb2d_shape sliders[] = {aabb2d_shape_rect(0, -16, 12, 16), aabb2d_shape_circle(0, -6, 6)};
    for (int i = 0; i < 2; i++) {
        ASSERT_FALSE(aabb2d_cast_shape(world, &sliders[i], vec(-50, 100), vec(600, 0), NULL, NULL));
        ASSERT(aabb2d_cast_shape(world, &sliders[i], vec(-50, 100.1f), vec(600, 0), NULL, NULL));
    }
    PASS();
}

TEST an_outline_is_one_collider_with_its_own_copy_of_the_points(void) {
    aabb2d_world *world = fresh_world(2);
    for (int i = 0; i < 8; i++) points[i] = cup[i];
    const aabb2d_id id = aabb2d_add_outline(world, &(aabb2d_collider_desc){.tag = 9}, points, 8, true);
    points[6] = vec(NAN, NAN);
    const aabb2d_id ball = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 10), 1028, 55);
    aabb2d_collider_desc desc;
    ASSERT(aabb2d_set_position(world, id, vec(1000, 0)) && aabb2d_get(world, id, &desc) && desc.tag == 9);
    ASSERT_VEC_EQ(100, 100, desc.shape.points[2]);
    ASSERT_VEC_EQ(1100, 100, aabb2d_bounds(world, id).max);
    ASSERT_EQ(1, aabb2d_pairs(world, &(aabb2d_pair){0}, 1, NULL));
    aabb2d_contact contact;
    ASSERT(aabb2d_contact_between(world, ball, id, &contact) && contact.depth == 5);
    ASSERT_VEC_EQ(0, -1, contact.normal);
    ASSERT_VEC_EQ(1028, 60, contact.point);
    PASS();
}

TEST the_largest_star_is_right(uint64_t seed) {
    sampler from = {{seed}, 100, false};
    const star s = add_star(&from, AABB2D_MAX_OUTLINE_POINTS, true);
    ASSERT_STR_EQ("", last_refusal());
    for (int i = 0; i < 20; i++) CHECK_CALL(check_point(&s, sample_near(&from, s.position, 11)));
    ASSERT(aabb2d_validate(s.world));
    PASS();
}

TEST the_largest_outline_fits_a_default_world(void) { return for_each_seed(the_largest_star_is_right, 1); }

TEST an_outline_takes_its_room_all_or_nothing(void) {
    for (int i = 0; i < 30; i++) points[i] = vec((float)i, (float)(i % 2));
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .max_shapes = 4});
    for (int round = 0; round < 3; round++) {
        ASSERT_REFUSED(!aabb2d_add_outline(world, &plain, points, 30, false), "aabb2d_add_outline", "max_shapes");
        ASSERT_EQ(0, aabb2d_world_stats(world).shapes.used);
        const aabb2d_id id = aabb2d_add_outline(world, &plain, points, 29, false);
        ASSERT_EQ(4, aabb2d_world_stats(world).shapes.used);
        ASSERT(count_at(world, points[28]) == 1 && aabb2d_remove(world, id) && aabb2d_validate(world));
    }
    PASS();
}

TEST bad_outlines_are_refused(void) {
    const aabb2d_vec bow[] = {{0, 0}, {10, 10}, {10, 0}, {0, 10}}, zigzag[] = {{0, 0}, {10, 0}, {0, 10}, {10, 10}};
    const aabb2d_vec same[] = {{1, 1}, {1, 1}, {1, 1}}, lost[] = {{0, 0}, {NAN, 1}};
    const char *call = "aabb2d_add_outline";
    aabb2d_world *world = fresh_world(1);
    ASSERT_REFUSED(!aabb2d_add_outline(world, &plain, bow, 4, false), call, "cross");
    ASSERT_REFUSED(!aabb2d_add_outline(world, &plain, zigzag, 4, true), call, "cross");
    ASSERT_REFUSED(!aabb2d_add_outline(world, &plain, same, 3, true), call, "distinct");
    ASSERT_REFUSED(!aabb2d_add_outline(world, &plain, lost, 2, false), call, "NaN");
    ASSERT_REFUSED(!aabb2d_add_outline(world, &plain, NULL, 2, false), call, "NULL");
    ASSERT_REFUSED(!aabb2d_add_outline(world, NULL, cup, 8, false), call, "NULL");
    ASSERT_REFUSED(!aabb2d_add_outline(world, &plain, points, AABB2D_MAX_OUTLINE_POINTS + 1, false), call, "4096");
    ASSERT_REFUSED(!aabb2d_add_outline(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR}, cup, 8, true), call,
                   "kind");
    ASSERT(aabb2d_add_outline(world, &plain, zigzag, 4, false) != 0);
    PASS();
}

SUITE(outlines) {
    RUN_TEST(random_outlines_match_the_oracle);
    RUN_TEST(no_ray_leaks_through_a_corner);
    RUN_TEST(a_closed_outline_contains_its_boundary_and_filling);
    RUN_TEST(rays_meet_a_closed_outline_once_and_from_outside);
    RUN_TEST(a_shape_in_the_filling_leaves_by_the_nearest_edge);
    RUN_TEST(an_outline_may_touch_itself_but_not_cross_at_a_point);
    RUN_TEST(an_open_outline_has_two_sides_unless_it_is_one_way);
    RUN_TEST(points_in_line_leave_nothing_to_snag_on);
    RUN_TEST(an_outline_is_one_collider_with_its_own_copy_of_the_points);
    RUN_TEST(the_largest_outline_fits_a_default_world);
    RUN_TEST(an_outline_takes_its_room_all_or_nothing);
    RUN_TEST(bad_outlines_are_refused);
}
