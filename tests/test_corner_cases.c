/* Rare states, and places where two features meet. */
#include "fixture.h"

#include <math.h>

static const float frame = 1.0f / 64;

/* ---- Boxes and queries ---- */

TEST boxes_that_overlap_equally_on_both_axes_part_along_one(void) {
    const aabb2d_box a = {{0, 0}, {16, 16}}, b = {{12, 12}, {40, 40}};
    aabb2d_contact contact;
    ASSERT(aabb2d_box_collide(a, b, &contact));
    ASSERT_VEC_EQ(0, -1, contact.normal);
    ASSERT_EQ(4, contact.depth);
    ASSERT_EQ(2, contact.point_count);
    ASSERT_VEC_EQ(14, 12, contact.point);
    PASS();
}

TEST a_box_over_a_segment_that_is_all_but_level_has_the_plain_distance(void) {
    const aabb2d_shape box = aabb2d_shape_rect(0, 0, 16, 16), line = aabb2d_shape_segment(0, 0, 100, -1e-8f);
    aabb2d_gap gap;
    ASSERT(aabb2d_distance(&box, vec(0, 35), &line, vec(0, 0), &gap));
    ASSERT_EQ(35, gap.distance);
    ASSERT_VEC_NEAR(0, 1, gap.normal, 1e-6);
    PASS();
}

TEST a_long_ray_finds_what_was_teleported_far_into_empty_space(void) {
    enum { SIDE = 48 };
    aabb2d_world *world = fresh_world(SIDE * SIDE);
    aabb2d_id ids[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            ids[y][x] = add_box(world, AABB2D_KIND_STATIC, 20 * (float)x, 20 * (float)y, 16, 16);
        }
    }
    aabb2d_update(world, 0);
    for (int i = 0; i < 16; i++) {
        const aabb2d_vec way = i % 2 ? vec(1, 0) : vec(0, 1), start = aabb2d_position(world, ids[i][i]);
        const float distance = 30000 * (float)(i + 1);
        const aabb2d_vec end = {start.x + way.x * distance, start.y + way.y * distance};
        aabb2d_hit hit;
        aabb2d_set_position(world, ids[i][i], end);
        ASSERT(aabb2d_cast_ray(world, vec(end.x + 8 - way.y * 1e4f, end.y + 8 - way.x * 1e4f),
                               vec(way.y * 2e4f, way.x * 2e4f), NULL, &hit));
        ASSERT_EQ(ids[i][i], hit.id);
    }
    PASS();
}

TEST grazes_one_float_apart_are_no_seam(void) {
    aabb2d_world *world = fresh_world(3);
    add_box(world, AABB2D_KIND_STATIC, 68, -8, 32, 8);
    add_box(world, AABB2D_KIND_STATIC, nextafterf(100, 200), 0, 16, 8);
    ASSERT_FALSE(aabb2d_cast_ray(world, vec(0, 0), vec(128, 0), NULL, NULL));
    add_box(world, AABB2D_KIND_STATIC, 112, -8, 8, 8);
    aabb2d_hit hit;
    ASSERT(aabb2d_cast_ray(world, vec(0, 0), vec(128, 0), NULL, &hit));
    ASSERT_VEC_EQ(112, 0, hit.point);
    PASS();
}

/* ---- Tilemaps ---- */

static aabb2d_id add_one_cell(aabb2d_world *world, const uint32_t *cell, const aabb2d_tile *tile) {
    return aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cell,
                                                            .cell_bits = 32,
                                                            .columns = 1,
                                                            .rows = 1,
                                                            .tile_size = {32, 16},
                                                            .tiles = tile,
                                                            .tile_count = tile != NULL});
}

TEST a_diagonal_flip_keeps_a_tile_in_a_cell_that_is_not_square(void) {
    static const aabb2d_vec left_quarter[] = {{0, 0}, {8, 0}, {8, 16}, {0, 16}};
    static const aabb2d_tile tile = {.type = AABB2D_TILE_POLYGON, .count = 4, .points = left_quarter};
    static const uint32_t cell = AABB2D_FLIP_DIAGONAL;
    aabb2d_world *world = fresh_world(1);
    add_one_cell(world, &cell, &tile);
    aabb2d_nearest nearest;
    ASSERT(aabb2d_query_nearest(world, vec(100, 100), 1000, NULL, &nearest));
    ASSERT_VEC_EQ(32, 4, nearest.point);
    PASS();
}

TEST a_tile_spoiled_after_it_was_checked_fills_its_cell(void) {
    static const aabb2d_vec corners[] = {{0, 0}, {8, 0}, {0, 8}};
    static const uint32_t cell = 0;
    static aabb2d_tile tile;
    tile = (aabb2d_tile){.type = AABB2D_TILE_POLYGON, .count = 3, .points = corners};
    aabb2d_world *world = fresh_world(1);
    const aabb2d_id map = add_one_cell(world, &cell, &tile);
    aabb2d_item item;
    ASSERT_EQ(0, aabb2d_query_point(world, vec(31, 15), NULL, &item, 1, NULL));
    tile.points = NULL;
    ASSERT_EQ(1, aabb2d_query_point(world, vec(31, 15), NULL, &item, 1, NULL));
    ASSERT_REFUSED(!aabb2d_rebind_tilemap(world, map, &cell, NULL), "aabb2d_rebind_tilemap", "NULL");
    PASS();
}

TEST a_map_with_no_table_takes_a_new_material(void) {
    static const uint32_t cell = 1;
    aabb2d_world *world = fresh_world(1);
    ASSERT(aabb2d_set_material(world, add_one_cell(world, &cell, NULL), &(aabb2d_material){.friction = 0.75f}));
    aabb2d_hit hit;
    ASSERT(aabb2d_cast_ray(world, vec(8, -8), vec(0, 16), NULL, &hit));
    ASSERT_EQ(0.75f, hit.material.friction);
    PASS();
}

/* ---- Moves ---- */

TEST a_one_way_ledge_is_crossed_only_from_its_open_side(void) {
    aabb2d_world *world = fresh_world(2);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(-50, 50, 100, 8), .one_way = {0, -1}});
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 16, 16);
    const aabb2d_move_desc crossing = {.response = AABB2D_RESPONSE_CROSS};
    ASSERT_EQ(1, aabb2d_move(world, actor, vec(0, 45), &crossing).hit_count);
    ASSERT_EQ(0, aabb2d_move(world, actor, vec(0, 55), &crossing).hit_count);
    ASSERT_EQ(0, aabb2d_move(world, actor, vec(0, -100), &crossing).hit_count);
    ASSERT_VEC_EQ(0, 0, aabb2d_position(world, actor));
    PASS();
}

static bool is_untagged(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    (void)context;
    return aabb2d_tag(world, item->id) == 0;
}

TEST each_field_of_a_filter_spares_what_a_platform_would_push(void) {
    for (int i = 0; i < 5; i++) {
        aabb2d_world *world = fresh_world(2);
        const aabb2d_id piston = add_box(world, AABB2D_KIND_PLATFORM, 0, 0, 16, 16);
        const aabb2d_id crate = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                          .shape = aabb2d_shape_rect(20, 0, 16, 16),
                                                                          .layer = 2,
                                                                          .group = 7,
                                                                          .tag = 1});
        const aabb2d_filter filters[] = {
            {.group = 8}, {.group = 7}, {.ignore = 2}, {.exclude = crate}, {.accept = is_untagged}};
        aabb2d_move(world, piston, vec(10, 0), &(aabb2d_move_desc){.filter = &filters[i]});
        ASSERT_VEC_EQ(i == 0 ? 6 : 0, 0, aabb2d_position(world, crate));
    }
    PASS();
}

TEST what_a_filter_excludes_is_not_shoved_by_a_crate_that_is_pushed_uphill(void) {
    aabb2d_world *world = fresh_world(4);
    add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_segment(-100, 70, 100, -70), 0, 0);
    const aabb2d_id piston = add_box(world, AABB2D_KIND_PLATFORM, -96, -150, 16, 200);
    add_box(world, AABB2D_KIND_ACTOR, -78, 23, 16, 16);
    const aabb2d_id spared = add_box(world, AABB2D_KIND_ACTOR, -29, -8, 16, 16);
    const aabb2d_move_desc desc = {.filter = &(aabb2d_filter){.exclude = spared}};
    ASSERT_EQ(spared, aabb2d_move(world, piston, vec(50, 0), &desc).crushed_against.id);
    ASSERT_VEC_EQ(-29, -8, aabb2d_position(world, spared));
    PASS();
}

/* Floats are a sixteenth apart there, and no small nudge is clear of both sides. */
TEST a_ball_driven_into_a_narrow_wedge_far_from_the_origin_ends_clear(void) {
    const float far_off = 1e6f;
    const aabb2d_shape ball = aabb2d_shape_circle(8, 8, 8);
    const aabb2d_shape sides[] = {aabb2d_shape_segment(-100, -69, 100, 69), aabb2d_shape_segment(-100, -90, 100, 69)};
    aabb2d_world *world = fresh_world(3);
    for (int i = 0; i < 2; i++) add_shape(world, AABB2D_KIND_STATIC, sides[i], far_off, far_off);
    const aabb2d_id id = add_shape(world, AABB2D_KIND_ACTOR, ball, far_off - 98, far_off - 80.125f);
    const aabb2d_vec end = aabb2d_move(world, id, vec(300, -30), NULL).position;
    for (int i = 0; i < 2; i++) {
        const aabb2d_vec a = sides[i].points[0], b = sides[i].points[1];
        const double x = end.x - far_off + 8 - a.x, y = end.y - far_off + 8 - a.y;
        const double gap = fabs(x * (b.y - a.y) - y * (b.x - a.x)) / hypotf(b.x - a.x, b.y - a.y) - 8;
        ASSERT(gap >= -far_off / 4194304 && gap < 1);
    }
    PASS();
}

/* ---- Characters ---- */

TEST a_teleport_drops_the_saved_fraction_of_a_pixel(void) {
    for (int is_batched = 0; is_batched < 2; is_batched++) {
        aabb2d_world *world = fresh_world(1);
        aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 12, 16), .is_whole_pixel = true};
        const aabb2d_vec spawn = {100, 100};
        aabb2d_move_character(world, &hero, vec(0.75f, 0.75f));
        ASSERT(is_batched ? aabb2d_set_positions(world, &hero.id, &spawn, 1) == 1
                          : aabb2d_set_position(world, hero.id, spawn));
        aabb2d_move_character(world, &hero, vec(0.5f, 0.5f));
        ASSERT_VEC_EQ(100, 100, aabb2d_position(world, hero.id));
        ASSERT_VEC_EQ(0.5, 0.5, hero.remainder);
    }
    PASS();
}

TEST landing_on_a_platform_gives_its_velocity_only_if_it_has_just_moved(void) {
    for (int is_moving = 0; is_moving < 2; is_moving++) {
        aabb2d_world *world = fresh_world(2);
        const aabb2d_id lift = add_box(world, AABB2D_KIND_PLATFORM, -50, 30, 100, 8);
        aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 12, 16)};
        aabb2d_move(world, lift, vec(3, 0), NULL);
        aabb2d_move_character(world, &hero, vec(0, 10));
        if (is_moving) aabb2d_move(world, lift, vec(2, 0), NULL);
        aabb2d_move_character(world, &hero, vec(0, 10));
        ASSERT(hero.just_landed);
        ASSERT_VEC_EQ(2 * is_moving, 0, hero.floor_velocity);
    }
    PASS();
}

TEST a_ball_idle_where_two_slopes_meet_far_from_the_origin_does_not_stir(void) {
    const float far_off = 1e6f;
    aabb2d_world *world = fresh_world(3);
    add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_segment(-100, 61, 100, -61), far_off, far_off);
    add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_segment(-100, 78, 100, -78), far_off, far_off);
    aabb2d_character hero = {
        .id = add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(8, 8, 8), far_off - 14, far_off - 130)};
    aabb2d_move_character(world, &hero, vec(0, 300));
    aabb2d_move_character(world, &hero, vec(-2, 1));
    const aabb2d_vec rest = aabb2d_position(world, hero.id);
    for (int i = 0; i < 4; i++) {
        aabb2d_move_character(world, &hero, vec(0, 1));
        ASSERT(hero.on_floor);
        ASSERT_VEC_EQ(rest.x, rest.y, aabb2d_position(world, hero.id));
    }
    PASS();
}

TEST a_character_whose_results_were_spoiled_is_refused(void) {
    aabb2d_world *world = fresh_world(1);
    const aabb2d_id id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 12, 16);
    aabb2d_character spoiled[] = {{.id = id, .air_time = NAN}, {.id = id, .floor_velocity = {INFINITY, 0}}};
    for (int i = 0; i < 2; i++) {
        ASSERT_REFUSED(!aabb2d_move_character(world, &spoiled[i], vec(1, 0)), "aabb2d_move_character", "result");
    }
    ASSERT_VEC_EQ(0, 0, aabb2d_position(world, id));
    PASS();
}

/* ---- Sleep ---- */

static aabb2d_id add_sleeper(aabb2d_world *world, float x, float y) {
    const aabb2d_id crate = add_box(world, AABB2D_KIND_BODY, x, y, 16, 16);
    for (int i = 0; i < 64; i++) aabb2d_update(world, frame);
    return crate;
}

TEST a_sleeper_wakes_and_gets_out_of_what_is_teleported_into_it(void) {
    aabb2d_world *world = fresh_world(2);
    const aabb2d_id block = add_box(world, AABB2D_KIND_STATIC, 500, 0, 16, 16), crate = add_sleeper(world, 0, 0);
    ASSERT(aabb2d_is_asleep(world, crate));
    aabb2d_set_position(world, block, vec(12, 0));
    ASSERT_FALSE(aabb2d_is_asleep(world, crate));
    aabb2d_update(world, frame);
    ASSERT_VEC_EQ(-4, 0, aabb2d_position(world, crate));
    PASS();
}

TEST a_sleeper_in_a_grown_world_falls_when_its_cell_is_dug_out(void) {
    static AABB2D_WORLD_MEMORY(larger, 8);
    static uint32_t cell;
    cell = 1;
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 2, .gravity = {0, 1000}});
    add_one_cell(world, &cell, NULL);
    const aabb2d_id crate = add_sleeper(world, 8, -16);
    world = aabb2d_world_grow(world, &larger, sizeof larger, &(aabb2d_world_desc){.max_colliders = 8});
    ASSERT(aabb2d_is_asleep(world, crate));
    cell = 0;
    aabb2d_update(world, frame);
    ASSERT(aabb2d_position(world, crate).y > -16);
    PASS();
}

/* ---- Events and drawing ---- */

TEST an_open_contact_takes_a_new_tag_or_user_value_though_nothing_moves(void) {
    aabb2d_world *world = fresh_world(2);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 40, 40), .is_trigger = true});
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 8, 8, 16, 16);
    aabb2d_event contact;
    aabb2d_update(world, frame);
    aabb2d_set_user(world, actor, 77);
    aabb2d_update(world, frame);
    ASSERT(aabb2d_contacts(world, actor, &contact, 1, NULL) == 1 && contact.a_user == 77);
    aabb2d_set_tag(world, actor, 5);
    aabb2d_update(world, frame);
    ASSERT(aabb2d_contacts(world, actor, &contact, 1, NULL) == 1 && contact.a_tag == 5);
    PASS();
}

static void keep_first_start(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *context) {
    aabb2d_vec *start = context;
    (void)to, (void)color;
    if (isnan(start->x)) *start = *from;
}

TEST a_contact_with_a_cell_is_drawn_in_that_cell(void) {
    static const uint8_t cells[] = {0, 1, 0};
    aabb2d_world *world = fresh_world(2);
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells, .columns = 3, .rows = 1, .tile_size = {16, 16}});
    aabb2d_add(world, &(aabb2d_collider_desc){
                          .kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(4, 4, 16, 8), .is_trigger = true});
    aabb2d_update(world, frame);
    aabb2d_vec start = {NAN, NAN};
    ASSERT(aabb2d_draw(
        world,
        &(aabb2d_draw_desc){.line = keep_first_start, .context = &start, .hide = ~(uint32_t)AABB2D_DRAW_CONTACTS}));
    ASSERT_VEC_EQ(18, 8, start);
    PASS();
}

SUITE(corner_cases) {
    RUN_TEST(boxes_that_overlap_equally_on_both_axes_part_along_one);
    RUN_TEST(a_box_over_a_segment_that_is_all_but_level_has_the_plain_distance);
    RUN_TEST(a_long_ray_finds_what_was_teleported_far_into_empty_space);
    RUN_TEST(grazes_one_float_apart_are_no_seam);
    RUN_TEST(a_diagonal_flip_keeps_a_tile_in_a_cell_that_is_not_square);
    RUN_TEST(a_tile_spoiled_after_it_was_checked_fills_its_cell);
    RUN_TEST(a_map_with_no_table_takes_a_new_material);
    RUN_TEST(a_one_way_ledge_is_crossed_only_from_its_open_side);
    RUN_TEST(each_field_of_a_filter_spares_what_a_platform_would_push);
    RUN_TEST(what_a_filter_excludes_is_not_shoved_by_a_crate_that_is_pushed_uphill);
    RUN_TEST(a_ball_driven_into_a_narrow_wedge_far_from_the_origin_ends_clear);
    RUN_TEST(a_teleport_drops_the_saved_fraction_of_a_pixel);
    RUN_TEST(landing_on_a_platform_gives_its_velocity_only_if_it_has_just_moved);
    RUN_TEST(a_ball_idle_where_two_slopes_meet_far_from_the_origin_does_not_stir);
    RUN_TEST(a_character_whose_results_were_spoiled_is_refused);
    RUN_TEST(a_sleeper_wakes_and_gets_out_of_what_is_teleported_into_it);
    RUN_TEST(a_sleeper_in_a_grown_world_falls_when_its_cell_is_dug_out);
    RUN_TEST(an_open_contact_takes_a_new_tag_or_user_value_though_nothing_moves);
    RUN_TEST(a_contact_with_a_cell_is_drawn_in_that_cell);
}
