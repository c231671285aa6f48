/* A filter that accepts everything changes nothing. Two copies of a world are driven side by side, with and without
   one, and compared bit for bit. */
#include "fixture.h"
#include "random.h"

#include <string.h>

enum { COLUMNS = 24, ROWS = 20, ACTORS = 4, FRAMES = 150, CAPACITY = 96 };
enum { AIR, ROCK, ICE, GHOST, LEDGE, RAMP, COIN, BELT, TILE_KINDS };

typedef struct scene {
    rng random;
    float unit;  /* the side of a cell */
    float grain; /* what sizes and speeds are multiples of, so that corners meet exactly; 0 for any */
    aabb2d_vec origin;
    aabb2d_vec ramp[3];
    aabb2d_tile tiles[TILE_KINDS];
    uint8_t bytes[2][ROWS][COLUMNS];
    uint16_t shorts[2][ROWS][COLUMNS];
    aabb2d_character plain[ACTORS], filtered[ACTORS];
    aabb2d_world *plain_world, *filtered_world;
    AABB2D_WORLD_MEMORY(memory, CAPACITY)[2];
} scene;

static scene the_scene;

static bool accept_all(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    return (void)world, (void)item, (void)context, true;
}

static const aabb2d_filter everything = {.accept = accept_all};

/* ---- Building ---- */

/* A length of so many cells, or near it on the grain. */
static float length(scene *s, float least, float most) {
    const float cells = rng_float(&s->random, least, most);
    return s->unit * (s->grain > 0 ? (float)(int)(cells / s->grain) * s->grain : cells);
}

static aabb2d_vec lengths(scene *s, float least, float most) {
    const float x = length(s, least, most);
    return vec(x, length(s, least, most));
}

static aabb2d_vec any_place(scene *s) {
    const aabb2d_vec offset = lengths(s, -1, ROWS);
    return vec(s->origin.x + offset.x, s->origin.y + offset.y);
}

static void make_table(scene *s) {
    s->ramp[0] = vec(0, s->unit);
    s->ramp[1] = vec(s->unit, 0);
    s->ramp[2] = vec(s->unit, s->unit);
    for (int kind = ROCK; kind < TILE_KINDS; kind++) s->tiles[kind].type = AABB2D_TILE_FULL;
    s->tiles[ICE].material.friction = 0.25f;
    s->tiles[GHOST].layer = 2;
    s->tiles[LEDGE].one_way = vec(0, -1);
    s->tiles[RAMP] = (aabb2d_tile){.type = AABB2D_TILE_POLYGON, .count = 3, .points = s->ramp};
    s->tiles[COIN].is_trigger = true;
    s->tiles[BELT].material.surface_velocity = vec(s->unit, 0);
    if (!rng_one_in(&s->random, 8)) return;
    s->tiles[AIR] = s->tiles[ROCK];
    s->tiles[ROCK].type = AABB2D_TILE_EMPTY;
}

static void add_tilemap(scene *s, int index, int sparseness) {
    const bool has_table = rng_one_in(&s->random, 2), is_wide = rng_one_in(&s->random, 4);
    const bool is_inverted = has_table && s->tiles[AIR].type == AABB2D_TILE_FULL;
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) {
            const bool is_border = index == 0 && (x == 0 || y == 0 || x == COLUMNS - 1 || y == ROWS - 1);
            const bool extends = x > 0 && s->bytes[index][y][x - 1] == !is_inverted && rng_one_in(&s->random, 2);
            int value = (is_border || extends || rng_one_in(&s->random, sparseness)) != is_inverted;
            if (rng_one_in(&s->random, 40)) value = rng_int(&s->random, ICE, TILE_KINDS);
            s->shorts[index][y][x] = s->bytes[index][y][x] = (uint8_t)value;
        }
    aabb2d_add_tilemap(s->plain_world,
                       &(aabb2d_tilemap_desc){.cells = is_wide ? (void *)s->shorts[index] : (void *)s->bytes[index],
                                              .cell_bits = is_wide ? 16 : 8,
                                              .columns = COLUMNS,
                                              .rows = ROWS,
                                              .tile_size = {s->unit, s->unit},
                                              .position = s->origin,
                                              .tiles = has_table ? s->tiles : NULL,
                                              .tile_count = has_table ? TILE_KINDS : 0,
                                              .layer = (uint32_t)index + 1,
                                              .material.bounce = 0.5f});
}

static void add_clutter(scene *s, int count) {
    for (int i = 0; i < count; i++) {
        const aabb2d_vec sides = rng_one_in(&s->random, 6) ? lengths(s, 0.25f, 9) : lengths(s, 0.25f, 1);
        aabb2d_collider_desc desc = {.position = any_place(s)};
        desc.shape = rng_one_in(&s->random, 5) ? aabb2d_shape_circle(0, 0, sides.x / 2)
                                               : aabb2d_shape_rect(0, 0, sides.x, sides.y);
        desc.is_trigger = rng_one_in(&s->random, 4);
        desc.layer = (uint32_t)rng_int(&s->random, 1, 2);
        aabb2d_add(s->plain_world, &desc);
    }
}

static aabb2d_character add_actor(scene *s, uint32_t group) {
    static const aabb2d_vec ups[4] = {{0, 3}, {-1, 0}, {1, 0}, {0.1f, -1}};
    const aabb2d_vec corner = lengths(s, -1, 0), sides = lengths(s, 0.25f, 2);
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_ACTOR, .group = group, .position = any_place(s)};
    desc.shape = aabb2d_shape_rect(corner.x, corner.y, sides.x, sides.y);
    desc.ignore = rng_one_in(&s->random, 3) ? 2 : 0;
    desc.reports_touches = rng_one_in(&s->random, 16);
    aabb2d_character character = {.id = aabb2d_add(s->plain_world, &desc)};
    if (rng_one_in(&s->random, 4)) character.up = ups[rng_int(&s->random, 0, 3)];
    if (rng_one_in(&s->random, 4)) character.max_slope_degrees = rng_float(&s->random, 1, 85);
    if (rng_one_in(&s->random, 4)) character.step_height = length(s, 0, 1.25f);
    if (rng_one_in(&s->random, 6)) character.corner_slip = length(s, 0, 0.5f);
    character.inherits_floor_velocity = rng_one_in(&s->random, 4);
    return character;
}

static scene *make_scene(uint64_t seed) {
    static const float units[4] = {16, 16, 1, 0.1f}, grains[4] = {0, 0, 0.125f, 0.25f};
    static const float distances[6] = {0, 0, -10, -10, 900, 30000};
    scene *s = &the_scene;
    memset(s, 0, offsetof(scene, memory));
    s->random.state = seed;
    s->unit = units[rng_int(&s->random, 0, 3)];
    s->grain = grains[rng_int(&s->random, 0, 3)];
    s->origin.x = s->unit * distances[rng_int(&s->random, 0, 5)];
    s->origin.y = s->unit * distances[rng_int(&s->random, 0, 5)];
    s->plain_world =
        aabb2d_world_init(&s->memory[0], sizeof s->memory[0], &(aabb2d_world_desc){.max_colliders = CAPACITY});
    make_table(s);
    add_tilemap(s, 0, 12);
    if (rng_one_in(&s->random, 5)) add_tilemap(s, 1, 60);
    if (rng_one_in(&s->random, 3)) add_clutter(s, rng_int(&s->random, 1, 60));
    const uint32_t group = !rng_one_in(&s->random, 3);
    for (int i = 0; i < ACTORS; i++) {
        s->filtered[i] = s->plain[i] = add_actor(s, group);
        s->filtered[i].filter = &everything;
    }
    s->memory[1] = s->memory[0];
    s->filtered_world = (aabb2d_world *)&s->memory[1];
    return s;
}

/* ---- Comparing ---- */

#define SAME_BITS(a, b, type, first, last)                                                        \
    (memcmp((const char *)(a) + offsetof(type, first), (const char *)(b) + offsetof(type, first), \
            offsetof(type, last) + sizeof((a)->last) - offsetof(type, first)) == 0)

static bool same_hit(const aabb2d_hit *a, const aabb2d_hit *b) { return SAME_BITS(a, b, aabb2d_hit, id, is_crushed); }

static enum greatest_test_res characters_agree(const aabb2d_character *a, const aabb2d_character *b) {
    ASSERT(SAME_BITS(a, b, aabb2d_character, id, drops_through));
    ASSERT(SAME_BITS(a, b, aabb2d_character, on_floor, was_crushed));
    ASSERT(same_hit(&a->floor_hit, &b->floor_hit));
    ASSERT(same_hit(&a->wall_hit, &b->wall_hit));
    ASSERT(same_hit(&a->ceiling_hit, &b->ceiling_hit));
    ASSERT(SAME_BITS(a, b, aabb2d_character, floor_velocity, listed_count));
    PASS();
}

static enum greatest_test_res end_frame(scene *s) {
    ASSERT_EQ(aabb2d_world_hash(s->filtered_world), aabb2d_world_hash(s->plain_world));
    aabb2d_pair pairs[2][CAPACITY];
    const int count = aabb2d_pairs(s->filtered_world, pairs[0], CAPACITY, NULL);
    ASSERT_EQ(count, aabb2d_pairs(s->plain_world, pairs[1], CAPACITY, NULL));
    ASSERT_MEM_EQ(pairs[0], pairs[1], (size_t)count * sizeof(aabb2d_pair));
    aabb2d_update(s->plain_world, 1);
    aabb2d_update(s->filtered_world, 1);
    const aabb2d_id id = s->plain[rng_int(&s->random, 0, ACTORS - 1)].id;
    const aabb2d_vec place = any_place(s);
    if (!rng_one_in(&s->random, 10)) PASS();
    aabb2d_set_position(s->plain_world, id, place);
    aabb2d_set_position(s->filtered_world, id, place);
    PASS();
}

/* ---- Properties ---- */

/* Runs, idles, jumps and dashes under gravity, in cells a step. */
static aabb2d_vec steer(scene *s, const aabb2d_character *character) {
    const aabb2d_vec given = character->up;
    const aabb2d_vec up = given.x * given.x == 1 ? given : vec(0, given.y > 0 ? 1 : -1);
    float rise = character->velocity.x * up.x + character->velocity.y * up.y - s->unit / 16;
    float run = character->velocity.y * up.x - character->velocity.x * up.y;
    if (rng_one_in(&s->random, run == 0 ? 2 : 12))
        run = rng_one_in(&s->random, 8) ? length(s, -2, 2) : length(s, -0.4f, 0.4f);
    if (rng_one_in(&s->random, character->on_floor ? 12 : 60)) rise = length(s, 0, 1);
    return vec(rise * up.x - run * up.y, rise * up.y + run * up.x);
}

static enum greatest_test_res steps_agree(uint64_t seed) {
    scene *s = make_scene(seed);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < ACTORS; i++) {
            const aabb2d_vec velocity = s->filtered[i].velocity = s->plain[i].velocity = steer(s, &s->plain[i]);
            if (rng_one_in(&s->random, 16)) {
                ASSERT(aabb2d_move_character(s->plain_world, &s->plain[i], velocity));
                ASSERT(aabb2d_move_character(s->filtered_world, &s->filtered[i], velocity));
            } else {
                ASSERT(aabb2d_move_and_slide(s->plain_world, &s->plain[i], 1));
                ASSERT(aabb2d_move_and_slide(s->filtered_world, &s->filtered[i], 1));
            }
            CHECK_CALL(characters_agree(&s->plain[i], &s->filtered[i]));
        }
        CHECK_CALL(end_frame(s));
    }
    PASS();
}

static enum greatest_test_res moves_agree(uint64_t seed) {
    scene *s = make_scene(seed);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < ACTORS; i++) {
            aabb2d_vec *delta = &s->plain[i].velocity;
            if (rng_one_in(&s->random, 3)) *delta = lengths(s, -1, 1);
            const aabb2d_move_result plain = aabb2d_move(s->plain_world, s->plain[i].id, *delta, NULL);
            const aabb2d_move_result filtered =
                aabb2d_move(s->filtered_world, s->plain[i].id, *delta, &(aabb2d_move_desc){.filter = &everything});
            ASSERT(SAME_BITS(&plain, &filtered, aabb2d_move_result, position, is_refused));
        }
        CHECK_CALL(end_frame(s));
    }
    PASS();
}

static enum greatest_test_res queries_agree(uint64_t seed) {
    const scene *s = make_scene(seed);
    add_clutter(&the_scene, CAPACITY - 66);
    for (int i = 0; i < FRAMES; i++) {
        const aabb2d_vec origin = any_place(&the_scene), delta = lengths(&the_scene, -12, 12),
                         sides = lengths(&the_scene, 0, 4);
        const aabb2d_box box = aabb2d_box_from_corner(origin.x, origin.y, sides.x, sides.y);
        aabb2d_hit plain = {0}, filtered = {0};
        ASSERT_EQ(aabb2d_cast_ray(s->plain_world, origin, delta, &everything, &filtered),
                  aabb2d_cast_ray(s->plain_world, origin, delta, NULL, &plain));
        ASSERT(same_hit(&plain, &filtered));
        aabb2d_item items[2][CAPACITY];
        const int count = aabb2d_query_box(s->plain_world, box, &everything, items[0], CAPACITY, NULL);
        ASSERT_EQ(count, aabb2d_query_box(s->plain_world, box, NULL, items[1], CAPACITY, NULL));
        ASSERT_MEM_EQ(items[0], items[1], (size_t)count * sizeof(aabb2d_item));
    }
    PASS();
}

TEST a_filter_that_accepts_everything_changes_no_step(void) {
    CHECK_CALL(for_each_seed(steps_agree, 400));
    PASS();
}

TEST a_filter_that_accepts_everything_changes_no_move(void) {
    CHECK_CALL(for_each_seed(moves_agree, 200));
    PASS();
}

TEST a_filter_that_accepts_everything_changes_no_query(void) {
    CHECK_CALL(for_each_seed(queries_agree, 200));
    PASS();
}

/* ---- Scenes ---- */

TEST a_rider_that_has_moved_since_one_lift_is_carried_by_the_next(void) {
    for (int is_filtered = 0; is_filtered < 2; is_filtered++) {
        aabb2d_world *world = fresh_world(4);
        const aabb2d_id rider = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 8, 8);
        const aabb2d_id first = add_box(world, AABB2D_KIND_PLATFORM, -8, 8, 32, 4);
        const aabb2d_vec start = aabb2d_position(world, rider);
        aabb2d_move(world, first, vec(2, 0), NULL);
        aabb2d_remove(world, first);
        aabb2d_move(world, rider, vec(1, 0), &(aabb2d_move_desc){.filter = is_filtered ? &everything : NULL});
        const aabb2d_id second = add_box(world, AABB2D_KIND_PLATFORM, -8, 8, 32, 4);
        aabb2d_move(world, second, vec(4, 0), NULL);
        ASSERT_VEC_EQ(start.x + 7, start.y, aabb2d_position(world, rider));
    }
    PASS();
}

TEST a_ray_that_reaches_a_box_and_a_cell_together_names_the_same_one_with_or_without_a_filter(void) {
    static const uint8_t cells[8][8] = {[7] = {1, 1, 1, 1, 1, 1, 1, 1}};
    const aabb2d_tilemap_desc map = {.cells = cells, .columns = 8, .rows = 8, .tile_size = {16, 16}};
    for (int is_box_first = 0; is_box_first < 2; is_box_first++) {
        aabb2d_world *world = fresh_world(4);
        if (!is_box_first) aabb2d_add_tilemap(world, &map);
        add_box(world, AABB2D_KIND_STATIC, 32, 112, 16, 16);
        if (is_box_first) aabb2d_add_tilemap(world, &map);
        aabb2d_hit plain = {0}, filtered = {0};
        ASSERT(aabb2d_cast_ray(world, vec(36, 96), vec(8, 32), NULL, &plain));
        ASSERT(aabb2d_cast_ray(world, vec(36, 96), vec(8, 32), &everything, &filtered));
        ASSERT_VEC_EQ(40, 112, plain.point);
        ASSERT(same_hit(&plain, &filtered));
    }
    PASS();
}

SUITE(neutral_filter) {
    RUN_TEST(a_rider_that_has_moved_since_one_lift_is_carried_by_the_next);
    RUN_TEST(a_ray_that_reaches_a_box_and_a_cell_together_names_the_same_one_with_or_without_a_filter);
    RUN_TEST(a_filter_that_accepts_everything_changes_no_step);
    RUN_TEST(a_filter_that_accepts_everything_changes_no_move);
    RUN_TEST(a_filter_that_accepts_everything_changes_no_query);
}
