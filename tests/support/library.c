/* The library, compiled once for every suite, with its invariants checked and its refusals recorded. */
#include "refusals.h"

#include <stdio.h>
#include <stdlib.h>

static inline void broken_invariant(const char *condition, int line) {
    fprintf(stderr, "aabb2d.h:%d: broken invariant: %s\n", line, condition);
    abort();
}

#define AABB2D_ASSERT(condition) ((condition) ? (void)0 : broken_invariant(#condition, __LINE__))
#define AABB2D_ON_ERROR(message) record_refusal(message)
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"
