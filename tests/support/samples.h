/* Random vectors and shapes for property tests. */
#ifndef SAMPLES_H
#define SAMPLES_H

#include "aabb2d.h"
#include "random.h"

typedef enum sample_kind {
    SAMPLE_BOX,
    SAMPLE_CIRCLE,
    SAMPLE_CAPSULE,
    SAMPLE_POLYGON,
    SAMPLE_ROUNDED,
    /* These have no area. */
    SAMPLE_SEGMENT,
    SAMPLE_FLAT_BOX,
    SAMPLE_POINT,
    SAMPLE_KINDS
} sample_kind;

/* Where lengths come from. Aligned ones are multiples of unit / 8, which makes exact touches, shared corners
   and parallel edges common. */
typedef struct sampler {
    rng random;
    float unit;
    bool is_aligned;
} sampler;

/* Bounds are in units. */
float sample_length(sampler *from, float low, float high);
aabb2d_vec sample_vec(sampler *from, float reach);
aabb2d_vec sample_near(sampler *from, aabb2d_vec center, float reach);
aabb2d_box sample_box(sampler *from, aabb2d_vec center, float reach, float largest);

/* The shape with exactly these sides, which a corner and a size might round. */
aabb2d_shape shape_of_box(aabb2d_box box);

/* Quarter turns are exact, so a shape that is turned here equals, bit for bit, one that is given that angle. */
#define QUARTER_TURN 1.57079633f
aabb2d_vec vec_by_quarters(aabb2d_vec point, int quarters);
aabb2d_shape shape_by_quarters(aabb2d_shape shape, int quarters);

/* A shape about `size` units across, near its local origin. */
aabb2d_shape sample_shape(sampler *from, sample_kind kind, float size);
aabb2d_shape sample_any_shape(sampler *from, float size);

#endif
