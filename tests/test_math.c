#include "support/fixture.h"
#include "support/random.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <string.h>

TEST the_version_matches_the_header(void) {
    ASSERT_EQ(AABB2D_VERSION, aabb2d_version());
    PASS();
}

TEST a_changed_rounding_mode_is_detected(void) {
    if (!AABB2D_DETERMINISTIC) SKIPm("these compiler flags void the promise already");
    ASSERT(aabb2d_is_deterministic());
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int i = 0; i < 3; i++) {
        if (fesetround(modes[i]) != 0) SKIPm("the rounding mode is fixed");
        const bool is_deterministic = aabb2d_is_deterministic();
        fesetround(FE_TONEAREST);
        ASSERT_FALSE(is_deterministic);
    }
    PASS();
}

TEST sqrt_equals_the_hardwares_at_every_magnitude(void) {
    for (uint32_t bits = 0; bits < 0x7F800000u; bits += bits < 1000 ? 1 : 8191) {
        float value;
        memcpy(&value, &bits, sizeof value);
        ASSERT_NEAR(sqrtf(value), aabb2d_sqrt(value), 0);
    }
    ASSERT_NEAR(sqrtf(FLT_MAX), aabb2d_sqrt(FLT_MAX), 0);
    ASSERT_NEAR(0, aabb2d_sqrt(-0.0f), 0);
    PASS();
}

TEST sqrt_rounds_correctly_beside_perfect_squares(void) {
    for (int root = 1; root <= 4096; root++) {
        const float square = (float)(root * root), below = nextafterf(square, 0), above = nextafterf(square, FLT_MAX);
        ASSERT_NEAR(root, aabb2d_sqrt(square), 0);
        ASSERT_NEAR(sqrtf(below), aabb2d_sqrt(below), 0);
        ASSERT_NEAR(sqrtf(above), aabb2d_sqrt(above), 0);
    }
    PASS();
}

TEST direction_is_accurate_up_to_a_thousand_radians(void) {
    rng random = {1};
    for (int i = 0; i < 40000; i++) {
        const float limit = i % 2 == 0 ? 7.0f : 1000.0f, angle = rng_float(&random, -limit, limit);
        ASSERT_VEC_NEAR(cos((double)angle), sin((double)angle), aabb2d_direction(angle), 2e-7);
    }
    PASS();
}

TEST quarter_turns_give_exact_axes(void) {
    const aabb2d_vec axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int turn = -8; turn <= 8; turn++) {
        const aabb2d_vec axis = axes[(turn + 8) % 4];
        ASSERT_VEC_EQ(axis.x, axis.y, aabb2d_direction((float)(turn * acos(0))));
    }
    PASS();
}

TEST any_finite_angle_gives_a_unit_vector(void) {
    const float angles[] = {1e-40f, 1e4f, -3e6f, 1e10f, -1e20f, FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
        const aabb2d_vec direction = aabb2d_direction(angles[i]);
        ASSERT_NEAR(1, hypotf(direction.x, direction.y), 1e-6);
    }
    PASS();
}

TEST bad_numbers_are_refused(void) {
    ASSERT_REFUSED(aabb2d_sqrt(-1) == 0, "aabb2d_sqrt", "negative");
    ASSERT_REFUSED(aabb2d_sqrt(NAN) == 0, "aabb2d_sqrt", "NaN");
    ASSERT_REFUSED(aabb2d_sqrt(INFINITY) == 0, "aabb2d_sqrt", "infinite");
    ASSERT_REFUSED(aabb2d_direction(NAN).x == 0, "aabb2d_direction", "NaN");
    ASSERT_REFUSED(aabb2d_direction(-INFINITY).y == 0, "aabb2d_direction", "infinite");
    PASS();
}

SUITE(math) {
    RUN_TEST(the_version_matches_the_header);
    RUN_TEST(a_changed_rounding_mode_is_detected);
    RUN_TEST(sqrt_equals_the_hardwares_at_every_magnitude);
    RUN_TEST(sqrt_rounds_correctly_beside_perfect_squares);
    RUN_TEST(direction_is_accurate_up_to_a_thousand_radians);
    RUN_TEST(quarter_turns_give_exact_axes);
    RUN_TEST(any_finite_angle_gives_a_unit_vector);
    RUN_TEST(bad_numbers_are_refused);
}
