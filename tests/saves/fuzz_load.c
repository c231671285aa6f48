/* Loads the input as a world and as a character, once its length and checksum are mended. A refusal must change
   nothing. Whatever is accepted must be valid, stay valid through play, and save and load again.
   The two words that mending overwrites choose the world to load into, and the play. */
#include "../fuzz/check.h"
#include "../support/fair.h"
#include "../support/save_format.h"
#include "forger.h"

#include <math.h>
#include <string.h>

enum { MOST_CELLS = 4096, MOST_CELL_BYTES = 65536, MOST_NEEDED = 1024, HERO_MARK = 0x63626161 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

/* Everything that one input allocates. Each block is exactly as large as it must be, so that ASan sees past its end. */
static void *blocks[4 * FAIR_COLLIDERS];
static size_t block_count;

static void *allocate(size_t size) {
    CHECK(block_count < sizeof blocks / sizeof *blocks);
    void *block = blocks[block_count++] = malloc(size ? size : 1);
    CHECK(block != NULL);
    return block;
}

static void *copy_of(const void *data, size_t size) { return memcpy(allocate(size), data, size); }

static aabb2d_world *new_world(const aabb2d_world_desc *desc) {
    const size_t size = aabb2d_world_size(desc);
    aabb2d_world *world = aabb2d_world_init(memset(allocate(size), 0xA5, size), size, desc);
    CHECK(world != NULL);
    return world;
}

/* A fair in full swing, for loads to overwrite and for forged characters to walk in. */
static fair busy_fair(size_t *size) {
    static AABB2D_WORLD_MEMORY(memory, FAIR_COLLIDERS);
    static fair first;
    const aabb2d_world_desc desc = fair_desc(0);
    *size = aabb2d_world_size(&desc);
    if (!first.world) {
        first = fair_open(aabb2d_world_init(&memory, sizeof memory, &desc), 0, FAIR_EVERYTHING);
        fair_play(&first, 35 * FAIR_STEPS + FAIR_UPDATE);
    }
    fair game = first;
    game.world = copy_of(&memory, *size);
    return game;
}

static bool load_or_change_nothing(aabb2d_world *world, size_t world_size, const uint8_t *data, size_t size) {
    char *before = copy_of(world, world_size);
    clear_refusals();
    if (aabb2d_load(world, data, size)) return true;
    const char *error = aabb2d_last_error(world);
    CHECK(refusal_count() == 1 && error && strcmp(error, last_refusal()) == 0);
    memcpy(before + (error - (const char *)world), error, strlen(error) + 1);
    CHECK(memcmp(before, world, world_size) == 0);
    return false;
}

static bool bind_cells(aabb2d_world *world, aabb2d_id id, const aabb2d_tilemap_desc *map, rng *random) {
    const int64_t row_bytes = map->cell_bits == 1 ? (map->columns + 7) / 8
                                                  : (map->columns - 1) * (int64_t)map->cell_stride + map->cell_bits / 8;
    const int64_t to_last_row = (map->rows - 1) * (int64_t)map->row_stride, size = llabs(to_last_row) + row_bytes;
    if (map->columns * (int64_t)map->rows > MOST_CELLS || size > MOST_CELL_BYTES || map->tile_count > FAIR_TILE_COUNT)
        return false;
    uint8_t *cells = allocate((size_t)size);
    for (int64_t i = 0; i < size; i++) cells[i] = (uint8_t)(i % 4 ? 0 : rng_int(random, 0, FAIR_TILE_COUNT));
    const aabb2d_tile *tiles = map->tile_count ? copy_of(fair_tiles, (size_t)map->tile_count * sizeof *tiles) : NULL;
    return aabb2d_rebind_tilemap(world, id, cells + (to_last_row < 0 ? -to_last_row : 0), tiles);
}

/* As a careful game would: it reads each layout, and removes a tilemap that it cannot serve. */
static void serve_tilemaps(aabb2d_world *world, rng *random) {
    static aabb2d_id ids[MOST_NEEDED];
    const int count = aabb2d_colliders(world, ids, MOST_NEEDED, NULL);
    for (int i = 0; i < count; i++) {
        aabb2d_tilemap_desc map;
        if (!aabb2d_get_tilemap(world, ids[i], &map) || map.cells) continue;
        if (i >= FAIR_COLLIDERS || !bind_cells(world, ids[i], &map, random)) CHECK(aabb2d_remove(world, ids[i]));
    }
}

static bool is_finite(aabb2d_vec vec) { return isfinite(vec.x) && isfinite(vec.y); }

static void check_line(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *context) {
    (void)color, (void)context;
    CHECK(is_finite(*from) && is_finite(*to));
}

static void ask_about(const aabb2d_world *world, aabb2d_id id, aabb2d_id other, aabb2d_vec way) {
    static const aabb2d_filter everything = {.includes_triggers = true, .includes_start = true};
    const aabb2d_shape probe = aabb2d_shape_circle(0, 0, 5);
    const aabb2d_vec at = aabb2d_position(world, id);
    aabb2d_hit hit;
    aabb2d_nearest nearest;
    aabb2d_contact contact;
    aabb2d_event events[4];
    if (aabb2d_cast_shape(world, &probe, at, way, &everything, &hit))
        CHECK(aabb2d_exists(world, hit.id) && is_finite(hit.normal) && is_finite(hit.point));
    if (aabb2d_query_nearest(world, at, 50, NULL, &nearest)) CHECK(isfinite(nearest.distance));
    if (aabb2d_contact_between(world, id, other, &contact)) CHECK(is_finite(contact.normal) && isfinite(contact.depth));
    aabb2d_query_point(world, at, &everything, NULL, 0, NULL);
    aabb2d_contacts(world, id, events, 4, NULL);
}

/* The fair leaves its scenery alone. This does not. */
static void disturb(aabb2d_world *world, rng *random) {
    aabb2d_id ids[FAIR_COLLIDERS];
    const int count = aabb2d_colliders(world, ids, FAIR_COLLIDERS, NULL);
    if (count == 0) return;
    const aabb2d_id id = ids[rng_int(random, 0, count - 1)], other = ids[rng_int(random, 0, count - 1)];
    const float x = rng_float(random, -40, 40);
    const aabb2d_vec way = {x, rng_float(random, -40, 40)};
    ask_about(world, id, other, way);
    switch (rng_int(random, 0, 7)) {
    case 0:
        CHECK(aabb2d_remove(world, id));
        break;
    case 1:
        aabb2d_attach(world, id, rng_one_in(random, 3) ? 0 : other);
        break;
    case 2:
        aabb2d_set_enabled(world, id, rng_one_in(random, 2));
        break;
    case 3:
        aabb2d_set_angle(world, id, x / 8);
        break;
    case 4:
        aabb2d_set_position(world, id, aabb2d_position(world, other));
        break;
    case 5:
        aabb2d_move_character(world, &(aabb2d_character){.id = id, .step_height = 4}, way);
        break;
    default: {
        const aabb2d_move_desc desc = {.push_layers = ~0u, .carries_riders = true, .turn = x > 20 ? 0.1f : 0};
        CHECK(is_finite(aabb2d_move(world, id, way, &desc).position));
    }
    }
}

static void check_events(const aabb2d_world *world) {
    int count = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    for (int i = 0; i < count; i++)
        CHECK(is_finite(events[i].normal) && is_finite(events[i].point) && isfinite(events[i].speed));
}

static void check_saves_again(const aabb2d_world *world) {
    const size_t size = aabb2d_save(world, NULL, 0);
    uint8_t *bytes = allocate(size);
    aabb2d_world_desc needs;
    CHECK(aabb2d_save(world, bytes, size) == size && aabb2d_saved_desc(bytes, size, &needs));
    aabb2d_world *twin = new_world(&needs);
    CHECK(aabb2d_load(twin, bytes, size) && aabb2d_validate(twin));
}

/* No record may outlive its owner. */
static void check_empties(aabb2d_world *world) {
    for (aabb2d_id id; aabb2d_colliders(world, &id, 1, NULL);) CHECK(aabb2d_remove(world, id));
    aabb2d_update(world, 1.0f / 60);
    const aabb2d_stats stats = aabb2d_world_stats(world);
    CHECK(stats.shapes.used + stats.extras.used + stats.bodies.used + stats.sleeping_bodies == 0);
    CHECK(aabb2d_validate(world));
}

static void play_on(fair *game, rng *random) {
    for (int steps = rng_int(random, 1, 3) * FAIR_STEPS; steps > 0; steps--) {
        if (rng_one_in(random, 2)) disturb(game->world, random);
        fair_play(game, 1);
        check_events(game->world);
        CHECK(aabb2d_validate(game->world));
    }
    if (rng_one_in(random, 8)) CHECK(aabb2d_draw(game->world, &(aabb2d_draw_desc){.line = check_line}));
    check_saves_again(game->world);
    check_empties(game->world);
}

static void try_as_world(const uint8_t *data, size_t size, rng *random) {
    size_t world_size = 0;
    fair game = busy_fair(&world_size);
    aabb2d_world_desc needs;
    const bool is_sound = aabb2d_saved_desc(data, size, &needs), is_least = is_sound && rng_one_in(random, 3);
    if (is_sound) CHECK((size_t)needs.max_colliders <= size / 4);
    if (is_sound && needs.max_colliders > MOST_NEEDED) return;
    if (is_least) {
        game.world = new_world(&needs);
        world_size = aabb2d_world_size(&needs);
    }
    if (!load_or_change_nothing(game.world, world_size, data, size)) {
        CHECK(!is_sound || (!is_least && strstr(last_refusal(), "too large")));
        return;
    }
    CHECK(is_sound && aabb2d_validate(game.world));
    check_saves_again(game.world);
    serve_tilemaps(game.world, random);
    game.seed = rng_next(random);
    game.step = (uint32_t)rng_int(random, 0, 64 * FAIR_STEPS);
    play_on(&game, random);
}

static void try_as_character(const uint8_t *data, size_t size, rng *random) {
    size_t world_size = 0;
    fair game = busy_fair(&world_size);
    aabb2d_character *hero = &game.heroes[0];
    const void *before = copy_of(hero, sizeof *hero);
    if (!aabb2d_load_character(hero, data, size)) {
        CHECK(memcmp(before, (const void *)hero, sizeof *hero) == 0);
        return;
    }
    CHECK(aabb2d_save_character(hero, NULL, 0) <= size);
    if (!aabb2d_exists(game.world, hero->id)) hero->id = game.heroes[rng_int(random, 1, FAIR_HERO_COUNT - 1)].id;
    for (int frame = 0; frame < 3; frame++) {
        fair_play(&game, FAIR_STEPS);
        CHECK(is_finite(hero->velocity) && is_finite(hero->floor_velocity) && aabb2d_validate(game.world));
    }
    check_saves_again(game.world);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    uint8_t *data = copy_of(input, size);
    const bool has_preamble = size / 4 >= SAVE_PREAMBLE_WORDS;
    rng random = {has_preamble ? (uint64_t)save_word(data, SAVE_LENGTH) << 32 | save_word(data, SAVE_CHECKSUM) : 0};
    mend_save(data, size);
    if (!has_preamble || save_word(data, SAVE_MARK) == HERO_MARK) try_as_character(data, size, &random);
    try_as_world(data, size, &random);
    while (block_count > 0) free(blocks[--block_count]);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    rng random = {seed};
    size_t changed = 0;
    if (rng_one_in(&random, size < 64 ? 2 : 200)) {
        changed = make_true_save(&random, data, capacity);
    } else if (!rng_one_in(&random, 8)) {
        changed = forge_records(&random, data, size, capacity);
    }
    return changed ? changed : LLVMFuzzerMutate(data, size, capacity);
}
