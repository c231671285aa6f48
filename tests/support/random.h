/* Seeded random numbers (SplitMix64), the same on every target. Start with `rng random = {seed};`.
   C leaves the order of arguments open, so draw at most once in each argument list or initializer. */
#ifndef RANDOM_H
#define RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint32_t rng_next(rng *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return (uint32_t)((bits ^ (bits >> 31)) >> 32);
}

/* From low to high, both included. */
static inline int rng_int(rng *random, int low, int high) {
    return low + (int)(rng_next(random) % (uint32_t)(high - low + 1));
}

static inline float rng_float(rng *random, float low, float high) {
    const float offset = (high - low) * ((float)(rng_next(random) >> 8) / 16777216.0f);
    return low + offset;
}

static inline bool rng_one_in(rng *random, int times) { return rng_next(random) % (uint32_t)times == 0; }

#endif
