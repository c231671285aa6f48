/* merges_contacts: a collider has one contact with all the cells of one value that it meets. */
#include "support/fixture.h"
#include "support/random.h"

#include <string.h>

enum { COLUMNS = 40, ROWS = 30, SIDE = 4 };
enum { AIR, WATER, LAVA, ROCK, VALUES };

static const aabb2d_tile table[VALUES] = {[WATER] = {.type = AABB2D_TILE_FULL, .is_trigger = true},
                                          [LAVA] = {.type = AABB2D_TILE_FULL, .is_trigger = true},
                                          [ROCK] = {.type = AABB2D_TILE_FULL}};
static uint8_t cells[ROWS][COLUMNS];

/* The map's events so far, by cell value. */
static int enters[VALUES], exits[VALUES];
static aabb2d_event last_enter, last_exit;
static aabb2d_id map;

static aabb2d_world *empty_map(bool merges, int32_t max_contacts) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 8, .max_contacts = max_contacts});
    memset(cells, 0, sizeof cells);
    memset(enters, 0, sizeof enters);
    memset(exits, 0, sizeof exits);
    map = aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells,
                                                           .columns = COLUMNS,
                                                           .rows = ROWS,
                                                           .tile_size = {SIDE, SIDE},
                                                           .tiles = table,
                                                           .tile_count = VALUES,
                                                           .merges_contacts = merges});
    return world;
}

static void fill(int x, int y, int columns, int rows, uint8_t value) {
    for (int row = y; row < y + rows; row++) memset(&cells[row][x], value, (size_t)columns);
}

static void update(aabb2d_world *world) {
    int count = 0;
    aabb2d_update(world, 1.0f / 60);
    const aabb2d_event *events = aabb2d_events(world, &count);
    for (int i = 0; i < count; i++) {
        if (events[i].a != map && events[i].b != map) continue;
        const bool is_enter = events[i].type == AABB2D_EVENT_ENTER;
        (is_enter ? enters : exits)[events[i].cell_value]++;
        *(is_enter ? &last_enter : &last_exit) = events[i];
    }
}

static void wade(aabb2d_world *world, aabb2d_id id, float step, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        aabb2d_move(world, id, vec(step, 0), NULL);
        update(world);
    }
}

static int open_contacts(const aabb2d_world *world, aabb2d_id id) {
    int total = 0;
    aabb2d_contacts(world, id, NULL, 0, &total);
    return total;
}

TEST wading_through_a_pool_is_one_enter_and_one_exit(void) {
    static const float steps[] = {0.5f, 3, 20, 150};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        aabb2d_world *world = empty_map(true, 0);
        fill(5, 2, 20, 6, WATER);
        wade(world, add_box(world, AABB2D_KIND_ACTOR, 1, 10, 6, 12), steps[i], (int)(150 / steps[i]));
        ASSERT(enters[WATER] == 1 && exits[WATER] == 1);
    }
    PASS();
}

TEST without_merging_each_cell_is_a_contact(void) {
    aabb2d_world *world = empty_map(false, 0);
    fill(5, 2, 20, 6, WATER);
    wade(world, add_box(world, AABB2D_KIND_ACTOR, 1, 10, 6, 12), 3, 50);
    ASSERT(enters[WATER] == 20 * 4 && exits[WATER] == 20 * 4);
    PASS();
}

TEST the_contact_names_the_first_cell_met_to_its_end(void) {
    aabb2d_world *world = empty_map(true, 0);
    fill(5, 2, 20, 6, WATER);
    const aabb2d_id fish = add_box(world, AABB2D_KIND_ACTOR, 121, 13, 2, 2);
    wade(world, fish, -30, 2);
    aabb2d_event open;
    ASSERT_EQ(1, aabb2d_contacts(world, fish, &open, 1, NULL));
    ASSERT(last_enter.cell_x == 24 && last_enter.cell_y == 3 && open.cell_x == 24 && open.cell_y == 3);
    wade(world, fish, -30, 2);
    ASSERT(exits[WATER] == 1 && last_exit.cell_x == 24 && last_exit.cell_y == 3);
    PASS();
}

TEST each_value_and_each_collider_has_its_own_contact(void) {
    aabb2d_world *world = empty_map(true, 0);
    fill(0, 0, 10, 10, WATER);
    fill(10, 0, 10, 10, LAVA);
    const aabb2d_id both = add_box(world, AABB2D_KIND_ACTOR, 30, 1, 20, 10);
    const aabb2d_id wet = add_box(world, AABB2D_KIND_ACTOR, 1, 20, 20, 10);
    update(world);
    ASSERT(enters[WATER] == 2 && enters[LAVA] == 1);
    ASSERT(open_contacts(world, both) == 2 && open_contacts(world, wet) == 1);
    ASSERT(aabb2d_remove(world, both));
    update(world);
    ASSERT(exits[WATER] == 1 && exits[LAVA] == 1);
    PASS();
}

TEST the_contact_lasts_until_its_last_cell_is_drained(void) {
    aabb2d_world *world = empty_map(true, 0);
    fill(0, 0, 5, 5, WATER);
    add_box(world, AABB2D_KIND_ACTOR, 1, 1, 18, 18);
    for (int row = 0; row < 5; row++) {
        update(world);
        ASSERT(enters[WATER] == 1 && exits[WATER] == 0);
        fill(0, row, 5, 1, AIR);
    }
    update(world);
    ASSERT(enters[WATER] == 1 && exits[WATER] == 1);
    PASS();
}

TEST a_blast_over_fine_terrain_leaves_room_for_other_events(void) {
    aabb2d_world *world = empty_map(true, 4);
    fill(0, 0, COLUMNS, ROWS, ROCK);
    const aabb2d_id blast =
        aabb2d_add(world, &(aabb2d_collider_desc){
                              .kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_circle(80, 60, 50), .is_trigger = true});
    const aabb2d_id coin =
        aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_circle(500, 0, 4), .is_trigger = true});
    add_box(world, AABB2D_KIND_ACTOR, 498, -2, 4, 4);
    wade(world, blast, 2, 5);
    ASSERT(enters[ROCK] == 1 && open_contacts(world, blast) == 1 && open_contacts(world, coin) == 1);
    ASSERT_EQ(0, aabb2d_world_stats(world).dropped_contacts);
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

TEST sliding_along_a_floor_is_one_touch(void) {
    aabb2d_world *world = empty_map(true, 0);
    fill(0, 10, 30, 1, ROCK);
    const aabb2d_collider_desc sled = {
        .kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(1, 32, 10, 8), .reports_touches = true};
    wade(world, aabb2d_add(world, &sled), 3, 50);
    ASSERT(enters[ROCK] == 1 && exits[ROCK] == 1);
    PASS();
}

static bool covers_value(aabb2d_box box, int value) {
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const bool is_across = box.min.x < (float)(SIDE * (x + 1)) && box.max.x > (float)(SIDE * x);
            const bool is_level = box.min.y < (float)(SIDE * (y + 1)) && box.max.y > (float)(SIDE * y);
            if (cells[y][x] == value && is_across && is_level) return true;
        }
    }
    return false;
}

/* The box's sides stay on half units, so it never just touches a cell. */
TEST open_contacts_follow_the_overlap(uint64_t seed) {
    rng random = {seed};
    aabb2d_world *world = empty_map(true, 0);
    const aabb2d_id diver = add_box(world, AABB2D_KIND_ACTOR, 60.5f, 50.5f, 9, 7);
    for (int frame = 0; frame < 100; frame++) {
        const int x = rng_int(&random, 0, COLUMNS - 8), y = rng_int(&random, 0, ROWS - 8);
        fill(x, y, 8, 8, (uint8_t)rng_int(&random, AIR, LAVA));
        const float to_x = (float)rng_int(&random, 0, 150) + 0.5f, to_y = (float)rng_int(&random, 0, 110) + 0.5f;
        const aabb2d_vec at = aabb2d_position(world, diver);
        if (rng_one_in(&random, 6)) {
            ASSERT(aabb2d_set_position(world, diver, vec(to_x, to_y)));
        } else if (rng_one_in(&random, 2)) {
            aabb2d_move(world, diver, vec(to_x - at.x, to_y - at.y), NULL);
        }
        update(world);
        for (int value = WATER; value <= LAVA; value++) {
            ASSERT_EQ_FMT((int)covers_value(aabb2d_bounds(world, diver), value), enters[value] - exits[value], "%d");
        }
    }
    ASSERT(aabb2d_validate(world));
    PASS();
}

TEST a_contact_is_open_just_while_some_cell_of_its_value_is_overlapped(void) {
    return for_each_seed(open_contacts_follow_the_overlap, 30);
}

SUITE(merged_contacts) {
    RUN_TEST(wading_through_a_pool_is_one_enter_and_one_exit);
    RUN_TEST(without_merging_each_cell_is_a_contact);
    RUN_TEST(the_contact_names_the_first_cell_met_to_its_end);
    RUN_TEST(each_value_and_each_collider_has_its_own_contact);
    RUN_TEST(the_contact_lasts_until_its_last_cell_is_drained);
    RUN_TEST(a_blast_over_fine_terrain_leaves_room_for_other_events);
    RUN_TEST(sliding_along_a_floor_is_one_touch);
    RUN_TEST(a_contact_is_open_just_while_some_cell_of_its_value_is_overlapped);
}
