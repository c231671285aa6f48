/* How many calls may differ from the release by more than rounding, for each driver and kind of output. */
#ifndef COMPARE_ALLOWANCES_H
#define COMPARE_ALLOWANCES_H

#include "kinds.h"

typedef struct allowance {
    long different, compared;
} allowance;

/* None, for what the file does not list, or when no file was read. */
allowance allowance_of(driver by, kind of);

/* A file has lines such as "casts by pixels: 5 of 14400". On failure these say why, and return false. */
bool read_allowances(const char *path);
bool record_allowances(const char *path);

#endif
