/* Queries by point, box, shape and distance. Brute force asks the narrowphase, which the oracle has checked. */
#include "support/crowd.h"
#include "support/fixture.h"
#include "support/oracle.h"

#include <float.h>
#include <math.h>

typedef enum query_kind { BY_POINT, BY_BOX, BY_SHAPE } query_kind;

typedef struct query {
    query_kind kind;
    aabb2d_vec point;
    aabb2d_box box;
    aabb2d_shape shape;
    aabb2d_filter filter;
} query;

static aabb2d_item found[CROWD_CAPACITY];

static int run_query(const aabb2d_world *world, const query *q, int capacity, int *total) {
    aabb2d_item *out = capacity > 0 ? found : NULL;
    if (q->kind == BY_POINT) return aabb2d_query_point(world, q->point, &q->filter, out, capacity, total);
    if (q->kind == BY_BOX) return aabb2d_query_box(world, q->box, &q->filter, out, capacity, total);
    return aabb2d_query_shape(world, &q->shape, q->point, &q->filter, out, capacity, total);
}

/* `was_listed` settles a box that is within rounding of a curve or a slope. */
static bool should_list(const query *q, const placed_shape *obstacle, bool was_listed) {
    if (q->kind == BY_POINT) return aabb2d_shape_contains_point(&obstacle->shape, obstacle->position, q->point);
    if (q->kind == BY_SHAPE) return aabb2d_collide(&q->shape, q->point, &obstacle->shape, obstacle->position, NULL);
    const aabb2d_box box = q->box, bounds = aabb2d_shape_bounds(&obstacle->shape, obstacle->position);
    if (obstacle->shape.type == AABB2D_SHAPE_BOX || !aabb2d_box_touches(box, bounds))
        return aabb2d_box_overlaps(box, bounds);
    const aabb2d_shape shape = shape_of_box(box);
    const long double distance = oracle_distance(&shape, vec(0, 0), &obstacle->shape, obstacle->position);
    const float spacing = FLT_EPSILON * (fabsf(box.min.x) + fabsf(box.min.y) + fabsf(box.max.x) + fabsf(box.max.y));
    return skips(fabsl(distance) <= spacing, 8, "the box is within rounding of a shape") ? was_listed : distance < 0;
}

TEST check_query(const crowd *all, const query *q) {
    int total = -1, expected = 0;
    const int count = run_query(all->world, q, CROWD_CAPACITY, &total);
    for (int i = 0; i < all->count; i++) {
        const crowd_member *member = &all->members[i];
        const placed_shape obstacle = member_as_obstacle(member);
        int listings = 0;
        for (int k = 0; k < count; k++) listings += found[k].id == member->id;
        const int wanted = filter_sees(&q->filter, member) && should_list(q, &obstacle, listings > 0);
        ASSERT_EQ_FMT(wanted, listings, "%d");
        expected += wanted;
    }
    ASSERT(count == expected && total == expected);
    found[count / 2].id = 0;
    ASSERT_EQ(count / 2, run_query(all->world, q, count / 2, &total));
    ASSERT(total == expected && found[count / 2].id == 0);
    PASS();
}

TEST queries_follow_the_crowd(uint64_t seed) {
    crowd *all = fresh_crowd(seed);
    for (int i = 0; i < 36; i++) {
        const float size = rng_one_in(&all->from.random, 8) ? 40.0f : 2.0f;
        query q = {.kind = (query_kind)(i % 3), .point = crowd_point(all)};
        q.box = sample_box(&all->from, q.point, 0, size);
        q.shape = sample_any_shape(&all->from, size);
        q.filter = crowd_filter(all);
        CHECK_CALL(check_query(all, &q));
        if (i % 4 == 3) stir_crowd(all);
        if (i % 16 == 15) aabb2d_pairs(all->world, NULL, 0, NULL);
    }
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

TEST queries_match_brute_force_as_the_world_changes(void) { return for_each_seed(queries_follow_the_crowd, 90); }

TEST check_nearest(const crowd *all, aabb2d_vec point, float limit, const aabb2d_filter *filter) {
    aabb2d_nearest nearest = {0};
    const bool is_found = aabb2d_query_nearest(all->world, point, limit, filter, &nearest);
    const crowd_member *named = NULL;
    long double least = HUGE_VALL;
    for (int i = 0; i < all->count; i++) {
        const crowd_member *member = &all->members[i];
        if (!filter_sees(filter, member)) continue;
        least = fminl(least, fmaxl(0, oracle_point_distance(&member->desc.shape, member->desc.position, point)));
        if (member->id == nearest.item.id) named = member;
    }
    if (least == HUGE_VALL) least = 2.0L * AABB2D_MAX_DELTA;
    const long double noise = 4 * FLT_EPSILON * (fabsf(point.x) + fabsf(point.y) + all->from.unit + least);
    if (!skips(fabsl(least - limit) <= noise, 2, "the nearest is at the limit")) ASSERT_EQ(least < limit, is_found);
    if (skips(!is_found, 30, "nothing found to examine")) PASS();
    ASSERT(named != NULL);
    ASSERT_NEAR(least, nearest.distance, noise);
    ASSERT_NEAR(least, hypotl(nearest.point.x - point.x, nearest.point.y - point.y), noise);
    ASSERT(oracle_point_distance(&named->desc.shape, named->desc.position, nearest.point) <= noise);
    PASS();
}

TEST nearest_follows_the_crowd(uint64_t seed) {
    crowd *all = fresh_crowd(seed);
    for (int i = 0; i < 12; i++) {
        const aabb2d_vec point = sample_near(&all->from, all->center, all->reach * (i % 4 == 0 ? 50.0f : 1.5f));
        const float limit = i % 2 == 0 ? AABB2D_MAX_DELTA : sample_length(&all->from, 0, 2);
        const aabb2d_filter filter = crowd_filter(all);
        CHECK_CALL(check_nearest(all, point, limit, &filter));
        stir_crowd(all);
    }
    PASS();
}

TEST nearest_matches_the_oracle(void) { return for_each_seed(nearest_follows_the_crowd, 45); }

TEST nearest_includes_its_limit_and_prefers_the_lower_id(void) {
    aabb2d_world *world = fresh_world(4);
    aabb2d_nearest nearest;
    ASSERT_FALSE(aabb2d_query_nearest(world, vec(0, 0), AABB2D_MAX_DELTA, NULL, &nearest));
    const aabb2d_id first = add_box(world, AABB2D_KIND_ACTOR, 30, 40, 10, 10);
    add_box(world, AABB2D_KIND_STATIC, -60, -5, 10, 10);
    ASSERT_FALSE(aabb2d_query_nearest(world, vec(0, 0), 49.99f, NULL, NULL));
    ASSERT(aabb2d_query_nearest(world, vec(0, 0), 50, NULL, &nearest));
    ASSERT(nearest.item.id == first && nearest.distance == 50);
    ASSERT_VEC_EQ(30, 40, nearest.point);
    ASSERT(aabb2d_query_nearest(world, vec(33, 44), 0, NULL, &nearest));
    ASSERT_VEC_EQ(33, 44, nearest.point);
    PASS();
}

TEST a_null_filter_sees_every_layer_and_one_way_but_no_trigger(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_shape box = aabb2d_shape_rect(0, 0, 10, 10);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = box, .is_trigger = true});
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = box, .layer = 0x80000000u, .ignore = UINT32_MAX});
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = box, .one_way = {0, -1}});
    ASSERT_EQ(2, aabb2d_query_point(world, vec(10, 10), NULL, found, 4, NULL));
    ASSERT(found[0].cell_x == 0 && found[0].cell_y == 0 && found[0].cell_value == 0);
    ASSERT_EQ(2, aabb2d_query_shape(world, &box, vec(5, 5), NULL, found, 4, NULL));
    ASSERT_EQ(0, aabb2d_query_box(world, aabb2d_box_from_corner(10, 0, 5, 5), NULL, found, 4, NULL));
    PASS();
}

TEST a_box_as_large_as_the_limits_finds_everything(void) {
    const float far = AABB2D_MAX_COORDINATE;
    aabb2d_world *world = fresh_world(100);
    for (int i = 0; i < 98; i++) add_box(world, AABB2D_KIND_STATIC, (float)i * 0.01f, 0, 0.01f, 0.01f);
    add_box(world, AABB2D_KIND_ACTOR, -far, -far, 1000, 1000);
    add_box(world, AABB2D_KIND_ACTOR, far - 1000, far - 1000, 1000, 1000);
    ASSERT_EQ(100, aabb2d_query_box(world, (aabb2d_box){{-far, -far}, {far, far}}, NULL, found, 100, NULL));
    ASSERT_EQ(1, aabb2d_query_point(world, vec(-far, -far), NULL, found, 100, NULL));
    PASS();
}

TEST a_falling_actor_is_found_where_it_ends(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 8, 8);
    for (int frame = 0; frame < 15000; frame++) ASSERT_FALSE(aabb2d_move(world, actor, vec(0, 50), NULL).is_refused);
    ASSERT_VEC_EQ(0, 750000, aabb2d_position(world, actor));
    ASSERT_EQ(1, aabb2d_query_point(world, vec(4, 750004), NULL, found, 4, NULL));
    ASSERT_EQ(0, aabb2d_query_point(world, vec(4, 4), NULL, found, 4, NULL));
    PASS();
}

SUITE(queries) {
    RUN_TEST(queries_match_brute_force_as_the_world_changes);
    RUN_TEST(nearest_matches_the_oracle);
    RUN_TEST(nearest_includes_its_limit_and_prefers_the_lower_id);
    RUN_TEST(a_null_filter_sees_every_layer_and_one_way_but_no_trigger);
    RUN_TEST(a_box_as_large_as_the_limits_finds_everything);
    RUN_TEST(a_falling_actor_is_found_where_it_ends);
}
