/* Frames of a small game. Every scene has characters, walkers, bullets, coins and queries. Pushing, platforms and
   bodies each have a scene of their own, so that a change to one of them is not counted against the others. */
#include "drivers.h"
#include "scene.h"

#include <stdlib.h>

enum { FRAMES = 300, CAPACITY = 96, HEROES = 5, WALKERS = 2, BULLETS = 3, COINS = 8, LIFTS = 4, PROPS = 10, HITS = 8 };
#define DT (1.0f / 60)
#define GRAVITY 900.0f

/* What is moved with aabb2d_move. */
typedef struct mover {
    aabb2d_id id;
    aabb2d_vec delta;
} mover;

typedef struct scene {
    room r;
    driver by;
    aabb2d_character heroes[HEROES];
    float runs[HEROES];
    mover walkers[WALKERS], bullets[BULLETS], platforms[LIFTS];
    aabb2d_id props[PROPS]; /* crates to push, or bodies */
    aabb2d_hit hits[HITS];
} scene;

/* ---- Setting up ---- */

static aabb2d_id add_somewhere(scene *s, aabb2d_collider_desc desc) {
    desc.position = any_place(&s->r);
    desc.tag = (uint32_t)rng_int(&s->r.random, 0, 99);
    return aabb2d_add(s->r.world, &desc);
}

static void add_hero(scene *s, aabb2d_character *hero) {
    rng *random = &s->r.random;
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_ACTOR, .shape = any_mover(random, 12), .layer = HERO_LAYER};
    desc.ignore = rng_one_in(random, 2) ? HERO_LAYER : 0;
    desc.reports_touches = s->by != BY_PIXELS && rng_one_in(random, 3);
    hero->id = add_somewhere(s, desc);
    hero->filter = any_filter(random);
    hero->hit_capacity = rng_one_in(random, 4) ? 0 : HITS;
    hero->hits = hero->hit_capacity ? s->hits : NULL;
    hero->step_height = s->by == BY_PIXELS || rng_one_in(random, 2) ? any_number(random, 2, 6) : 0;
    hero->corner_slip = rng_one_in(random, 3) ? any_number(random, 1, 5) : 0;
    hero->max_slope_degrees = rng_one_in(random, 4) ? any_number(random, 20, 70) : 0;
    hero->keeps_surface_speed = rng_one_in(random, 4);
    hero->is_whole_pixel = rng_one_in(random, 4);
    hero->inherits_floor_velocity = s->by == BY_PLATFORMS && rng_one_in(random, 3);
    hero->push_layers = s->by == BY_PUSHING ? CRATE_LAYER | HERO_LAYER : 0;
    hero->carries_riders = s->by == BY_PUSHING && rng_one_in(random, 2);
}

static void add_movers(scene *s) {
    rng *random = &s->r.random;
    for (int i = 0; i < HEROES; i++) add_hero(s, &s->heroes[i]);
    for (int i = 0; i < WALKERS; i++) {
        const aabb2d_shape shape = i == 0 ? aabb2d_shape_rect(0, 0, 10, 10) : any_shape(random, 12);
        s->walkers[i].id = add_somewhere(
            s, (aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = shape, .layer = CRATE_LAYER, .group = 1});
    }
    for (int i = 0; i < BULLETS; i++) {
        s->bullets[i].id = add_somewhere(s, (aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                                   .shape = any_mover(random, 3),
                                                                   .layer = BULLET_LAYER,
                                                                   .ignore = BULLET_LAYER | GLASS_LAYER,
                                                                   .group = 1,
                                                                   .is_trigger = i == 0 && s->by != BY_PIXELS});
    }
}

static void add_props(scene *s) {
    rng *random = &s->r.random;
    for (int i = 0; i < COINS; i++)
        add_somewhere(s,
                      (aabb2d_collider_desc){.shape = any_shape(random, 20), .layer = COIN_LAYER, .is_trigger = true});
    for (int i = 0; s->by == BY_PLATFORMS && i < LIFTS; i++) {
        const aabb2d_shape shape = i < 3 ? aabb2d_shape_rect(-40, 0, 80, 8) : any_shape(random, 40);
        s->platforms[i].id = add_somewhere(
            s,
            (aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM, .shape = shape, .one_way = {0, i == 0 ? -1.0f : 0}});
        s->platforms[i].delta = any_vec(random, 1.5f);
    }
    for (int i = 0; (s->by == BY_PUSHING || s->by == BY_BODIES) && i < PROPS; i++) {
        aabb2d_collider_desc desc = {.kind = AABB2D_KIND_ACTOR, .shape = any_mover(random, 12), .layer = CRATE_LAYER};
        if (s->by == BY_BODIES) {
            desc.kind = AABB2D_KIND_BODY;
            desc.body.velocity = any_vec(random, 300);
            desc.material = (aabb2d_material){.friction = 1, .bounce = i % 3 ? 0 : 0.6f};
        }
        s->props[i] = add_somewhere(s, desc);
    }
}

/* ---- A frame ---- */

static void move_platform(scene *s, mover *platform, int frame) {
    if (frame % 50 == 49) platform->delta = (aabb2d_vec){-platform->delta.x, -platform->delta.y};
    aabb2d_move(s->r.world, platform->id, platform->delta, &(aabb2d_move_desc){.hits = s->hits, .hit_capacity = HITS});
}

static void move_hero(scene *s, aabb2d_character *hero, float *run) {
    rng *random = &s->r.random;
    if (rng_one_in(random, hero->on_wall ? 10 : 40)) *run = any_vec(random, 200).x;
    hero->velocity.x = *run;
    hero->velocity.y += GRAVITY * DT;
    if (hero->on_floor && rng_one_in(random, 30)) hero->velocity.y = any_number(random, -420, -150);
    if (hero->on_floor && rng_one_in(random, 40)) hero->drops_through = true;
    if (rng_one_in(random, 50)) {
        aabb2d_move_character(s->r.world, hero, any_vec(random, 40));
    } else {
        aabb2d_move_and_slide(s->r.world, hero, DT);
    }
}

static int32_t respond_by_place(const aabb2d_world *world, const aabb2d_item *obstacle, void *context) {
    (void)context;
    return (int32_t)((aabb2d_tag(world, obstacle->id) + (uint32_t)obstacle->cell_x) % (AABB2D_RESPONSE_IGNORE + 1));
}

/* It keeps a heading for a while, and so runs along walls and presses into corners. */
static void move_walker(scene *s, mover *walker) {
    rng *random = &s->r.random;
    if (rng_one_in(random, 25)) walker->delta = any_vec(random, 12);
    aabb2d_move_desc desc = {.hits = s->hits, .hit_capacity = HITS, .filter = any_filter(random)};
    desc.push_layers = s->by == BY_PUSHING ? CRATE_LAYER : 0;
    desc.is_dry_run = rng_one_in(random, 8);
    if (desc.is_dry_run) desc.respond = respond_by_place;
    aabb2d_move(s->r.world, walker->id, walker->delta, &desc);
}

static void move_bullet(scene *s, mover *bullet, int32_t response) {
    if (rng_one_in(&s->r.random, 12) || (bullet->delta.x == 0 && bullet->delta.y == 0)) {
        aabb2d_set_position(s->r.world, bullet->id, any_place(&s->r));
        bullet->delta = any_vec(&s->r.random, 50);
    }
    const aabb2d_move_desc desc = {.response = response, .hits = s->hits, .hit_capacity = HITS};
    bullet->delta = aabb2d_move(s->r.world, bullet->id, bullet->delta, &desc).deflected;
}

static void play_frame(scene *s, int frame) {
    aabb2d_character *chosen = &s->heroes[frame % HEROES];
    for (int i = 0; s->by == BY_PLATFORMS && i < LIFTS; i++) move_platform(s, &s->platforms[i], frame);
    for (int i = 0; i < HEROES; i++) move_hero(s, &s->heroes[i], &s->runs[i]);
    for (int i = 0; i < WALKERS; i++) move_walker(s, &s->walkers[i]);
    for (int i = 0; i < BULLETS; i++)
        move_bullet(s, &s->bullets[i], i % 2 ? AABB2D_RESPONSE_STOP : AABB2D_RESPONSE_BOUNCE);
    for (int i = 0; s->by == BY_PUSHING && i < PROPS; i++)
        aabb2d_move(s->r.world, s->props[i], (aabb2d_vec){0, 3}, NULL);
    aabb2d_update(s->r.world, DT);
    if (frame % 2) ask_around(&s->r, chosen->id);
    if (rng_one_in(&s->r.random, 20)) dig(&s->r);
    if (rng_one_in(&s->r.random, 40)) {
        aabb2d_set_position(s->r.world, chosen->id, any_place(&s->r));
        chosen->velocity = (aabb2d_vec){0, 0};
        chosen->on_floor = false;
    }
}

static void lay_terrain(scene *s, long seed) {
    static void (*const under_props[])(room *) = {lay_boxes, lay_tiles, lay_boxes, lay_outlines};
    if (s->by == BY_TILES) {
        lay_tiles(&s->r);
    } else if (s->by == BY_PIXELS) {
        lay_pixels(&s->r);
    } else if (s->by == BY_OUTLINES) {
        (seed % 4 ? lay_outlines : lay_boxes)(&s->r);
    } else {
        under_props[seed % 4](&s->r);
    }
}

void drive_scene(driver by, long seed) {
    static AABB2D_WORLD_MEMORY(memory, CAPACITY);
    static scene s;
    s = (scene){.by = by, .r.random = {(uint64_t)seed << 32 | by}};
    s.r.world = aabb2d_world_init(&memory, sizeof memory,
                                  &(aabb2d_world_desc){.max_colliders = CAPACITY, .gravity = {0, GRAVITY}});
    if (rng_one_in(&s.r.random, 3)) s.r.origin = any_vec(&s.r.random, 50000);
    lay_terrain(&s, seed);
    add_movers(&s);
    add_props(&s);
    for (int frame = 0; frame < FRAMES; frame++) play_frame(&s, frame);
    if (!aabb2d_validate(s.r.world)) abort();
}
