/* The saves in tests/saves must load in every later version. Bits may change between versions, so this checks what
   loads and that play goes on soundly, and no hash. A failure here is mended in the library, never in the data. */
#include "inventory.h"
#include "save_format.h"
#include "twins.h"

#include <stdio.h>
#include <string.h>

#define DT (1.0f / 60)

typedef struct kept_save {
    const uint32_t *words;
    const char *const *inventory;
} kept_save;

#define WORDS(...) \
    (const uint32_t[]) { __VA_ARGS__ }
#define LINES(...) \
    (const char *const[]) { __VA_ARGS__ }

/* Each world is followed by its characters. */
static const kept_save kept[] = {
#include "saves/format1/after_update.inc"
#include "saves/format1/before_update.inc"
#include "saves/format1/later.inc"
#include "saves/format1/litter.inc"
#include "saves/format1/machines_1.inc"
#include "saves/format1/machines_2.inc"
#include "saves/format1/oddities.inc"
};

enum { KEPT_COUNT = sizeof kept / sizeof *kept, WORLD_MARK = 0x77626161 };

static saved bytes_of(const kept_save *save) {
    const saved data = {dirty_block(4 * (size_t)save->words[SAVE_LENGTH]), 4 * (size_t)save->words[SAVE_LENGTH]};
    for (size_t i = 0; i < data.size / 4; i++) set_save_word(data.bytes, i, save->words[i]);
    return data;
}

static enum greatest_test_res is_as_recorded(const kept_save *save, const char *inventory) {
    for (const char *const *line = save->inventory; *line; line++) {
        const size_t length = strcspn(inventory, "\n");
        const bool matches = length == strlen(*line) && strncmp(*line, inventory, length) == 0;
        if (!matches) printf("  recorded: %s\n  loaded:   %.*s\n", *line, (int)length, inventory);
        ASSERT(matches);
        inventory += length + 1;
    }
    ASSERT_STR_EQ("", inventory);
    PASS();
}

static enum greatest_test_res load_game(const kept_save *save, bool is_least, fair *game) {
    forget_twins();
    saved data = bytes_of(save);
    aabb2d_world_desc desc = {.max_colliders = FAIR_COLLIDERS};
    if (is_least) ASSERTm(last_refusal(), aabb2d_saved_desc(data.bytes, data.size, &desc));
    *game = (fair){.world = another_world(desc), .parts = FAIR_EVERYTHING};
    ASSERTm(last_refusal(), aabb2d_load(game->world, data.bytes, data.size) && aabb2d_validate(game->world));
    CHECK_CALL(is_as_recorded(save, inventory_of_world(game->world)));
    ASSERTm(last_refusal(), fair_rebind(game->world));
    for (aabb2d_character *hero = game->heroes; ++save < kept + KEPT_COUNT && save->words[SAVE_MARK] != WORLD_MARK;
         hero++) {
        data = bytes_of(save);
        ASSERTm(last_refusal(), aabb2d_load_character(hero, data.bytes, data.size));
        CHECK_CALL(is_as_recorded(save, inventory_of_character(hero)));
    }
    clear_refusals();
    PASS();
}

static enum greatest_test_res for_each_game(enum greatest_test_res (*check)(fair *game), bool is_least) {
    for (const kept_save *save = kept; save < kept + KEPT_COUNT; save++) {
        fair game;
        if (save->words[SAVE_MARK] != WORLD_MARK) continue;
        CHECK_CALL(load_game(save, is_least, &game));
        CHECK_CALL(check(&game));
    }
    PASS();
}

TEST stays_valid(fair *game) {
    for (int frame = 0; frame < 60; frame++) {
        fair_play(game, FAIR_STEPS);
        ASSERTm(last_refusal(), aabb2d_validate(game->world));
    }
    fair twin;
    return load_twin(game, another_world((aabb2d_world_desc){.max_colliders = FAIR_COLLIDERS}), &twin);
}

TEST they_load_as_recorded_and_play_on(void) { return for_each_game(stays_valid, false); }
TEST so_they_do_in_the_least_world(void) { return for_each_game(stays_valid, true); }

TEST ends_every_contact(fair *game) {
    aabb2d_event open[64];
    const int open_count = aabb2d_contacts(game->world, 0, open, 64, NULL);
    int count = 0;
    for (aabb2d_id id; aabb2d_colliders(game->world, &id, 1, NULL);) ASSERT(aabb2d_remove(game->world, id));
    aabb2d_update(game->world, DT);
    const aabb2d_event *events = aabb2d_events(game->world, &count);
    ASSERT(count >= open_count && aabb2d_world_stats(game->world).contacts.used == 0);
    for (int i = 0; i < open_count; i++)
        ASSERT(events[i].type == AABB2D_EVENT_EXIT && events[i].a == open[i].a && events[i].b == open[i].b);
    PASS();
}

TEST every_contact_that_was_open_gets_its_exit(void) { return for_each_game(ends_every_contact, false); }

TEST gives_fresh_ids(fair *game) {
    int count = 0;
    const aabb2d_event *events = aabb2d_events(game->world, &count);
    while (aabb2d_world_stats(game->world).colliders.used < FAIR_COLLIDERS) {
        const aabb2d_id id = add_box(game->world, AABB2D_KIND_STATIC, 0, 0, 1, 1);
        ASSERT(id != 0);
        for (int i = 0; i < count; i++) ASSERT(id != events[i].a && id != events[i].b);
    }
    ASSERT(aabb2d_validate(game->world));
    PASS();
}

TEST they_fill_up_with_ids_that_are_new(void) { return for_each_game(gives_fresh_ids, false); }

static int sleepers_seen, children_seen;

static bool is_left_in_peace(const aabb2d_world *world, aabb2d_id id) {
    const aabb2d_vec at = aabb2d_position(world, id);
    aabb2d_item nearby[FAIR_COLLIDERS];
    for (int i =
             aabb2d_query_box(world, aabb2d_box_from_center(at.x, at.y, 110, 110), NULL, nearby, FAIR_COLLIDERS, NULL);
         i-- > 0;) {
        aabb2d_collider_desc desc;
        if (aabb2d_get(world, nearby[i].id, &desc) && desc.kind == AABB2D_KIND_BODY &&
            !aabb2d_is_asleep(world, nearby[i].id))
            return false;
    }
    return true;
}

/* Some sleep in stacks, and some on tiles. */
TEST keeps_sleepers(fair *game) {
    aabb2d_id ids[FAIR_COLLIDERS], sleepers[FAIR_COLLIDERS];
    int count = 0;
    for (int i = aabb2d_colliders(game->world, ids, FAIR_COLLIDERS, NULL); i-- > 0;)
        if (aabb2d_is_asleep(game->world, ids[i]) && is_left_in_peace(game->world, ids[i])) sleepers[count++] = ids[i];
    for (int frame = 0; frame < 3; frame++) aabb2d_update(game->world, DT);
    for (int i = 0; i < count; i++) ASSERT(aabb2d_is_asleep(game->world, sleepers[i]));
    sleepers_seen += count;
    PASS();
}

TEST sleepers_sleep_on(void) {
    sleepers_seen = 0;
    CHECK_CALL(for_each_game(keeps_sleepers, false));
    ASSERT(sleepers_seen >= 9);
    PASS();
}

TEST keeps_children(fair *game) {
    aabb2d_id ids[FAIR_COLLIDERS];
    for (int i = aabb2d_colliders(game->world, ids, FAIR_COLLIDERS, NULL); i-- > 0;) {
        const aabb2d_id parent = aabb2d_parent(game->world, ids[i]);
        if (!parent) continue;
        const aabb2d_vec own = aabb2d_position(game->world, ids[i]), above = aabb2d_position(game->world, parent);
        const float angle = aabb2d_angle(game->world, ids[i]);
        ASSERT(aabb2d_set_position(game->world, parent, vec(above.x + 50, above.y)));
        ASSERT(aabb2d_set_angle(game->world, parent, aabb2d_angle(game->world, parent) + 3.14159265f));
        ASSERT_VEC_NEAR(2 * above.x - own.x + 50, 2 * above.y - own.y, aabb2d_position(game->world, ids[i]), 0.01);
        ASSERT_NEAR(angle + 3.14159265, aabb2d_angle(game->world, ids[i]), 1e-4);
        children_seen++;
    }
    PASS();
}

TEST children_follow_their_parents(void) {
    children_seen = 0;
    CHECK_CALL(for_each_game(keeps_children, false));
    ASSERT(children_seen >= 20);
    PASS();
}

/* The inventory has only an outline's bounds, and nothing of the world's settings. */
TEST outlines_and_settings_are_as_they_were_made(void) {
    fair game;
    CHECK_CALL(load_game(kept, false, &game));
    const aabb2d_vec origin = aabb2d_position(game.world, fair_find(game.world, FAIR_FLOOR));
    const aabb2d_vec in_the_hills_last_piece = {origin.x + 258, origin.y - 1}, over_it = {origin.x + 258, origin.y - 3};
    const aabb2d_vec in_the_filled = {origin.x + 4, origin.y - 104}, in_the_hollow = {origin.x + 362, origin.y - 154};
    aabb2d_item item;
    ASSERT_EQ(1, aabb2d_query_point(game.world, in_the_hills_last_piece, NULL, &item, 1, NULL));
    ASSERT_EQ(0, aabb2d_query_point(game.world, over_it, NULL, &item, 1, NULL));
    ASSERT_EQ(1, aabb2d_query_point(game.world, in_the_filled, NULL, &item, 1, NULL));
    ASSERT_EQ(0, aabb2d_query_point(game.world, in_the_hollow, NULL, &item, 1, NULL));

    const saved oddities = bytes_of(&kept[KEPT_COUNT - 2]), simultaneous = bytes_of(&kept[1 + FAIR_HERO_COUNT]);
    aabb2d_world_desc desc;
    ASSERT(aabb2d_saved_desc(oddities.bytes, oddities.size, &desc) && !desc.has_simultaneous_moves);
    ASSERT_VEC_NEAR(0.6, -0.8, desc.up, 1e-6);
    ASSERT_VEC_EQ(-30, 40, desc.gravity);
    ASSERT(aabb2d_saved_desc(simultaneous.bytes, simultaneous.size, &desc) && desc.has_simultaneous_moves);
    PASS();
}

TEST between_them_they_use_every_record_and_every_field_that_play_can_set(void) {
    /* A contact's is_blank; and of a character's floor, wall or ceiling hit, the time, response and two flags */
    uint32_t used[RECORD_TYPES] = {
        [RECORD_OPEN_CONTACT] = 1u << 19, [RECORD_NEW_CONTACT] = 1u << 19, [RECORD_HIT] = 1u << 1 | 7u << 14};
    static parsed_save parsed;
    forget_twins();
    for (const kept_save *save = kept; save < kept + KEPT_COUNT; save++) {
        const saved data = bytes_of(save);
        ASSERT(parse_save(data.bytes, data.size, &parsed));
        for (const save_record *record = parsed.records; record < parsed.records + parsed.count; record++)
            for (uint32_t i = 0; i < record->count; i++) used[record->type] |= record->words[i] ? 1u << i % 32 : 0;
    }
    for (uint32_t type = RECORD_WORLD; type < RECORD_TYPES; type++) {
        const uint32_t fields = (1u << record_field_count(type)) - 1;
        const bool is_covered = used[type] && !(fields & ~used[type]);
        if (!is_covered)
            printf("  record %u lacks the fields 0x%x\n", (unsigned)type, (unsigned)(fields & ~used[type]));
        ASSERT(is_covered);
    }
    PASS();
}

SUITE(kept_saves) {
    RUN_TEST(they_load_as_recorded_and_play_on);
    RUN_TEST(so_they_do_in_the_least_world);
    RUN_TEST(every_contact_that_was_open_gets_its_exit);
    RUN_TEST(they_fill_up_with_ids_that_are_new);
    RUN_TEST(sleepers_sleep_on);
    RUN_TEST(children_follow_their_parents);
    RUN_TEST(outlines_and_settings_are_as_they_were_made);
    RUN_TEST(between_them_they_use_every_record_and_every_field_that_play_can_set);
}
