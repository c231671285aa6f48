#include "forger.h"

#include "../support/fair.h"
#include "../support/save_format.h"

#include <float.h>
#include <string.h>

size_t make_true_save(rng *random, uint8_t *out, size_t capacity) {
    static AABB2D_WORLD_MEMORY(memory, FAIR_COLLIDERS);
    const uint32_t seed = rng_next(random), some = rng_next(random);
    const uint32_t parts = some & (rng_one_in(random, 4) ? FAIR_EVERYTHING : rng_next(random));
    const aabb2d_world_desc desc = fair_desc(seed);
    fair game = fair_open(aabb2d_world_init(&memory, sizeof memory, &desc), seed, parts);
    fair_play(&game, rng_int(random, 0, 50 * FAIR_STEPS));
    const size_t size = (parts & FAIR_HEROES) && rng_one_in(random, 4)
                            ? aabb2d_save_character(&game.heroes[seed % FAIR_HERO_COUNT], out, capacity)
                            : aabb2d_save(game.world, out, capacity);
    return size <= capacity ? size : 0;
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The limits of fields, and the sizes at which arithmetic overflows or vanishes. */
static uint32_t awkward_float(rng *random) {
    static const float values[] = {0,    1e-45f, 1e-37f,  1e-20f, 1e-18f, 1e-12f, 1e-9f,  1e-4f,
                                   0.5f, 1,      1.001f,  2,      6.3f,   16,     1000,   1e6f,
                                   1e9f, 2e9f,   0x1p31f, 1e12f,  9e24f,  1e30f,  FLT_MAX};
    const float value = values[rng_int(random, 0, sizeof values / sizeof *values - 1)];
    return bits_of(rng_one_in(random, 3) ? -value : value);
}

static save_record *any_record(rng *random, parsed_save *save) {
    save_record *record = &save->records[rng_int(random, 0, save->count - 1)];
    if (rng_one_in(random, 2)) return record;
    save_record *of_any_type =
        find_record(save, (uint32_t)rng_int(random, 1, RECORD_TYPES - 1)); /* for the rare types */
    return of_any_type ? of_any_type : record;
}

static void forge_word(rng *random, parsed_save *save, save_record *record) {
    if (record->count == 0) return;
    const int field = rng_int(random, 0, (int)record->count - 1);
    uint32_t *word = &record->words[field];
    const save_record *other = any_record(random, save);
    switch (rng_int(random, 0, 7)) {
    case 0:
        *word ^= 1u << rng_int(random, 0, 31);
        break;
    case 1:
        *word += (uint32_t)rng_int(random, -4, 4);
        break;
    case 2:
        *word = (uint32_t)rng_int(random, -2, 40);
        break;
    case 3:
        *word = other->words[other->type == record->type ? field : 0]; /* a first word is often an id */
        break;
    case 4: {
        const uint32_t mine = *word;
        uint32_t *partner = &record->words[rng_int(random, 0, (int)record->count - 1)];
        *word = *partner;
        *partner = mine;
        break;
    }
    case 5:
        *word = bits_of((float)rng_int(random, -200, 500));
        break;
    default:
        *word = awkward_float(random);
    }
}

static void forge_one(rng *random, parsed_save *save) {
    save_record *record = any_record(random, save);
    const int index = (int)(record - save->records);
    switch (rng_int(random, 0, 15)) {
    case 0:
        drop_record(save, index);
        break;
    case 1:
        insert_record(save, index, *record);
        break;
    case 2:
        insert_record(save, rng_int(random, 0, save->count), *record);
        break;
    case 3:
        if (!record_field_count(record->type)) record->count = (uint32_t)rng_int(random, 0, MOST_RECORD_WORDS);
        break;
    default:
        forge_word(random, save, record);
    }
}

size_t forge_records(rng *random, uint8_t *data, size_t size, size_t capacity) {
    static parsed_save save;
    if (!parse_save(data, size, &save)) return 0;
    for (int changes = rng_int(random, 1, 3); changes > 0 && save.count > 0; changes--) forge_one(random, &save);
    return write_save(&save, data, capacity);
}
