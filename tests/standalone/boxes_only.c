/* A program of its own, because it needs the library built with AABB2D_BOXES_ONLY. */
#include "../support/fixture.h"

static const uint8_t cells[] = {0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1};
static const aabb2d_tilemap_desc room = {.cells = cells, .columns = 4, .rows = 3, .tile_size = {16, 16}};
static const aabb2d_vec zero = {0, 0}, ramp[] = {{0, 16}, {16, 0}, {16, 16}};

TEST a_character_walks_over_tiles_into_a_wall(void) {
    aabb2d_world *world = fresh_world(4);
    aabb2d_add_tilemap(world, &room);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 2, 0, 12, 16)};
    for (int frame = 0; frame < 30; frame++) ASSERT(aabb2d_move_character(world, &hero, vec(3, 4)));
    ASSERT_VEC_EQ(36, 16, aabb2d_position(world, hero.id));
    ASSERT(hero.on_floor && hero.on_wall && hero.wall_hit.cell_x == 3);
    PASS();
}

TEST boxes_collide_pair_and_stop_rays(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id wall = add_box(world, AABB2D_KIND_STATIC, 0, 0, 16, 16);
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 13, 0, 16, 16);
    aabb2d_contact contact;
    aabb2d_hit hit;
    aabb2d_nearest nearest;
    ASSERT(aabb2d_contact_between(world, actor, wall, &contact) && contact.depth == 3);
    ASSERT_EQ(1, aabb2d_pairs(world, &(aabb2d_pair){0}, 1, NULL));
    ASSERT(aabb2d_cast_ray(world, vec(-8, 8), vec(16, 0), NULL, &hit) && hit.id == wall && hit.time == 0.5f);
    ASSERT(aabb2d_query_nearest(world, vec(-3, -4), 10, NULL, &nearest) && nearest.distance == 5);
    const aabb2d_shape box = aabb2d_shape_rect(0, 0, 4, 4);
    aabb2d_gap gap;
    ASSERT(aabb2d_distance(&box, vec(7, 8), &box, zero, &gap) && gap.distance == 5);
    ASSERT(aabb2d_sweep(&box, vec(8, 0), vec(-16, 0), &box, zero, &hit) && hit.time == 0.25f);
    PASS();
}

TEST half_tiles_and_one_ways_are_still_boxes(void) {
    static const aabb2d_vec half[] = {{0, 8}, {16, 8}, {16, 16}, {0, 16}};
    static const aabb2d_tile tiles[] = {{0},
                                        {.type = AABB2D_TILE_POLYGON, .count = 4, .points = half, .one_way = {0, -1}}};
    aabb2d_tilemap_desc desc = room;
    desc.tiles = tiles;
    desc.tile_count = 2;
    aabb2d_world *world = fresh_world(4);
    aabb2d_hit hit;
    ASSERT(aabb2d_add_tilemap(world, &desc) != 0 && aabb2d_cast_ray(world, vec(8, 0), vec(0, 80), NULL, &hit));
    ASSERT_VEC_EQ(8, 40, hit.point);
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(8, 80), vec(0, -80), NULL, NULL));
    PASS();
}

TEST attached_boxes_move_as_one(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id engine = add_box(world, AABB2D_KIND_PLATFORM, 0, 0, 4, 4);
    const aabb2d_id deck = add_box(world, AABB2D_KIND_PLATFORM, 20, 0, 20, 4);
    const aabb2d_id rider = add_box(world, AABB2D_KIND_ACTOR, 24, -4, 4, 4);
    ASSERT(aabb2d_attach(world, deck, engine));
    aabb2d_move(world, engine, vec(5, 3), NULL);
    ASSERT_VEC_EQ(29, -1, aabb2d_position(world, rider));
    PASS();
}

TEST other_shapes_are_refused_by_name(void) {
    const char *cause = "AABB2D_BOXES_ONLY";
    const aabb2d_shape box = aabb2d_shape_rect(0, 0, 4, 4), ball = {AABB2D_SHAPE_CIRCLE, 1, 2, {{0, 0}}};
    ASSERT_REFUSED(!aabb2d_shape_circle(0, 0, 1).type, "aabb2d_shape_circle", cause);
    ASSERT_REFUSED(!aabb2d_shape_capsule(0, 0, 1, 1, 1).type, "aabb2d_shape_capsule", cause);
    ASSERT_REFUSED(!aabb2d_shape_segment(0, 0, 1, 1).type, "aabb2d_shape_segment", cause);
    ASSERT_REFUSED(!aabb2d_shape_polygon(ramp, 3).type, "aabb2d_shape_polygon", cause);
    ASSERT_REFUSED(!aabb2d_shape_rounded(&box, 1).type, "aabb2d_shape_rounded", cause);
    ASSERT_REFUSED(!aabb2d_shape_rotated(&box, 1).type, "aabb2d_shape_rotated", cause);
    ASSERT_REFUSED(!aabb2d_collide(&box, zero, &ball, zero, NULL), "aabb2d_collide", cause);

    aabb2d_world *world = fresh_world(4);
    const aabb2d_tile slope = {.type = AABB2D_TILE_POLYGON, .count = 3, .points = ramp};
    aabb2d_tilemap_desc sloped = room;
    sloped.tiles = &slope;
    sloped.tile_count = 1;
    ASSERT_REFUSED(!add_shape(world, AABB2D_KIND_STATIC, ball, 0, 0), "aabb2d_add", cause);
    ASSERT_REFUSED(!aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, ramp, 3, true), "aabb2d_add_outline", cause);
    ASSERT_REFUSED(!aabb2d_add_tilemap(world, &sloped), "aabb2d_add_tilemap", cause);

    const aabb2d_id lift = add_box(world, AABB2D_KIND_PLATFORM, 0, 0, 4, 4);
    ASSERT_REFUSED(!aabb2d_add(world, &(aabb2d_collider_desc){.shape = box, .angle = 1}), "aabb2d_add", cause);
    ASSERT_REFUSED(!aabb2d_set_angle(world, lift, 1), "aabb2d_set_angle", cause);
    ASSERT_REFUSED(aabb2d_move(world, lift, zero, &(aabb2d_move_desc){.turn = 1}).is_refused, "aabb2d_move", cause);

    static uint64_t scratch[4000];
    const aabb2d_batch_desc circles = {.a = {.circles = &(aabb2d_circle){{0, 0}, 1}, .count = 1}};
    ASSERT_REFUSED(!aabb2d_batch_pairs(&circles, scratch, sizeof scratch, NULL, 0, NULL), "aabb2d_batch_pairs", cause);
    PASS();
}

SUITE(boxes_only) {
    RUN_TEST(a_character_walks_over_tiles_into_a_wall);
    RUN_TEST(boxes_collide_pair_and_stop_rays);
    RUN_TEST(half_tiles_and_one_ways_are_still_boxes);
    RUN_TEST(attached_boxes_move_as_one);
    RUN_TEST(other_shapes_are_refused_by_name);
}
