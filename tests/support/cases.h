/* Runs seeded properties, and counts the cases that they pass over, so that none can become vacuous.

   The environment may set:
     AABB2D_TEST_SCALE=N   run N times the usual seeds, and scenes up to N times their usual size
     AABB2D_TEST_SEED=N    run that seed alone
     AABB2D_TEST_COUNTS=1  print each property's counts
     AABB2D_TEST_SURVEY=1  print them too, and count the seeds that miss instead of failing at the first */
#ifndef CASES_H
#define CASES_H

#include "greatest.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum greatest_test_res seeded_property(uint64_t seed);

/* Runs a property for the seeds 1 to count, and prints the first that fails. Return its verdict, or use CHECK_CALL. */
#define for_each_seed(property, count) run_property(__func__, property, count, NULL)

/* `describe`, if not NULL, prints more about the case that has just failed. */
enum greatest_test_res run_property(const char *name, seeded_property *property, int count, void (*describe)(void));

/* Counts one case as skipped or judged under this reason, and returns `is_skipped`, as in
       if (skips(!has_room, 5, "no room for the mover")) PASS();
   The running property fails if, in the end, more than `most_percent` of the reason's cases were skipped. */
bool skips(bool is_skipped, int most_percent, const char *reason);

/* The size for a scene that is too slow to run in full every time: `usual` times the scale, but at most `full`. */
int scaled_size(int usual, int full);

/* True while misses are only counted, when a failed comparison should print nothing. */
bool is_surveying(void);

#endif
