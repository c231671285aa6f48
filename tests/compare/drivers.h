/* Each plays one seed. They are built with `aabb2d_move` defined as `both_move`, and so on for every both_ function. */
#ifndef COMPARE_DRIVERS_H
#define COMPARE_DRIVERS_H

#include "kinds.h"

#include <stdbool.h>

void drive_fuzzer(long seed);
bool drive_bot(driver by, long seed, const char *level_path); /* false, with a message, for a bad level */
void drive_scene(driver by, long seed);
void drive_shapes(long seed);

#endif
