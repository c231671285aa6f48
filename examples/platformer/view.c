/* Puts the layers together, and adds the words and the debug overlay. */
#include "view.h"

#define PAPER 0xfff4e0u
#define DIM 0xa79fd1u
#define GOLD 0xffcf3fu
#define MINT 0x7be0adu
#define SHADE 0x30100d24u

static void draw_caption(const canvas *to, int middle, int y, int scale, const char *text, uint32_t color) {
    const int x = middle - text_width(text) * scale / 2;
    canvas_text(to, x, y + scale, scale, text, SHADE);
    canvas_text(to, x, y, scale, text, color);
}

static void draw_signs(const canvas *to) {
    static const struct {
        int x, y;
        const char *text;
    } signs[] = {{176, 328, "SLOPES"},
                 {296, 334, "SPIKES"},
                 {392, 328, "CRATES"},
                 {512, 330, "CONVEYOR"},
                 {600, 330, "CRUSHER"},
                 {776, 330, "ICE"},
                 {984, 334, "LIFT"},
                 {440, 109, "ONE-WAY"},
                 {572, 162, "WALL JUMP"},
                 {SEESAW_X, SEESAW_Y + 16, "SEESAW"},
                 {WHEEL_X, WHEEL_Y - 48, "WHEEL"}};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        draw_caption(to, signs[i].x, signs[i].y, 1, signs[i].text, PAPER);
}

static void overlay_line(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *context) {
    canvas_line(context, (int)from->x, (int)from->y, (int)to->x, (int)to->y, color);
}

static void draw_readout(const canvas *screen, const game *play) {
    const aabb2d_character *hero = &play->hero;
    canvas_rect(screen, 0, 30, screen->width, 13, SHADE);
    canvas_text(screen, 10, 33, 1, "FLOOR", hero->on_floor ? MINT : 0x4b4668);
    canvas_text(screen, 46, 33, 1, "WALL", hero->on_wall ? MINT : 0x4b4668);
    canvas_text(screen, 76, 33, 1, "CEILING", hero->on_ceiling ? MINT : 0x4b4668);
    const struct {
        const char *name;
        int value;
    } figures[] = {{"X ", (int)game_feet(play).x},
                   {"Y ", (int)game_feet(play).y},
                   {"VX ", (int)hero->velocity.x},
                   {"VY ", (int)hero->velocity.y},
                   {"FLOOR VX ", (int)hero->floor_velocity.x},
                   {"ASLEEP ", aabb2d_world_stats(play->world).sleeping_bodies},
                   {"FRAME ", play->frame}};
    for (int i = 0, x = 140, y = 33; i < 7; i++) {
        const int room = text_width(figures[i].name) + 40;
        if (x + room > screen->width) {
            x = 10;
            y += 13;
            canvas_rect(screen, 0, y - 3, screen->width, 13, SHADE);
        }
        canvas_number(screen, canvas_text(screen, x, y, 1, figures[i].name, DIM), y, figures[i].value, PAPER);
        x += room;
    }
}

static void draw_overlay(canvas *scene, const game *play) {
    canvas_rect(scene, scene->left, 0, scene->width, APP_HEIGHT, 0x50100d24);
    const aabb2d_draw_desc pen = {.line = overlay_line,
                                  .context = scene,
                                  .mark_size = 7,
                                  .view =
                                      aabb2d_box_from_corner((float)scene->left, 0, (float)scene->width, APP_HEIGHT)};
    aabb2d_draw(play->world, &pen);
    const aabb2d_hit *touches[] = {&play->hero.floor_hit, &play->hero.wall_hit, &play->hero.ceiling_hit};
    for (int i = 0; i < 3; i++) {
        const aabb2d_hit *hit = touches[i];
        const aabb2d_vec tip = {hit->point.x + 14 * hit->normal.x, hit->point.y + 14 * hit->normal.y};
        if (hit->id) overlay_line(&hit->point, &tip, PAPER, scene);
    }
}

static void draw_score(const canvas *screen, const game *play) {
    draw_caption(screen, 46, 8, 2, "aabb2d", PAPER);
    const int tenths = (play->finished_at ? play->finished_at : play->frame) / 6;
    draw_coin(screen, screen->width - 102, 15, 26);
    const int slash = canvas_number(screen, screen->width - 92, 12, play->coins, GOLD);
    canvas_number(screen, canvas_text(screen, slash, 12, 1, "/", DIM), 12, play->coin_total, DIM);
    const int point = canvas_number(screen, screen->width - 42, 12, tenths / 10, PAPER);
    canvas_number(screen, canvas_text(screen, point, 12, 1, ".", DIM), 12, tenths % 10, DIM);
    if (!play->finished_at) return;
    canvas_rect(screen, 0, 150, screen->width, 56, SHADE);
    draw_caption(screen, screen->width / 2, 160, 3, play->coins == play->coin_total ? "EVERY COIN!" : "YOU MADE IT!",
                 GOLD);
    draw_caption(screen, screen->width / 2, 191, 1, "RESTART TO PLAY AGAIN", PAPER);
}

/* As many keys as fit, the most needed first. */
static void draw_help(const canvas *screen, const app *demo) {
    static const struct {
        const char *label, *action;
        int key;
    } keys[] = {{"<>", "RUN", 0},    {"SPACE", "JUMP", 0}, {"v", "DROP", 0}, {"O", "OVERLAY", 'o'},
                {"M", "SLOW", 'm'},  {"P", "PAUSE", 'p'},  {"N", "STEP", 0}, {"T", "TOUR", 't'},
                {"R", "RESTART", 0}, {"H", "HELP", 0}};
    canvas_rect(screen, 0, APP_HEIGHT - 15, screen->width, 15, SHADE);
    int x = 22;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (x + text_width(keys[i].label) + 5 + text_width(keys[i].action) > screen->width) break;
        const bool is_on = app_is_on(demo, keys[i].key);
        canvas_rect(screen, x - 2, APP_HEIGHT - 13, text_width(keys[i].label) + 3, 11, is_on ? MINT : 0x433c70);
        x = canvas_text(screen, x, APP_HEIGHT - 11, 1, keys[i].label, is_on ? 0x100d24 : PAPER) + 5;
        x = canvas_text(screen, x, APP_HEIGHT - 11, 1, keys[i].action, is_on ? MINT : DIM) + 18;
    }
}

void view_draw(const app *demo, uint32_t *pixels) { /* NOLINT(readability-non-const-parameter): the canvases write it */
    canvas scene = {pixels, demo->width, APP_HEIGHT, (int)(demo->camera_x + 0.5f)};
    const canvas screen = {pixels, demo->width, APP_HEIGHT, 0};
    draw_backdrop(&scene, demo->play.frame);
    draw_terrain(&scene);
    draw_signs(&scene);
    draw_sprites(&scene, &demo->play);
    if (demo->shows_overlay) {
        draw_overlay(&scene, &demo->play);
        draw_readout(&screen, &demo->play);
    }
    draw_score(&screen, &demo->play);
    if (!demo->hides_help) draw_help(&screen, demo);
}
