/* Our side of every race: the header alone in its object, so nothing is inlined into the benchmark. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"
