/* A row of equal cells is still so many cells: hits and events name the right one, and callbacks may pick any. */
#include "fixture.h"
#include "oracle.h"
#include "random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Row 0 is a ceiling, a kerb lies on the floor, and the floor is two rows thick. */
enum { CELL = 16, ROWS = 8, KERB_ROW = 5, FLOOR_ROW = 6, MAX_COLUMNS = 101, MAX_LISTED = 256, FRAMES = 30 };
enum { BOX, CIRCLE, CAPSULE, FIGURES };

/* Some tolerances of these movers. */
static const double slack = 0.05;

typedef struct level {
    rng random;
    aabb2d_world *world;
    aabb2d_tilemap_desc desc;
    uint8_t *memory; /* exactly as large as the cells, so that a sanitizer sees a read past either end */
    uint32_t values[ROWS][MAX_COLUMNS];
    int kerb_first, kerb_last;
    int picked_first, picked_last; /* the columns that callbacks single out */
    bool was_asked_wrongly;
    int figure;
    aabb2d_shape shape; /* its position is the middle of its feet */
    aabb2d_id map, mover;
} level;

/* ---- Building ---- */

static void set_cell(level *l, int x, int y, uint32_t value) {
    uint8_t *row = l->memory + (l->desc.row_stride < 0 ? ROWS - 1 - y : y) * abs(l->desc.row_stride);
    const uint16_t half = (uint16_t)value;
    l->values[y][x] = value;
    if (l->desc.cell_bits == 1) row[x / 8] = (uint8_t)((row[x / 8] & ~(0x80u >> x % 8)) | value << (7 - x % 8));
    if (l->desc.cell_bits == 8) row[x] = (uint8_t)value;
    if (l->desc.cell_bits == 16) memcpy(row + 2 * x, &half, 2);
    if (l->desc.cell_bits == 32) memcpy(row + 4 * x, &value, 4);
}

/* Solid cells, whose value changes now and then, in its highest bits only. */
static void fill_row(level *l, int y, int first, int last) {
    const int bits = l->desc.cell_bits;
    uint32_t value = 1;
    for (int x = first; x <= last; x++) {
        if (bits > 1 && rng_one_in(&l->random, 12)) value = (uint32_t)rng_int(&l->random, 1, 7) << (bits - 3);
        set_cell(l, x, y, value);
    }
}

/* An empty map that is not yet in a world. Each 24 seeds cover every cell type, direction of rows and figure. The
   spare bits at the end of a 1-bit row are set. */
static level *begin_level(uint64_t seed) {
    static const int bits[] = {1, 8, 16, 32}, widths[] = {19, 31, 33, 45, 67, MAX_COLUMNS};
    static level the_level;
    level *l = &the_level;
    free(l->memory);
    *l = (level){.random = {seed}, .figure = (int)(seed % FIGURES)};
    l->desc = (aabb2d_tilemap_desc){.cell_bits = bits[seed % 4], .rows = ROWS, .tile_size = {CELL, CELL}};
    l->desc.columns = widths[rng_int(&l->random, 0, 5)];
    l->desc.position.x = (float)rng_int(&l->random, -500, 100);
    const int row_bytes = (l->desc.columns * l->desc.cell_bits + 7) / 8;
    const bool is_upside_down = seed / 4 % 2 == 1;
    l->memory = malloc((size_t)row_bytes * ROWS);
    if (l->memory == NULL) abort();
    memset(l->memory, 0xFF, (size_t)row_bytes * ROWS);
    l->desc.row_stride = is_upside_down ? -row_bytes : row_bytes;
    l->desc.cells = l->memory + (is_upside_down ? row_bytes * (ROWS - 1) : 0);
    for (int i = 0; i < ROWS * l->desc.columns; i++) set_cell(l, i / ROWS, i % ROWS, 0);
    const float half = rng_float(&l->random, 5, l->figure == BOX ? 20 : 7);
    l->shape = l->figure == BOX      ? aabb2d_shape_rect(-half, -14, 2 * half, 14)
               : l->figure == CIRCLE ? aabb2d_shape_circle(0, -half, half)
                                     : aabb2d_shape_capsule(0, -16, 0, -half, half);
    return l;
}

static level *make_room(uint64_t seed, bool has_kerb) {
    level *l = begin_level(seed);
    fill_row(l, 0, 0, l->desc.columns - 1);
    for (int y = FLOOR_ROW; y < ROWS; y++) fill_row(l, y, 0, l->desc.columns - 1);
    l->kerb_first = rng_int(&l->random, 4, l->desc.columns / 2);
    l->kerb_last = rng_int(&l->random, l->kerb_first + 2, l->desc.columns - 5);
    if (has_kerb) fill_row(l, KERB_ROW, l->kerb_first, l->kerb_last);
    return l;
}

/* A place in columns and rows. */
static aabb2d_vec place(const level *l, float column, float row) {
    return vec(l->desc.position.x + column * CELL, row * CELL);
}

static void start_world(level *l, aabb2d_vec position, bool reports_touches) {
    l->world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 2, .max_shapes = 1, .max_contacts = MAX_LISTED});
    l->map = aabb2d_add_tilemap(l->world, &l->desc);
    l->mover = aabb2d_add(l->world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                            .shape = l->shape,
                                                            .position = position,
                                                            .reports_touches = reports_touches});
}

/* ---- Judging ---- */

static aabb2d_shape cell_shape(const level *l, int x, int y) {
    const aabb2d_vec corner = place(l, (float)x, (float)y);
    return aabb2d_shape_rect(corner.x, corner.y, CELL, CELL);
}

static double distance_to_cell(const level *l, aabb2d_vec position, int x, int y) {
    const aabb2d_shape cell = cell_shape(l, x, y);
    return (double)oracle_distance(&l->shape, position, &cell, vec(0, 0));
}

static bool is_stored(const level *l, int x, int y, uint32_t value) {
    return x >= 0 && x < l->desc.columns && y >= 0 && y < ROWS && value != 0 && value == l->values[y][x];
}

/* The hit's cell is one that the mover touches, and holds the hit's point. */
TEST names_a_touched_cell(const level *l, const aabb2d_hit *hit, aabb2d_vec position) {
    ASSERT_EQ(l->map, hit->id);
    ASSERT(is_stored(l, hit->cell_x, hit->cell_y, hit->cell_value));
    ASSERT_NEAR(0, distance_to_cell(l, position, hit->cell_x, hit->cell_y), slack);
    const aabb2d_shape cell = cell_shape(l, hit->cell_x, hit->cell_y);
    ASSERT_NEAR(0, oracle_point_distance(&cell, vec(0, 0), hit->point), slack);
    PASS();
}

TEST names_touched_cells(const level *l, const aabb2d_character *hero) {
    const aabb2d_vec at = aabb2d_position(l->world, hero->id);
    if (hero->on_floor) CHECK_CALL(names_a_touched_cell(l, &hero->floor_hit, at));
    if (hero->on_wall) CHECK_CALL(names_a_touched_cell(l, &hero->wall_hit, at));
    if (hero->on_ceiling) CHECK_CALL(names_a_touched_cell(l, &hero->ceiling_hit, at));
    PASS();
}

/* ---- Hits ---- */

TEST stops_name_their_cells(uint64_t seed) {
    level *l = make_room(seed, true);
    for (int i = 0; i < 8; i++) {
        const float last = (float)l->desc.columns - 0.1f;
        const aabb2d_vec goal = place(l, i < 2 ? last : rng_float(&l->random, 0.1f, last), 3.5f);
        const aabb2d_vec delta = {i < 2 ? 0 : (place(l, last / 2, 0).x - goal.x) / 4, i % 2 == 0 ? 70.0f : -70.0f};
        start_world(l, goal, false);
        aabb2d_hit hit = {0};
        ASSERT(aabb2d_cast_shape(l->world, &l->shape, goal, delta, &(aabb2d_filter){.exclude = l->mover}, &hit));
        CHECK_CALL(names_a_touched_cell(l, &hit, vec(goal.x + delta.x * hit.time, goal.y + delta.y * hit.time)));
        const aabb2d_move_desc stop = {.response = AABB2D_RESPONSE_STOP, .hits = &hit, .hit_capacity = 1};
        const aabb2d_move_result result = aabb2d_move(l->world, l->mover, delta, &stop);
        ASSERT_EQ(1, result.listed_count);
        CHECK_CALL(names_a_touched_cell(l, &hit, result.position));
    }
    PASS();
}

TEST a_hit_names_the_cell_of_a_run_that_it_meets(void) { return for_each_seed(stops_name_their_cells, 96); }

TEST a_box_lands_on_its_first_column(uint64_t seed) {
    level *l = make_room(FIGURES * seed + BOX, false);
    const int column = rng_int(&l->random, 0, l->desc.columns - 1);
    const aabb2d_vec left = place(l, (float)column + (float)rng_int(&l->random, 0, 3) / 4, 4);
    l->shape = aabb2d_shape_rect(0, -14, 40, 14);
    start_world(l, left, false);
    aabb2d_hit hit = {0};
    aabb2d_move(l->world, l->mover, vec(0, 50), &(aabb2d_move_desc){.hits = &hit, .hit_capacity = 1});
    ASSERT_VEC_EQ(column, FLOOR_ROW, vec((float)hit.cell_x, (float)hit.cell_y));
    PASS();
}

TEST a_box_that_meets_several_cells_at_once_names_the_first(void) {
    return for_each_seed(a_box_lands_on_its_first_column, 48);
}

/* The run is a floor, a ceiling or a wall, as `up` has it. The walk ends over the map's first or last column. */
TEST a_walk_names_its_cells(uint64_t seed) {
    static const aabb2d_vec ups[] = {{0, -1}, {0, 1}, {1, 0}};
    level *l = make_room(seed, false);
    const int way = rng_int(&l->random, 0, 2);
    const float length = (float)l->desc.columns - 1, direction = rng_one_in(&l->random, 2) ? 1 : -1;
    start_world(l, place(l, direction > 0 ? 0.5f : length + 0.5f, FLOOR_ROW), false);
    aabb2d_character hero = {.id = l->mover, .up = ups[way]};
    for (int frame = 0; frame < FRAMES; frame++) {
        ASSERT(aabb2d_move_character(l->world, &hero, vec(direction * length * CELL / FRAMES, 1)));
        ASSERT(way == 0 ? hero.on_floor : way == 1 ? hero.on_ceiling : hero.on_wall);
        CHECK_CALL(names_touched_cells(l, &hero));
    }
    ASSERT(aabb2d_move_character(l->world, &hero, vec(direction * 2 * CELL, 0)));
    ASSERTm("the run ends with the map", !hero.on_floor && !hero.on_ceiling && !hero.on_wall);
    PASS();
}

TEST floor_wall_and_ceiling_name_the_cell_of_a_run_that_is_touched(void) {
    return for_each_seed(a_walk_names_its_cells, 72);
}

TEST a_kerb_is_met_at_its_ends(uint64_t seed) {
    level *l = make_room(seed, true);
    for (int side = -1; side <= 1; side += 2) {
        const int end = side < 0 ? l->kerb_first : l->kerb_last;
        start_world(l, place(l, (float)(end + 3 * side) + 0.5f, FLOOR_ROW), false);
        aabb2d_character hero = {.id = l->mover};
        ASSERT(aabb2d_move_character(l->world, &hero, vec((float)-side * rng_float(&l->random, 50, 900), 1)));
        ASSERT(hero.on_floor && hero.on_wall);
        ASSERT_VEC_EQ(end, KERB_ROW, vec((float)hero.wall_hit.cell_x, (float)hero.wall_hit.cell_y));
        CHECK_CALL(names_touched_cells(l, &hero));
    }
    PASS();
}

TEST walking_into_a_run_names_its_near_end(void) { return for_each_seed(a_kerb_is_met_at_its_ends, 48); }

/* ---- Events ---- */

static int count_events(const aabb2d_event *events, int count, int32_t type, int x, int y) {
    int found = 0;
    for (int i = 0; i < count; i++) found += events[i].type == type && events[i].cell_x == x && events[i].cell_y == y;
    return found;
}

TEST names_stored_cells(const level *l, const aabb2d_event *events, int count) {
    for (const aabb2d_event *event = events; event < events + count; event++) {
        ASSERT(event->a == l->mover && event->b == l->map);
        ASSERT(is_stored(l, event->cell_x, event->cell_y, event->cell_value));
    }
    PASS();
}

TEST touches_follow_a_walk(uint64_t seed) {
    level *l = make_room(seed, false);
    start_world(l, place(l, (float)l->desc.columns - 0.5f, FLOOR_ROW), true);
    aabb2d_character hero = {.id = l->mover};
    for (int frame = 0; frame < 8; frame++) {
        aabb2d_event open[MAX_LISTED];
        ASSERT(aabb2d_move_character(l->world, &hero, vec(-rng_float(&l->random, 0, 2 * CELL), 1)));
        aabb2d_update(l->world, 1);
        const int count = aabb2d_contacts(l->world, l->mover, open, MAX_LISTED, NULL);
        CHECK_CALL(names_stored_cells(l, open, count));
        const aabb2d_vec at = aabb2d_position(l->world, l->mover);
        int judged = 0;
        for (int x = 0; x < l->desc.columns; x++) {
            if (fabsf(place(l, (float)x, 0).x - at.x) > 3 * CELL) continue;
            const double distance = distance_to_cell(l, at, x, FLOOR_ROW);
            const int listings = count_events(open, count, AABB2D_EVENT_ENTER, x, FLOOR_ROW);
            if (!skips(distance > 1e-4 && distance < slack, 5, "a cell is nearly touched"))
                ASSERT_EQ_FMT(distance < slack, listings, "%d");
            judged += listings;
        }
        ASSERT_EQ_FMT(count, judged, "%d");
    }
    PASS();
}

TEST each_touched_cell_of_a_run_is_a_contact_of_its_own(void) { return for_each_seed(touches_follow_a_walk, 48); }

TEST a_dash_enters_each_cell(uint64_t seed) {
    static const aabb2d_tile water[] = {{.type = AABB2D_TILE_EMPTY}, {.type = AABB2D_TILE_FULL, .is_trigger = true}};
    level *l = begin_level(seed);
    l->desc.tiles = water;
    l->desc.tile_count = 2;
    for (int x = 0; x < l->desc.columns; x++) set_cell(l, x, 3, 1);
    const aabb2d_vec start = place(l, rng_float(&l->random, -2, (float)l->desc.columns + 2), 2.5f);
    const aabb2d_vec delta = {rng_float(&l->random, -20, 20) * CELL, rng_float(&l->random, 1, 4) * CELL};
    start_world(l, start, false);
    const aabb2d_vec end = aabb2d_move(l->world, l->mover, delta, NULL).position;
    aabb2d_update(l->world, 1);
    int count = 0;
    const aabb2d_event *events = aabb2d_events(l->world, &count);
    CHECK_CALL(names_stored_cells(l, events, count));
    for (int x = 0; x < l->desc.columns; x++) {
        const aabb2d_shape cell = cell_shape(l, x, 3);
        const bool is_abreast = fabsf(cell.points[0].x - start.x - delta.x / 2) < fabsf(delta.x) / 2 + 3 * CELL;
        const double on_path = is_abreast ? (double)oracle_path_distance(&l->shape, start, delta, &cell, vec(0, 0)) : 1;
        const double at_end = is_abreast ? distance_to_cell(l, end, x, 3) : 1;
        if (skips(fabs(on_path) < slack || fabs(at_end) < slack, 2, "a cell is only grazed")) continue;
        ASSERT_EQ_FMT(on_path < 0, count_events(events, count, AABB2D_EVENT_ENTER, x, 3), "%d");
        ASSERT_EQ_FMT(on_path < 0 && at_end > 0, count_events(events, count, AABB2D_EVENT_EXIT, x, 3), "%d");
    }
    PASS();
}

TEST a_move_through_a_run_of_triggers_enters_just_the_cells_on_its_path(void) {
    return for_each_seed(a_dash_enters_each_cell, 48);
}

/* ---- Callbacks ---- */

/* The picked cells are in the floor's upper row, so that leaving them out uncovers the lower. */
static bool is_picked(level *l, const aabb2d_item *item) {
    l->was_asked_wrongly = l->was_asked_wrongly || !is_stored(l, item->cell_x, item->cell_y, item->cell_value);
    return item->cell_y == FLOOR_ROW && item->cell_x >= l->picked_first && item->cell_x <= l->picked_last;
}

static bool accept_others(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    return (void)world, !is_picked(context, item);
}

static bool accept_picked(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    return (void)world, is_picked(context, item);
}

static int32_t ignore_picked(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    return (void)world, is_picked(context, item) ? AABB2D_RESPONSE_IGNORE : AABB2D_RESPONSE_SLIDE;
}

static int32_t ignore_others(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    return (void)world, is_picked(context, item) ? AABB2D_RESPONSE_SLIDE : AABB2D_RESPONSE_IGNORE;
}

static int32_t bounce_off_picked(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    return (void)world, is_picked(context, item) ? AABB2D_RESPONSE_BOUNCE : AABB2D_RESPONSE_SLIDE;
}

static int32_t cross_picked(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    return (void)world, is_picked(context, item) ? AABB2D_RESPONSE_CROSS : AABB2D_RESPONSE_SLIDE;
}

static level *make_picked_room(uint64_t seed, int most_picked) {
    level *l = make_room(seed, false);
    l->picked_first = rng_int(&l->random, 5, l->desc.columns - 8);
    l->picked_last = l->picked_first + rng_int(&l->random, 0, most_picked - 1);
    return l;
}

static void drift(level *l, aabb2d_vec start, aabb2d_vec delta, const aabb2d_move_desc *desc, bool is_character,
                  aabb2d_vec *trail) {
    start_world(l, start, false);
    aabb2d_character hero = {.id = l->mover, .filter = desc->filter};
    for (int frame = 0; frame < FRAMES; frame++) {
        if (is_character) aabb2d_move_character(l->world, &hero, delta);
        if (!is_character) aabb2d_move(l->world, l->mover, delta, desc);
        trail[frame] = aabb2d_position(l->world, l->mover);
    }
}

TEST cells_left_out_act_as_if_empty(uint64_t seed) {
    enum { ACCEPT, ACCEPT_AS_CHARACTER, RESPOND };
    level *l = make_picked_room(seed, 3);
    const int way = rng_int(&l->random, ACCEPT, RESPOND);
    const bool keeps_picked = rng_one_in(&l->random, 3);
    const float run = rng_float(&l->random, -3, 3);
    const aabb2d_vec delta = {run, rng_float(&l->random, 2, 6)};
    const aabb2d_vec start = place(l, (float)(l->picked_first + l->picked_last + 1) / 2 - run / 2, 5);
    const aabb2d_filter filter = {.accept = keeps_picked ? accept_picked : accept_others, .context = l};
    const aabb2d_move_desc filtering = {.filter = &filter};
    const aabb2d_move_desc responding = {.respond = keeps_picked ? ignore_others : ignore_picked, .context = l};
    aabb2d_vec got[FRAMES], expected[FRAMES];
    drift(l, start, delta, way == RESPOND ? &responding : &filtering, way == ACCEPT_AS_CHARACTER, got);
    ASSERT_FALSE(l->was_asked_wrongly);
    for (int i = 0; i < ROWS * l->desc.columns; i++) {
        const aabb2d_item cell = {.cell_x = i / ROWS, .cell_y = i % ROWS};
        if (is_picked(l, &cell) != keeps_picked) set_cell(l, cell.cell_x, cell.cell_y, 0);
    }
    drift(l, start, delta, &(aabb2d_move_desc){0}, way == ACCEPT_AS_CHARACTER, expected);
    for (int frame = 0; frame < FRAMES; frame++)
        ASSERT_VEC_NEAR(expected[frame].x, expected[frame].y, got[frame], slack);
    PASS();
}

TEST cells_of_a_run_that_a_callback_leaves_out_act_as_if_empty(void) {
    return for_each_seed(cells_left_out_act_as_if_empty, 240);
}

/* The mover falls 48 from 16 above the floor, within the width of one cell. */
TEST one_cell_responds_alone(uint64_t seed) {
    level *l = make_picked_room(seed, 1);
    if (l->figure == BOX) l->shape = aabb2d_shape_rect(-7, -14, 14, 14);
    for (int i = 0; i < 6; i++) {
        const int column = l->picked_first + i / 2 - 1;
        const bool bounces = i % 2 == 0, is_special = column == l->picked_first;
        const int32_t special = bounces ? AABB2D_RESPONSE_BOUNCE : AABB2D_RESPONSE_CROSS;
        const int row = !is_special ? FLOOR_ROW : bounces ? FLOOR_ROW - 2 : FLOOR_ROW + 1;
        aabb2d_hit hit = {0};
        const aabb2d_move_desc desc = {
            .respond = bounces ? bounce_off_picked : cross_picked, .context = l, .hits = &hit, .hit_capacity = 1};
        start_world(l, place(l, (float)column + 0.5f, FLOOR_ROW - 1), false);
        const aabb2d_vec end = place(l, (float)column + 0.5f, (float)row);
        ASSERT_VEC_NEAR(end.x, end.y, aabb2d_move(l->world, l->mover, vec(0, 3 * CELL), &desc).position, slack);
        ASSERT_VEC_EQ(column, FLOOR_ROW, vec((float)hit.cell_x, (float)hit.cell_y));
        ASSERT_EQ(is_special ? special : AABB2D_RESPONSE_SLIDE, hit.response);
    }
    ASSERT_FALSE(l->was_asked_wrongly);
    PASS();
}

TEST one_cell_of_a_run_may_have_a_response_of_its_own(void) { return for_each_seed(one_cell_responds_alone, 48); }

TEST a_kerb_is_crossed_cell_by_cell(uint64_t seed) {
    level *l = make_room(seed, true);
    const int direction = rng_one_in(&l->random, 2) ? 1 : -1, count = l->kerb_last - l->kerb_first + 1;
    const int first = direction > 0 ? l->kerb_first : l->kerb_last;
    aabb2d_hit hits[MAX_COLUMNS];
    const aabb2d_move_desc desc = {.response = AABB2D_RESPONSE_CROSS, .hits = hits, .hit_capacity = MAX_COLUMNS};
    start_world(l, place(l, (float)(first - 3 * direction), FLOOR_ROW - 0.25f), false);
    const aabb2d_move_result result = aabb2d_move(l->world, l->mover, vec((float)direction * 2000, 0), &desc);
    ASSERT_EQ_FMT(count, result.listed_count, "%d");
    for (int i = 0; i < count; i++) {
        ASSERT_EQ_FMT(first + i * direction, hits[i].cell_x, "%d");
        ASSERT(is_stored(l, hits[i].cell_x, hits[i].cell_y, hits[i].cell_value));
    }
    PASS();
}

TEST crossing_a_run_lists_each_cell_in_the_order_met(void) { return for_each_seed(a_kerb_is_crossed_cell_by_cell, 48); }

SUITE(tile_runs) {
    RUN_TEST(a_hit_names_the_cell_of_a_run_that_it_meets);
    RUN_TEST(a_box_that_meets_several_cells_at_once_names_the_first);
    RUN_TEST(floor_wall_and_ceiling_name_the_cell_of_a_run_that_is_touched);
    RUN_TEST(walking_into_a_run_names_its_near_end);
    RUN_TEST(each_touched_cell_of_a_run_is_a_contact_of_its_own);
    RUN_TEST(a_move_through_a_run_of_triggers_enters_just_the_cells_on_its_path);
    RUN_TEST(cells_of_a_run_that_a_callback_leaves_out_act_as_if_empty);
    RUN_TEST(one_cell_of_a_run_may_have_a_response_of_its_own);
    RUN_TEST(crossing_a_run_lists_each_cell_in_the_order_met);
}
