#include "app.h"

enum { LEFT = 1, RIGHT = 2, JUMP = 4, DROP = 8 };

static void move_camera(app *demo, float share) {
    float target = game_feet(&demo->play).x - APP_WIDTH / 2.0f;
    if (target < 0) target = 0;
    if (target > LEVEL_WIDTH - APP_WIDTH) target = LEVEL_WIDTH - APP_WIDTH;
    demo->camera_x += (target - demo->camera_x) * share;
}

static void restart(app *demo, bool is_touring) {
    game_start(&demo->play);
    demo->guide = (tour){0};
    demo->is_touring = is_touring;
    demo->is_paused = false;
    move_camera(demo, 1);
}

void app_start(app *demo) {
    *demo = (app){0};
    restart(demo, false);
}

static void step(app *demo) {
    const uint32_t buttons = demo->held | demo->tapped;
    const feel_input input = {
        .run = (float)(!!(buttons & RIGHT) - !!(buttons & LEFT)), .jump = buttons & JUMP, .drop = buttons & DROP};
    demo->tapped = 0;
    game_step(&demo->play, demo->is_touring ? tour_input(&demo->guide, &demo->play) : input);
    move_camera(demo, 0.12f);
}

static uint32_t button_of(int key) {
    if (key == 'a') return LEFT;
    if (key == 'd') return RIGHT;
    if (key == 's') return DROP;
    return key == 'w' || key == 'z' || key == ' ' ? JUMP : 0;
}

void app_key(app *demo, int key, bool is_down) {
    const uint32_t button = button_of(key);
    demo->held = is_down ? demo->held | button : demo->held & ~button;
    if (!is_down) return;
    demo->tapped |= button;
    if (button) demo->is_touring = false;
    if (key == 'o') demo->shows_overlay = !demo->shows_overlay;
    if (key == 'm') demo->is_slow = !demo->is_slow;
    if (key == 'p') demo->is_paused = !demo->is_paused;
    if (key == 'h') demo->hides_help = !demo->hides_help;
    if (key == 'r' || key == 't') restart(demo, key == 't');
    if (key == 'n') {
        demo->is_paused = true;
        step(demo);
    }
}

void app_advance(app *demo, float seconds) {
    if (demo->is_paused) return;
    /* A 60 Hz screen gets one frame each time, however its clock jitters. A long stall is not made up for. */
    if (seconds > GAME_DT * 0.94f && seconds < GAME_DT * 1.06f) seconds = GAME_DT;
    if (seconds > 0.1f) seconds = 0.1f;
    demo->owed_time += demo->is_slow ? seconds / 4 : seconds;
    while (demo->owed_time >= GAME_DT) {
        demo->owed_time -= GAME_DT;
        step(demo);
    }
}
