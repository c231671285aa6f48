/* A seeded bot that plays a level at random while the oracle watches. */
#ifndef BOT_H
#define BOT_H

#include "judge.h"

typedef enum mover_shape { MOVER_BOX, MOVER_CIRCLE, MOVER_CAPSULE, MOVER_COUNT } mover_shape;

extern const char *const mover_names[MOVER_COUNT];

/* aabb2d_move_and_slide, or something worse. */
typedef bool step_fn(aabb2d_world *world, aabb2d_character *character, float dt);

/* These decide a run completely. */
typedef struct run_desc {
    const level_data *level;
    int spawn;
    mover_shape shape;
    long frames, seed;
    step_fn *step;
    bool prints_faults; /* every one, as it happens */
} run_desc;

/* A faulty frame, with the character as it was before the step. */
typedef struct incident {
    long frame_index;
    unsigned faults;
    aabb2d_shape shape;
    aabb2d_vec from, to;
    aabb2d_character before;
    bool is_on_floor;
} incident;

typedef struct tally {
    long frames, landings, wall_hits, drops, respawns;
    long faults[FAULT_COUNT];
} tally;

/* Adds a run's counts to `counts`, and writes its first fault, if any. False when the run could not be made. */
bool bot_run(const run_desc *desc, tally *counts, incident *first, level_error *error);

void incident_print(const incident *event);

#endif
