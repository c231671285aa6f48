/* Measures the moves of feel.h, on a ledge with a patch of ice, a drop and a wall that can move. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include "feel.h"

#include <stdio.h>

static AABB2D_WORLD_MEMORY(memory, 8);
static aabb2d_world *world;
static aabb2d_character hero;
static feel_state feel;

static aabb2d_vec feet(void) { return aabb2d_position(world, hero.id); }

/* Holds an input for some frames. True when a jump began in them. */
static bool hold(feel_input input, int frames) {
    bool has_jumped = false;
    while (frames-- > 0) has_jumped |= feel_step(world, &hero, &feel, input, 1.0f / 60);
    return has_jumped;
}

static void start_at(float x, float y) {
    aabb2d_set_position(world, hero.id, (aabb2d_vec){x, y});
    hero = (aabb2d_character){.id = hero.id};
    feel = (feel_state){0};
    hold((feel_input){0}, 10);
}

static float stopping_distance(float x) {
    start_at(x, 0);
    hold((feel_input){.run = 1}, 90);
    const float from = feet().x;
    hold((feel_input){0}, 90);
    return feet().x - from;
}

static float jump_height(int held_frames) {
    start_at(100, 0);
    float height = 0;
    for (int frame = 0; frame < 60; frame++) {
        hold((feel_input){.jump = frame < held_frames}, 1);
        if (-feet().y > height) height = -feet().y;
    }
    return height;
}

static bool jumps_late(int frames) {
    start_at(480, 0);
    for (int frame = 0; frame < 60 && hero.on_floor; frame++) hold((feel_input){.run = 1}, 1);
    hold((feel_input){0}, frames - 1);
    return hold((feel_input){.jump = true}, 1);
}

static bool jumps_early(int frames) {
    int fall = 0;
    for (start_at(100, -200); fall < 120 && !hero.on_floor; fall++) hold((feel_input){0}, 1);
    start_at(100, -200);
    hold((feel_input){0}, fall - frames);
    return hold((feel_input){.jump = true}, frames + 5);
}

static int frames_of_grace(bool (*jumps)(int frames)) {
    int frames = 0;
    while (frames < 20 && jumps(frames + 1)) frames++;
    return frames;
}

/* How far it gets in a second, on a wall that sinks by 30 and draws away by 60. */
static aabb2d_vec climb_moving(aabb2d_id wall, float climb) {
    start_at(aabb2d_position(world, wall).x + 695, 0);
    hold((feel_input){.grab = true}, 1);
    const aabb2d_vec from = feet();
    for (int frame = 0; frame < 60; frame++) {
        aabb2d_move(world, wall, (aabb2d_vec){1, 0.5f}, NULL);
        hold((feel_input){.grab = true, .climb = climb}, 1);
    }
    return (aabb2d_vec){feet().x - from.x, feet().y - from.y};
}

static bool is_about(float value, float expected) { return value > expected - 1 && value < expected + 1; }

int main(void) {
    world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 8});
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 500, 20), .material.friction = 1});
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(-500, 0, 500, 20), .material.friction = 0.1f});
    const aabb2d_id wall = aabb2d_add(
        world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM, .shape = aabb2d_shape_rect(700, -500, 20, 1000)});
    hero.id = aabb2d_add(
        world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(-5, -20, 10, 20)});

    const float on_ground = stopping_distance(10), on_ice = stopping_distance(-490);
    const float tapped = jump_height(3), held = jump_height(60);
    const int late = frames_of_grace(jumps_late), early = frames_of_grace(jumps_early);
    start_at(690, 0);
    hold((feel_input){.run = 1}, 30);
    const float slide = hero.velocity.y;
    const bool kicks_off = hold((feel_input){.run = 1, .jump = true}, 5) && feet().x < 690 && hero.velocity.y < 0;
    const aabb2d_vec hung = climb_moving(wall, 0), climbed = climb_moving(wall, 1);

    printf("friction     stops in %.0f px on ground and %.0f px on ice\n", on_ground, on_ice);
    printf("jump height  %.0f px tapped, %.0f px held\n", tapped, held);
    printf("coyote time  jumps up to %d frames after the ledge\n", late);
    printf("buffering    takes a press up to %d frames before landing\n", early);
    printf("wall         slides at %.0f px/s and %s\n", slide, kicks_off ? "kicks off" : "fails to kick off");
    printf("climbing     is carried (%.0f, %.0f) px by a moving wall, and climbs it at %.0f px/s\n", hung.x, hung.y,
           hung.y - climbed.y);
    const bool is_forgiving = late >= 5 && late <= 7 && early >= 5 && early <= 7;
    const bool climbs = is_about(hung.x, 60) && is_about(hung.y, 30) && is_about(hung.y - climbed.y, FEEL_CLIMB_SPEED);
    const bool uses_walls = slide == FEEL_WALL_SLIDE_SPEED && kicks_off && climbs;
    return on_ice > 5 * on_ground && held > 2 * tapped && is_forgiving && uses_walls ? 0 : 1;
}
