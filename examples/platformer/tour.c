#include "tour.h"

enum { LEFT = 1, RIGHT = 2, JUMP = 4 };
typedef enum goal { FRAMES, REACH, LAND, WALL, CRUSHER_AT, LIFT_AT, FERRY_AT } goal;

/* Hold these buttons until the goal is met. Goals are places and moments, so small changes of feel do no harm. */
typedef struct leg {
    int buttons;
    goal until;
    int value; /* frames, an x, or a machine's phase */
} leg;

/* clang-format off */
static const leg legs[] = {
    /* The hill and the first spikes */
    {RIGHT, REACH, 140}, {RIGHT | JUMP, FRAMES, 8}, {RIGHT, REACH, 262}, {RIGHT | JUMP, LAND, 0},
    /* Push the crate to the wall, and climb it */
    {RIGHT, REACH, 394}, {JUMP, FRAMES, 12}, {RIGHT, LAND, 0}, {RIGHT | JUMP, LAND, 0},
    /* The belt and the crusher */
    {RIGHT, REACH, 450}, {0, CRUSHER_AT, 55}, {RIGHT, REACH, 700},
    /* Ice */
    {RIGHT, REACH, 822}, {RIGHT | JUMP, LAND, 0}, {RIGHT, REACH, 944},
    /* The lift and the ferry */
    {0, LIFT_AT, 1}, {RIGHT, REACH, 976}, {0, LIFT_AT, 170}, {LEFT, REACH, 862},
    {0, FERRY_AT, 20}, {LEFT, REACH, 830}, {0, FERRY_AT, 160}, {LEFT, REACH, 559},
    /* Wall jumps */
    {LEFT | JUMP, WALL, 0}, {LEFT, FRAMES, 1}, {RIGHT | JUMP, WALL, 0}, {RIGHT, FRAMES, 1}, {LEFT | JUMP, FRAMES, 4},
    {LEFT, REACH, 536}, {0, LAND, 0},
    /* Planks, and the flag */
    {LEFT, REACH, 514}, {LEFT | JUMP, REACH, 454}, {0, LAND, 0}, {LEFT, REACH, 400}, {LEFT, LAND, 0},
    {LEFT, REACH, 324}, {JUMP, LAND, 0}, {LEFT, REACH, 290}, {LEFT | JUMP, LAND, 0}, {LEFT, REACH, 116},
};
/* clang-format on */

static bool is_met(const leg *step, int frames, const game *play) {
    switch (step->until) {
    case FRAMES:
        return frames >= step->value;
    case REACH:
        return (game_feet(play).x - (float)step->value) * (step->buttons & LEFT ? -1.0f : 1.0f) >= 0;
    case LAND:
        return frames > 0 && play->hero.on_floor;
    case WALL:
        return frames > 0 && play->hero.on_wall;
    default:
        return machine_phase(&level_machines[step->until - CRUSHER_AT], play->frame) == step->value;
    }
}

feel_input tour_input(tour *guide, const game *play) {
    const int count = sizeof legs / sizeof *legs;
    while (guide->leg < count && is_met(&legs[guide->leg], guide->frames, play)) *guide = (tour){guide->leg + 1, 0};
    if (guide->leg == count) return (feel_input){0};
    const int buttons = legs[guide->leg].buttons;
    guide->frames++;
    return (feel_input){.run = (float)(!!(buttons & RIGHT) - !!(buttons & LEFT)), .jump = buttons & JUMP};
}
