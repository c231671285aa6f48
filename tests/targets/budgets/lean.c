/* Fills and uses a world of 64 boxes with every pool off, then prints its size. */
#include "aabb2d.h"

#include "../../../examples/bare_metal/board.h"

enum { BOX_COUNT = 64, OFF = AABB2D_NONE };

int main(void) {
    static AABB2D_MEMORY(memory, AABB2D_WORLD_SIZE(BOX_COUNT, OFF, OFF, OFF, OFF, OFF));
    static const aabb2d_world_desc world_desc = {BOX_COUNT, {0, -1}, {0, 0}, OFF, OFF, OFF, OFF, OFF, false};
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &world_desc);

    /* A row in which each box overlaps the next, and one box above it. */
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(0, 0, 10, 10)};
    for (int i = 0; i < BOX_COUNT - 1; i++) {
        desc.position.x = (float)(8 * i);
        aabb2d_add(world, &desc);
    }
    desc.position = (aabb2d_vec){100, -50};
    const aabb2d_move_result fall = aabb2d_move(world, aabb2d_add(world, &desc), (aabb2d_vec){0, 100}, NULL);
    int pair_count = 0;
    aabb2d_pairs(world, NULL, 0, &pair_count);

    board_print_number(sizeof memory);
    return fall.position.y == -10 && pair_count == BOX_COUNT - 2 && aabb2d_last_error(world) == NULL ? 0 : 1;
}
