/* Tests that pass, fail and skip on purpose, for runner_check.sh to run. */
#include "../support/fallback/greatest.h"

#include <math.h>

GREATEST_MAIN_DEFS();

TEST passes(void) { PASS(); }
TEST fails(void) { FAILm("as intended"); }
TEST skips(void) { SKIPm("as intended"); }

enum { ASSERTION_COUNT = 11 };

/* Each assertion holds when `value` is 1, and not when it is 2. */
TEST assertion(int which, int value) {
    if (which == 0) ASSERT(value == 1);
    if (which == 1) ASSERTm("one", value == 1);
    if (which == 2) ASSERT_FALSE(value == 2);
    if (which == 3) ASSERT_EQ(1, value);
    if (which == 4) ASSERT_EQ_FMT(1, value, "%d");
    if (which == 5) ASSERT_IN_RANGE(1.25, value, 0.5);
    if (which == 6) ASSERT_IN_RANGE(-1.25, -value, 0.5);
    if (which == 7) ASSERT_IN_RANGE(1, value == 1 ? 1 : NAN, 5);
    if (which == 8) ASSERT_STR_EQ("one", value == 1 ? "one" : "one more");
    if (which == 9) ASSERT_MEM_EQ("a\0b", value == 1 ? "a\0b" : "a\0c", 3);
    if (which == 10) CHECK_CALL(value == 1 ? passes() : fails());
    PASS();
}

TEST assertion_tells_true_from_false(int which) {
    const bool is_right =
        assertion(which, 1) == GREATEST_TEST_RES_PASS && assertion(which, 2) == GREATEST_TEST_RES_FAIL;
    return is_right ? GREATEST_TEST_RES_PASS : GREATEST_TEST_RES_FAIL;
}

SUITE(assertions) {
    for (int which = 0; which < ASSERTION_COUNT; which++) RUN_TEST1(assertion_tells_true_from_false, which);
}

SUITE(verdicts) {
    RUN_TEST(passes);
    RUN_TEST(fails);
    RUN_TEST(skips);
}

int main(int argc, char **argv) {
    GREATEST_MAIN_BEGIN();
    RUN_SUITE(assertions);
    RUN_SUITE(verdicts);
    GREATEST_MAIN_END();
}
