/* An endless runner. Chunks are added ahead and removed behind, and the origin is shifted to keep the hero near it. The
   true distance is kept in an integer. So a stride past 1e9, where floats are coarse, is as exact as the first. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <stdio.h>

/* Units are small, as in a game that counts 1/256 of a pixel. Chunks take their cells from a few patterns. */
enum { TILE = 4096, COLUMNS = 16, ROWS = 2, CHUNK = COLUMNS * TILE, LOADED = 3, PATTERNS = 4, COIN = 1 };

#define DT (1.0f / 60)
#define SPEED (47.3f * TILE)
#define GRAVITY (200.0f * TILE)
#define GOAL 1100000000

static const aabb2d_vec rise[] = {{0, TILE}, {TILE, 0}, {TILE, TILE}}, fall[] = {{0, 0}, {TILE, TILE}, {0, TILE}};
static const aabb2d_tile tiles[] = {{.type = AABB2D_TILE_EMPTY},
                                    {.type = AABB2D_TILE_FULL},
                                    {.type = AABB2D_TILE_POLYGON, .count = 3, .points = rise},
                                    {.type = AABB2D_TILE_POLYGON, .count = 3, .points = fall}};
static uint8_t patterns[PATTERNS][ROWS][COLUMNS];

static AABB2D_WORLD_MEMORY(memory, 2 * LOADED + 1);
static aabb2d_world *world;
static int64_t origin; /* in chunks: where on the endless map the world's x = 0 lies */
static struct { aabb2d_id ground, coin; } chunks[LOADED];

/* Flat ground, with a hill whose width varies. */
static void draw_patterns(void) {
    for (int i = 0; i < PATTERNS; i++) {
        for (int x = 0; x < COLUMNS; x++) {
            patterns[i][0][x] = x == 4 ? 2 : x == 6 + i ? 3 : x > 4 && x < 6 + i;
            patterns[i][1][x] = 1;
        }
    }
}

/* It takes the place of the chunk that is LOADED behind it. */
static void stream_in(int64_t chunk) {
    const float x = (float)((chunk - origin) * CHUNK);
    const int64_t place = chunk % LOADED;
    if (chunks[place].ground) aabb2d_remove(world, chunks[place].ground);
    if (chunks[place].coin) aabb2d_remove(world, chunks[place].coin);
    chunks[place].ground = aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = patterns[chunk % PATTERNS],
                                                                            .columns = COLUMNS,
                                                                            .rows = ROWS,
                                                                            .tile_size = {TILE, TILE},
                                                                            .position = {x, -TILE},
                                                                            .tiles = tiles,
                                                                            .tile_count = 4});
    chunks[place].coin = aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_circle(0, -TILE / 2.0f, 20),
                                                                   .position = {x + 13 * TILE, 0},
                                                                   .is_trigger = true,
                                                                   .tag = COIN});
}

int main(void) {
    world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 2 * LOADED + 1});
    draw_patterns();
    for (int chunk = 0; chunk < LOADED; chunk++) stream_in(chunk);
    aabb2d_character hero = {
        .id = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                        .shape = aabb2d_shape_rect(0, -TILE, 2000, TILE),
                                                        .position = {CHUNK, 0}})};
    int64_t frames = 0, airborne = 0, coins = 0;
    double worst_error = 0; /* of a frame's stride */
    for (; origin * CHUNK < GOAL && !aabb2d_last_error(world); frames++) {
        const float before = aabb2d_position(world, hero.id).x;
        hero.velocity = (aabb2d_vec){SPEED, hero.velocity.y + GRAVITY * DT};
        aabb2d_move_and_slide(world, &hero, DT);
        const float after = aabb2d_position(world, hero.id).x;
        const double error = (double)after - before - SPEED * DT;
        if (error > worst_error || -error > worst_error) worst_error = error < 0 ? -error : error;
        airborne += !hero.on_floor;

        if (after >= 2 * CHUNK) { /* A whole number, toward the origin: no position is rounded. */
            aabb2d_shift_origin(world, (aabb2d_vec){-CHUNK, 0});
            origin++;
            stream_in(origin + LOADED - 1);
        }
        aabb2d_update(world, DT);
        int count = 0;
        const aabb2d_event *events = aabb2d_events(world, &count);
        for (int i = 0; i < count; i++) coins += events[i].type == AABB2D_EVENT_ENTER && events[i].b_tag == COIN;
    }
    printf("It runs to x = %.0f in %lld frames, %lld of them airborne, and takes %lld coins in %lld chunks.\n",
           (double)origin * CHUNK + aabb2d_position(world, hero.id).x, (long long)frames, (long long)airborne,
           (long long)coins, (long long)origin);
    printf("No stride of %.1f is out by more than %.3f. Unshifted, floats there would be 128 apart.\n", SPEED * DT,
           worst_error);
    return !aabb2d_last_error(world) && airborne == 0 && coins == origin && worst_error < 1 ? 0 : 1;
}
