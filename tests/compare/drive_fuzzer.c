/* The world fuzzer's steps, on seeded bytes, without what 1.0 lacks. Its own checks on the tree's library still hold. */
#include "../fuzz/session.h"
#include "../support/random.h"
#include "drivers.h"

enum { INPUT_SIZE = 2048 };

void drive_fuzzer(long seed) {
    static session s;
    static uint8_t bytes[INPUT_SIZE];
    rng random = {(uint64_t)seed};
    for (int i = 0; i < INPUT_SIZE; i++) bytes[i] = (uint8_t)rng_next(&random);
    if (!begin_session(&s, (input){.next = bytes, .end = bytes + INPUT_SIZE, .keeps_to_1_0 = true}, 0xFF)) return;
    while (s.in.next < s.in.end) take_step(&s);
    CHECK(aabb2d_validate(s.world));
    end_session(&s);
}
