/* A soak of closed cabins that travel and turn, with characters and bodies inside. The oracle knows only the cabin's
   rectangle. Nobody may be crushed, sink into a wall or a fellow passenger, get out, or set off a trigger.

   The usual seeds make 10,000 moves of a cabin, so `make guarantees SCALE=1000 ARGS='-s cabins'` makes 10 million. */
#include "motion.h"
#include "oracle.h"
#include "random.h"

#include <math.h>
#include <stdio.h>

enum { SEEDS = 25, FRAMES = 100, MOST_PASSENGERS = 14, SIDES = 4 };
enum { OPEN_OUTLINE, CLOSED_OUTLINE, PIECES, TILEMAP, FORMS };
enum { LAYER_PASSENGER = 2, LAYER_SHELF = 4, TILE = 16, BERTH = 24, MOST_CELLS = 32 };

static const double deepest = 1.5; /* tolerances: one, and the rounding of turned corners */
static const float slit = 2;       /* a closed outline is a ring that is cut through, in the middle of its roof */
static const float clearance = 2;  /* from a trigger to the nearest place where a passenger can be */
static const aabb2d_vec outward[SIDES] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};

typedef struct passenger {
    aabb2d_collider_desc desc; /* its position is its centre, as last judged */
    aabb2d_character character;
    float speed;
} passenger;

/* Lengths are in pixels unless they are the world's, which are `unit` times as long. */
typedef struct cabin {
    rng random;
    aabb2d_world *world;
    bool turns, has_whole_pixels, is_one_way, has_extras;
    int form, count;
    float unit, thickness;
    aabb2d_vec half, home; /* of the inside, which is centred on the cabin's pivot; where that began, in the world */
    aabb2d_vec pivot_offset;
    aabb2d_id id, air;
    passenger passengers[MOST_PASSENGERS];

    int frame;
    const char *phase;
    aabb2d_vec delta;
    float turn;
} cabin;

static cabin it;

static float between(float low, float high) { return rng_float(&it.random, low, high); }
static float magnitude(float low, float high) { return low * powf(high / low, between(0, 1)); }
static bool one_in(int times) { return rng_one_in(&it.random, times); }
static aabb2d_vec scaled(float x, float y) { return vec(x * it.unit, y * it.unit); }
static bool is_body(const passenger *who) { return who->desc.kind == AABB2D_KIND_BODY; }

/* ---- Building ---- */

static aabb2d_shape scaled_rect(float x, float y, float width, float height) {
    return aabb2d_shape_rect(x * it.unit, y * it.unit, width * it.unit, height * it.unit);
}

/* A slab along one side, from `gap` outside it, that runs on past both corners. */
static aabb2d_shape slab(int side, float gap, float thickness) {
    const aabb2d_vec out = outward[side], far = {it.half.x + gap + thickness, it.half.y + gap + thickness};
    return scaled_rect(out.x > 0 ? far.x - thickness : -far.x, out.y > 0 ? far.y - thickness : -far.y,
                       out.x != 0 ? thickness : 2 * far.x, out.y != 0 ? thickness : 2 * far.y);
}

static aabb2d_vec open_side(int side) { return it.is_one_way ? vec(-outward[side].x, -outward[side].y) : vec(0, 0); }

static aabb2d_id add_piece(aabb2d_collider_desc desc, aabb2d_id parent) {
    desc.position = it.home;
    const aabb2d_id id = aabb2d_add(it.world, &desc);
    if (parent != 0) aabb2d_attach(it.world, id, parent);
    return id;
}

static void build_of_pieces(void) {
    const int first = rng_int(&it.random, 0, SIDES - 1);
    aabb2d_id last = 0;
    for (int i = 0; i < SIDES; i++) {
        const int side = (first + i) % SIDES;
        const aabb2d_collider_desc wall = {.kind = AABB2D_KIND_PLATFORM,
                                           .shape = slab(side, 0, it.thickness),
                                           .one_way = open_side(side),
                                           .material.friction = between(0, 1)};
        last = add_piece(wall, one_in(2) ? last : it.id);
        if (i == 0) it.id = last;
    }
}

static void build_of_an_outline(void) {
    const float x = it.half.x, y = it.half.y, far_x = x + it.thickness, far_y = y + it.thickness, cut = slit / 2;
    aabb2d_vec loop[] = {{-x, -y}, {-x, y}, {x, y}, {x, -y}, {-x, -y}};
    aabb2d_vec ring[] = {{-cut, -y},     {-x, -y},        {-x, y},          {x, y},
                         {x, -y},        {cut, -y},       {cut, -far_y},    {far_x, -far_y},
                         {far_x, far_y}, {-far_x, far_y}, {-far_x, -far_y}, {-cut, -far_y}};
    const bool is_closed = it.form == CLOSED_OUTLINE;
    aabb2d_vec *points = is_closed ? ring : loop;
    const int count = is_closed ? COUNT_OF(ring) : COUNT_OF(loop);
    for (int i = 0; i < count; i++) points[i] = scaled(points[i].x, points[i].y);
    it.id = aabb2d_add_outline(it.world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM, .position = it.home},
                               points, count, is_closed);
}

/* A ring of walls in a ring of triggers. */
static void build_of_tiles(void) {
    enum { AIR, CORNER, SPIKES, WALLS, VALUES = WALLS + SIDES };
    static uint8_t cells[MOST_CELLS * MOST_CELLS];
    static aabb2d_tile tiles[VALUES] = {
        [CORNER] = {.type = AABB2D_TILE_FULL}, [SPIKES] = {.type = AABB2D_TILE_FULL, .is_trigger = true}};
    const int columns = 2 * (int)it.half.x / TILE + 4, rows = 2 * (int)it.half.y / TILE + 4;
    for (int side = 0; side < SIDES; side++)
        tiles[WALLS + side] = (aabb2d_tile){.type = AABB2D_TILE_FULL, .one_way = open_side(side)};
    for (int i = 0; i < columns * rows; i++) {
        const int to_edge[SIDES] = {rows - 1 - i / columns, i % columns, i / columns, columns - 1 - i % columns};
        cells[i] = AIR;
        for (int side = 0; side < SIDES && cells[i] != SPIKES; side++) {
            if (to_edge[side] == 0) cells[i] = SPIKES;
            if (to_edge[side] == 1) cells[i] = (uint8_t)(cells[i] == AIR ? WALLS + side : CORNER);
        }
    }
    it.pivot_offset = scaled(it.half.x + 2 * TILE, it.half.y + 2 * TILE);
    it.id = aabb2d_add_tilemap(
        it.world, &(aabb2d_tilemap_desc){.cells = cells,
                                         .columns = columns,
                                         .rows = rows,
                                         .tile_size = scaled(TILE, TILE),
                                         .position = {it.home.x - it.pivot_offset.x, it.home.y - it.pivot_offset.y},
                                         .tiles = tiles,
                                         .tile_count = VALUES,
                                         .kind = AABB2D_KIND_PLATFORM});
}

/* Spikes behind the walls, which nobody can reach; air, which nobody can leave; and a one-way shelf. */
static void attach_extras(void) {
    for (int side = 0; side < SIDES; side++)
        add_piece((aabb2d_collider_desc){.shape = slab(side, clearance, 4), .is_trigger = true}, it.id);
    const aabb2d_shape inside = scaled_rect(-it.half.x, -it.half.y, 2 * it.half.x, 2 * it.half.y);
    it.air = add_piece((aabb2d_collider_desc){.shape = inside, .is_trigger = true}, it.id);
    add_piece((aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM,
                                     .shape = scaled_rect(-it.half.x, it.half.y - 28, it.half.x, 2),
                                     .layer = LAYER_SHELF,
                                     .one_way = {0, -1}},
              it.id);
}

/* Returns the longest line across it. */
static float choose_passenger(passenger *who) {
    const float width = (float)(2 * rng_int(&it.random, 4, 7)), height = (float)(2 * rng_int(&it.random, 7, 10));
    const int figure = rng_int(&it.random, 0, FIGURE_COUNT - 1);
    const float end = figure == FIGURE_CAPSULE ? (height - width) / 2 * it.unit : 0;
    who->desc = (aabb2d_collider_desc){.kind = one_in(3) ? AABB2D_KIND_BODY : AABB2D_KIND_ACTOR,
                                       .shape = figure == FIGURE_BOX
                                                    ? scaled_rect(-width / 2, -height / 2, width, height)
                                                    : aabb2d_shape_capsule(0, -end, 0, end, width / 2 * it.unit),
                                       .layer = LAYER_PASSENGER};
    who->desc.material.friction = between(0, 1);
    who->desc.material.bounce = one_in(4) ? 0.5f : 0;
    who->character.is_whole_pixel = it.has_whole_pixels && !one_in(4);
    who->character.push_layers = one_in(3) ? LAYER_PASSENGER : 0;
    who->character.carries_riders = one_in(3);
    who->character.inherits_floor_velocity = one_in(4);
    who->character.step_height = one_in(3) ? 3 * it.unit : 0;
    who->character.corner_slip = one_in(3) ? 3 * it.unit : 0;
    return hypotf(width, height);
}

static void board(passenger *who, int place) {
    const int columns = (int)fminf(2 * it.half.x / BERTH, 5), column = place % columns, row = place / columns;
    const aabb2d_vec berth =
        scaled(BERTH * ((float)column + 0.5f) - it.half.x, it.half.y - BERTH * ((float)row + 0.5f));
    who->desc.position = vec(it.home.x + berth.x, it.home.y + berth.y);
    who->character.id = aabb2d_add(it.world, &who->desc);
    if (!is_body(who)) aabb2d_move_character(it.world, &who->character, vec(0, 0)); /* which gives it its settings */
    if (!it.has_extras || is_body(who)) return;
    const aabb2d_collider_desc hurtbox = {.shape = aabb2d_shape_circle(0, 0, (4 - clearance) * it.unit),
                                          .position = who->desc.position,
                                          .ignore = LAYER_SHELF,
                                          .is_trigger = true};
    aabb2d_attach(it.world, aabb2d_add(it.world, &hurtbox), who->character.id);
}

/* A row from wall to wall can truly jam when the cabin turns, or when its pixels round differently. Such cabins are
   made wider than all their passengers together, so that in every cabin a crush is false. */
static void build(void) {
    static const float units[] = {1, 1.0f / 16, 0.1f, 30};
    it.unit = it.has_whole_pixels ? 1 : units[rng_int(&it.random, 0, COUNT_OF(units) - 1)];
    it.home = one_in(3) ? scaled(9000, -5000) : vec(0, 0);
    it.form = rng_int(&it.random, 0, it.turns ? PIECES : TILEMAP);
    it.is_one_way = it.form >= PIECES && one_in(2);
    it.has_extras = one_in(2);
    it.thickness = magnitude(0.5f, 20);
    it.count = one_in(3) ? MOST_PASSENGERS : rng_int(&it.random, 1, MOST_PASSENGERS);
    it.world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 64, .gravity = scaled(0, GRAVITY)});
    float row = 0;
    for (int i = 0; i < it.count; i++) row += choose_passenger(&it.passengers[i]) + 2;
    const float least_half = it.turns || it.has_whole_pixels ? ceilf(row / TILE) * TILE / 2 : 0;
    it.half.x = fmaxf(least_half, (float)(8 * rng_int(&it.random, 6, 9)));
    it.half.y = fmaxf(least_half, 2 * BERTH);
    if (it.form == TILEMAP) build_of_tiles();
    if (it.form == PIECES) build_of_pieces();
    if (it.form <= CLOSED_OUTLINE) build_of_an_outline();
    if (it.has_extras) attach_extras();
    for (int i = 0; i < it.count; i++) board(&it.passengers[i], i);
}

/* ---- Judging ---- */

/* How far a passenger reaches past one side, in the world's units. */
static double depth_in_side(const passenger *who, aabb2d_vec at, int side) {
    const aabb2d_vec corner = aabb2d_position(it.world, it.id);
    const double angle = aabb2d_angle(it.world, it.id), cosine = cos(angle), sine = sin(angle);
    const double out_x = outward[side].x * cosine - outward[side].y * sine;
    const double out_y = outward[side].x * sine + outward[side].y * cosine;
    const double x = (double)at.x - corner.x - it.pivot_offset.x, y = (double)at.y - corner.y - it.pivot_offset.y;
    const aabb2d_shape *shape = &who->desc.shape;
    double reach = -HUGE_VAL;
    for (int i = 0; i < shape->count; i++)
        reach = fmax(reach, (x + shape->points[i].x) * out_x + (y + shape->points[i].y) * out_y + shape->radius);
    const bool is_at_slit = it.form == CLOSED_OUTLINE && outward[side].y < 0 &&
                            fabs(x * cosine + y * sine) < (BERTH / 2.0 + slit) * it.unit;
    return reach - ((side % 2 ? it.half.x : it.half.y) + (is_at_slit ? slit / 2 : 0)) * (double)it.unit;
}

/* Bodies may overlap each other, as the manual says. */
static double depth_in_fellow(const passenger *who, aabb2d_vec at, const passenger *other) {
    const aabb2d_vec there = aabb2d_position(it.world, other->character.id);
    if (is_body(who) && is_body(other)) return 0;
    if (fmaxf(fabsf(at.x - there.x), fabsf(at.y - there.y)) > BERTH * it.unit) return 0;
    return -(double)oracle_distance(&who->desc.shape, at, &other->desc.shape, there);
}

static bool is_too_deep(double depth, long double tolerance, int who, const char *what, int which) {
    if (depth <= deepest * tolerance) return false;
    if (!is_surveying())
        printf("  passenger %d is %g deep in %s %d; tol is %g\n", who, depth, what, which, (double)tolerance);
    return true;
}

static enum greatest_test_res all_are_in_order(void) {
    long double tolerances[MOST_PASSENGERS];
    for (int i = 0; i < it.count; i++) {
        const passenger *who = &it.passengers[i];
        const aabb2d_vec at = aabb2d_position(it.world, who->character.id);
        tolerances[i] = oracle_tolerance(&who->desc.shape, at);
        for (int side = 0; side < SIDES; side++)
            ASSERT_FALSE(is_too_deep(depth_in_side(who, at, side), tolerances[i], i, "side", side));
        for (int j = 0; j < i; j++) {
            const double depth = depth_in_fellow(who, at, &it.passengers[j]);
            ASSERT_FALSE(is_too_deep(depth, fmaxl(tolerances[i], tolerances[j]), i, "passenger", j));
        }
        if (!is_body(who) && who->character.is_whole_pixel) ASSERT_VEC_EQ(floorf(at.x), floorf(at.y), at);
    }
    for (int i = 0; i < it.count; i++)
        it.passengers[i].desc.position = aabb2d_position(it.world, it.passengers[i].character.id);
    PASS();
}

static void describe(void) {
    static const char *const forms[FORMS] = {"an open outline", "a closed outline", "pieces", "tiles"};
    const aabb2d_vec corner = aabb2d_position(it.world, it.id);
    printf("  cabin %u of %s%s%s, unit %g, %g by %g inside; sides are floor, left, roof, right\n", (unsigned)it.id,
           forms[it.form], it.is_one_way ? ", one-way" : "", it.has_extras ? ", with extras" : "", it.unit,
           2 * it.half.x * it.unit, 2 * it.half.y * it.unit);
    printf("  frame %d, %s: it moved (%.9g, %.9g) and turned %.9g, to (%.9g, %.9g) and %.9g\n", it.frame, it.phase,
           it.delta.x, it.delta.y, it.turn, corner.x + it.pivot_offset.x, corner.y + it.pivot_offset.y,
           aabb2d_angle(it.world, it.id));
    for (int i = 0; i < it.count; i++) {
        const passenger *who = &it.passengers[i];
        const aabb2d_vec from = who->desc.position, to = aabb2d_position(it.world, who->character.id);
        const oracle_box box = oracle_bounds(&who->desc.shape, vec(0, 0));
        printf("  %2d: id %u, %s%s%s %s, %g by %g, from (%.9g, %.9g) to (%.9g, %.9g)\n", i, (unsigned)who->character.id,
               who->character.clings ? "clinging " : "",
               who->character.is_whole_pixel && !is_body(who) ? "whole-pixel " : "",
               who->desc.shape.type == AABB2D_SHAPE_BOX ? "box" : "round", is_body(who) ? "body" : "character",
               2 * (double)box.max.x, 2 * (double)box.max.y, from.x, from.y, to.x, to.y);
    }
}

/* ---- Playing ---- */

/* From a crawl to several cabins' lengths, and half a turn, in one move. It heads home when it has strayed. */
static void choose_motion(void) {
    const aabb2d_vec at = aabb2d_position(it.world, it.id);
    const bool is_jolt = one_in(6);
    const float speed = one_in(8) ? 0 : is_jolt ? magnitude(10, 400) : magnitude(0.002f, 10);
    it.delta = turned_vec(scaled(speed, 0), between(0, 2 * HALF_TURN));
    if (one_in(2)) *(one_in(2) ? &it.delta.x : &it.delta.y) = 0;
    if ((at.x - it.home.x) * it.delta.x + (at.y - it.home.y) * it.delta.y > 500 * it.unit * speed * it.unit)
        it.delta = vec(-it.delta.x, -it.delta.y);
    it.turn = !it.turns || one_in(6) ? 0 : is_jolt ? magnitude(0.1f, HALF_TURN) : magnitude(0.0005f, 0.1f);
    if (one_in(2)) it.turn = -it.turn;
}

static enum greatest_test_res move_cabin(void) {
    const bool was_jolt = hypotf(it.delta.x, it.delta.y) > 10 * it.unit || fabsf(it.turn) > 0.1f;
    if (it.frame == 0 || one_in(was_jolt ? 2 : 10)) choose_motion();
    const aabb2d_move_result result = aabb2d_move(it.world, it.id, it.delta, &(aabb2d_move_desc){.turn = it.turn});
    if (result.is_crushing && !is_surveying())
        printf("  id %u is crushed against id %u\n", (unsigned)result.crushed, (unsigned)result.crushed_against.id);
    ASSERT(!result.is_refused && !result.is_crushing);
    return all_are_in_order();
}

static enum greatest_test_res step_characters(void) {
    for (passenger *who = it.passengers; who < it.passengers + it.count; who++) {
        aabb2d_character *hero = &who->character;
        if (is_body(who)) continue;
        if (one_in(15)) who->speed = one_in(3) ? 0 : between(-200, 200) * it.unit;
        if (one_in(30)) hero->clings = one_in(3);
        hero->velocity = vec(who->speed, hero->velocity.y + GRAVITY * FRAME * it.unit);
        if (hero->on_floor && one_in(15)) hero->velocity.y = -between(50, 350) * it.unit;
        hero->drops_through = !it.is_one_way && one_in(20);
        ASSERT(aabb2d_move_and_slide(it.world, hero, FRAME));
        ASSERT(!hero->was_crushed && !hero->is_stuck);
    }
    return all_are_in_order();
}

static enum greatest_test_res update_bodies(void) {
    int count;
    aabb2d_update(it.world, FRAME);
    const aabb2d_event *events = aabb2d_events(it.world, &count);
    for (int i = 0; i < count && !is_surveying(); i++) {
        printf("  %s of id %u at id %u\n", events[i].type == AABB2D_EVENT_ENTER ? "ENTER" : "EXIT",
               (unsigned)events[i].a, (unsigned)events[i].b);
    }
    ASSERTm("a phantom event", count == 0);
    return all_are_in_order();
}

static enum greatest_test_res ride(uint64_t seed, bool turns, bool has_whole_pixels) {
    it = (cabin){.random = {4 * seed + 2 * (uint64_t)turns + has_whole_pixels},
                 .turns = turns,
                 .has_whole_pixels = has_whole_pixels,
                 .phase = "boarding"};
    build();
    ASSERT_STR_EQ("", last_refusal());
    aabb2d_update(it.world, 0);
    for (int i = 0; i < it.count && it.has_extras; i++)
        ASSERT_EQ(1, count_events(it.world, AABB2D_EVENT_ENTER, it.passengers[i].character.id, it.air));
    for (; it.frame < FRAMES; it.frame++) {
        it.phase = "in the cabin's move";
        CHECK_CALL(move_cabin());
        it.phase = "in the characters' steps";
        CHECK_CALL(step_characters());
        it.phase = "in the update";
        CHECK_CALL(update_bodies());
    }
    ASSERT_STR_EQ("", last_refusal());
    ASSERT(aabb2d_validate(it.world));
    PASS();
}

static enum greatest_test_res travelling(uint64_t seed) { return ride(seed, false, false); }
static enum greatest_test_res travelling_in_whole_pixels(uint64_t seed) { return ride(seed, false, true); }
static enum greatest_test_res turning_over(uint64_t seed) { return ride(seed, true, false); }
static enum greatest_test_res turning_over_in_whole_pixels(uint64_t seed) { return ride(seed, true, true); }

#define soak(property) run_property(__func__, property, SEEDS, describe)

TEST a_cabin_that_travels_is_safe(void) { return soak(travelling); }
TEST a_cabin_that_travels_is_safe_in_whole_pixels(void) { return soak(travelling_in_whole_pixels); }
TEST a_cabin_that_turns_is_safe(void) { return soak(turning_over); }
TEST a_cabin_that_turns_is_safe_in_whole_pixels(void) { return soak(turning_over_in_whole_pixels); }

SUITE(cabins) {
    RUN_TEST(a_cabin_that_travels_is_safe);
    RUN_TEST(a_cabin_that_travels_is_safe_in_whole_pixels);
    RUN_TEST(a_cabin_that_turns_is_safe);
    RUN_TEST(a_cabin_that_turns_is_safe_in_whole_pixels);
}
