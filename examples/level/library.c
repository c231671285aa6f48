/* The library's code, for the programs that read levels. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"
