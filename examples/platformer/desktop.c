#include "desktop.h"

bool desktop_open(desktop *front) {
    app_start(&front->demo);
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        front->window = SDL_CreateWindow("aabb2d", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 2 * APP_WIDTH,
                                         2 * APP_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (front->window) front->renderer = SDL_CreateRenderer(front->window, -1, 0);
    if (front->renderer) {
        SDL_RenderSetLogicalSize(front->renderer, APP_WIDTH, APP_HEIGHT);
        front->texture = SDL_CreateTexture(front->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                           APP_WIDTH, APP_HEIGHT);
    }
    if (!front->texture) SDL_Log("Cannot open a window: %s", SDL_GetError());
    return front->texture != NULL;
}

static int key_of(SDL_Keycode code) {
    switch (code) {
    case SDLK_LEFT:
        return APP_ARROW_LEFT;
    case SDLK_RIGHT:
        return APP_ARROW_RIGHT;
    case SDLK_UP:
        return APP_ARROW_UP;
    case SDLK_DOWN:
        return APP_ARROW_DOWN;
    default:
        return code;
    }
}

bool desktop_frame(desktop *front, float seconds) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat) continue;
        if (event.key.keysym.sym == SDLK_ESCAPE) return false;
        app_key(&front->demo, key_of(event.key.keysym.sym), event.type == SDL_KEYDOWN);
    }
    app_advance(&front->demo, seconds);
    view_draw(&front->demo, front->pixels);
    SDL_UpdateTexture(front->texture, NULL, front->pixels, APP_WIDTH * sizeof *front->pixels);
    SDL_RenderClear(front->renderer);
    SDL_RenderCopy(front->renderer, front->texture, NULL, NULL);
    return true;
}

void desktop_close(desktop *front) {
    if (front->renderer) SDL_DestroyRenderer(front->renderer);
    if (front->window) SDL_DestroyWindow(front->window);
    SDL_Quit();
}
