/* The one file that compiles the library. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"
