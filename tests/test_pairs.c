/* The world's broadphase, and the contact between two of its colliders. */
#include "support/crowd.h"
#include "support/fixture.h"

#include <string.h>

enum { MAX_PAIRS = CROWD_CAPACITY * CROWD_CAPACITY / 2 };

static aabb2d_pair found[MAX_PAIRS];

static int count_pairs(aabb2d_world *world) { return aabb2d_pairs(world, found, MAX_PAIRS, NULL); }

static int index_of(const crowd *all, aabb2d_id id) {
    int low = 0, high = all->count - 1;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (all->members[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return all->members[low].id == id ? low : -1;
}

/* Every listed pair is true and listed once, and the total is the number of true pairs. */
TEST check_pairs(const crowd *all, int capacity) {
    static bool is_owed[CROWD_CAPACITY][CROWD_CAPACITY];
    static aabb2d_box bounds[CROWD_CAPACITY];
    int expected = 0, total = -1;
    for (int j = 0; j < all->count; j++) {
        const crowd_member *b = &all->members[j];
        bounds[j] = aabb2d_shape_bounds(&b->desc.shape, b->desc.position);
        for (int i = 0; i < j; i++) {
            const crowd_member *a = &all->members[i];
            is_owed[j][i] = bounds[i].min.x < bounds[j].max.x && bounds[j].min.x < bounds[i].max.x &&
                            bounds[i].min.y < bounds[j].max.y && bounds[j].min.y < bounds[i].max.y &&
                            !(member_is_static(a) && member_is_static(b)) && members_interact(a, b);
            expected += is_owed[j][i];
        }
    }
    const int count = aabb2d_pairs(all->world, capacity > 0 ? found : NULL, capacity, &total);
    ASSERT_EQ_FMT(expected, total, "%d");
    ASSERT_EQ_FMT(expected < capacity ? expected : capacity, count, "%d");
    for (int k = 0; k < count; k++) {
        const int i = index_of(all, found[k].a), j = index_of(all, found[k].b);
        ASSERT(i >= 0 && i < j && is_owed[j][i]);
        is_owed[j][i] = false;
    }
    PASS();
}

TEST pairs_follow_the_crowd(uint64_t seed) {
    crowd *all = fresh_crowd(seed);
    for (int frame = 0; frame < 16; frame++) {
        CHECK_CALL(check_pairs(all, rng_one_in(&all->from.random, 5) ? rng_int(&all->from.random, 0, 9) : MAX_PAIRS));
        stir_crowd(all);
        if (rng_one_in(&all->from.random, 6)) stir_crowd(all);
    }
    ASSERT(aabb2d_validate(all->world));
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

TEST pairs_match_brute_force_as_the_world_changes(void) { return for_each_seed(pairs_follow_the_crowd, 90); }

TEST pairs_carry_on_in_a_grown_world(void) {
    crowd *all = fresh_crowd(2);
    const aabb2d_world_desc larger = {.max_colliders = 4 * all->capacity};
    const size_t size = aabb2d_world_size(&larger);
    static AABB2D_WORLD_MEMORY(memory, CROWD_CAPACITY + CROWD_CAPACITY / 2);
    ASSERT(size <= sizeof memory);
    for (int frame = 0; frame < 60; frame++) {
        if (frame == 20) all->world = aabb2d_world_grow(all->world, &memory, size, &larger);
        stir_crowd(all);
        CHECK_CALL(check_pairs(all, MAX_PAIRS));
    }
    PASS();
}

TEST touching_bounds_and_two_statics_are_no_pair(void) {
    aabb2d_world *world = fresh_world(8);
    add_box(world, AABB2D_KIND_STATIC, 0, 0, 16, 16);
    const aabb2d_id wall = add_box(world, AABB2D_KIND_STATIC, 8, 0, 16, 16);
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 24, 0, 16, 16);
    ASSERT_EQ(0, count_pairs(world));
    aabb2d_set_position(world, actor, vec(23.999998f, 0));
    ASSERT_EQ(1, count_pairs(world));
    ASSERT(found[0].a == wall && found[0].b == actor);
    PASS();
}

TEST pairs_follow_swept_moves(void) {
    aabb2d_world *world = fresh_world(8);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(100, 0, 16, 16), .is_trigger = true});
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 16, 16);
    for (int step = 0; step < 3; step++) {
        ASSERT_EQ(step == 1, count_pairs(world));
        aabb2d_move(world, actor, vec(100, 0), NULL);
    }
    PASS();
}

TEST a_reused_slot_does_not_inherit_pairs(void) {
    aabb2d_world *world = fresh_world(2);
    add_box(world, AABB2D_KIND_ACTOR, 0, 0, 16, 16);
    aabb2d_id visitor = add_box(world, AABB2D_KIND_ACTOR, 8, 0, 16, 16);
    for (int i = 0; i < 6; i++) {
        ASSERT_EQ(i % 3 != 2, count_pairs(world));
        ASSERT(i % 3 == 2 || found[0].a == visitor || found[0].b == visitor);
        aabb2d_remove(world, visitor);
        visitor = add_box(world, AABB2D_KIND_ACTOR, i % 3 == 1 ? 100 : 8, 0, 16, 16);
    }
    PASS();
}

TEST a_pile_larger_than_the_pool_is_found_whole(void) {
    aabb2d_world *world = fresh_world(300);
    for (int i = 0; i < 300; i++) add_box(world, AABB2D_KIND_ACTOR, 5, 5, 1, 1);
    for (int call = 0; call < 2; call++) ASSERT_EQ(300 * 299 / 2, count_pairs(world));
    ASSERT_EQ(NULL, aabb2d_last_error(world));
    PASS();
}

TEST contacts_match_collide(uint64_t seed) {
    crowd *all = fresh_crowd(6 + seed);
    int contacts = 0;
    for (int i = 0; i < all->count * all->count; i++) {
        const crowd_member *a = &all->members[i / all->count], *b = &all->members[i % all->count];
        if (a == b || skips(a->desc.is_disabled || b->desc.is_disabled, 40, "one is disabled")) continue;
        const placed_shape obstacle = member_as_obstacle(b);
        aabb2d_contact expected, got;
        const bool overlaps =
            aabb2d_collide(&a->desc.shape, a->desc.position, &obstacle.shape, obstacle.position, &expected);
        ASSERT_EQ(overlaps, aabb2d_contact_between(all->world, a->id, b->id, &got));
        if (overlaps) ASSERT_MEM_EQ(&expected, &got, sizeof got);
        contacts += overlaps;
    }
    ASSERT(contacts > 0);
    PASS();
}

TEST contact_between_is_collide_whatever_the_filters(void) { return for_each_seed(contacts_match_collide, 1); }

SUITE(pairs) {
    RUN_TEST(pairs_match_brute_force_as_the_world_changes);
    RUN_TEST(pairs_carry_on_in_a_grown_world);
    RUN_TEST(touching_bounds_and_two_statics_are_no_pair);
    RUN_TEST(pairs_follow_swept_moves);
    RUN_TEST(a_reused_slot_does_not_inherit_pairs);
    RUN_TEST(a_pile_larger_than_the_pool_is_found_whole);
    RUN_TEST(contact_between_is_collide_whatever_the_filters);
}
