#include "game.h"

#include "noise.h"

enum { LAYER_CRATE = 2, RESPAWN_FRAMES = 40 };

#define SEESAW_MOST_TILT 0.45f /* radians */
#define WHEEL_SPEED 0.6f       /* radians a second */

aabb2d_vec game_feet(const game *play) { return aabb2d_position(play->world, play->hero.id); }

static aabb2d_vec foot_of_cell(int column, int row) {
    return (aabb2d_vec){((float)column + 0.5f) * TILE, (float)(row + 1) * TILE};
}

static void add_crate(game *play, aabb2d_vec home) {
    if (play->crate_count == GAME_MAX_CRATES) return;
    const aabb2d_collider_desc desc = {.kind = AABB2D_KIND_BODY,
                                       .shape =
                                           aabb2d_shape_rect(-CRATE_SIDE / 2.0f, -CRATE_SIDE, CRATE_SIDE, CRATE_SIDE),
                                       .position = home,
                                       .layer = LAYER_CRATE,
                                       .material.friction = 0.6f};
    play->crates[play->crate_count++] = (crate){aabb2d_add(play->world, &desc), home};
}

/* Lamps and the flag are too tall to be trigger tiles, so that no jump clears them. */
static void add_post(game *play, aabb2d_vec foot, char cell) {
    aabb2d_add(play->world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(-4, -64, 8, 64),
                                                    .position = foot,
                                                    .ignore = LAYER_CRATE,
                                                    .is_trigger = true,
                                                    .tag = (uint32_t)cell});
}

static void add_map(game *play) {
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int column = 0; column < LEVEL_COLUMNS; column++) {
            const char cell = play->cells[row][column] = level_map[row][column];
            if (cell == CELL_HERO) play->checkpoint = foot_of_cell(column, row);
            if (cell == CELL_CRATE) add_crate(play, foot_of_cell(column, row));
            if (cell == CELL_LAMP || cell == CELL_FLAG) add_post(play, foot_of_cell(column, row), cell);
            if (cell == CELL_COIN) play->coin_total++;
        }
    }
    aabb2d_add_tilemap(play->world, &(aabb2d_tilemap_desc){.cells = play->cells,
                                                           .columns = LEVEL_COLUMNS,
                                                           .rows = LEVEL_ROWS,
                                                           .row_stride = sizeof play->cells[0],
                                                           .tile_size = {TILE, TILE},
                                                           .tiles = level_tiles,
                                                           .tile_count = LEVEL_TILE_COUNT});

    static const aabb2d_vec fence[] = {{0, LEVEL_HEIGHT}, {0, -64}, {LEVEL_WIDTH, -64}, {LEVEL_WIDTH, LEVEL_HEIGHT}};
    aabb2d_add_outline(play->world, &(aabb2d_collider_desc){0}, fence, 4, false);
}

static aabb2d_id add_beam(game *play, float x, float y, float arm, float angle) {
    return aabb2d_add(play->world,
                      &(aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM,
                                              .shape = aabb2d_shape_rect(-arm, -BEAM / 2.0f, 2 * arm, BEAM),
                                              .position = {x, y},
                                              .material.friction = 1,
                                              .angle = angle});
}

/* The wheel is a cross of two beams. The second is attached to the first, so one move turns both. */
static void add_seesaw_and_wheel(game *play) {
    play->seesaw = add_beam(play, SEESAW_X, SEESAW_Y, SEESAW_ARM, 0);
    aabb2d_set_one_way(play->world, play->seesaw, (aabb2d_vec){0, -1});
    play->wheel = add_beam(play, WHEEL_X, WHEEL_Y, WHEEL_ARM, 0);
    aabb2d_attach(play->world, add_beam(play, WHEEL_X, WHEEL_Y, WHEEL_ARM, 1.5707964f), play->wheel);
}

static aabb2d_character new_hero(aabb2d_id id) {
    return (aabb2d_character){.id = id, .step_height = 3, .corner_slip = 4, .push_layers = LAYER_CRATE};
}

void game_start(game *play) {
    *play = (game){0};
    play->world =
        aabb2d_world_init(&play->memory, sizeof play->memory,
                          &(aabb2d_world_desc){.max_colliders = GAME_COLLIDERS, .gravity = {0, FEEL_GRAVITY}});
    add_map(play);
    add_seesaw_and_wheel(play);
    for (int i = 0; i < MACHINE_COUNT; i++) {
        const machine *plan = &level_machines[i];
        play->machines[i] = aabb2d_add(
            play->world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM,
                                                 .shape = aabb2d_shape_rect(0, 0, plan->size.x, plan->size.y),
                                                 .position = plan->from,
                                                 .one_way = {0, plan->is_one_way ? -1.0f : 0.0f},
                                                 .material.friction = 1});
    }
    play->hero = new_hero(aabb2d_add(
        play->world,
        &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                .shape = aabb2d_shape_rect(-HERO_WIDTH / 2.0f, -HERO_HEIGHT, HERO_WIDTH, HERO_HEIGHT),
                                .position = play->checkpoint}));
}

static void burst(game *play, aabb2d_vec at, uint32_t color, int count, float speed) {
    while (count-- > 0) {
        const int n = play->spark_total++;
        const aabb2d_vec way = aabb2d_direction((float)noise(n, 0) / 80);
        const float pace = speed * (float)(100 + noise(n, 1)) / 355;
        play->sparks[n % GAME_MAX_SPARKS] =
            (spark){{at.x, at.y - 2}, {way.x * pace, -way.y * pace}, color, 14 + noise(n, 2) / 12};
    }
}

static void move_sparks(game *play) {
    for (spark *bit = play->sparks; bit < play->sparks + GAME_MAX_SPARKS; bit++) {
        if (bit->frames_left == 0) continue;
        bit->frames_left--;
        bit->velocity.y += 200 * GAME_DT;
        bit->position.x += bit->velocity.x * GAME_DT;
        bit->position.y += bit->velocity.y * GAME_DT;
    }
}

static void kill_hero(game *play) {
    if (play->respawn_in > 0) return;
    burst(play, game_feet(play), 0xff5d73, 40, 170);
    aabb2d_set_enabled(play->world, play->hero.id, false);
    play->respawn_in = RESPAWN_FRAMES;
    play->deaths++;
}

static void break_crate(game *play, aabb2d_id id) {
    for (const crate *box = play->crates; box < play->crates + play->crate_count; box++) {
        if (box->id != id) continue;
        burst(play, aabb2d_position(play->world, id), 0xe0a458, 24, 150);
        burst(play, box->home, 0xffffff, 8, 60);
        aabb2d_set_position(play->world, id, box->home);
        aabb2d_set_velocity(play->world, id, (aabb2d_vec){0, 0});
    }
}

static void move_machines(game *play) {
    for (int i = 0; i < MACHINE_COUNT; i++) {
        const aabb2d_vec from = aabb2d_position(play->world, play->machines[i]);
        const aabb2d_vec to = machine_position(&level_machines[i], play->frame);
        aabb2d_hit hits[GAME_COLLIDERS];
        const aabb2d_move_result result =
            aabb2d_move(play->world, play->machines[i], (aabb2d_vec){to.x - from.x, to.y - from.y},
                        &(aabb2d_move_desc){.hits = hits, .hit_capacity = GAME_COLLIDERS});
        for (const aabb2d_hit *hit = hits; hit < hits + result.listed_count; hit++) {
            if (!hit->is_crushed) continue;
            if (hit->id == play->hero.id)
                kill_hero(play);
            else
                break_crate(play, hit->id);
        }
    }
}

/* The seesaw eases toward a tilt that grows with the hero's distance from its pivot. */
static void turn_seesaw_and_wheel(game *play) {
    const aabb2d_vec in_place = {0, 0};
    const float lever = play->hero.floor_hit.id == play->seesaw ? (game_feet(play).x - SEESAW_X) / SEESAW_ARM : 0;
    const float to_go = lever * SEESAW_MOST_TILT - aabb2d_angle(play->world, play->seesaw);
    aabb2d_move(play->world, play->seesaw, in_place, &(aabb2d_move_desc){.turn = 4 * to_go * GAME_DT});
    aabb2d_move(play->world, play->wheel, in_place, &(aabb2d_move_desc){.turn = WHEEL_SPEED * GAME_DT});
}

static void move_hero(game *play, feel_input input) {
    if (play->respawn_in > 0) {
        if (--play->respawn_in > 0) return;
        play->hero = new_hero(play->hero.id);
        play->feel = (feel_state){0};
        aabb2d_set_position(play->world, play->hero.id, play->checkpoint);
        aabb2d_set_enabled(play->world, play->hero.id, true);
    }
    const bool has_jumped = feel_step(play->world, &play->hero, &play->feel, input, GAME_DT);
    if (has_jumped || play->hero.just_landed) burst(play, game_feet(play), 0xf4e3d7, 6, 45);
    if (input.run != 0) play->faces_left = input.run < 0;
}

static void hero_enters(game *play, const aabb2d_event *event) {
    if (event->b_tag == CELL_LAMP) play->checkpoint = aabb2d_position(play->world, event->b);
    if (event->b_tag == CELL_FLAG && !play->finished_at) play->finished_at = play->frame;
    if (event->cell_value == CELL_SPIKES) kill_hero(play);
    if (event->cell_value == CELL_COIN) {
        const aabb2d_vec foot = foot_of_cell(event->cell_x, event->cell_y);
        play->cells[event->cell_y][event->cell_x] = CELL_AIR;
        play->coins++;
        burst(play, (aabb2d_vec){foot.x, foot.y - 6}, 0xffe066, 10, 80);
    }
}

static void read_events(game *play) {
    int count;
    const aabb2d_event *events = aabb2d_events(play->world, &count);
    for (const aabb2d_event *event = events; event < events + count; event++) {
        if (event->type != AABB2D_EVENT_ENTER) continue;
        if (event->a == play->hero.id)
            hero_enters(play, event);
        else if (event->cell_value == CELL_SPIKES)
            break_crate(play, event->a);
    }
}

void game_step(game *play, feel_input input) {
    play->frame++;
    move_machines(play);
    turn_seesaw_and_wheel(play);
    move_hero(play, input);
    aabb2d_update(play->world, GAME_DT);
    read_events(play);

    static const uint32_t confetti[] = {0xffe066, 0xff5d73, 0x7be0ad, 0x8fd3ff};
    if (play->finished_at && play->frame < play->finished_at + 90)
        burst(play, game_feet(play), confetti[play->frame % 4], 3, 220);
    move_sparks(play);
}
