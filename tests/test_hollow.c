/* A hollow outline is only its edges. */
#include "support/oracle.h"
#include "support/random.h"
#include "support/stage.h"

/* An L, whose closing edge is its left wall. */
static const aabb2d_vec arena[] = {{0, 0}, {200, 0}, {200, 100}, {100, 100}, {100, 200}, {0, 200}};

enum { CORNERS = sizeof arena / sizeof *arena };

static int count_at(float x, float y) {
    return aabb2d_query_point(stage_world(), stage_vec(x, y), NULL, &(aabb2d_item){0}, 1, NULL);
}

SCENE(its_inside_is_empty) {
    const aabb2d_id wall = stage_outline((aabb2d_collider_desc){.is_hollow = true}, arena, CORNERS, true);
    const aabb2d_id actor = stage_actor(20, 20, 10, 10);
    aabb2d_collider_desc desc;
    aabb2d_nearest nearest;
    ASSERT(aabb2d_get(stage_world(), wall, &desc) && desc.is_hollow);
    ASSERT_EQ(0, count_at(50, 50));
    ASSERT_FALSE(aabb2d_contact_between(stage_world(), actor, wall, NULL));
    ASSERT(aabb2d_fits(stage_world(), actor, NULL, stage_vec(50, 50), NULL));
    ASSERT_FALSE(aabb2d_fits(stage_world(), actor, NULL, stage_vec(-5, 50), NULL));
    ASSERT(aabb2d_query_nearest(stage_world(), stage_vec(30, 120), stage_length(100), NULL, &nearest));
    ASSERT_SCENE_VEC(0, 120, nearest.point);
    stage_outline((aabb2d_collider_desc){0}, arena, CORNERS, true);
    ASSERT_EQ(1, count_at(50, 50));
    PASS();
}

SCENE(every_edge_blocks_from_both_sides) {
    stage_outline((aabb2d_collider_desc){.is_hollow = true}, arena, CORNERS, true);
    const aabb2d_id inner = stage_actor(20, 20, 10, 10), outer = stage_actor(-50, 150, 10, 10);
    ASSERT_FALSE(stage_move(inner, 1000, 0).is_stuck);
    ASSERT_AT(190, 20, inner);
    stage_move(inner, -1000, 0);
    ASSERT_AT(0, 20, inner);
    stage_move(outer, 1000, 0);
    ASSERT_AT(-10, 150, outer);
    aabb2d_hit hit;
    ASSERT(aabb2d_cast_ray(stage_world(), stage_vec(50, 80), stage_vec(-100, 0), NULL, &hit));
    ASSERT_NORMAL(1, 0, hit.normal);
    ASSERT_SCENE_VEC(0, 80, hit.point);
    PASS();
}

SCENE(a_character_walks_on_its_inner_floor) {
    stage_outline((aabb2d_collider_desc){.is_hollow = true}, arena, CORNERS, true);
    aabb2d_character hero = stage_hero(10, 184);
    ASSERT(stage_walk(&hero, 3, 1, 40) && hero.on_wall && !hero.is_stuck);
    ASSERT_AT(88, 184, hero.id);
    PASS();
}

SCENE(a_hollow_trigger_fires_only_at_its_edges) {
    stage_outline((aabb2d_collider_desc){.is_hollow = true, .is_trigger = true}, arena, CORNERS, true);
    const aabb2d_id actor = stage_actor(20, 20, 10, 10);
    int count = 0;
    aabb2d_update(stage_world(), 0);
    aabb2d_events(stage_world(), &count);
    ASSERT_EQ(0, count);
    stage_move(actor, -50, 0);
    aabb2d_update(stage_world(), 0);
    const aabb2d_event *events = aabb2d_events(stage_world(), &count);
    ASSERT(count == 2 && events[0].type == AABB2D_EVENT_ENTER && events[1].type == AABB2D_EVENT_EXIT);
    PASS();
}

SCENE(a_hollow_platform_takes_along_what_is_in_it) {
    const aabb2d_collider_desc desc = {.kind = AABB2D_KIND_PLATFORM, .is_hollow = true};
    const aabb2d_id cage = stage_outline(desc, arena, CORNERS, true);
    const aabb2d_id rider = stage_actor(40, 190, 10, 10), floater = stage_actor(5, 50, 10, 10);
    ASSERT_FALSE(stage_move(cage, 20, 0).is_crushing);
    ASSERT_ABOUT_AT(60, 190, rider);
    ASSERT_ABOUT_AT(20, 50, floater);
    PASS();
}

TEST a_ball_stays_in(uint64_t seed) {
    rng random = {seed};
    aabb2d_world *world = fresh_world(4);
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.is_hollow = true}, arena, CORNERS, true);
    const float speed = rng_float(&random, 100, 20000);
    const aabb2d_vec heading = aabb2d_direction(rng_float(&random, 0, 6.28f));
    const aabb2d_collider_desc desc = {.kind = AABB2D_KIND_BODY,
                                       .shape = aabb2d_shape_circle(0, 0, 4),
                                       .position = {50, 50},
                                       .material = {.bounce = 1},
                                       .body = {.velocity = {heading.x * speed, heading.y * speed}}};
    const aabb2d_id ball = aabb2d_add(world, &desc);
    for (int frame = 0; frame < 200; frame++) {
        aabb2d_update(world, 1.0f / 60);
        ASSERT(oracle_outline_distance(arena, CORNERS, true, vec(0, 0), aabb2d_position(world, ball)) < -3.99);
    }
    const aabb2d_vec velocity = aabb2d_velocity(world, ball);
    ASSERT_NEAR(speed, aabb2d_sqrt(velocity.x * velocity.x + velocity.y * velocity.y), speed / 100);
    PASS();
}

TEST a_ball_bounces_inside_at_any_speed(void) { return for_each_seed(a_ball_stays_in, 40); }

SUITE(hollow) {
    RUN_TEST(its_inside_is_empty);
    RUN_TEST(every_edge_blocks_from_both_sides);
    RUN_TEST(a_character_walks_on_its_inner_floor);
    RUN_TEST(a_hollow_trigger_fires_only_at_its_edges);
    RUN_TEST(a_hollow_platform_takes_along_what_is_in_it);
    RUN_TEST(a_ball_bounces_inside_at_any_speed);
}
