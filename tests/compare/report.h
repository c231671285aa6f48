#ifndef COMPARE_REPORT_H
#define COMPARE_REPORT_H

#include <stdbool.h>

/* Prints the table, and the first example of each kind with the command that replays it. `levels` are the
   arguments that name them. False when a kind is over its allowance, or a full run never compared it. */
bool report(const char *program, char *const *levels, int level_count, bool is_full_run);

#endif
