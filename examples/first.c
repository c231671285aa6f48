/* The first program, as the header gives it: a box falls, runs and lands exactly on the floor. */
/* clang-format off */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

static AABB2D_WORLD_MEMORY(memory, 64);

int main(void) {
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 64});
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 400, 800, 50)});
    aabb2d_character hero = {.id = aabb2d_add(world, &(aabb2d_collider_desc){
        .kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(0, 0, 32, 32), .position = {100, 100}})};

    for (int frame = 0; frame < 120; frame++) {
        hero.velocity.x = 120;
        hero.velocity.y += 1800.0f / 60;
        aabb2d_move_and_slide(world, &hero, 1.0f / 60);
    }
    return hero.on_floor && aabb2d_position(world, hero.id).y == 368 ? 0 : 1;
}
