/* The calls that read and set an array of ids. */
#include "motion.h"

#include <math.h>

enum { COUNT = 37 };

/* Bodies in a row. Those whose index is a multiple of `stale_stride`, unless that is 0, have been removed. */
static aabb2d_world *world_of_bodies(aabb2d_id ids[COUNT], int stale_stride) {
    aabb2d_world *world = fresh_world(COUNT + 1);
    for (int i = 0; i < COUNT; i++) {
        ids[i] = add_box(world, AABB2D_KIND_BODY, 40 * (float)i, 7, 8, 8);
        aabb2d_set_velocity(world, ids[i], vec(1, (float)i));
    }
    for (int i = 0; i < COUNT && stale_stride > 0; i += stale_stride) aabb2d_remove(world, ids[i]);
    return world;
}

TEST reading_gives_each_value_and_zero_for_a_stale_id(void) {
    aabb2d_id ids[COUNT];
    const aabb2d_world *world = world_of_bodies(ids, 5);
    ids[5] = 0;
    for (int count = 0; count < COUNT; count++) {
        aabb2d_vec positions[COUNT], velocities[COUNT];
        const int live = count - (count + 4) / 5;
        for (int i = 0; i < COUNT; i++) positions[i] = velocities[i] = vec(-1, -1);
        ASSERT_EQ_FMT(live, aabb2d_positions(world, ids, positions, count), "%d");
        ASSERT_EQ_FMT(live, aabb2d_velocities(world, ids, velocities, count), "%d");
        for (int i = 0; i < count; i++) {
            const bool is_live = i % 5 != 0;
            ASSERT_VEC_EQ(is_live * 40 * i, is_live * 7, positions[i]);
            ASSERT_VEC_EQ(is_live, is_live * i, velocities[i]);
        }
        ASSERT_VEC_EQ(-1, -1, positions[count]);
        ASSERT_VEC_EQ(-1, -1, velocities[count]);
    }
    ASSERT_EQ(0, refusal_count());
    PASS();
}

TEST positions_are_read_for_every_kind_enabled_or_not(void) {
    aabb2d_world *world = fresh_world(4);
    aabb2d_id ids[4];
    aabb2d_vec positions[4];
    for (int32_t kind = AABB2D_KIND_STATIC; kind <= AABB2D_KIND_BODY; kind++)
        ids[kind] = add_box(world, kind, (float)kind, 3, 1, 1);
    aabb2d_set_enabled(world, ids[AABB2D_KIND_ACTOR], false);
    ASSERT_EQ(4, aabb2d_positions(world, ids, positions, 4));
    for (int i = 0; i < 4; i++) ASSERT_VEC_EQ(i, 3, positions[i]);
    PASS();
}

/* The ids come in any order, and some twice. Half of the worlds are asleep. */
TEST a_batch_equals_its_single_calls(uint64_t seed) {
    uint64_t hashes[2][2];
    for (int is_batch = 0; is_batch < 2; is_batch++) {
        rng random = {seed};
        aabb2d_id ids[COUNT], chosen[COUNT];
        aabb2d_vec velocities[COUNT];
        aabb2d_world *world = world_of_bodies(ids, rng_int(&random, 0, 6));
        const int count = rng_int(&random, 0, COUNT);
        int live = 0;
        for (int i = 0; i < COUNT && seed % 2; i++) {
            if (aabb2d_exists(world, ids[i])) aabb2d_set_velocity(world, ids[i], vec(0, 0));
        }
        update_for(world, 0.6, 60);
        for (int i = 0; i < count; i++) {
            chosen[i] = ids[rng_int(&random, 0, COUNT - 1)];
            velocities[i] = random_heading(&random, rng_one_in(&random, 4) ? 0 : 300);
            if (!aabb2d_exists(world, chosen[i])) continue;
            live++;
            if (!is_batch) aabb2d_set_velocity(world, chosen[i], velocities[i]);
        }
        if (is_batch) ASSERT_EQ_FMT(live, aabb2d_set_velocities(world, chosen, velocities, count), "%d");
        hashes[is_batch][0] = aabb2d_world_hash(world);
        update_for(world, 0.2, 60);
        hashes[is_batch][1] = aabb2d_world_hash(world);
        ASSERT_STR_EQ("", last_refusal());
    }
    ASSERT_MEM_EQ(hashes[0], hashes[1], sizeof hashes[0]);
    PASS();
}

TEST setting_many_is_setting_each_in_turn(void) { return for_each_seed(a_batch_equals_its_single_calls, 40); }

TEST one_bad_velocity_refuses_the_whole_batch(void) {
    const float bad[] = {NAN, INFINITY, -INFINITY, 2 * AABB2D_MAX_COORDINATE};
    aabb2d_id ids[COUNT];
    aabb2d_world *world = world_of_bodies(ids, 0);
    for (int place = 0; place < COUNT; place++) {
        aabb2d_vec velocities[COUNT] = {{0, 0}};
        const float value = bad[place % COUNT_OF(bad)];
        velocities[place] = place % 3 ? vec(value, 0) : vec(0, value);
        ASSERT_REFUSED_IN(world, !aabb2d_set_velocities(world, ids, velocities, COUNT), "aabb2d_set_velocities",
                          "velocity");
    }
    PASS();
}

TEST one_collider_that_is_no_body_refuses_the_whole_batch(void) {
    aabb2d_id ids[COUNT];
    aabb2d_vec velocities[COUNT] = {{-1, -1}};
    aabb2d_world *world = world_of_bodies(ids, 0);
    ids[COUNT - 1] = add_box(world, AABB2D_KIND_ACTOR, 0, 100, 8, 8);
    ASSERT_REFUSED_IN(world, !aabb2d_set_velocities(world, ids, velocities, COUNT), "aabb2d_set_velocities", "body");
    ASSERT_REFUSED(!aabb2d_velocities(world, ids, velocities, COUNT), "aabb2d_velocities", "body");
    ASSERT_VEC_EQ(-1, -1, velocities[0]);
    PASS();
}

TEST missing_arrays_are_refused_unless_the_count_is_zero(void) {
    aabb2d_id ids[COUNT];
    aabb2d_vec values[COUNT] = {{0, 0}};
    aabb2d_world *world = world_of_bodies(ids, 0);
    ASSERT_EQ(0, aabb2d_positions(world, NULL, NULL, 0));
    ASSERT_EQ(0, aabb2d_velocities(world, NULL, NULL, 0));
    ASSERT_EQ(0, aabb2d_set_velocities(world, NULL, NULL, 0));
    ASSERT_EQ(0, refusal_count());
    for (int fault = 0; fault < 4; fault++) {
        aabb2d_world *given = fault == 0 ? NULL : world;
        const aabb2d_id *list = fault == 1 ? NULL : ids;
        aabb2d_vec *array = fault == 2 ? NULL : values;
        const int count = fault == 3 ? -1 : COUNT;
        const char *cause = fault == 3 ? "count" : "NULL";
        ASSERT_REFUSED(!aabb2d_positions(given, list, array, count), "aabb2d_positions", cause);
        ASSERT_REFUSED(!aabb2d_velocities(given, list, array, count), "aabb2d_velocities", cause);
        ASSERT_REFUSED_IN(world, !aabb2d_set_velocities(given, list, array, count), "aabb2d_set_velocities", cause);
    }
    PASS();
}

SUITE(many_at_once) {
    RUN_TEST(reading_gives_each_value_and_zero_for_a_stale_id);
    RUN_TEST(positions_are_read_for_every_kind_enabled_or_not);
    RUN_TEST(setting_many_is_setting_each_in_turn);
    RUN_TEST(one_bad_velocity_refuses_the_whole_batch);
    RUN_TEST(one_collider_that_is_no_body_refuses_the_whole_batch);
    RUN_TEST(missing_arrays_are_refused_unless_the_count_is_zero);
}
