/* Everything that moves, turns or glows. */
#include "noise.h"
#include "view.h"

#define INK 0x1c1830u

static int rounded(float value) { return (int)(value + (value < 0 ? -0.5f : 0.5f)); }
static int wave(int frame, float pace, float reach) { return rounded(aabb2d_direction((float)frame * pace).y * reach); }

/* A block with an outline, lit from above. */
static void draw_block(const canvas *to, int x, int y, int width, int height, uint32_t color) {
    canvas_rect(to, x, y, width, height, INK);
    canvas_rect(to, x + 1, y + 1, width - 2, height - 2, color);
    canvas_rect(to, x + 1, y + 1, width - 2, 1, color_mix(color, 0xfff4e0, 130));
    canvas_rect(to, x + 1, y + height - 2, width - 2, 1, color_mix(color, INK, 90));
}

void draw_coin(const canvas *to, int x, int y, int frame) {
    static const int rim[] = {55, 80, 95, 100, 100, 100, 95, 80, 55};
    const int turn = wave(frame, 0.06f, 3.4f), reach = 2 + (turn < 0 ? -turn : turn);
    canvas_glow(to, x, y, 13, 0xffe066, 70);
    for (int row = 0; row < 9; row++) {
        const int half = reach * rim[row] / 110;
        canvas_rect(to, x - half, y - 4 + row, 2 * half + 1, 1, row > 6 ? 0xe08a2e : 0xffcf3f);
        canvas_dot(to, x - half, y - 4 + row, 0xfff6c2);
    }
    if (reach > 2) canvas_rect(to, x, y - 2, 1, 5, 0xd9822b);
}

static void draw_belt(const canvas *to, int x, int y, int frame) {
    const int travel = frame * LEVEL_BELT_SPEED / 60;
    for (int i = 0; i < TILE; i++) {
        canvas_rect(to, x + (i + travel) % TILE, y, 1, 3, i % 8 < 4 ? 0xffc857 : 0x4b4668);
        canvas_rect(to, x + TILE - 1 - (i + travel) % TILE, y + 13, 1, 2, i % 8 < 4 ? 0x9c7440 : 0x353150);
    }
    canvas_disc(to, x + 8, y + 8, 4, 0x77749c);
    canvas_disc(to, x + 8, y + 8, 2, 0x353150);
    const aabb2d_vec spoke = aabb2d_direction((float)(travel % 25) / 4);
    canvas_dot(to, x + 8 + rounded(spoke.x * 3), y + 8 + rounded(spoke.y * 3), 0xf1f0ff);
}

static void draw_lamp(const canvas *to, int x, int foot, bool is_lit) {
    canvas_rect(to, x - 1, foot - 22, 2, 22, INK);
    canvas_rect(to, x - 2, foot - 3, 4, 3, INK);
    draw_block(to, x - 4, foot - 30, 8, 9, is_lit ? 0xffe9a3 : 0x6f6a9c);
    canvas_rect(to, x - 5, foot - 30, 10, 1, INK);
    canvas_rect(to, x - 2, foot - 32, 4, 2, INK);
    if (is_lit) canvas_glow(to, x, foot - 26, 30, 0xffe08a, 130);
}

static void draw_flag(const canvas *to, int x, int foot, int frame) {
    canvas_glow(to, x + 6, foot - 30, 36, 0xffe9c2, 50);
    canvas_rect(to, x - 1, foot - 40, 2, 40, 0xe6e1f5);
    canvas_disc(to, x, foot - 41, 2, 0xffcf3f);
    for (int i = 0; i < 20; i++) {
        const int top = foot - 38 + wave(frame - i * 3, 0.13f, (float)i / 9);
        for (int row = 0; row < 3; row++)
            canvas_rect(to, x + 1 + i, top + row * 4, 1, 4, (i / 4 + row) % 2 ? INK : 0xfff4e0);
    }
}

static void draw_cells(const canvas *to, const game *play) {
    for (int i = 0; i < LEVEL_ROWS * LEVEL_COLUMNS; i++) {
        const int column = i % LEVEL_COLUMNS, row = i / LEVEL_COLUMNS, x = column * TILE + TILE / 2,
                  foot = (row + 1) * TILE;
        const char cell = play->cells[row][column];
        if (cell == CELL_COIN) draw_coin(to, x, foot - 8 + wave(play->frame + x, 0.05f, 1.4f), play->frame + x / 2);
        if (cell == CELL_BELT) draw_belt(to, column * TILE, row * TILE, play->frame);
        if (cell == CELL_LAMP) draw_lamp(to, x, foot, play->checkpoint.x == (float)x);
        if (cell == CELL_FLAG) draw_flag(to, x, foot, play->frame);
    }
}

static void draw_crusher(const canvas *to, const machine *plan, int x, int y, int frame) {
    const int width = (int)plan->size.x, height = (int)plan->size.y, mount = (int)plan->from.y - 10;
    const int phase = machine_phase(plan, frame);
    const bool is_angry = phase > plan->wait - 25 && phase < plan->wait + plan->out + plan->stay;
    draw_block(to, x + 19, mount, 10, y - mount + 2, 0x9a94c4);
    canvas_rect(to, x + 21, mount, 2, y - mount, 0xe6e1f5);
    draw_block(to, x + 12, mount, 24, 8, 0x4b4668);
    draw_block(to, x, y, width, height, 0x6a6690);
    for (int i = 0; i < (width - 2) * 6; i++) {
        const int dx = i % (width - 2), dy = i / (width - 2);
        canvas_dot(to, x + 1 + dx, y + height - 7 + dy, (dx + dy) % 10 < 5 ? 0xffc857 : 0x2a2540);
    }
    for (int side = 0; side < 2; side++) {
        const int eye = x + 11 + side * 18;
        canvas_rect(to, x + 3 + side * (width - 8), y + 4, 2, 2, 0xc5c0e6);
        canvas_rect(to, eye - 1, y + 7, 10, 7, INK);
        canvas_rect(to, eye, y + (is_angry ? 8 : 11), 8, is_angry ? 5 : 2, is_angry ? 0xff5d73 : 0x8fd3ff);
        if (is_angry) canvas_glow(to, eye + 4, y + 10, 12, 0xff5d73, 110);
    }
}

static void draw_lift(const canvas *to, const machine *plan, int x, int y, int frame) {
    const int width = (int)plan->size.x, height = (int)plan->size.y;
    for (int side = 0; side < 2; side++) {
        const int jet = x + 9 + side * (width - 18), flame = 3 + noise(frame / 3, side) / 80;
        canvas_glow(to, jet, y + height + 4, 12, 0x7ff0ff, 110);
        draw_block(to, jet - 4, y + height - 2, 8, 5, 0x4b4668);
        canvas_rect(to, jet - 2, y + height + 3, 4, flame - 2, 0x7ff0ff);
        canvas_rect(to, jet - 1, y + height + 3, 2, flame, 0xffffff);
    }
    draw_block(to, x, y, width, height, 0x49b8c4);
    for (int i = 6; i < width - 6; i += 8) canvas_rect(to, x + i, y + 3, 4, 2, 0x22657f);
}

/* A plank through a pivot. Each pixel nearby is turned back into the plank's own frame. */
static void draw_beam(const canvas *to, int x, int y, int arm, aabb2d_vec way, uint32_t color) {
    for (int dy = -arm - 2; dy <= arm + 2; dy++) {
        for (int dx = -arm - 2; dx <= arm + 2; dx++) {
            const float right = (float)dx + 0.5f, down = (float)dy + 0.5f;
            const float along = right * way.x + down * way.y, depth = down * way.x - right * way.y + BEAM / 2.0f;
            const float to_tip = (float)arm - (along < 0 ? -along : along);
            if (to_tip < 0 || depth < 0 || depth > BEAM) continue;
            const uint32_t paint = to_tip < 7 ? 0xff5d73 : color;
            const bool is_edge = to_tip < 1 || depth < 1 || depth > BEAM - 1;
            canvas_dot(to, x + dx, y + dy, is_edge ? INK : color_mix(paint, 0xfff4e0, depth < 2 ? 130 : 0));
        }
    }
}

static void draw_axle(const canvas *to, int x, int y, int radius) {
    canvas_glow(to, x, y, 3 * radius, 0x7ff0ff, 90);
    canvas_disc(to, x, y, radius, INK);
    canvas_disc(to, x, y, radius - 1, 0x9a94c4);
    canvas_disc(to, x, y, radius - 3, 0x7ff0ff);
}

static void draw_seesaw_and_wheel(const canvas *to, const game *play) {
    const aabb2d_vec tilt = aabb2d_direction(aabb2d_angle(play->world, play->seesaw));
    const aabb2d_vec spoke = aabb2d_direction(aabb2d_angle(play->world, play->wheel));
    draw_beam(to, SEESAW_X, SEESAW_Y, SEESAW_ARM, tilt, 0xe0a458);
    draw_axle(to, SEESAW_X, SEESAW_Y + 1, 4);
    draw_beam(to, WHEEL_X, WHEEL_Y, WHEEL_ARM, spoke, 0x49b8c4);
    draw_beam(to, WHEEL_X, WHEEL_Y, WHEEL_ARM, (aabb2d_vec){-spoke.y, spoke.x}, 0x49b8c4);
    draw_axle(to, WHEEL_X, WHEEL_Y, 5);
}

static void draw_crate(const canvas *to, aabb2d_vec foot) {
    const int x = rounded(foot.x) - CRATE_SIDE / 2, y = rounded(foot.y) - CRATE_SIDE;
    draw_block(to, x, y, CRATE_SIDE, CRATE_SIDE, 0xe0a458);
    canvas_rect(to, x + 3, y + 3, 10, 10, 0x8f5340);
    canvas_rect(to, x + 3, y + 3, 10, 1, 0x5c3438);
    for (int i = 0; i < 2; i++) {
        canvas_line(to, x + 3 + i, y + 3, x + 12, y + 12 - i, 0xc98450);
        canvas_line(to, x + 3 + i, y + 12, x + 12, y + 3 + i, 0xe0a458);
    }
}

/* A box rests on a slope by its corner, so the picture is lowered to the ground under its middle. */
static int hero_sink(const game *play) {
    const aabb2d_filter others = {.exclude = play->hero.id};
    aabb2d_hit ground;
    if (!play->hero.on_floor || !aabb2d_cast_ray(play->world, game_feet(play), (aabb2d_vec){0, 6}, &others, &ground))
        return 0;
    return rounded(ground.time * 6);
}

static void draw_hero(const canvas *to, const game *play) {
    const aabb2d_character *hero = &play->hero;
    const int x = rounded(game_feet(play).x), y = rounded(game_feet(play).y) + hero_sink(play);
    const int ahead = play->faces_left ? -1 : 1;
    const bool is_running = hero->velocity.x > 10 || hero->velocity.x < -10;
    const int stride = !hero->on_floor ? 2 : is_running ? wave(play->frame, 0.35f, 3) : 0;
    const int top = y - HERO_HEIGHT - (stride == 0 ? play->frame / 30 % 2 : 1);

    for (int i = 0; i < 11; i++) {
        const int droop = is_running ? -rounded(hero->velocity.y * (float)i / 700) : i * 2 / 3;
        const int flutter = wave(play->frame - i * 2, is_running ? 0.4f : 0.08f, (float)i / 8);
        canvas_rect(to, x - ahead * (4 + (is_running ? i : i / 2)), top + 11 + droop + flutter, 1, i < 8 ? 3 : 2,
                    0xff4d5e);
    }
    draw_block(to, x - 5 + stride, y - 5, 5, 5, 0xc5c0e6);
    draw_block(to, x - 5, top + 10, 10, 8, 0xfff4e0);
    draw_block(to, x - stride, y - 5 - (hero->on_floor ? 0 : 1), 5, 5, 0xfff4e0);
    canvas_rect(to, x - 6, top, 12, 12, INK);
    canvas_rect(to, x - 7, top + 1, 14, 10, INK);
    canvas_rect(to, x - 5, top + 1, 10, 10, 0xfff4e0);
    canvas_rect(to, x - 6, top + 2, 12, 8, 0xfff4e0);
    canvas_rect(to, x - 4 + ahead, top + 3, 8, 6, 0x2c2a63);
    canvas_rect(to, x - 5, top + 11, 10, 2, 0xff4d5e);
    const int eye_height = play->frame % 200 > 192 ? 1 : 3;
    for (int eye = -2; eye <= 1; eye += 3)
        canvas_rect(to, x + eye + 2 * ahead, top + 7 - eye_height, 1, eye_height, 0x7ff0ff);
    canvas_rect(to, x - ahead * 2, top - 3, 1, 3, INK);
    canvas_disc(to, x - ahead * 2, top - 4, 1, 0xffcf3f);
}

static void draw_specks(const canvas *to, const game *play) {
    for (const spark *bit = play->sparks; bit < play->sparks + GAME_MAX_SPARKS; bit++) {
        const int size = bit->frames_left > 10 ? 2 : bit->frames_left > 0;
        canvas_rect(to, rounded(bit->position.x), rounded(bit->position.y), size, size, bit->color);
    }
    for (int firefly = 0; firefly < 28; firefly++) {
        const int x = noise(firefly, 20) * 4 + wave(play->frame + firefly * 70, 0.011f, 16);
        const int y = 235 + noise(firefly, 21) / 5 + wave(play->frame + firefly * 31, 0.019f, 8);
        const int shine = noise_line(play->frame, 40, firefly);
        canvas_glow(to, x, y, 5, 0xeaff9e, shine / 3);
        canvas_dot(to, x, y, color_faded(0xf8ffd0, 255 - shine));
    }
}

void draw_sprites(const canvas *to, const game *play) {
    draw_cells(to, play);
    draw_seesaw_and_wheel(to, play);
    for (int i = 0; i < play->crate_count; i++) draw_crate(to, aabb2d_position(play->world, play->crates[i].id));
    for (int i = 0; i < MACHINE_COUNT; i++) {
        const aabb2d_vec at = aabb2d_position(play->world, play->machines[i]);
        (i == MACHINE_CRUSHER ? draw_crusher : draw_lift)(to, &level_machines[i], rounded(at.x), rounded(at.y),
                                                          play->frame);
    }
    if (play->respawn_in == 0) draw_hero(to, play);
    draw_specks(to, play);
}
