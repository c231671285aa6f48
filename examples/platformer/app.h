/* All that a front end needs: it passes on keys and time, and shows the pixels. */
#ifndef APP_H
#define APP_H

#include "game.h"
#include "tour.h"

enum { APP_WIDTH = 640, APP_HEIGHT = 360 };

typedef struct app {
    game play;
    tour guide;
    bool shows_overlay, is_slow, is_paused, is_touring, hides_help;
    uint32_t held, tapped; /* buttons; a tap lasts until a frame has seen it */
    float owed_time, camera_x;
} app;

void app_start(app *demo);

/* Keys are lower-case ASCII, and the arrows are sent as w, a, s and d. Leave out auto-repeats. */
void app_key(app *demo, int key, bool is_down);

/* Plays as many whole frames as the time allows. */
void app_advance(app *demo, float seconds);

#endif
