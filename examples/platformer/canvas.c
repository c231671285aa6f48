#include "canvas.h"

uint32_t color_ramp(const uint32_t *stops, int count, int spacing, int at) {
    if (at <= 0) return stops[0];
    if (at >= (count - 1) * spacing) return stops[count - 1];
    return color_mix(stops[at / spacing], stops[at / spacing + 1], at % spacing * 256 / spacing);
}

void canvas_dot(const canvas *to, int x, int y, uint32_t color) {
    x -= to->left;
    if (x < 0 || y < 0 || x >= to->width || y >= to->height) return;
    uint32_t *pixel = &to->pixels[y * to->width + x];
    *pixel = color >> 24 ? color_mix(color, *pixel, (int)(color >> 24)) : color;
}

void canvas_rect(const canvas *to, int x, int y, int width, int height, uint32_t color) {
    for (int row = y; row < y + height; row++) {
        for (int column = x; column < x + width; column++) canvas_dot(to, column, row, color);
    }
}

void canvas_disc(const canvas *to, int x, int y, int radius, uint32_t color) {
    for (int dy = -radius; dy <= radius; dy++) {
        int reach = radius;
        while (reach * reach + dy * dy > radius * radius + radius / 2) reach--;
        canvas_rect(to, x - reach, y + dy, 2 * reach + 1, 1, color);
    }
}

void canvas_glow(const canvas *to, int x, int y, int radius, uint32_t color, int strength) {
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            const int near = 255 - 255 * (dx * dx + dy * dy) / (radius * radius);
            if (near > 0)
                canvas_dot(to, x + dx, y + dy, color_faded(color, 255 - (near * near * near >> 16) * strength / 255));
        }
    }
}

void canvas_line(const canvas *to, int x0, int y0, int x1, int y1, uint32_t color) {
    const int width = x1 > x0 ? x1 - x0 : x0 - x1, height = y1 > y0 ? y1 - y0 : y0 - y1;
    const int steps = width > height ? width : height;
    canvas_dot(to, x0, y0, color);
    for (int i = 1; i <= steps; i++) {
        const int dx = (width * i + steps / 2) / steps, dy = (height * i + steps / 2) / steps;
        canvas_dot(to, x1 > x0 ? x0 + dx : x0 - dx, y1 > y0 ? y0 + dy : y0 - dy, color);
    }
}
