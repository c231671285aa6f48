/* Plays the fair. Its own arithmetic is exact, or one addition at a time, so it is the same on every target. */
#include "fair.h"
#include "random.h"

enum { MOST_LISTED = 256, MOST_LITTER = 16 };

/* One step's view of the game. */
typedef struct turn {
    fair *game;
    aabb2d_world *world;
    rng random;
    uint32_t frame;
    aabb2d_vec origin; /* where shifts have taken the floor */
    aabb2d_id ids[FAIR_COLLIDERS];
    int count;
} turn;

static uint64_t mixed(uint64_t hash, uint64_t word) {
    hash = (hash + word + 1) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 32;
}

/* For values that are made only of 32-bit fields. */
static uint64_t hash_of(const void *value, size_t size) {
    uint64_t hash = 0;
    for (const uint8_t *at = value; at < (const uint8_t *)value + size; at += 4) {
        const union {
            uint8_t bytes[4];
            uint32_t word;
        } field = {{at[0], at[1], at[2], at[3]}};
        hash = mixed(hash, field.word);
    }
    return hash;
}

static void note(turn *now, uint64_t word) { now->game->results = mixed(now->game->results, word); }
static void note_order(turn *now, uint64_t word) { now->game->orders = mixed(now->game->orders, word); }
static void note_hit(turn *now, const aabb2d_hit *hit) { note(now, hash_of(hit, offsetof(aabb2d_hit, starts_inside))); }

static void note_list(turn *now, const void *list, size_t each, int count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < (size_t)count; i++) sum += hash_of((const char *)list + i * each, each);
    if (count < MOST_LISTED) note(now, sum);
    note_order(now, hash_of(list, each * (size_t)count));
}

static void note_events(turn *now, const aabb2d_event *events, int count) {
    for (int i = 0; i < count; i++) {
        note(now, hash_of(&events[i], offsetof(aabb2d_event, a_user)));
        note(now, mixed(events[i].a_user, events[i].b_user));
        note(now, hash_of(&events[i].point, sizeof(aabb2d_vec) + 2 * sizeof(float)));
    }
}

static void note_hero(turn *now, const aabb2d_character *hero) {
    const aabb2d_vec vectors[] = {hero->velocity,         hero->floor_velocity, hero->wall_velocity,
                                  hero->ceiling_velocity, hero->real_velocity,  hero->remainder,
                                  {hero->air_time, 0}};
    const uint32_t flags[] = {hero->on_floor, hero->on_wall,     hero->on_ceiling,   hero->just_landed,
                              hero->is_stuck, hero->was_crushed, hero->drops_through};
    const aabb2d_impact impacts[] = {hero->floor_impact, hero->wall_impact, hero->ceiling_impact};
    note(now, hash_of(vectors, sizeof vectors));
    note(now, hash_of(flags, sizeof flags));
    note(now, hash_of(impacts, sizeof impacts));
    note_hit(now, &hero->floor_hit);
    note_hit(now, &hero->wall_hit);
    note_hit(now, &hero->ceiling_hit);
}

static float sixteenths(turn *now, int low, int high) { return (float)rng_int(&now->random, 16 * low, 16 * high) / 16; }

static aabb2d_vec any_vec(turn *now, int most) {
    const float x = sixteenths(now, -most, most);
    return (aabb2d_vec){x, sixteenths(now, -most, most)};
}

static aabb2d_vec any_place(turn *now) {
    const float x = now->origin.x + sixteenths(now, 10, 400);
    return (aabb2d_vec){x, now->origin.y + sixteenths(now, -110, -10)};
}

static aabb2d_shape any_shape(turn *now) {
    static const aabb2d_vec triangle[] = {{-5, 3}, {5, 3}, {1, -6}};
    const float size = sixteenths(now, 2, 6);
    const aabb2d_shape shapes[] = {aabb2d_shape_rect(0, 0, 2 * size, 8), aabb2d_shape_circle(0, 0, size),
                                   aabb2d_shape_capsule(0, 0, size, 0, 3), aabb2d_shape_polygon(triangle, 3)};
    return shapes[rng_int(&now->random, 0, 3)];
}

/* 1 or -1, by turns. */
static float swing(const turn *now, uint32_t frames) { return (now->frame + frames / 2) / frames % 2 ? -1.0f : 1.0f; }

static void move(turn *now, aabb2d_id id, aabb2d_vec delta, float angle) {
    aabb2d_hit hits[8];
    const aabb2d_move_result result =
        aabb2d_move(now->world, id, delta, &(aabb2d_move_desc){.turn = angle, .hits = hits, .hit_capacity = 8});
    note(now, hash_of(&result, offsetof(aabb2d_move_result, is_crushing)));
    note(now, result.crushed);
    for (int i = 0; i < result.listed_count; i++) note_order(now, hits[i].id);
}

static void move_machines(turn *now) {
    for (int i = 0; i < now->count; i++) {
        const aabb2d_id id = now->ids[i];
        const uint32_t tag = aabb2d_tag(now->world, id);
        if (tag == FAIR_LIFT) move(now, id, (aabb2d_vec){0.375f * swing(now, 50), -0.625f * swing(now, 30)}, 0);
        if (tag == FAIR_MASK) move(now, id, (aabb2d_vec){swing(now, 40), 0}, 0);
        if (tag == FAIR_WHEEL) move(now, id, (aabb2d_vec){0, 0}, 0.03f);
        if (tag == FAIR_BULLET) move(now, id, (aabb2d_vec){24 * swing(now, 12), swing(now, 8)}, 0);
    }
}

static void move_heroes(turn *now) {
    for (uint32_t i = 0; i < FAIR_HERO_COUNT; i++) {
        aabb2d_character *hero = &now->game->heroes[i];
        if (!aabb2d_exists(now->world, hero->id)) continue;
        if (rng_one_in(&now->random, 12)) hero->velocity.x = sixteenths(now, -90, 90);
        if (rng_one_in(&now->random, 40)) hero->velocity.y = sixteenths(now, -260, -60);
        if (rng_one_in(&now->random, 20)) hero->drops_through = true;
        hero->velocity.y += hero->is_top_down ? 2.0f : 10.0f;
        note(now, aabb2d_move_and_slide(now->world, hero, 1.0f / 60));
        note_hero(now, hero);
    }
}

static void drop_litter(turn *now) {
    aabb2d_collider_desc desc = {.tag = FAIR_PIECE_OF_LITTER, .shape = any_shape(now)};
    desc.position = any_place(now);
    desc.kind = rng_one_in(&now->random, 2) ? AABB2D_KIND_BODY : rng_int(&now->random, 0, AABB2D_KIND_ACTOR);
    desc.is_trigger = rng_one_in(&now->random, 4);
    desc.reports_touches = rng_one_in(&now->random, 3);
    desc.material.friction = sixteenths(now, 0, 1);
    desc.user = mixed(now->frame, 0);
    note(now, aabb2d_add(now->world, &desc));
}

static bool change_litter(turn *now, aabb2d_id id) {
    aabb2d_collider_desc desc = {.shape = any_shape(now)};
    const aabb2d_shape shape = desc.shape;
    aabb2d_get(now->world, id, &desc);
    switch (rng_int(&now->random, 0, 7)) {
    case 0:
        return aabb2d_set_position(now->world, id, any_place(now));
    case 1:
        return aabb2d_set_enabled(now->world, id, desc.is_disabled);
    case 2:
        return aabb2d_set_angle(now->world, id, sixteenths(now, -3, 3));
    case 3:
        return aabb2d_set_shape(now->world, id, &shape);
    case 4:
        return desc.is_trigger && aabb2d_attach(now->world, id, now->ids[rng_int(&now->random, 0, 2)]);
    case 5:
        return aabb2d_set_filter(now->world, id, (uint32_t)rng_int(&now->random, 1, 7), 0, 0);
    default:
        return aabb2d_remove(now->world, id);
    }
}

static void meddle(turn *now) {
    int litter = 0;
    const bool has_litter = now->game->parts & FAIR_LITTER;
    for (int i = 0; i < now->count; i++) {
        const aabb2d_id id = now->ids[i];
        const uint32_t tag = aabb2d_tag(now->world, id);
        if (tag == FAIR_BALL && rng_one_in(&now->random, 40)) aabb2d_apply_impulse(now->world, id, any_vec(now, 300));
        if (tag == FAIR_PIECE_OF_LITTER && has_litter && rng_one_in(&now->random, 12))
            note(now, change_litter(now, id));
        litter += tag == FAIR_PIECE_OF_LITTER;
    }
    if (!has_litter) return;
    if (litter < MOST_LITTER && rng_one_in(&now->random, 2)) drop_litter(now);
    if (now->frame % 64 == 40) note(now, aabb2d_shift_origin(now->world, (aabb2d_vec){-96 * swing(now, 100), 32}));
}

static void update(turn *now) {
    aabb2d_update(now->world, rng_one_in(&now->random, 10) ? 1.0f / 40 : 1.0f / 60);
    note(now, aabb2d_world_hash(now->world));
}

static void note_stats(turn *now) {
    const aabb2d_stats stats = aabb2d_world_stats(now->world);
    const aabb2d_pool_stats pools[] = {stats.colliders, stats.shapes, stats.extras,       stats.bodies,
                                       stats.contacts,  stats.pairs,  stats.body_contacts};
    for (int i = 0; i < 7; i++) note_order(now, mixed((uint64_t)pools[i].used, (uint64_t)pools[i].peak));
    note_order(now, hash_of(&stats.cell_size, sizeof stats.cell_size));
    note(now, mixed((uint64_t)stats.sleeping_bodies, stats.dropped_contacts));
}

static void ask(turn *now) {
    static const aabb2d_filter everything = {.includes_triggers = true};
    union {
        aabb2d_item items[MOST_LISTED];
        aabb2d_pair pairs[MOST_LISTED];
        aabb2d_event contacts[48];
        aabb2d_hit hits[8];
    } out;
    aabb2d_world *world = now->world;
    const aabb2d_vec at = any_place(now), way = any_vec(now, 200);
    const aabb2d_box view = aabb2d_box_from_center(at.x, at.y, 240, 160);
    int count = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    note_events(now, events, count);
    note_events(now, out.contacts, aabb2d_contacts(world, 0, out.contacts, 48, NULL));
    note_list(now, now->ids, sizeof(aabb2d_id), now->count);
    note_list(now, out.items, sizeof(aabb2d_item),
              aabb2d_query_box(world, view, &everything, out.items, MOST_LISTED, NULL));
    if (!rng_one_in(&now->random, 4))
        note_list(now, out.pairs, sizeof(aabb2d_pair), aabb2d_pairs(world, out.pairs, MOST_LISTED, NULL));
    count = aabb2d_cast_ray_all(world, at, way, &everything, out.hits, 8, NULL);
    for (int i = 0; i < count; i++) note_hit(now, &out.hits[i]);
    note_stats(now);
}

void fair_play(fair *game, int steps) {
    static void (*const jobs[FAIR_STEPS])(turn *) = {move_machines, move_heroes, meddle, update, ask};
    for (; steps > 0; steps--, game->step++) {
        turn now = {game, game->world, {mixed(game->seed, 0) + game->step}, game->step / FAIR_STEPS, {0, 0}, {0}, 0};
        const aabb2d_id floor = fair_find(game->world, FAIR_FLOOR);
        if (floor) now.origin = aabb2d_position(game->world, floor);
        now.count = aabb2d_colliders(game->world, now.ids, FAIR_COLLIDERS, NULL);
        jobs[game->step % FAIR_STEPS](&now);
    }
}
