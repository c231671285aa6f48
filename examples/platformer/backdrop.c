/* An evening sky and ridges, which scroll more slowly the farther off they are. */
#include "noise.h"
#include "view.h"

typedef struct ridge {
    int base, height, period, slowness;
    uint32_t top_color, mist_color;
    bool has_pines;
} ridge;

static void draw_sky(const canvas *to, int frame) {
    static const uint32_t stops[] = {0x15173d, 0x2c2a63, 0x5d3f8a, 0xb05a92, 0xf5877f, 0xffc58a};
    for (int y = 0; y < to->height; y++) {
        const uint32_t color = color_ramp(stops, 6, 50, y);
        for (int x = 0; x < to->width; x++) to->pixels[y * to->width + x] = color;
    }
    for (int i = 0; i < 110; i++) {
        const int y = noise(i, 2) / 2, twinkle = noise_line(frame, 30, i) / 3;
        canvas_dot(to, noise(i, 1) * 5 / 2, y, color_faded(0xfff4e0, 40 + y + twinkle));
    }
    canvas_glow(to, 250, 196, 120, 0xffb98a, 170);
    canvas_disc(to, 250, 196, 34, 0x90ffe6b8);
    canvas_disc(to, 250, 196, 30, 0xfff0c9);
}

static void draw_clouds(const canvas *to, int scroll, int frame) {
    for (int i = 0; i < 9; i++) {
        const int width = 70 + noise(i, 5) / 3, y = 70 + i * 14;
        const int x = (i * 347 + 1000 - scroll / 12 + frame / (20 + i * 3)) % 860 - 170;
        const uint32_t color = color_mix(0x7a56a3, 0xffc4a3, i * 30);
        for (int dx = 0; dx < width; dx++) {
            const int swell = dx * (width - dx) * (220 + noise_line(dx, 11, i)) / (width * width * 13);
            canvas_rect(to, x + dx, y - swell, 1, swell + 1, color_faded(color, 140));
            canvas_rect(to, x + dx, y + 1, 1, (swell + 2) / 4, color_faded(0xffb0a0, 200 - i * 10));
        }
    }
}

static int pine_height(int x) {
    const int tree = x / 11, off = x % 11 > 5 ? x % 11 - 5 : 5 - x % 11;
    const int height = 8 + noise(tree, 9) / 12 - off * 4 + off % 2 * 2;
    return noise(tree, 8) < 200 && height > 0 ? height : 0;
}

static void draw_ridge(const canvas *to, const ridge *hills, int scroll) {
    int tops[APP_WIDTH];
    for (int x = 0; x < to->width; x++) {
        const int at = x + scroll / hills->slowness;
        const int rise = 4 * noise_line(at, hills->period, hills->base) + noise_line(at, hills->period / 4, 1);
        tops[x] = hills->base - rise * hills->height / 1280 - (hills->has_pines ? pine_height(at + hills->base) : 0);
    }
    const int highest = hills->base - hills->height;
    for (int y = highest - 30; y < to->height; y++) {
        const uint32_t color =
            color_mix(hills->top_color, hills->mist_color, (y - highest) * 255 / (hills->height + 40));
        for (int x = 0; x < to->width; x++) {
            if (y >= tops[x]) to->pixels[y * to->width + x] = color;
        }
    }
}

void draw_backdrop(const canvas *to, int frame) {
    static const ridge ridges[] = {
        {250, 95, 64, 10, 0x9a5596, 0xf09a8c, false},
        {272, 70, 52, 6, 0x70468c, 0xc8748f, false},
        {284, 36, 90, 4, 0x553b7e, 0x94588c, true},
        {312, 36, 110, 2, 0x3c2f69, 0x5b3f78, true},
    };
    const canvas screen = {to->pixels, to->width, to->height, 0};
    draw_sky(&screen, frame);
    draw_clouds(&screen, to->left, frame);
    for (int i = 0; i < 4; i++) draw_ridge(&screen, &ridges[i], to->left);
}
