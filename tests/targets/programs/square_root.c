/* Compares aabb2d_sqrt with the C library's, which is the hardware's: on every subnormal, on every mantissa
   with both parities of exponent, and on a sample of every other exponent. */
#define AABB2D_IMPLEMENTATION
#define AABB2D_STATIC
#include "aabb2d.h"

#include <fenv.h>
#include <math.h>
#include <stdio.h>

typedef union number {
    uint32_t bits;
    float value;
} number;

static bool agrees(uint32_t first, uint32_t end, uint32_t step) {
    for (number x = {first}; x.bits < end; x.bits += step) {
        const number ours = {.value = aabb2d_sqrt(x.value)}, theirs = {.value = sqrtf(x.value)};
        if (ours.bits != theirs.bits) {
            printf("the root of %a is %a, not %a\n", x.value, theirs.value, ours.value);
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    (void)argv;
    if (argc > 1) fesetround(FE_UPWARD); /* the control: this changes the hardware's roots, and not the integers' */
    return agrees(0, 0x00800000, 1) && agrees(0x3F800000, 0x40800000, 1) && agrees(0, 0x7F800000, 1021) ? 0 : 1;
}
