/* Tiles that are round, open, concave, larger than their cell, or made of several shapes. */
#include "support/fixture.h"
#include "support/oracle.h"
#include "support/random.h"

#include <math.h>
#include <string.h>

enum { COLUMNS = 12, ROWS = 8, CELLS = COLUMNS * ROWS, SIDE = 16 };
enum { AIR, LADDER_TOP, WINDOW, BALL, LOG, PILLOW, ROPE, CUP, WHEEL, TREE, TILE_COUNT };
enum { MAP_LAYER = 2, GLASS_LAYER = 4, WHEEL_CORNERS = 14 };

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof *(array)))
#define POINTS(kind, array) .type = AABB2D_TILE_##kind, .count = COUNT(array), .points = (array)
#define GROUP(array) .type = AABB2D_TILE_GROUP, .count = COUNT(array), .shapes = (array)

static const aabb2d_vec rung[] = {{0, 0}, {16, 0}}, rails[] = {{4, 0}, {12, 0}, {12, 16}, {4, 16}};
static const aabb2d_vec sill[] = {{0, 12}, {16, 12}, {16, 16}, {0, 16}}, pane[] = {{6, 0}, {10, 0}, {10, 12}, {6, 12}};
static const aabb2d_vec ball[] = {{6, 10}}, log_ends[] = {{4, 12}, {12, 12}}, pillow[] = {{3, 13}, {13, 5}, {13, 13}};
static const aabb2d_vec rope[] = {{0, 2}, {6, 10}, {16, 4}};
static const aabb2d_vec cup[] = {{0, 0}, {3, 0}, {3, 12}, {12, 12}, {12, 4}, {16, 4}, {16, 16}, {0, 16}};
static const aabb2d_vec wheel[WHEEL_CORNERS] = {{16, 8}, {15, 12}, {13, 14.5f}, {10, 16}, {6, 16}, {3, 14.5f}, {1, 12},
                                                {0, 8},  {1, 4},   {3, 1.5f},   {6, 0},   {10, 0}, {13, 1.5f}, {15, 4}};
static const aabb2d_vec trunk[] = {{5, -20}, {11, -20}, {11, 16}, {5, 16}}, crown[] = {{12, -32}};

static const aabb2d_tile ladder_top[] = {{POINTS(LINE, rung), .one_way = {0, -1}},
                                         {POINTS(POLYGON, rails), .is_trigger = true}};
static const aabb2d_tile window[] = {{POINTS(POLYGON, sill), .material = {.friction = 0.75f}},
                                     {POINTS(POLYGON, pane), .material = {.bounce = 0.5f}, .layer = GLASS_LAYER}};
static const aabb2d_tile tree[] = {{POINTS(POLYGON, trunk)}, {POINTS(POLYGON, crown), .radius = 20}};
static const aabb2d_tile table[TILE_COUNT] = {[LADDER_TOP] = {GROUP(ladder_top)},
                                              [WINDOW] = {GROUP(window)},
                                              [BALL] = {POINTS(POLYGON, ball), .radius = 5},
                                              [LOG] = {POINTS(POLYGON, log_ends), .radius = 4},
                                              [PILLOW] = {POINTS(POLYGON, pillow), .radius = 2},
                                              [ROPE] = {POINTS(LINE, rope)},
                                              [CUP] = {POINTS(OUTLINE, cup)},
                                              [WHEEL] = {POINTS(OUTLINE, wheel)},
                                              [TREE] = {GROUP(tree)}};

static uint32_t cells[ROWS][COLUMNS];
static aabb2d_item items[CELLS];
static aabb2d_hit hit;
static aabb2d_id map;

static aabb2d_tilemap_desc map_desc(const aabb2d_tile *tiles, int32_t tile_count) {
    return (aabb2d_tilemap_desc){.cells = cells,
                                 .cell_bits = 32,
                                 .columns = COLUMNS,
                                 .rows = ROWS,
                                 .tile_size = {SIDE, SIDE},
                                 .tiles = tiles,
                                 .tile_count = tile_count,
                                 .layer = MAP_LAYER};
}

static aabb2d_world *empty_map(const aabb2d_tile *tiles, int32_t tile_count) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_tilemap_desc desc = map_desc(tiles, tile_count);
    memset(cells, 0, sizeof cells);
    map = aabb2d_add_tilemap(world, &desc);
    return world;
}

/* One tile, in the cell at the origin. */
static aabb2d_world *lone_tile(uint32_t value) {
    aabb2d_world *world = empty_map(table, TILE_COUNT);
    cells[0][0] = value;
    return world;
}

static int count_at(const aabb2d_world *world, float x, float y, const aabb2d_filter *filter) {
    return aabb2d_query_point(world, vec(x, y), filter, items, CELLS, NULL);
}

static bool ray_between(const aabb2d_world *world, aabb2d_vec from, aabb2d_vec to, const aabb2d_filter *filter) {
    return aabb2d_cast_ray(world, from, vec(to.x - from.x, to.y - from.y), filter, &hit);
}

/* Where a point of a tile ends up. */
static aabb2d_vec flipped(aabb2d_vec point, uint32_t value) {
    if (value & AABB2D_FLIP_DIAGONAL) point = vec(point.y, point.x);
    return vec(value & AABB2D_FLIP_X ? SIDE - point.x : point.x, value & AABB2D_FLIP_Y ? SIDE - point.y : point.y);
}

static int count_events(aabb2d_world *world, int32_t type) {
    int count = 0, found = 0;
    aabb2d_update(world, 0);
    const aabb2d_event *events = aabb2d_events(world, &count);
    for (int i = 0; i < count; i++) found += events[i].type == type && events[i].b == map;
    return found;
}

/* ---- What each kind of shape does ---- */

TEST a_ladders_top_is_a_ledge_and_a_trigger(void) {
    aabb2d_world *world = lone_tile(LADDER_TOP);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 5, 30, 6, 8)};
    ASSERT(aabb2d_move_character(world, &hero, vec(0, -26)));
    ASSERT_EQ(1, count_events(world, AABB2D_EVENT_ENTER));
    ASSERT(aabb2d_move_character(world, &hero, vec(0, -20)));
    ASSERT_VEC_EQ(5, -16, aabb2d_position(world, hero.id));
    ASSERT_EQ(1, count_events(world, AABB2D_EVENT_EXIT));

    ASSERT(aabb2d_move_character(world, &hero, vec(0, 40)) && hero.on_floor);
    ASSERT_VEC_EQ(5, -8, aabb2d_position(world, hero.id));
    ASSERT(hero.floor_hit.id == map && hero.floor_hit.cell_value == LADDER_TOP);
    ASSERT_EQ(0, count_events(world, AABB2D_EVENT_ENTER));

    hero.drops_through = true;
    ASSERT(aabb2d_move_character(world, &hero, vec(0, 4)) && !hero.on_floor);
    ASSERT_EQ(1, count_events(world, AABB2D_EVENT_ENTER));
    PASS();
}

TEST a_query_sees_a_trigger_shape_only_when_asked(void) {
    const aabb2d_world *world = lone_tile(LADDER_TOP);
    const aabb2d_filter with_triggers = {.includes_triggers = true};
    ASSERT_EQ(0, count_at(world, 8, 8, NULL));
    ASSERT_EQ(1, count_at(world, 8, 8, &with_triggers));
    ASSERT_EQ(0, count_at(world, 2, 8, &with_triggers));
    PASS();
}

TEST each_shape_has_its_own_layer_and_material(void) {
    aabb2d_world *world = lone_tile(WINDOW);
    ASSERT(ray_between(world, vec(8, -8), vec(8, 24), NULL));
    ASSERT(hit.point.y == 0 && hit.material.bounce == 0.5f && hit.material.friction == 0);
    ASSERT(ray_between(world, vec(8, -8), vec(8, 24), &(aabb2d_filter){.ignore = GLASS_LAYER}));
    ASSERT(hit.point.y == 12 && hit.material.bounce == 0 && hit.material.friction == 0.75f);
    ASSERT_EQ(1, count_at(world, 8, 4, &(aabb2d_filter){.ignore = MAP_LAYER}));
    ASSERT_EQ(0, count_at(world, 8, 14, &(aabb2d_filter){.ignore = MAP_LAYER}));

    const aabb2d_id beam = add_box(world, AABB2D_KIND_ACTOR, -10, 2, 4, 4);
    ASSERT_VEC_EQ(2, 2, aabb2d_move(world, beam, vec(30, 0), NULL).position);
    ASSERT(aabb2d_set_filter(world, beam, 1, GLASS_LAYER, 0));
    ASSERT_VEC_EQ(10, 8, aabb2d_move(world, beam, vec(8, 20), NULL).position);
    PASS();
}

TEST a_cell_is_listed_once_however_many_of_its_shapes_are_met(void) {
    const aabb2d_world *world = lone_tile(WINDOW);
    const aabb2d_shape disc = aabb2d_shape_circle(0, 0, 7);
    aabb2d_hit hits[4];
    ASSERT_EQ(1, aabb2d_query_box(world, aabb2d_box_from_corner(1, 1, 14, 14), NULL, items, CELLS, NULL));
    ASSERT_EQ(1, aabb2d_query_shape(world, &disc, vec(8, 8), NULL, items, CELLS, NULL));
    ASSERT_EQ(1, aabb2d_cast_ray_all(world, vec(8, 24), vec(0, -32), NULL, hits, 4, NULL));
    ASSERT_EQ(16, hits[0].point.y);
    PASS();
}

TEST flips_turn_each_shapes_one_way_side(void) {
    for (uint32_t turn = 0; turn < 8; turn++) {
        const uint32_t value = turn << 29 | LADDER_TOP;
        const aabb2d_world *world = lone_tile(value);
        const aabb2d_vec above = flipped(vec(3, -20), value), below = flipped(vec(3, 36), value);
        const aabb2d_vec top = flipped(vec(3, 0), value);
        ASSERT(ray_between(world, above, below, NULL) && hit.cell_value == value);
        ASSERT_VEC_NEAR(top.x, top.y, hit.point, 1e-5);
        ASSERT_FALSE(ray_between(world, below, above, NULL));
    }
    PASS();
}

TEST a_round_tile_has_round_normals(void) {
    const aabb2d_world *world = lone_tile(BALL);
    ASSERT(ray_between(world, vec(9, -8), vec(9, 24), NULL));
    ASSERT_VEC_NEAR(9, 6, hit.point, 1e-4);
    ASSERT_VEC_NEAR(0.6, -0.8, hit.normal, 1e-4);
    PASS();
}

TEST a_concave_tile_holds_what_falls_into_it(void) {
    aabb2d_world *world = lone_tile(CUP);
    const aabb2d_id die = add_box(world, AABB2D_KIND_ACTOR, 5, -20, 4, 4);
    ASSERT_VEC_EQ(5, 8, aabb2d_move(world, die, vec(0, 100), NULL).position);
    ASSERT_VEC_EQ(8, 8, aabb2d_move(world, die, vec(100, 0), NULL).position);
    ASSERT_VEC_EQ(3, 8, aabb2d_move(world, die, vec(-100, 0), NULL).position);
    ASSERT(aabb2d_fits(world, die, NULL, vec(5, 5), NULL));
    ASSERT_FALSE(aabb2d_fits(world, die, &(aabb2d_shape){AABB2D_SHAPE_CIRCLE, 1, 1, {{0, 0}}}, vec(8, 14), NULL));
    PASS();
}

TEST a_large_tile_is_met_outside_its_cell_and_its_map(void) {
    aabb2d_world *world = lone_tile(TREE);
    ASSERT(count_at(world, -4, -36, NULL) == 1 && items->cell_x == 0 && items->cell_y == 0);
    ASSERT(aabb2d_box_contains(aabb2d_bounds(world, map), (aabb2d_box){{-8, -52}, {32, 16}}));
    const aabb2d_id bird = add_box(world, AABB2D_KIND_ACTOR, 200, -34, 4, 4);
    ASSERT_VEC_NEAR(32, -34, aabb2d_move(world, bird, vec(-400, 0), NULL).position, 1e-3);
    PASS();
}

TEST a_tile_may_reach_as_far_as_the_limit(void) {
    static const aabb2d_vec mast[] = {{8, 16}, {8, -SIDE * AABB2D_MAX_OVERHANG}};
    static const aabb2d_tile masts[] = {{0}, {POINTS(LINE, mast)}};
    const aabb2d_world *world = empty_map(masts, COUNT(masts));
    cells[3][3] = 1;
    const float y = 4 * SIDE - SIDE * AABB2D_MAX_OVERHANG - 8;
    ASSERT(ray_between(world, vec(0, y), vec(100, y), NULL) && hit.cell_x == 3 && hit.cell_y == 3);
    ASSERT_FALSE(ray_between(world, vec(0, y - SIDE), vec(100, y - SIDE), NULL));
    PASS();
}

TEST a_body_rests_on_a_shape_of_a_group(void) {
    aabb2d_world *world = lone_tile(WINDOW);
    const aabb2d_id crate = add_box(world, AABB2D_KIND_BODY, 1, -20, 4, 4);
    ASSERT(aabb2d_set_gravity(world, vec(0, 900)));
    for (int frame = 0; frame < 120; frame++) aabb2d_update(world, 1.0f / 60);
    ASSERT_VEC_NEAR(1, 8, aabb2d_position(world, crate), 0.01);
    ASSERT(aabb2d_is_asleep(world, crate));
    PASS();
}

static void cover_line(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *bounds) {
    (void)color;
    *(aabb2d_box *)bounds = aabb2d_box_union(*(aabb2d_box *)bounds, (aabb2d_box){*from, *from});
    *(aabb2d_box *)bounds = aabb2d_box_union(*(aabb2d_box *)bounds, (aabb2d_box){*to, *to});
}

TEST every_shape_of_a_tile_is_drawn(void) {
    aabb2d_box drawn = {{8, 8}, {8, 8}};
    const aabb2d_draw_desc pen = {.line = cover_line, .context = &drawn, .hide = ~(uint32_t)AABB2D_DRAW_TILES};
    ASSERT(aabb2d_draw(lone_tile(TREE), &pen));
    ASSERT_VEC_NEAR(-8, -52, drawn.min, 0.5);
    ASSERT_VEC_NEAR(32, 16, drawn.max, 0.5);
    PASS();
}

/* ---- Against the oracle ---- */

/* The solid shapes of a map as loose pieces: convex shapes, the edges of lines and outlines, and outlines' insides. */
typedef struct piece {
    int cell;
    aabb2d_shape convex; /* unless it is an inside */
    int inside_count;
    aabb2d_vec inside[WHEEL_CORNERS];
} piece;

static piece pieces[CELLS * (WHEEL_CORNERS + 1)];
static int piece_count;

static void note_shape(int cell, uint32_t value, const aabb2d_tile *shape) {
    const int column = cell % COLUMNS, row = cell / COLUMNS;
    aabb2d_vec points[WHEEL_CORNERS] = {{0, 0}};
    for (int i = 0; i < shape->count; i++) {
        const aabb2d_vec local = flipped(shape->points[i], value);
        points[i] = vec(local.x + (float)(SIDE * column), local.y + (float)(SIDE * row));
    }
    if (shape->type == AABB2D_TILE_POLYGON) {
        pieces[piece_count] = (piece){.cell = cell, .convex = {.count = shape->count, .radius = shape->radius}};
        memcpy(pieces[piece_count++].convex.points, points, (size_t)shape->count * sizeof *points);
        return;
    }
    for (int i = 0; i < shape->count - (shape->type == AABB2D_TILE_LINE); i++) {
        const aabb2d_shape edge = {.count = 2, .points = {points[i], points[(i + 1) % shape->count]}};
        pieces[piece_count++] = (piece){.cell = cell, .convex = edge};
    }
    if (shape->type == AABB2D_TILE_LINE) return;
    pieces[piece_count] = (piece){.cell = cell, .inside_count = shape->count};
    memcpy(pieces[piece_count++].inside, points, sizeof points);
}

static aabb2d_world *random_map(rng *random) {
    aabb2d_world *world = empty_map(table, TILE_COUNT);
    piece_count = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (!rng_one_in(random, 7)) continue;
        const aabb2d_tile *tile = &table[rng_int(random, WINDOW, TREE)];
        const uint32_t value = (rng_next(random) & 0xE0000000u) | (uint32_t)(tile - table);
        cells[cell / COLUMNS][cell % COLUMNS] = value;
        if (tile->type != AABB2D_TILE_GROUP) note_shape(cell, value, tile);
        for (int i = 0; tile->type == AABB2D_TILE_GROUP && i < tile->count; i++) {
            note_shape(cell, value, &tile->shapes[i]);
        }
    }
    return world;
}

/* Signed, from a shape that covers its own position to a cell's tile, or to any for a cell of -1. */
static double distance_to(int cell, const aabb2d_shape *shape, aabb2d_vec at) {
    const aabb2d_vec zero = {0, 0};
    double least = HUGE_VAL;
    for (const piece *p = pieces; p < pieces + piece_count; p++) {
        if (cell >= 0 && p->cell != cell) continue;
        const long double distance = p->inside_count > 0
                                         ? oracle_outline_distance(p->inside, p->inside_count, true, zero, at)
                                         : oracle_distance(shape, at, &p->convex, zero);
        least = fmin(least, (double)distance);
    }
    return least;
}

static aabb2d_vec random_point(rng *random) {
    const float x = rng_float(random, -SIDE, SIDE * (COLUMNS + 1));
    return vec(x, rng_float(random, -SIDE, SIDE * (ROWS + 1)));
}

static aabb2d_shape random_mover(rng *random) {
    const float half = rng_float(random, 1, 5);
    const int figure = rng_int(random, 0, 2);
    return figure == 0   ? aabb2d_shape_rect(-half, -half, 2 * half, 2 * half)
           : figure == 1 ? aabb2d_shape_circle(0, 0, half)
                         : aabb2d_shape_capsule(0, -half, 0, half, half);
}

TEST queries_agree(uint64_t seed) {
    rng random = {seed};
    const aabb2d_world *world = random_map(&random);
    const aabb2d_shape speck = aabb2d_shape_circle(0, 0, 0);
    for (int probe = 0; probe < 40; probe++) {
        const aabb2d_shape shape = probe % 2 ? speck : random_mover(&random);
        const aabb2d_vec at = random_point(&random);
        const int count = probe % 2 ? count_at(world, at.x, at.y, NULL)
                                    : aabb2d_query_shape(world, &shape, at, NULL, items, CELLS, NULL);
        int listings[CELLS] = {0};
        for (int i = 0; i < count; i++) listings[items[i].cell_y * COLUMNS + items[i].cell_x]++;
        for (int cell = 0; cell < CELLS; cell++) {
            const double distance = distance_to(cell, &shape, at);
            if (skips(fabs(distance) < 0.01, 1, "too close to call")) continue;
            ASSERT_EQ_FMT(distance < 0, listings[cell], "%d");
        }
        aabb2d_nearest nearest;
        ASSERT(aabb2d_query_nearest(world, at, 1000, NULL, &nearest));
        ASSERT_NEAR(fmax(0, distance_to(-1, &speck, at)), nearest.distance, 1e-3);
    }
    PASS();
}

TEST queries_match_the_oracle_under_every_flip(void) { return for_each_seed(queries_agree, 30); }

/* The first time at which the shape is this far from some piece, or 2 for never. */
static double first_time_at(const aabb2d_shape *shape, aabb2d_vec from, aabb2d_vec delta, double distance) {
    double first = 2;
    for (const piece *p = pieces; p < pieces + piece_count; p++) {
        if (p->inside_count > 0) continue;
        const long double time = oracle_time_of_impact(shape, from, delta, &p->convex, vec(0, 0), distance);
        if (time >= 0) first = fmin(first, (double)time);
    }
    return first;
}

TEST casts_and_moves_agree(uint64_t seed) {
    rng random = {seed};
    aabb2d_world *world = random_map(&random);
    const aabb2d_shape shape = random_mover(&random);
    const aabb2d_id mover = add_shape(world, AABB2D_KIND_ACTOR, shape, 0, 0);
    for (int probe = 0; probe < 12; probe++) {
        const aabb2d_vec from = random_point(&random), to = random_point(&random);
        const aabb2d_vec delta = {to.x - from.x, to.y - from.y};
        if (skips(distance_to(-1, &shape, from) < 0.1, 50, "it starts inside")) continue;
        const bool meets = aabb2d_cast_shape(world, &shape, from, delta, &(aabb2d_filter){.exclude = mover}, &hit);
        ASSERT(first_time_at(&shape, from, delta, 0.01) <= (meets ? hit.time : 2));
        ASSERT(first_time_at(&shape, from, delta, -0.01) >= (meets ? hit.time : 2));
        ASSERT(aabb2d_set_position(world, mover, from));
        const aabb2d_vec end = aabb2d_move(world, mover, delta, NULL).position;
        ASSERT(distance_to(-1, &shape, end) >= -oracle_tolerance(&shape, end));
    }
    PASS();
}

TEST casts_and_moves_match_the_oracle_under_every_flip(void) { return for_each_seed(casts_and_moves_agree, 40); }

/* ---- Seams ---- */

enum { STRIPS = 4 };

/* Cuts the ground under a line from (0, left) to (16, right) into strips of every kind of shape. */
static aabb2d_tile cut_ground(rng *random, float left, float right) {
    static aabb2d_vec corners[STRIPS][5];
    static aabb2d_tile strips[STRIPS];
    float x = 0;
    for (int i = 0; i < STRIPS; i++) {
        const float next = i == STRIPS - 1 ? SIDE : x + rng_float(random, 1, 5);
        const float y = left + (right - left) * x / SIDE, next_y = left + (right - left) * next / SIDE;
        const aabb2d_vec strip[] = {{x, y}, {next, next_y}, {next, 24}, {(x + next) / 2, 20}, {x, 24}};
        const int32_t type = rng_int(random, AABB2D_TILE_POLYGON, AABB2D_TILE_LINE);
        const int32_t count = type == AABB2D_TILE_OUTLINE ? 5 : 3;
        memcpy(corners[i], strip, sizeof strip);
        strips[i] = (aabb2d_tile){.type = type, .count = count, .points = corners[i]};
        x = next;
    }
    return (aabb2d_tile){GROUP(strips)};
}

TEST a_walker_crosses_seams(uint64_t seed) {
    static aabb2d_tile tiles[2];
    rng random = {seed};
    const bool is_sloped = seed % 2 == 0;
    tiles[1] = cut_ground(&random, is_sloped ? SIDE : 4, is_sloped ? 0 : 4);
    aabb2d_world *world = empty_map(tiles, COUNT(tiles));
    for (int x = 0; x < ROWS; x++) {
        cells[is_sloped ? ROWS - 1 - x : 4][x] = !is_sloped && rng_one_in(&random, 2) ? AABB2D_FLIP_X | 1 : 1;
    }
    const float speed = rng_float(&random, 0.3f, 9) * (seed % 4 < 2 ? 1.0f : -1.0f);
    aabb2d_character hero = {
        .id = add_shape(world, AABB2D_KIND_ACTOR, random_mover(&random), speed > 0 ? SIDE : SIDE * (ROWS - 1), -40)};
    ASSERT(aabb2d_move_character(world, &hero, vec(0, 400)) && hero.on_floor);
    for (int frame = 0; frame < (int)(SIDE * (ROWS - 2) / fabsf(speed)); frame++) {
        const aabb2d_vec from = aabb2d_position(world, hero.id);
        ASSERT(aabb2d_move_character(world, &hero, vec(speed, 1)) && hero.on_floor && !hero.on_wall);
        ASSERT_VEC_NEAR(from.x + speed, from.y - (is_sloped ? speed : 0), aabb2d_position(world, hero.id), 0.02);
    }
    PASS();
}

TEST seams_between_shapes_never_snag(void) { return for_each_seed(a_walker_crosses_seams, 200); }

TEST no_ray_leaks_between_the_shapes_of_a_tile(void) {
    static const aabb2d_vec left[] = {{0, 0}, {8, 0}, {8, 16}, {0, 16}}, right[] = {{8, 0}, {16, 0}, {16, 16}, {8, 16}};
    static const aabb2d_tile halves[] = {{POINTS(POLYGON, left)}, {POINTS(POLYGON, right)}};
    static const aabb2d_tile tiles[] = {{0}, {GROUP(halves)}};
    const aabb2d_world *world = empty_map(tiles, COUNT(tiles));
    cells[0][0] = 1;
    ASSERT(ray_between(world, vec(8, -8), vec(8, 24), NULL));
    ASSERT_VEC_EQ(8, 0, hit.point);
    PASS();
}

/* ---- Refusals ---- */

TEST a_refused_table_names_the_tile_and_the_cause(void) {
    static const aabb2d_vec bow_tie[] = {{0, 0}, {16, 16}, {16, 0}, {0, 16}}, bad[] = {{0, 0}, {NAN, 0}};
    static const aabb2d_vec far[] = {{0, 0}, {0, -SIDE * (AABB2D_MAX_OVERHANG + 1)}};
    static const aabb2d_tile nested[] = {{GROUP(window)}}, many[AABB2D_MAX_TILE_SHAPES + 1] = {{0}};
    static const aabb2d_tile spoiled[] = {{POINTS(POLYGON, sill)}, {POINTS(POLYGON, pane), .material = {.bounce = 2}}};
    static const struct {
        aabb2d_tile tile;
        const char *cause;
    } cases[] = {{{.type = AABB2D_TILE_GROUP + 1}, "type"},
                 {{POINTS(POLYGON, cup)}, "concave"},
                 {{POINTS(POLYGON, wheel)}, "8"},
                 {{POINTS(POLYGON, ball), .radius = -1}, "radius"},
                 {{POINTS(OUTLINE, bow_tie)}, "cross"},
                 {{POINTS(LINE, bad)}, "NaN"},
                 {{POINTS(LINE, ball)}, "points"},
                 {{.type = AABB2D_TILE_LINE, .count = 2}, "NULL"},
                 {{POINTS(LINE, far)}, "cell"},
                 {{POINTS(POLYGON, ball), .radius = SIDE * (AABB2D_MAX_OVERHANG + 1)}, "cell"},
                 {{.type = AABB2D_TILE_GROUP, .count = 2}, "NULL"},
                 {{GROUP(nested)}, "group"},
                 {{GROUP(many)}, "group"},
                 {{GROUP(spoiled)}, "bounce"}};
    static aabb2d_tile tiles[200];
    memset(tiles, 0, sizeof tiles);
    tiles[1].type = AABB2D_TILE_FULL;
    aabb2d_world *world = empty_map(tiles, COUNT(tiles));
    for (int i = 0; i < COUNT(cases); i++) {
        static aabb2d_tile other[COUNT(tiles)];
        const aabb2d_tilemap_desc desc = map_desc(other, COUNT(other));
        other[137] = cases[i].tile;
        ASSERT_REFUSED(!aabb2d_add_tilemap(world, &desc), "aabb2d_add_tilemap", cases[i].cause);
        ASSERTm(cases[i].cause, strstr(aabb2d_last_error(world), "tile 137"));
        ASSERT_REFUSED(!aabb2d_rebind_tilemap(world, map, cells, other), "tile 137", cases[i].cause);
    }
    cells[0][0] = 1;
    ASSERT(count_at(world, 8, 8, NULL) == 1 && aabb2d_validate(world));
    PASS();
}

SUITE(tile_shapes) {
    RUN_TEST(a_ladders_top_is_a_ledge_and_a_trigger);
    RUN_TEST(a_query_sees_a_trigger_shape_only_when_asked);
    RUN_TEST(each_shape_has_its_own_layer_and_material);
    RUN_TEST(a_cell_is_listed_once_however_many_of_its_shapes_are_met);
    RUN_TEST(flips_turn_each_shapes_one_way_side);
    RUN_TEST(a_round_tile_has_round_normals);
    RUN_TEST(a_concave_tile_holds_what_falls_into_it);
    RUN_TEST(a_large_tile_is_met_outside_its_cell_and_its_map);
    RUN_TEST(a_tile_may_reach_as_far_as_the_limit);
    RUN_TEST(a_body_rests_on_a_shape_of_a_group);
    RUN_TEST(every_shape_of_a_tile_is_drawn);
    RUN_TEST(queries_match_the_oracle_under_every_flip);
    RUN_TEST(casts_and_moves_match_the_oracle_under_every_flip);
    RUN_TEST(seams_between_shapes_never_snag);
    RUN_TEST(no_ray_leaks_between_the_shapes_of_a_tile);
    RUN_TEST(a_refused_table_names_the_tile_and_the_cause);
}
