/* With has_simultaneous_moves, triggers are swept by relative motion, whatever the order of the moves. */
#include "motion.h"
#include "oracle.h"

#include <math.h>

static aabb2d_world *simultaneous_world(int max_colliders) {
    return fresh_world_from(&(aabb2d_world_desc){.max_colliders = max_colliders, .has_simultaneous_moves = true});
}

/* ---- Against a brute-force model ---- */

enum { PLAYERS = 4, BULLETS = 20, POSTS = 4, THINGS = PLAYERS + BULLETS + POSTS, ARENA = 80, FRAMES = 20 };

/* Players are solid, and pass through each other. Bullets are triggers, as are posts, which stand still. */
typedef struct thing {
    aabb2d_id id;
    aabb2d_collider_desc desc; /* its position is where it began the frame */
    aabb2d_vec delta;
    bool has_detoured;
} thing;

typedef struct model {
    rng random;
    aabb2d_world *world;
    float rate;
    thing things[THINGS];
    bool is_open[THINGS][THINGS];
    int entries;
} model;

static void add_thing(model *m, int index, bool are_bullets_bodies) {
    aabb2d_collider_desc *desc = &m->things[index].desc;
    const bool is_player = index < PLAYERS, is_post = index >= PLAYERS + BULLETS;
    const int32_t moved_kind = is_player || index % 2 ? AABB2D_KIND_ACTOR : AABB2D_KIND_PLATFORM;
    desc->kind = is_post ? AABB2D_KIND_STATIC : !is_player && are_bullets_bodies ? AABB2D_KIND_BODY : moved_kind;
    desc->shape = random_figure(&m->random, is_player ? 8 : 3);
    desc->position = random_heading(&m->random, rng_float(&m->random, 0, ARENA));
    desc->is_trigger = !is_player;
    desc->group = is_player;
    m->things[index].id = aabb2d_add(m->world, desc);
}

/* Moves one thing by 8 or 20, sometimes by way of a detour, which counts only for what is static. */
static void move_thing(model *m, thing *t) {
    t->has_detoured = false;
    if (t->desc.kind == AABB2D_KIND_STATIC) return;
    aabb2d_vec delta = random_heading(&m->random, t->desc.is_trigger ? 20 : 8);
    if (length_of(moved_by(t->desc.position, delta, 1)) > ARENA) delta = vec(-delta.x, -delta.y);
    if (rng_one_in(&m->random, 8)) return;
    if (t->desc.kind == AABB2D_KIND_BODY) {
        aabb2d_set_velocity(m->world, t->id, moved_by(vec(0, 0), delta, m->rate));
        return;
    }
    if (rng_one_in(&m->random, 4)) {
        const aabb2d_vec detour = random_heading(&m->random, 30);
        aabb2d_move(m->world, t->id, detour, NULL);
        delta = moved_by(delta, detour, -1);
        t->has_detoured = true;
    }
    aabb2d_move(m->world, t->id, delta, NULL);
}

TEST pair_agrees(model *m, int i, int k) {
    const thing *p = &m->things[i], *q = &m->things[k];
    const aabb2d_shape *a = &p->desc.shape, *b = &q->desc.shape;
    const aabb2d_vec from = p->desc.position, to = q->desc.position, closing = moved_by(p->delta, q->delta, -1);
    const bool was_open = m->is_open[i][k];
    const int enters = count_events(m->world, AABB2D_EVENT_ENTER, p->id, q->id);
    const int exits = count_events(m->world, AABB2D_EVENT_EXIT, p->id, q->id);
    m->is_open[i][k] = was_open + enters - exits > 0;
    const bool has_post = p->desc.kind == AABB2D_KIND_STATIC || q->desc.kind == AABB2D_KIND_STATIC;
    if (has_post && (p->has_detoured || q->has_detoured)) PASS();
    const bool are_far = length_of(moved_by(from, to, -1)) > length_of(closing) + 12;
    if (are_far || (!p->desc.is_trigger && !q->desc.is_trigger) ||
        (p->desc.kind == AABB2D_KIND_STATIC && q->desc.kind == AABB2D_KIND_STATIC)) {
        ASSERT_EQ_FMT(0, enters + exits, "%d");
        PASS();
    }

    const long double least = oracle_path_distance(a, from, closing, b, to);
    const long double last = oracle_distance_at(a, from, closing, 1, b, to);
    if (skips(fabsl(least) < 0.02L || fabsl(last) < 0.02L, 2, "a graze")) PASS();
    ASSERT_EQ_FMT(least < 0 && !was_open, enters, "%d");
    ASSERT_EQ_FMT((least < 0 || was_open) && last > 0, exits, "%d");
    if (enters == 0 || oracle_distance(a, from, b, to) < 0.02L) PASS();

    const aabb2d_event *event = find_event(m->world, AABB2D_EVENT_ENTER, p->id, q->id);
    const double approach = (event->a == p->id ? -1 : 1) * dot_of(closing, event->normal);
    m->entries++;
    ASSERT_NEAR(0, (double)oracle_distance_at(a, from, closing, event->time, b, to), 0.03);
    ASSERT_NEAR(0, (double)oracle_point_distance(a, moved_by(from, p->delta, event->time), event->point), 0.05);
    ASSERT_NEAR(0, (double)oracle_point_distance(b, moved_by(to, q->delta, event->time), event->point), 0.05);
    ASSERT_NEAR(approach, event->speed / m->rate, 0.05);
    PASS();
}

TEST frame_agrees(model *m, bool has_moves) {
    const int first = rng_int(&m->random, 0, THINGS - 1), stride = rng_one_in(&m->random, 2) ? 1 : THINGS - 1;
    for (int i = 0; i < THINGS && has_moves; i++) move_thing(m, &m->things[(first + i * stride) % THINGS]);
    aabb2d_update(m->world, 1 / m->rate);
    for (thing *t = m->things; t < m->things + THINGS; t++)
        t->delta = moved_by(aabb2d_position(m->world, t->id), t->desc.position, -1);
    for (int i = 0; i < THINGS; i++) {
        for (int k = 0; k < i; k++) CHECK_CALL(pair_agrees(m, i, k));
    }
    for (thing *t = m->things; t < m->things + THINGS; t++) t->desc.position = aabb2d_position(m->world, t->id);
    PASS();
}

TEST events_equal_the_models(uint64_t seed, bool are_bullets_bodies) {
    model m = {.random = {seed}, .world = simultaneous_world(THINGS), .rate = frame_rate(seed)};
    for (int i = 0; i < THINGS; i++) add_thing(&m, seed % 3 ? i : THINGS - 1 - i, are_bullets_bodies);
    for (int frame = 0; frame < FRAMES; frame++) CHECK_CALL(frame_agrees(&m, frame > 0));
    ASSERT(m.entries > FRAMES);
    ASSERT_STR_EQ("", last_refusal());
    ASSERT(aabb2d_validate(m.world));
    PASS();
}

TEST moved_bullets_agree(uint64_t seed) { return events_equal_the_models(seed, false); }
TEST flying_bullets_agree(uint64_t seed) { return events_equal_the_models(seed, true); }
TEST players_and_bullets_meet_as_in_the_model(void) { return for_each_seed(moved_bullets_agree, 8); }
TEST so_they_do_when_the_bullets_are_bodies(void) { return for_each_seed(flying_bullets_agree, 4); }

/* ---- Cases ---- */

static aabb2d_id add_bullet(aabb2d_world *world, float x, float y) {
    return aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR,
                                                     .shape = aabb2d_shape_rect(-1, -1, 2, 2),
                                                     .position = {x, y},
                                                     .is_trigger = true});
}

static int count_hits(aabb2d_world *world) {
    aabb2d_update(world, FRAME);
    return count_events(world, AABB2D_EVENT_ENTER, 0, 0);
}

/* The player goes down from y = 0 to 40. The bullet crosses its column, at this height, half way through the frame. */
static int count_crossings(bool is_simultaneous, float y) {
    aabb2d_world *world =
        fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .has_simultaneous_moves = is_simultaneous});
    aabb2d_character player = {.id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 8, 8)};
    const aabb2d_id bullet = add_bullet(world, -46, y);
    aabb2d_move_character(world, &player, vec(0, 40));
    aabb2d_move(world, bullet, vec(100, 0), NULL);
    return count_hits(world);
}

TEST without_the_option_moves_still_take_turns(void) {
    ASSERT_EQ(1, count_crossings(true, 24));
    ASSERT_EQ(0, count_crossings(true, 44));
    ASSERT_EQ(0, count_crossings(false, 24));
    ASSERT_EQ(1, count_crossings(false, 44));
    PASS();
}

TEST a_teleport_is_not_swept_but_a_move_after_it_is(void) {
    aabb2d_world *world = simultaneous_world(4);
    const aabb2d_id skipped = add_box(world, AABB2D_KIND_ACTOR, 50, -4, 8, 8);
    const aabb2d_id struck = add_box(world, AABB2D_KIND_ACTOR, 150, -4, 8, 8);
    const aabb2d_id bullet = add_bullet(world, 0, 0);
    ASSERT_EQ(0, count_hits(world));
    aabb2d_set_position(world, bullet, vec(200, 0));
    ASSERT_EQ(0, count_hits(world));
    aabb2d_set_position(world, bullet, vec(0, 0));
    aabb2d_set_position(world, bullet, vec(100, 0));
    aabb2d_move(world, bullet, vec(100, 0), NULL);
    ASSERT_EQ(1, count_hits(world));
    ASSERT(find_event(world, AABB2D_EVENT_ENTER, bullet, struck) &&
           !find_event(world, AABB2D_EVENT_ENTER, bullet, skipped));
    PASS();
}

TEST a_dry_run_and_a_move_of_an_earlier_frame_are_not_swept(void) {
    aabb2d_world *world = simultaneous_world(4);
    const aabb2d_id bullet = add_bullet(world, 0, 0);
    aabb2d_move(world, bullet, vec(100, 0), NULL);
    ASSERT_EQ(0, count_hits(world));
    add_box(world, AABB2D_KIND_ACTOR, 50, -4, 8, 8);
    aabb2d_move(world, bullet, vec(-100, 0), &(aabb2d_move_desc){.is_dry_run = true});
    ASSERT_EQ(0, count_hits(world));
    PASS();
}

TEST a_carry_is_a_move_too(void) {
    aabb2d_world *world = simultaneous_world(4);
    const aabb2d_id cart = add_box(world, AABB2D_KIND_PLATFORM, -20, 16, 56, 8);
    const aabb2d_id rider = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 16, 16);
    const aabb2d_id escort = add_bullet(world, 24, 8), dart = add_bullet(world, 58, -22);
    aabb2d_move(world, cart, vec(100, 0), NULL);
    aabb2d_move(world, escort, vec(100, 0), NULL);
    aabb2d_move(world, dart, vec(0, 50), NULL);
    aabb2d_update(world, FRAME);
    ASSERT_EQ(0, count_events(world, AABB2D_EVENT_ENTER, rider, escort));
    ASSERT_EQ(1, count_events(world, AABB2D_EVENT_ENTER, rider, dart));
    PASS();
}

TEST a_wall_still_stops_a_move_and_is_swept_by_a_bullet(void) {
    static const uint8_t cell = 1;
    aabb2d_world *world = simultaneous_world(4);
    const aabb2d_id wall = aabb2d_add_tilemap(
        world,
        &(aabb2d_tilemap_desc){.cells = &cell, .columns = 1, .rows = 1, .tile_size = {4, 64}, .position = {40, 0}});
    const aabb2d_id player = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 8, 8), bullet = add_bullet(world, 0, 50);
    add_bullet(world, 60, 4);
    ASSERT_VEC_EQ(32, 0, aabb2d_move(world, player, vec(100, 0), NULL).position);
    aabb2d_move(world, bullet, vec(100, 0), NULL);
    ASSERT_EQ(1, count_hits(world));
    ASSERT(find_event(world, AABB2D_EVENT_ENTER, bullet, wall));
    PASS();
}

TEST a_snapshot_between_a_move_and_the_update_keeps_the_move(void) {
    static AABB2D_WORLD_MEMORY(now, 4), saved;
    const aabb2d_world_desc desc = {.max_colliders = 4, .has_simultaneous_moves = true};
    aabb2d_world *world = aabb2d_world_init(&now, sizeof now, &desc);
    ASSERT(world != NULL);
    add_box(world, AABB2D_KIND_ACTOR, 50, -4, 8, 8);
    aabb2d_move(world, add_bullet(world, 0, 0), vec(100, 0), NULL);
    saved = now;
    ASSERT_EQ(1, count_hits(world));
    ASSERT_EQ(1, count_hits((aabb2d_world *)&saved));
    ASSERT_EQ(aabb2d_world_hash(world), aabb2d_world_hash((aabb2d_world *)&saved));
    PASS();
}

SUITE(simultaneous) {
    RUN_TEST(players_and_bullets_meet_as_in_the_model);
    RUN_TEST(so_they_do_when_the_bullets_are_bodies);
    RUN_TEST(without_the_option_moves_still_take_turns);
    RUN_TEST(a_teleport_is_not_swept_but_a_move_after_it_is);
    RUN_TEST(a_dry_run_and_a_move_of_an_earlier_frame_are_not_swept);
    RUN_TEST(a_carry_is_a_move_too);
    RUN_TEST(a_wall_still_stops_a_move_and_is_swept_by_a_bullet);
    RUN_TEST(a_snapshot_between_a_move_and_the_update_keeps_the_move);
}
