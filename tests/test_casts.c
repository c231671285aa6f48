/* Rays and shapes cast through a world. Brute force asks the narrowphase, which the oracle has checked. */
#include "support/crowd.h"
#include "support/fixture.h"

typedef struct cast {
    const aabb2d_shape *shape; /* NULL for a ray */
    aabb2d_vec origin, delta;
    aabb2d_filter filter;
} cast;

static aabb2d_hit expected[CROWD_CAPACITY], found[CROWD_CAPACITY];

static bool cast_first(const aabb2d_world *world, const cast *c, aabb2d_hit *out) {
    return c->shape == NULL ? aabb2d_cast_ray(world, c->origin, c->delta, &c->filter, out)
                            : aabb2d_cast_shape(world, c->shape, c->origin, c->delta, &c->filter, out);
}

static int cast_all(const aabb2d_world *world, const cast *c, int capacity, int *total) {
    aabb2d_hit *out = capacity > 0 ? found : NULL;
    return c->shape == NULL
               ? aabb2d_cast_ray_all(world, c->origin, c->delta, &c->filter, out, capacity, total)
               : aabb2d_cast_shape_all(world, c->shape, c->origin, c->delta, &c->filter, out, capacity, total);
}

/* Members are in order of id, so a stable sort by time gives the manual's order. */
static int cast_by_brute_force(const crowd *all, const cast *c) {
    int count = 0;
    for (int i = 0; i < all->count; i++) {
        if (!filter_sees(&c->filter, &all->members[i])) continue;
        const placed_shape obstacle = member_as_obstacle(&all->members[i]);
        aabb2d_hit hit;
        const bool hits = c->shape == NULL
                              ? aabb2d_ray(c->origin, c->delta, &obstacle.shape, obstacle.position, &hit)
                              : aabb2d_sweep(c->shape, c->origin, c->delta, &obstacle.shape, obstacle.position, &hit);
        if (!hits || (hit.starts_inside && !c->filter.includes_start)) continue;
        hit.id = all->members[i].id;
        int at = count++;
        for (; at > 0 && expected[at - 1].time > hit.time; at--) expected[at] = expected[at - 1];
        expected[at] = hit;
    }
    return count;
}

TEST check_hits(int count) {
    for (int i = 0; i < count; i++) {
        ASSERT_EQ_FMT(expected[i].id, found[i].id, "%u");
        ASSERT_NEAR(expected[i].time, found[i].time, 0);
        ASSERT_VEC_EQ(expected[i].normal.x, expected[i].normal.y, found[i].normal);
        ASSERT_VEC_EQ(expected[i].point.x, expected[i].point.y, found[i].point);
        ASSERT_EQ(expected[i].starts_inside, found[i].starts_inside);
    }
    PASS();
}

TEST check_cast(const crowd *all, const cast *c) {
    const int count = cast_by_brute_force(all, c), capacities[] = {CROWD_CAPACITY, count / 2, count / 4};
    for (int i = 0; i < 3; i++) {
        int total = count;
        const int listed = cast_all(all->world, c, capacities[i], i < 2 ? &total : NULL);
        ASSERT_EQ_FMT(count, total, "%d");
        ASSERT_EQ_FMT(i == 0 ? count : capacities[i], listed, "%d");
        CHECK_CALL(check_hits(listed));
    }
    ASSERT_EQ(count > 0, cast_first(all->world, c, NULL));
    ASSERT_EQ(count > 0, cast_first(all->world, c, found));
    return check_hits(count > 0);
}

TEST casts_follow_the_crowd(uint64_t seed) {
    static const float lengths[] = {0.1f, 1, 2, 2, 1e4f, 1e20f};
    crowd *all = fresh_crowd(seed);
    for (int i = 0; i < 32; i++) {
        rng *random = &all->from.random;
        const aabb2d_shape shape = sample_any_shape(&all->from, rng_one_in(random, 8) ? 8.0f : 1.0f);
        cast c = {.shape = i % 2 == 0 ? &shape : NULL, .origin = crowd_point(all)};
        c.delta = sample_vec(&all->from, all->reach * lengths[rng_int(random, 0, 5)]);
        if (rng_one_in(random, 6)) c.delta.x = 0;
        if (rng_one_in(random, 6)) c.delta.y = 0;
        /* A ray in a seam hits what it would miss alone, so these keep off the lattice. */
        if (c.shape == NULL)
            c.origin = vec(c.origin.x + 0.0371f * all->from.unit, c.origin.y + 0.0813f * all->from.unit);
        c.filter = crowd_filter(all);
        CHECK_CALL(check_cast(all, &c));
        if (i % 4 == 3) stir_crowd(all);
        if (i % 16 == 15) aabb2d_pairs(all->world, NULL, 0, NULL);
    }
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

TEST casts_match_brute_force_as_the_world_changes(void) { return for_each_seed(casts_follow_the_crowd, 90); }

TEST rays_through_cell_corners_end(void) {
    aabb2d_world *world = fresh_world(4);
    for (int solids = 0; solids <= 2; solids++) {
        ASSERT_FALSE(aabb2d_cast_ray(world, vec(64, 64), vec(96, -32), NULL, NULL));
        ASSERT_FALSE(aabb2d_cast_ray(world, vec(33, 33), vec(63, -1), NULL, NULL));
        ASSERT_FALSE(aabb2d_cast_ray(world, vec(-0.5f, -0.5f), vec(-0.5f, -0.5f), NULL, NULL));
        add_box(world, AABB2D_KIND_STATIC, solids == 0 ? -1000 : 1000, solids == 0 ? -1000 : 1000, 32, 32);
    }
    ASSERT_EQ(0, refusal_count());
    PASS();
}

TEST no_ray_leaks_through_a_seam_between_boxes(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id left = add_box(world, AABB2D_KIND_STATIC, 0, 100, 16, 16);
    aabb2d_hit hit;
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(16, 0), vec(0, 200), NULL, NULL));
    const aabb2d_id right = add_box(world, AABB2D_KIND_STATIC, 16, 100, 16, 16);
    ASSERT(aabb2d_cast_ray(world, vec(16, 0), vec(0, 200), NULL, &hit));
    ASSERT(hit.id == left && hit.time == 0.5f);
    ASSERT_VEC_EQ(0, -1, hit.normal);
    ASSERT_VEC_EQ(16, 100, hit.point);
    ASSERT(aabb2d_cast_ray_all(world, vec(16, 0), vec(0, 200), NULL, found, 4, NULL) > 0 && found[0].id == left);
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(-50, 100), vec(200, 0), NULL, NULL));
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(16, 0), vec(0, 200), &(aabb2d_filter){.exclude = right}, NULL));
    aabb2d_set_position(world, right, vec(16, 150));
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(16, 0), vec(0, 200), NULL, NULL));
    PASS();
}

TEST no_ray_leaks_between_corners_or_joined_segments(void) {
    aabb2d_world *world = fresh_world(8);
    add_box(world, AABB2D_KIND_STATIC, 16, 0, 16, 16);
    add_box(world, AABB2D_KIND_STATIC, 0, 16, 16, 16);
    add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_segment(100, 10, 110, 20), 0, 0);
    add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_segment(110, 20, 130, 15), 0, 0);
    aabb2d_hit hit;
    ASSERT(aabb2d_cast_ray(world, vec(0, 0), vec(32, 32), NULL, &hit));
    ASSERT_VEC_EQ(16, 16, hit.point);
    ASSERT(hit.normal.x + hit.normal.y < 0);
    ASSERT(aabb2d_cast_ray(world, vec(110, 0), vec(0, 40), NULL, &hit));
    ASSERT_VEC_EQ(110, 20, hit.point);
    ASSERT(hit.normal.y < 0);
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(110, 0), vec(0, 19), NULL, NULL));
    ASSERT_EQ(0, aabb2d_cast_ray_all(world, vec(110, 19), vec(0, -40), NULL, found, 4, NULL));
    PASS();
}

TEST a_slanting_cast_into_a_seam_meets_the_open_face(void) {
    const aabb2d_shape box = aabb2d_shape_rect(-8, -8, 8, 8);
    for (int i = 0; i < 4; i++) {
        const bool is_wall = i >= 2;
        aabb2d_world *world = fresh_world(2);
        add_box(world, AABB2D_KIND_STATIC, 16, 16, 16, 16);
        add_box(world, AABB2D_KIND_STATIC, is_wall ? 16 : 0, is_wall ? 0 : 16, 16, 16);
        const cast c = {.shape = i % 2 == 0 ? NULL : &box, .delta = {32, 32}};
        aabb2d_hit hit;
        ASSERT(cast_first(world, &c, &hit));
        ASSERT_VEC_EQ(is_wall ? -1 : 0, is_wall ? 0 : -1, hit.normal);
    }
    PASS();
}

TEST a_ray_a_billion_units_long_finds_a_small_target(void) {
    aabb2d_world *world = fresh_world(256);
    for (int i = 0; i < 200; i++) add_box(world, AABB2D_KIND_STATIC, (float)i, 5, 1, 1);
    const aabb2d_id near = add_box(world, AABB2D_KIND_STATIC, 100, -0.5f, 1, 1);
    const aabb2d_id far = add_box(world, AABB2D_KIND_ACTOR, 9e8f, -0.5f, 128, 1);
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 1);
    ASSERT_EQ(2, aabb2d_cast_ray_all(world, vec(-1e9f, 0), vec(2e9f, 0), NULL, found, 4, NULL));
    ASSERT(found[0].id == near && found[1].id == far);
    ASSERT_VEC_EQ(100, 0, found[0].point);
    ASSERT_EQ(2, aabb2d_cast_shape_all(world, &ball, vec(0, 0), vec(1e9f, 0), NULL, found, 4, NULL));
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(-1e9f, -1e9f - 1000), vec(2e9f, 2e9f), NULL, NULL));
    PASS();
}

TEST casts_honour_one_way_surfaces(void) {
    const aabb2d_shape ledges[] = {aabb2d_shape_rect(0, 100, 64, 4), aabb2d_shape_segment(0, 100, 64, 100),
                                   aabb2d_shape_capsule(0, 102, 64, 102, 2)};
    const aabb2d_shape box = aabb2d_shape_rect(-2, -2, 4, 4), ball = aabb2d_shape_circle(0, 0, 2);
    const aabb2d_shape *const movers[] = {NULL, &box, &ball};
    for (int i = 0; i < 9; i++) {
        aabb2d_world *world = fresh_world(1);
        aabb2d_add(world,
                   &(aabb2d_collider_desc){.shape = ledges[i / 3], .one_way = {0, -5}, .material = {.bounce = 1}});
        const aabb2d_shape *mover = movers[i % 3];
        aabb2d_hit hit;
        ASSERT(cast_first(world, &(cast){.shape = mover, .origin = {30, 50}, .delta = {0, 100}}, &hit));
        ASSERT_VEC_EQ(30, 100, hit.point);
        ASSERT_EQ(1, hit.material.bounce);
        ASSERT_FALSE(cast_first(world, &(cast){.shape = mover, .origin = {30, 150}, .delta = {0, -100}}, NULL));
        ASSERT_FALSE(cast_first(world, &(cast){.shape = mover, .origin = {-30, 102}, .delta = {200, 0}}, NULL));
        ASSERT_FALSE(cast_first(world, &(cast){.shape = mover, .origin = {30, 101}, .delta = {0, 100}}, NULL));
    }
    PASS();
}

TEST a_ball_meets_a_ledges_corner_only_from_above(void) {
    aabb2d_world *world = fresh_world(1);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 100, 64, 4), .one_way = {0, -1}});
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 5);
    aabb2d_hit hit;
    ASSERT_FALSE(aabb2d_cast_shape(world, &ball, vec(-30, 97), vec(60, 0), NULL, NULL));
    ASSERT(aabb2d_cast_shape(world, &ball, vec(-3, 50), vec(0, 100), NULL, &hit));
    ASSERT_VEC_NEAR(-0.6, -0.8, hit.normal, 1e-6);
    PASS();
}

/* Odd seeds use whole numbers, which make ties and grazes. */
TEST unfiltered_rays_agree_with_filtered_ones(uint64_t seed) {
    enum { BOXES = 60 };
    rng random = {seed};
    const float unit = seed % 2 ? 1 : 0.37f;
    aabb2d_world *world = fresh_world(BOXES);
    for (int i = 0; i < BOXES; i++) {
        const float x = unit * (float)rng_int(&random, -30, 30), y = unit * (float)rng_int(&random, -30, 30);
        add_box(world, AABB2D_KIND_STATIC, x, y, unit * (float)(i % 7), unit * (float)(i % 5));
    }
    int hit_count = 0;
    for (int i = 0; i < 100; i++) {
        float parts[4];
        for (int k = 0; k < 4; k++) parts[k] = unit * (float)rng_int(&random, -40, 40);
        const aabb2d_vec origin = {parts[0], parts[1]}, delta = {parts[2], parts[3]};
        aabb2d_hit plain = {0}, filtered = {0};
        ASSERT_EQ(aabb2d_cast_ray(world, origin, delta, &(aabb2d_filter){0}, &filtered),
                  aabb2d_cast_ray(world, origin, delta, NULL, &plain));
        ASSERT_EQ(filtered.id, plain.id);
        ASSERT_NEAR(filtered.time, plain.time, 0);
        ASSERT_VEC_EQ(filtered.normal.x, filtered.normal.y, plain.normal);
        ASSERT_VEC_EQ(filtered.point.x, filtered.point.y, plain.point);
        hit_count += plain.id != 0;
    }
    ASSERT(hit_count > 10);
    PASS();
}

TEST a_ray_among_plain_boxes_gives_the_same_bits_with_no_filter(void) {
    return for_each_seed(unfiltered_rays_agree_with_filtered_ones, 200);
}

SUITE(casts) {
    RUN_TEST(a_ray_among_plain_boxes_gives_the_same_bits_with_no_filter);
    RUN_TEST(casts_match_brute_force_as_the_world_changes);
    RUN_TEST(rays_through_cell_corners_end);
    RUN_TEST(no_ray_leaks_through_a_seam_between_boxes);
    RUN_TEST(no_ray_leaks_between_corners_or_joined_segments);
    RUN_TEST(a_slanting_cast_into_a_seam_meets_the_open_face);
    RUN_TEST(a_ray_a_billion_units_long_finds_a_small_target);
    RUN_TEST(casts_honour_one_way_surfaces);
    RUN_TEST(a_ball_meets_a_ledges_corner_only_from_above);
}
