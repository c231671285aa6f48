/* A layer as Tiled exports it: 32-bit cells whose top bits flip the tile. The world reads the array in place, and
   one ramp in the table serves for both sides of a hill and for the roof. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <stdio.h>

enum { COLUMNS = 8, ROWS = 5, TILE = 16, AIR = 0, ROCK, RAMP };

static const aabb2d_vec ramp[] = {{0, TILE}, {TILE, 0}, {TILE, TILE}};
static const aabb2d_tile tiles[] = {
    [AIR] = {.type = AABB2D_TILE_EMPTY},
    [ROCK] = {.type = AABB2D_TILE_FULL},
    [RAMP] = {.type = AABB2D_TILE_POLYGON, .points = ramp, .count = 3},
};

/* 2147483650 is RAMP | AABB2D_FLIP_X, 1073741826 is RAMP | AABB2D_FLIP_Y, and 3221225474 has both. */
static const uint32_t cells[ROWS][COLUMNS] = {
    {1, 3221225474, 0, 0, 0, 0, 1073741826, 1}, {0, 0, 0, 0, 0, 0, 0, 0}, {0, 0, 0, 2, 2147483650, 0, 0, 0},
    {0, 0, 2, 1, 1, 2147483650, 0, 0},          {1, 1, 1, 1, 1, 1, 1, 1},
};

static AABB2D_WORLD_MEMORY(memory, 4);

static void print_map(const aabb2d_world *world) {
    for (int y = 2; y < ROWS * TILE; y += 4) {
        for (int x = 1; x < COLUMNS * TILE; x += 2) {
            aabb2d_item item;
            putchar(aabb2d_query_point(world, (aabb2d_vec){(float)x, (float)y}, NULL, &item, 1, NULL) ? '#' : '.');
        }
        putchar('\n');
    }
}

int main(void) {
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 4});
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells,
                                                     .cell_bits = 32,
                                                     .columns = COLUMNS,
                                                     .rows = ROWS,
                                                     .tile_size = {TILE, TILE},
                                                     .tiles = tiles,
                                                     .tile_count = sizeof tiles / sizeof *tiles});
    print_map(world);

    aabb2d_character hero = {.id = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                             .shape = aabb2d_shape_rect(-3, -8, 6, 8),
                                                                             .position = {8, 4 * TILE}})};
    int airborne = 0, plain = 0, flipped = 0;
    for (int frame = 0; frame < 110; frame++) {
        hero.velocity = (aabb2d_vec){60, hero.velocity.y + 15};
        aabb2d_move_and_slide(world, &hero, 1.0f / 60);
        const aabb2d_hit *floor_hit = &hero.floor_hit;
        airborne += !hero.on_floor;
        plain += floor_hit->cell_value == RAMP && floor_hit->normal.x < 0;
        flipped += floor_hit->cell_value == (RAMP | AABB2D_FLIP_X) && floor_hit->normal.x > 0;
    }
    printf("Over the hill: %d frames up the ramp, %d down its flipped twin, %d in the air.\n", plain, flipped,
           airborne);
    return plain > 0 && flipped > 0 && airborne == 0 ? 0 : 1;
}
