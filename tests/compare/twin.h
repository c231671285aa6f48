/* The released library's world, kept in the same state as the one world that a driver is playing. */
#ifndef COMPARE_TWIN_H
#define COMPARE_TWIN_H

#include "expect.h"

enum { MAX_RECORDS = 256, MAX_DISPUTES = 1024 };

/* Kept for each collider that can move, and each tilemap. */
typedef struct record {
    aabb2d_id id;
    int32_t kind;
    prior_character character; /* for its private fields */
    const aabb2d_tile *tiles;  /* the driver's table, */
    prior_tile *prior_tiles;   /* and a copy in the released layout */
    int32_t tile_count;
    bool has_strayed; /* since the last update it took another path in each world, and was counted for that */
} record;

typedef struct twin_state {
    prior_world *world; /* NULL once the two have parted, which refuses every call */
    record records[MAX_RECORDS];
    int record_count;
    aabb2d_event disputes[MAX_DISPUTES]; /* contacts that are open in only one world, or with another normal */
    int dispute_count;
    enum { NEITHER_MOVING, PRIOR_MOVING, TREE_MOVING } moving;
} twin_state;

extern twin_state twin;

/* Frees the twin, and leaves it empty. */
void clear_twin(void);

/* Ends a call that adds, removes or edits. If only one world did so, the rest of the run cannot be compared. */
void end_change(bool is_alike);

record *find_record(aabb2d_id id); /* or NULL */
record *add_record(aabb2d_id id, int32_t collider_kind);
void remove_record(aabb2d_id id);

/* begin_sweep for a call on a world. For a watched call it also prints what lies near. */
margins begin_in_world(const char *name, const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec position,
                       aabb2d_vec delta);

/* The same for a collider's own shape and position. */
margins begin_for_collider(const char *name, const aabb2d_world *world, aabb2d_id id, aabb2d_vec delta);

/* Compares all that can move, except `mover`, and then gives the twin this tree's positions and velocities. */
void resynchronise(aabb2d_world *world, kind of, aabb2d_id mover, float dt);

#endif
