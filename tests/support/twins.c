#include "twins.h"

#include <stdlib.h>
#include <string.h>

static void **blocks;
static size_t block_count;

void forget_twins(void) {
    while (block_count > 0) free(blocks[--block_count]);
    clear_refusals();
}

void *dirty_block(size_t size) {
    void **longer = realloc(blocks, (block_count + 1) * sizeof *blocks), *block = malloc(size ? size : 1);
    if (!longer || !block) abort();
    blocks = longer;
    return blocks[block_count++] = memset(block, 0xA5, size);
}

aabb2d_world *another_world(aabb2d_world_desc desc) {
    const size_t size = aabb2d_world_size(&desc);
    return aabb2d_world_init(dirty_block(size), size, &desc);
}

saved copy_of_bytes(const void *bytes, size_t size) { return (saved){memcpy(dirty_block(size), bytes, size), size}; }

saved save_of(const aabb2d_world *world) {
    const size_t size = aabb2d_save(world, NULL, 0);
    uint8_t *bytes = dirty_block(size);
    return (saved){bytes, aabb2d_save(world, bytes, size)};
}

saved save_of_character(const aabb2d_character *character) {
    const size_t size = aabb2d_save_character(character, NULL, 0);
    uint8_t *bytes = dirty_block(size);
    return (saved){bytes, aabb2d_save_character(character, bytes, size)};
}

bool are_same_bytes(saved a, saved b) {
    return a.size > 0 && a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

fair played_fair(uint32_t seed, uint32_t parts, int steps) {
    forget_twins();
    fair game = fair_open(another_world(fair_desc(seed)), seed, parts);
    fair_play(&game, steps);
    return game;
}

enum greatest_test_res load_twin(const fair *game, aabb2d_world *world, fair *twin) {
    const saved save = save_of(game->world);
    *twin = *game;
    twin->world = world;
    memset(twin->heroes, 0, sizeof twin->heroes);
    ASSERTm(last_refusal(), aabb2d_load(world, save.bytes, save.size) && aabb2d_validate(world) && fair_rebind(world));
    for (int i = 0; i < FAIR_HERO_COUNT; i++) {
        const saved hero = save_of_character(&game->heroes[i]);
        ASSERTm(last_refusal(), aabb2d_load_character(&twin->heroes[i], hero.bytes, hero.size));
    }
    PASS();
}
