/* The fair: a small game with everything that a save must hold. It needs no C library.

   What it does next depends only on its seed, its step, the world and the characters, so it can be saved between any
   two steps. It knows colliders by their tags, and so can play any world at all. */
#ifndef FAIR_H
#define FAIR_H

#include "aabb2d.h"

enum { /* Its parts. There is always a floor between two walls. */
       FAIR_TILES = 1,
       FAIR_SHAPES = 2,
       FAIR_MACHINES = 4,
       FAIR_BODIES = 8,
       FAIR_HEROES = 16,
       FAIR_TRIGGERS = 32,
       FAIR_LITTER = 64, /* colliders come, go and change, and the origin shifts */
       FAIR_EVERYTHING = 127
};

enum { /* Tags */
       FAIR_SCENERY,
       FAIR_FLOOR,
       FAIR_TERRAIN, /* the three tilemaps */
       FAIR_MASK,
       FAIR_SHELF,
       FAIR_LIFT,
       FAIR_WHEEL,
       FAIR_BALL,
       FAIR_BULLET,
       FAIR_PIECE_OF_LITTER
};

enum { /* The steps of a frame */
       FAIR_MOVE_MACHINES,
       FAIR_MOVE_HEROES,
       FAIR_MEDDLE,
       FAIR_UPDATE,
       FAIR_ASK,
       FAIR_STEPS
};

enum { FAIR_COLLIDERS = 80, FAIR_HERO_COUNT = 4, FAIR_COLUMNS = 12, FAIR_ROWS = 3, FAIR_TILE_COUNT = 9 };

typedef struct fair {
    aabb2d_world *world;
    aabb2d_character heroes[FAIR_HERO_COUNT];
    uint32_t seed, parts;
    uint32_t step;
    uint64_t results; /* a hash of what every call has returned, but for orders that the manual does not state */
    uint64_t orders;  /* of those, and of the statistics */
} fair;

/* The tile arrays. The saves in tests/saves were made with them, so they must not change. */
extern const uint32_t fair_cells[FAIR_ROWS][FAIR_COLUMNS];
extern const aabb2d_tile fair_tiles[FAIR_TILE_COUNT];

/* Roomy enough that no pool fills. Odd seeds have simultaneous moves. */
aabb2d_world_desc fair_desc(uint32_t seed);

/* Fills an empty world. */
fair fair_open(aabb2d_world *world, uint32_t seed, uint32_t parts);

/* Gives each tilemap the arrays of its tag. False if one is refused. */
bool fair_rebind(aabb2d_world *world);

/* The first collider with a tag, or 0. */
aabb2d_id fair_find(const aabb2d_world *world, uint32_t tag);

void fair_play(fair *game, int steps);

#endif
