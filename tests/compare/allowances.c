/* How many calls in a million may differ from the release by more than rounding. What is not listed is zero.
   Give each entry its reason: a knife-edge that rounding flips, or a result that was corrected. */
#include "kinds.h"

const long allowances[DRIVER_COUNT][KIND_COUNT] = {
    [BY_FUZZ][REFUSALS] = 0,
};
