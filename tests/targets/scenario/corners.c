/* Boxes pressed into corners, where two hits tie and only a rule decides their order. */
#include "scenario.h"

enum { ROOM_COLLIDERS = 5, ROOM_MOVES = 60 };

/* Returns how many moves met two sides at once. */
static int press_into_corners(int first_side) {
    static const aabb2d_box sides[] = {
        {{-8, 0}, {0, 24}}, {{0, 24}, {24, 32}}, {{24, 0}, {32, 24}}, {{0, -8}, {24, 0}}};
    static AABB2D_MEMORY(memory, AABB2D_WORLD_SIZE(ROOM_COLLIDERS, 1, 1, 1, 1, 1));
    static const aabb2d_world_desc desc = {.max_colliders = ROOM_COLLIDERS,
                                           .max_shapes = 1,
                                           .max_extras = 1,
                                           .max_bodies = 1,
                                           .max_contacts = 1,
                                           .max_pairs = 1};
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &desc);
    for (int i = 0; i < LENGTH(sides); i++) {
        const aabb2d_box side = sides[(first_side + i) % LENGTH(sides)];
        const aabb2d_shape shape =
            aabb2d_shape_rect(side.min.x, side.min.y, side.max.x - side.min.x, side.max.y - side.min.y);
        aabb2d_add(world, &(aabb2d_collider_desc){.shape = shape});
    }
    aabb2d_hit hits[4];
    const aabb2d_collider_desc box = {.kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(0, 0, 20, 20)};
    aabb2d_character hero = {.id = aabb2d_add(world, &box), .hits = hits, .hit_capacity = LENGTH(hits)};

    int ties = 0;
    for (int i = 0; i < ROOM_MOVES; i++) {
        const aabb2d_move_desc move = {.hits = hits, .hit_capacity = LENGTH(hits)};
        const aabb2d_move_result result = aabb2d_move(world, hero.id, random_vec(-9, 9), &move);
        fold_move(&result);
        fold_hits(hits, result.listed_count);
        ties += result.listed_count == 2 && hits[0].time == hits[1].time;
        fold(aabb2d_move_character(world, &hero, random_vec(-9, 9)));
        fold_character(&hero);
    }
    return ties;
}

void run_corners(void) {
    for (int first_side = 0; first_side < 4; first_side++)
        require(press_into_corners(first_side) >= 3, "hits that tie in a corner");
    end_stage("corners");
}
