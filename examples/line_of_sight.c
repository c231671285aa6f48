/* What a guard can see: one ray to each spot. Glass stops feet but not eyes, so sight ignores its layer. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <stdio.h>

enum { LAYER_STONE = 1, LAYER_GLASS = 2 };

static AABB2D_WORLD_MEMORY(memory, 8);

static bool can_see(const aabb2d_world *world, aabb2d_vec eye, aabb2d_vec spot) {
    const aabb2d_filter sight = {.ignore = LAYER_GLASS};
    return !aabb2d_cast_ray(world, eye, (aabb2d_vec){spot.x - eye.x, spot.y - eye.y}, &sight, NULL);
}

int main(void) {
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 8});
    aabb2d_add(world,
               &(aabb2d_collider_desc){.shape = aabb2d_shape_circle(20, 9, 4), .layer = LAYER_STONE, .tag = 'O'});
    aabb2d_add(world,
               &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(46, 6, 2, 8), .layer = LAYER_STONE, .tag = '#'});
    aabb2d_add(world,
               &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(46, 14, 2, 8), .layer = LAYER_GLASS, .tag = '|'});
    aabb2d_add(world,
               &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(46, 22, 2, 8), .layer = LAYER_STONE, .tag = '#'});

    const aabb2d_vec guard = {32.5f, 17};
    for (int y = 1; y < 36; y += 2) {
        for (int x = 0; x < 72; x++) {
            const aabb2d_vec spot = {(float)x + 0.5f, (float)y};
            aabb2d_item item;
            if (spot.x == guard.x && spot.y == guard.y)
                putchar('@');
            else if (aabb2d_query_point(world, spot, NULL, &item, 1, NULL))
                putchar((int)aabb2d_tag(world, item.id));
            else
                putchar(can_see(world, guard, spot) ? '.' : ' ');
        }
        putchar('\n');
    }
    puts("The guard @ sees the dots: through the window |, but not past the wall # or the pillar O.");

    const aabb2d_vec behind_window = {60, 17}, behind_wall = {60, 31}, behind_pillar = {7.5f, 1};
    const bool is_hidden = !can_see(world, guard, behind_wall) && !can_see(world, guard, behind_pillar);
    return is_hidden && can_see(world, guard, behind_window) ? 0 : 1;
}
