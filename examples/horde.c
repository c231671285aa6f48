/* A top-down horde: 5,000 bodies jostle toward the middle of a walled arena while 20,000 bullets fly. A bullet
   needs no collider: it is a ray cast over its step, which leaves out its owner. Pickups are triggers, which
   the first enemy to arrive takes. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <stdio.h>
#include <time.h>

enum { ENEMIES = 5000, BULLETS = 20000, FRAMES = 180, SIDE = 40, TILE = 32, RADIUS = 4, MIDDLE = SIDE * TILE / 2 };
enum { PICKUPS = 200, PICKUP_TAG = 1 };
#define DT (1.0f / 60)

typedef struct bullet {
    aabb2d_vec position, heading;
    aabb2d_id owner;
} bullet;

static AABB2D_WORLD_MEMORY(memory, ENEMIES + PICKUPS + 1);
static uint8_t walls[SIDE][SIDE];
static aabb2d_id arena, enemies[ENEMIES];
static bullet bullets[BULLETS];
static int shots, wall_hits, enemy_hits, owner_hits, drops, taken;

static void drop_pickup(aabb2d_world *world) {
    int cell = 0;
    while (walls[cell / SIDE][cell % SIDE]) cell = ++drops * 617 % (SIDE * SIDE);
    const int x = cell % SIDE * TILE + TILE / 2, y = cell / SIDE * TILE + TILE / 2;
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_circle(0, 0, 3),
                                              .position = {(float)x, (float)y},
                                              .is_trigger = true,
                                              .tag = PICKUP_TAG});
}

static void populate(aabb2d_world *world) {
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const bool is_pillar = (x % 8 == 3 || x % 8 == 4) && (y % 8 == 3 || y % 8 == 4);
            walls[y][x] = is_pillar || x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1;
        }
    }
    arena = aabb2d_add_tilemap(
        world, &(aabb2d_tilemap_desc){.cells = walls, .columns = SIDE, .rows = SIDE, .tile_size = {TILE, TILE}});

    aabb2d_collider_desc enemy = {
        .kind = AABB2D_KIND_BODY, .shape = aabb2d_shape_circle(0, 0, RADIUS), .body.damping = 2};
    for (int spot = 0, count = 0; count < ENEMIES; spot++) {
        const int x = 8 + spot % (2 * SIDE) * 16, y = 8 + spot / (2 * SIDE) * 16;
        enemy.position = (aabb2d_vec){(float)x, (float)y};
        if (!walls[y / TILE][x / TILE]) enemies[count++] = aabb2d_add(world, &enemy);
    }
    for (int i = 0; i < PICKUPS; i++) drop_pickup(world);
}

static void chase(aabb2d_world *world) {
    static aabb2d_vec positions[ENEMIES], velocities[ENEMIES];
    aabb2d_positions(world, enemies, positions, ENEMIES);
    aabb2d_velocities(world, enemies, velocities, ENEMIES);
    for (int i = 0; i < ENEMIES; i++) {
        const aabb2d_vec way = {MIDDLE - positions[i].x, MIDDLE - positions[i].y};
        const float push = 200 * DT / (1 + aabb2d_sqrt(way.x * way.x + way.y * way.y));
        velocities[i] = (aabb2d_vec){velocities[i].x + way.x * push, velocities[i].y + way.y * push};
    }
    aabb2d_set_velocities(world, enemies, velocities, ENEMIES);
}

/* Two enemies may reach a pickup in one frame, and the second finds it gone. */
static void take_pickups(aabb2d_world *world) {
    int count;
    const aabb2d_event *events = aabb2d_events(world, &count);
    for (const aabb2d_event *event = events; event < events + count; event++) {
        if (event->type != AABB2D_EVENT_ENTER || event->b_tag != PICKUP_TAG || !aabb2d_exists(world, event->b))
            continue;
        aabb2d_remove(world, event->b);
        drop_pickup(world);
        taken++;
    }
}

static bullet fire(const aabb2d_world *world) {
    const aabb2d_id owner = enemies[shots++ % ENEMIES];
    return (bullet){aabb2d_position(world, owner), aabb2d_direction((float)(shots % 397) * 2.4f), owner};
}

static void fly(aabb2d_world *world, bullet *shot) {
    /* An enemy may have walked onto the bullet since the last frame, hence includes_start. */
    const aabb2d_filter filter = {.exclude = shot->owner, .includes_start = true};
    const aabb2d_vec step = {shot->heading.x * 600 * DT, shot->heading.y * 600 * DT};
    aabb2d_hit hit;
    if (!aabb2d_cast_ray(world, shot->position, step, &filter, &hit)) {
        shot->position = (aabb2d_vec){shot->position.x + step.x, shot->position.y + step.y};
        return;
    }
    wall_hits += hit.id == arena;
    enemy_hits += hit.id != arena;
    owner_hits += hit.id == shot->owner;
    if (hit.id != arena) aabb2d_apply_impulse(world, hit.id, shot->heading);
    *shot = fire(world);
}

/* Prints how thick the crowd is, and returns how many enemies are in or beyond a wall. */
static int survey(const aabb2d_world *world) {
    int strays = ENEMIES;
    int crowd[SIDE][SIDE] = {{0}};
    for (int i = 0; i < ENEMIES; i++) {
        const aabb2d_vec at = aabb2d_position(world, enemies[i]);
        if (!aabb2d_box_contains_point(aabb2d_bounds(world, arena), at)) continue;
        strays -= !aabb2d_contact_between(world, enemies[i], arena, NULL);
        crowd[(int)at.y / TILE][(int)at.x / TILE]++;
    }
    for (int y = 0; y < SIDE; y += 2) {
        const int row = y < SIDE / 2 ? y : y + 1;
        for (int x = 0; x < SIDE; x++)
            putchar(walls[row][x] ? '#' : " .:oO@"[crowd[row][x] > 16 ? 5 : (crowd[row][x] + 3) / 4]);
        putchar('\n');
    }
    return strays;
}

int main(void) {
    aabb2d_world *world =
        aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = ENEMIES + PICKUPS + 1});
    populate(world);
    for (int i = 0; i < BULLETS; i++) bullets[i] = fire(world);

    const clock_t start = clock();
    for (int frame = 0; frame < FRAMES; frame++) {
        chase(world);
        aabb2d_update(world, DT);
        take_pickups(world);
        for (int i = 0; i < BULLETS; i++) fly(world, &bullets[i]);
    }
    const double milliseconds = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC / FRAMES;

    const int strays = survey(world);
    printf("%d enemies and %d bullets: %.1f ms a frame.\n", ENEMIES, BULLETS, milliseconds);
    printf("Bullets hit %d enemies, %d walls and %d owners. Enemies in walls: %d.\n", enemy_hits, wall_hits, owner_hits,
           strays);
    printf("Enemies took %d pickups.\n", taken);
    return enemy_hits > 0 && taken > 0 && owner_hits == 0 && strays == 0 && !aabb2d_last_error(world) ? 0 : 1;
}
