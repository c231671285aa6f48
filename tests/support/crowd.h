/* A random world that keeps changing, beside a plain list of what it should hold, for brute force to search. */
#ifndef CROWD_H
#define CROWD_H

#include "samples.h"

enum { CROWD_CAPACITY = 400 };

typedef struct crowd_member {
    aabb2d_id id;
    aabb2d_collider_desc desc; /* its shape is as its angle has turned it */
    int quarters;              /* its angle */
    aabb2d_id parent;          /* a parent has no parent of its own */
} crowd_member;

typedef struct placed_shape {
    aabb2d_shape shape;
    aabb2d_vec position;
} placed_shape;

typedef struct crowd {
    aabb2d_world *world;
    sampler from;
    aabb2d_vec center;
    float reach; /* in units */
    int capacity;
    bool has_only_boxes, has_mixed_sizes, has_filters;
    int count;
    crowd_member members[CROWD_CAPACITY]; /* in order of id */
} crowd;

/* The seed picks the scale (16, 1 or 0.1), the numbers, the density, the mix, and the size of the pair pool.
   The crowd is in a fresh world, and lasts as long. */
crowd *fresh_crowd(uint64_t seed);

/* Moves, turns, attaches, adds, removes and changes colliders: none, a few, or most of them. */
void stir_crowd(crowd *all);

aabb2d_vec crowd_point(crowd *all);
aabb2d_filter crowd_filter(crowd *all);

/* What a world tests against: the member's shape, or for a box its sides, which are rounded to floats. */
placed_shape member_as_obstacle(const crowd_member *member);

/* The manual's rules for filters. */
bool filter_sees(const aabb2d_filter *filter, const crowd_member *member);
bool members_interact(const crowd_member *a, const crowd_member *b);
bool member_is_static(const crowd_member *member);

#endif
