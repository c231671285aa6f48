/* Reads the input as a level. A refusal must say where and why; a level that is read must make a sound world. */
#include "../../examples/level/level.h"
#include "check.h"

#include <math.h>
#include <string.h>

static void check_error(const level_error *error, size_t size) {
    CHECK(error->line >= 0 && (size_t)error->line <= size);
    CHECK(error->message[0] != '\0' && memchr(error->message, '\0', sizeof error->message) != NULL);
    for (const char *c = error->message; *c; c++) CHECK(*c >= ' ' && *c <= '~');
}

static void walk_from(aabb2d_world *world, level_rect spawn) {
    aabb2d_character hero = {
        .id = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                        .shape = aabb2d_shape_rect(0, 0, spawn.width, spawn.height),
                                                        .position = {spawn.x, spawn.y}})};
    CHECK(hero.id != 0);
    for (int step = 0; step < 4; step++) {
        aabb2d_move_character(world, &hero, (aabb2d_vec){spawn.width * (float)(2 - step), spawn.height});
        CHECK(isfinite(aabb2d_position(world, hero.id).x) && isfinite(aabb2d_position(world, hero.id).y));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    level_data level;
    level_error error = {0};
    if (!level_parse(&level, (const char *)data, size, &error)) {
        CHECK(level.spawn_count + level.shape_count + level.grid_count == 0 && level.tiles == NULL);
        check_error(&error, size);
        return 0;
    }
    const aabb2d_box bounds = level_bounds(&level);
    CHECK(bounds.min.x <= bounds.max.x && bounds.min.y <= bounds.max.y);
    aabb2d_world *world = level_new_world(&level, 1, &error);
    if (world) {
        CHECK(aabb2d_world_stats(world).colliders.used == level.shape_count + level.grid_count);
        if (level.spawn_count > 0) walk_from(world, level.spawns[0]);
        CHECK(aabb2d_validate(world));
    } else {
        check_error(&error, size);
    }
    free(world);
    level_free(&level);
    return 0;
}
