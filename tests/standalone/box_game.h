/* A random game that uses only what AABB2D_MINIMAL keeps. Each file that includes this plays it with its own build. */
#ifndef BOX_GAME_H
#define BOX_GAME_H

#include "aabb2d.h"

#include "../support/random.h"

#include <string.h>

enum { GAME_COLLIDERS = 200, GAME_COLUMNS = 20, GAME_ROWS = 12, GAME_TILE = 16, GAME_LIST = 512 };

typedef struct box_game {
    aabb2d_world *world;
    aabb2d_character hero;
    rng random;
    uint64_t moves, steps, overlaps, casts; /* hashes of what each kind of call has returned */
    int blocked, landings, found;
} box_game;

/* What minimal.c needs of the full library, which full_build.c keeps private. */
typedef struct full_calls {
    aabb2d_world *(*world_init)(void *memory, size_t size, const aabb2d_world_desc *desc);
    aabb2d_id (*add)(aabb2d_world *world, const aabb2d_collider_desc *desc);
    bool (*attach)(aabb2d_world *world, aabb2d_id child, aabb2d_id parent);
    size_t (*save)(const aabb2d_world *world, void *out, size_t capacity);
    bool (*load)(aabb2d_world *world, const void *data, size_t size);
    uint64_t (*world_hash)(const aabb2d_world *world);
    void (*open_game)(box_game *game, int count);
    bool (*rebind_game)(box_game *game);
    void (*play_frame)(box_game *game);
} full_calls;

extern const full_calls full;

static const aabb2d_vec game_half[] = {{0, 8}, {16, 8}, {16, 16}, {0, 16}};
static const aabb2d_tile game_tiles[] = {{.type = AABB2D_TILE_EMPTY},
                                         {.type = AABB2D_TILE_FULL},
                                         {.type = AABB2D_TILE_FULL, .one_way = {0, -1}},
                                         {.type = AABB2D_TILE_POLYGON, .count = 4, .points = game_half},
                                         {.type = AABB2D_TILE_FULL, .material.surface_velocity = {30, 0}}};
/* clang-format off */
static const uint8_t game_cells[GAME_ROWS][GAME_COLUMNS] = {
    [3]  = {1, 0, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1},
    [6]  = {1, 1, 0, 0, 0, 0, 0, 3, 3, 1, 0, 0, 0, 0, 0, 2, 2, 0, 0, 1},
    [9]  = {1, 0, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1},
    [10] = {1, 0, 3, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 3, 1, 0, 0, 1},
    [11] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4, 4, 4, 4, 1, 1, 1, 1, 1, 1}};
/* clang-format on */

static uint64_t mixed(uint64_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 29;
}

static uint64_t mixed_vec(uint64_t hash, aabb2d_vec v) {
    uint32_t words[2];
    memcpy(words, &v, sizeof words);
    return mixed(mixed(hash, words[0]), words[1]);
}

static uint64_t mixed_item(uint64_t hash, aabb2d_id id, int32_t cell_x, int32_t cell_y) {
    return mixed(mixed(mixed(hash, id), (uint32_t)cell_x), (uint32_t)cell_y);
}

static uint64_t mixed_hits(uint64_t hash, const aabb2d_hit *hits, int count) {
    for (const aabb2d_hit *hit = hits; hit < hits + count; hit++) {
        hash = mixed_vec(mixed_vec(mixed_item(hash, hit->id, hit->cell_x, hit->cell_y), hit->normal), hit->point);
        hash = mixed_vec(hash, (aabb2d_vec){hit->time, hit->starts_inside});
    }
    return hash;
}

/* Half of them are whole, so that exact touches and ties are common. */
static aabb2d_vec game_vec(box_game *game, float low, float high) {
    const float x = rng_float(&game->random, low, high), y = rng_float(&game->random, low, high);
    return rng_one_in(&game->random, 2) ? (aabb2d_vec){x, y} : (aabb2d_vec){(float)(int)x, (float)(int)y};
}

static aabb2d_vec game_place(box_game *game) {
    const aabb2d_vec place = game_vec(game, 0, GAME_COLUMNS * GAME_TILE);
    return (aabb2d_vec){place.x, place.y / 2};
}

static aabb2d_shape game_box(box_game *game) {
    const aabb2d_vec size = game_vec(game, 2, rng_one_in(&game->random, 20) ? 60 : 12);
    return aabb2d_shape_rect(0, 0, size.x, size.y);
}

static void add_game_box(box_game *game) {
    aabb2d_collider_desc desc = {.shape = game_box(game)};
    desc.kind = rng_one_in(&game->random, 2) ? AABB2D_KIND_ACTOR : AABB2D_KIND_STATIC;
    desc.position = game_place(game);
    desc.layer = 1u << rng_int(&game->random, 0, 2);
    desc.is_trigger = rng_one_in(&game->random, 8);
    if (desc.kind == AABB2D_KIND_STATIC && !desc.is_trigger && rng_one_in(&game->random, 4)) desc.one_way.y = -1;
    aabb2d_add(game->world, &desc);
}

/* Adds the tilemap, the hero, and `count` boxes. The first two stay first. */
static void open_game(box_game *game, int count) {
    aabb2d_add_tilemap(game->world, &(aabb2d_tilemap_desc){.cells = game_cells,
                                                           .columns = GAME_COLUMNS,
                                                           .rows = GAME_ROWS,
                                                           .tile_size = {GAME_TILE, GAME_TILE},
                                                           .tiles = game_tiles,
                                                           .tile_count = sizeof game_tiles / sizeof *game_tiles});
    game->hero.id = aabb2d_add(game->world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                    .shape = aabb2d_shape_rect(0, 0, 12, 14),
                                                                    .position = {160, 150}});
    for (int i = 0; i < count; i++) add_game_box(game);
}

static bool rebind_game(box_game *game) {
    aabb2d_id map = 0;
    aabb2d_colliders(game->world, &map, 1, NULL);
    return aabb2d_rebind_tilemap(game->world, map, game_cells, game_tiles);
}

static void step_hero(box_game *game, const aabb2d_filter *filter) {
    aabb2d_character *hero = &game->hero;
    aabb2d_hit hits[8];
    hero->filter = filter, hero->hits = hits, hero->hit_capacity = 8;
    hero->drops_through = rng_one_in(&game->random, 20);
    if (rng_one_in(&game->random, 10)) hero->velocity.x = rng_float(&game->random, -300, 300);
    hero->velocity.y = hero->on_floor && rng_one_in(&game->random, 6) ? -400 : hero->velocity.y + 30;
    aabb2d_move_and_slide(game->world, hero, 1.0f / 30);
    uint64_t hash = mixed_vec(mixed_vec(game->steps, aabb2d_position(game->world, hero->id)), hero->velocity);
    hash = mixed(hash, hero->on_floor + 2u * hero->on_wall + 4u * hero->on_ceiling + 8u * hero->is_stuck);
    hash = mixed_hits(mixed_hits(hash, &hero->floor_hit, 1), &hero->wall_hit, 1);
    game->steps = mixed_hits(mixed_vec(hash, hero->floor_velocity), hits, hero->listed_count);
    game->landings += hero->just_landed;
    hero->filter = NULL, hero->hits = NULL, hero->hit_capacity = 0;
}

static void stir_a_box(box_game *game, const aabb2d_filter *filter) {
    aabb2d_id ids[GAME_COLLIDERS];
    const int count = aabb2d_colliders(game->world, ids, GAME_COLLIDERS, NULL);
    const aabb2d_id id = ids[rng_int(&game->random, 2, count - 1)];
    aabb2d_collider_desc desc;
    aabb2d_get(game->world, id, &desc);
    if (rng_one_in(&game->random, 8)) {
        aabb2d_remove(game->world, id);
        add_game_box(game);
    } else if (desc.kind == AABB2D_KIND_STATIC) {
        aabb2d_set_position(game->world, id, game_place(game));
    } else {
        aabb2d_hit hits[16];
        const int32_t response = rng_int(&game->random, AABB2D_RESPONSE_SLIDE, AABB2D_RESPONSE_CROSS);
        const aabb2d_move_desc how = {.response = response, .filter = filter, .hits = hits, .hit_capacity = 16};
        const aabb2d_move_result result = aabb2d_move(game->world, id, game_vec(game, -80, 80), &how);
        const uint64_t hash = mixed_vec(mixed_vec(game->moves, result.position), result.deflected);
        game->moves =
            mixed_hits(mixed(hash, 2 * (uint32_t)result.hit_count + result.is_stuck), hits, result.listed_count);
        game->blocked += result.hit_count > 0;
    }
}

/* These lists have no stated order, so their hashes are summed. */
static void ask_for_overlaps(box_game *game, const aabb2d_filter *filter) {
    static aabb2d_item items[2 * GAME_LIST];
    static aabb2d_pair pairs[4 * GAME_LIST];
    const aabb2d_shape box = game_box(game);
    const aabb2d_vec place = game_place(game);
    int count = aabb2d_query_box(game->world, aabb2d_shape_bounds(&box, place), filter, items, GAME_LIST, NULL);
    count += aabb2d_query_point(game->world, place, filter, items + count, GAME_LIST, NULL);
    for (int i = 0; i < count; i++) game->overlaps += mixed_item(1, items[i].id, items[i].cell_x, items[i].cell_y);
    game->found += count;
    count = aabb2d_pairs(game->world, pairs, 4 * GAME_LIST, NULL);
    for (int i = 0; i < count; i++) game->overlaps += mixed(mixed(2, pairs[i].a), pairs[i].b);
    game->overlaps = mixed(game->overlaps, aabb2d_fits(game->world, game->hero.id, &box, place, filter));
}

static void cast_about(box_game *game, const aabb2d_filter *filter) {
    const aabb2d_shape box = game_box(game);
    const aabb2d_vec place = game_place(game), delta = game_vec(game, -200, 200);
    aabb2d_hit hits[18];
    int count = aabb2d_cast_ray(game->world, place, delta, filter, hits);
    count += aabb2d_cast_shape(game->world, &box, place, delta, filter, hits + count);
    count += aabb2d_cast_ray_all(game->world, place, delta, filter, hits + count, 8, NULL);
    count += aabb2d_cast_shape_all(game->world, &box, place, delta, filter, hits + count, 8, NULL);
    game->casts = mixed_hits(game->casts, hits, count);
    aabb2d_nearest nearest[4];
    count = aabb2d_query_nearest_many(game->world, place, 100, filter, nearest, 4);
    for (int i = 0; i < count; i++) game->casts = mixed_vec(mixed(game->casts, nearest[i].item.id), nearest[i].point);
}

static void play_frame(box_game *game) {
    aabb2d_filter filter = {.ignore = 2u * (uint32_t)rng_int(&game->random, 0, 3)};
    filter.includes_triggers = rng_one_in(&game->random, 2);
    const aabb2d_filter *chosen = rng_one_in(&game->random, 2) ? &filter : NULL;
    step_hero(game, chosen);
    for (int i = 0; i < 3; i++) stir_a_box(game, chosen);
    ask_for_overlaps(game, chosen);
    cast_about(game, chosen);
    aabb2d_update(game->world, 1.0f / 30);
}

#endif
