/* The oracle: says what was wrong with one frame of a character's motion, from the level's geometry alone. */
#ifndef JUDGE_H
#define JUDGE_H

#include "space.h"

typedef enum fault {
    FAULT_EMBEDDING,    /* it ended deeper in a solid than the tolerance */
    FAULT_TUNNELLING,   /* no clear path that the move could afford leads to where it ended */
    FAULT_SNAG,         /* it fell short, with no exposed surface to stop it */
    FAULT_DRIFT,        /* it stood idle and moved */
    FAULT_LOST_GROUND,  /* it is called airborne, over unbroken walkable ground */
    FAULT_FALSE_GROUND, /* it is called grounded, with nothing to stand on */
    FAULT_ONE_WAY,      /* it fell through a one-way surface unasked */
    FAULT_COUNT
} fault;

extern const char *const fault_names[FAULT_COUNT];

/* One step of a character with the default up and floor limit. Points are its centre. */
typedef struct frame {
    point from, to;
    point asked;   /* velocity * dt */
    double size;   /* the mover's smaller side */
    double radius; /* its own; 0 for a box */
    double tol;    /* the contract's tolerance, at whichever end it is larger */
    double assist; /* its step height plus its corner slip */
    bool was_on_floor, is_on_floor;
    bool was_rising;  /* the frame before asked to go up */
    bool is_dropping; /* it asked to drop through */
    bool has_dropped; /* in an earlier frame, and has not landed or risen since */
    point dropped_from;
} frame;

/* A bit for each fault. The frame must start clear. */
unsigned judge_frame(const space *s, const frame *f);

#endif
