/* Restores a world by struct assignment in the file that holds the implementation. There the optimiser sees
   both sides, and may drop or reorder the copy unless every type in the block is exempt from alias analysis. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <stdio.h>

typedef struct game {
    AABB2D_WORLD_MEMORY(memory, 8);
    aabb2d_character hero;
    aabb2d_id ball;
} game;

static game live, saved;
static int failure_count;

static void expect(bool condition, const char *what) {
    if (!condition) printf("the restore lost %s\n", what);
    failure_count += !condition;
}

static aabb2d_world *start_game(void) {
    const aabb2d_world_desc desc = {.max_colliders = 8, .gravity = {0, 600}};
    aabb2d_world *world = aabb2d_world_init(&live.memory, sizeof live.memory, &desc);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(-100, 20, 400, 10)});
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_circle(40, 15, 9), .is_trigger = true});
    live.ball =
        aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY, .shape = aabb2d_shape_circle(-20, 0, 4)});
    live.hero.id = aabb2d_add(
        world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(0, 0, 8, 8), .tag = 1});
    return world;
}

/* Small calls, all inlined around the assignment. */
__attribute__((flatten, noinline)) static void undo_small_changes(aabb2d_world *world, aabb2d_id hero, aabb2d_id ball) {
    saved = live;
    aabb2d_set_tag(world, hero, 2);
    live = saved;
    expect(aabb2d_tag(world, hero) == 1, "a tag");

    saved = live;
    aabb2d_set_position(world, hero, (aabb2d_vec){1, 2});
    live = saved;
    expect(aabb2d_position(world, hero).x == 0 && aabb2d_bounds(world, hero).max.y == 8, "a position");

    saved = live;
    aabb2d_set_velocity(world, ball, (aabb2d_vec){3, 4});
    live = saved;
    expect(aabb2d_velocity(world, ball).x == 0, "a velocity");

    saved = live;
    aabb2d_remove(world, ball);
    live = saved;
    expect(aabb2d_exists(world, ball), "a removed collider");
}

static uint64_t play(aabb2d_world *world) {
    uint64_t history = 0;
    for (int frame = 0; frame < 60; frame++) {
        int event_count = 0;
        live.hero.velocity = (aabb2d_vec){90, 100};
        aabb2d_move_and_slide(world, &live.hero, 1.0f / 60);
        aabb2d_update(world, 1.0f / 60);
        aabb2d_events(world, &event_count);
        history = history * 31 + aabb2d_world_hash(world) + (uint64_t)event_count;
    }
    return history;
}

int main(int argc, char **argv) {
    (void)argv;
    aabb2d_world *world = start_game();
    undo_small_changes(world, live.hero.id, live.ball);

    const uint64_t start = aabb2d_world_hash(world);
    saved = live;
    const uint64_t history = play(world);
    expect(aabb2d_world_hash(world) != start, "nothing, for nothing moved");
    if (argc == 1) live = saved; /* the control drops it, as a compiler might */
    expect(aabb2d_world_hash(world) == start && aabb2d_validate(world), "the world");
    expect(play(world) == history, "the replay");
    return failure_count != 0;
}
