/* A character saves and loads. test_saving.c plays loaded ones beside their originals. */
#include "save_format.h"
#include "twins.h"

#include <math.h>
#include <string.h>

/* No field is zero, and no two numbers are the same. Padding is. */
static void fill(aabb2d_character *hero) {
    float next = 0;
    memset(hero, 0, sizeof *hero);
    aabb2d_hit *const hits[] = {&hero->floor_hit, &hero->wall_hit, &hero->ceiling_hit};
    aabb2d_impact *const impacts[] = {&hero->floor_impact, &hero->wall_impact, &hero->ceiling_impact};
    aabb2d_vec *const vectors[] = {
        &hero->velocity,         &hero->up,        &hero->floor_velocity, &hero->wall_velocity,
        &hero->ceiling_velocity, &hero->remainder, &hero->real_velocity};
    float *const numbers[] = {&hero->max_slope_degrees, &hero->step_height,       &hero->corner_slip,
                              &hero->air_time,          &hero->max_depenetration, &hero->ground_snap};
    bool *const flags[] = {&hero->carries_riders, &hero->keeps_surface_speed, &hero->inherits_floor_velocity,
                           &hero->is_whole_pixel, &hero->drops_through,       &hero->on_floor,
                           &hero->on_wall,        &hero->on_ceiling,          &hero->just_landed,
                           &hero->is_stuck,       &hero->was_crushed,         &hero->clings,
                           &hero->is_top_down};
    for (size_t i = 0; i < 7; i++) next++, *vectors[i] = vec(next, -next);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) *numbers[i] = ++next;
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) *flags[i] = true;
    for (int i = 0; i < 3; i++) {
        const float n = 20 + 10 * (float)i;
        *impacts[i] = (aabb2d_impact){{100u + (uint32_t)i, -1 - i, 5 + i, 0x80000009u}, {n, n + 1}, n + 2};
        hits[i]->id = 200u + (uint32_t)i;
        hits[i]->time = n / 64;
        hits[i]->normal = vec(n + 3, n + 4);
        hits[i]->point = vec(n + 5, n + 6);
        hits[i]->cell_x = 11 + i, hits[i]->cell_y = 21 + i, hits[i]->cell_value = 31u + (uint32_t)i;
        hits[i]->material = (aabb2d_material){n + 7, n / 128, {n + 8, n + 9}, -n};
        hits[i]->response = 1 + i;
        hits[i]->starts_inside = hits[i]->is_crushed = true;
    }
    hero->id = 77, hero->push_layers = 0xF0000001u, hero->slip_ways = 15, hero->hit_count = 9;
}

TEST every_public_field_comes_back_in_at_most_600_bytes(void) {
    aabb2d_character hero, twin;
    forget_twins();
    fill(&hero);
    memset(&twin, 0, sizeof twin);
    const saved save = save_of_character(&hero);
    ASSERT(save.size <= 600 && aabb2d_load_character(&twin, save.bytes, save.size));
    ASSERT(are_same_bytes(copy_of_bytes(&hero, sizeof hero), copy_of_bytes(&twin, sizeof twin)));
    PASS();
}

TEST a_load_keeps_the_pointers_and_lists_no_more_hits_than_there_is_room_for(void) {
    static const aabb2d_filter mine, theirs;
    aabb2d_hit my_hits[2], their_hits[8];
    forget_twins();
    const aabb2d_character hero = {
        .id = 5, .filter = &theirs, .hits = their_hits, .hit_capacity = 8, .hit_count = 6, .listed_count = 6};
    aabb2d_character twin = {.filter = &mine, .hits = my_hits, .hit_capacity = 2, .on_wall = true, .air_time = 3},
                     bare = {0};
    const saved save = save_of_character(&hero);
    ASSERT(are_same_bytes(save, save_of_character(&(aabb2d_character){.id = 5, .hit_count = 6, .listed_count = 6})));
    ASSERT(aabb2d_load_character(&twin, save.bytes, save.size) && aabb2d_load_character(&bare, save.bytes, save.size));
    ASSERT(twin.id == 5 && twin.filter == &mine && twin.hits == my_hits && twin.hit_capacity == 2);
    ASSERT(twin.hit_count == 6 && twin.listed_count <= 2 && !twin.on_wall && twin.air_time == 0);
    ASSERT(!bare.hits && bare.listed_count == 0);
    PASS();
}

TEST it_is_written_only_if_it_fits(void) {
    const fair game = played_fair(1, FAIR_HEROES, 100);
    const saved save = save_of_character(&game.heroes[0]), out = {dirty_block(save.size), save.size};
    const saved untouched = copy_of_bytes(out.bytes, out.size);
    ASSERT_EQ(save.size, aabb2d_save_character(&game.heroes[0], out.bytes, out.size - 1));
    ASSERT(are_same_bytes(untouched, out));
    ASSERT_EQ(0, refusal_count());
    PASS();
}

static bool is_refused(const uint8_t *bytes, size_t size, const char *cause) {
    aabb2d_character hero;
    fill(&hero);
    const saved before = copy_of_bytes(&hero, sizeof hero);
    return !aabb2d_load_character(&hero, bytes, size) && was_refused("aabb2d_load_character:", cause) &&
           are_same_bytes(before, copy_of_bytes(&hero, sizeof hero));
}

TEST short_damaged_and_newer_data_change_nothing(void) {
    const fair game = played_fair(1, FAIR_HEROES, 100);
    const saved save = save_of_character(&game.heroes[0]), world = save_of(game.world);
    for (size_t size = 0; size < save.size; size++) {
        const saved beginning = copy_of_bytes(save.bytes, size), damaged = copy_of_bytes(save.bytes, save.size);
        ASSERT(is_refused(beginning.bytes, size, "too short"));
        mend_save(beginning.bytes, size);
        ASSERT(is_refused(beginning.bytes, size, "the data"));
        damaged.bytes[size] ^= 0x10;
        ASSERT(is_refused(damaged.bytes, damaged.size, size / 4 == SAVE_FORMAT ? "newer" : "the data"));
    }
    ASSERT(is_refused(world.bytes, world.size, "not a saved character"));
    ASSERT(is_refused(NULL, 99, "NULL"));
    PASS();
}

TEST forged_fields_and_records_are_refused(void) {
    static const uint32_t forgeries[][3] = {{RECORD_SETTINGS, 1, 0x7FC00000u}, {RECORD_SETTINGS, 12, 2},
                                            {RECORD_RESULTS, 18, 0xFFFFFFFFu}, {RECORD_MEMORIES, 16, 0x7FF00000u},
                                            {RECORD_HIT, 2, 0xFF800000u},      {RECORD_IMPACT, 6, 0x7F800000u}};
    static parsed_save parsed;
    uint8_t bytes[1024];
    const fair game = played_fair(1, FAIR_HEROES, 100);
    const saved save = save_of_character(&game.heroes[0]);
    for (size_t i = 0; i < sizeof forgeries / sizeof *forgeries; i++) {
        ASSERT(parse_save(save.bytes, save.size, &parsed));
        find_record(&parsed, forgeries[i][0])->words[forgeries[i][1]] = forgeries[i][2];
        ASSERT(is_refused(bytes, write_save(&parsed, bytes, sizeof bytes), "damaged"));
    }
    for (int index = 0; index < 9; index++) {
        ASSERT(parse_save(save.bytes, save.size, &parsed));
        insert_record(&parsed, index, parsed.records[index]);
        ASSERT(is_refused(bytes, write_save(&parsed, bytes, sizeof bytes), "damaged"));
    }
    PASS();
}

TEST a_character_that_could_not_be_loaded_is_not_saved(void) {
    uint8_t bytes[600] = {0};
    ASSERT_REFUSED(!aabb2d_save_character(&(aabb2d_character){.velocity.x = NAN}, bytes, sizeof bytes),
                   "aabb2d_save_character:", "NaN");
    ASSERT_REFUSED(!aabb2d_save_character(NULL, bytes, sizeof bytes), "aabb2d_save_character:", "NULL");
    ASSERT_REFUSED(!aabb2d_save_character(&(aabb2d_character){0}, NULL, 9), "aabb2d_save_character:", "NULL");
    ASSERT_REFUSED(!aabb2d_load_character(NULL, bytes, sizeof bytes), "aabb2d_load_character:", "NULL");
    ASSERT_EQ(0, bytes[0]);
    PASS();
}

SUITE(saved_characters) {
    RUN_TEST(every_public_field_comes_back_in_at_most_600_bytes);
    RUN_TEST(a_load_keeps_the_pointers_and_lists_no_more_hits_than_there_is_room_for);
    RUN_TEST(it_is_written_only_if_it_fits);
    RUN_TEST(short_damaged_and_newer_data_change_nothing);
    RUN_TEST(forged_fields_and_records_are_refused);
    RUN_TEST(a_character_that_could_not_be_loaded_is_not_saved);
}
