/* All that a front end needs: it passes on keys and time, and shows the pixels. */
#ifndef APP_H
#define APP_H

#include "game.h"
#include "tour.h"

enum { APP_WIDTH = 640, APP_MIN_WIDTH = 320, APP_HEIGHT = 360 };
enum { APP_LEFT = 1, APP_RIGHT = 2, APP_JUMP = 4, APP_DROP = 8 };
enum { APP_ARROW_LEFT = 1, APP_ARROW_RIGHT, APP_ARROW_UP, APP_ARROW_DOWN };

typedef struct app {
    game play;
    tour guide;
    bool shows_overlay, is_slow, is_paused, is_touring, hides_help;
    uint32_t held_keys;   /* a bit for each binding, since several keys may hold one button */
    uint32_t pad, tapped; /* buttons; a tap lasts until a frame has seen it */
    int width;
    float owed_time, camera_x;
} app;

void app_start(app *demo);

/* A narrow screen shows less of the level, so that it need not shrink it. Clamped to APP_MIN_WIDTH..APP_WIDTH. */
void app_set_width(app *demo, int width);

/* Keys are lower-case ASCII, or APP_ARROW_ codes. Leave out auto-repeats. */
void app_key(app *demo, int key, bool is_down);

/* All the buttons that a touch pad now holds. */
void app_pad(app *demo, uint32_t buttons);

/* True when the key is a toggle, and is on. */
bool app_is_on(const app *demo, int key);

/* Plays as many whole frames as the time allows. */
void app_advance(app *demo, float seconds);

#endif
