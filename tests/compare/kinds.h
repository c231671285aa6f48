/* What makes the calls, and what kinds of output they have. Differences are counted for each pair of the two. */
#ifndef COMPARE_KINDS_H
#define COMPARE_KINDS_H

#include <stdbool.h>

typedef enum driver {
    BY_FUZZ,
    BY_BOX, /* the level bot's three movers */
    BY_CIRCLE,
    BY_CAPSULE,
    BY_TILES, /* the scenes */
    BY_PIXELS,
    BY_OUTLINES,
    BY_PUSHING,
    BY_PLATFORMS,
    BY_BODIES,
    BY_SHAPES,
    DRIVER_COUNT
} driver;

static inline bool is_bot(driver by) { return by >= BY_BOX && by <= BY_CAPSULE; }

typedef enum kind {
    REFUSALS,
    SHAPES,    /* constructors, bounds and arithmetic */
    OVERLAPS,  /* stateless tests, aabb2d_contact_between and aabb2d_fits */
    SWEEPS,    /* stateless */
    PAIRS,     /* of a batch or a world */
    COLLIDERS, /* ids, and fields as read back after each change */
    QUERIES,
    NEAREST,
    CASTS,
    CAST_ORDER, /* each _ORDER is a list with the same entries in another order */
    MOVES,      /* an actor's result */
    MOVE_HITS,
    MOVE_ORDER,
    PLATFORMS,
    PLATFORM_HITS,
    PLATFORM_ORDER,
    STEPS,         /* a character's position, velocities and remainder */
    STEP_CONTACTS, /* its flags, floor, wall and ceiling */
    STEP_HITS,
    STEP_ORDER,
    CARRIED, /* where everything else is after a move or a step */
    BODIES,  /* where everything is, and how fast, after an update */
    SLEEP,
    EVENTS,
    EVENT_ORDER,
    DRAWING,
    KIND_COUNT
} kind;

extern const char *const driver_names[DRIVER_COUNT], *const kind_names[KIND_COUNT];

#endif
