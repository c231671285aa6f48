/* Whole frames on the stage: characters under gravity, turns, and events. As there, lengths are the scene's. */
#ifndef MOTION_H
#define MOTION_H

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
