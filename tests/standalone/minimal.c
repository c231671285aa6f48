/* A program of its own, because it needs the library built with AABB2D_MINIMAL. */
#include "../support/motion.h"
#include "../support/twins.h"
#include "box_game.h"

/* ---- What it drops ---- */

#define ASSERT_DROPPED(world, failed, call, what)                                   \
    do {                                                                            \
        const saved before = save_of(world);                                        \
        ASSERT_REFUSED_IN(world, failed, call, what ": dropped by AABB2D_MINIMAL"); \
        ASSERT(are_same_bytes(before, save_of(world)));                             \
    } while (0)

static aabb2d_collider_desc box_of_kind(int32_t kind) {
    return (aabb2d_collider_desc){.kind = kind, .shape = aabb2d_shape_rect(0, 0, 8, 8)};
}

static aabb2d_world *full_world(const aabb2d_world_desc *desc) {
    const size_t size = aabb2d_world_size(desc);
    return full.world_init(dirty_block(size), size, desc);
}

static saved full_save_of(const aabb2d_world *world) {
    const size_t size = full.save(world, NULL, 0);
    uint8_t *bytes = dirty_block(size);
    return (saved){bytes, full.save(world, bytes, size)};
}

TEST platforms_bodies_and_touches_are_not_added(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_collider_desc lift = box_of_kind(AABB2D_KIND_PLATFORM), crate = box_of_kind(AABB2D_KIND_BODY);
    aabb2d_collider_desc feeler = box_of_kind(AABB2D_KIND_ACTOR);
    feeler.reports_touches = true;
    const aabb2d_tilemap_desc raft = {
        .cells = game_cells, .columns = 1, .rows = 1, .tile_size = {8, 8}, .kind = AABB2D_KIND_PLATFORM};
    ASSERT_DROPPED(world, !aabb2d_add(world, &lift), "aabb2d_add", "platforms");
    ASSERT_DROPPED(world, !aabb2d_add_tilemap(world, &raft), "aabb2d_add_tilemap", "platforms");
    ASSERT_DROPPED(world, !aabb2d_add(world, &crate), "aabb2d_add", "bodies");
    ASSERT_DROPPED(world, !aabb2d_add(world, &feeler), "aabb2d_add", "events");
    PASS();
}

TEST other_shapes_and_angles_go_too(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id id = add_box(world, AABB2D_KIND_STATIC, 0, 0, 8, 8);
    ASSERT_REFUSED(!aabb2d_shape_circle(0, 0, 1).type, "aabb2d_shape_circle", "AABB2D_BOXES_ONLY");
    ASSERT_REFUSED_IN(world, !aabb2d_set_angle(world, id, 1), "aabb2d_set_angle", "AABB2D_BOXES_ONLY");
    PASS();
}

TEST attaching_is_refused(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id parent = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 8, 8);
    aabb2d_collider_desc hitbox = box_of_kind(AABB2D_KIND_ACTOR);
    hitbox.is_trigger = true;
    const aabb2d_id child = aabb2d_add(world, &hitbox);
    ASSERT_DROPPED(world, !aabb2d_attach(world, child, parent), "aabb2d_attach", "attaching");
    PASS();
}

TEST an_update_that_would_owe_events_is_refused(void) {
    for (int is_tile = 0; is_tile < 2; is_tile++) {
        static const aabb2d_tile water = {.type = AABB2D_TILE_FULL, .is_trigger = true};
        const aabb2d_tilemap_desc pond = {
            .cells = game_cells, .columns = 1, .rows = 1, .tile_size = {8, 8}, .tiles = &water, .tile_count = 1};
        aabb2d_collider_desc zone = box_of_kind(AABB2D_KIND_STATIC);
        zone.is_trigger = true;
        aabb2d_world *world = fresh_world(4);
        ASSERT(is_tile ? aabb2d_add_tilemap(world, &pond) : aabb2d_add(world, &zone));
        add_box(world, AABB2D_KIND_ACTOR, 0, 0, 8, 8);
        ASSERT_DROPPED(world, (aabb2d_update(world, FRAME), true), "aabb2d_update", "events");
    }
    PASS();
}

TEST a_move_does_not_push_carry_or_ease_out(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 8, 8);
    const aabb2d_move_desc pushes = {.push_layers = 1}, carries = {.carries_riders = true};
    const aabb2d_move_desc eases = {.max_depenetration = 1};
    ASSERT_DROPPED(world, aabb2d_move(world, id, vec(1, 0), &pushes).is_refused, "aabb2d_move", "pushing and carrying");
    ASSERT_DROPPED(world, aabb2d_move(world, id, vec(1, 0), &carries).is_refused, "aabb2d_move",
                   "pushing and carrying");
    ASSERT_DROPPED(world, aabb2d_move(world, id, vec(1, 0), &eases).is_refused, "aabb2d_move", "max_depenetration");
    PASS();
}

TEST each_dropped_setting_of_a_character_is_refused(void) {
    const struct {
        aabb2d_character hero;
        const char *name;
    } cases[] = {{{.push_layers = 1}, "pushing"},
                 {{.carries_riders = true}, "carrying"},
                 {{.step_height = 4}, "step_height"},
                 {{.corner_slip = 4}, "corner_slip"},
                 {{.max_depenetration = 1}, "max_depenetration"},
                 {{.is_whole_pixel = true}, "whole pixels"},
                 {{.is_top_down = true}, "top-down"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        aabb2d_world *world = fresh_world(4);
        aabb2d_character hero = cases[i].hero;
        hero.id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 8, 8);
        hero.velocity = vec(60, 60);
        const saved hero_before = save_of_character(&hero);
        ASSERT_DROPPED(world, !aabb2d_move_and_slide(world, &hero, FRAME), "aabb2d_move_and_slide", "");
        ASSERT_REFUSED_IN(world, !aabb2d_move_character(world, &hero, vec(1, 1)), "aabb2d_move_character",
                          cases[i].name);
        ASSERT(are_same_bytes(hero_before, save_of_character(&hero)));
    }
    PASS();
}

static saved full_save_with(aabb2d_collider_desc desc, bool is_attached) {
    aabb2d_world *world = full_world(&(aabb2d_world_desc){.max_colliders = 4});
    const aabb2d_id parent = full.add(world, &desc);
    desc.is_trigger = true;
    if (is_attached) full.attach(world, full.add(world, &desc), parent);
    return full_save_of(world);
}

TEST a_full_builds_save_of_what_is_dropped_is_refused(void) {
    aabb2d_collider_desc feeler = box_of_kind(AABB2D_KIND_ACTOR);
    feeler.reports_touches = true;
    const saved lift = full_save_with(box_of_kind(AABB2D_KIND_PLATFORM), false);
    const saved crate = full_save_with(box_of_kind(AABB2D_KIND_BODY), false);
    const saved family = full_save_with(box_of_kind(AABB2D_KIND_ACTOR), true), touches = full_save_with(feeler, false);
    aabb2d_world *world = fresh_world(4);
    add_box(world, AABB2D_KIND_STATIC, 0, 0, 8, 8);
    ASSERT_DROPPED(world, !aabb2d_load(world, lift.bytes, lift.size), "aabb2d_load", "platforms");
    ASSERT_DROPPED(world, !aabb2d_load(world, crate.bytes, crate.size), "aabb2d_load", "bodies");
    ASSERT_DROPPED(world, !aabb2d_load(world, family.bytes, family.size), "aabb2d_load", "attaching");
    ASSERT_DROPPED(world, !aabb2d_load(world, touches.bytes, touches.size), "aabb2d_load", "events");
    PASS();
}

/* ---- What it keeps ---- */

/* With no pool of contacts, triggers serve queries and hit lists, and no events are owed. */
static const aabb2d_world_desc game_desc = {.max_colliders = GAME_COLLIDERS, .max_contacts = AABB2D_NONE};

static enum greatest_test_res play_side_by_side(box_game *small, box_game *whole) {
    for (int frame = 0; frame < 40; frame++) {
        play_frame(small);
        full.play_frame(whole);
        ASSERT_STR_EQ("", last_refusal());
        ASSERT_EQ(whole->steps, small->steps);
        ASSERT_EQ(whole->moves, small->moves);
        ASSERT_EQ(whole->overlaps, small->overlaps);
        ASSERT_EQ(whole->casts, small->casts);
        ASSERT_EQ(full.world_hash(whole->world), aabb2d_world_hash(small->world));
    }
    ASSERT(aabb2d_validate(small->world));
    PASS();
}

/* The full build gives up testing every collider at 25 of them. */
static enum greatest_test_res open_side_by_side(uint64_t seed, box_game *small, box_game *whole) {
    static const int counts[] = {6, 22, 23, 70, GAME_COLLIDERS - 2};
    forget_twins();
    *small = (box_game){.world = another_world(game_desc), .random = {seed}};
    *whole = (box_game){.world = full_world(&game_desc), .random = {seed}};
    open_game(small, counts[seed % COUNT_OF(counts)]);
    full.open_game(whole, counts[seed % COUNT_OF(counts)]);
    return play_side_by_side(small, whole);
}

static enum greatest_test_res builds_agree(uint64_t seed) {
    box_game small, whole;
    CHECK_CALL(open_side_by_side(seed, &small, &whole));
    skips(small.blocked == 0 || small.landings == 0 || small.found == 0, 30, "a kind of call met nothing");
    PASS();
}

TEST moves_steps_and_queries_give_the_full_builds_results(void) { return for_each_seed(builds_agree, 60); }

static enum greatest_test_res builds_swap_saves(uint64_t seed) {
    box_game small, whole;
    CHECK_CALL(open_side_by_side(seed, &small, &whole));
    const saved from_small = save_of(small.world), from_whole = full_save_of(whole.world);
    small.world = another_world(game_desc);
    whole.world = full_world(&game_desc);
    ASSERT(aabb2d_load(small.world, from_whole.bytes, from_whole.size) && rebind_game(&small));
    ASSERT(full.load(whole.world, from_small.bytes, from_small.size) && full.rebind_game(&whole));
    return play_side_by_side(&small, &whole);
}

TEST each_build_plays_on_from_the_others_save(void) { return for_each_seed(builds_swap_saves, 20); }

SUITE(minimal) {
    RUN_TEST(platforms_bodies_and_touches_are_not_added);
    RUN_TEST(other_shapes_and_angles_go_too);
    RUN_TEST(attaching_is_refused);
    RUN_TEST(an_update_that_would_owe_events_is_refused);
    RUN_TEST(a_move_does_not_push_carry_or_ease_out);
    RUN_TEST(each_dropped_setting_of_a_character_is_refused);
    RUN_TEST(a_full_builds_save_of_what_is_dropped_is_refused);
    RUN_TEST(moves_steps_and_queries_give_the_full_builds_results);
    RUN_TEST(each_build_plays_on_from_the_others_save);
    forget_twins();
}
