/* A failed check aborts, which makes libFuzzer keep the input. */
#ifndef FUZZ_CHECK_H
#define FUZZ_CHECK_H

#include "../support/refusals.h"

#include <stdio.h>
#include <stdlib.h>

__attribute__((noreturn)) static inline void check_failed(const char *file, int line, const char *condition) {
    (void)fprintf(stderr, "%s:%d: failed: %s\nlast refusal: %s\n", file, line, condition, last_refusal());
    abort();
}

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))

#endif
