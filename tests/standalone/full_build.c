/* The whole library, private to this file, for minimal.c to compare with. */
#undef AABB2D_MINIMAL
#include "../support/refusals.h"

#define AABB2D_ON_ERROR(message) record_refusal(message)
#define AABB2D_STATIC
#define AABB2D_IMPLEMENTATION
#include "box_game.h"

const full_calls full = {aabb2d_world_init, aabb2d_add, aabb2d_attach, aabb2d_save, aabb2d_load,
                         aabb2d_world_hash, open_game,  rebind_game,   play_frame};
