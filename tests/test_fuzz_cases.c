/* Faults that the fuzzer found, each cut down to a small scene. */
#include "fixture.h"

static bool is_clear(const aabb2d_world *world, aabb2d_id id, aabb2d_id except) {
    return aabb2d_fits(world, id, NULL, aabb2d_position(world, id), &(aabb2d_filter){.exclude = except});
}

TEST a_whole_pixel_character_with_no_whole_place_stays_out_of_the_wall(void) {
    aabb2d_world *world = fresh_world(4);
    add_box(world, AABB2D_KIND_STATIC, -10, -50, 10.25f, 100);
    add_box(world, AABB2D_KIND_STATIC, 8.75f, -50, 10, 100);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 0.5f, 0, 8, 8), .is_whole_pixel = true};
    ASSERT(aabb2d_move_character(world, &hero, vec(0, 3)));
    ASSERT(is_clear(world, hero.id, 0));
    PASS();
}

TEST a_pusher_that_glances_off_toward_infinity_reports_where_it_is(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id hero = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 4), 0, 0);
    add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 4), 20, 1);
    add_box(world, AABB2D_KIND_STATIC, 24, -1, 4, 4);
    const aabb2d_move_result result = aabb2d_move(world, hero, vec(1e30f, 0), &(aabb2d_move_desc){.push_layers = 1});
    ASSERT_VEC_EQ(result.position.x, result.position.y, aabb2d_position(world, hero));
    PASS();
}

TEST a_seam_and_a_face_that_are_hit_at_once_are_ordered_by_id(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id first = add_box(world, AABB2D_KIND_STATIC, 0, 10, 10, 10);
    add_box(world, AABB2D_KIND_STATIC, 10, 0, 10, 10);
    add_box(world, AABB2D_KIND_STATIC, 10, 10, 10, 10);
    aabb2d_hit hit, hits[4];
    ASSERT(aabb2d_cast_ray(world, vec(0, 0), vec(20, 20), NULL, &hit));
    ASSERT(aabb2d_cast_ray_all(world, vec(0, 0), vec(20, 20), NULL, hits, 4, NULL) > 0);
    ASSERT_EQ(first, hit.id);
    ASSERT_EQ(first, hits[0].id);
    PASS();
}

TEST a_turned_box_that_is_thinner_than_rounding_is_found(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_collider_desc sliver = {
        .shape = aabb2d_shape_rect(0, 0, 4e-20f, 16), .position = {16, 0}, .angle = 0.074f};
    const aabb2d_id id = aabb2d_add(world, &sliver);
    aabb2d_item item;
    ASSERT_EQ(1, aabb2d_query_box(world, aabb2d_bounds(world, id), NULL, &item, 1, NULL));
    PASS();
}

TEST a_parents_new_angle_leaves_its_child_no_rounding_from_old_turns(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_collider_desc desc = {
        .kind = AABB2D_KIND_PLATFORM, .shape = aabb2d_shape_rect(0, 0, 8, 8), .angle = 1e9f};
    const aabb2d_id parent = aabb2d_add(world, &desc), child = aabb2d_add(world, &desc);
    ASSERT(aabb2d_attach(world, child, parent));
    aabb2d_move(world, child, vec(0, 0), &(aabb2d_move_desc){.turn = 0.05f});
    ASSERT(aabb2d_set_angle(world, parent, 1));
    const float before = aabb2d_angle(world, child);
    aabb2d_move(world, child, vec(0, 0), &(aabb2d_move_desc){.turn = 0.05f});
    ASSERT_NEAR(before + 0.05, aabb2d_angle(world, child), 1e-6);
    PASS();
}

TEST a_trigger_body_on_an_actor_meets_the_bodies_that_come_to_it(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id hero = add_box(world, AABB2D_KIND_ACTOR, 0, 100, 8, 8);
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_BODY, .shape = aabb2d_shape_rect(0, 0, 8, 8), .is_trigger = true};
    ASSERT(aabb2d_attach(world, aabb2d_add(world, &desc), hero));
    desc.is_trigger = false;
    desc.position = vec(-25, 0);
    desc.body.velocity = vec(600, 0);
    aabb2d_add(world, &desc);
    for (int frame = 0; frame < 2; frame++) aabb2d_update(world, 1.0f / 60);
    ASSERT_EQ(1, aabb2d_contacts(world, 0, &(aabb2d_event){0}, 1, NULL));
    PASS();
}

TEST a_whole_pixel_character_rests_in_a_steep_wedge(void) {
    const aabb2d_vec wedge[] = {{-40, -50}, {0.4f, 0}, {40, -50}};
    aabb2d_world *world = fresh_world(4);
    aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, wedge, 3, false);
    aabb2d_character hero = {.id = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 5), -10, -40),
                             .is_whole_pixel = true};
    for (int frame = 0; frame < 70; frame++) {
        hero.velocity = vec(0, hero.velocity.y + 15);
        ASSERT(aabb2d_move_and_slide(world, &hero, 1.0f / 60));
        if (frame > 60) ASSERT_VEC_EQ(0, -9, aabb2d_position(world, hero.id));
    }
    PASS();
}

TEST a_push_along_a_row_is_a_touch_though_they_part_before_the_update(void) {
    for (int32_t kind = AABB2D_KIND_PLATFORM; kind <= AABB2D_KIND_ACTOR; kind++) {
        aabb2d_world *world = fresh_world(4);
        const aabb2d_id pusher = add_box(world, kind, 0, 0, 10, 10);
        add_box(world, AABB2D_KIND_ACTOR, 12, 0, 10, 10);
        const aabb2d_id last = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                         .shape = aabb2d_shape_rect(23, 0, 10, 10),
                                                                         .reports_touches = true});
        aabb2d_move(world, pusher, vec(5, 0), &(aabb2d_move_desc){.push_layers = 1});
        aabb2d_move(world, last, vec(5, 0), NULL);
        aabb2d_update(world, 1.0f / 60);
        int count = 0;
        aabb2d_events(world, &count);
        ASSERT_EQ(2, count);
    }
    PASS();
}

TEST a_grown_world_keeps_its_tilemaps_arrays(void) {
    static const uint8_t cells[] = {1};
    static AABB2D_WORLD_MEMORY(memory, 8);
    aabb2d_world *world = fresh_world(4);
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells, .columns = 1, .rows = 1, .tile_size = {16, 16}});
    world = aabb2d_world_grow(world, &memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 8});
    ASSERT(aabb2d_cast_ray(world, vec(8, -8), vec(0, 16), NULL, NULL));
    PASS();
}

SUITE(fuzz_cases) {
    RUN_TEST(a_grown_world_keeps_its_tilemaps_arrays);
    RUN_TEST(a_trigger_body_on_an_actor_meets_the_bodies_that_come_to_it);
    RUN_TEST(a_whole_pixel_character_rests_in_a_steep_wedge);
    RUN_TEST(a_push_along_a_row_is_a_touch_though_they_part_before_the_update);
    RUN_TEST(a_turned_box_that_is_thinner_than_rounding_is_found);
    RUN_TEST(a_parents_new_angle_leaves_its_child_no_rounding_from_old_turns);
    RUN_TEST(a_seam_and_a_face_that_are_hit_at_once_are_ordered_by_id);
    RUN_TEST(a_whole_pixel_character_with_no_whole_place_stays_out_of_the_wall);
    RUN_TEST(a_pusher_that_glances_off_toward_infinity_reports_where_it_is);
}
