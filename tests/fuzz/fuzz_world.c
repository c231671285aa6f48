/* Plays the input as a sequence of calls, checking the world after each. Then plays it again in other memory,
   with saves and loads and without the calls that were refused, and expects the same outputs: so neither a refusal,
   nor a save, nor the block's address, nor what it held before can matter. */
#include "../support/random.h"
#include "session.h"

#include <string.h>

enum { MAX_STEPS = 200 };

typedef struct step_record {
    const uint8_t *end;
    bool is_refused;
    uint64_t digest;
} step_record;

static aabb2d_world *copy_world(const session *s) {
    void *copy = malloc(s->size);
    CHECK(copy != NULL);
    return memcpy(copy, s->world, s->size);
}

static void reload_characters(session *s) {
    for (thing *t = s->things; t < s->things + s->count; t++) {
        uint8_t bytes[600];
        const size_t size = aabb2d_save_character(&t->character, bytes, sizeof bytes);
        t->character = (aabb2d_character){0};
        CHECK(size <= sizeof bytes && aabb2d_load_character(&t->character, bytes, size));
    }
}

/* A copy by way of a save. */
static aabb2d_world *reload_world(const session *s) {
    const size_t size = aabb2d_save(s->world, NULL, 0);
    void *bytes = dirty_block(s, size);
    aabb2d_world *copy = aabb2d_world_init(dirty_block(s, s->size), s->size, &s->desc);
    CHECK(aabb2d_save(s->world, bytes, size) == size && aabb2d_saved_desc(bytes, size, NULL));
    CHECK(aabb2d_load(copy, bytes, size));
    free(bytes);
    for (const thing *t = s->things; t < s->things + s->count; t++) {
        aabb2d_tilemap_desc got;
        if (!t->map) continue;
        CHECK(aabb2d_get_tilemap(copy, t->id, &got) && !got.cells);
        CHECK(got.columns == t->map->desc.columns && got.rows == t->map->desc.rows);
        CHECK(aabb2d_rebind_tilemap(copy, t->id, t->map->desc.cells, t->map->desc.tiles));
    }
    return copy;
}

static void check_world(const session *s, int step_count) {
    CHECK(aabb2d_validate(s->world));
    check_things(s);
    if (s->count > 0) check_box_query(s, aabb2d_bounds(s->world, s->things[step_count % s->count].id));
    aabb2d_world *copy = copy_world(s); /* so that the input decides when the world itself refreshes its pairs */
    check_pairs(s, copy);
    free(copy);
}

static int play(session *s, step_record records[MAX_STEPS]) {
    int count = 0;
    for (; count < MAX_STEPS && s->in.next < s->in.end; count++) {
        const uint64_t hash = aabb2d_world_hash(s->world);
        const aabb2d_stats before = aabb2d_world_stats(s->world);
        const bool is_refused = !take_step(s);
        const aabb2d_stats after = aabb2d_world_stats(s->world);
        CHECK(!is_refused || aabb2d_world_hash(s->world) == hash);
        CHECK(!is_refused || (after.shapes.used == before.shapes.used && after.extras.used == before.extras.used));
        check_world(s, count);
        records[count] = (step_record){s->in.next, is_refused, s->digest};
    }
    return count;
}

/* A loaded world need play alike only until the original runs out of room. */
static void replay(session *s, const step_record *records, int count, bool may_reload) {
    for (int i = 0; i < count; i++) {
        if (records[i].is_refused) s->in.next = records[i].end;
        if (!records[i].is_refused) CHECK(take_step(s) && s->digest == records[i].digest);
        if (i % 8 != 0) continue;
        aabb2d_world *copy = i % 16 && may_reload ? reload_world(s) : copy_world(s);
        if (i % 16) reload_characters(s);
        free(s->world);
        s->world = copy;
    }
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* Small edits are slow to build a scene, so some mutations keep the start of an input and make up the rest. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    rng random = {seed};
    if (!rng_one_in(&random, 3)) return LLVMFuzzerMutate(data, size, max_size);
    for (size_t i = rng_next(&random) % (size + 1); i < max_size; i++) data[i] = (uint8_t)rng_next(&random);
    return max_size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static session s;
    step_record records[MAX_STEPS];
    const input in = {.next = data, .end = data + size};
    if (!begin_session(&s, in, 0xFF)) return 0;
    const int count = play(&s, records);
    const bool has_had_room = aabb2d_world_stats(s.world).dropped_contacts == 0;
    end_session(&s);
    CHECK(begin_session(&s, in, 0x01));
    replay(&s, records, count, has_had_room);
    end_session(&s);
    return 0;
}
