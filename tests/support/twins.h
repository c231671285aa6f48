/* Several worlds at once, their saves, and twins of a fair. Memory is dirty, and exactly as large as it must be. */
#ifndef TWINS_H
#define TWINS_H

#include "fair.h"
#include "fixture.h"

typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

/* Frees all that the calls below have made, and clears the refusals. */
void forget_twins(void);

void *dirty_block(size_t size);
aabb2d_world *another_world(aabb2d_world_desc desc);

saved copy_of_bytes(const void *bytes, size_t size);
saved save_of(const aabb2d_world *world);
saved save_of_character(const aabb2d_character *character);
bool are_same_bytes(saved a, saved b);

/* A fair that has been played for some steps. It calls forget_twins first. */
fair played_fair(uint32_t seed, uint32_t parts, int steps);

/* Takes a fair, through saves of its world and its characters, into another world. */
enum greatest_test_res load_twin(const fair *game, aabb2d_world *world, fair *twin);

#endif
