/* What the library has passed to AABB2D_ON_ERROR. */
#ifndef REFUSALS_H
#define REFUSALS_H

#include <stdbool.h>

void record_refusal(const char *message);
void clear_refusals(void);

/* The number of messages since the last clearing, and the latest of them, or "". */
int refusal_count(void);
const char *last_refusal(void);

/* True when exactly one message has come since the last clearing, and it contains both texts. Otherwise it
   prints what did come. Either way it clears them. */
bool was_refused(const char *call, const char *cause);

/* For a test: `failed` makes the call and is true when that returned its failure value, as in
   ASSERT_REFUSED(!aabb2d_remove(world, id), "aabb2d_remove", "stale"). */
#define ASSERT_REFUSED(failed, call, cause) ASSERTm(#failed, (clear_refusals(), (failed)) && was_refused(call, cause))

#endif
