/* Copying, restoring, hashing and growing a world. */
#include "fixture.h"
#include "random.h"

#include <string.h>

#define DT (1.0f / 60)

enum { COLUMNS = 16, ROWS = 8, CRATES = 24, COLLIDERS = 40 };

/* A small game that uses every pool. Assignment copies all of it. */
typedef struct game {
    AABB2D_WORLD_MEMORY(memory, COLLIDERS);
    uint8_t cells[ROWS][COLUMNS];
    aabb2d_character hero;
    aabb2d_id map, lift, crates[CRATES];
    rng random;
    int frame, event_count, sleep_count;
    uint64_t trace; /* a digest of all that the game has seen, in order */
} game;

static const aabb2d_tile tiles[] = {{.type = AABB2D_TILE_EMPTY},
                                    {.type = AABB2D_TILE_FULL, .material.friction = 0.8f},
                                    {.type = AABB2D_TILE_FULL, .is_trigger = true}};

static aabb2d_world *world_of(game *g) { return (aabb2d_world *)&g->memory; }

static aabb2d_id drop_crate(game *g, aabb2d_world *world) {
    const aabb2d_shape shape = rng_one_in(&g->random, 3) ? aabb2d_shape_circle(0, 0, 4) : aabb2d_shape_rect(0, 0, 8, 8);
    const float x = rng_float(&g->random, 24, 220);
    return aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                     .shape = shape,
                                                     .position = {x, rng_float(&g->random, 20, 60)},
                                                     .material = {.friction = 0.6f, .bounce = 0.2f},
                                                     .body.damping = 0.5f,
                                                     .reports_touches = x < 120});
}

static void start(game *g, uint64_t seed, int dirt) {
    const aabb2d_vec hill[] = {{150, 112}, {170, 100}, {175, 104}, {190, 98}, {200, 112}};
    memset(g, 0, sizeof *g);
    memset(&g->memory, dirt, sizeof g->memory);
    g->random.state = seed;
    aabb2d_world *world = aabb2d_world_init(&g->memory, sizeof g->memory,
                                            &(aabb2d_world_desc){.max_colliders = COLLIDERS, .gravity = {0, 600}});
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) g->cells[y][x] = x % (COLUMNS - 1) == 0 || y % (ROWS - 1) == 0;
    }
    g->map = aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = g->cells,
                                                              .columns = COLUMNS,
                                                              .rows = ROWS,
                                                              .tile_size = {16, 16},
                                                              .tiles = tiles,
                                                              .tile_count = 3});
    aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, hill, 5, true);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_circle(60, 100, 20), .is_trigger = true});
    g->lift = add_box(world, AABB2D_KIND_PLATFORM, 20, 75, 30, 4);
    g->hero = (aabb2d_character){.id = add_box(world, AABB2D_KIND_ACTOR, 30, 96, 10, 16), .push_layers = 1};
    for (int i = 0; i < CRATES; i++) g->crates[i] = drop_crate(g, world);
}

static void record(game *g, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) g->trace = (g->trace ^ ((const uint8_t *)data)[i]) * 0x100000001B3u;
}

static void record_frame(game *g, aabb2d_world *world) {
    int count = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    record(g, events, (size_t)count * sizeof *events);
    g->event_count += count;
    for (int i = 0; i < CRATES; i++) {
        const aabb2d_vec state[] = {aabb2d_position(world, g->crates[i]),
                                    aabb2d_velocity(world, g->crates[i]),
                                    {(float)aabb2d_is_asleep(world, g->crates[i]), 0},
                                    aabb2d_position(world, g->hero.id)};
        record(g, state, sizeof state);
        g->sleep_count += aabb2d_is_asleep(world, g->crates[i]);
    }
}

/* Spawning makes new ids, which depend on max_colliders. */
static void play(game *g, aabb2d_world *world, int frames, bool does_spawn) {
    for (const int end = g->frame + frames; g->frame < end; g->frame++) {
        aabb2d_id *crate = &g->crates[rng_int(&g->random, 0, CRATES - 1)];
        uint8_t *cell = &g->cells[ROWS - 2][rng_int(&g->random, 1, COLUMNS - 2)];
        if (rng_one_in(&g->random, 20)) *cell = *cell ? 0 : 2;
        if (rng_one_in(&g->random, 60)) aabb2d_apply_impulse(world, *crate, vec(40, -150));
        if (rng_one_in(&g->random, 40) && does_spawn && aabb2d_remove(world, *crate)) *crate = drop_crate(g, world);
        aabb2d_move(world, g->lift, vec(g->frame / 40 % 2 ? -1 : 1, 0), NULL);
        g->hero.velocity = vec(g->frame / 50 % 2 ? -50 : 50, g->hero.velocity.y + 10);
        aabb2d_move_and_slide(world, &g->hero, DT);
        aabb2d_update(world, DT);
        record_frame(g, world);
    }
}

/* Records what the world lists, whose order must survive a snapshot too. */
static void record_lists(game *g) {
    aabb2d_pair pairs[256];
    aabb2d_item items[256];
    record(g, pairs, (size_t)aabb2d_pairs(world_of(g), pairs, 256, NULL) * sizeof *pairs);
    record(g, items,
           (size_t)aabb2d_query_box(world_of(g), (aabb2d_box){{0, 0}, {256, 128}}, NULL, items, 256, NULL) *
               sizeof *items);
}

static uint64_t play_on(game *g, int frames) {
    play(g, world_of(g), frames, true);
    record_lists(g);
    return g->trace ^ aabb2d_world_hash(world_of(g));
}

static game live, saved;

/* ---- Snapshots ---- */

TEST a_memcpy_at_another_address_is_the_same_world(void) {
    static AABB2D_WORLD_MEMORY(memory, 8);
    aabb2d_world *worlds[] = {fresh_world(8), (aabb2d_world *)&memory};
    add_box(worlds[0], AABB2D_KIND_STATIC, 0, 100, 16, 16);
    add_box(worlds[0], AABB2D_KIND_STATIC, 16, 100, 16, 16);
    const aabb2d_id hero = add_box(worlds[0], AABB2D_KIND_ACTOR, 10, 60, 12, 16);
    memcpy(&memory, worlds[0], aabb2d_world_size(&(aabb2d_world_desc){.max_colliders = 8}));
    aabb2d_item items[2][2];
    int32_t hit_counts[2];
    for (int i = 0; i < 2; i++) {
        ASSERT_VEC_EQ(10, 60, aabb2d_position(worlds[i], hero));
        hit_counts[i] = aabb2d_move(worlds[i], hero, vec(0, 40), NULL).hit_count;
        ASSERT_VEC_EQ(10, 84, aabb2d_position(worlds[i], hero));
        ASSERT_EQ(2, aabb2d_query_box(worlds[i], (aabb2d_box){{0, 101}, {32, 102}}, NULL, items[i], 2, NULL));
    }
    ASSERT_EQ(hit_counts[0], hit_counts[1]);
    ASSERT_MEM_EQ(items[0], items[1], sizeof items[0]);
    PASS();
}

TEST a_restored_game_replays(uint64_t seed) {
    start(&live, seed, 0);
    play_on(&live, 30 * (int)seed);
    saved = live;
    const uint64_t first = play_on(&live, 120);
    ASSERT(live.event_count > saved.event_count && live.sleep_count > saved.sleep_count);
    live = saved;
    ASSERT_EQ(first, play_on(&live, 120));
    ASSERT(aabb2d_validate(world_of(&live)));
    PASS();
}

TEST assignment_restores_a_game_with_its_events_and_sleep(void) { return for_each_seed(a_restored_game_replays, 4); }

TEST a_copy_plays_on_alone_once_its_tiles_are_rebound(void) {
    start(&live, 5, 0);
    play_on(&live, 90);
    saved = live;
    const uint64_t first = play_on(&live, 120);
    memset(&live, 0xFF, sizeof live);
    ASSERT(aabb2d_rebind_tilemap(world_of(&saved), saved.map, saved.cells, NULL));
    ASSERT_EQ(first, play_on(&saved, 120));
    PASS();
}

TEST a_snapshot_keeps_the_events_the_error_and_a_sweep_not_yet_published(void) {
    start(&live, 6, 0);
    aabb2d_update(world_of(&live), DT);
    aabb2d_move(world_of(&live), live.hero.id, vec(80, 0), NULL);
    aabb2d_remove(world_of(&live), 0);
    saved = live;
    aabb2d_clear_error(world_of(&live));
    ASSERT(strstr(aabb2d_last_error(world_of(&saved)), "aabb2d_remove") != NULL);
    for (int frame = 0; frame < 2; frame++) {
        int count = 0, saved_count = 0;
        const aabb2d_event *events = aabb2d_events(world_of(&live), &count);
        const aabb2d_event *saved_events = aabb2d_events(world_of(&saved), &saved_count);
        ASSERT(count > 0 && count == saved_count && events != saved_events);
        ASSERT_MEM_EQ(events, saved_events, (size_t)count * sizeof *events);
        aabb2d_update(world_of(&live), DT);
        aabb2d_update(world_of(&saved), DT);
    }
    PASS();
}

TEST what_was_in_the_memory_before_does_not_matter(void) {
    start(&live, 7, 0);
    start(&saved, 7, 0xFF);
    ASSERT_EQ(play_on(&live, 120), play_on(&saved, 120));
    PASS();
}

TEST asking_for_pairs_does_not_change_the_game(void) {
    start(&live, 8, 0);
    start(&saved, 8, 0);
    for (int frame = 0; frame < 120; frame++) {
        play(&live, world_of(&live), 1, true);
        play(&saved, world_of(&saved), 1, true);
        aabb2d_pairs(world_of(&live), NULL, 0, NULL);
        ASSERT_EQ(aabb2d_world_hash(world_of(&live)), aabb2d_world_hash(world_of(&saved)));
    }
    ASSERT_EQ(live.trace, saved.trace);
    PASS();
}

/* ---- The hash ---- */

static uint64_t hash_of(aabb2d_collider_desc desc) {
    aabb2d_world *world = fresh_world(4);
    if (desc.shape.type == AABB2D_SHAPE_INVALID) desc.shape = aabb2d_shape_rect(0, 0, 4, 4);
    return aabb2d_add(world, &desc) ? aabb2d_world_hash(world) : 0;
}

TEST the_hash_sees_every_field_of_a_collider(void) {
    const aabb2d_vec wedge[] = {{0, 0}, {4, 0}, {4, 4}}, other_wedge[] = {{0, 0}, {4, 4}, {0, 4}};
    const int32_t body = AABB2D_KIND_BODY;
    const aabb2d_collider_desc descs[] = {{0},
                                          {.kind = AABB2D_KIND_ACTOR},
                                          {.shape = aabb2d_shape_rect(0, 0, 4, 5)},
                                          {.shape = aabb2d_shape_circle(2, 2, 2)},
                                          {.shape = aabb2d_shape_polygon(wedge, 3)},
                                          {.shape = aabb2d_shape_polygon(other_wedge, 3)},
                                          {.position = {1e-30f, 0}},
                                          {.position = {0, 1e-30f}},
                                          {.layer = 2},
                                          {.ignore = 2},
                                          {.group = 2},
                                          {.tag = 2},
                                          {.is_trigger = true},
                                          {.reports_touches = true},
                                          {.is_disabled = true},
                                          {.one_way = {0, 1}},
                                          {.one_way = {1, 0}},
                                          {.material.friction = 1},
                                          {.material.bounce = 1},
                                          {.material.surface_velocity = {1, 0}},
                                          {.kind = body},
                                          {.kind = body, .body.velocity = {2, 0}},
                                          {.kind = body, .body.mass = 2},
                                          {.kind = body, .body.gravity_scale = 2},
                                          {.kind = body, .body.damping = 2}};
    uint64_t hashes[sizeof descs / sizeof *descs];
    for (size_t i = 0; i < sizeof descs / sizeof *descs; i++) {
        hashes[i] = hash_of(descs[i]);
        ASSERT(hashes[i] != 0 && hashes[i] == hash_of(descs[i]));
        for (size_t k = 0; k < i; k++) ASSERT(hashes[i] != hashes[k]);
    }
    PASS();
}

TEST the_hash_sees_gravity_contacts_and_sleep(void) {
    aabb2d_world *world = fresh_world(4);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 9, 9), .is_trigger = true});
    const aabb2d_id crate = add_box(world, AABB2D_KIND_BODY, 0, 0, 4, 4);
    uint64_t hashes[4] = {aabb2d_world_hash(world)};
    aabb2d_update(world, 0);
    hashes[1] = aabb2d_world_hash(world);
    for (int frame = 0; frame < 60; frame++) aabb2d_update(world, DT);
    ASSERT(aabb2d_is_asleep(world, crate));
    hashes[2] = aabb2d_world_hash(world);
    aabb2d_set_velocity(world, crate, vec(0, 0));
    hashes[3] = aabb2d_world_hash(world);
    aabb2d_set_gravity(world, vec(0, 1));
    ASSERT(hashes[0] != hashes[1] && hashes[2] != hashes[3] && hashes[3] != aabb2d_world_hash(world));
    PASS();
}

TEST the_hash_leaves_out_users_cells_and_the_error(void) {
    start(&live, 9, 0);
    start(&saved, 9, 0);
    aabb2d_set_user(world_of(&live), live.hero.id, 123);
    play_on(&live, 30);
    play_on(&saved, 30);
    live.cells[3][3] = 1;
    aabb2d_remove(world_of(&live), 0);
    ASSERT_EQ(aabb2d_world_hash(world_of(&live)), aabb2d_world_hash(world_of(&saved)));
    PASS();
}

/* ---- Growing ---- */

static AABB2D_WORLD_MEMORY(larger, 300);
static AABB2D_WORLD_MEMORY(largest, 600);

static aabb2d_world *grow(const aabb2d_world *world, int32_t max_colliders) {
    const bool is_in_larger = (const void *)world == (const void *)&larger;
    void *memory = is_in_larger ? (void *)&largest : (void *)&larger;
    const size_t size = is_in_larger ? sizeof largest : sizeof larger;
    memset(memory, 0x5A, size);
    return aabb2d_world_grow(world, memory, size, &(aabb2d_world_desc){.max_colliders = max_colliders, .up = {1, 0}});
}

TEST a_grown_world_replays(uint64_t seed) {
    start(&live, seed, 0);
    play(&live, world_of(&live), 40 * (int)seed, true);
    aabb2d_move(world_of(&live), live.hero.id, vec(30, 0), NULL);
    saved = live;
    aabb2d_world *grown = grow(world_of(&live), seed % 2 ? 300 : COLLIDERS);
    ASSERT(grown != NULL && aabb2d_validate(grown));
    ASSERT_MEM_EQ(&saved, &live, sizeof live);
    ASSERT_EQ(aabb2d_world_hash(world_of(&live)), aabb2d_world_hash(grown));
    ASSERT(aabb2d_rebind_tilemap(grown, saved.map, saved.cells, tiles));
    record_frame(&live, world_of(&live));
    record_frame(&saved, grown);
    play(&live, world_of(&live), 120, false);
    play(&saved, grown, 120, false);
    ASSERT_EQ(live.trace, saved.trace);
    ASSERT_EQ(aabb2d_world_hash(world_of(&live)), aabb2d_world_hash(grown));
    PASS();
}

TEST growing_changes_nothing_in_the_game(void) { return for_each_seed(a_grown_world_replays, 4); }

/* Churns through ids in a world that grows whenever it is full. Each id ever given has its number as its tag. */
TEST ids_survive_growing(uint64_t seed) {
    enum { IDS = 1500 };
    static aabb2d_id ids[IDS];
    static bool is_live[IDS];
    rng random = {seed};
    int32_t capacity = 1 + (int32_t)seed % 4, count = 0;
    aabb2d_world *world = fresh_world(capacity);
    for (int i = 0; i < IDS; i++) {
        if (count == capacity) world = grow(world, capacity += rng_int(&random, 1, 9));
        ids[i] = aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 1, 1), .tag = (uint32_t)i});
        ASSERT(ids[i] != 0);
        is_live[i] = true;
        count++;
        int victim = rng_int(&random, 0, i);
        while (!is_live[victim]) victim++;
        if (i < 200 || !rng_one_in(&random, 10)) {
            ASSERT(aabb2d_remove(world, ids[victim]));
            is_live[victim] = false;
            count--;
        }
        for (int k = 0; k <= i && i % 50 == 49; k++) {
            ASSERT_EQ(is_live[k], aabb2d_exists(world, ids[k]));
            if (is_live[k]) ASSERT_EQ((uint32_t)k, aabb2d_tag(world, ids[k]));
        }
    }
    ASSERT(capacity > 64 && aabb2d_validate(world));
    PASS();
}

TEST live_ids_stay_live_and_stale_ids_stale_through_many_growths(void) { return for_each_seed(ids_survive_growing, 6); }

TEST growing_opens_pools_that_were_off(void) {
    const aabb2d_vec wedge[] = {{0, 0}, {4, 0}, {4, 4}};
    const aabb2d_collider_desc needy = {.kind = AABB2D_KIND_BODY,
                                        .shape = aabb2d_shape_polygon(wedge, 3),
                                        .material.friction = 1,
                                        .reports_touches = true};
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 2,
                                                                .max_shapes = AABB2D_NONE,
                                                                .max_extras = AABB2D_NONE,
                                                                .max_bodies = AABB2D_NONE,
                                                                .max_contacts = AABB2D_NONE,
                                                                .max_pairs = AABB2D_NONE});
    add_box(world, AABB2D_KIND_STATIC, 4, 0, 4, 4);
    ASSERT_FALSE(aabb2d_add(world, &needy));
    world = grow(world, 2);
    ASSERT(aabb2d_add(world, &needy));
    aabb2d_update(world, DT);
    ASSERT_EQ(1, aabb2d_world_stats(world).contacts.used);
    ASSERT(aabb2d_validate(world));
    PASS();
}

TEST growing_refuses_less_room_and_bad_blocks(void) {
    const aabb2d_world_desc same = {.max_colliders = 8};
    const aabb2d_world_desc smaller[] = {{.max_colliders = 7},
                                         {.max_colliders = 8, .max_shapes = 1},
                                         {.max_colliders = 8, .max_extras = 1},
                                         {.max_colliders = 8, .max_bodies = AABB2D_NONE},
                                         {.max_colliders = 8, .max_contacts = 1}};
    const size_t size = aabb2d_world_size(&same);
    char *const block = (char *)&larger;
    const aabb2d_world *world = aabb2d_world_init(block, size, &same);
    for (int i = 0; i < 5; i++)
        ASSERT_REFUSED(!aabb2d_world_grow(world, &largest, size, &smaller[i]), "aabb2d_world_grow", "smaller");
    ASSERT_REFUSED(!aabb2d_world_grow(world, &largest, size - 1, &same), "aabb2d_world_grow", "too small");
    ASSERT_REFUSED(!aabb2d_world_grow(world, (char *)&largest + 4, size, &same), "aabb2d_world_grow", "aligned");
    ASSERT_REFUSED(!aabb2d_world_grow(world, block + 64, size, &same), "aabb2d_world_grow", "overlap");
    ASSERT_REFUSED(!aabb2d_world_grow(NULL, &largest, size, &same), "aabb2d_world_grow", "NULL");
    ASSERT(aabb2d_validate(world));
    PASS();
}

TEST a_grown_world_keeps_its_tilemaps_arrays(void) {
    static const uint8_t cells[] = {1};
    static AABB2D_WORLD_MEMORY(memory, 8);
    aabb2d_world *world = fresh_world(4);
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells, .columns = 1, .rows = 1, .tile_size = {16, 16}});
    world = aabb2d_world_grow(world, &memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 8});
    ASSERT(aabb2d_cast_ray(world, vec(8, -8), vec(0, 16), NULL, NULL));
    PASS();
}

SUITE(snapshots) {
    RUN_TEST(a_memcpy_at_another_address_is_the_same_world);
    RUN_TEST(assignment_restores_a_game_with_its_events_and_sleep);
    RUN_TEST(a_copy_plays_on_alone_once_its_tiles_are_rebound);
    RUN_TEST(a_snapshot_keeps_the_events_the_error_and_a_sweep_not_yet_published);
    RUN_TEST(what_was_in_the_memory_before_does_not_matter);
    RUN_TEST(asking_for_pairs_does_not_change_the_game);
    RUN_TEST(the_hash_sees_every_field_of_a_collider);
    RUN_TEST(the_hash_sees_gravity_contacts_and_sleep);
    RUN_TEST(the_hash_leaves_out_users_cells_and_the_error);
    RUN_TEST(growing_changes_nothing_in_the_game);
    RUN_TEST(live_ids_stay_live_and_stale_ids_stale_through_many_growths);
    RUN_TEST(growing_opens_pools_that_were_off);
    RUN_TEST(growing_refuses_less_room_and_bad_blocks);
    RUN_TEST(a_grown_world_keeps_its_tilemaps_arrays);
}
