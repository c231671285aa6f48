#include "samples.h"

#include <math.h>

float sample_length(sampler *from, float low, float high) {
    const float units = rng_float(&from->random, low, high);
    return (from->is_aligned ? ceilf(units * 8) / 8 : units) * from->unit;
}

aabb2d_vec sample_near(sampler *from, aabb2d_vec center, float reach) {
    center.x += sample_length(from, -reach, reach);
    center.y += sample_length(from, -reach, reach);
    return center;
}

aabb2d_vec sample_vec(sampler *from, float reach) { return sample_near(from, (aabb2d_vec){0, 0}, reach); }

aabb2d_box sample_box(sampler *from, aabb2d_vec center, float reach, float largest) {
    aabb2d_box box;
    box.min = sample_near(from, center, reach);
    box.max.x = box.min.x + sample_length(from, largest / 16, largest);
    box.max.y = box.min.y + sample_length(from, largest / 16, largest);
    return box;
}

aabb2d_shape shape_of_box(aabb2d_box box) {
    return (aabb2d_shape){AABB2D_SHAPE_BOX, 4, 0, {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

/* Any three points are convex. More are spread round an ellipse. */
static aabb2d_shape sample_polygon(sampler *from, float size) {
    aabb2d_vec points[AABB2D_MAX_POLYGON_POINTS];
    const int count = from->is_aligned ? 3 : rng_int(&from->random, 3, AABB2D_MAX_POLYGON_POINTS);
    const float width = sample_length(from, size / 4, size), height = sample_length(from, size / 4, size);
    for (int i = 0; i < count; i++) {
        const float angle = ((float)i + rng_float(&from->random, 0, 0.8f)) * 6.2831853f / (float)count;
        points[i] = from->is_aligned ? sample_vec(from, size) : (aabb2d_vec){width * cosf(angle), height * sinf(angle)};
    }
    return aabb2d_shape_polygon(points, count);
}

aabb2d_shape sample_shape(sampler *from, sample_kind kind, float size) {
    const aabb2d_vec start = sample_vec(from, size / 2), end = sample_vec(from, size / 2);
    const float width = sample_length(from, size / 4, size), height = sample_length(from, size / 4, size);
    switch (kind) {
    case SAMPLE_BOX:
        return aabb2d_shape_rect(start.x, start.y, width, height);
    case SAMPLE_CIRCLE:
        return aabb2d_shape_circle(start.x, start.y, width / 2);
    case SAMPLE_CAPSULE:
        return aabb2d_shape_capsule(start.x, start.y, rng_one_in(&from->random, 3) ? start.x : end.x, end.y, width / 2);
    case SAMPLE_POLYGON:
        return sample_polygon(from, size);
    case SAMPLE_ROUNDED: {
        const aabb2d_shape core = rng_one_in(&from->random, 3) ? aabb2d_shape_rect(start.x, start.y, width, height)
                                                               : sample_polygon(from, size);
        return aabb2d_shape_rounded(&core, width / 4);
    }
    case SAMPLE_SEGMENT:
        return aabb2d_shape_segment(start.x, start.y, end.x, end.y);
    case SAMPLE_FLAT_BOX:
        return aabb2d_shape_rect(start.x, start.y, end.x > 0 ? width : 0, end.x > 0 ? 0 : height);
    default:
        return aabb2d_shape_circle(start.x, start.y, 0);
    }
}

aabb2d_shape sample_any_shape(sampler *from, float size) {
    return sample_shape(from, (sample_kind)rng_int(&from->random, 0, SAMPLE_KINDS - 1), size);
}

aabb2d_vec vec_by_quarters(aabb2d_vec point, int quarters) {
    for (int i = 0; i < (quarters % 4 + 4) % 4; i++) point = (aabb2d_vec){0 - point.y, point.x};
    return point;
}

aabb2d_shape shape_by_quarters(aabb2d_shape shape, int quarters) {
    for (int i = 0; i < shape.count; i++) shape.points[i] = vec_by_quarters(shape.points[i], quarters);
    if (shape.type != AABB2D_SHAPE_BOX) return shape;
    const aabb2d_vec a = shape.points[0], c = shape.points[2];
    return shape_of_box(aabb2d_box_union((aabb2d_box){a, a}, (aabb2d_box){c, c}));
}
