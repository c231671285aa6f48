/* Plays the level with every call that changes a world, and moves it to a larger block halfway. */
#include "scenario.h"

enum { FRAMES = 240, FIRST_CAPACITY = 128, GROWN_CAPACITY = 200 };

static level game;
static struct { int landings, blocked_moves, pushes, crushes, enters, exits, sleepers, contacts, refusals; } seen;

static void move_platforms(aabb2d_world *world, int frame) {
    static const aabb2d_vec steps[PLATFORM_COUNT] = {{1.1f, 0}, {0, 1.7f}, {2.3f, -0.9f}, {0, -3}, {-0.6f, 2.9f}};
    for (int i = 0; i < PLATFORM_COUNT; i++) {
        aabb2d_hit hits[4];
        const aabb2d_move_desc desc = {.hits = hits, .hit_capacity = LENGTH(hits), .leaves_riders = i == 4};
        const aabb2d_vec delta = frame / 40 % 2 == 0 ? steps[i] : (aabb2d_vec){-steps[i].x, -steps[i].y};
        const aabb2d_move_result result = aabb2d_move(world, game.platforms[i], delta, &desc);
        fold_move(&result);
        fold_hits(hits, result.listed_count);
        seen.pushes += result.hit_count;
        seen.crushes += result.is_crushing;
    }
}

static void move_hero(aabb2d_world *world, aabb2d_character *hero) {
    static aabb2d_hit hits[3];
    hero->hits = hits;
    hero->hit_capacity = LENGTH(hits);
    if (hero->velocity.x == 0 || one_in(40)) hero->velocity.x = random_float(-200, 200);
    hero->velocity.y = hero->on_floor && one_in(15) ? random_float(-450, -200) : (float)((int)hero->velocity.y + 15);
    hero->drops_through = one_in(20);
    if (one_in(20)) {
        fold(aabb2d_move_character(world, hero, random_vec(-20, 20)));
    } else {
        fold(aabb2d_move_and_slide(world, hero, FRAME_TIME));
    }
    fold_character(hero);
    fold_vec(aabb2d_position(world, hero->id));
    seen.landings += hero->just_landed;
}

static int32_t respond_by_place(const aabb2d_world *world, const aabb2d_item *obstacle, void *context) {
    (void)world;
    (void)context;
    return (int32_t)((obstacle->id + (uint32_t)obstacle->cell_y) % 5);
}

static void move_actor(aabb2d_world *world, aabb2d_id id) {
    static const aabb2d_filter with_triggers = {.includes_triggers = true};
    aabb2d_hit hits[4];
    aabb2d_move_desc desc = {.response = random_int(0, 2), .hits = hits, .hit_capacity = LENGTH(hits)};
    if (one_in(8)) desc.respond = respond_by_place;
    if (one_in(4)) desc.filter = &with_triggers;
    if (one_in(3)) desc.push_layers = 7;
    desc.carries_riders = one_in(4);
    desc.is_dry_run = one_in(8);
    const aabb2d_vec delta = one_in(10) ? random_vec(-300, 300) : random_vec(-15, 15);
    const aabb2d_move_result result = aabb2d_move(world, id, delta, &desc);
    fold_move(&result);
    fold_hits(hits, result.listed_count);
    seen.blocked_moves += result.hit_count > 0;
}

static bool change_collider(aabb2d_world *world, aabb2d_id id) {
    const aabb2d_shape shape = random_shape(16);
    const aabb2d_material material = random_material();
    const aabb2d_vec vec = random_vec(-400, 400);
    const uint32_t bits = (uint32_t)random_int(0, 7);
    switch (random_int(0, 10)) {
    case 0:
        return aabb2d_set_position(world, id, random_vec(40, LEVEL_SIDE - 40));
    case 1:
        return aabb2d_set_shape(world, id, &shape);
    case 2:
        return aabb2d_set_filter(world, id, bits | 1, bits & 4, bits & 1);
    case 3:
        return aabb2d_set_one_way(world, id, vec);
    case 4:
        return aabb2d_set_material(world, id, &material);
    case 5:
        return aabb2d_set_enabled(world, id, bits > 1);
    case 6:
        return aabb2d_set_tag(world, id, bits);
    case 7:
        return aabb2d_set_user(world, id, (uint64_t)bits << 31);
    case 8:
        return aabb2d_set_velocity(world, id, vec);
    case 9:
        return aabb2d_apply_impulse(world, id, vec);
    default:
        return aabb2d_set_body(world, id, &(aabb2d_body_desc){vec, 2.7f, material.friction, material.bounce});
    }
}

static void change_level(aabb2d_world *world) {
    const bool is_body = !one_in(4);
    aabb2d_id *id =
        is_body ? &game.bodies[random_int(0, BODY_COUNT - 1)] : &game.actors[random_int(0, ACTOR_COUNT - 1)];
    fold(change_collider(world, *id));
    if (one_in(4)) {
        fold(aabb2d_remove(world, *id));
        fold(change_collider(world, *id));
        *id = add_random_collider(world, is_body ? AABB2D_KIND_BODY : AABB2D_KIND_ACTOR);
        fold(*id);
    }
    const int32_t row = random_int(1, MAP_SIDE - 2), column = random_int(1, MAP_SIDE - 2);
    game.cells[row][column] = game.cells[MAP_SIDE - 2][row];

    seen.refusals += folded(aabb2d_last_error(world) != NULL); /* a patch release may reword the text */
    aabb2d_clear_error(world);
}

static void update_world(aabb2d_world *world) {
    aabb2d_update(world, FRAME_TIME);
    int count = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    fold_events(events, count);
    for (int i = 0; i < count; i++) {
        seen.enters += events[i].type == AABB2D_EVENT_ENTER;
        seen.exits += events[i].type == AABB2D_EVENT_EXIT;
    }
    for (int i = 0; i < BODY_COUNT; i++) {
        aabb2d_contact contact;
        fold_vec(aabb2d_position(world, game.bodies[i]));
        fold_vec(aabb2d_velocity(world, game.bodies[i]));
        fold(aabb2d_is_asleep(world, game.bodies[i]));
        if (i % 8 == 0 && folded(aabb2d_contact_between(world, game.bodies[i], game.map, &contact))) {
            fold_words(&contact, sizeof contact);
        }
    }
    const aabb2d_stats stats = aabb2d_world_stats(world);
    fold_words(&stats, sizeof stats);
    seen.sleepers += stats.sleeping_bodies;
}

static void fold_pairs(aabb2d_world *world) {
    static aabb2d_pair pairs[256];
    int total = 0;
    const int count = aabb2d_pairs(world, pairs, LENGTH(pairs), &total);
    fold_list(pairs, sizeof pairs[0], count, total);
    for (int i = 0; i < count; i++) {
        aabb2d_contact contact;
        if (!folded(aabb2d_contact_between(world, pairs[i].a, pairs[i].b, &contact))) continue;
        fold_words(&contact, sizeof contact);
        seen.contacts++;
    }
}

static void play_frames(aabb2d_world *world) {
    for (int frame = 0; frame < FRAMES / 2; frame++) {
        move_platforms(world, frame);
        for (int i = 0; i < HERO_COUNT; i++) move_hero(world, &game.heroes[i]);
        for (int i = frame % 2; i < ACTOR_COUNT; i += 2) move_actor(world, game.actors[i]);
        change_level(world);
        update_world(world);
        ask_world(world, game.heroes[frame % HERO_COUNT].id);
        if (frame % 4 == 0) fold_pairs(world);
        if (frame % 10 == 0) fold_wide(aabb2d_world_hash(world));
        if (frame % 50 == 49) draw_world(world);
    }
    require(aabb2d_validate(world), "a valid world");
}

void run_game(void) {
    static AABB2D_WORLD_MEMORY(first, FIRST_CAPACITY);
    static AABB2D_WORLD_MEMORY(grown, GROWN_CAPACITY);
    aabb2d_world_desc desc = {.max_colliders = FIRST_CAPACITY, .gravity = {0, 900}};
    aabb2d_world *world = aabb2d_world_init(&first, aabb2d_world_size(&desc), &desc);
    build_level(world, &game);
    play_frames(world);
    end_stage("game");

    desc.max_colliders = GROWN_CAPACITY;
    world = aabb2d_world_grow(world, &grown, sizeof grown, &desc);
    require(aabb2d_rebind_tilemap(world, game.map, game.cells, NULL), "a grown world");
    fold(aabb2d_set_gravity(world, (aabb2d_vec){-41.3f, 777.7f}));
    play_frames(world);
    end_stage("grown");

    require(seen.landings >= 20 && seen.blocked_moves >= 100, "landings and blocked moves");
    require(seen.pushes >= 20 && seen.crushes > 0, "pushes and crushes");
    require(seen.enters >= 100 && seen.exits >= 100 && seen.contacts >= 20, "events and contacts");
    require(seen.sleepers > 0 && seen.refusals > 0, "sleep and refusals");
}
