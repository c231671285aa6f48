/* Data that is short, damaged, newer, too large or forged gives a valid world, or is refused and changes nothing. */
#include "random.h"
#include "save_format.h"
#include "twins.h"

#include <stdio.h>
#include <string.h>

#define NOT_A_NUMBER 0x7FC00000u
#define MINUS_ONE 0xBF800000u
#define HALF 0x3F000000u

static fair target;
static saved good;
static parsed_save parsed;

/* The target is a busy world, and the good save is of another, in the middle of a frame. */
static void begin(uint32_t parts) {
    good = save_of(played_fair(1, parts, 44 * FAIR_STEPS + FAIR_UPDATE).world);
    target = fair_open(another_world(fair_desc(0)), 2, FAIR_EVERYTHING);
    fair_play(&target, 5 * FAIR_STEPS);
}

/* No byte of the block may change but those of the message. */
static bool is_refused_by(aabb2d_world *world, aabb2d_world_desc desc, saved data, const char *cause) {
    static AABB2D_WORLD_MEMORY(before, FAIR_COLLIDERS);
    const size_t size = aabb2d_world_size(&desc);
    memcpy(&before, world, size);
    clear_refusals();
    if (aabb2d_load(world, data.bytes, data.size) || !was_refused("aabb2d_load:", cause)) return false;
    const char *error = aabb2d_last_error(world);
    memcpy((char *)&before + (error - (const char *)world), error, strlen(error) + 1);
    return strstr(error, cause) && memcmp(&before, world, size) == 0;
}

static bool is_refused(saved data, const char *cause) {
    aabb2d_world_desc needs = {.max_colliders = -7};
    return is_refused_by(target.world, fair_desc(0), data, cause) &&
           !aabb2d_saved_desc(data.bytes, data.size, &needs) && was_refused("aabb2d_saved_desc:", cause) &&
           needs.max_colliders == -7;
}

static saved with_word(size_t index, uint32_t word) {
    const saved data = copy_of_bytes(good.bytes, good.size);
    set_save_word(data.bytes, index, word);
    return data;
}

static save_record *record_to_forge(uint32_t type) {
    return parse_save(good.bytes, good.size, &parsed) ? find_record(&parsed, type) : NULL;
}

static saved forged(void) {
    static uint8_t bytes[32768];
    return copy_of_bytes(bytes, write_save(&parsed, bytes, sizeof bytes));
}

static enum greatest_test_res plays_validly(void) {
    ASSERTm(last_refusal(), aabb2d_validate(target.world));
    if (!fair_rebind(target.world)) PASS();
    fair_play(&target, 3 * FAIR_STEPS);
    const saved again = save_of(target.world);
    ASSERTm(last_refusal(), aabb2d_validate(target.world) && aabb2d_load(target.world, again.bytes, again.size));
    PASS();
}

TEST every_beginning_of_a_save_is_too_short(void) {
    begin(FAIR_HEROES);
    for (size_t size = 0; size < good.size; size++) ASSERT(is_refused(copy_of_bytes(good.bytes, size), "too short"));
    PASS();
}

TEST with_its_checksum_mended_a_beginning_is_damaged_or_valid(void) {
    begin(FAIR_BODIES | FAIR_TRIGGERS);
    size_t refused = 0;
    for (size_t size = 16; size < good.size; size += 4) {
        const saved data = copy_of_bytes(good.bytes, size);
        mend_save(data.bytes, size);
        if (aabb2d_saved_desc(data.bytes, size, NULL)) {
            ASSERT(aabb2d_load(target.world, data.bytes, size));
            CHECK_CALL(plays_validly());
        } else {
            ASSERT(is_refused(data, "damaged"));
            refused++;
        }
    }
    ASSERT(refused > good.size / 5);
    PASS();
}

TEST data_past_the_end_is_refused(void) {
    begin(0);
    for (size_t more = 1; more <= 8; more++) {
        const saved data = {memcpy(dirty_block(good.size + more), good.bytes, good.size), good.size + more};
        ASSERT(is_refused(data, "past its end"));
    }
    PASS();
}

TEST every_flipped_bit_and_every_swap_of_neighbours_is_noticed(void) {
    begin(FAIR_HEROES);
    for (size_t index = 0; index < good.size / 4; index++) {
        const uint32_t word = save_word(good.bytes, index), before = save_word(good.bytes, index ? index - 1 : 0);
        ASSERT(is_refused(with_word(index, word ^ 1u << index % 32), index < SAVE_CHECKSUM ? "the data" : "checksum"));
        const saved data = with_word(index, before);
        if (index > SAVE_PREAMBLE_WORDS && word != before) {
            set_save_word(data.bytes, index - 1, word);
            ASSERT(is_refused(data, "checksum"));
        }
        for (int bit = 0; bit < 32; bit++) {
            set_save_word(good.bytes, index, word ^ 1u << bit);
            ASSERT_FALSE(aabb2d_saved_desc(good.bytes, good.size, NULL));
        }
        set_save_word(good.bytes, index, word);
    }
    PASS();
}

TEST a_newer_format_and_other_data_are_refused_as_such(void) {
    begin(0);
    ASSERT(is_refused(with_word(SAVE_FORMAT, 0x7FFFFFFF), "newer version"));
    ASSERT(is_refused(with_word(SAVE_FORMAT, 2), "newer version"));
    ASSERT(is_refused(with_word(SAVE_FORMAT, 0), "damaged"));
    ASSERT(is_refused(save_of_character(&target.heroes[0]), "not a saved world"));
    ASSERT(is_refused(copy_of_bytes(target.world, 4096), "not a saved world"));
    ASSERT(is_refused((saved){NULL, 100}, "NULL"));
    PASS();
}

TEST one_less_than_the_least_of_any_pool_is_refused_by_its_name(void) {
    static const char *const causes[] = {"raise max_colliders", "raise max_shapes", "raise max_extras",
                                         "raise max_bodies", "raise max_contacts"};
    begin(FAIR_EVERYTHING);
    aabb2d_world_desc desc;
    int32_t *const pools[] = {&desc.max_colliders, &desc.max_shapes, &desc.max_extras, &desc.max_bodies,
                              &desc.max_contacts};
    for (int i = 0; i < 5; i++) {
        ASSERT(aabb2d_saved_desc(good.bytes, good.size, &desc));
        --*pools[i];
        ASSERT(is_refused_by(fair_open(another_world(desc), 0, FAIR_BODIES).world, desc, good, causes[i]));
        *pools[i] = i ? AABB2D_NONE : 1;
        ASSERT(is_refused_by(another_world(desc), desc, good, causes[i]));
    }
    ASSERT(aabb2d_saved_desc(good.bytes, good.size, &desc));
    desc.max_pairs = AABB2D_NONE; /* pairs can be found again */
    ASSERT(aabb2d_load(another_world(desc), good.bytes, good.size));
    PASS();
}

TEST a_forged_field_is_refused_with_its_cause(void) {
    static const struct {
        uint32_t type, field, word;
        const char *cause;
    } forgeries[] = {{RECORD_WORLD, 1, HALF, "a setting of the world"}, /* up has not unit length */
                     {RECORD_WORLD, 2, NOT_A_NUMBER, "a field"},
                     {RECORD_WORLD, 6, FAIR_COLLIDERS, "a count"},     /* slots that no record accounts for */
                     {RECORD_WORLD, 8, 100, "a setting of the world"}, /* a mask that is none */
                     {RECORD_POOLS, 3, 4000000, "a count"},
                     {RECORD_COLLIDER, 0, 0, "an id"},
                     {RECORD_COLLIDER, 0, 129, "an id"}, /* of another slot */
                     {RECORD_COLLIDER, 1, 0xFFFFFFFFu, "an id"},
                     {RECORD_COLLIDER, 2, 0, "a collider"},        /* no shape */
                     {RECORD_COLLIDER, 2, 1u << 2 | 3, "missing"}, /* a body with no record */
                     {RECORD_COLLIDER, 2, 1u << 2 | 1u << 26, "a collider"},
                     {RECORD_COLLIDER, 3, 0x4F000000u, "a field"},     /* x is 2^31 */
                     {RECORD_COLLIDER, 7, MINUS_ONE, "a collider"},    /* inside out */
                     {RECORD_COLLIDER, 10, 0xFFFFFFFFu, "a collider"}, /* on no layer */
                     {RECORD_PIECE, 0, 9, "a shape"},
                     {RECORD_TILEMAP, 0, 7, "a tilemap"},
                     {RECORD_TILEMAP, 1, 0x7FFFFFFFu, "a tilemap"},
                     {RECORD_TILEMAP, 4, 0, "a tilemap"},
                     {RECORD_EXTRA, 0, HALF, "a surface"},
                     {RECORD_EXTRA, 2, MINUS_ONE, "a surface"},
                     {RECORD_POSE, 0, 0x7F800000u, "a field"},
                     {RECORD_POSE, 1, 0x7F7FFFFFu, "a field"}, /* a rounding error that would overflow the next turn */
                     {RECORD_BODY, 2, 0, "a body"},
                     {RECORD_BODY, 18, 2, "a field"},
                     {RECORD_OPEN_CONTACT, 0, 0xFFFFFFFFu, "a contact"}, /* out of order */
                     {RECORD_OPEN_CONTACT, 13, AABB2D_EVENT_EXIT, "a contact"},
                     {RECORD_GRID, 5, 0, "the grid"},
                     {RECORD_GRID, 6, 0x61000000u, "the grid"}, /* cells of 1e20 */
                     {RECORD_CLASS, 0, MINUS_ONE, "the grid"}};
    begin(FAIR_EVERYTHING);
    for (size_t i = 0; i < sizeof forgeries / sizeof *forgeries; i++) {
        record_to_forge(forgeries[i].type)->words[forgeries[i].field] = forgeries[i].word;
        const bool is_caught = is_refused(forged(), forgeries[i].cause);
        if (!is_caught) printf("  forgery %d\n", (int)i);
        ASSERT(is_caught);
    }
    PASS();
}

TEST a_record_that_is_missing_repeated_or_unknown_is_refused(void) {
    static const uint32_t needed[] = {RECORD_WORLD,   RECORD_POOLS, RECORD_COLLIDER, RECORD_PIECE,
                                      RECORD_TILEMAP, RECORD_BODY,  RECORD_GRID};
    begin(FAIR_EVERYTHING);
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++) {
        const int index = (int)(record_to_forge(needed[i]) - parsed.records);
        insert_record(&parsed, index, parsed.records[index]);
        ASSERT(is_refused(forged(), "damaged"));
        drop_record(&parsed, index);
        drop_record(&parsed, index);
        ASSERT(is_refused(forged(), "damaged"));
    }
    for (uint32_t type = RECORD_SETTINGS; type <= 32; type++) {
        record_to_forge(RECORD_WORLD);
        insert_record(&parsed, parsed.count, (save_record){.type = type % 32});
        ASSERT(is_refused(forged(), "damaged"));
    }
    PASS();
}

TEST a_body_that_is_asleep_or_disabled_can_have_no_impulses(void) {
    begin(FAIR_BODIES);
    int index = (int)(record_to_forge(RECORD_BODY) - parsed.records);
    ASSERT_EQ(1, parsed.records[index].words[18]);
    insert_record(&parsed, index + 1, (save_record){RECORD_IMPULSE, 5, {1}});
    ASSERT(is_refused(forged(), "out of place"));
    parsed.records[index].words[18] = 0;
    const saved awake = forged();
    ASSERT(aabb2d_saved_desc(awake.bytes, awake.size, NULL));
    while (parsed.records[index].type != RECORD_COLLIDER) index--;
    parsed.records[index].words[2] |= 1u << 7;
    ASSERT(is_refused(forged(), "out of place"));
    PASS();
}

TEST a_forged_cycle_of_attachments_is_not_made(void) {
    begin(FAIR_MACHINES);
    const save_record *link = record_to_forge(RECORD_LINK);
    const save_record back = {RECORD_LINK, 3, {link->words[1], link->words[0], 0xFFFFFFFFu}};
    insert_record(&parsed, (int)(link - parsed.records) + 1, back);
    const saved data = forged();
    ASSERT(aabb2d_load(target.world, data.bytes, data.size));
    ASSERT_EQ(0, aabb2d_parent(target.world, fair_find(target.world, FAIR_WHEEL)));
    return plays_validly();
}

/* Slots, places and links: what a careless reader would follow. */
TEST has_forged_links(uint64_t seed) {
    rng random = {seed};
    begin(FAIR_EVERYTHING & ~FAIR_TILES);
    for (int round = 0; round < 40; round++) {
        record_to_forge(RECORD_WORLD);
        for (save_record *record = parsed.records; record < parsed.records + parsed.count; record++) {
            const bool is_all_links = record->type >= RECORD_ENTRIES || record->type == RECORD_LINK;
            if ((!is_all_links && record->type != RECORD_BODY) || !rng_one_in(&random, 4)) continue;
            const int field = is_all_links ? rng_int(&random, 0, (int)record->count - 1) : rng_int(&random, 21, 22);
            record->words[field] = rng_one_in(&random, 4) ? rng_next(&random) : (uint32_t)rng_int(&random, -2, 70);
        }
        const saved data = forged();
        ASSERTm(last_refusal(), aabb2d_load(target.world, data.bytes, data.size));
        CHECK_CALL(plays_validly());
    }
    PASS();
}

TEST forged_links_and_lists_give_a_valid_world(void) { return for_each_seed(has_forged_links, 4); }

static int32_t save_and_load(const aabb2d_world *world, const aabb2d_item *obstacle, void *context) {
    (void)obstacle;
    clear_refusals();
    *(bool *)context = !aabb2d_save(world, NULL, 0) && was_refused("aabb2d_save:", "callback") &&
                       !aabb2d_load(target.world, good.bytes, good.size) && was_refused("aabb2d_load:", "callback");
    return AABB2D_RESPONSE_STOP;
}

TEST bad_arguments_and_calls_from_a_callback_are_refused(void) {
    begin(0);
    uint8_t *inside = (uint8_t *)target.world + 2048;
    const saved before = save_of(target.world);
    ASSERT_REFUSED(!aabb2d_save(NULL, NULL, 0), "aabb2d_save:", "NULL");
    ASSERT_REFUSED(!aabb2d_save(target.world, NULL, 99), "aabb2d_save:", "NULL");
    ASSERT_REFUSED(!aabb2d_save(target.world, inside, 20000), "aabb2d_save:", "overlaps");
    ASSERT_REFUSED(!aabb2d_load(NULL, good.bytes, good.size), "aabb2d_load:", "NULL");
    ASSERT_REFUSED(!aabb2d_load(dirty_block(4096), good.bytes, good.size), "aabb2d_load:", "not a world");
    ASSERT(is_refused_by(target.world, fair_desc(0), (saved){inside, 100}, "overlaps"));
    ASSERT(are_same_bytes(before, save_of(target.world)));
    bool are_refused = false;
    aabb2d_move(target.world, target.heroes[0].id, vec(0, 500),
                &(aabb2d_move_desc){.respond = save_and_load, .context = &are_refused});
    ASSERT(are_refused);
    PASS();
}

SUITE(bad_saves) {
    RUN_TEST(every_beginning_of_a_save_is_too_short);
    RUN_TEST(with_its_checksum_mended_a_beginning_is_damaged_or_valid);
    RUN_TEST(data_past_the_end_is_refused);
    RUN_TEST(every_flipped_bit_and_every_swap_of_neighbours_is_noticed);
    RUN_TEST(a_newer_format_and_other_data_are_refused_as_such);
    RUN_TEST(one_less_than_the_least_of_any_pool_is_refused_by_its_name);
    RUN_TEST(a_forged_field_is_refused_with_its_cause);
    RUN_TEST(a_record_that_is_missing_repeated_or_unknown_is_refused);
    RUN_TEST(a_body_that_is_asleep_or_disabled_can_have_no_impulses);
    RUN_TEST(a_forged_cycle_of_attachments_is_not_made);
    RUN_TEST(forged_links_and_lists_give_a_valid_world);
    RUN_TEST(bad_arguments_and_calls_from_a_callback_are_refused);
}
