#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"
