/* The released library, with `prior_` in place of `aabb2d_` in every name, so that both fit in one program. */
#ifndef COMPARE_PRIOR_H
#define COMPARE_PRIOR_H

#include "prior_header.h"

/* How many calls it has refused. */
int prior_refusal_count(void);

/* These overwrite its state and disturb nothing else, where its public setters would wake and teleport. */
void prior_force_position(prior_world *world, prior_id id, prior_vec position);
void prior_force_velocity(prior_world *world, prior_id id, prior_vec velocity);

/* Makes its hidden state for a character agree with the results that are now in the struct. */
void prior_force_character(prior_world *world, prior_character *character);

#endif
