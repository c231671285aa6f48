/* Runs the suites. tests.mk passes their names, one for each tests/test_NAME.c, as SUITE_LIST=EACH(a)EACH(b)... */
#include "greatest.h"

#ifndef SUITE_LIST
#define SUITE_LIST
#endif

#define EACH(name) SUITE_EXTERN(name);
SUITE_LIST
#undef EACH

GREATEST_MAIN_DEFS();

int main(int argc, char **argv) {
    GREATEST_MAIN_BEGIN();
#define EACH(name) RUN_SUITE(name);
    SUITE_LIST
    GREATEST_MAIN_END();
}
