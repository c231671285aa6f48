// Seeded numbers that are the same with every standard library.
#pragma once

#include "aabb2d.h"

#include <cmath>

inline uint64_t scramble(uint64_t value) {
    for (int round = 0; round < 2; round++) value = (value ^ (value >> 31)) * 0x9e3779b97f4a7c15u + 1;
    return value ^ (value >> 29);
}

inline uint64_t hash_pair(uint32_t a, uint32_t b) { return scramble(uint64_t(a) << 32 | b); }

inline float to_sixteenths(float value) { return std::round(value * 16) / 16; }

class Random {
  public:
    explicit Random(uint64_t seed) : state(scramble(seed)) {}

    uint32_t below(size_t limit) { return uint32_t((next() >> 32) * limit >> 32); }
    bool one_in(size_t odds) { return below(odds) == 0; }
    float between(float low, float high) { return low + (high - low) * float(next() >> 40) * 0x1p-24f; }
    float sixteenths(float low, float high) { return to_sixteenths(between(low, high)); }

    aabb2d_vec heading(float length) {
        const float angle = between(0, 6.2831853f);
        return {length * std::cos(angle), length * std::sin(angle)};
    }

  private:
    uint64_t next() { return scramble(state += 0x2545f4914f6cdd1du); }

    uint64_t state;
};
