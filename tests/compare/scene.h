/* A walled room of seeded terrain, and random things to put in it. No expression draws twice, so a seed gives the
   same room with every compiler. */
#ifndef COMPARE_SCENE_H
#define COMPARE_SCENE_H

#include "../support/random.h"
#include "aabb2d.h"

enum { ROOM_WIDTH = 384, ROOM_HEIGHT = 192, TILE = 16 };
enum { LEVEL_LAYER = 1, HERO_LAYER = 2, CRATE_LAYER = 4, COIN_LAYER = 8, BULLET_LAYER = 16, GLASS_LAYER = 32 };

typedef struct room {
    aabb2d_world *world;
    rng random;
    aabb2d_vec origin; /* its minimum corner */
    aabb2d_id terrain;
    uint32_t cells[ROOM_HEIGHT / TILE][ROOM_WIDTH / TILE];
    uint8_t pixels[ROOM_HEIGHT][ROOM_WIDTH / 8];
} room;

/* samples.c. A third of the numbers are whole, so that edges tie. */
float any_number(rng *random, float low, float high);
aabb2d_vec any_vec(rng *random, float reach);
aabb2d_vec any_place(room *r);
aabb2d_shape any_shape(rng *random, float size);
aabb2d_shape any_mover(rng *random, float size); /* a box, a circle or an upright capsule */
const aabb2d_filter *any_filter(rng *random);    /* often NULL */

/* terrain.c */
void lay_tiles(room *r);
void lay_pixels(room *r);
void lay_outlines(room *r);
void lay_boxes(room *r);
void dig(room *r); /* edits a cell and a pixel, in whichever map there is */

/* questions.c: some queries and casts, around a collider. */
void ask_around(room *r, aabb2d_id id);

#endif
