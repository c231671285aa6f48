/* Tile arrays stay the game's: after a load a tilemap is held or awaits them, and is never read through a stale pointer. */
#include "twins.h"

#include <string.h>

#define AWAITS "awaits aabb2d_rebind_tilemap"

static const aabb2d_world_desc desc = {.max_colliders = 8, .gravity = {0, 600}};
static const uint8_t cells[2][4] = {{0, 0, 0, 0}, {1, 1, 1, 1}}, other_cells[2][4] = {{1, 1, 1, 1}, {0, 0, 0, 0}};
static const aabb2d_tile table[2] = {{0}, {.type = AABB2D_TILE_FULL}},
                         like_table[2] = {{0}, {.type = AABB2D_TILE_FULL}};
static const aabb2d_tilemap_desc ground = {
    .cells = cells, .columns = 4, .rows = 2, .tile_size = {16, 16}, .tiles = table, .tile_count = 2};

static aabb2d_id map, actor;

/* A save of the ground with an actor above it. */
static saved save_ground(void) {
    forget_twins();
    aabb2d_world *world = another_world(desc);
    map = aabb2d_add_tilemap(world, &ground);
    actor = add_box(world, AABB2D_KIND_ACTOR, 4, -20, 8, 8);
    return save_of(world);
}

static aabb2d_world *loaded(saved save, aabb2d_world *world) {
    return aabb2d_load(world, save.bytes, save.size) ? world : NULL;
}

static aabb2d_world *world_with(aabb2d_tilemap_desc tilemap) {
    aabb2d_world *world = another_world(desc);
    return aabb2d_add_tilemap(world, &tilemap) == map ? world : NULL;
}

static bool awaits(const aabb2d_world *world, aabb2d_id id) {
    aabb2d_tilemap_desc got;
    return aabb2d_get_tilemap(world, id, &got) && !got.cells && !got.tiles;
}

static float landing_height(aabb2d_world *world) { return aabb2d_move(world, actor, vec(0, 100), NULL).position.y + 8; }

static void draw_nothing(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *context) {
    (void)from, (void)to, (void)color, (void)context;
}

TEST a_tilemap_that_the_world_holds_stays_bound_to_that_worlds_arrays(void) {
    const saved save = save_ground();
    aabb2d_tilemap_desc theirs = ground, got;
    theirs.cells = other_cells;
    theirs.tiles = like_table;
    theirs.position = vec(500, 500);
    aabb2d_world *world = loaded(save, world_with(theirs));
    ASSERT(aabb2d_get_tilemap(world, map, &got));
    ASSERT(got.cells == other_cells && got.tiles == like_table);
    ASSERT_VEC_EQ(0, 0, got.position);
    ASSERT_EQ(0, landing_height(world));
    ASSERT_EQ(0, landing_height(loaded(save, world)));
    ASSERT_EQ(0, refusal_count());
    PASS();
}

TEST one_with_another_layout_or_table_is_not_held(void) {
    static const uint16_t wide[32];
    static const aabb2d_tile trigger_table[2] = {{0}, {.type = AABB2D_TILE_FULL, .is_trigger = true}};
    const saved save = save_ground();
    aabb2d_tilemap_desc others[8];
    for (int i = 0; i < 8; i++) others[i] = ground, others[i].cells = wide, others[i].row_stride = 4;
    others[0].columns = 3;
    others[1].rows = 1;
    others[2].cell_bits = 16;
    others[3].row_stride = 8;
    others[4].cell_stride = 2;
    others[5].tile_count = 1;
    others[6].tiles = trigger_table;
    others[7].tiles = NULL, others[7].tile_count = 0;
    for (int i = 0; i < 8; i++) ASSERT(awaits(loaded(save, world_with(others[i])), map));
    PASS();
}

TEST nor_is_one_that_has_another_id_or_has_gone(void) {
    const saved save = save_ground();
    aabb2d_world *second = another_world(desc), *removed = world_with(ground), *replaced = world_with(ground);
    add_box(second, AABB2D_KIND_STATIC, 0, 0, 1, 1);
    aabb2d_add_tilemap(second, &ground);
    aabb2d_remove(removed, map);
    ASSERT(loaded(save_of(another_world(desc)), replaced) != NULL);
    ASSERT(awaits(loaded(save, second), map));
    ASSERT(awaits(loaded(save, removed), map));
    ASSERT(awaits(loaded(save, replaced), map));
    PASS();
}

TEST queries_are_refused_by_name_while_it_awaits(void) {
    const saved save = save_ground();
    const aabb2d_world *world = loaded(save, another_world(desc));
    const aabb2d_shape ball = aabb2d_shape_circle(0, 0, 4);
    const aabb2d_vec in = {8, 24}, above = {40, -9}, down = {0, 99};
    aabb2d_item item;
    aabb2d_hit hit;
    aabb2d_nearest nearest;
    ASSERT_REFUSED(!aabb2d_query_point(world, in, NULL, &item, 1, NULL), "aabb2d_query_point:", AWAITS);
    ASSERT_REFUSED(!aabb2d_query_box(world, aabb2d_box_from_corner(0, 0, 50, 50), NULL, &item, 1, NULL),
                   "aabb2d_query_box:", AWAITS);
    ASSERT_REFUSED(!aabb2d_query_shape(world, &ball, in, NULL, &item, 1, NULL), "aabb2d_query_shape:", AWAITS);
    ASSERT_REFUSED(!aabb2d_cast_ray(world, above, down, NULL, &hit), "aabb2d_cast_ray:", AWAITS);
    ASSERT_REFUSED(!aabb2d_cast_shape(world, &ball, above, down, NULL, &hit), "aabb2d_cast_shape:", AWAITS);
    ASSERT_REFUSED(!aabb2d_cast_ray_all(world, above, down, NULL, &hit, 1, NULL), "aabb2d_cast_ray_all:", AWAITS);
    ASSERT_REFUSED(!aabb2d_cast_shape_all(world, &ball, above, down, NULL, &hit, 1, NULL),
                   "aabb2d_cast_shape_all:", AWAITS);
    ASSERT_REFUSED(!aabb2d_query_nearest(world, in, 99, NULL, &nearest), "aabb2d_query_nearest:", AWAITS);
    ASSERT_REFUSED(!aabb2d_query_nearest_many(world, in, 99, NULL, &nearest, 1), "aabb2d_query_nearest_many:", AWAITS);
    ASSERT_REFUSED(!aabb2d_contact_between(world, actor, map, NULL), "aabb2d_contact_between:", AWAITS);
    ASSERT_REFUSED(!aabb2d_cell_at(world, map, in, &item), "aabb2d_cell_at:", AWAITS);
    ASSERT_REFUSED(!aabb2d_fits(world, actor, NULL, above, NULL), "aabb2d_fits:", AWAITS);
    ASSERT_REFUSED(!aabb2d_draw(world, &(aabb2d_draw_desc){.line = draw_nothing}), "aabb2d_draw:", AWAITS);
    PASS();
}

TEST so_are_moves_updates_and_shifts(void) {
    const saved save = save_ground();
    aabb2d_world *world = loaded(save, another_world(desc));
    aabb2d_character hero = {.id = actor, .velocity = {0, 50}};
    ASSERT_REFUSED(aabb2d_move(world, actor, vec(0, 9), NULL).is_refused, "aabb2d_move:", AWAITS);
    ASSERT_REFUSED(!aabb2d_move_and_slide(world, &hero, 1), "aabb2d_move_and_slide:", AWAITS);
    ASSERT_REFUSED(!aabb2d_move_character(world, &hero, vec(0, 9)), "aabb2d_move_character:", AWAITS);
    ASSERT_REFUSED((aabb2d_update(world, 1), true), "aabb2d_update:", AWAITS);
    ASSERT_REFUSED(!aabb2d_shift_origin(world, vec(9, 9)), "aabb2d_shift_origin:", AWAITS);
    ASSERT(strstr(aabb2d_last_error(world), AWAITS) != NULL);
    ASSERT(are_same_bytes(save, save_of(world)));
    PASS();
}

/* With sleepers on the tiles and contacts in them, which such changes must wake or end without reading a cell. */
TEST every_other_call_works_while_it_awaits(void) {
    const fair game = played_fair(1, FAIR_EVERYTHING, 60 * FAIR_STEPS);
    aabb2d_world *world = loaded(save_of(game.world), another_world(fair_desc(1)));
    aabb2d_id ids[FAIR_COLLIDERS];
    const int count = aabb2d_colliders(world, ids, FAIR_COLLIDERS, NULL);
    ASSERT(awaits(world, fair_find(world, FAIR_TERRAIN)) &&
           aabb2d_cell_box(world, fair_find(world, FAIR_SHELF), 1, 0, NULL));
    ASSERT_EQ(aabb2d_world_hash(game.world), aabb2d_world_hash(world));
    const size_t size = aabb2d_world_size(&(aabb2d_world_desc){.max_colliders = 200});
    world = aabb2d_world_grow(world, dirty_block(size), size, &(aabb2d_world_desc){.max_colliders = 200});
    ASSERT(awaits(world, fair_find(world, FAIR_TERRAIN)));
    aabb2d_world *const both[] = {world, game.world};
    for (int k = 0; k < 2; k++) {
        for (int i = 0; i < count; i++) {
            ASSERT(aabb2d_set_position(both[k], ids[i], vec(100 + (float)i, -20)));
            ASSERT(aabb2d_set_enabled(both[k], ids[i], false) && aabb2d_set_enabled(both[k], ids[i], true));
            ASSERT(aabb2d_set_filter(both[k], ids[i], 3, 0, 0));
            ASSERT(aabb2d_set_material(both[k], ids[i], &(aabb2d_material){.friction = 1}));
        }
        ASSERT(aabb2d_set_gravity(both[k], vec(0, 9)) && aabb2d_validate(both[k]));
        aabb2d_pairs(both[k], NULL, 0, NULL);
    }
    ASSERT(fair_rebind(world));
    ASSERT_EQ(aabb2d_world_hash(game.world), aabb2d_world_hash(world));
    ASSERT_EQ(0, refusal_count());
    PASS();
}

TEST growing_keeps_a_tilemap_bound(void) {
    const saved save = save_ground();
    const size_t size = aabb2d_world_size(&desc);
    ASSERT_EQ(16, landing_height(aabb2d_world_grow(loaded(save, world_with(ground)), dirty_block(size), size, &desc)));
    PASS();
}

TEST rebinding_needs_the_cells_and_the_table(void) {
    const saved save = save_ground();
    aabb2d_world *world = loaded(save, another_world(desc));
    ASSERT_REFUSED(!aabb2d_rebind_tilemap(world, map, cells, NULL), "aabb2d_rebind_tilemap:", "needs its table");
    ASSERT_REFUSED(!aabb2d_rebind_tilemap(world, map, NULL, table), "aabb2d_rebind_tilemap:", "NULL");
    ASSERT(awaits(world, map));
    ASSERT(aabb2d_rebind_tilemap(world, map, cells, table) && aabb2d_rebind_tilemap(world, map, cells, NULL));
    ASSERT(are_same_bytes(save, save_of(world)));
    ASSERT_EQ(16, landing_height(world));
    PASS();
}

TEST play_resumes_when_the_last_is_rebound_removed_or_loaded_over(void) {
    const saved one = save_ground();
    aabb2d_world *world = loaded(one, world_with(ground));
    const aabb2d_id second = aabb2d_add_tilemap(world, &ground);
    const saved two = save_of(world);
    world = loaded(two, another_world(desc));
    ASSERT(aabb2d_rebind_tilemap(world, map, cells, table));
    ASSERT_REFUSED(aabb2d_move(world, actor, vec(0, 9), NULL).is_refused, "aabb2d_move:", AWAITS);
    ASSERT(aabb2d_remove(world, second));
    ASSERT_EQ(16, landing_height(world));
    ASSERT(awaits(loaded(two, world), second) && !awaits(world, map));
    ASSERT(awaits(loaded(two, world), second));
    ASSERT_EQ(16, landing_height(loaded(one, world)));
    PASS();
}

TEST a_tilemap_reads_back_as_a_desc_that_adds_its_twin(void) {
    const fair game = played_fair(0, FAIR_TILES, 0);
    aabb2d_world *copy = fair_open(another_world(fair_desc(0)), 0, 0).world;
    for (uint32_t tag = FAIR_TERRAIN; tag <= FAIR_SHELF; tag++) {
        aabb2d_tilemap_desc got;
        ASSERT(aabb2d_get_tilemap(game.world, fair_find(game.world, tag), &got) && aabb2d_add_tilemap(copy, &got));
    }
    aabb2d_id ids[7];
    aabb2d_collider_desc sleeper;
    ASSERT(aabb2d_colliders(game.world, ids, 7, NULL) == 7 && aabb2d_get(game.world, ids[6], &sleeper));
    aabb2d_add(copy, &sleeper);
    ASSERT(are_same_bytes(save_of(game.world), save_of(copy)));
    PASS();
}

TEST its_layout_can_be_read_before_its_arrays_are_given(void) {
    const fair game = played_fair(0, FAIR_TILES, 0);
    const aabb2d_world *world = loaded(save_of(game.world), another_world(fair_desc(0)));
    aabb2d_tilemap_desc terrain, mask, shelf;
    ASSERT(aabb2d_get_tilemap(world, fair_find(world, FAIR_TERRAIN), &terrain));
    ASSERT(aabb2d_get_tilemap(world, fair_find(world, FAIR_MASK), &mask));
    ASSERT(aabb2d_get_tilemap(world, fair_find(world, FAIR_SHELF), &shelf));
    ASSERT(terrain.cell_bits == 32 && terrain.columns == FAIR_COLUMNS && terrain.rows == FAIR_ROWS);
    ASSERT(terrain.row_stride == 4 * FAIR_COLUMNS && terrain.cell_stride == 4 && terrain.tile_count == FAIR_TILE_COUNT);
    ASSERT(terrain.merges_contacts && terrain.user == 0xFEDCBA9876543210u);
    ASSERT(mask.cell_bits == 1 && mask.row_stride == -2 && mask.smoothing == 4 && mask.kind == AABB2D_KIND_PLATFORM);
    ASSERT(shelf.cell_bits == 16 && shelf.cell_stride == 4 && shelf.tile_count == 0);
    ASSERT_VEC_EQ(12, 6, shelf.tile_size);
    ASSERT_VEC_EQ(430, -190, shelf.position);
    ASSERT(aabb2d_get_tilemap(world, fair_find(world, FAIR_SHELF), NULL));
    ASSERT_REFUSED(!aabb2d_get_tilemap(world, fair_find(world, FAIR_FLOOR), &mask),
                   "aabb2d_get_tilemap:", "not a tilemap");
    ASSERT_REFUSED(!aabb2d_get_tilemap(world, 0, &mask), "aabb2d_get_tilemap:", "stale");
    ASSERT_REFUSED(!aabb2d_get_tilemap(NULL, 1, &mask), "aabb2d_get_tilemap:", "NULL");
    PASS();
}

TEST a_sleeper_wakes_if_its_cell_was_dug_out_between_save_and_load(void) {
    static const uint8_t dug[2][4] = {{0, 0, 0, 0}, {0, 1, 1, 1}};
    save_ground();
    aabb2d_world *world = world_with(ground);
    const aabb2d_id left = add_box(world, AABB2D_KIND_BODY, 4, 8, 8, 8),
                    right = add_box(world, AABB2D_KIND_BODY, 52, 8, 8, 8);
    for (int frame = 0; frame < 60; frame++) aabb2d_update(world, 1.0f / 60);
    world = loaded(save_of(world), another_world(desc));
    ASSERT(aabb2d_rebind_tilemap(world, map, dug, table) && aabb2d_is_asleep(world, left));
    for (int frame = 0; frame < 20; frame++) aabb2d_update(world, 1.0f / 60);
    ASSERT(aabb2d_position(world, left).y > 16 && aabb2d_is_asleep(world, right));
    PASS();
}

SUITE(saved_tilemaps) {
    RUN_TEST(a_tilemap_that_the_world_holds_stays_bound_to_that_worlds_arrays);
    RUN_TEST(one_with_another_layout_or_table_is_not_held);
    RUN_TEST(nor_is_one_that_has_another_id_or_has_gone);
    RUN_TEST(queries_are_refused_by_name_while_it_awaits);
    RUN_TEST(so_are_moves_updates_and_shifts);
    RUN_TEST(every_other_call_works_while_it_awaits);
    RUN_TEST(growing_keeps_a_tilemap_bound);
    RUN_TEST(rebinding_needs_the_cells_and_the_table);
    RUN_TEST(play_resumes_when_the_last_is_rebound_removed_or_loaded_over);
    RUN_TEST(a_tilemap_reads_back_as_a_desc_that_adds_its_twin);
    RUN_TEST(its_layout_can_be_read_before_its_arrays_are_given);
    RUN_TEST(a_sleeper_wakes_if_its_cell_was_dug_out_between_save_and_load);
}
