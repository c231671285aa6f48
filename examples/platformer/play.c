/* The platformer in a window. */
#include "desktop.h"

static desktop front;

int main(int argc, char **argv) {
    (void)argc, (void)argv; /* SDL needs this form of main */
    const bool is_open = desktop_open(&front);
    float seconds = 0;
    for (Uint64 then = SDL_GetPerformanceCounter(); is_open && desktop_frame(&front, seconds);) {
        SDL_RenderPresent(front.renderer);
        SDL_Delay(1); /* for a screen without vertical sync */
        const Uint64 now = SDL_GetPerformanceCounter();
        seconds = (float)(now - then) / (float)SDL_GetPerformanceFrequency();
        then = now;
    }
    desktop_close(&front);
    return is_open ? 0 : 1;
}
