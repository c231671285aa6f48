/* Whole frames on the stage: characters, bodies, turns and events. As there, lengths and speeds are the scene's. */
#ifndef MOTION_H
#define MOTION_H

#include "random.h"
#include "stage.h"

#define FRAME (1.0f / 60)
#define GRAVITY 900.0f
#define HALF_TURN 3.14159265f
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Shapes 16 wide whose position is the middle of their feet. The capsule is 24 high, and the others 16. */
aabb2d_shape walker_shape(int figure);
aabb2d_character stage_walker(int figure, float x, float feet);
aabb2d_id stage_crate(float x, float feet); /* the box as a body, with a friction of 1 */

/* Steps of aabb2d_move_and_slide. Both add gravity, and stage_run first assigns the horizontal speed. */
void stage_fall(aabb2d_character *character, float dt);
void stage_run(aabb2d_character *character, float speed, float dt);

/* A mirror reverses angles, so this converts either way. */
float stage_angle(float radians);
aabb2d_move_result stage_turn(aabb2d_id id, float dx, float dy, float turn);

/* These turn about the origin by libm, for oracles. The shape is not one that the library would take. */
aabb2d_vec turned_vec(aabb2d_vec point, double radians);
aabb2d_shape turned_shape(aabb2d_shape shape, double radians);

/* The oracle's signed distance between two convex colliders of the stage, at their angles. */
double scene_gap(aabb2d_id a, aabb2d_id b);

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

double length_of(aabb2d_vec v);
double dot_of(aabb2d_vec a, aabb2d_vec b);
aabb2d_vec moved_by(aabb2d_vec from, aabb2d_vec way, double times);

/* Spread evenly over the orders of magnitude from low to high. */
float random_magnitude(rng *random, float low, float high);
aabb2d_vec random_heading(rng *random, float length);

/* A circle, a box, a capsule or a triangle about the origin, which it reaches from by at most `reach`. */
aabb2d_shape random_figure(rng *random, float reach);

/* The last update's first event of this type that names both colliders, or NULL. An id of 0 stands for any. */
const aabb2d_event *find_event(const aabb2d_world *world, int32_t type, aabb2d_id one, aabb2d_id other);

/* How many of the last update's events are of this type and name both colliders. An id of 0 stands for any. */
int count_events(const aabb2d_world *world, int32_t type, aabb2d_id one, aabb2d_id other);

/* As ASSERT_REFUSED, and the world must stay as it was. */
#define ASSERT_REFUSED_IN(world, failed, call, cause)                        \
    do {                                                                     \
        const uint64_t hash_before = aabb2d_world_hash(world);               \
        const int32_t shapes_before = aabb2d_world_stats(world).shapes.used; \
        ASSERT_REFUSED(failed, call, cause);                                 \
        ASSERT_EQ(hash_before, aabb2d_world_hash(world));                    \
        ASSERT_EQ(shapes_before, aabb2d_world_stats(world).shapes.used);     \
        ASSERT(aabb2d_validate(world));                                      \
    } while (0)

#endif
