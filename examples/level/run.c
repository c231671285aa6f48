/* A bot plays a level in the terminal: animated there, and as a few stills when the output is piped. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>
#endif

#define MAX_FRAMES (12 * GAME_RATE)
#define FRAMES_PER_STILL (4 * GAME_RATE)
#define FRAMES_PER_PICTURE 2

static const char *setting(const char *name) {
    const char *const value = getenv(name);
    return value ? value : "";
}

static bool uses_utf8(void) {
    const char *locale = setting("LC_ALL");
    if (!*locale) locale = setting("LC_CTYPE");
    if (!*locale) locale = setting("LANG");
    return strstr(locale, "UTF") || strstr(locale, "utf");
}

/* can_animate is true for a terminal that can move its cursor and is not known to be too small. */
#ifdef _WIN32
static bool can_animate(void) {
    const HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    CONSOLE_SCREEN_BUFFER_INFO info;
    DWORD mode;
    if (!GetConsoleMode(console, &mode) || !GetConsoleScreenBufferInfo(console, &info)) return false;
    return info.dwSize.X >= SCREEN_COLUMNS && info.srWindow.Bottom - info.srWindow.Top >= SCREEN_LINES &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static double seconds_now(void) { return (double)GetTickCount64() / 1e3; }
static void wait_for(double seconds) { Sleep((DWORD)(seconds * 1e3)); }
#else
static bool can_animate(void) {
    struct winsize size = {0};
    if (!isatty(STDOUT_FILENO) || strcmp(setting("TERM"), "dumb") == 0) return false;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return true;
    return size.ws_col >= SCREEN_COLUMNS && size.ws_row > SCREEN_LINES;
}

static double seconds_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void wait_for(double seconds) { nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL); }
#endif

static bool is_over(const game_state *game) {
    const bool has_won = game->coin_count > 0 && game->collected == game->coin_count && game->hero.on_floor;
    return has_won || game->frame >= MAX_FRAMES;
}

static void advance(game_state *game, int frames) {
    for (int i = 0; i < frames && !is_over(game); i++) game_step(game);
}

static void animate(game_state *game) {
    const screen_style style = {.has_color = !*setting("NO_COLOR"), .has_blocks = uses_utf8(), .trail_frames = 30};
    const double start = seconds_now();
    screen_print(game, style);
    while (!is_over(game)) {
        (void)fflush(stdout);
        advance(game, FRAMES_PER_PICTURE);
        const double wait = start + (double)game->frame / GAME_RATE - seconds_now();
        if (wait > 0) wait_for(wait);
        printf("\r\033[%dA", SCREEN_LINES);
        screen_print(game, style);
    }
}

static void print_stills(game_state *game) {
    while (!is_over(game)) {
        advance(game, FRAMES_PER_STILL);
        screen_print(game, (screen_style){.has_blocks = uses_utf8(), .trail_frames = FRAMES_PER_STILL});
        printf("\n");
    }
}

static bool play(const level_data *level, const char *path, level_error *error) {
    static game_state game;
    if (!game_start(&game, level, error)) return false;
    printf("aabb2d: a bot (@) hunts coins ($) in %s\n\n", path);
    if (can_animate()) {
        animate(&game);
    } else {
        print_stills(&game);
    }
    const char *const refusal = aabb2d_last_error(game.world);
    if (refusal) {
        (void)snprintf(error->message, sizeof error->message, "%s", refusal);
    } else {
        printf("The bot took %d of %d coins in %.1f s.\n", game.collected, game.coin_count,
               (double)game.frame / GAME_RATE);
    }
    game_end(&game);
    return !refusal;
}

int main(int argc, char **argv) {
    static char buffer[1 << 16]; /* a whole picture is written at once, so that it does not flicker */
    (void)setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    if (argc != 2) {
        (void)fputs("usage: run FILE.level\n", stderr);
        return 2;
    }
    level_data level;
    level_error error;
    const bool is_played = level_load(&level, argv[1], &error) && play(&level, argv[1], &error);
    (void)fflush(stdout);
    if (!is_played) level_print_error(argv[1], &error);
    level_free(&level);
    return is_played ? 0 : 1;
}
