/* Two seeded scenarios that fold every result of the library, in order, into a hash. They need no C library.

   Only the library may round. So the scenarios compute in integers, and scale by powers of two. C leaves the
   order of arguments and initializers open, so no expression here draws twice from the random stream. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include "aabb2d.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define FRAME_TIME (1.0f / 60)

/* digest.c */
void fold(uint32_t word);
void fold_wide(uint64_t value);
void fold_float(float value);
void fold_vec(aabb2d_vec vec);
void fold_words(const void *value, size_t size); /* for types made only of 32-bit fields */
void fold_shape(const aabb2d_shape *shape);
void fold_hits(const aabb2d_hit *hits, int count);
void fold_events(const aabb2d_event *events, int count);
void fold_move(const aabb2d_move_result *result);
void fold_character(const aabb2d_character *character);
void fold_collider(const aabb2d_collider_desc *desc);

/* Folds a list's count and total, and its entries if they are made only of 32-bit fields. */
void fold_list(const void *entries, size_t entry_size, int count, int total);

/* Folds a flag and returns it. */
bool folded(bool flag);

/* Prints the stage's name and hash, then starts the hash afresh, so that a difference points at its stage. */
void end_stage(const char *name);

/* Fails the run unless the condition holds. Equal hashes mean little if nothing happened. */
void require(bool condition, const char *what);
bool has_failed(void);

/* random.c. Ranges are inclusive. */
int32_t random_int(int32_t low, int32_t high);
bool one_in(int32_t count);
float random_float(int32_t low, int32_t high);
aabb2d_vec random_vec(int32_t low, int32_t high);
aabb2d_box random_box(int32_t low, int32_t high, int32_t max_size);
aabb2d_shape random_shape(int32_t size);
aabb2d_material random_material(void);

/* level.c */
enum { LEVEL_SIDE = 512, HERO_COUNT = 8, PLATFORM_COUNT = 5, ACTOR_COUNT = 10, BODY_COUNT = 40, PILE_COUNT = 6 };
enum { MAP_SIDE = 32, TILE_SIZE = LEVEL_SIDE / MAP_SIDE };

typedef struct level {
    uint32_t cells[MAP_SIDE][MAP_SIDE];
    aabb2d_id map, platforms[PLATFORM_COUNT], actors[ACTOR_COUNT], bodies[BODY_COUNT];
    aabb2d_character heroes[HERO_COUNT];
} level;

void build_level(aabb2d_world *world, level *out);
aabb2d_id add_random_collider(aabb2d_world *world, int32_t kind);

/* queries.c */
void ask_world(const aabb2d_world *world, aabb2d_id id);
void draw_world(const aabb2d_world *world);

/* The long scenario's stages, and the small scenario, which fits 16 KB of RAM. */
void run_stateless(void);
void run_game(void);
void run_crowd(void);
void run_corners(void);
void run_machines(void);
void run_terrain(void);
void run_small(void);

#endif
