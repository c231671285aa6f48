/* A break at pool, drawn to pool.svg. The balls are bodies with a bounce of 1, and the pockets are triggers. Each
   event says where and how hard two things met, which is what a game needs for a spark or a click. */
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <stdio.h>

enum { BALLS = 16, RADIUS = 10, WIDTH = 800, HEIGHT = 400, SHOT = 2000, FRAMES = 360 };
enum { BALL, CUSHION, POCKET };
#define DT (1.0f / 60)
#define CLOTH 1.2f /* the balls' damping */

static AABB2D_WORLD_MEMORY(memory, 32);
static aabb2d_id balls[BALLS];

static void set_table(aabb2d_world *world, FILE *svg) {
    static const aabb2d_vec cushions[] = {{0, 0}, {WIDTH, 0}, {WIDTH, HEIGHT}, {0, HEIGHT}, {0, 0}};
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.tag = CUSHION}, cushions, 5, false);
    fprintf(svg, "<rect width='%d' height='%d' fill='#17603f' stroke='#4a2c17' stroke-width='4'/>\n", WIDTH, HEIGHT);
    for (int i = 0; i < 6; i++) {
        const aabb2d_vec at = {(float)(i % 3) * WIDTH / 2, i < 3 ? 0 : HEIGHT};
        aabb2d_add(world, &(aabb2d_collider_desc){
                              .shape = aabb2d_shape_circle(at.x, at.y, 18), .is_trigger = true, .tag = POCKET});
        fprintf(svg, "<circle cx='%g' cy='%g' r='18'/>\n", at.x, at.y);
    }

    aabb2d_collider_desc ball = {.kind = AABB2D_KIND_BODY,
                                 .shape = aabb2d_shape_circle(0, 0, RADIUS),
                                 .position = {200, 206},
                                 .tag = BALL,
                                 .material.bounce = 1,
                                 .body.damping = CLOTH,
                                 .reports_touches = true};
    balls[0] = aabb2d_add(world, &ball);
    for (int rank = 0, count = 1; rank < 5; rank++) {
        for (int file = 0; file <= rank; file++) {
            ball.position = (aabb2d_vec){580 + 17.75f * (float)rank, 200 + 10.25f * (float)(2 * file - rank)};
            balls[count++] = aabb2d_add(world, &ball);
        }
    }
}

/* Twice the kinetic energy. A potted ball's id is stale, and reads as still. */
static float energy_of(const aabb2d_world *world) {
    aabb2d_vec velocities[BALLS] = {{0, 0}};
    float energy = 0;
    aabb2d_velocities(world, balls, velocities, BALLS);
    for (int i = 0; i < BALLS; i++) energy += velocities[i].x * velocities[i].x + velocities[i].y * velocities[i].y;
    return energy;
}

/* Pots what has reached a pocket, and draws each impact as a ring that grows with its speed. Returns how many. */
static int answer_events(aabb2d_world *world, FILE *svg) {
    int count, impacts = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    for (const aabb2d_event *event = events; event < events + count; event++) {
        if (event->type != AABB2D_EVENT_ENTER) continue;
        if (event->b_tag != POCKET) {
            fprintf(svg, "<circle cx='%g' cy='%g' r='%g' fill='none' stroke='#ffd94a'/>\n", event->point.x,
                    event->point.y, 1 + event->speed / 100);
            impacts++;
        } else if (aabb2d_exists(world, event->a)) {
            aabb2d_remove(world, event->a);
        }
    }
    return impacts;
}

/* Returns how many are still on the table. */
static int draw_balls(const aabb2d_world *world, FILE *svg, int radius) {
    aabb2d_vec at[BALLS] = {{0, 0}};
    const int left = aabb2d_positions(world, balls, at, BALLS);
    for (int i = 0; i < BALLS; i++) {
        if (!aabb2d_exists(world, balls[i])) continue;
        fprintf(svg, "<circle cx='%g' cy='%g' r='%d' fill='%s'/>\n", at[i].x, at[i].y, radius, i ? "#e0483c" : "#fff");
    }
    return left;
}

int main(void) {
    FILE *svg = fopen("pool.svg", "w");
    if (!svg) {
        perror("pool.svg");
        return 1;
    }
    fprintf(svg, "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-24 -24 %d %d'>\n", WIDTH + 48, HEIGHT + 48);
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 32});
    set_table(world, svg);
    aabb2d_set_velocity(world, balls[0], (aabb2d_vec){SHOT, -20});

    /* `lost` is the share of the shot's energy that neither the cloth nor a pocket accounts for. */
    int impacts = 0;
    float lost = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const float expected = energy_of(world) / ((1 + CLOTH * DT) * (1 + CLOTH * DT));
        aabb2d_update(world, DT);
        lost += (expected - energy_of(world)) / (SHOT * SHOT);
        impacts += answer_events(world, svg);
        draw_balls(world, svg, 1);
    }
    const int potted = BALLS - draw_balls(world, svg, RADIUS);
    fputs("</svg>\n", svg);
    const bool is_saved = fclose(svg) == 0;

    printf("Wrote pool.svg: %d impacts and %d potted. The impacts lost %.2f%% of the energy.\n", impacts, potted,
           100 * lost);
    return is_saved && impacts >= BALLS && lost > -0.01f && lost < 0.01f && !aabb2d_last_error(world) ? 0 : 1;
}
