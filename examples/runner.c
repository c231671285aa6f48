/* A fast runner goes round a loop and flies off a ramp. On the ground its `up` is the floor's normal, so walls and
   ceilings are floors too. The loop crosses itself, so its halves are on two layers, which it swaps at the top. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <stdio.h>

enum { LAYER_WAY_UP = 2, LAYER_WAY_DOWN = 4, HALF_LOOP_EDGES = 24, LOOP_X = 300, LOOP_RADIUS = 90, RADIUS = 10 };
enum { CREST_X = 800, CREST_HEIGHT = 100 };

#define DT (1.0f / 60)
#define GRAVITY 900.0f
#define START_SPEED 960.0f
#define LEAST_SPEED_OVERHEAD 200.0f /* any slower, and it falls off */
#define HALF_TURN 3.14159265f

static AABB2D_WORLD_MEMORY(memory, 8);
static aabb2d_world *world;

static void add_half_loop(float side, uint32_t layer) {
    aabb2d_vec points[HALF_LOOP_EDGES + 1];
    for (int i = 0; i <= HALF_LOOP_EDGES; i++) {
        const aabb2d_vec way = aabb2d_direction((float)i * HALF_TURN / HALF_LOOP_EDGES);
        points[i] = (aabb2d_vec){side * way.y * LOOP_RADIUS, (way.x - 1) * LOOP_RADIUS};
    }
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.position = {LOOP_X, 0}, .layer = layer}, points,
                       HALF_LOOP_EDGES + 1, false);
}

/* `speed` is along the ground, and the slope changes it. In the air, `velocity` takes over. */
static void run(aabb2d_character *hero, float *speed) {
    const aabb2d_vec normal = hero->floor_hit.normal, ahead = {-normal.y, normal.x};
    const bool has_grip = hero->on_floor && (normal.y < 0 || *speed > LEAST_SPEED_OVERHEAD);
    if (has_grip) {
        if (hero->just_landed) *speed = hero->velocity.x * ahead.x + hero->velocity.y * ahead.y;
        *speed += GRAVITY * ahead.y * DT;
        hero->up = normal;
        hero->velocity =
            (aabb2d_vec){ahead.x * *speed - normal.x * GRAVITY * DT, ahead.y * *speed - normal.y * GRAVITY * DT};
    } else {
        hero->up = (aabb2d_vec){0, -1};
        hero->velocity.y += GRAVITY * DT;
    }
    aabb2d_move_and_slide(world, hero, DT);
    if (has_grip && !hero->on_floor) hero->velocity = hero->real_velocity;
}

int main(void) {
    static const aabb2d_vec ground[] = {
        {-50, 0}, {CREST_X - CREST_HEIGHT, 0}, {CREST_X, -CREST_HEIGHT}, {CREST_X, 0}, {4000, 0}};
    world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 8});
    aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, ground, 5, false);
    add_half_loop(1, LAYER_WAY_UP);
    add_half_loop(-1, LAYER_WAY_DOWN);

    aabb2d_filter track = {.ignore = LAYER_WAY_DOWN};
    aabb2d_character hero = {
        .velocity = {START_SPEED, 0}, .keeps_surface_speed = true, .filter = &track, .ground_snap = AABB2D_NONE};
    hero.id = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                        .shape = aabb2d_shape_circle(0, 0, RADIUS),
                                                        .position = {0, -RADIUS}});

    float speed = 0, top_speed = 0, height = 0, rise = 0;
    bool has_landed = false;
    for (int frame = 0; frame < 300 && !has_landed; frame++) {
        /* It sees both halves while it is overhead, and then only the second. */
        const aabb2d_vec at = aabb2d_position(world, hero.id);
        if (hero.up.y > 0 && at.x > LOOP_X) track.ignore = 0;
        if (hero.up.y > 0 && at.x <= LOOP_X) track.ignore = LAYER_WAY_UP;
        if (hero.up.y > 0.95f) top_speed = speed;

        const bool was_on_floor = hero.on_floor;
        run(&hero, &speed);
        if (was_on_floor && !hero.on_floor) rise = -hero.velocity.y;
        if (at.x > CREST_X && -at.y - RADIUS - CREST_HEIGHT > height) height = -at.y - RADIUS - CREST_HEIGHT;
        has_landed = at.x > CREST_X && hero.just_landed;
    }
    const float ballistic = rise * rise / (2 * GRAVITY);
    printf("It enters the loop at %.0f px/s and passes the top at %.0f.\n", START_SPEED, top_speed);
    printf("It flies %.0f px above the crest, where a thrown stone would reach %.0f, and lands at x = %.0f.\n", height,
           ballistic, aabb2d_position(world, hero.id).x);
    const bool flies = ballistic > 150 && height > 0.9f * ballistic && height < 1.1f * ballistic;
    return top_speed > LEAST_SPEED_OVERHEAD && flies && has_landed && !aabb2d_last_error(world) ? 0 : 1;
}
