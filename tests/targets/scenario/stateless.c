/* The calls that need no world. */
#include "scenario.h"

enum { BATCH_COUNT = 1500, PAIR_CAPACITY = 4096 };

static void run_math(void) {
    require(aabb2d_version() == AABB2D_VERSION, "a library of its header's version");
    require(aabb2d_is_deterministic(), "a build that finds itself deterministic");
    for (int i = 0; i < 1000; i++) {
        const union {
            int32_t bits;
            float value;
        } any = {random_int(0, i % 8 == 0 ? 0x007FFFFF : 0x7F7FFFFF)};
        fold_float(aabb2d_sqrt(any.value));
        fold_vec(aabb2d_direction(i % 16 == 0 ? any.value : random_float(-1000, 1000)));
    }
    end_stage("math");
}

static void run_boxes(void) {
    int hit_count = 0;
    for (int i = 0; i < 1000; i++) {
        const aabb2d_box a = random_box(-12, 12, 20);
        const aabb2d_box b = random_box(-12, 12, 20);
        const aabb2d_vec delta = random_vec(-40, 40);
        const aabb2d_box both = aabb2d_box_union(a, b);
        fold_words(&both, sizeof both);
        fold(aabb2d_box_overlaps(a, b));
        fold(aabb2d_box_touches(a, b));
        fold(aabb2d_box_contains(a, b));
        fold(aabb2d_box_contains_point(a, b.min));

        aabb2d_contact contact;
        aabb2d_hit hit;
        if (folded(aabb2d_box_collide(a, b, &contact))) fold_words(&contact, sizeof contact);
        if (folded(aabb2d_box_ray(a.min, delta, b, &hit))) fold_hits(&hit, 1);
        if (folded(aabb2d_box_sweep(a, delta, b, &hit))) {
            fold_hits(&hit, 1);
            hit_count += !hit.starts_inside;
        }
    }
    require(hit_count >= 50, "boxes that meet");
    end_stage("boxes");
}

/* True when a sweep from outside hits. */
static bool test_shapes_near(int32_t place) {
    const aabb2d_shape a = random_shape(16);
    const aabb2d_shape b = random_shape(24);
    const aabb2d_vec a_position = random_vec(place - 20, place + 20);
    const aabb2d_vec b_position = random_vec(place - 20, place + 20);
    const aabb2d_vec delta = one_in(8) ? random_vec(-1000000, 1000000) : random_vec(-60, 60);
    const aabb2d_vec b_delta = random_vec(-30, 30);
    const aabb2d_box bounds = aabb2d_shape_bounds(&a, a_position);
    fold_shape(&a);
    fold_words(&bounds, sizeof bounds);
    fold(aabb2d_shape_contains_point(&b, b_position, a_position));

    aabb2d_contact contact;
    aabb2d_gap gap;
    aabb2d_hit hit;
    if (folded(aabb2d_collide(&a, a_position, &b, b_position, &contact))) fold_words(&contact, sizeof contact);
    if (folded(aabb2d_distance(&a, a_position, &b, b_position, &gap))) fold_words(&gap, sizeof gap);
    if (folded(aabb2d_ray(a_position, delta, &b, b_position, &hit))) fold_hits(&hit, 1);
    if (folded(aabb2d_sweep_both(&a, a_position, delta, &b, b_position, b_delta, &hit))) fold_hits(&hit, 1);
    if (!folded(aabb2d_sweep(&a, a_position, delta, &b, b_position, &hit))) return false;
    fold_hits(&hit, 1);
    return !hit.starts_inside;
}

static void run_shapes(void) {
    static const int32_t places[] = {0, 0, 1000, -300000};
    int hit_count = 0;
    for (int i = 0; i < 1500; i++) hit_count += test_shapes_near(places[i % LENGTH(places)]);
    require(hit_count >= 100, "shapes that meet");
    end_stage("shapes");
}

static void run_tasks_backward(aabb2d_task_fn *task, void *task_data, int32_t count, void *context) {
    (void)context;
    while (count-- > 0) task(count, task_data);
}

/* Returns the fewest pairs that any kind of batch found. */
static int find_batch_pairs(int count, int32_t spread) {
    static aabb2d_box boxes[BATCH_COUNT];
    static aabb2d_circle circles[BATCH_COUNT];
    static aabb2d_pair pairs[PAIR_CAPACITY];
    static AABB2D_MEMORY(scratch, 1 << 20);
    for (int i = 0; i < count; i++) {
        boxes[i] = random_box(-spread, spread, i % 100 == 99 ? 300 : 24);
        circles[i].center = random_vec(-spread, spread);
        circles[i].radius = random_float(0, 14);
    }

    int fewest = 0;
    const size_t size = aabb2d_find_pairs_size(count);
    require(size <= sizeof scratch, "more scratch");
    const int listed = aabb2d_find_pairs(boxes, count, &scratch, size, pairs, PAIR_CAPACITY, &fewest);
    fold_list(pairs, sizeof pairs[0], listed, fewest);

    const int few = count / 10;
    aabb2d_batch_desc descs[] = {
        {.a = {.boxes = boxes, .count = count}},
        {.a = {.circles = circles, .count = count}},
        {.a = {.boxes = boxes + few, .count = count - few}, .b = {.boxes = boxes, .count = few}},
        {.a = {.circles = circles, .count = few}, .b = {.circles = circles + few, .count = count - few}},
        {.a = {.circles = circles, .count = count}, .b = {.boxes = boxes, .count = count}},
    };
    for (int i = 0; i < LENGTH(descs); i++) {
        if (one_in(2)) descs[i].parallel_for = run_tasks_backward;
        require(aabb2d_batch_size(&descs[i]) <= sizeof scratch, "more scratch");
        int total = 0;
        const int capacity = one_in(3) ? 100 : PAIR_CAPACITY;
        const int written = aabb2d_batch_pairs(&descs[i], &scratch, sizeof scratch, pairs, capacity, &total);
        fold_list(pairs, sizeof pairs[0], written, total);
        if (total < fewest) fewest = total;
    }
    return fewest;
}

static void run_batches(void) {
    for (int count = 0; count < 20; count++) find_batch_pairs(count, 20); /* every remainder of a SIMD width */
    find_batch_pairs(150, 10);
    require(find_batch_pairs(BATCH_COUNT, 500) >= 100, "pairs from every kind of batch");
    end_stage("batches");
}

void run_stateless(void) {
    run_math();
    run_boxes();
    run_shapes();
    run_batches();
}
