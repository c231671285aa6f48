/* Pairs in arrays. The released library sizes its own scratch, and the drivers leave room for every pair. */
#include "expect.h"

#include <stdlib.h>

static prior_pair was[MAX_ENTRIES];

static prior_batch_set to_set(aabb2d_batch_set set) {
    return (prior_batch_set){
        .boxes = (const prior_box *)set.boxes, .circles = (const prior_circle *)set.circles, .count = set.count};
}

static void *begin_batch(const char *name, size_t scratch_size) {
    void *scratch = malloc(scratch_size + 1);
    insist(scratch != NULL, "out of memory");
    begin_call(name);
    forget_refusals();
    return scratch;
}

static void end_batch(const aabb2d_pair *now, int count, int was_count) {
    expect_same_refusals();
    expect_pair_set(now, count, was, was_count);
    end_call();
}

int both_find_pairs(const aabb2d_box *boxes, int count, void *scratch, size_t scratch_size, aabb2d_pair *out,
                    int capacity, int *total) {
    const size_t size = prior_find_pairs_size(count);
    void *block = begin_batch("find_pairs", size);
    const int found = aabb2d_find_pairs(boxes, count, scratch, scratch_size, out, capacity, total);
    end_batch(out, found, prior_find_pairs((const prior_box *)boxes, count, block, size, was, MAX_ENTRIES, NULL));
    free(block);
    return found;
}

int both_batch_pairs(const aabb2d_batch_desc *desc, void *scratch, size_t scratch_size, aabb2d_pair *out, int capacity,
                     int *total) {
    const prior_batch_desc copy = {.a = to_set(desc->a), .b = to_set(desc->b)};
    const size_t size = prior_batch_size(&copy);
    void *block = begin_batch("batch_pairs", size);
    const int found = aabb2d_batch_pairs(desc, scratch, scratch_size, out, capacity, total);
    end_batch(out, found, prior_batch_pairs(&copy, block, size, was, MAX_ENTRIES, NULL));
    free(block);
    return found;
}
