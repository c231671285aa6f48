/* The reader of examples/level: what it accepts, what it says when it refuses, and the world that it makes. */
#include "greatest.h"

#include "../examples/level/level.c" /* NOLINT(bugprone-suspicious-include) */
#include "support/random.h"

static const char sample[] = "# a comment\n"
                             "spawn 20 40 12 20\n"
                             "box -100 0.5 50 1e1 oneway\n"
                             "circle 200 +64 16 # a boulder\n"
                             "poly 5 300 0 300 0 320 0 340 0 300 40\n"
                             "poly 5 400 0 420 20 440 0 440 40 400 40\n"
                             "chain 3 500 0 540 0 540 40 oneway\n"
                             "tiles 4 2 16 8 0 100\n"
                             "#.-r\n"
                             "####\n"
                             "tile r 3 0 8 16 0 16 8\n";

/* The level under test. Parsing again frees it, so a failed assertion leaks nothing. */
static level_data level;
static level_error error;
static AABB2D_WORLD_MEMORY(memory, 16);

/* Parses from a block of just the right size, where a sanitizer sees any read past the end. */
static bool parse_bytes(const char *text, size_t size) {
    char *const copy = malloc(size > 0 ? size : 1);
    if (!copy) abort();
    memcpy(copy, text, size);
    level_free(&level);
    const bool is_parsed = level_parse(&level, copy, size, &error);
    free(copy);
    return is_parsed;
}

static bool parse(const char *text) { return parse_bytes(text, strlen(text)); }

static aabb2d_world *add_to_world(void) {
    aabb2d_world *const world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 16});
    return level_add(&level, world, &error) ? world : NULL;
}

static enum greatest_test_res holds_the_sample(void) {
    ASSERT(level.spawn_count == 1 && level.shape_count == 5 && level.grid_count == 1);
    const level_rect spawn = level.spawns[0];
    const level_shape *const shapes = level.shapes;
    const level_grid *const grid = level.grids;
    ASSERT(spawn.x == 20 && spawn.y == 40 && spawn.width == 12 && spawn.height == 20);
    ASSERT(shapes[0].kind == LEVEL_BOX && shapes[0].is_one_way);
    ASSERT(shapes[0].box.x == -100 && shapes[0].box.y == 0.5f && shapes[0].box.height == 10);
    ASSERT(shapes[1].kind == LEVEL_CIRCLE && shapes[1].circle.center.y == 64 && shapes[1].circle.radius == 16);
    ASSERT(shapes[2].kind == LEVEL_POLY && !shapes[2].is_one_way && shapes[2].count == 5);
    ASSERT(shapes[4].kind == LEVEL_CHAIN && shapes[4].is_one_way && shapes[4].count == 3);
    ASSERT(shapes[4].points[2].x == 540 && shapes[4].points[2].y == 40);
    ASSERT(grid->columns == 4 && grid->rows == 2 && grid->tile_size.y == 8 && grid->position.y == 100);
    ASSERT_MEM_EQ("#.-r####", grid->cells, 8);
    ASSERT(level.tiles['r'].count == 3 && level.tiles['r'].points[1].x == 16);
    PASS();
}

TEST reads_every_statement(void) {
    ASSERT(parse(sample));
    CHECK_CALL(holds_the_sample());
    const aabb2d_box bounds = level_bounds(&level);
    ASSERT(bounds.min.x == -100 && bounds.min.y == 0 && bounds.max.x == 540 && bounds.max.y == 116);
    PASS();
}

TEST reads_text_however_it_was_saved(void) {
    static const struct {
        const char *start, *space, *line_end;
    } styles[] = {{"", " ", "\r\n"},   {"", " ", "\r"},      {"\xEF\xBB\xBF", " ", "\n"}, {"\n\n", " ", "\n\n"},
                  {"", " ", " \t \n"}, {"  ", "\t", "\n  "}, {"", "   ", " \r\n \r\n"}};
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++) {
        char text[1024];
        int size = snprintf(text, sizeof text, "%s", styles[i].start);
        for (const char *c = sample; *c; c++) {
            const char same[] = {*c, '\0'};
            const char *const part = *c == ' ' ? styles[i].space : *c == '\n' ? styles[i].line_end : same;
            size += snprintf(text + size, sizeof text - (size_t)size, "%s", part);
        }
        ASSERT(parse(text));
        CHECK_CALL(holds_the_sample());
    }
    ASSERT(parse_bytes(sample, sizeof sample - 2)); /* no newline at the end */
    CHECK_CALL(holds_the_sample());
    PASS();
}

TEST empty_text_is_an_empty_level(void) {
    ASSERT(parse(""));
    ASSERT_EQ(0, level.spawn_count + level.shape_count + level.grid_count);
    ASSERT_EQ(0, level_bounds(&level).max.x);
    aabb2d_world *const world = level_new_world(&level, 0, &error);
    const bool is_made = world != NULL;
    free(world);
    ASSERT(is_made);
    PASS();
}

typedef struct refusal_case {
    const char *text;
    int line;
    const char *cause;
} refusal_case;

static enum greatest_test_res names(const refusal_case *expected) {
    ASSERTm(expected->text, error.line == expected->line);
    ASSERTm(error.message, strstr(error.message, expected->cause));
    PASS();
}

TEST refusals_name_the_line_and_cause(void) {
    static const refusal_case cases[] = {
        {"\r\n\r\nwall 1 2\r\n", 3, "not \"wall\""},
        {"box 1 2 3", 1, "ends before its height"},
        {"box 1 2 3 4 5", 1, "found \"5\""},
        {"box 1,5 2 3 4", 1, "x is \"1,5\", which is not a number"},
        {"box nan 2 3 4", 1, "not a number"},
        {"box 0x10 2 3 4", 1, "not a number"},
        {"box 1-2 2 3 4", 1, "not a number"},
        {"box 12345678901234567890123456789012345678901234567890123456789012345678901234567890", 1, "...\", which"},
        {"box 1 1e999 3 4", 1, "beyond the limit"},
        {"box 1 2 -3 4", 1, "width is -3"},
        {"spawn 1 2 3 0", 1, "height is 0"},
        {"circle 1 2 3 oneway", 1, "found \"oneway\""},
        {"poly 2 0 0 1 1", 1, "from 3 to 4096"},
        {"poly 3.5 0 0 1 1 2 0", 1, "whole number"},
        {"poly 2000000000 0 0", 1, "from 3 to 4096"},
        {"chain 3 0 0 1 1 oneway", 1, "need 6 numbers, but the line has 4"},
        {"tile # 3 0 0 1 1 0 1", 1, "letter"},
        {"tile ab 3 0 0 1 1 0 1", 1, "not \"ab\""},
        {"tile a 3 0 0 1 1 0 1\ntile a 3 0 0 1 1 0 1", 2, "already defined on line 1"},
        {"tiles 2 1 0 8 0 0\n##", 1, "tile width is 0"},
        {"tiles 2 2 8 8 0 0\n##\n###", 3, "has 3 cells, but line 1 announces 2"},
        {"tiles 2 2 8 8 0 0\n##\nbox 1 2 3 4", 3, "row 2 of the 2"},
        {"tiles 2 1 8 8 0 0\n##\n#.", 3, "one row more"},
        {"tiles 2 2 8 8 0 0\n##\n#q", 3, "defines the letter q"},
        {"tiles 2 1 8 8 0 0\n\xC3\xA9", 2, "\\xC3"},
        {"\ntiles 1048576 1048576 8 8 0 0\n", 2, "ends after 0 of this grid's 1048576 rows"},
        {"\xFF\xFE#", 1, "UTF-16"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ASSERTm(cases[i].text, !parse(cases[i].text));
        CHECK_CALL(names(&cases[i]));
        ASSERT(!level.shapes && !level.grids && !level.spawns && !level.tiles);
    }
    PASS();
}

TEST geometry_that_the_library_refuses_names_its_line(void) {
    static const refusal_case cases[] = {{"box 0 0 1 1\npoly 4 0 0 9 9 9 0 0 9", 2, "cross"},
                                         {"poly 5 0 -10 6 8 -10 -3 10 -3 -6 8", 1, "cross"},
                                         {"\ntile v 4 0 0 4 6 8 0 4 8", 2, "tile v must be convex"},
                                         {"tile w 3 0 0 800 0 0 8\ntiles 1 1 8 8 0 0\nw", 2, "tile"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ASSERT(parse(cases[i].text));
        ASSERTm(cases[i].text, !add_to_world());
        CHECK_CALL(names(&cases[i]));
    }
    PASS();
}

TEST a_missing_file_is_refused(void) {
    level_free(&level);
    ASSERT_FALSE(level_load(&level, "no such folder/no such.level", &error));
    CHECK_CALL(names(&(refusal_case){"a missing file", 0, "cannot be opened"}));
    PASS();
}

/* The line of what a vertical ray meets first: 0 for nothing, and -1 when that is not at the expected height. */
static int line_hit(const aabb2d_world *world, float x, bool goes_up, float expected_y) {
    aabb2d_hit hit;
    const aabb2d_vec origin = {x, goes_up ? 107.0f : -50.0f}, delta = {0, goes_up ? -200.0f : 200.0f};
    if (!aabb2d_cast_ray(world, origin, delta, NULL, &hit)) return 0;
    return hit.point.y > expected_y - 0.01f && hit.point.y < expected_y + 0.01f ? (int)aabb2d_tag(world, hit.id) : -1;
}

TEST the_world_holds_what_was_written(void) {
    ASSERT(parse(sample));
    const aabb2d_world *const world = add_to_world();
    ASSERT(world && !aabb2d_last_error(world));
    ASSERT_EQ(3, line_hit(world, -75, false, 0.5f));
    ASSERT_EQ(0, line_hit(world, -75, true, 0));
    ASSERT_EQ(4, line_hit(world, 200, false, 48));
    ASSERT_EQ(5, line_hit(world, 330, true, 10));
    ASSERT_EQ(6, line_hit(world, 415, false, 15)); /* in the notch, which a hull would fill */
    ASSERT_EQ(7, line_hit(world, 510, false, 0));
    ASSERT_EQ(0, line_hit(world, 510, true, 0));
    ASSERT_EQ(8, line_hit(world, 8, false, 100));
    ASSERT_EQ(8, line_hit(world, 24, false, 108));
    ASSERT_EQ(8, line_hit(world, 40, false, 100));
    ASSERT_EQ(8, line_hit(world, 56, false, 104));
    ASSERT_EQ(1, aabb2d_query_point(world, (aabb2d_vec){420, 30}, NULL, &(aabb2d_item){0}, 1, NULL));
    ASSERT_EQ(0, aabb2d_query_point(world, (aabb2d_vec){535, 10}, NULL, &(aabb2d_item){0}, 1, NULL));
    PASS();
}

TEST a_new_world_has_room_for_the_longest_outline(void) {
    static char text[AABB2D_MAX_OUTLINE_POINTS * 12];
    int size = snprintf(text, sizeof text, "chain %d", AABB2D_MAX_OUTLINE_POINTS);
    for (int i = 0; i < AABB2D_MAX_OUTLINE_POINTS; i++) {
        size += snprintf(text + size, sizeof text - (size_t)size, " %d %d", i, i % 2);
    }
    ASSERT(parse(text));
    aabb2d_world *const world = level_new_world(&level, 1, &error);
    const aabb2d_vec triangle[] = {{0, 0}, {1, 0}, {0, 1}};
    const bool has_room =
        world && aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_polygon(triangle, 3)});
    free(world);
    ASSERTm(error.message, has_room);
    PASS();
}

TEST damaged_text_is_read_or_refused_with_a_line(void) {
    static char seed_note[32];
    int read = 0, refused = 0;
    for (unsigned seed = 0; seed < 3000; seed++) {
        rng random = {seed};
        char text[sizeof sample];
        memcpy(text, sample, sizeof sample);
        for (int edits = rng_int(&random, 1, 3); edits > 0; edits--) {
            const int at = rng_int(&random, 0, sizeof sample - 1), from = rng_int(&random, 0, sizeof sample - 1);
            text[at] = (char)(rng_one_in(&random, 4) ? rng_int(&random, -128, 127) : sample[from]);
        }
        const size_t size = seed % 4 ? sizeof sample - 1 : (size_t)rng_int(&random, 0, sizeof sample);
        const bool is_read = parse_bytes(text, size) && add_to_world();
        (void)snprintf(seed_note, sizeof seed_note, "seed %u", seed);
        ASSERTm(seed_note, is_read || (error.line >= 1 && error.line <= 15 && error.message[0]));
        read += is_read;
        refused += !is_read;
    }
    ASSERT(read > 100 && refused > 100);
    PASS();
}

SUITE(level_reader) {
    RUN_TEST(reads_every_statement);
    RUN_TEST(reads_text_however_it_was_saved);
    RUN_TEST(empty_text_is_an_empty_level);
    RUN_TEST(refusals_name_the_line_and_cause);
    RUN_TEST(geometry_that_the_library_refuses_names_its_line);
    RUN_TEST(a_missing_file_is_refused);
    RUN_TEST(the_world_holds_what_was_written);
    RUN_TEST(a_new_world_has_room_for_the_longest_outline);
    RUN_TEST(damaged_text_is_read_or_refused_with_a_line);
    level_free(&level);
}
