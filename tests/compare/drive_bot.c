/* The level bot. What its oracle finds is for `make levels` to report. */
#include "../levels/bot.h"
#include "../support/random.h"
#include "drivers.h"

enum { FRAMES = 4000, HITS = 8 };

static bool step_with_hits(aabb2d_world *world, aabb2d_character *character, float dt) {
    static aabb2d_hit hits[HITS];
    character->hits = hits;
    character->hit_capacity = HITS;
    return aabb2d_move_and_slide(world, character, dt);
}

bool drive_bot(driver by, long seed, const char *level_path) {
    rng random = {(uint64_t)seed};
    const int spawn = (int)(rng_next(&random) >> 1);
    level_data level;
    level_error error = {0, "has no spawn"};
    bool is_played = level_load(&level, level_path, &error) && level.spawn_count > 0;
    if (is_played) {
        const run_desc run = {.level = &level,
                              .spawn = spawn % level.spawn_count,
                              .shape = by == BY_BOX      ? MOVER_BOX
                                       : by == BY_CIRCLE ? MOVER_CIRCLE
                                                         : MOVER_CAPSULE,
                              .frames = FRAMES,
                              .seed = seed,
                              .step = rng_one_in(&random, 3) ? aabb2d_move_and_slide : step_with_hits};
        tally counts = {0};
        incident first;
        is_played = bot_run(&run, &counts, &first, &error);
    }
    if (!is_played) level_print_error(level_path, &error);
    level_free(&level);
    return is_played;
}
