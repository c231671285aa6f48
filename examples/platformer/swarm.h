/* The page's second view: thousands of round bodies that whirl round some letters, stirred by a heavy one. */
#ifndef SWARM_H
#define SWARM_H

#include "aabb2d.h"

enum { SWARM_WIDTH = 1280, SWARM_HEIGHT = 720, SWARM_MAX_BODIES = 20000 };

/* Starts afresh. The count is clamped to 1..SWARM_MAX_BODIES. */
void swarm_start(int count);

/* Plays a frame. The stirrer heads for `pointer`, or wanders when that is NULL. */
void swarm_step(const aabb2d_vec *pointer);

void swarm_draw(uint32_t *pixels);
const aabb2d_world *swarm_world(void);

#endif
