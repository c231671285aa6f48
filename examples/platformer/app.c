#include "app.h"

static const struct {
    int key;
    uint32_t button;
} bindings[] = {{'a', APP_LEFT},  {APP_ARROW_LEFT, APP_LEFT},
                {'d', APP_RIGHT}, {APP_ARROW_RIGHT, APP_RIGHT},
                {'s', APP_DROP},  {APP_ARROW_DOWN, APP_DROP},
                {'w', APP_JUMP},  {APP_ARROW_UP, APP_JUMP},
                {'z', APP_JUMP},  {' ', APP_JUMP}};
enum { BINDING_COUNT = sizeof bindings / sizeof *bindings };

static void move_camera(app *demo, float share) {
    const float last = (float)(LEVEL_WIDTH - demo->width);
    float target = game_feet(&demo->play).x - (float)demo->width / 2;
    if (target < 0) target = 0;
    if (target > last) target = last;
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
    *demo = (app){.width = APP_WIDTH};
    restart(demo, false);
}

void app_set_width(app *demo, int width) {
    demo->width = width < APP_MIN_WIDTH ? APP_MIN_WIDTH : width > APP_WIDTH ? APP_WIDTH : width;
    move_camera(demo, 1);
}

static void step(app *demo) {
    uint32_t buttons = demo->pad | demo->tapped;
    for (int i = 0; i < BINDING_COUNT; i++) {
        if (demo->held_keys >> i & 1) buttons |= bindings[i].button;
    }
    const feel_input input = {.run = (float)(!!(buttons & APP_RIGHT) - !!(buttons & APP_LEFT)),
                              .jump = buttons & APP_JUMP,
                              .drop = buttons & APP_DROP};
    demo->tapped = 0;
    game_step(&demo->play, demo->is_touring ? tour_input(&demo->guide, &demo->play) : input);
    move_camera(demo, 0.12f);
}

static void press(app *demo, uint32_t buttons) {
    demo->tapped |= buttons;
    if (buttons) demo->is_touring = false;
}

void app_pad(app *demo, uint32_t buttons) {
    press(demo, buttons & ~demo->pad);
    demo->pad = buttons;
}

void app_key(app *demo, int key, bool is_down) {
    for (int i = 0; i < BINDING_COUNT; i++) {
        if (bindings[i].key != key) continue;
        demo->held_keys = is_down ? demo->held_keys | 1u << i : demo->held_keys & ~(1u << i);
        if (is_down) press(demo, bindings[i].button);
    }
    if (!is_down) return;
    if (key == 'o') demo->shows_overlay = !demo->shows_overlay;
    if (key == 'm') demo->is_slow = !demo->is_slow;
    if (key == 'p') demo->is_paused = !demo->is_paused;
    if (key == 'h') demo->hides_help = !demo->hides_help;
    if (key == 't') demo->is_touring = !demo->is_touring;
    if (key == 'r' || (key == 't' && demo->is_touring)) restart(demo, key == 't');
    if (key == 'n') {
        demo->is_paused = true;
        step(demo);
    }
}

bool app_is_on(const app *demo, int key) {
    return (key == 'o' && demo->shows_overlay) || (key == 'm' && demo->is_slow) || (key == 'p' && demo->is_paused) ||
           (key == 't' && demo->is_touring);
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
