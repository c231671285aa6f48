/* Random arguments for the scenes. */
#include "scene.h"

#include <math.h>

float any_number(rng *random, float low, float high) {
    const float number = rng_float(random, low, high);
    return rng_one_in(random, 3) ? ceilf(number) : number;
}

aabb2d_vec any_vec(rng *random, float reach) {
    const float x = rng_one_in(random, 8) ? 0 : any_number(random, -reach, reach);
    return (aabb2d_vec){x, rng_one_in(random, 8) ? 0 : any_number(random, -reach, reach)};
}

aabb2d_vec any_place(room *r) {
    const float x = r->origin.x + any_number(&r->random, 2 * TILE, ROOM_WIDTH - 2 * TILE);
    return (aabb2d_vec){x, r->origin.y + any_number(&r->random, 2 * TILE, ROOM_HEIGHT - 3 * TILE)};
}

aabb2d_shape any_mover(rng *random, float size) {
    const float half = any_number(random, size / 4, size / 2), height = any_number(random, size, 1.5f * size);
    switch (rng_int(random, 0, 3)) {
    case 0:
        return aabb2d_shape_circle(0, 0, half);
    case 1:
        return aabb2d_shape_capsule(0, half - height, 0, -half, half);
    default:
        return aabb2d_shape_rect(-half, -height, 2 * half, height);
    }
}

static aabb2d_shape any_polygon(rng *random, float size) {
    aabb2d_vec points[AABB2D_MAX_POLYGON_POINTS];
    const int count = rng_int(random, 3, AABB2D_MAX_POLYGON_POINTS);
    const float height = rng_float(random, size / 4, size);
    for (int i = 0; i < count; i++) {
        const aabb2d_vec way = aabb2d_direction(((float)i + rng_float(random, 0, 0.6f)) * 6.2831853f / (float)count);
        points[i] = (aabb2d_vec){way.x * size / 2, way.y * height / 2};
    }
    return aabb2d_shape_polygon(points, count);
}

aabb2d_shape any_shape(rng *random, float size) {
    const int choice = rng_int(random, 0, 9);
    const aabb2d_shape shape = choice < 7 ? any_mover(random, size) : any_polygon(random, size);
    if (choice == 0) return aabb2d_shape_segment(0, 0, size, any_number(random, -size, size));
    if (choice == 1 || choice == 2) return aabb2d_shape_rotated(&shape, rng_float(random, -4, 4));
    return choice == 9 ? aabb2d_shape_rounded(&shape, size / 8) : shape;
}

static bool accept_most(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    (void)context;
    return (aabb2d_tag(world, item->id) + (uint32_t)item->cell_x) % 7 != 3;
}

const aabb2d_filter *any_filter(rng *random) {
    static const aabb2d_filter filters[] = {{.ignore = GLASS_LAYER | BULLET_LAYER},
                                            {.ignore = HERO_LAYER | CRATE_LAYER, .includes_start = true},
                                            {.includes_triggers = true},
                                            {.group = 1, .accept = accept_most}};
    return rng_one_in(random, 2) ? NULL : &filters[rng_int(random, 0, 3)];
}
