/* The picture, back to front. It reads the game and never changes it. */
#ifndef VIEW_H
#define VIEW_H

#include "app.h"
#include "canvas.h"

/* Fills demo->width by APP_HEIGHT pixels. */
void view_draw(const app *demo, uint32_t *pixels);

void draw_backdrop(const canvas *to, int frame);
void draw_terrain(const canvas *to);
void draw_sprites(const canvas *to, const game *play);
void draw_coin(const canvas *to, int x, int y, int frame);

#endif
