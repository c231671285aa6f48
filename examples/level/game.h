/* A small game on any level: a hero, coins to collect, and a bot that plays it. */
#ifndef GAME_H
#define GAME_H

#include "level.h"

#define GAME_RATE 60 /* frames a second */
#define GAME_MAX_COINS 12
#define GAME_PLAN_MOVES 6
#define GAME_TRAIL 720

/* What the player holds for a fifth of a second. */
typedef struct game_move {
    int run; /* -1, 0 or 1 */
    bool jumps, drops;
} game_move;

typedef struct game_plan {
    game_move moves[GAME_PLAN_MOVES];
} game_plan;

typedef struct game_state {
    const level_data *level;
    aabb2d_world *world;
    aabb2d_box bounds;
    level_rect spawn;
    aabb2d_character hero;
    aabb2d_id coins[GAME_MAX_COINS]; /* triggers; 0 once collected */
    int coin_count, collected, landings, wall_hits, frame;
    aabb2d_vec trail[GAME_TRAIL]; /* the hero's centre at each frame, modulo the length */
    game_plan plan;
    uint32_t random;
} game_state;

/* The level must outlive the game. */
bool game_start(game_state *game, const level_data *level, level_error *error);
void game_step(game_state *game);
void game_end(game_state *game);

#endif
