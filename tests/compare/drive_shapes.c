/* The tests that need no world, near the origin and far from it. */
#include "drivers.h"
#include "scene.h"

enum { TRIALS = 500, SET_SIZE = 100, MOST_PAIRS = SET_SIZE * SET_SIZE };

static aabb2d_vec near_to(rng *random, aabb2d_vec center, float reach) {
    const aabb2d_vec offset = any_vec(random, reach);
    return (aabb2d_vec){center.x + offset.x, center.y + offset.y};
}

static void test_two_shapes(rng *random, aabb2d_vec center) {
    const aabb2d_shape a = any_shape(random, 16), b = any_shape(random, 24);
    const aabb2d_vec at = near_to(random, center, 24), b_at = near_to(random, center, 8), delta = any_vec(random, 60);
    const aabb2d_box a_box = aabb2d_shape_bounds(&a, at), b_box = aabb2d_shape_bounds(&b, b_at);
    aabb2d_contact contact;
    aabb2d_gap gap;
    aabb2d_hit hit;
    aabb2d_collide(&a, at, &b, b_at, NULL);
    aabb2d_collide(&a, at, &b, b_at, &contact);
    aabb2d_distance(&a, at, &b, b_at, &gap);
    aabb2d_shape_contains_point(&b, b_at, at);
    aabb2d_ray(at, delta, &b, b_at, &hit);
    aabb2d_sweep_both(&a, at, delta, &b, b_at, any_vec(random, 30), &hit);
    aabb2d_box_collide(a_box, b_box, &contact);
    aabb2d_box_sweep(a_box, delta, b_box, &hit);
    aabb2d_box_ray(at, delta, b_box, &hit);
    if (!aabb2d_sweep(&a, at, delta, &b, b_at, &hit)) return;
    const aabb2d_vec touching = {at.x + delta.x * hit.time, at.y + delta.y * hit.time};
    aabb2d_collide(&a, touching, &b, b_at, &contact);
    aabb2d_sweep(&a, touching, any_vec(random, 10), &b, b_at, &hit);
}

static void test_batches(rng *random, aabb2d_vec center) {
    static AABB2D_MEMORY(scratch, 1 << 20);
    static aabb2d_pair pairs[MOST_PAIRS];
    aabb2d_box boxes[SET_SIZE];
    aabb2d_circle circles[SET_SIZE];
    for (int i = 0; i < SET_SIZE; i++) {
        const aabb2d_vec at = near_to(random, center, 100);
        const float size = any_number(random, 0, 20);
        boxes[i] = aabb2d_box_from_corner(at.x, at.y, size, 20 - size);
        circles[i] = (aabb2d_circle){.center = near_to(random, center, 100), .radius = size};
    }
    const aabb2d_batch_set square = {.boxes = boxes, .count = SET_SIZE},
                           round = {.circles = circles, .count = SET_SIZE};
    aabb2d_find_pairs(boxes, SET_SIZE, &scratch, sizeof scratch, pairs, MOST_PAIRS, NULL);
    aabb2d_batch_pairs(&(aabb2d_batch_desc){.a = round}, &scratch, sizeof scratch, pairs, MOST_PAIRS, NULL);
    aabb2d_batch_pairs(&(aabb2d_batch_desc){.a = round, .b = square}, &scratch, sizeof scratch, pairs, MOST_PAIRS,
                       NULL);
}

void drive_shapes(long seed) {
    rng random = {(uint64_t)seed};
    const aabb2d_vec center = any_vec(&random, seed % 4 ? 0 : 100000);
    for (int i = 0; i < TRIALS; i++) test_two_shapes(&random, center);
    test_batches(&random, center);
}
