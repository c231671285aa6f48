/* The one file that compiles the library, for the programs that have several files. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"
