/* Breakout that plays itself. The ball is a body with a bounce of 1, the bricks are a tilemap, and touch events
   say which cell to clear. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <stdio.h>
#include <string.h>

enum { COLUMNS = 12, ROWS = 5, WIDTH = 240, HEIGHT = 200, SPEED = 400, TEN_MINUTES = 36000 };

static AABB2D_WORLD_MEMORY(memory, 16);
static uint8_t bricks[ROWS][COLUMNS];

static void print_bricks(int frame) {
    printf("After %d s:\n", frame / 60);
    for (int row = 0; row < ROWS; row++) {
        putchar('|');
        for (int column = 0; column < COLUMNS; column++) fputs(bricks[row][column] ? "[==]" : "    ", stdout);
        puts("|");
    }
}

/* The farther from the paddle's middle the ball lands, the wider it leaves. */
static void steer(aabb2d_world *world, aabb2d_id ball, aabb2d_id paddle) {
    const float offset = aabb2d_position(world, ball).x - aabb2d_position(world, paddle).x;
    const aabb2d_vec turn = aabb2d_direction(offset / 24);
    aabb2d_set_velocity(world, ball, (aabb2d_vec){turn.y * SPEED, -turn.x * SPEED});
}

int main(void) {
    static const aabb2d_vec court[] = {{0, HEIGHT}, {0, 0}, {WIDTH, 0}, {WIDTH, HEIGHT}};
    memset(bricks, 1, sizeof bricks);
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 16});
    aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, court, 4, false);
    const aabb2d_id wall = aabb2d_add_tilemap(
        world, &(aabb2d_tilemap_desc){
                   .cells = bricks, .columns = COLUMNS, .rows = ROWS, .tile_size = {20, 10}, .position = {0, 30}});
    const aabb2d_id paddle = aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(-24, 0, 48, 6),
                                                                       .position = {120, HEIGHT - 10},
                                                                       .one_way = {0, -1}});
    const aabb2d_id ball = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                                     .shape = aabb2d_shape_circle(0, 0, 3),
                                                                     .position = {120, 150},
                                                                     .material.bounce = 1,
                                                                     .body.velocity = {0, SPEED},
                                                                     .reports_touches = true});

    int left = COLUMNS * ROWS, returns = 0, frame = 0;
    bool keeps_speed = true;
    for (; left > 0 && frame < TEN_MINUTES && aabb2d_position(world, ball).y < HEIGHT; frame++) {
        const float aim = (float)(returns * 7 % 31 - 15);
        aabb2d_set_position(world, paddle, (aabb2d_vec){aabb2d_position(world, ball).x + aim, HEIGHT - 10});
        aabb2d_update(world, 1.0f / 60);

        const aabb2d_vec velocity = aabb2d_velocity(world, ball);
        const float speed = aabb2d_sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
        keeps_speed &= speed > SPEED * 0.999f && speed < SPEED * 1.001f;

        int count;
        const aabb2d_event *events = aabb2d_events(world, &count);
        for (const aabb2d_event *event = events; event < events + count; event++) {
            if (event->type != AABB2D_EVENT_ENTER) continue;
            if (event->b == wall) {
                bricks[event->cell_y][event->cell_x] = 0;
                if (--left == 40 || left == 15) print_bricks(frame);
            } else if (event->a == paddle || event->b == paddle) {
                steer(world, ball, paddle);
                returns++;
            }
        }
    }
    printf("%d bricks left after %d s and %d returns. The ball %s its speed.\n", left, frame / 60, returns,
           keeps_speed ? "kept" : "changed");
    return left == 0 && keeps_speed ? 0 : 1;
}
