/* Running, jumping and climbing that feel right. They belong to the game, so copy this file and tune it.
   feel.c measures each trick, and the playable demo runs on it. Units are pixels and seconds; y grows down. */
#ifndef FEEL_H
#define FEEL_H

#include "aabb2d.h"

#define FEEL_RUN_SPEED 130.0f
#define FEEL_FLOOR_ACCELERATION 1300.0f /* at a friction of 1 */
#define FEEL_LEAST_FRICTION 0.1f        /* a floor with no material has none, so give ordinary ground 1 */
#define FEEL_AIR_ACCELERATION 800.0f
#define FEEL_GRAVITY 1100.0f
#define FEEL_FALL_SPEED 420.0f
#define FEEL_JUMP_SPEED 350.0f
#define FEEL_JUMP_CUT 0.4f    /* the share of the rise that is kept when the button is let go */
#define FEEL_COYOTE_TIME 0.1f /* a jump still works this long after running off a ledge */
#define FEEL_BUFFER_TIME 0.1f /* a press this long before landing is remembered */
#define FEEL_WALL_SLIDE_SPEED 70.0f
#define FEEL_CLIMB_SPEED 60.0f
#define FEEL_WALL_KICK_TIME 0.15f /* steering is off this long after a wall jump */

typedef struct feel_input {
    float run;   /* -1..1 */
    bool jump;   /* held */
    bool drop;   /* held: fall through one-way floors */
    bool grab;   /* held: hold on to a wall */
    float climb; /* -1..1, upward, while holding on */
} feel_input;

/* Zero it, and keep it beside the character. */
typedef struct feel_state {
    float buffer_left, kick_left;
    bool was_jump_held;
    bool has_jumped; /* since it was last on a floor */
} feel_state;

static inline float feel_approach(float value, float target, float step) {
    if (value < target) return value + step < target ? value + step : target;
    return value - step > target ? value - step : target;
}

/* Speeding up and stopping both need grip, which is all that makes ice slippery. */
static inline void feel_run(aabb2d_character *hero, float run, float dt) {
    const float friction = hero->floor_hit.material.friction;
    const float grip = friction > FEEL_LEAST_FRICTION ? friction : FEEL_LEAST_FRICTION;
    const float acceleration = hero->on_floor ? FEEL_FLOOR_ACCELERATION * grip : FEEL_AIR_ACCELERATION;
    hero->velocity.x = feel_approach(hero->velocity.x, run * FEEL_RUN_SPEED, acceleration * dt);
}

static inline bool feel_jump(aabb2d_character *hero, feel_state *feel, bool is_held, float dt) {
    const bool was_released = feel->was_jump_held && !is_held;
    feel->buffer_left = is_held && !feel->was_jump_held ? FEEL_BUFFER_TIME : feel_approach(feel->buffer_left, 0, dt);
    feel->was_jump_held = is_held;
    if (hero->on_floor) feel->has_jumped = false;
    if (was_released && feel->has_jumped && hero->velocity.y < 0) hero->velocity.y *= FEEL_JUMP_CUT;

    const bool has_footing = !feel->has_jumped && hero->air_time <= FEEL_COYOTE_TIME;
    if (feel->buffer_left <= 0 || !(has_footing || hero->on_wall)) return false;
    if (!has_footing) {
        hero->velocity.x = hero->wall_hit.normal.x * FEEL_RUN_SPEED;
        feel->kick_left = FEEL_WALL_KICK_TIME;
    }
    /* A buffered tap may be over before its jump begins. */
    hero->velocity.y = -FEEL_JUMP_SPEED * (is_held ? 1 : FEEL_JUMP_CUT);
    feel->buffer_left = 0;
    feel->has_jumped = true;
    return true;
}

/* Moves the character for one frame. True when a jump began. */
static inline bool feel_step(aabb2d_world *world, aabb2d_character *hero, feel_state *feel, feel_input input,
                             float dt) {
    feel->kick_left = feel_approach(feel->kick_left, 0, dt);
    if (feel->kick_left <= 0 || hero->on_floor) feel_run(hero, input.run, dt);

    const bool hugs_wall = hero->on_wall && input.run * hero->wall_hit.normal.x < 0;
    const float fall_speed = hugs_wall ? FEEL_WALL_SLIDE_SPEED : FEEL_FALL_SPEED;
    hero->velocity.y += FEEL_GRAVITY * dt;
    if (hero->velocity.y > fall_speed) hero->velocity.y = fall_speed;

    /* A clinger is carried by its wall, so this velocity is relative to that. */
    const bool holds_on = input.grab && hero->on_wall && feel->kick_left <= 0;
    if (holds_on) hero->velocity = (aabb2d_vec){0, -input.climb * FEEL_CLIMB_SPEED};

    const bool has_jumped = feel_jump(hero, feel, input.jump, dt);
    hero->clings = holds_on && !has_jumped;
    if (input.drop && hero->on_floor) hero->drops_through = true;
    aabb2d_move_and_slide(world, hero, dt);
    return has_jumped;
}

#endif
