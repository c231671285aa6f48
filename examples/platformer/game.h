/* The rules. Everything that the demo asks of the library to play is in game.c and ../feel.h. */
#ifndef GAME_H
#define GAME_H

#include "../feel.h"
#include "level.h"

#define GAME_DT (1.0f / 60)
enum { GAME_COLLIDERS = 32, GAME_MAX_CRATES = 8, GAME_MAX_SPARKS = 256, CRATE_SIDE = 16 };
enum { HERO_WIDTH = 10, HERO_HEIGHT = 20 };

typedef struct crate {
    aabb2d_id id;
    aabb2d_vec home;
} crate;

typedef struct spark {
    aabb2d_vec position, velocity;
    uint32_t color;
    int frames_left;
} spark;

/* The world points into it, so it stays where it was started. */
typedef struct game {
    AABB2D_WORLD_MEMORY(memory, GAME_COLLIDERS);
    aabb2d_world *world;
    char cells[LEVEL_ROWS][LEVEL_COLUMNS + 1];
    aabb2d_id machines[MACHINE_COUNT], seesaw, wheel;
    crate crates[GAME_MAX_CRATES];
    int crate_count;

    aabb2d_character hero; /* its position is its feet */
    feel_state feel;
    aabb2d_vec checkpoint;
    bool faces_left;
    int frame, coins, coin_total, deaths;
    int respawn_in;  /* frames; 0 while alive */
    int finished_at; /* a frame; 0 until the flag */

    spark sparks[GAME_MAX_SPARKS];
    int spark_total;
} game;

void game_start(game *play);
void game_step(game *play, feel_input input);
aabb2d_vec game_feet(const game *play);

#endif
