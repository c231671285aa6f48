/* Drawing into plain pixels, so that both front ends show the same picture. Everything is clipped. */
#ifndef CANVAS_H
#define CANVAS_H

#include <stdbool.h>
#include <stdint.h>

enum { GLYPH_WIDTH = 6, GLYPH_HEIGHT = 7 };

/* Pixels are 0xRRGGBB. A colour to draw with may have its transparency, 0..255, in the top byte. */
typedef struct canvas {
    uint32_t *pixels;
    int width, height;
    int left; /* the x of the first column: the camera */
} canvas;

/* `share` is clamped to 0..255, which is all of b. */
static inline uint32_t color_mix(uint32_t a, uint32_t b, int share) {
    const uint32_t of_b = share < 0 ? 0 : share >= 255 ? 256 : (uint32_t)share, of_a = 256 - of_b;
    return (((a & 0xff00ff) * of_a + (b & 0xff00ff) * of_b) >> 8 & 0xff00ff) |
           (((a & 0xff00) * of_a + (b & 0xff00) * of_b) >> 8 & 0xff00);
}

static inline uint32_t color_faded(uint32_t color, int transparency) { return color | (uint32_t)transparency << 24; }

/* The colour at `at` along evenly spaced stops that are `spacing` apart. */
uint32_t color_ramp(const uint32_t *stops, int count, int spacing, int at);

void canvas_dot(const canvas *to, int x, int y, uint32_t color);
void canvas_rect(const canvas *to, int x, int y, int width, int height, uint32_t color);
void canvas_disc(const canvas *to, int x, int y, int radius, uint32_t color);
void canvas_glow(const canvas *to, int x, int y, int radius, uint32_t color, int strength);
void canvas_line(const canvas *to, int x0, int y0, int x1, int y1, uint32_t color);

/* Text has capitals, digits, some signs, and the letters of "aabb2d". These return the x after it. */
int canvas_text(const canvas *to, int x, int y, int scale, const char *text, uint32_t color);
int canvas_number(const canvas *to, int x, int y, int number, uint32_t color);
int text_width(const char *text);
bool glyph_has_dot(char letter, int x, int y);

#endif
