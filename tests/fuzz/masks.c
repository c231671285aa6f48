/* Compares aabb2d_masks_overlap with a test of every pixel. */
#include "session.h"

#include <string.h>

enum { MAX_MASK_COLUMNS = 150, MAX_MASK_ROWS = 5 };

/* Returns the block, which is exactly as large as the mask needs. */
static uint8_t *take_mask(input *in, aabb2d_mask *mask) {
    *mask = (aabb2d_mask){.columns = take_below(in, MAX_MASK_COLUMNS), .rows = take_below(in, MAX_MASK_ROWS + 1)};
    const int packed = (mask->columns + 7) / 8, direction = take_below(in, 3) - 1;
    const int stride = direction == 0 ? packed : packed + 1 + take_below(in, 3);
    const int size = mask->rows > 0 ? (mask->rows - 1) * stride + packed : 0;
    const int seed = take_below(in, 256), sparseness = 1 + take_below(in, 8);
    uint8_t *block = malloc(size > 0 ? (size_t)size : 1);
    CHECK(block != NULL);
    for (int i = 0; i < size; i++) block[i] = (i * i + seed) % sparseness ? 0 : (uint8_t)(i * 37 + seed);
    mask->row_stride = direction * stride;
    mask->bits = direction < 0 && size > 0 ? block + size - packed : block;
    return block;
}

static bool is_set(const aabb2d_mask *mask, int64_t x, int64_t y) {
    if (x < 0 || y < 0 || x >= mask->columns || y >= mask->rows) return false;
    const int stride = mask->row_stride ? mask->row_stride : (mask->columns + 7) / 8;
    return ((const uint8_t *)mask->bits)[y * stride + x / 8] >> (7 - x % 8) & 1;
}

static int32_t take_offset(input *in, int reach) {
    if (take_one_in(in, 16)) return take_one_in(in, 2) ? INT32_MAX : INT32_MIN;
    return take_below(in, 2 * reach + 1) - reach;
}

static aabb2d_mask_overlap overlap_by_pixels(const aabb2d_mask *a, const aabb2d_mask *b, int64_t at_x, int64_t at_y) {
    aabb2d_mask_overlap found = {0};
    for (int32_t y = 0; y < a->rows; y++) {
        for (int32_t x = 0; x < a->columns; x++) {
            if (!is_set(a, x, y) || !is_set(b, x - at_x, y - at_y)) continue;
            if (found.count == 0) found = (aabb2d_mask_overlap){x, y, x, y, x, y, 0};
            if (x < found.min_x) found.min_x = x;
            if (x > found.max_x) found.max_x = x;
            found.max_y = y;
            found.count++;
        }
    }
    return found;
}

void test_two_masks(session *s) {
    aabb2d_mask a, b;
    uint8_t *a_block = take_mask(&s->in, &a), *b_block = take_mask(&s->in, &b);
    const int32_t x = take_offset(&s->in, 100), y = take_offset(&s->in, MAX_MASK_ROWS);
    const bool is_bad = take_one_in(&s->in, 16);
    if (is_bad) b.columns = take_one_in(&s->in, 2) ? -1 : INT32_MAX;
    const aabb2d_mask_overlap expected = is_bad ? (aabb2d_mask_overlap){0} : overlap_by_pixels(&a, &b, x, y);
    aabb2d_mask_overlap got = {0};
    CHECK(aabb2d_masks_overlap(&a, &b, x, y, NULL) == (expected.count > 0));
    CHECK(aabb2d_masks_overlap(&a, &b, x, y, &got) == (expected.count > 0));
    CHECK(memcmp(&got, &expected, sizeof got) == 0 && (refusal_count() > 0) == is_bad);
    free(a_block);
    free(b_block);
}
