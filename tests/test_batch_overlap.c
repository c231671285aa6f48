/* A batch's input, scratch and output are separate. Any two that it would write across are refused, untouched. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 40, CAPACITY = 64, ALIGNMENT = 8 };
enum { OUT, SCRATCH, SET_A, SET_B, REGIONS };
enum { FIND_PAIRS, BOXES, CIRCLES, BOXES_AND_CIRCLES, CIRCLES_AND_BOXES, ON_THREADS, CALLS };

/* Every region lies in one arena, so that a copy of it shows any write. */
typedef struct layout {
    int call;
    unsigned char *arena, *copy;
    size_t arena_size;
    size_t offsets[REGIONS], sizes[REGIONS];
} layout;

static void run_in_order(aabb2d_task_fn *task, void *task_data, int32_t count, void *context) {
    (void)context;
    for (int32_t i = 0; i < count; i++) task(i, task_data);
}

static bool has_two_sets(int call) { return call >= BOXES_AND_CIRCLES; }

static bool has_circles(int call, int region) {
    return region == SET_A ? call == CIRCLES || call == CIRCLES_AND_BOXES : call == BOXES_AND_CIRCLES;
}

static aabb2d_batch_set set_of(const layout *l, int region) {
    const void *items = l->arena + l->offsets[region];
    const bool is_round = has_circles(l->call, region);
    return (aabb2d_batch_set){is_round ? NULL : items, is_round ? items : NULL, COUNT};
}

static aabb2d_batch_desc desc_of(const layout *l) {
    aabb2d_batch_desc desc = {.a = set_of(l, SET_A), .parallel_for = l->call == ON_THREADS ? run_in_order : NULL};
    if (has_two_sets(l->call)) desc.b = set_of(l, SET_B);
    return desc;
}

/* The regions begin far enough apart for any to be put beside another. */
static layout make_layout(int call) {
    static unsigned char *memory;
    static uint64_t stand_in[1];
    layout l = {.call = call, .arena = (unsigned char *)stand_in};
    const aabb2d_batch_desc desc = desc_of(&l);
    l.sizes[OUT] = CAPACITY * sizeof(aabb2d_pair);
    l.sizes[SCRATCH] = call == FIND_PAIRS ? aabb2d_find_pairs_size(COUNT) : aabb2d_batch_size(&desc);
    l.sizes[SCRATCH] = (l.sizes[SCRATCH] + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    for (int region = SET_A; region <= SET_B; region++)
        l.sizes[region] = COUNT * (has_circles(call, region) ? sizeof(aabb2d_circle) : sizeof(aabb2d_box));
    const size_t room = l.sizes[SCRATCH] + COUNT * sizeof(aabb2d_box);
    for (int region = 0; region < REGIONS; region++) l.offsets[region] = (size_t)(3 * region + 1) * room;
    l.arena_size = room * 3 * REGIONS;
    free(memory);
    memory = calloc(2, l.arena_size);
    if (memory == NULL) abort();
    l.arena = memory;
    l.copy = memory + l.arena_size;
    return l;
}

/* A row in which each item overlaps only the next. The second set is the same row. */
static void fill_sets(const layout *l) {
    for (int i = 0; i < 2 * COUNT; i++) {
        const int region = SET_A + i / COUNT;
        const aabb2d_circle circle = {{(float)(i % COUNT) * 3, 0}, 2};
        const aabb2d_box box = aabb2d_box_from_center(circle.center.x, 0, 4, 4);
        const size_t size = l->sizes[region] / COUNT;
        memcpy(l->arena + l->offsets[region] + (size_t)(i % COUNT) * size,
               has_circles(l->call, region) ? (const void *)&circle : (const void *)&box, size);
    }
}

static int run(const layout *l, int capacity, int *total) {
    const aabb2d_batch_desc desc = desc_of(l);
    void *scratch = l->arena + l->offsets[SCRATCH], *out = l->arena + l->offsets[OUT];
    return l->call == FIND_PAIRS
               ? aabb2d_find_pairs(desc.a.boxes, COUNT, scratch, l->sizes[SCRATCH], out, capacity, total)
               : aabb2d_batch_pairs(&desc, scratch, l->sizes[SCRATCH], out, capacity, total);
}

TEST is_refused_untouched(const layout *l) {
    int total = -1;
    fill_sets(l);
    memcpy(l->copy, l->arena, l->arena_size);
    ASSERT_REFUSED(!run(l, CAPACITY, &total), l->call == FIND_PAIRS ? "aabb2d_find_pairs" : "aabb2d_batch_pairs",
                   "overlap");
    ASSERT(total <= 0);
    ASSERT_MEM_EQ(l->copy, l->arena, l->arena_size);
    PASS();
}

TEST is_served(const layout *l, int capacity) {
    const int expected = has_two_sets(l->call) ? 3 * COUNT - 2 : COUNT - 1;
    int total = -1;
    fill_sets(l);
    clear_refusals();
    ASSERT_EQ(expected < capacity ? expected : capacity, run(l, capacity, &total));
    ASSERT_EQ_FMT(expected, total, "%d");
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

/* Slides one region over another: beside it, just into it, level with its start or its end, and out again. */
TEST only_an_overlap_is_refused(int moved, int fixed) {
    for (int call = 0; call < CALLS; call++) {
        if (fixed == SET_B && !has_two_sets(call)) continue;
        layout l = make_layout(call);
        const size_t before = l.offsets[fixed] - l.sizes[moved], after = l.offsets[fixed] + l.sizes[fixed];
        const size_t offsets[] = {
            before, before + ALIGNMENT, l.offsets[fixed], after - l.sizes[moved], after - ALIGNMENT, after};
        for (int i = 0; i < 6; i++) {
            l.offsets[moved] = offsets[i];
            const enum greatest_test_res verdict =
                i == 0 || i == 5 ? is_served(&l, CAPACITY) : is_refused_untouched(&l);
            if (verdict != GREATEST_TEST_RES_PASS) printf("  in call %d, at place %d\n", call, i);
            CHECK_CALL(verdict);
        }
    }
    PASS();
}

TEST output_that_overlaps_the_scratch_is_refused(void) { return only_an_overlap_is_refused(OUT, SCRATCH); }

TEST output_that_overlaps_an_input_is_refused(void) {
    CHECK_CALL(only_an_overlap_is_refused(OUT, SET_A));
    return only_an_overlap_is_refused(OUT, SET_B);
}

TEST scratch_that_overlaps_an_input_is_refused(void) {
    CHECK_CALL(only_an_overlap_is_refused(SCRATCH, SET_A));
    return only_an_overlap_is_refused(SCRATCH, SET_B);
}

TEST an_output_with_no_capacity_overlaps_nothing(void) {
    for (int i = 0; i < 2 * CALLS; i++) {
        layout l = make_layout(i / 2);
        l.offsets[OUT] = l.offsets[i % 2 == 0 ? SCRATCH : SET_A] + ALIGNMENT;
        CHECK_CALL(is_served(&l, 0));
    }
    PASS();
}

TEST the_two_inputs_may_be_one_array(void) {
    layout l = make_layout(ON_THREADS);
    l.offsets[SET_B] = l.offsets[SET_A];
    return is_served(&l, CAPACITY);
}

SUITE(batch_overlap) {
    RUN_TEST(output_that_overlaps_the_scratch_is_refused);
    RUN_TEST(output_that_overlaps_an_input_is_refused);
    RUN_TEST(scratch_that_overlaps_an_input_is_refused);
    RUN_TEST(an_output_with_no_capacity_overlaps_nothing);
    RUN_TEST(the_two_inputs_may_be_one_array);
}
