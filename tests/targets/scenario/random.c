#include "scenario.h"

static uint32_t random_state = 20240229;

int32_t random_int(int32_t low, int32_t high) {
    random_state ^= random_state << 13;
    random_state ^= random_state >> 17;
    random_state ^= random_state << 5;
    return low + (int32_t)(random_state % (uint32_t)(high - low + 1));
}

bool one_in(int32_t count) { return random_int(1, count) == 1; }

/* Most values fill a float's 24 bits, so that products round. Some are whole, so that edges tie. */
float random_float(int32_t low, int32_t high) {
    const int32_t largest = high > -low ? high : -low;
    int32_t scale = 1;
    if (!one_in(4)) {
        while ((largest + 1) * scale < 1 << 23) scale *= 2;
    }
    return (float)random_int(low * scale, high * scale) / (float)scale;
}

aabb2d_vec random_vec(int32_t low, int32_t high) {
    const float x = random_float(low, high);
    return (aabb2d_vec){x, random_float(low, high)};
}

aabb2d_box random_box(int32_t low, int32_t high, int32_t max_size) {
    const aabb2d_vec place = random_vec(low, high);
    const aabb2d_vec size = random_vec(0, max_size);
    if (one_in(2)) return aabb2d_box_from_center(place.x, place.y, size.x, size.y);
    return aabb2d_box_from_corner(place.x, place.y, size.x, size.y);
}

/* Some corners of a convex octagon. */
static aabb2d_shape random_polygon(int32_t size) {
    static const int8_t corners[8][2] = {{5, 2}, {2, 5}, {-2, 5}, {-5, 2}, {-5, -2}, {-2, -5}, {2, -5}, {5, -2}};
    aabb2d_vec points[8];
    int count = 0;
    for (int i = 0; i < 8; i++) {
        if (i % 3 != 0 && one_in(2)) continue;
        points[count++] = (aabb2d_vec){(float)(corners[i][0] * size) / 8, (float)(corners[i][1] * size) / 8};
    }
    return aabb2d_shape_polygon(points, count);
}

aabb2d_shape random_shape(int32_t size) {
    const aabb2d_vec a = random_vec(-size / 2, 0);
    const aabb2d_vec b = random_vec(size / 4, size);
    const float radius = random_float(1, size / 2);
    const int32_t choice = random_int(0, 9);
    if (choice == 0) return aabb2d_shape_segment(a.x, a.y, b.x, b.y);
    if (choice == 1) return aabb2d_shape_capsule(a.x, a.y, b.x, b.y, radius);
    if (choice <= 3) return aabb2d_shape_circle(a.x, a.y, radius);
    if (choice <= 6) return aabb2d_shape_rect(a.x, a.y, b.x, b.y);

    aabb2d_shape shape = random_polygon(size);
    if (choice >= 8) shape = aabb2d_shape_rotated(&shape, random_float(-7, 7));
    return choice == 9 ? aabb2d_shape_rounded(&shape, radius / 4) : shape;
}

aabb2d_material random_material(void) {
    aabb2d_material material = {.friction = random_float(0, 1)};
    if (one_in(2)) material.bounce = random_float(0, 1);
    if (one_in(4)) material.surface_velocity.x = random_float(-40, 40);
    return material;
}
