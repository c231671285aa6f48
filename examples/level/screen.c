#include "screen.h"

#include <stdio.h>

#define SLICES 8 /* a cell's height is measured in eighths */

/* Colours are the parameters of an ANSI escape. */
#define PLAIN "0"
#define GRASS "0;32"
#define ROCK "0;90"
#define LEDGE "0;33"
#define COIN "0;1;93"
#define HERO "0;1;96"
#define TRAIL "0;36"

typedef struct glyph {
    const char *text, *color;
} glyph;

typedef struct canvas {
    aabb2d_vec origin, cell_size;
    glyph cells[SCREEN_ROWS][SCREEN_COLUMNS];
} canvas;

/* ---- The view ---- */

/* Where the view starts on one axis: it follows the hero by whole cells, and stays within the level. */
static float view_start(float hero, float min, float max, float cell_size, int cells) {
    const float last = (max - min) / cell_size - (float)cells, wanted = (hero - min) / cell_size - (float)cells / 2;
    const float start = last <= 0 ? last / 2 : wanted < 0 ? 0 : wanted < last ? wanted : last + 0.99f;
    return min + (float)(long long)start * cell_size;
}

/* The hero is a row and a half high, and a character is twice as high as it is wide. */
static void aim(canvas *view, const game_state *game) {
    const aabb2d_vec hero = aabb2d_position(game->world, game->hero.id);
    const aabb2d_box bounds = game->bounds;
    view->cell_size = (aabb2d_vec){game->spawn.height / 3, game->spawn.height / 1.5f};
    view->origin.x = view_start(hero.x, bounds.min.x, bounds.max.x, view->cell_size.x, SCREEN_COLUMNS);
    view->origin.y = view_start(hero.y, bounds.min.y, bounds.max.y, view->cell_size.y, SCREEN_ROWS);
    const float rows_above = (view->origin.y - hero.y) / view->cell_size.y + 1; /* it may jump out of the level */
    if (rows_above > 0) view->origin.y -= (float)((long long)rows_above + 1) * view->cell_size.y;
}

/* Draws over the sky, or over anything if `covers`. */
static void plot(canvas *view, aabb2d_vec at, glyph mark, bool covers) {
    const float column = (at.x - view->origin.x) / view->cell_size.x, row = (at.y - view->origin.y) / view->cell_size.y;
    if (column < 0 || column >= SCREEN_COLUMNS || row < 0 || row >= SCREEN_ROWS) return;
    glyph *const cell = &view->cells[(int)row][(int)column];
    if (covers || cell->text[0] == ' ') *cell = mark;
}

/* ---- The level ---- */

static bool find_level(const game_state *game, aabb2d_box box, aabb2d_item *item) {
    return aabb2d_query_box(game->world, box, &(aabb2d_filter){.exclude = game->hero.id}, item, 1, NULL) > 0;
}

/* A bit for each slice that is solid at this x, from just above the cell (bit 0) to its bottom. */
static unsigned slices_at(const game_state *game, float x, float top, float height) {
    unsigned slices = 0;
    for (int i = 0; i <= SLICES; i++) {
        const aabb2d_vec middle = {x, top + height * ((float)i - 0.55f) / SLICES};
        const aabb2d_filter filter = {.exclude = game->hero.id};
        aabb2d_item item;
        if (aabb2d_query_point(game->world, middle, &filter, &item, 1, NULL) > 0) slices |= 1u << i;
    }
    return slices;
}

static int count_bits(unsigned bits) {
    int count = 0;
    for (; bits; bits >>= 1) count += (int)(bits & 1);
    return count;
}

/* Ground that fills this many eighths of a cell, from the bottom. */
static glyph ground_glyph(int eighths, bool has_blocks) {
    static const char *const blocks[SLICES] = {"\xE2\x96\x81", "\xE2\x96\x82", "\xE2\x96\x83", "\xE2\x96\x84",
                                               "\xE2\x96\x85", "\xE2\x96\x86", "\xE2\x96\x87", "\xE2\x96\x88"};
    static const char *const letters[SLICES] = {"_", "_", ",", "x", "x", "X", "#", "#"};
    return (glyph){has_blocks ? blocks[eighths - 1] : letters[eighths - 1], GRASS};
}

static glyph ledge_glyph(bool has_blocks) { return (glyph){has_blocks ? "\xE2\x96\x80" : "=", LEDGE}; }

/* True when a ray meets something and comes out of it again. */
static bool pierces(const game_state *game, aabb2d_vec from, aabb2d_vec delta, aabb2d_hit *hit) {
    const aabb2d_filter filter = {.exclude = game->hero.id};
    aabb2d_item item;
    return aabb2d_cast_ray(game->world, from, delta, &filter, hit) &&
           aabb2d_query_point(game->world, (aabb2d_vec){from.x + delta.x, from.y + delta.y}, &filter, &item, 1, NULL) ==
               0;
}

/* Lines and slivers slip between the slices, so rays find them. Each starts a little early, to take in the
   cell's top or left side. */
static glyph line_glyph(const game_state *game, aabb2d_vec corner, aabb2d_vec size, bool has_blocks) {
    const aabb2d_vec top = {corner.x + size.x / 2, corner.y - size.y / 64};
    const aabb2d_vec left = {corner.x - size.x / 64, corner.y + size.y / 2};
    aabb2d_hit hit;
    if (pierces(game, top, (aabb2d_vec){0, size.y}, &hit)) {
        const aabb2d_item item = {.id = hit.id, .cell_value = hit.cell_value};
        if (level_is_one_way(game->level, game->world, &item)) return ledge_glyph(has_blocks);
        return (glyph){hit.normal.x < -0.5f ? "/" : hit.normal.x > 0.5f ? "\\" : "-", GRASS};
    }
    return pierces(game, left, (aabb2d_vec){size.x, 0}, &hit) ? (glyph){"|", ROCK} : (glyph){" ", PLAIN};
}

static glyph level_glyph(const game_state *game, aabb2d_vec corner, aabb2d_vec size, bool has_blocks) {
    aabb2d_item item;
    const bool is_touched = find_level(game, aabb2d_box_from_corner(corner.x, corner.y, size.x, size.y), &item);
    if (is_touched && level_is_one_way(game->level, game->world, &item)) return ledge_glyph(has_blocks);
    const unsigned slices = is_touched ? slices_at(game, corner.x + size.x / 2, corner.y, size.y) : 0;
    const int eighths = count_bits(slices >> 1);
    if (eighths == 0) return line_glyph(game, corner, size, has_blocks);
    if (!(slices & 1)) return ground_glyph(eighths, has_blocks);
    if (eighths > 5) return (glyph){has_blocks ? "\xE2\x96\x88" : "#", ROCK};
    return (glyph){has_blocks ? "\xE2\x96\x80" : "\"", ROCK};
}

static void draw_level(canvas *view, const game_state *game, bool has_blocks) {
    for (int row = 0; row < SCREEN_ROWS; row++) {
        for (int column = 0; column < SCREEN_COLUMNS; column++) {
            const aabb2d_vec size = view->cell_size;
            const aabb2d_vec corner = {view->origin.x + (float)column * size.x, view->origin.y + (float)row * size.y};
            view->cells[row][column] = level_glyph(game, corner, size, has_blocks);
        }
    }
}

/* ---- The rest ---- */

static void draw_hero(canvas *view, const game_state *game) {
    const aabb2d_vec center = aabb2d_position(game->world, game->hero.id), size = view->cell_size;
    const float legs = center.y + game->spawn.height / 2 - size.y * 0.6f;
    const bool is_airborne = !game->hero.on_floor, strides = game->hero.velocity.x != 0 && game->frame / 6 % 2;
    plot(view, (aabb2d_vec){center.x, legs - size.y}, (glyph){"@", HERO}, true);
    plot(view, (aabb2d_vec){center.x, legs}, (glyph){is_airborne ? "^" : strides ? "|" : "A", HERO}, true);
    plot(view, (aabb2d_vec){center.x - size.x, legs - size.y}, (glyph){is_airborne ? "\\" : " ", HERO}, false);
    plot(view, (aabb2d_vec){center.x + size.x, legs - size.y}, (glyph){is_airborne ? "/" : " ", HERO}, false);
}

static void print_row(const glyph *cells, bool has_color) {
    const char *color = NULL;
    for (int column = 0; column < SCREEN_COLUMNS; column++) {
        if (has_color && cells[column].color != color) printf("\033[%sm", cells[column].color);
        color = cells[column].color;
        printf("%s", cells[column].text);
    }
    printf("%s\n", has_color ? "\033[0m" : "");
}

void screen_print(const game_state *game, screen_style style) {
    canvas view;
    aim(&view, game);
    draw_level(&view, game, style.has_blocks);
    for (int i = 0; i < game->coin_count; i++) {
        if (game->coins[i]) plot(&view, aabb2d_position(game->world, game->coins[i]), (glyph){"$", COIN}, true);
    }
    draw_hero(&view, game);
    for (int age = 0; age < style.trail_frames && age < GAME_TRAIL && age <= game->frame; age++) {
        const glyph dot = {style.has_blocks ? "\xC2\xB7" : ".", TRAIL};
        if ((game->frame - age) % 2 == 0) plot(&view, game->trail[(game->frame - age) % GAME_TRAIL], dot, false);
    }
    for (int row = 0; row < SCREEN_ROWS; row++) print_row(view.cells[row], style.has_color);
    printf("%4.1f s   coins %2d/%-2d   landings %-2d   walls %-2d   %-8s %-7s %-10s\n", (double)game->frame / GAME_RATE,
           game->collected, game->coin_count, game->landings, game->wall_hits, game->hero.on_floor ? "on_floor" : "",
           game->hero.on_wall ? "on_wall" : "", game->hero.on_ceiling ? "on_ceiling" : "");
}
