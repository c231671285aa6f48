/* Random-looking numbers with no state, so that every run and every target looks the same. */
#ifndef NOISE_H
#define NOISE_H

#include <stdint.h>

/* 0..255 */
static inline int noise(int x, int y) {
    uint32_t bits = (uint32_t)x * 0x9e3779b1u + (uint32_t)y * 0x7f4a7c15u + 0x51ed27u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (int)(bits >> 24);
}

/* 0..255, in straight lines between values that are `period` apart. x is not negative. */
static inline int noise_line(int x, int period, int seed) {
    const int from = noise(x / period, seed), to = noise(x / period + 1, seed);
    return from + (to - from) * (x % period) / period;
}

#endif
