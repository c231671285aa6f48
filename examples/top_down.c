/* A top-down hero with a sword. It walks south into a door that it only just fits, and cuts down the slimes beyond.
   The sword is a trigger attached to the hero, and its turn is swept, so a swing of four frames misses nothing. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <stdio.h>

enum { COLUMNS = 9, ROWS = 9, TILE = 16, SLIMES = 9, SWING_FRAMES = 4, LAYER_WALL = 2, TAG_SLIME = 1 };

#define DT (1.0f / 60)
#define WALK_SPEED 90.0f
#define HALF_TURN 3.14159265f

static const char map[ROWS][COLUMNS + 1] = {"#########", "#       #", "#       #", "#### ####", "#       #",
                                            "#       #", "#       #", "#       #", "#########"};
static const aabb2d_tile tiles['#' + 1] = {['#'] = {.type = AABB2D_TILE_FULL}};

static AABB2D_WORLD_MEMORY(memory, 32);
static aabb2d_world *world;

/* Ends the frame, and returns how many slimes the sword has met. */
static int cut_slimes(aabb2d_id sword) {
    int count, cut = 0;
    aabb2d_update(world, DT);
    const aabb2d_event *events = aabb2d_events(world, &count);
    for (const aabb2d_event *event = events; event < events + count; event++) {
        if (event->type == AABB2D_EVENT_ENTER && event->b == sword && event->a_tag == TAG_SLIME)
            cut += aabb2d_exists(world, event->a) && aabb2d_remove(world, event->a);
    }
    return cut;
}

/* Half a turn, centred on the way that the hero faces. Setting the angle is a teleport, which cuts nothing. */
static int swing(aabb2d_id sword, float facing) {
    int cut = 0;
    aabb2d_set_angle(world, sword, facing - HALF_TURN / 2);
    aabb2d_set_enabled(world, sword, true);
    for (int frame = 0; frame < SWING_FRAMES; frame++) {
        aabb2d_move(world, sword, (aabb2d_vec){0, 0}, &(aabb2d_move_desc){.turn = HALF_TURN / SWING_FRAMES});
        cut += cut_slimes(sword);
    }
    aabb2d_set_enabled(world, sword, false);
    return cut;
}

static void add_slime(float distance, float angle) {
    const aabb2d_vec way = aabb2d_direction(angle);
    aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                              .shape = aabb2d_shape_circle(0, 0, 3),
                                              .position = {72 + way.x * distance, 80 + way.y * distance},
                                              .tag = TAG_SLIME});
}

int main(void) {
    world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 32});
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = map,
                                                     .columns = COLUMNS,
                                                     .rows = ROWS,
                                                     .row_stride = sizeof map[0],
                                                     .tile_size = {TILE, TILE},
                                                     .tiles = tiles,
                                                     .tile_count = sizeof tiles / sizeof *tiles,
                                                     .layer = LAYER_WALL});
    for (int i = 0; i < SLIMES; i++) add_slime(24, ((float)i + 0.5f) * HALF_TURN / SLIMES);
    add_slime(36, HALF_TURN / 2); /* out of reach */

    const aabb2d_vec start = {77, 24}; /* 5 to the right of the door */
    aabb2d_character hero = {.is_top_down = true, .corner_slip = 6};
    hero.id = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                        .shape = aabb2d_shape_rect(-8, -8, 16, 16),
                                                        .position = start});
    const aabb2d_id sword = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                      .shape = aabb2d_shape_rect(8, -1, 20, 2),
                                                                      .position = start,
                                                                      .ignore = LAYER_WALL,
                                                                      .is_trigger = true,
                                                                      .is_disabled = true});
    aabb2d_attach(world, sword, hero.id);

    int frames = 0;
    for (; frames < 120 && aabb2d_position(world, hero.id).y < 80; frames++) {
        hero.velocity = (aabb2d_vec){0, WALK_SPEED};
        aabb2d_move_and_slide(world, &hero, DT);
    }
    const aabb2d_vec at = aabb2d_position(world, hero.id);
    const int cut = swing(sword, HALF_TURN / 2);
    printf("Holding south for %d frames leads from (%.0f, %.0f) through the door to (%.0f, %.0f).\n", frames, start.x,
           start.y, at.x, at.y);
    printf("One swing cuts %d slimes, of %d in reach.\n", cut, SLIMES);
    return at.y >= 80 && cut == SLIMES && !aabb2d_last_error(world) ? 0 : 1;
}
