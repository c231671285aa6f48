/* The SDL2 front end. play.c runs it in real time, and test_desktop.c a frame at a time. */
#ifndef DESKTOP_H
#define DESKTOP_H

#include "view.h"

#include <SDL2/SDL.h>

typedef struct desktop {
    app demo;
    uint32_t pixels[APP_WIDTH * APP_HEIGHT];
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
} desktop;

/* False on failure, which it prints. */
bool desktop_open(desktop *front);

/* Reads the keys, plays and draws, but does not present. False when the player quits. */
bool desktop_frame(desktop *front, float seconds);

void desktop_close(desktop *front);

#endif
