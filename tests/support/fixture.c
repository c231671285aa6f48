#include "fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

aabb2d_world *fresh_world_from(const aabb2d_world_desc *desc) {
    static void *memory;
    const size_t size = aabb2d_world_size(desc);
    free(memory);
    memory = size > 0 ? malloc(size) : NULL;
    if (memory == NULL) {
        fprintf(stderr, "cannot make a world of %lu bytes. %s\n", (unsigned long)size, last_refusal());
        abort();
    }
    memset(memory, 0xA5, size);
    clear_refusals();
    return aabb2d_world_init(memory, size, desc);
}

aabb2d_world *fresh_world(int max_colliders) {
    return fresh_world_from(&(aabb2d_world_desc){.max_colliders = max_colliders});
}

aabb2d_id add_shape(aabb2d_world *world, int32_t kind, aabb2d_shape shape, float x, float y) {
    return aabb2d_add(world, &(aabb2d_collider_desc){.kind = kind, .shape = shape, .position = {x, y}});
}

aabb2d_id add_box(aabb2d_world *world, int32_t kind, float x, float y, float width, float height) {
    return add_shape(world, kind, aabb2d_shape_rect(0, 0, width, height), x, y);
}

bool is_near(double expected, double got, double tolerance) {
    if (fabs(got - expected) <= tolerance) return true;
    if (!is_surveying()) printf("  expected %.9g within %.3g, got %.9g\n", expected, tolerance, got);
    return false;
}

bool vec_is_near(double x, double y, aabb2d_vec got, double tolerance) {
    if (fabs(got.x - x) <= tolerance && fabs(got.y - y) <= tolerance) return true;
    if (!is_surveying())
        printf("  expected (%.9g, %.9g) within %.3g, got (%.9g, %.9g)\n", x, y, tolerance, got.x, got.y);
    return false;
}
