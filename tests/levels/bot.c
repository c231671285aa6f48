#include "bot.h"

#include "../support/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const char *const mover_names[MOVER_COUNT] = {"box", "circle", "capsule"};

/* Lengths are in heights of the spawn, and times in seconds. */
#define DT (1.0f / 60)
#define GRAVITY 70.0f
#define TOP_SPEED 14.0f
#define JUMP_SPEED 24.0f
#define FALL_SPEED 60.0f
#define DASH_SPEED 300.0f
#define ASSIST 0.125f

typedef struct bot {
    const run_desc *desc;
    rng random;
    space obstacles;
    aabb2d_box bounds;
    aabb2d_world *world;
    aabb2d_character hero;
    aabb2d_shape shape;
    aabb2d_vec size;
    float unit;
    /* The present action: its velocity, and what is left of it and of this life, in frames. */
    aabb2d_vec urge;
    bool is_dashing, was_rising, has_dropped;
    point dropped_from;
    float heading;
    int action_frames, life_frames;
} bot;

/* ---- The mover. It fits in the spawn's box, and its position is the corner of its bounds. ---- */

static void choose_shape(bot *b, level_rect spawn) {
    const float width = spawn.width, height = spawn.height;
    figure outline = {{width / 2, height / 2}, 0};
    b->size = (aabb2d_vec){width, height};
    b->shape = aabb2d_shape_rect(0, 0, width, height);
    if (b->desc->shape == MOVER_CIRCLE) {
        const float r = fminf(width, height) / 2;
        outline = (figure){{0, 0}, r};
        b->size = (aabb2d_vec){2 * r, 2 * r};
        b->shape = aabb2d_shape_circle(r, r, r);
    } else if (b->desc->shape == MOVER_CAPSULE) {
        const float r = fminf(width, height * 0.75f) / 2;
        outline = (figure){{0, height / 2.0 - r}, r};
        b->size.x = 2 * r;
        b->shape = aabb2d_shape_capsule(r, r, r, height - r, r);
    }
    b->obstacles = space_build(b->desc->level, outline);
}

static point center_at(const bot *b, aabb2d_vec position) {
    return (point){position.x + b->size.x / 2.0, position.y + b->size.y / 2.0};
}

static double tolerance_at(const bot *b, aabb2d_vec position) {
    const point center = center_at(b, position);
    const double farthest = fmax(fabs(center.x) + b->size.x / 2.0, fabs(center.y) + b->size.y / 2.0);
    const double size = fminf(b->size.x, b->size.y);
    return fmin(fmax(farthest / (1 << 22), size / (1 << 12)), size / 4);
}

static bool is_clear(const bot *b, aabb2d_vec position) {
    return !space_solid_at(&b->obstacles, center_at(b, position), tolerance_at(b, position));
}

/* ---- Playing ---- */

static aabb2d_vec spawn_position(const bot *b) {
    const level_rect spawn = b->desc->level->spawns[b->desc->spawn];
    return (aabb2d_vec){spawn.x + (spawn.width - b->size.x) / 2, spawn.y + (spawn.height - b->size.y)};
}

/* A clear place just above some obstacle, so that parts which a random walk never reaches are played too. */
static aabb2d_vec random_position(bot *b) {
    for (int attempt = 0; attempt < 1000 && b->obstacles.piece_count > 0; attempt++) {
        const area box = b->obstacles.pieces[rng_int(&b->random, 0, b->obstacles.piece_count - 1)].bounds;
        const float x = rng_float(&b->random, (float)box.min.x, (float)box.max.x) - b->size.x / 2;
        const float y = rng_float(&b->random, (float)box.min.y - 2 * b->unit, (float)box.max.y) - b->size.y / 2;
        if (!space_solid_at(&b->obstacles, center_at(b, (aabb2d_vec){x, y}), 0)) return (aabb2d_vec){x, y};
    }
    return spawn_position(b);
}

/* Most lives have default settings. */
static void begin_life(bot *b, aabb2d_vec position) {
    aabb2d_set_position(b->world, b->hero.id, position);
    b->hero = (aabb2d_character){.id = b->hero.id};
    b->hero.step_height = rng_one_in(&b->random, 4) ? ASSIST * b->unit : 0;
    b->hero.corner_slip = rng_one_in(&b->random, 4) ? ASSIST * b->unit : 0;
    b->life_frames = rng_int(&b->random, 200, 2000);
    b->action_frames = 0;
    b->has_dropped = false;
}

static void choose_action(bot *b) {
    const int roll = rng_int(&b->random, 0, 99);
    if (rng_one_in(&b->random, b->hero.on_wall ? 2 : 6)) b->heading = -b->heading;
    b->is_dashing = roll < 10;
    b->action_frames = b->is_dashing ? rng_int(&b->random, 1, 4) : rng_int(&b->random, 5, 60);
    b->urge = (aabb2d_vec){0, 0}; /* idle, unless one of these */
    if (b->is_dashing) {
        const float speed = rng_float(&b->random, 0.3f, 1);
        b->urge.x = rng_one_in(&b->random, 6) ? 0 : b->heading * DASH_SPEED * b->unit * speed * speed;
        b->urge.y = rng_one_in(&b->random, 2) ? 0 : rng_float(&b->random, -0.6f, 1) * DASH_SPEED * b->unit * speed;
    } else if (roll < 20) {
        b->urge.x = b->heading * b->unit * rng_float(&b->random, 0.1f, 1); /* creep */
    } else if (roll < 40) {
        b->urge.x = b->heading * 60 * ceilf(b->unit * rng_float(&b->random, 0.01f, 0.2f)); /* whole units a frame */
    } else if (roll < 82) {
        b->urge.x = b->heading * b->unit * rng_float(&b->random, 1, TOP_SPEED);
    }
}

static void steer(bot *b) {
    aabb2d_character *const hero = &b->hero;
    if (b->action_frames-- <= 0) choose_action(b);
    hero->velocity.x = b->urge.x;
    if (b->is_dashing) {
        hero->velocity.y = b->urge.y;
        return;
    }
    const float fall = hero->velocity.y + GRAVITY * b->unit * DT;
    hero->velocity.y = fmaxf(-JUMP_SPEED * b->unit, fminf(fall, FALL_SPEED * b->unit));
    if ((hero->on_floor || hero->on_wall) && rng_one_in(&b->random, hero->on_wall ? 25 : 70)) {
        hero->velocity.y = -JUMP_SPEED * b->unit * rng_float(&b->random, 0.2f, 1);
    } else {
        hero->drops_through = hero->on_floor && rng_one_in(&b->random, 60);
    }
}

static frame frame_of(const bot *b, const incident *step) {
    const aabb2d_vec asked = {step->before.velocity.x * DT, step->before.velocity.y * DT};
    return (frame){.from = center_at(b, step->from),
                   .to = center_at(b, step->to),
                   .asked = {asked.x, asked.y},
                   .size = fminf(b->size.x, b->size.y),
                   .radius = b->shape.radius,
                   .tol = fmax(tolerance_at(b, step->from), tolerance_at(b, step->to)),
                   .assist = step->before.step_height + step->before.corner_slip,
                   .was_on_floor = step->before.on_floor,
                   .is_on_floor = step->is_on_floor,
                   .was_rising = b->was_rising,
                   .is_dropping = step->before.drops_through,
                   .has_dropped = b->has_dropped,
                   .dropped_from = b->dropped_from};
}

static void follow_drop(bot *b, const frame *move) {
    const bool begins = move->is_dropping && move->was_on_floor;
    if (begins) b->dropped_from = move->from;
    b->has_dropped = (begins || b->has_dropped) && !move->is_on_floor && move->asked.y >= 0;
}

static void count_step(const bot *b, const incident *step, tally *counts) {
    counts->frames++;
    counts->landings += b->hero.just_landed;
    counts->wall_hits += b->hero.on_wall && !step->before.on_wall;
    counts->drops += step->before.drops_through && step->before.velocity.x == 0 && step->to.y > step->from.y;
    for (int i = 0; i < FAULT_COUNT; i++) counts->faults[i] += step->faults >> i & 1;
}

static bool has_left(const bot *b, aabb2d_vec position) {
    return position.y > b->bounds.max.y + b->unit || position.x < b->bounds.min.x - 4 * b->unit ||
           position.x > b->bounds.max.x + 4 * b->unit;
}

static bool play(bot *b, tally *counts, incident *first) {
    begin_life(b, spawn_position(b));
    for (long index = 0; index < b->desc->frames; index++) {
        steer(b);
        incident step = {
            .frame_index = index, .shape = b->shape, .from = aabb2d_position(b->world, b->hero.id), .before = b->hero};
        if (!b->desc->step(b->world, &b->hero, DT)) return false;
        step.to = aabb2d_position(b->world, b->hero.id);
        step.is_on_floor = b->hero.on_floor;
        const frame move = frame_of(b, &step);
        step.faults = judge_frame(&b->obstacles, &move);
        b->was_rising = move.asked.y < 0;
        follow_drop(b, &move);
        count_step(b, &step, counts);
        if (step.faults && !first->faults) *first = step;
        if (step.faults && b->desc->prints_faults) incident_print(&step);
        if (step.faults || has_left(b, step.to) || --b->life_frames == 0) {
            counts->respawns++;
            begin_life(b, rng_one_in(&b->random, 3) ? spawn_position(b) : random_position(b));
        }
    }
    return true;
}

bool bot_run(const run_desc *desc, tally *counts, incident *first, level_error *error) {
    const level_rect spawn = desc->level->spawns[desc->spawn];
    bot b = {.desc = desc, .bounds = level_bounds(desc->level), .unit = spawn.height, .heading = 1};
    b.random.state = (uint64_t)desc->seed << 32 | (uint64_t)(desc->spawn * MOVER_COUNT + (int)desc->shape);
    b.world = level_new_world(desc->level, 1, error);
    if (!b.world) return false;
    choose_shape(&b, spawn);
    b.hero.id = aabb2d_add(b.world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = b.shape});
    *first = (incident){0};

    const bool starts_clear = is_clear(&b, spawn_position(&b));
    const bool is_played = starts_clear && b.hero.id && play(&b, counts, first);
    if (!is_played) {
        error->line = 0;
        (void)snprintf(error->message, sizeof error->message, "spawn %d: %s", desc->spawn + 1,
                       starts_clear ? aabb2d_last_error(b.world) : "it overlaps a solid");
    }
    space_free(&b.obstacles);
    free(b.world);
    return is_played;
}

/* Nine digits give each float back exactly. */
void incident_print(const incident *event) {
    const aabb2d_character *const before = &event->before;
    const aabb2d_box box = aabb2d_shape_bounds(&event->shape, (aabb2d_vec){0, 0});
    printf("  frame %ld:", event->frame_index + 1);
    for (int i = 0; i < FAULT_COUNT; i++) {
        if (event->faults >> i & 1) printf(" [%s]", fault_names[i]);
    }
    printf("\n    bounds %.9g x %.9g, radius %.9g, step_height %.9g, corner_slip %.9g%s\n", box.max.x, box.max.y,
           event->shape.radius, before->step_height, before->corner_slip,
           before->drops_through ? ", drops_through" : "");
    printf("    from (%.9g, %.9g) %s, at velocity (%.9g, %.9g) for 1/60 s, to (%.9g, %.9g) %s\n", event->from.x,
           event->from.y, before->on_floor ? "on the floor" : "in the air", before->velocity.x, before->velocity.y,
           event->to.x, event->to.y, event->is_on_floor ? "on the floor" : "in the air");
}
