/* Enough boxes, of sizes far enough apart, to work the index and the broadphase. */
#include "scenario.h"

enum { CROWD_COUNT = 1000, CROWD_FRAMES = 8 };

static aabb2d_id add_to_crowd(aabb2d_world *world, aabb2d_vec position) {
    const aabb2d_vec size = random_vec(1, one_in(100) ? 300 : 14);
    return aabb2d_add(world, &(aabb2d_collider_desc){.kind = one_in(5) ? AABB2D_KIND_STATIC : AABB2D_KIND_ACTOR,
                                                     .shape = aabb2d_shape_rect(0, 0, size.x, size.y),
                                                     .position = position});
}

static void run_crowd_in(aabb2d_world *world) {
    static aabb2d_id ids[CROWD_COUNT];
    static aabb2d_vec positions[CROWD_COUNT];
    static aabb2d_pair pairs[4 * CROWD_COUNT];
    for (int i = 0; i < CROWD_COUNT; i++) add_to_crowd(world, random_vec(-100, LEVEL_SIDE));

    for (int frame = 0; frame < CROWD_FRAMES; frame++) {
        int total = 0;
        int count = aabb2d_colliders(world, ids, CROWD_COUNT, &total);
        fold_list(ids, sizeof ids[0], count, total);

        const int moved = frame % 8 < 3 ? count : 20; /* the broadphase has a way for each */
        for (int i = 0; i < moved; i++) positions[i] = random_vec(-100, LEVEL_SIDE);
        fold((uint32_t)aabb2d_set_positions(world, ids, positions, moved));
        fold(aabb2d_remove(world, ids[random_int(1, count - 1)]));
        fold(add_to_crowd(world, random_vec(-2000000, 2000000)));

        count = aabb2d_pairs(world, pairs, LENGTH(pairs), &total);
        fold_list(pairs, sizeof pairs[0], count, total);
        require(total >= 100, "pairs in the crowd");
        for (int i = 0; i < 4; i++) ask_world(world, ids[0]);
    }
    fold_wide(aabb2d_world_hash(world));
    require(aabb2d_validate(world), "a valid crowd");
}

void run_crowd(void) {
    static AABB2D_MEMORY(memory, AABB2D_WORLD_SIZE(CROWD_COUNT, 1, 1, 1, 1, 0));
    aabb2d_world_desc desc = {
        .max_colliders = CROWD_COUNT, .max_shapes = 1, .max_extras = 1, .max_bodies = 1, .max_contacts = 1};
    run_crowd_in(aabb2d_world_init(&memory, sizeof memory, &desc));
    desc.max_pairs = AABB2D_NONE;
    run_crowd_in(aabb2d_world_init(&memory, sizeof memory, &desc));
    end_stage("crowd");
}
