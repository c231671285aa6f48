#include "game.h"

#include <stdlib.h>

/* Lengths are in heights of the hero, and times in seconds. */
#define DT (1.0f / GAME_RATE)
#define RUN_SPEED 9.0f
#define JUMP_SPEED 18.0f
#define GRAVITY 50.0f
#define COIN_RADIUS 0.25f
#define COIN_SPACING 4.5f

#define COIN_LAYER 2u
#define MOVE_FRAMES (GAME_RATE / 5)
#define PLANS_TRIED 60

static float distance(aabb2d_vec a, aabb2d_vec b) {
    return aabb2d_sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static aabb2d_vec spawn_center(const game_state *game) {
    return (aabb2d_vec){game->spawn.x + game->spawn.width / 2, game->spawn.y + game->spawn.height / 2};
}

/* ---- The rules ---- */

static void control(const game_state *game, aabb2d_character *hero, game_move move) {
    const float unit = game->spawn.height;
    hero->velocity.x = (float)move.run * RUN_SPEED * unit;
    hero->velocity.y += GRAVITY * unit * DT;
    if (move.jumps && hero->on_floor) hero->velocity.y = -JUMP_SPEED * unit;
    hero->drops_through = move.drops;
    aabb2d_move_and_slide(game->world, hero, DT);
}

static bool has_fallen(const game_state *game) {
    return aabb2d_position(game->world, game->hero.id).y > game->bounds.max.y + game->spawn.height;
}

static void respawn(game_state *game) {
    aabb2d_set_position(game->world, game->hero.id, spawn_center(game));
    game->hero = (aabb2d_character){.id = game->hero.id, .step_height = game->spawn.height / 8};
}

/* Puts a coin where the hero would stand at this hit, if it has room and no other coin is near. */
static void offer_coin(game_state *game, const aabb2d_hit *ground) {
    const float unit = game->spawn.height;
    const aabb2d_vec at = {ground->point.x, ground->point.y - unit};
    if (game->coin_count == GAME_MAX_COINS || ground->normal.y > -0.7f || at.y < game->bounds.min.y) return;
    if (distance(at, spawn_center(game)) < 2 * unit || !aabb2d_fits(game->world, game->hero.id, NULL, at, NULL)) return;
    for (int i = 0; i < game->coin_count; i++) {
        if (distance(at, aabb2d_position(game->world, game->coins[i])) < COIN_SPACING * unit) return;
    }
    const aabb2d_collider_desc coin = {.shape = aabb2d_shape_circle(0, 0, COIN_RADIUS * unit),
                                       .position = at,
                                       .layer = COIN_LAYER,
                                       .is_trigger = true};
    game->coins[game->coin_count++] = aabb2d_add(game->world, &coin);
}

/* Rays find the floors, in columns ever farther to each side of the spawn. */
static void place_coins(game_state *game) {
    const float unit = game->spawn.height;
    const aabb2d_vec center = spawn_center(game);
    for (int column = 0; column < 80; column++) {
        const int steps = column % 2 ? -column / 2 : column / 2;
        const aabb2d_vec origin = {center.x + (float)steps * unit, center.y - 10 * unit};
        aabb2d_hit hits[32];
        const int count = aabb2d_cast_ray_all(game->world, origin, (aabb2d_vec){0, 16 * unit}, NULL, hits, 32, NULL);
        for (int i = 0; i < count; i++) offer_coin(game, &hits[i]);
    }
}

static void collect_coins(game_state *game) {
    int count = 0;
    const aabb2d_event *const events = aabb2d_events(game->world, &count);
    for (int i = 0; i < count; i++) {
        for (int k = 0; events[i].type == AABB2D_EVENT_ENTER && k < game->coin_count; k++) {
            if (game->coins[k] != events[i].b) continue;
            aabb2d_remove(game->world, game->coins[k]);
            game->coins[k] = 0;
            game->collected++;
        }
    }
}

/* ---- The bot plays out many plans in its head, and follows the best ---- */

static int roll(game_state *game, int sides) {
    game->random = game->random * 1664525u + 1013904223u;
    return (int)(game->random >> 16) % sides;
}

/* Rewards coins, the sooner the better, and ending near another. It moves a copy of the hero. */
static float rate_plan(const game_state *game, const game_plan *plan) {
    const float unit = game->spawn.height;
    aabb2d_character hero = game->hero;
    bool is_taken[GAME_MAX_COINS] = {false};
    float score = 0, nearest = 0;
    for (int frame = 0; frame < GAME_PLAN_MOVES * MOVE_FRAMES; frame++) {
        const game_move move = plan->moves[frame / MOVE_FRAMES];
        if (move.jumps && hero.on_floor) score -= 0.3f;
        control(game, &hero, move);
        if (has_fallen(game)) return -1000;
        const aabb2d_vec at = aabb2d_position(game->world, hero.id);
        nearest = 50;
        for (int i = 0; i < game->coin_count; i++) {
            if (!game->coins[i] || is_taken[i]) continue;
            const float gap = distance(at, aabb2d_position(game->world, game->coins[i])) / unit;
            is_taken[i] = gap < 0.5f;
            if (is_taken[i]) score += 100 - (float)frame / 2;
            if (!is_taken[i] && gap < nearest) nearest = gap;
        }
    }
    return score - nearest - (hero.velocity.y > JUMP_SPEED * unit ? 20.0f : 0.0f);
}

static game_plan vary_plan(game_state *game, game_plan plan) {
    int run = roll(game, 3) - 1;
    for (int i = roll(game, 2) ? 0 : roll(game, GAME_PLAN_MOVES); i < GAME_PLAN_MOVES; i++) {
        if (roll(game, 3) == 0) run = roll(game, 3) - 1;
        const int action = roll(game, 10);
        plan.moves[i] = (game_move){.run = run, .jumps = action < 4, .drops = action == 9};
    }
    return plan;
}

static void think(game_state *game) {
    const aabb2d_vec start = aabb2d_position(game->world, game->hero.id);
    for (int i = 1; i < GAME_PLAN_MOVES; i++) game->plan.moves[i - 1] = game->plan.moves[i];
    float best = 0;
    for (int i = 0; i < PLANS_TRIED; i++) {
        const game_plan plan = i == 0 ? game->plan : vary_plan(game, game->plan);
        const float score = rate_plan(game, &plan);
        aabb2d_set_position(game->world, game->hero.id, start);
        if (i > 0 && score <= best) continue;
        best = score;
        game->plan = plan;
    }
}

/* Moves are swept against triggers, so the bot's trials would collect coins if these could be met. */
static void plan_ahead(game_state *game) {
    aabb2d_set_filter(game->world, game->hero.id, 1, COIN_LAYER, 0);
    think(game);
    aabb2d_set_filter(game->world, game->hero.id, 1, 0, 0);
}

/* ---- The game ---- */

bool game_start(game_state *game, const level_data *level, level_error *error) {
    if (level->spawn_count == 0) {
        *error = (level_error){0, "has no spawn line, so there is nowhere to start"};
        return false;
    }
    *game = (game_state){.level = level, .bounds = level_bounds(level), .spawn = level->spawns[0], .random = 1};
    game->world = level_new_world(level, 1 + GAME_MAX_COINS, error);
    if (!game->world) return false;
    const float width = game->spawn.width, height = game->spawn.height;
    const aabb2d_collider_desc hero = {.kind = AABB2D_KIND_ACTOR,
                                       .shape = aabb2d_shape_rect(-width / 2, -height / 2, width, height)};
    game->hero.id = aabb2d_add(game->world, &hero);
    respawn(game);
    place_coins(game);
    game->trail[0] = spawn_center(game);
    return true;
}

void game_step(game_state *game) {
    if (game->frame % MOVE_FRAMES == 0) plan_ahead(game);
    const bool was_on_wall = game->hero.on_wall;
    control(game, &game->hero, game->plan.moves[0]);
    game->landings += game->hero.just_landed;
    game->wall_hits += game->hero.on_wall && !was_on_wall;
    if (has_fallen(game)) respawn(game);
    aabb2d_update(game->world, DT);
    collect_coins(game);
    game->trail[++game->frame % GAME_TRAIL] = aabb2d_position(game->world, game->hero.id);
}

void game_end(game_state *game) { free(game->world); }
