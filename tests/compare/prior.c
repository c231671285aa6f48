static int refusals;

#define PRIOR_ON_ERROR(message) ((void)(message), refusals++)
#define PRIOR_IMPLEMENTATION
#include "prior.h"

int prior_refusal_count(void) { return refusals; }

#if PRIOR_VERSION_MAJOR == 1 && PRIOR_VERSION_MINOR == 0

void prior_force_position(prior_world *world, prior_id id, prior_vec position) {
    a2_collider *collider = a2_find(world, id);
    if (collider) a2_put(world, collider, position);
}

void prior_force_velocity(prior_world *world, prior_id id, prior_vec velocity) {
    const a2_collider *collider = a2_find(world, id);
    if (collider) a2_body_of(world, collider)->desc.velocity = velocity;
}

void prior_force_character(prior_world *world, prior_character *character) {
    a2_collider *collider = a2_find(world, character->id);
    const a2_collider *floor = a2_find(world, character->floor_hit.id);
    if (!collider) return;
    if (floor) character->a2_floor_position = floor->position;
    if (collider->flags & PRIOR_A2_WHOLE_PIXEL) a2_own_extra(world, collider)->remainder = character->remainder;
    a2_set_flag(collider, PRIOR_A2_DROPPING, character->drops_through);
}

#else /* The insides of other releases are not known here. Their public setters come near. */

void prior_force_position(prior_world *world, prior_id id, prior_vec position) {
    prior_set_position(world, id, position);
}

void prior_force_velocity(prior_world *world, prior_id id, prior_vec velocity) {
    prior_set_velocity(world, id, velocity);
}

void prior_force_character(prior_world *world, prior_character *character) {
    (void)world;
    (void)character;
}

#endif
