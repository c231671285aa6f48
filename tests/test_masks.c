/* Pixel-perfect tests on 1-bit masks, against a comparison of every pixel. */
#include "support/fixture.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

static bool pixel_is_set(const aabb2d_mask *mask, int64_t x, int64_t y) {
    if (x < 0 || y < 0 || x >= mask->columns || y >= mask->rows) return false;
    const int64_t stride = mask->row_stride != 0 ? mask->row_stride : (mask->columns + 7) / 8;
    return ((const uint8_t *)mask->bits)[y * stride + x / 8] & 0x80 >> x % 8;
}

static aabb2d_mask_overlap overlap_by_pixels(const aabb2d_mask *a, const aabb2d_mask *b, int32_t dx, int32_t dy) {
    aabb2d_mask_overlap found = {0};
    for (int32_t y = 0; y < a->rows; y++) {
        for (int32_t x = 0; x < a->columns; x++) {
            if (!pixel_is_set(a, x, y) || !pixel_is_set(b, (int64_t)x - dx, (int64_t)y - dy)) continue;
            if (found.count == 0) found = (aabb2d_mask_overlap){x, y, x, y, x, y, 0};
            if (x < found.min_x) found.min_x = x;
            if (x > found.max_x) found.max_x = x;
            found.max_y = y;
            found.count++;
        }
    }
    return found;
}

/* Its block ends with its last pixel, where a sanitizer sees any read beyond, and need not be aligned. Padding is
   all ones. It lasts until `*block` is used again. */
static aabb2d_mask random_mask(rng *random, uint8_t **block) {
    static const int rarities[] = {1, 2, 12, 150};
    const int columns = rng_one_in(random, 4) ? 32 * rng_int(random, 1, 4) : rng_int(random, 1, 150);
    const int rows = rng_int(random, 1, 12), rarity = rarities[rng_int(random, 0, 3)];
    const int packed = (columns + 7) / 8, stride = packed + (rng_one_in(random, 2) ? rng_int(random, 1, 5) : 0);
    const int lead = rng_int(random, 0, 7), size = lead + (rows - 1) * stride + packed;
    free(*block);
    *block = malloc((size_t)size);
    if (!*block) abort();
    memset(*block, 0xFF, (size_t)size);
    for (int i = 0; i < columns * rows; i++) {
        const int x = i % columns, y = i / columns;
        if (!rng_one_in(random, rarity)) (*block)[lead + y * stride + x / 8] &= (uint8_t) ~(0x80 >> x % 8);
    }
    if (rng_one_in(random, 3)) return (aabb2d_mask){*block + lead + (rows - 1) * stride, columns, rows, -stride};
    return (aabb2d_mask){*block + lead, columns, rows, stride == packed ? 0 : stride};
}

TEST masks_agree(uint64_t seed) {
    static uint8_t *blocks[2];
    rng random = {seed};
    const aabb2d_mask a = random_mask(&random, &blocks[0]), b = random_mask(&random, &blocks[1]);
    for (int i = 0; i < 20; i++) {
        const int32_t x = rng_int(&random, -b.columns - 1, a.columns + 1), y = rng_int(&random, -b.rows, a.rows);
        const aabb2d_mask_overlap expected = overlap_by_pixels(&a, &b, x, y);
        aabb2d_mask_overlap got = {0};
        ASSERT_EQ(expected.count > 0, aabb2d_masks_overlap(&a, &b, x, y, &got));
        ASSERT_EQ(expected.count > 0, aabb2d_masks_overlap(&a, &b, x, y, NULL));
        ASSERT_MEM_EQ(&expected, &got, sizeof got);
        skips(expected.count == 0, 70, "they do not overlap");
    }
    PASS();
}

TEST overlaps_match_a_comparison_of_every_pixel(void) { return for_each_seed(masks_agree, 400); }

TEST a_dot_in_a_ring_meets_only_the_rim(void) {
    static const uint8_t ring_bits[] = {0xE0, 0xA0, 0xE0}, dot_bits[] = {0x80};
    const aabb2d_mask ring = {ring_bits, 3, 3, 0}, dot = {dot_bits, 1, 1, 0};
    aabb2d_mask_overlap found = {.count = -1};
    ASSERT_FALSE(aabb2d_masks_overlap(&ring, &dot, 1, 1, &found));
    ASSERT_EQ(-1, found.count);
    ASSERT(aabb2d_masks_overlap(&ring, &dot, 2, 1, &found));
    ASSERT_MEM_EQ((&(aabb2d_mask_overlap){2, 1, 2, 1, 2, 1, 1}), &found, sizeof found);
    PASS();
}

TEST empty_masks_and_the_farthest_offsets_miss(void) {
    static const uint8_t bits[] = {0xFF, 0xFF};
    static const int32_t extremes[] = {INT32_MIN, INT32_MIN + 1, INT32_MAX - 1, INT32_MAX};
    const aabb2d_mask full = {bits, 8, 2, 0}, no_columns = {bits, 0, 2, 0}, no_rows = {bits, 8, 0, 0};
    clear_refusals();
    ASSERT_FALSE(aabb2d_masks_overlap(&full, &no_columns, 1, 0, NULL));
    ASSERT_FALSE(aabb2d_masks_overlap(&no_rows, &full, 0, -1, NULL));
    for (size_t i = 0; i < sizeof extremes / sizeof *extremes; i++) {
        ASSERT_FALSE(aabb2d_masks_overlap(&full, &full, extremes[i], 0, NULL));
        ASSERT_FALSE(aabb2d_masks_overlap(&full, &full, 0, extremes[i], NULL));
    }
    ASSERT_EQ(0, refusal_count());
    PASS();
}

TEST the_last_pixel_of_the_widest_mask_is_found(void) {
    static uint8_t bits[AABB2D_MAX_TILEMAP_SIDE / 8];
    bits[sizeof bits - 1] = 1;
    const aabb2d_mask wide = {bits, AABB2D_MAX_TILEMAP_SIDE, 1, 0};
    aabb2d_mask_overlap found;
    ASSERT(aabb2d_masks_overlap(&wide, &wide, 0, 0, &found));
    ASSERT(found.count == 1 && found.first_x == AABB2D_MAX_TILEMAP_SIDE - 1);
    PASS();
}

TEST bad_masks_are_refused(void) {
    static const uint8_t bits[] = {0xFF};
    static const struct {
        aabb2d_mask mask;
        const char *cause;
    } cases[] = {
        {{NULL, 1, 1, 0}, "NULL"}, {{bits, -1, 1, 0}, "columns"}, {{bits, 1, AABB2D_MAX_TILEMAP_SIDE + 1, 0}, "rows"}};
    const aabb2d_mask good = {bits, 1, 1, 0};
    ASSERT_REFUSED(!aabb2d_masks_overlap(NULL, &good, 0, 0, NULL), "aabb2d_masks_overlap", "NULL");
    ASSERT_REFUSED(!aabb2d_masks_overlap(&good, NULL, 0, 0, NULL), "aabb2d_masks_overlap", "NULL");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const aabb2d_mask *bad = &cases[i].mask;
        ASSERT_REFUSED(!aabb2d_masks_overlap(bad, &good, 0, 0, NULL), "aabb2d_masks_overlap", cases[i].cause);
        ASSERT_REFUSED(!aabb2d_masks_overlap(&good, bad, 0, 0, NULL), "aabb2d_masks_overlap", cases[i].cause);
    }
    PASS();
}

SUITE(masks) {
    RUN_TEST(overlaps_match_a_comparison_of_every_pixel);
    RUN_TEST(a_dot_in_a_ring_meets_only_the_rim);
    RUN_TEST(empty_masks_and_the_farthest_offsets_miss);
    RUN_TEST(the_last_pixel_of_the_widest_mask_is_found);
    RUN_TEST(bad_masks_are_refused);
}
