/* Paints what never moves, once, from the same polygons that the hero stands on. */
#include "noise.h"
#include "view.h"

enum { AIR, ROCK, ICE, STEEL, MAX_DEPTH = 40 };

static uint8_t matter[LEVEL_HEIGHT][LEVEL_WIDTH], depth[LEVEL_HEIGHT][LEVEL_WIDTH];
static uint32_t pixels[LEVEL_HEIGHT * LEVEL_WIDTH]; /* 0 is clear */
static const canvas layer = {pixels, LEVEL_WIDTH, LEVEL_HEIGHT, 0};

static bool is_inside(int x, int y) { return x >= 0 && y >= 0 && x < LEVEL_WIDTH && y < LEVEL_HEIGHT; }
static int matter_at(int x, int y) { return is_inside(x, y) ? matter[y][x] : ROCK; }

static void fill_cell(int left, int top, char cell) {
    const aabb2d_tile *tile = &level_tiles[(int)cell];
    if (tile->type == AABB2D_TILE_EMPTY || tile->is_trigger || cell == CELL_PLANK) return;
    const aabb2d_shape shape =
        tile->points ? aabb2d_shape_polygon(tile->points, tile->count) : aabb2d_shape_rect(0, 0, TILE, TILE);
    const uint8_t kind = cell == CELL_BELT ? STEEL : tile->material.friction < 1 ? ICE : ROCK;
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            const aabb2d_vec middle = {(float)x + 0.5f, (float)y + 0.5f};
            if (aabb2d_shape_contains_point(&shape, (aabb2d_vec){0, 0}, middle)) matter[top + y][left + x] = kind;
        }
    }
}

/* The distance to the air, in one pass from each end of the picture. */
static void measure_depth(int direction) {
    for (int i = 0; i < LEVEL_WIDTH * LEVEL_HEIGHT; i++) {
        const int index = direction > 0 ? i : LEVEL_WIDTH * LEVEL_HEIGHT - 1 - i;
        const int x = index % LEVEL_WIDTH, y = index / LEVEL_WIDTH;
        int least = direction < 0 ? depth[y][x] : matter[y][x] == AIR ? 0 : MAX_DEPTH;
        if (is_inside(x - direction, y) && depth[y][x - direction] < least) least = depth[y][x - direction] + 1;
        if (is_inside(x, y - direction) && depth[y - direction][x] < least) least = depth[y - direction][x] + 1;
        depth[y][x] = (uint8_t)least;
    }
}

/* How much of the same matter lies straight above, up to 12. */
static int cover(int x, int y) {
    int count = 0;
    while (count < 12 && matter_at(x, y - 1 - count) != AIR) count++;
    return count;
}

/* Cobbles: each pixel belongs to the nearest of some scattered points. */
static int stone_at(int x, int y) {
    int best = 0, least = 1 << 30;
    for (int i = 0; i < 9; i++) {
        const int column = x / 13 + i % 3 - 1, row = y / 9 + i / 3 - 1;
        const int dx = column * 13 + noise(column, row) / 22 - x, dy = row * 9 + noise(row, column) / 32 - y;
        if (dx * dx + 2 * dy * dy >= least) continue;
        least = dx * dx + 2 * dy * dy;
        best = row * 256 + column;
    }
    return best;
}

static uint32_t rock_color(int x, int y) {
    const int below_air = cover(x, y), turf = 4 + noise_line(x, 3, 4) / 64;
    if (below_air < turf) return below_air == 0 ? 0xc4f07e : below_air < 3 ? 0x62c370 : 0x2f8f6b;
    if (below_air < turf + 2 || depth[y][x] == 1) return 0x241b3a;
    const int stone = stone_at(x, y);
    uint32_t color = color_mix(0x5f4468, 0x8d6273, noise(stone, 0));
    if (stone_at(x, y - 1) != stone) color = color_mix(color, 0xe0a48c, 80);
    if (stone_at(x + 1, y) != stone || stone_at(x, y + 1) != stone) color = 0x33254a;
    return color_mix(color, 0x191430, depth[y][x] * 6);
}

static uint32_t ice_color(int x, int y) {
    if (depth[y][x] <= 2) return depth[y][x] == 1 ? 0xffffff : 0xd2f6ff;
    if (matter_at(x, y + 1 + noise_line(x, 4, 6) / 36) == ROCK) return rock_color(x, y);
    const uint32_t color = color_mix(0x8fe0f7, 0x34509e, depth[y][x] * 9);
    return (x + y) % 29 < 4 || (x + y) % 29 == 6 ? color_mix(color, 0xffffff, 60) : color;
}

static void paint_ground(int x, int y) {
    static const uint32_t petals[] = {0xffe066, 0xff8fa3, 0xfff4e0};
    if (matter[y][x] == ICE) canvas_dot(&layer, x, y, ice_color(x, y));
    if (matter[y][x] == STEEL) canvas_dot(&layer, x, y, 0x1c1830);
    if (matter[y][x] != ROCK) return;
    canvas_dot(&layer, x, y, rock_color(x, y));
    const int luck = noise(x, y);
    if (matter_at(x, y - 1) == AIR && luck < 90) {
        const int height = luck < 9 ? 5 : 1 + luck % 3;
        canvas_rect(&layer, x, y - height, 1, height, luck % 2 ? 0x8fdc78 : 0x62c370);
        if (luck < 9) canvas_disc(&layer, x, y - height, 1, petals[luck % 3]);
    }
    if (matter_at(x, y + 1) == AIR && luck < 30) {
        for (int i = 1; i < 5 + luck * 3 / 4; i++) {
            canvas_dot(&layer, x, y + i, 0x24705f);
            if (i % 3 == 0) canvas_dot(&layer, x + (i % 2 ? 1 : -1), y + i, 0x3fa56d);
        }
    }
}

static void paint_leaves(int x, int y, int radius, const uint32_t shades[3]) {
    for (int shade = 0; shade < 3; shade++) {
        for (int i = 0; i < radius * (3 - shade); i++) {
            const aabb2d_vec way = aabb2d_direction((float)i * 2.4f);
            const float reach = (float)(radius * (5 - shade)) / 5 * aabb2d_sqrt((float)noise(i, x + shade) / 255);
            canvas_disc(&layer, x + (int)(way.x * reach) - shade, y + (int)(way.y * reach * 0.6f) - shade * radius / 6,
                        4 - shade, shades[shade]);
        }
    }
}

static void paint_plants(void) {
    static const uint32_t blossom[] = {0x9c3f78, 0xe0668f, 0xffb0b8}, green[] = {0x1f5560, 0x2b7a68, 0x4aa56f};
    static const int trees[][3] = {{24, 284, 44}, {204, 112, 40}, {936, 144, 42}, {54, 112, 28}};
    static const int bushes[][2] = {{96, 302}, {250, 302}, {640, 142}, {866, 142}, {186, 270}, {712, 302}};
    for (int i = 0; i < 4; i++) {
        const int x = trees[i][0], y = trees[i][1], height = trees[i][2];
        for (int up = -8; up < height; up++) {
            const int sway = noise_line(up + 8, 12, i) / 64, girth = up < 4 ? 6 : 4;
            canvas_rect(&layer, x + sway - girth / 2 - 2, y - up, girth, 1, 0x35233f);
            canvas_dot(&layer, x + sway - girth / 2 - 2, y - up, 0x6b4257);
        }
        paint_leaves(x, y - height, height / 2, blossom);
    }
    for (int i = 0; i < 6; i++) paint_leaves(bushes[i][0], bushes[i][1], 9, green);
}

static void paint_fitting(int x, int y, char cell) {
    if (cell == CELL_PLANK) {
        canvas_rect(&layer, x, y, TILE, 6, 0x3b2340);
        canvas_rect(&layer, x, y, TILE - 1, 4, 0xc98450);
        canvas_rect(&layer, x, y, TILE - 1, 1, 0xffd394);
        canvas_dot(&layer, x + 2, y + 2, 0x6b3f42);
        canvas_dot(&layer, x + 12, y + 2, 0x6b3f42);
    }
    for (int i = 0; cell == CELL_SPIKES && i < TILE; i++) {
        static const int heights[] = {3, 7, 11, 13, 11, 7, 3, 0};
        const int height = heights[i % 8];
        canvas_rect(&layer, x + i, y + TILE - height, 1, height, i % 8 < 4 ? 0xf1f0ff : 0x9a94c4);
        if (height > 9) canvas_rect(&layer, x + i, y + TILE - height, 1, height - 9, 0xff5d73);
    }
}

static void for_each_cell(void (*visit)(int x, int y, char cell)) {
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int column = 0; column < LEVEL_COLUMNS; column++) visit(column * TILE, row * TILE, level_map[row][column]);
    }
}

static void paint(void) {
    for_each_cell(fill_cell);
    measure_depth(1);
    measure_depth(-1);
    paint_plants();
    for (int i = 0; i < LEVEL_WIDTH * LEVEL_HEIGHT; i++) paint_ground(i % LEVEL_WIDTH, i / LEVEL_WIDTH);
    for_each_cell(paint_fitting);
}

void draw_terrain(const canvas *to) {
    static bool is_painted;
    if (!is_painted) paint();
    is_painted = true;
    for (int y = 0; y < to->height; y++) {
        for (int x = 0; x < to->width; x++) {
            const uint32_t color = pixels[y * LEVEL_WIDTH + to->left + x];
            if (color) to->pixels[y * to->width + x] = color;
        }
    }
}
