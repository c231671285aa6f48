/* Draws the game in text, by asking the world what is in each character's cell. */
#ifndef SCREEN_H
#define SCREEN_H

#include "game.h"

#define SCREEN_COLUMNS 78
#define SCREEN_ROWS 17
#define SCREEN_LINES (SCREEN_ROWS + 1) /* with the status line */

typedef struct screen_style {
    bool has_color;
    bool has_blocks; /* UTF-8 block characters, in place of ASCII */
    int trail_frames;
} screen_style;

/* Prints SCREEN_LINES lines. */
void screen_print(const game_state *game, screen_style style);

#endif
