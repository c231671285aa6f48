/* Actors that let heavy bodies carry and push them. */
#include "motion.h"

#include <math.h>

enum { YIELD_MASS = 10 };

static aabb2d_character stage_yielder(int figure, float yield_mass) {
    const aabb2d_collider_desc desc = {
        .kind = AABB2D_KIND_ACTOR, .shape = walker_shape(figure), .yield_mass = yield_mass};
    return (aabb2d_character){.id = stage_add(desc)};
}

/* ---- Carrying ---- */

/* Its position is the middle of its deck, where the yielder stands. */
static aabb2d_id stage_raft(aabb2d_vec velocity, float mass) {
    return stage_body(aabb2d_shape_rect(-100, 0, 200, 10), vec(0, 0), velocity, mass, 0);
}

static bool sail(aabb2d_character *rider, float speed, float seconds, float rate) {
    bool is_grounded = true;
    for (int frame = 0; frame < (int)(seconds * rate); frame++) {
        stage_run(rider, speed, 1 / rate);
        aabb2d_update(stage_world(), 1 / rate);
        is_grounded = is_grounded && rider->on_floor;
    }
    return is_grounded;
}

SCENE(a_raft_carries_its_rider_any_way) {
    static const aabb2d_vec velocities[] = {{60, 0}, {-900, 0}, {40, -90}, {40, 90}};
    for (int i = 0; i < RATE_COUNT * COUNT_OF(velocities); i++) {
        const aabb2d_vec velocity = velocities[i / RATE_COUNT];
        stage_clear();
        const aabb2d_id raft = stage_raft(velocity, 50);
        aabb2d_character rider = stage_yielder(i % FIGURE_COUNT, YIELD_MASS);
        ASSERT(sail(&rider, 0, 0.5f, frame_rate(i)));
        ASSERT_VEC_NEAR(velocity.x / 2, velocity.y / 2, scene_position(raft), 0.1);
        ASSERT_VEC_NEAR(velocity.x / 2, velocity.y / 2, scene_position(rider.id), 0.1);
        ASSERT_VEC_NEAR(velocity.x, velocity.y, scene_vec(rider.floor_velocity), 1);
    }
    PASS();
}

SCENE(only_a_body_of_at_least_the_yield_mass_carries) {
    static const struct {
        float mass, yield_mass, carried;
    } cases[] = {{10, 10, 30}, {9.9f, 10, 0}, {1e6f, 0, 0}, {0, 1, 30}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        stage_clear();
        stage_raft(vec(60, 0), cases[i].mass);
        aabb2d_character rider = stage_yielder(FIGURE_BOX, cases[i].yield_mass);
        ASSERT(sail(&rider, 0, 0.5f, 60));
        ASSERT_ABOUT_AT(cases[i].carried, 0, rider.id);
    }
    PASS();
}

SCENE(a_rider_walks_the_deck_at_its_own_speed) {
    stage_raft(vec(60, 0), 50);
    aabb2d_character rider = stage_yielder(FIGURE_CAPSULE, YIELD_MASS);
    ASSERT(sail(&rider, -100, 0.5f, 60));
    ASSERT_ABOUT_AT(-20, 0, rider.id);
    PASS();
}

SCENE(a_bridge_holds_the_rider_back_and_lets_the_raft_go_on) {
    const aabb2d_id raft = stage_raft(vec(60, 0), 50);
    aabb2d_character rider = stage_yielder(FIGURE_BOX, YIELD_MASS);
    stage_solid(28, -40, 1, 35);
    ASSERT(sail(&rider, 0, 1, 60));
    ASSERT_ABOUT_AT(20, 0, rider.id);
    ASSERT_ABOUT_AT(60, 0, raft);
    PASS();
}

SCENE(a_carried_rider_is_swept_through_triggers) {
    stage_raft(vec(6000, 0), 50);
    aabb2d_character rider = stage_yielder(FIGURE_BOX, YIELD_MASS);
    const aabb2d_id coin =
        stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_circle(50, -10, 2), .is_trigger = true});
    stage_run(&rider, 0, FRAME);
    aabb2d_update(stage_world(), FRAME);
    ASSERT_EQ(1, count_events(stage_world(), AABB2D_EVENT_ENTER, rider.id, coin));
    ASSERT_EQ(1, count_events(stage_world(), AABB2D_EVENT_EXIT, rider.id, coin));
    PASS();
}

/* ---- Pushing ---- */

/* It starts 10 short of the yielder. */
static aabb2d_id stage_boulder(float speed, float mass, float bounce) {
    return stage_body(aabb2d_shape_rect(-16, -24, 32, 32), vec(-34, 0), vec(speed, 0), mass, bounce);
}

SCENE(a_heavy_body_shoves_an_actor_ahead_of_it) {
    static const float speeds[] = {120, 600, 6000};
    for (int i = 0; i < RATE_COUNT * COUNT_OF(speeds); i++) {
        const float speed = speeds[i / RATE_COUNT], rate = frame_rate(i);
        stage_clear();
        const aabb2d_id boulder = stage_boulder(speed, 1000, 0);
        const aabb2d_id actor = stage_yielder(i % FIGURE_COUNT, YIELD_MASS).id;
        for (int frame = 0; frame < (int)(rate / 2); frame++) {
            aabb2d_update(stage_world(), 1 / rate);
            ASSERT(scene_position(actor).x - scene_position(boulder).x > 23.9f);
        }
        ASSERT_VEC_NEAR(speed / 2 - 10, 0, scene_position(actor), 0.05 * speed / 2);
    }
    PASS();
}

SCENE(to_a_lighter_body_the_actor_is_still_a_wall) {
    const aabb2d_id ball = stage_boulder(300, YIELD_MASS - 1, 1);
    const aabb2d_id actor = stage_yielder(FIGURE_BOX, YIELD_MASS).id;
    update_for(stage_world(), 0.2, 60);
    ASSERT_AT(0, 0, actor);
    ASSERT_VEC_NEAR(-300, 0, scene_velocity(ball), 0.1);
    PASS();
}

SCENE(a_body_that_the_filter_lets_pass_pushes_nothing) {
    const aabb2d_id boulder = stage_boulder(300, 1000, 0);
    const aabb2d_id actor = stage_yielder(FIGURE_BOX, YIELD_MASS).id;
    aabb2d_set_filter(stage_world(), boulder, 2, 1, 0);
    update_for(stage_world(), 0.5, 60);
    ASSERT_AT(0, 0, actor);
    ASSERT_ABOUT_AT(116, 0, boulder);
    PASS();
}

SCENE(an_actor_that_is_shoved_against_a_wall_stops_the_body) {
    for (int i = 0; i < 2 * RATE_COUNT; i++) {
        stage_clear();
        const aabb2d_id boulder = stage_boulder(i < RATE_COUNT ? 200 : 6000, 1000, 0);
        const aabb2d_id actor = stage_yielder(i % FIGURE_COUNT, YIELD_MASS).id;
        stage_segment(38, -100, 38, 100);
        update_for(stage_world(), 0.5, frame_rate(i));
        ASSERT_ABOUT_AT(30, 0, actor);
        ASSERT_VEC_NEAR(6, 0, scene_position(boulder), 0.1);
    }
    PASS();
}

SCENE(a_weight_comes_to_rest_on_an_actor_that_stands_on_the_floor) {
    stage_gravity();
    stage_solid(-100, 0, 200, 1);
    aabb2d_character porter = stage_yielder(FIGURE_BOX, YIELD_MASS);
    const aabb2d_id weight = stage_body(walker_shape(FIGURE_BOX), vec(0, -100), vec(0, 0), 1000, 0);
    ASSERT(sail(&porter, 0, 2, 60));
    ASSERT_ABOUT_AT(0, 0, porter.id);
    ASSERT_ABOUT_AT(0, -16, weight);
    ASSERT(aabb2d_is_asleep(stage_world(), weight));
    PASS();
}

/* ---- The field ---- */

TEST the_yield_mass_is_read_back_and_hashed(void) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        aabb2d_world *world = fresh_world(4);
        aabb2d_collider_desc got, desc = {.kind = AABB2D_KIND_ACTOR, .shape = walker_shape(FIGURE_BOX)};
        desc.yield_mass = (float)(5 + i);
        ASSERT(aabb2d_get(world, aabb2d_add(world, &desc), &got));
        ASSERT_NEAR(5 + i, got.yield_mass, 0);
        hashes[i] = aabb2d_world_hash(world);
    }
    ASSERT(hashes[0] != hashes[1]);
    PASS();
}

TEST a_bad_yield_mass_is_refused_as_is_one_without_an_extra(void) {
    const float bad[] = {-1, NAN, INFINITY};
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .max_extras = 1});
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_ACTOR, .shape = walker_shape(FIGURE_BOX)};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        desc.yield_mass = bad[i];
        ASSERT_REFUSED_IN(world, !aabb2d_add(world, &desc), "aabb2d_add", "yield_mass");
    }
    desc.yield_mass = YIELD_MASS;
    const aabb2d_id first = aabb2d_add(world, &desc);
    ASSERT_REFUSED_IN(world, !aabb2d_add(world, &desc), "aabb2d_add", "max_extras");
    ASSERT(aabb2d_remove(world, first));
    ASSERT(aabb2d_add(world, &desc));
    PASS();
}

SUITE(yielding) {
    RUN_TEST(a_raft_carries_its_rider_any_way);
    RUN_TEST(only_a_body_of_at_least_the_yield_mass_carries);
    RUN_TEST(a_rider_walks_the_deck_at_its_own_speed);
    RUN_TEST(a_bridge_holds_the_rider_back_and_lets_the_raft_go_on);
    RUN_TEST(a_carried_rider_is_swept_through_triggers);
    RUN_TEST(a_heavy_body_shoves_an_actor_ahead_of_it);
    RUN_TEST(to_a_lighter_body_the_actor_is_still_a_wall);
    RUN_TEST(a_body_that_the_filter_lets_pass_pushes_nothing);
    RUN_TEST(an_actor_that_is_shoved_against_a_wall_stops_the_body);
    RUN_TEST(a_weight_comes_to_rest_on_an_actor_that_stands_on_the_floor);
    RUN_TEST(the_yield_mass_is_read_back_and_hashed);
    RUN_TEST(a_bad_yield_mass_is_refused_as_is_one_without_an_extra);
}
