/* A user's file, in the common part of C and C++. It includes the header before and after asking for the
   implementation, and once more. USER names its function. */
#include "aabb2d.h"
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include "aabb2d.h"

#ifndef USER
#define USER first_user
#endif

bool USER(void);

bool USER(void) {
    static struct { AABB2D_WORLD_MEMORY(memory, 4); } game;
    static aabb2d_world_desc world_desc;
    static aabb2d_collider_desc wall;
    world_desc.max_colliders = 4;
    world_desc.max_bodies = AABB2D_NONE;
    wall.shape = aabb2d_shape_rect(0, 0, 8, 8);
    aabb2d_world *world = aabb2d_world_init(&game.memory, sizeof game.memory, &world_desc);
    return aabb2d_exists(world, aabb2d_add(world, &wall));
}
