/* Drives the SDL2 front end through SDL's event queue, and saves what its renderer shows in the current folder. */
#include "check.h"
#include "desktop.h"

static desktop front;

static void send(SDL_Keycode code, Uint32 type) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = type, .keysym.sym = code}});
}

/* Holds a key for some refreshes of a 60 Hz screen, and returns how many frames the game played. */
static int hold(SDL_Keycode code, int refreshes) {
    const int before = front.demo.play.frame;
    send(code, SDL_KEYDOWN);
    while (refreshes-- > 0) desktop_frame(&front, GAME_DT);
    send(code, SDL_KEYUP);
    return front.demo.play.frame - before;
}

/* True when the window shows the game's pixels, doubled, and they are saved. */
static bool shoot(const char *path) {
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, 2 * APP_WIDTH, 2 * APP_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    bool is_good = shot &&
                   SDL_RenderReadPixels(front.renderer, NULL, SDL_PIXELFORMAT_RGB888, shot->pixels, shot->pitch) == 0 &&
                   SDL_SaveBMP(shot, path) == 0;
    for (int i = 0; is_good && i < APP_WIDTH * APP_HEIGHT; i++) {
        const Uint32 *row = (const Uint32 *)shot->pixels + i / APP_WIDTH * 2 * shot->w;
        is_good = (row[i % APP_WIDTH * 2] & 0xffffff) == front.pixels[i];
    }
    SDL_FreeSurface(shot);
    return is_good;
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    if (!desktop_open(&front)) return 1;
    const game *play = &front.demo.play;
    const aabb2d_vec start = game_feet(play);
    hold(SDLK_RIGHT, 15);
    check("the right arrow runs", game_feet(play).x > start.x + 20);
    hold(SDLK_SPACE, 15);
    check("space jumps", game_feet(play).y < start.y - 40);

    hold(SDLK_r, 1);
    send(SDLK_d, SDL_KEYDOWN);
    hold(SDLK_RIGHT, 1);
    hold(SDLK_UNKNOWN, 14);
    check("D runs on when the right arrow is let go", game_feet(play).x > start.x + 20);
    send(SDLK_d, SDL_KEYUP);

    check("slow motion plays one frame in four", hold(SDLK_m, 20) == 5);
    hold(SDLK_m, 1);
    check("pause plays none", hold(SDLK_p, 5) == 0);
    check("a step plays one", hold(SDLK_n, 5) == 1);

    hold(SDLK_t, 211);
    check("the window shows the game", shoot("desktop.bmp"));
    const uint32_t sky = front.pixels[0];
    hold(SDLK_o, 1);
    check("and the overlay", front.pixels[0] != sky && shoot("desktop_overlay.bmp"));

    send(SDLK_ESCAPE, SDL_KEYDOWN);
    check("escape quits", !desktop_frame(&front, GAME_DT));
    desktop_close(&front);
    return failures > 0;
}
