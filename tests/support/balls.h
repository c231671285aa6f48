/* Bodies on the stage, at the frame rates that games use. As there, lengths and speeds are the scene's. */
#ifndef BALLS_H
#define BALLS_H

#include "motion.h"
#include "random.h"

enum { RATE_COUNT = 4, PHASE_COUNT = 4 };

/* 30, 60, 144 or 240 frames a second, for any index. */
float frame_rate(uint64_t index);

/* How far into a frame something is to happen, from nearly 0 to nearly 1, for an index under PHASE_COUNT. */
float frame_phase(int index);

/* As stage_add for a body, and it converts the velocity too. */
aabb2d_id stage_body(aabb2d_shape shape, aabb2d_vec position, aabb2d_vec velocity, float mass, float bounce);
aabb2d_vec scene_velocity(aabb2d_id id);

/* Turns on GRAVITY for bodies. */
void stage_gravity(void);

/* Updates for at least this long, and returns exactly how long. */
double update_for(aabb2d_world *world, double seconds, float rate);

/* The last update's first event of this type that names both colliders, or NULL. An id of 0 stands for any. */
const aabb2d_event *find_event(const aabb2d_world *world, int32_t type, aabb2d_id one, aabb2d_id other);

double length_of(aabb2d_vec v);
double dot_of(aabb2d_vec a, aabb2d_vec b);
aabb2d_vec moved_by(aabb2d_vec from, aabb2d_vec way, double times);

/* Spread evenly over the orders of magnitude from low to high. */
float random_magnitude(rng *random, float low, float high);
aabb2d_vec random_heading(rng *random, float length);

/* A circle, a box, a capsule or a triangle about the origin, which it reaches from by at most `reach`. */
aabb2d_shape random_figure(rng *random, float reach);

#endif
