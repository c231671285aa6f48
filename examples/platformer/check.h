/* For the demo's two test programs. */
#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <stdio.h>

static int failures;

static void check(const char *promise, bool holds) {
    printf("%s %s\n", holds ? "ok  " : "FAIL", promise);
    failures += !holds;
}

#endif
