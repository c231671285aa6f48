/* A loaded world is its original's twin, and a save costs what is in the world. */
#include "random.h"
#include "save_format.h"
#include "twins.h"

#include <stdio.h>
#include <string.h>

#define DT (1.0f / 60)

static const aabb2d_world_desc larger = {.max_colliders = 5 * FAIR_COLLIDERS, .up = {1, 0}, .gravity = {-3, 0}};

/* Any mixture of parts, stopped at any step of a frame. */
static fair any_fair(uint64_t seed) {
    rng random = {seed};
    const uint32_t parts = seed % 3 ? FAIR_EVERYTHING : rng_next(&random);
    return played_fair((uint32_t)seed, parts, FAIR_STEPS * rng_int(&random, 0, 70) + (int)(seed % FAIR_STEPS));
}

static enum greatest_test_res play_alike(fair *game, fair *twin, int frames, bool keeps_orders) {
    ASSERT_EQ(aabb2d_world_hash(game->world), aabb2d_world_hash(twin->world));
    for (int step = 0; step < frames * FAIR_STEPS; step++) {
        fair_play(game, 1);
        fair_play(twin, 1);
        const bool are_alike = game->results == twin->results && (game->orders == twin->orders || !keeps_orders);
        if (!are_alike) printf("  they part %d steps after the load, in step %u\n", step, (unsigned)game->step - 1);
        ASSERT_EQ(game->results, twin->results);
        ASSERT(are_alike);
    }
    ASSERT(aabb2d_validate(twin->world));
    PASS();
}

static enum greatest_test_res is_twin_in(fair *game, aabb2d_world *world) {
    fair twin;
    CHECK_CALL(load_twin(game, world, &twin));
    ASSERT(are_same_bytes(save_of(game->world), save_of(world)));
    CHECK_CALL(play_alike(game, &twin, 40, true));
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

/* -- Twins */

TEST the_fair_is_busy_and_its_hashes_notice_a_nudge(void) {
    fair game = played_fair(1, FAIR_EVERYTHING, 70 * FAIR_STEPS), twin;
    const aabb2d_stats stats = aabb2d_world_stats(game.world);
    ASSERT_STR_EQ("", last_refusal());
    ASSERT(stats.sleeping_bodies >= 4 && stats.sleeping_bodies < stats.bodies.used && stats.cell_size > 0);
    ASSERT(stats.contacts.used > 0 && stats.pairs.used > 0 && stats.body_contacts.used > 0 && !stats.dropped_contacts);
    CHECK_CALL(load_twin(&game, another_world(fair_desc(1)), &twin));
    ASSERT(aabb2d_apply_impulse(twin.world, fair_find(twin.world, FAIR_BALL), vec(0.001f, 0)));
    ASSERT(aabb2d_remove(twin.world,
                         aabb2d_add(twin.world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 1, 1)})));
    fair_play(&game, 10 * FAIR_STEPS);
    fair_play(&twin, 10 * FAIR_STEPS);
    ASSERT(game.results != twin.results && game.orders != twin.orders);
    PASS();
}

TEST in_an_equal_world(uint64_t seed) {
    fair game = any_fair(seed);
    CHECK_CALL(is_twin_in(&game, another_world(fair_desc(0))));
    PASS();
}

TEST a_twin_in_an_equal_world_returns_all_the_same_from_any_step(void) { return for_each_seed(in_an_equal_world, 20); }

TEST in_a_larger_world(uint64_t seed) {
    fair game = any_fair(seed + 100);
    return is_twin_in(&game, another_world(larger));
}

TEST so_does_one_in_a_larger_world_with_other_settings(void) { return for_each_seed(in_a_larger_world, 15); }

TEST in_a_used_world(uint64_t seed) {
    fair game = any_fair(seed + 200);
    fair other = fair_open(another_world(larger), 7, FAIR_EVERYTHING);
    fair_play(&other, 40 * FAIR_STEPS + (int)(seed / 2));
    return is_twin_in(&game, other.world);
}

TEST a_load_leaves_nothing_of_what_the_world_held(void) { return for_each_seed(in_a_used_world, 10); }

TEST after_growing(uint64_t seed) {
    forget_twins();
    aabb2d_world_desc desc = fair_desc((uint32_t)seed);
    desc.max_colliders = 60;
    fair game = fair_open(another_world(desc), (uint32_t)seed, FAIR_EVERYTHING);
    for (int growth = 0; growth < 2; growth++) {
        fair_play(&game, 23 * FAIR_STEPS + (int)seed);
        desc.max_colliders = growth ? 150 : 70;
        const size_t size = aabb2d_world_size(&desc);
        game.world = aabb2d_world_grow(game.world, dirty_block(size), size, &desc);
        ASSERT(game.world != NULL);
    }
    fair_play(&game, seed % 2 ? 0 : 60);
    return is_twin_in(&game, another_world(seed % 3 ? desc : larger));
}

TEST a_world_that_has_grown_has_a_twin_too(void) { return for_each_seed(after_growing, 8); }

TEST at_every_step(uint64_t seed) {
    fair game = played_fair((uint32_t)seed, FAIR_EVERYTHING, 0), twin = game;
    aabb2d_world *const worlds[] = {another_world(larger), another_world(fair_desc(0))};
    for (int step = 0; step < 90 * FAIR_STEPS; step++) {
        const fair last = twin;
        CHECK_CALL(load_twin(&last, worlds[step / 2 % 2], &twin));
        fair_play(&game, 1);
        fair_play(&twin, 1);
        ASSERT_EQ(game.results, twin.results);
        ASSERT_EQ(game.orders, twin.orders);
    }
    PASS();
}

TEST a_game_that_is_reloaded_before_every_step_never_strays(void) { return for_each_seed(at_every_step, 2); }

TEST a_sweep_that_is_not_yet_published_gives_its_events_after_a_load(void) {
    forget_twins();
    aabb2d_world *world = another_world(fair_desc(0)), *twin = another_world(larger);
    const aabb2d_id gate =
        aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(50, -20, 2, 40), .is_trigger = true});
    const aabb2d_id bullet = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 10, 10);
    aabb2d_move(world, bullet, vec(160, 0), NULL);
    const saved save = save_of(world);
    ASSERT(aabb2d_load(twin, save.bytes, save.size));
    aabb2d_update(twin, 0.5f);
    int count = 0;
    const aabb2d_event *events = aabb2d_events(twin, &count);
    ASSERT_EQ(2, count);
    ASSERT(events[0].type == AABB2D_EVENT_ENTER && events[1].type == AABB2D_EVENT_EXIT);
    ASSERT(events[0].a == bullet && events[0].b == gate);
    ASSERT_NEAR(0.25, events[0].time, 1e-4);
    ASSERT_NEAR(320, events[0].speed, 0.01);
    PASS();
}

TEST a_disabled_body_takes_on_no_contact_of_another(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .gravity = {0, 600}});
    add_box(world, AABB2D_KIND_STATIC, 0, 0, 100, 10);
    const aabb2d_id first = add_box(world, AABB2D_KIND_BODY, 0, -10, 10, 10);
    add_box(world, AABB2D_KIND_BODY, 50, -10, 10, 10);
    aabb2d_update(world, DT);
    aabb2d_set_enabled(world, first, false);
    aabb2d_update(world, DT);
    const saved save = save_of(world);
    ASSERT_EQ(1, aabb2d_world_stats(world).body_contacts.used);
    ASSERT(aabb2d_load(world, save.bytes, save.size));
    ASSERT_EQ(1, aabb2d_world_stats(world).body_contacts.used);
    PASS();
}

TEST stale_ids_stay_stale_and_a_removed_collider_still_gets_its_exit(void) {
    forget_twins();
    aabb2d_world *world = another_world((aabb2d_world_desc){.max_colliders = 2}), *twin = another_world(larger);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 9, 9), .is_trigger = true});
    const aabb2d_id gone = add_box(world, AABB2D_KIND_ACTOR, 1, 1, 2, 2);
    aabb2d_update(world, DT);
    aabb2d_remove(world, gone);
    const saved save = save_of(world);
    ASSERT(aabb2d_load(twin, save.bytes, save.size));
    aabb2d_update(twin, DT);
    int count = 0;
    const aabb2d_event *events = aabb2d_events(twin, &count);
    ASSERT(count == 1 && events[0].type == AABB2D_EVENT_EXIT && events[0].a == gone);
    for (int i = 1; i < larger.max_colliders; i++) { /* on past the original's capacity, to this world's */
        ASSERT(add_box(twin, AABB2D_KIND_STATIC, 0, 0, 1, 1) != 0);
        ASSERT_FALSE(aabb2d_exists(twin, gone));
    }
    ASSERT(aabb2d_validate(twin));
    PASS();
}

/* -- The least world */

TEST in_the_least_world(uint64_t seed) {
    fair game = any_fair(seed + 300), least, twin;
    const saved save = save_of(game.world);
    aabb2d_world_desc needs;
    ASSERT(aabb2d_saved_desc(save.bytes, save.size, &needs));
    ASSERT_VEC_EQ(0, 600, needs.gravity);
    ASSERT_VEC_EQ(0, -1, needs.up);
    ASSERT_EQ(fair_desc(game.seed).has_simultaneous_moves, needs.has_simultaneous_moves);
    CHECK_CALL(load_twin(&game, another_world(needs), &least));
    ASSERT_EQ(aabb2d_world_hash(game.world), aabb2d_world_hash(least.world));
    CHECK_CALL(load_twin(&least, another_world(fair_desc(0)), &twin));
    CHECK_CALL(play_alike(&game, &twin, 20, false));
    fair_play(&least, 20 * FAIR_STEPS); /* it runs out of room, but stays sound */
    ASSERT(aabb2d_validate(least.world));
    PASS();
}

TEST the_least_world_holds_all_of_a_save(void) { return for_each_seed(in_the_least_world, 15); }

TEST with_no_spare_slot(uint64_t seed) {
    fair game = any_fair(seed + 400), twin;
    game.parts &= ~(uint32_t)FAIR_LITTER;
    const saved save = save_of(game.world);
    aabb2d_world_desc needs;
    ASSERT(aabb2d_saved_desc(save.bytes, save.size, &needs));
    needs.max_contacts = needs.max_shapes = needs.max_extras = 0;
    needs.max_bodies = needs.max_colliders;
    CHECK_CALL(load_twin(&game, another_world(needs), &twin));
    return play_alike(&game, &twin, 40, false);
}

TEST a_twin_with_the_least_slots_differs_only_in_unstated_orders(void) { return for_each_seed(with_no_spare_slot, 15); }

TEST an_empty_world_saves_its_settings_and_needs_no_pool(void) {
    forget_twins();
    const saved save = save_of(another_world(larger));
    aabb2d_world_desc needs;
    ASSERT(aabb2d_saved_desc(save.bytes, save.size, &needs) && aabb2d_saved_desc(save.bytes, save.size, NULL));
    ASSERT_EQ(1, needs.max_colliders);
    ASSERT_VEC_EQ(1, 0, needs.up);
    ASSERT_VEC_EQ(-3, 0, needs.gravity);
    const int32_t pools[] = {needs.max_shapes, needs.max_extras, needs.max_bodies, needs.max_contacts, needs.max_pairs};
    for (int i = 0; i < 5; i++) ASSERT_EQ(AABB2D_NONE, pools[i]);
    aabb2d_world *twin = another_world(needs);
    ASSERT(aabb2d_load(twin, save.bytes, save.size));
    ASSERT(add_box(twin, AABB2D_KIND_ACTOR, 0, 0, 1, 1) != 0 && aabb2d_validate(twin));
    PASS();
}

TEST the_least_world_keeps_simultaneous_moves_though_it_has_no_contact(void) {
    const fair game = played_fair(1, 0, 0);
    const saved save = save_of(game.world);
    aabb2d_world_desc needs;
    ASSERT(aabb2d_saved_desc(save.bytes, save.size, &needs) && needs.has_simultaneous_moves);
    aabb2d_world *twin = another_world(needs);
    ASSERT(aabb2d_load(twin, save.bytes, save.size));
    ASSERT_EQ(aabb2d_world_hash(game.world), aabb2d_world_hash(twin));
    PASS();
}

TEST a_world_saved_with_no_events_finds_its_contacts_in_one_that_has_them(void) {
    forget_twins();
    aabb2d_world *world = another_world((aabb2d_world_desc){.max_colliders = 2, .max_contacts = AABB2D_NONE});
    aabb2d_world *twin = another_world(larger);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 9, 9), .is_trigger = true});
    add_box(world, AABB2D_KIND_ACTOR, 1, 1, 2, 2);
    aabb2d_update(world, DT);
    const saved save = save_of(world);
    ASSERT(aabb2d_load(twin, save.bytes, save.size));
    aabb2d_update(twin, DT);
    ASSERT_EQ(1, aabb2d_world_stats(twin).contacts.used);
    PASS();
}

/* -- Bytes */

TEST saving_changes_nothing_and_writes_only_what_fits(void) {
    const fair game = played_fair(2, FAIR_EVERYTHING, 102);
    const aabb2d_world_desc desc = fair_desc(2);
    const saved block = copy_of_bytes(game.world, aabb2d_world_size(&desc)), save = save_of(game.world);
    uint8_t *out = dirty_block(save.size + 9);
    const saved untouched = copy_of_bytes(out, save.size + 9);
    ASSERT_EQ(save.size, aabb2d_save(game.world, out, save.size - 1));
    ASSERT_MEM_EQ(untouched.bytes, out, untouched.size);
    ASSERT_EQ(save.size, aabb2d_save(game.world, out + 1, save.size + 8)); /* at an odd address */
    ASSERT_MEM_EQ(save.bytes, out + 1, save.size);
    ASSERT_MEM_EQ(untouched.bytes, out + 1 + save.size, 8);
    ASSERT_MEM_EQ(block.bytes, game.world, block.size);
    ASSERT(aabb2d_load(another_world(desc), out + 1, save.size));
    ASSERT_EQ(0, refusal_count());
    PASS();
}

TEST the_bytes_hold_nothing_of_the_memory_or_its_address(void) {
    const fair game = played_fair(3, FAIR_EVERYTHING, 253);
    const aabb2d_world_desc desc = fair_desc(3);
    const size_t size = aabb2d_world_size(&desc);
    fair again = fair_open(aabb2d_world_init(memset(dirty_block(size), 0, size), size, &desc), 3, FAIR_EVERYTHING);
    fair_play(&again, 253);
    ASSERT(are_same_bytes(save_of(game.world), save_of(again.world)));
    PASS();
}

TEST is_as_described(uint64_t seed) {
    static parsed_save parsed;
    const fair game = any_fair(seed);
    const saved saves[] = {save_of(game.world), save_of_character(&game.heroes[seed % FAIR_HERO_COUNT])};
    for (int i = 0; i < 2; i++) {
        saved again = {dirty_block(saves[i].size + 256), 0};
        ASSERT_MEM_EQ(i ? "aabc\1\0\0\0" : "aabw\1\0\0\0", saves[i].bytes, 8);
        ASSERT(parse_save(saves[i].bytes, saves[i].size, &parsed));
        again.size = write_save(&parsed, again.bytes, saves[i].size + 256);
        ASSERT(are_same_bytes(saves[i], again));
    }
    PASS();
}

TEST a_writer_made_from_the_description_gives_the_same_bytes(void) { return for_each_seed(is_as_described, 5); }

/* -- Sizes */

enum { MANY = 500 };

static size_t size_of(const aabb2d_world *world) { return aabb2d_save(world, NULL, 0); }

TEST a_static_box_takes_at_most_64_bytes_and_a_used_slot_a_few(void) {
    aabb2d_world *world = fresh_world(4096);
    aabb2d_id ids[MANY];
    const size_t empty = size_of(world);
    ASSERT(empty <= 256);
    for (int i = 0; i < MANY; i++)
        ids[i] = add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_rect(-4, -5, 9, 11), 7 + 20 * (float)i, 3);
    ASSERT(size_of(world) - empty <= 64 * MANY);
    aabb2d_update(world, DT);
    aabb2d_pairs(world, NULL, 0, NULL);
    ASSERT(size_of(world) - empty <= 64 * MANY);
    for (int i = 0; i < MANY; i++) aabb2d_remove(world, ids[i]);
    aabb2d_update(world, DT);
    aabb2d_pairs(world, NULL, 0, NULL);
    ASSERT_NEAR(0, (double)(size_of(world) - empty) / MANY, 8);
    PASS();
}

TEST a_body_at_rest_takes_at_most_256_bytes_with_its_contacts(void) {
    enum { STACKS = 20, HEIGHT = 5, BODIES = STACKS * HEIGHT };
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4096, .gravity = {0, 600}});
    add_box(world, AABB2D_KIND_STATIC, 0, 0, 1000, 10);
    const size_t bare = size_of(world);
    for (int stack = 0; stack < STACKS; stack++)
        for (int level = 0; level < HEIGHT; level++)
            aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                      .shape = aabb2d_shape_rect(-5, -5, 10, 10),
                                                      .position = {20 + 30 * (float)stack, -6 - 11 * (float)level},
                                                      .material.friction = 0.5f});
    for (int frame = 0; frame < 120; frame++) {
        aabb2d_update(world, DT);
        ASSERT_NEAR(0, (double)(size_of(world) - bare) / BODIES, 256); /* falling, resting awake, and asleep */
    }
    ASSERT_EQ(BODIES, aabb2d_world_stats(world).sleeping_bodies);
    PASS();
}

TEST the_size_does_not_follow_the_capacity(void) {
    const fair game = played_fair(4, FAIR_EVERYTHING & ~FAIR_LITTER, 50 * FAIR_STEPS);
    fair roomy =
        fair_open(another_world((aabb2d_world_desc){.max_colliders = 4096, .gravity = {0, 600}}), 4, game.parts);
    fair_play(&roomy, 50 * FAIR_STEPS);
    ASSERT_NEAR((double)size_of(game.world), (double)size_of(roomy.world), 400);
    PASS();
}

SUITE(saving) {
    RUN_TEST(the_fair_is_busy_and_its_hashes_notice_a_nudge);
    RUN_TEST(a_twin_in_an_equal_world_returns_all_the_same_from_any_step);
    RUN_TEST(so_does_one_in_a_larger_world_with_other_settings);
    RUN_TEST(a_load_leaves_nothing_of_what_the_world_held);
    RUN_TEST(a_world_that_has_grown_has_a_twin_too);
    RUN_TEST(a_game_that_is_reloaded_before_every_step_never_strays);
    RUN_TEST(a_sweep_that_is_not_yet_published_gives_its_events_after_a_load);
    RUN_TEST(a_disabled_body_takes_on_no_contact_of_another);
    RUN_TEST(stale_ids_stay_stale_and_a_removed_collider_still_gets_its_exit);
    RUN_TEST(the_least_world_holds_all_of_a_save);
    RUN_TEST(a_twin_with_the_least_slots_differs_only_in_unstated_orders);
    RUN_TEST(an_empty_world_saves_its_settings_and_needs_no_pool);
    RUN_TEST(the_least_world_keeps_simultaneous_moves_though_it_has_no_contact);
    RUN_TEST(a_world_saved_with_no_events_finds_its_contacts_in_one_that_has_them);
    RUN_TEST(saving_changes_nothing_and_writes_only_what_fits);
    RUN_TEST(the_bytes_hold_nothing_of_the_memory_or_its_address);
    RUN_TEST(a_writer_made_from_the_description_gives_the_same_bytes);
    RUN_TEST(a_static_box_takes_at_most_64_bytes_and_a_used_slot_a_few);
    RUN_TEST(a_body_at_rest_takes_at_most_256_bytes_with_its_contacts);
    RUN_TEST(the_size_does_not_follow_the_capacity);
}
