/* A refused move, character step or test of fit says why, and changes nothing. */
#include "fixture.h"

#include <math.h>
#include <string.h>

typedef struct room {
    aabb2d_world *world;
    aabb2d_id ground, platform, actor, body, disabled, stale;
    uint64_t hash;
} room;

static room make_room(void) {
    room made = {.world = fresh_world(8)};
    made.ground = add_box(made.world, AABB2D_KIND_STATIC, 0, 100, 100, 8);
    made.platform = add_box(made.world, AABB2D_KIND_PLATFORM, 10, 76, 40, 8);
    made.actor = add_box(made.world, AABB2D_KIND_ACTOR, 20, 60, 12, 16);
    made.body = add_box(made.world, AABB2D_KIND_BODY, 200, 0, 8, 8);
    made.disabled = add_box(made.world, AABB2D_KIND_ACTOR, 300, 0, 8, 8);
    made.stale = add_box(made.world, AABB2D_KIND_ACTOR, 400, 0, 8, 8);
    aabb2d_set_enabled(made.world, made.disabled, false);
    aabb2d_remove(made.world, made.stale);
    made.hash = aabb2d_world_hash(made.world);
    return made;
}

static enum greatest_test_res is_untouched(const room *in, const char *cause) {
    ASSERT_EQ(in->hash, aabb2d_world_hash(in->world));
    ASSERT(aabb2d_last_error(in->world) != NULL && strstr(aabb2d_last_error(in->world), cause) != NULL);
    aabb2d_clear_error(in->world);
    ASSERT(aabb2d_validate(in->world));
    PASS();
}

static enum greatest_test_res refuses_move(const room *in, aabb2d_id id, aabb2d_vec delta, aabb2d_move_desc desc,
                                           const char *cause) {
    const aabb2d_vec start = aabb2d_exists(in->world, id) ? aabb2d_position(in->world, id) : vec(0, 0);
    const aabb2d_move_result result = aabb2d_move(in->world, id, delta, &desc);
    ASSERT(was_refused("aabb2d_move", cause));
    ASSERT(result.is_refused && result.hit_count == 0 && result.listed_count == 0 && !result.is_crushing);
    ASSERT_VEC_EQ(start.x, start.y, result.position);
    ASSERT_VEC_EQ(0, 0, result.deflected);
    return is_untouched(in, cause);
}

static enum greatest_test_res refuses_step(const room *in, const aabb2d_character *character, float dt,
                                           const char *cause) {
    aabb2d_character copy;
    unsigned char before[sizeof copy];
    memcpy(&copy, character, sizeof copy);
    memcpy(before, &copy, sizeof copy);
    ASSERT_REFUSED(!aabb2d_move_and_slide(in->world, &copy, dt), "aabb2d_move_and_slide", cause);
    if (dt == 1) {
        ASSERT_REFUSED(!aabb2d_move_character(in->world, &copy, copy.velocity), "aabb2d_move_character", "");
        ASSERT_REFUSED(!aabb2d_move_and_slide(in->world, &copy, dt), "aabb2d_move_and_slide", cause);
    }
    ASSERT_MEM_EQ(before, (const unsigned char *)&copy, sizeof copy);
    return is_untouched(in, cause);
}

TEST only_enabled_actors_and_platforms_move(void) {
    const room in = make_room();
    const aabb2d_move_desc plain = {0};
    CHECK_CALL(refuses_move(&in, in.ground, vec(1, 0), plain, "static"));
    CHECK_CALL(refuses_move(&in, in.body, vec(1, 0), plain, "body"));
    CHECK_CALL(refuses_move(&in, in.disabled, vec(1, 0), plain, "disabled"));
    CHECK_CALL(refuses_move(&in, in.stale, vec(1, 0), plain, "stale"));
    CHECK_CALL(refuses_move(&in, 0, vec(1, 0), plain, "id"));
    ASSERT_REFUSED(aabb2d_move(NULL, in.actor, vec(1, 0), NULL).is_refused, "aabb2d_move", "NULL");
    PASS();
}

TEST a_bad_delta_moves_neither_the_mover_nor_its_riders(void) {
    const room in = make_room();
    const aabb2d_id movers[] = {in.actor, in.platform};
    const aabb2d_move_desc plain = {0};
    for (int i = 0; i < 2; i++) {
        CHECK_CALL(refuses_move(&in, movers[i], vec(NAN, 0), plain, "delta"));
        CHECK_CALL(refuses_move(&in, movers[i], vec(0, -INFINITY), plain, "delta"));
        CHECK_CALL(refuses_move(&in, movers[i], vec(2e30f, 0), plain, "delta"));
        CHECK_CALL(refuses_move(&in, movers[i], vec(0, -3e9f), plain, "limit"));
        CHECK_CALL(refuses_move(&in, movers[i], vec(-1e20f, 0), plain, "limit"));
    }
    PASS();
}

TEST a_move_out_of_range_leaves_what_it_would_push(void) {
    room in = make_room();
    add_box(in.world, AABB2D_KIND_ACTOR, -40, 60, 12, 16);
    add_box(in.world, AABB2D_KIND_ACTOR, 20, 44, 12, 16);
    in.hash = aabb2d_world_hash(in.world);
    const aabb2d_move_desc desc = {.push_layers = 1, .carries_riders = true};
    CHECK_CALL(refuses_move(&in, in.actor, vec(-3e9f, 0), desc, "limit"));
    const aabb2d_character pusher = {.id = in.actor, .velocity = {-3e9f, 0}, .push_layers = 1, .carries_riders = true};
    return refuses_step(&in, &pusher, 1, "limit");
}

TEST a_bad_move_desc_is_refused(void) {
    const room in = make_room();
    aabb2d_hit hit;
    CHECK_CALL(refuses_move(&in, in.actor, vec(1, 0), (aabb2d_move_desc){.response = 5}, "response"));
    CHECK_CALL(refuses_move(&in, in.actor, vec(1, 0), (aabb2d_move_desc){.response = -1}, "response"));
    CHECK_CALL(refuses_move(&in, in.actor, vec(1, 0), (aabb2d_move_desc){.hit_capacity = 1}, "NULL"));
    CHECK_CALL(
        refuses_move(&in, in.actor, vec(1, 0), (aabb2d_move_desc){.hits = &hit, .hit_capacity = -1}, "capacity"));
    PASS();
}

TEST only_an_enabled_actor_is_a_character(void) {
    const room in = make_room();
    CHECK_CALL(refuses_step(&in, &(aabb2d_character){.id = in.ground}, 1, "static"));
    CHECK_CALL(refuses_step(&in, &(aabb2d_character){.id = in.platform}, 1, "platform"));
    CHECK_CALL(refuses_step(&in, &(aabb2d_character){.id = in.body}, 1, "body"));
    CHECK_CALL(refuses_step(&in, &(aabb2d_character){.id = in.disabled}, 1, "disabled"));
    CHECK_CALL(refuses_step(&in, &(aabb2d_character){.id = in.stale}, 1, "stale"));
    ASSERT_REFUSED(!aabb2d_move_and_slide(in.world, NULL, 1), "aabb2d_move_and_slide", "NULL");
    ASSERT_REFUSED(!aabb2d_move_character(NULL, &(aabb2d_character){.id = in.actor}, vec(0, 1)),
                   "aabb2d_move_character", "NULL");
    PASS();
}

TEST a_bad_setting_leaves_the_character_as_it_was(void) {
    static const struct {
        aabb2d_character character;
        const char *cause;
    } cases[] = {{{.velocity = {NAN, 0}}, "velocity"},
                 {{.velocity = {0, INFINITY}}, "velocity"},
                 {{.velocity = {0, -3e9f}, .up = {1, 0}, .drops_through = true}, "limit"},
                 {{.up = {NAN, 1}}, "up"},
                 {{.up = {1, 1}, .is_whole_pixel = true}, "up"},
                 {{.max_slope_degrees = 89.5f}, "max_slope_degrees"},
                 {{.max_slope_degrees = -1}, "max_slope_degrees"},
                 {{.max_slope_degrees = NAN}, "max_slope_degrees"},
                 {{.step_height = -1}, "step_height"},
                 {{.step_height = INFINITY}, "step_height"},
                 {{.corner_slip = -1}, "corner_slip"},
                 {{.corner_slip = NAN}, "corner_slip"},
                 {{.ground_snap = -1}, "ground_snap"},
                 {{.ground_snap = NAN}, "ground_snap"},
                 {{.ground_snap = INFINITY, .is_top_down = true}, "ground_snap"},
                 {{.max_depenetration = -1, .clings = true}, "max_depenetration"},
                 {{.max_depenetration = NAN}, "max_depenetration"},
                 {{.max_depenetration = INFINITY}, "max_depenetration"},
                 {{.slip_ways = 2 * AABB2D_SLIP_GROUNDED}, "slip_ways"},
                 {{.hit_capacity = 1}, "NULL"},
                 {{.hit_capacity = -1}, "capacity"}};
    const room in = make_room();
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        aabb2d_character character = cases[i].character;
        character.id = in.actor;
        character.on_wall = true;
        character.air_time = 3;
        CHECK_CALL(refuses_step(&in, &character, 1, cases[i].cause));
    }
    PASS();
}

TEST a_bad_limit_on_depenetration_is_refused(void) {
    const float limits[] = {-1, NAN, INFINITY};
    const room in = make_room();
    for (size_t i = 0; i < sizeof limits / sizeof limits[0]; i++) {
        const aabb2d_move_desc desc = {.max_depenetration = limits[i]};
        CHECK_CALL(refuses_move(&in, in.actor, vec(1, 0), desc, "max_depenetration"));
    }
    PASS();
}

TEST a_bad_dt_is_refused(void) {
    const room in = make_room();
    const aabb2d_character character = {.id = in.actor, .velocity = {1, 0}};
    CHECK_CALL(refuses_step(&in, &character, -1, "dt"));
    CHECK_CALL(refuses_step(&in, &character, NAN, "dt"));
    CHECK_CALL(refuses_step(&in, &character, INFINITY, "dt"));
    PASS();
}

TEST a_character_that_needs_an_extra_names_the_pool(void) {
    room in = {.world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 2, .max_extras = AABB2D_NONE})};
    in.actor = add_box(in.world, AABB2D_KIND_ACTOR, 0, 0, 12, 16);
    in.hash = aabb2d_world_hash(in.world);
    CHECK_CALL(
        refuses_step(&in, &(aabb2d_character){.id = in.actor, .velocity = {1, 0}, .up = {0, 1}}, 1, "max_extras"));
    ASSERT(aabb2d_move_character(in.world, &(aabb2d_character){.id = in.actor}, vec(1, 0)));
    PASS();
}

TEST a_move_that_carries_too_many_names_the_pool(void) {
    room in = {.world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .max_extras = 2})};
    in.platform = add_box(in.world, AABB2D_KIND_PLATFORM, 0, 16, 100, 8);
    for (int i = 0; i < 3; i++) add_box(in.world, AABB2D_KIND_ACTOR, (float)(20 * i), 0, 12, 16);
    in.hash = aabb2d_world_hash(in.world);
    return refuses_move(&in, in.platform, vec(1, 0), (aabb2d_move_desc){0}, "max_extras");
}

typedef struct meddler {
    const room *in;
    int calls, changes;
} meddler;

static void meddle(meddler *self) {
    aabb2d_world *world = self->in->world;
    self->calls++;
    self->changes += aabb2d_remove(world, self->in->ground);
    self->changes += aabb2d_set_position(world, self->in->actor, vec(0, 0));
    self->changes += aabb2d_set_enabled(world, self->in->platform, false);
    self->changes += add_box(world, AABB2D_KIND_STATIC, 0, 0, 1, 1) != 0;
    self->changes += !aabb2d_move(world, self->in->platform, vec(1, 0), NULL).is_refused;
    self->changes += aabb2d_move_character(world, &(aabb2d_character){.id = self->in->actor}, vec(1, 0));
}

static int32_t respond_and_meddle(const aabb2d_world *world, const aabb2d_item *obstacle, void *context) {
    meddle(context);
    return aabb2d_exists(world, obstacle->id) ? AABB2D_RESPONSE_SLIDE : AABB2D_RESPONSE_IGNORE;
}

static bool accept_and_meddle(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    return respond_and_meddle(world, item, context) == AABB2D_RESPONSE_SLIDE;
}

TEST a_callback_cannot_change_the_world(void) {
    for (int way = 0; way < 4; way++) {
        const room in = make_room();
        meddler self = {.in = &in};
        const aabb2d_filter filter = {.accept = accept_and_meddle, .context = &self};
        if (way == 0)
            aabb2d_move(in.world, in.actor, vec(2, 9),
                        &(aabb2d_move_desc){.respond = respond_and_meddle, .context = &self});
        if (way == 1) aabb2d_move(in.world, in.actor, vec(2, 9), &(aabb2d_move_desc){.filter = &filter});
        if (way == 2)
            aabb2d_move_character(in.world, &(aabb2d_character){.id = in.actor, .filter = &filter}, vec(2, 9));
        if (way == 3) aabb2d_move(in.world, in.platform, vec(2, 0), &(aabb2d_move_desc){.filter = &filter});
        ASSERT(self.calls > 0 && self.changes == 0);
        ASSERT_EQ(6 * self.calls, refusal_count());
        ASSERT(strstr(last_refusal(), "callback") != NULL);
        ASSERT_VEC_EQ(22, 60, aabb2d_position(in.world, in.actor));
        ASSERT(aabb2d_remove(in.world, in.ground));
    }
    PASS();
}

TEST a_bad_question_about_fit_is_refused(void) {
    const room in = make_room();
    const aabb2d_shape invalid = {0};
    ASSERT_REFUSED(!aabb2d_fits(NULL, in.actor, NULL, vec(0, 0), NULL), "aabb2d_fits", "NULL");
    ASSERT_REFUSED(!aabb2d_fits(in.world, in.stale, NULL, vec(0, 0), NULL), "aabb2d_fits", "stale");
    ASSERT_REFUSED(!aabb2d_fits(in.world, in.actor, &invalid, vec(0, 0), NULL), "aabb2d_fits", "shape");
    ASSERT_REFUSED(!aabb2d_fits(in.world, in.actor, NULL, vec(NAN, 0), NULL), "aabb2d_fits", "position");
    ASSERT_EQ(NULL, aabb2d_last_error(in.world));
    PASS();
}

TEST a_character_whose_results_were_spoiled_is_refused(void) {
    aabb2d_world *world = fresh_world(1);
    const aabb2d_id id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 12, 16);
    aabb2d_character spoiled[] = {{.id = id, .air_time = NAN}, {.id = id, .floor_velocity = {INFINITY, 0}}};
    for (int i = 0; i < 2; i++) {
        ASSERT_REFUSED(!aabb2d_move_character(world, &spoiled[i], vec(1, 0)), "aabb2d_move_character", "result");
    }
    ASSERT_VEC_EQ(0, 0, aabb2d_position(world, id));
    PASS();
}

SUITE(move_refusals) {
    RUN_TEST(only_enabled_actors_and_platforms_move);
    RUN_TEST(a_bad_delta_moves_neither_the_mover_nor_its_riders);
    RUN_TEST(a_move_out_of_range_leaves_what_it_would_push);
    RUN_TEST(a_bad_move_desc_is_refused);
    RUN_TEST(only_an_enabled_actor_is_a_character);
    RUN_TEST(a_bad_setting_leaves_the_character_as_it_was);
    RUN_TEST(a_bad_limit_on_depenetration_is_refused);
    RUN_TEST(a_bad_dt_is_refused);
    RUN_TEST(a_character_that_needs_an_extra_names_the_pool);
    RUN_TEST(a_move_that_carries_too_many_names_the_pool);
    RUN_TEST(a_callback_cannot_change_the_world);
    RUN_TEST(a_bad_question_about_fit_is_refused);
    RUN_TEST(a_character_whose_results_were_spoiled_is_refused);
}
