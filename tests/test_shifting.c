/* Shifting the origin is not motion. Most scenes are played in two worlds, of which one is shifted as it goes. */
#include "random.h"
#include "twins.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define DT (1.0f / 64)

typedef struct scene {
    aabb2d_world *world;
    aabb2d_character hero;
    aabb2d_id mover; /* a platform, or an actor that carries */
    aabb2d_vec delta;
    float turn, walk;
} scene;

/* Builds a scene about a place. */
typedef void scene_builder(scene *out, aabb2d_vec at);

static aabb2d_vec sum(aabb2d_vec a, aabb2d_vec b) { return vec(a.x + b.x, a.y + b.y); }

static aabb2d_id add_at(scene *out, aabb2d_vec at, float x, float y, aabb2d_collider_desc desc) {
    desc.position = sum(at, vec(x, y));
    return aabb2d_add(out->world, &desc);
}

static aabb2d_collider_desc slab(int32_t kind, float width, float height) { /* placed by the middle of its base */
    return (aabb2d_collider_desc){
        .kind = kind, .shape = aabb2d_shape_rect(-width / 2, -height, width, height), .material.friction = 1};
}

static void add_hero(scene *out, aabb2d_vec at, float x, float y) {
    aabb2d_collider_desc desc = slab(AABB2D_KIND_ACTOR, 12, 16);
    desc.reports_touches = true;
    out->hero.id = add_at(out, at, x, y, desc);
}

static void in_a_corner(scene *out, aabb2d_vec at) {
    aabb2d_collider_desc zone = slab(AABB2D_KIND_STATIC, 100, 40), crate = slab(AABB2D_KIND_BODY, 16, 16);
    zone.is_trigger = crate.reports_touches = true;
    add_at(out, at, 0, 16, slab(AABB2D_KIND_STATIC, 400, 16));
    add_at(out, at, 14, 0, slab(AABB2D_KIND_STATIC, 16, 64));
    add_at(out, at, 0, -16, slab(AABB2D_KIND_STATIC, 12, 16));
    add_at(out, at, -20, 0, zone);
    for (int i = 0; i < 3; i++) add_at(out, at, -60, -16 * (float)i, crate);
    add_hero(out, at, 0, 0);
    out->walk = 32;
}

static void on_a_platform(scene *out, aabb2d_vec at) {
    out->mover = add_at(out, at, 0, 8, slab(AABB2D_KIND_PLATFORM, 200, 8));
    out->delta = vec(0.75f, -0.25f);
    add_at(out, at, 50, 0, slab(AABB2D_KIND_BODY, 16, 16));
    add_hero(out, at, 0, 0);
    out->hero.inherits_floor_velocity = true;
}

static void in_whole_pixels(scene *out, aabb2d_vec at) {
    on_a_platform(out, at);
    out->hero.is_whole_pixel = true;
    out->walk = -21;
}

static void on_an_actor(scene *out, aabb2d_vec at) {
    out->mover = add_at(out, at, 0, 8, slab(AABB2D_KIND_ACTOR, 100, 8));
    out->delta = vec(-0.5f, 0);
    add_hero(out, at, 0, 0);
}

static void on_a_body(scene *out, aabb2d_vec at) {
    aabb2d_collider_desc raft = slab(AABB2D_KIND_BODY, 300, 8);
    raft.body = (aabb2d_body_desc){.velocity = {32, 0}, .gravity_scale = AABB2D_NONE};
    add_at(out, at, 0, 8, raft);
    add_hero(out, at, 0, 0);
}

static void by_a_moving_wall(scene *out, aabb2d_vec at) {
    out->mover = add_at(out, at, 14, 200, slab(AABB2D_KIND_PLATFORM, 16, 4000));
    out->delta = vec(0, -0.5f);
    add_at(out, at, -20, 16, slab(AABB2D_KIND_STATIC, 48, 16));
    add_hero(out, at, 0, 0);
    out->walk = 32;
}

static void on_a_turning_child(scene *out, aabb2d_vec at) {
    aabb2d_collider_desc aura = slab(AABB2D_KIND_STATIC, 150, 50);
    aura.is_trigger = true;
    out->mover = add_at(out, at, -100, 8, slab(AABB2D_KIND_PLATFORM, 8, 8));
    const aabb2d_id deck = add_at(out, at, 0, 8, slab(AABB2D_KIND_PLATFORM, 120, 8));
    aabb2d_attach(out->world, deck, out->mover);
    aabb2d_attach(out->world, add_at(out, at, 0, 10, aura), deck);
    out->delta = vec(0.25f, 0);
    out->turn = -1.0f / 512;
    add_hero(out, at, 0, 0);
}

static void on_tiles(scene *out, aabb2d_vec at) {
    static const uint8_t cells[3][10] = {
        {0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, {0, 0, 5, 5, 5, 2, 1, 1, 1, 1}, {1, 1, 1, 1, 6, 1, 1, 1, 1, 1}};
    aabb2d_add_tilemap(out->world, &(aabb2d_tilemap_desc){.cells = cells,
                                                          .columns = 10,
                                                          .rows = 3,
                                                          .tile_size = {16, 16},
                                                          .position = sum(at, vec(-48, -32)),
                                                          .tiles = fair_tiles,
                                                          .tile_count = FAIR_TILE_COUNT});
    add_at(out, at, -36, 0, slab(AABB2D_KIND_BODY, 12, 12));
    add_hero(out, at, -7, 0);
    out->walk = 60;
}

static void on_a_slope(scene *out, aabb2d_vec at) {
    static const aabb2d_vec hill[] = {{-200, 60}, {-100, 25}, {100, -25}, {200, 60}};
    aabb2d_collider_desc ball = slab(AABB2D_KIND_ACTOR, 0, 0);
    ball.shape = aabb2d_shape_circle(0, 0, 8);
    aabb2d_add_outline(out->world, &(aabb2d_collider_desc){.position = at, .material.friction = 1}, hill, 4, true);
    add_at(out, at, -60, 12, slab(AABB2D_KIND_BODY, 16, 16));
    out->hero.id = add_at(out, at, 0, -9, ball);
    out->walk = 30;
}

static void dropping_through(scene *out, aabb2d_vec at) {
    aabb2d_collider_desc ledge = slab(AABB2D_KIND_STATIC, 100, 8);
    ledge.one_way = vec(0, -1);
    for (int i = 0; i < 6; i++) add_at(out, at, 0, 8 + 21 * (float)i, ledge);
    add_hero(out, at, 0, 0);
}

/* -- Playing two worlds side by side */

typedef struct pair_of_scenes {
    scene still, shifted;
    aabb2d_vec offset;
    double tolerance;
} pair_of_scenes;

static scene built(scene_builder *build, aabb2d_vec at) {
    scene out = {.world = another_world((aabb2d_world_desc){.max_colliders = 16, .gravity = {0, 512}})};
    build(&out, at);
    return out;
}

static void play_step(scene *out, int step) {
    if (step % 3 == 0 && out->mover)
        aabb2d_move(out->world, out->mover, out->delta, &(aabb2d_move_desc){.turn = out->turn, .carries_riders = true});
    if (step % 3 == 1) {
        out->hero.velocity = vec(out->walk, out->hero.velocity.y + 8);
        if (step % 75 == 31) out->hero.drops_through = true;
        aabb2d_move_and_slide(out->world, &out->hero, DT);
    }
    if (step % 3 == 2) aabb2d_update(out->world, DT);
}

static enum greatest_test_res heroes_agree(const aabb2d_character *a, const aabb2d_character *b, double tolerance) {
    ASSERT(a->on_floor == b->on_floor && a->on_wall == b->on_wall && a->on_ceiling == b->on_ceiling);
    ASSERT(a->just_landed == b->just_landed && a->drops_through == b->drops_through && !b->is_stuck && !b->was_crushed);
    ASSERT(a->floor_hit.id == b->floor_hit.id && a->wall_hit.id == b->wall_hit.id && a->air_time == b->air_time);
    ASSERT_VEC_NEAR(a->velocity.x, a->velocity.y, b->velocity, tolerance / DT);
    ASSERT_VEC_NEAR(a->real_velocity.x, a->real_velocity.y, b->real_velocity, tolerance / DT);
    ASSERT_VEC_NEAR(a->floor_velocity.x, a->floor_velocity.y, b->floor_velocity, tolerance / DT);
    ASSERT_VEC_NEAR(a->wall_velocity.x, a->wall_velocity.y, b->wall_velocity, tolerance / DT);
    ASSERT_VEC_NEAR(a->ceiling_velocity.x, a->ceiling_velocity.y, b->ceiling_velocity, tolerance / DT);
    ASSERT_VEC_NEAR(a->remainder.x, a->remainder.y, b->remainder, tolerance);
    PASS();
}

static enum greatest_test_res worlds_agree(const pair_of_scenes *pair) {
    const aabb2d_world *a = pair->still.world, *b = pair->shifted.world;
    aabb2d_id ids[16];
    for (int i = aabb2d_colliders(a, ids, 16, NULL); i-- > 0;) {
        const aabb2d_vec at = aabb2d_position(a, ids[i]);
        ASSERT_VEC_NEAR((double)at.x + pair->offset.x, (double)at.y + pair->offset.y, aabb2d_position(b, ids[i]),
                        pair->tolerance);
        ASSERT_EQ(aabb2d_angle(a, ids[i]), aabb2d_angle(b, ids[i]));
    }
    int count = 0, shifted_count = 0;
    const aabb2d_event *events = aabb2d_events(a, &count), *shifted = aabb2d_events(b, &shifted_count);
    ASSERT_EQ(count, shifted_count);
    for (int i = 0; i < count; i++) {
        ASSERT_MEM_EQ(&events[i], &shifted[i], offsetof(aabb2d_event, normal));
        ASSERT_NEAR(events[i].speed, shifted[i].speed, pair->tolerance / DT);
    }
    ASSERT_EQ(aabb2d_world_stats(a).sleeping_bodies, aabb2d_world_stats(b).sleeping_bodies);
    ASSERT_EQ(aabb2d_world_stats(a).contacts.used, aabb2d_world_stats(b).contacts.used);
    ASSERT(aabb2d_validate(b));
    return heroes_agree(&pair->still.hero, &pair->shifted.hero, pair->tolerance);
}

/* Every fourth step, so before each part of a frame in turn, a shift takes the scene to the next of these places. */
static enum greatest_test_res is_unmoved_by_shifts(scene_builder *build, double tolerance, scene *last) {
    static const aabb2d_vec places[] = {{1000, -500}, {-333, 77}, {-332, 77}, {0, 0}, {0, 2047}};
    forget_twins();
    pair_of_scenes pair = {built(build, vec(0, 0)), built(build, vec(0, 0)), {0, 0}, tolerance};
    for (int step = 0; step < 300; step++) {
        const aabb2d_vec place = places[step / 4 % 5];
        ASSERT(aabb2d_shift_origin(pair.shifted.world, vec(place.x - pair.offset.x, place.y - pair.offset.y)));
        pair.offset = place;
        play_step(&pair.still, step);
        play_step(&pair.shifted, step);
        const enum greatest_test_res verdict = worlds_agree(&pair);
        if (verdict != GREATEST_TEST_RES_PASS) printf("  in step %d\n", step);
        CHECK_CALL(verdict);
    }
    ASSERT_STR_EQ("", last_refusal());
    *last = pair.shifted;
    PASS();
}

#define ROUNDING 0.02 /* what 100 frames of floats at 2,000 may add up to */

TEST a_cornered_hero_keeps_its_flags_and_a_stack_falls_asleep_on_time(void) {
    scene last;
    CHECK_CALL(is_unmoved_by_shifts(in_a_corner, 0.001, &last));
    ASSERT(last.hero.on_floor && last.hero.on_wall && last.hero.on_ceiling);
    ASSERT_EQ(3, aabb2d_world_stats(last.world).sleeping_bodies);
    PASS();
}

TEST a_platform_gives_the_same_floor_velocity(void) {
    scene last;
    CHECK_CALL(is_unmoved_by_shifts(on_a_platform, ROUNDING, &last));
    ASSERT_VEC_EQ(48, -16, last.hero.floor_velocity);
    PASS();
}

TEST so_does_an_actor(void) {
    scene last;
    CHECK_CALL(is_unmoved_by_shifts(on_an_actor, 0, &last));
    ASSERT_VEC_EQ(-32, 0, last.hero.floor_velocity);
    PASS();
}

TEST so_does_a_body(void) {
    scene last;
    CHECK_CALL(is_unmoved_by_shifts(on_a_body, 0, &last));
    ASSERT_VEC_EQ(32, 0, last.hero.floor_velocity);
    PASS();
}

TEST a_wall_gives_the_same_wall_velocity(void) {
    scene last;
    CHECK_CALL(is_unmoved_by_shifts(by_a_moving_wall, 0, &last));
    ASSERT_VEC_EQ(0, -32, last.hero.wall_velocity);
    PASS();
}

TEST whole_pixels_stay_whole_and_keep_their_fraction(void) {
    scene last;
    CHECK_CALL(is_unmoved_by_shifts(in_whole_pixels, ROUNDING, &last));
    const aabb2d_vec at = aabb2d_position(last.world, last.hero.id);
    ASSERT_VEC_EQ(floorf(at.x), floorf(at.y), at);
    PASS();
}

TEST children_keep_their_places_and_their_riders(void) {
    scene last;
    CHECK_CALL(is_unmoved_by_shifts(on_a_turning_child, ROUNDING, &last));
    ASSERT(last.hero.on_floor && aabb2d_parent(last.world, last.hero.floor_hit.id) == last.mover);
    ASSERT(last.hero.floor_velocity.y < -5);
    PASS();
}

TEST tiles_give_the_same_cells_and_leave_their_sleepers_asleep(void) {
    scene last;
    CHECK_CALL(is_unmoved_by_shifts(on_tiles, ROUNDING, &last));
    ASSERT(last.hero.on_floor && last.hero.floor_hit.cell_y == 1);
    ASSERT_EQ(1, aabb2d_world_stats(last.world).sleeping_bodies);
    PASS();
}

TEST a_slope_keeps_its_walker_and_its_sleeper(void) {
    scene last;
    CHECK_CALL(is_unmoved_by_shifts(on_a_slope, ROUNDING, &last));
    ASSERT(last.hero.on_floor && aabb2d_world_stats(last.world).sleeping_bodies == 1);
    PASS();
}

TEST a_drop_through_a_ledge_goes_on_to_the_next_and_no_farther(void) {
    scene last;
    CHECK_CALL(is_unmoved_by_shifts(dropping_through, 0, &last));
    ASSERT(aabb2d_position(last.world, last.hero.id).y > 2047 + 60);
    PASS();
}

/* -- One long shift, of a scene at rest */

static enum greatest_test_res rests_through(scene_builder *build, aabb2d_vec from, aabb2d_vec to) {
    forget_twins();
    scene rest = built(build, from);
    for (int step = 0; step < 240; step++) {
        if (step == 120) rest.walk = 0;
        play_step(&rest, step);
    }
    const aabb2d_character before = rest.hero;
    const aabb2d_stats stats = aabb2d_world_stats(rest.world);
    ASSERT(before.on_floor && stats.sleeping_bodies > 0);
    ASSERT(aabb2d_shift_origin(rest.world, vec(to.x - from.x, to.y - from.y)));
    for (int step = 0; step < 30; step++) {
        int count = 0;
        play_step(&rest, step);
        aabb2d_events(rest.world, &count);
        ASSERT_EQ(0, count);
        ASSERT_EQ(stats.sleeping_bodies, aabb2d_world_stats(rest.world).sleeping_bodies);
        ASSERT_EQ(stats.contacts.used, aabb2d_world_stats(rest.world).contacts.used);
        ASSERT(rest.hero.on_floor && !rest.hero.just_landed && !rest.hero.is_stuck);
        ASSERT(rest.hero.on_wall == before.on_wall && rest.hero.on_ceiling == before.on_ceiling);
        ASSERT_VEC_EQ(before.floor_velocity.x, before.floor_velocity.y, rest.hero.floor_velocity);
    }
    PASS();
}

static aabb2d_vec any_far_place(uint64_t seed) {
    rng random = {seed};
    const int most = seed % 2 ? 120000 : 5000; /* 10,000 sizes */
    const int x = rng_int(&random, -most, most);
    return vec((float)x, (float)rng_int(&random, -most, most));
}

static scene_builder *const resting_scenes[] = {in_a_corner, on_tiles, on_a_slope};

TEST rests_toward(uint64_t seed) { return rests_through(resting_scenes[seed % 3], any_far_place(seed), vec(0, 0)); }
TEST rests_away(uint64_t seed) { return rests_through(resting_scenes[seed % 3], vec(0, 0), any_far_place(seed)); }

TEST what_rests_far_out_still_rests_when_shifted_to_the_origin(void) { return for_each_seed(rests_toward, 60); }
TEST what_rests_at_the_origin_still_rests_when_shifted_far_out(void) { return for_each_seed(rests_away, 60); }

/* -- What it changes */

TEST it_adds_to_every_position_and_event_point_and_queries_follow(void) {
    const fair game = played_fair(1, FAIR_EVERYTHING, 30 * FAIR_STEPS);
    const aabb2d_vec by = {-700, 300};
    fair old;
    CHECK_CALL(load_twin(&game, another_world(fair_desc(1)), &old));
    ASSERT(aabb2d_shift_origin(game.world, by) && aabb2d_validate(game.world));
    aabb2d_id ids[FAIR_COLLIDERS];
    for (int i = aabb2d_colliders(game.world, ids, FAIR_COLLIDERS, NULL); i-- > 0;) {
        const aabb2d_vec expected = sum(aabb2d_position(old.world, ids[i]), by);
        ASSERT_VEC_EQ(expected.x, expected.y, aabb2d_position(game.world, ids[i]));
    }
    aabb2d_event before[64], after[64];
    const int count = aabb2d_contacts(old.world, 0, before, 64, NULL);
    ASSERT(count > 0 && count == aabb2d_contacts(game.world, 0, after, 64, NULL));
    for (int i = 0; i < count; i++)
        ASSERT_VEC_NEAR(before[i].point.x + by.x, before[i].point.y + by.y, after[i].point, 1e-4);
    aabb2d_hit hit;
    ASSERT(aabb2d_cast_ray(game.world, sum(vec(500, -300), by), vec(0, 400), NULL, &hit));
    ASSERT_EQ(fair_find(game.world, FAIR_FLOOR), hit.id);
    ASSERT_VEC_NEAR(-200, 300, hit.point, 1e-4);
    PASS();
}

TEST a_sweep_before_a_shift_is_published_at_the_shifted_point(void) {
    aabb2d_world *world = fresh_world(4);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(50, -20, 2, 40), .is_trigger = true});
    aabb2d_move(world, add_box(world, AABB2D_KIND_ACTOR, 0, 0, 10, 10), vec(160, 0), NULL);
    ASSERT(aabb2d_shift_origin(world, vec(1000, 0)));
    aabb2d_update(world, 1);
    int count = 0;
    const aabb2d_event *events = aabb2d_events(world, &count);
    ASSERT_EQ(2, count);
    ASSERT_VEC_NEAR(1050, 5, events[0].point, 0.01);
    ASSERT_NEAR(160, events[0].speed, 0.01);
    ASSERT(aabb2d_shift_origin(world, vec(0, -100)));
    ASSERT_VEC_NEAR(1050, -95, aabb2d_events(world, NULL)[1].point, 0.01);
    PASS();
}

TEST a_sleeper_whose_cell_was_dug_out_before_a_shift_still_wakes(void) {
    uint8_t cell = 1;
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .gravity = {0, 512}});
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = &cell, .columns = 1, .rows = 1, .tile_size = {16, 16}});
    const aabb2d_id crate = add_box(world, AABB2D_KIND_BODY, 4, -8, 8, 8);
    for (int frame = 0; frame < 60; frame++) aabb2d_update(world, DT);
    cell = 0;
    ASSERT(aabb2d_shift_origin(world, vec(64, 0)) && aabb2d_is_asleep(world, crate));
    for (int frame = 0; frame < 20; frame++) aabb2d_update(world, DT);
    ASSERT(aabb2d_position(world, crate).y > 0);
    PASS();
}

TEST a_walk_at_a_million_is_exact_once_it_is_shifted_home(void) {
    aabb2d_world *world = fresh_world(4);
    add_box(world, AABB2D_KIND_STATIC, 1e6f - 50, 16, 500, 16);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 1e6f + 0.0625f, 0, 16, 16)};
    ASSERT(aabb2d_shift_origin(world, vec(-1e6f, 0)));
    ASSERT_VEC_EQ(0.0625, 0, aabb2d_position(world, hero.id));
    for (int frame = 0; frame < 1000; frame++) aabb2d_move_character(world, &hero, vec(0.2f, 1));
    ASSERT_VEC_NEAR(200.0625, 0, aabb2d_position(world, hero.id), 0.01);
    PASS();
}

static int32_t try_to_shift(const aabb2d_world *world, const aabb2d_item *obstacle, void *context) {
    (void)world, (void)obstacle;
    aabb2d_shift_origin(context, vec(1, 0));
    return AABB2D_RESPONSE_STOP;
}

TEST a_bad_shift_is_refused_and_a_zero_one_is_nothing(void) {
    const fair game = played_fair(1, FAIR_EVERYTHING, 30 * FAIR_STEPS);
    aabb2d_world *world = game.world;
    aabb2d_add(world, &(aabb2d_collider_desc){
                          .shape = aabb2d_shape_rect(0, 0, 1, 1), .position = {0, 1.5e9f}, .is_disabled = true});
    const saved before = save_of(world);
    ASSERT_REFUSED(!aabb2d_shift_origin(NULL, vec(1, 1)), "aabb2d_shift_origin:", "NULL");
    ASSERT_REFUSED(!aabb2d_shift_origin(world, vec(NAN, 0)), "aabb2d_shift_origin:", "NaN");
    ASSERT_REFUSED(!aabb2d_shift_origin(world, vec(0, -INFINITY)), "aabb2d_shift_origin:", "infinite");
    ASSERT_REFUSED(!aabb2d_shift_origin(world, vec(0, 1e9f)), "aabb2d_shift_origin:", "AABB2D_MAX_COORDINATE");
    ASSERT(strstr(aabb2d_last_error(world), "aabb2d_shift_origin:") != NULL);
    ASSERT(aabb2d_shift_origin(world, vec(0, 0)));
    ASSERT(are_same_bytes(before, save_of(world)));
    aabb2d_move(world, game.heroes[0].id, vec(0, 500), &(aabb2d_move_desc){.respond = try_to_shift, .context = world});
    ASSERT(strstr(last_refusal(), "aabb2d_shift_origin:") && strstr(last_refusal(), "callback"));
    ASSERT_VEC_EQ(0, 0, aabb2d_position(world, fair_find(world, FAIR_FLOOR)));
    PASS();
}

SUITE(shifting) {
    RUN_TEST(a_cornered_hero_keeps_its_flags_and_a_stack_falls_asleep_on_time);
    RUN_TEST(a_platform_gives_the_same_floor_velocity);
    RUN_TEST(so_does_an_actor);
    RUN_TEST(so_does_a_body);
    RUN_TEST(a_wall_gives_the_same_wall_velocity);
    RUN_TEST(whole_pixels_stay_whole_and_keep_their_fraction);
    RUN_TEST(children_keep_their_places_and_their_riders);
    RUN_TEST(tiles_give_the_same_cells_and_leave_their_sleepers_asleep);
    RUN_TEST(a_slope_keeps_its_walker_and_its_sleeper);
    RUN_TEST(a_drop_through_a_ledge_goes_on_to_the_next_and_no_farther);
    RUN_TEST(what_rests_far_out_still_rests_when_shifted_to_the_origin);
    RUN_TEST(what_rests_at_the_origin_still_rests_when_shifted_far_out);
    RUN_TEST(it_adds_to_every_position_and_event_point_and_queries_follow);
    RUN_TEST(a_sweep_before_a_shift_is_published_at_the_shifted_point);
    RUN_TEST(a_sleeper_whose_cell_was_dug_out_before_a_shift_still_wakes);
    RUN_TEST(a_walk_at_a_million_is_exact_once_it_is_shifted_home);
    RUN_TEST(a_bad_shift_is_refused_and_a_zero_one_is_nothing);
}
