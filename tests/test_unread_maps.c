/* A tilemap that a filter rules out costs nothing: its cells are not read. They lie in a page that traps a read. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "fixture.h"

#if defined(__linux__) || defined(__APPLE__)
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIDE = 32, LARGEST_PAGE = 65536, MAP_LAYER = 2, TILE_LAYER = 4, OTHER_LAYER = 8, GROUP = 7 };

/* ---- The trap ---- */

static unsigned char pages[2 * LARGEST_PAGE];
static unsigned char *cells;
static size_t page_size;
static volatile sig_atomic_t was_read;
static struct sigaction old_segv, old_bus;

static void disarm(void) {
    mprotect(cells, page_size, PROT_READ | PROT_WRITE);
    sigaction(SIGSEGV, &old_segv, NULL);
    sigaction(SIGBUS, &old_bus, NULL);
}

/* The read is then tried again, and goes through. Any other fault happens again too, and is handled as usual. */
static void note_read(int signal_number) {
    (void)signal_number;
    was_read = 1;
    disarm();
}

static void arm(void) {
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = note_read;
    sigemptyset(&action.sa_mask);
    sigaction(SIGSEGV, &action, &old_segv);
    sigaction(SIGBUS, &action, &old_bus);
    was_read = 0;
    mprotect(cells, page_size, PROT_NONE);
}

/* ---- Calls, each made at the surface of the map, which is solid throughout ---- */

enum { POINT, BOX, SHAPE, NEAREST, RAY, RAY_ALL, CAST, CAST_ALL, FITS, MOVE, STEP, CALLS };
enum { BARE, TABLE, TABLE_WITH_LAYERS, TABLE_WITH_TRIGGERS, ONE_BIT, FORMS };

typedef struct scene {
    aabb2d_world *world;
    aabb2d_id map, mover;
    aabb2d_shape shape;
    aabb2d_tile tiles[3];
} scene;

static void make_scene(scene *s, int form, bool is_round, int32_t kind) {
    page_size = (size_t)sysconf(_SC_PAGESIZE);
    cells = pages + (page_size - (uintptr_t)pages % page_size) % page_size;
    memset(cells, form == ONE_BIT ? 0xFF : 1, SIDE * SIDE);
    *s = (scene){.world = fresh_world(2)};
    s->shape = is_round ? aabb2d_shape_circle(0, 0, 6) : aabb2d_shape_rect(-6, -6, 12, 12);
    s->tiles[1] = (aabb2d_tile){.type = AABB2D_TILE_FULL, .layer = form == TABLE_WITH_LAYERS ? TILE_LAYER : 0};
    s->tiles[2] = (aabb2d_tile){.type = AABB2D_TILE_FULL, .is_trigger = form == TABLE_WITH_TRIGGERS};
    const bool has_table = form != BARE && form != ONE_BIT;
    s->map = aabb2d_add_tilemap(s->world, &(aabb2d_tilemap_desc){.cells = cells,
                                                                 .cell_bits = form == ONE_BIT ? 1 : 8,
                                                                 .columns = SIDE,
                                                                 .rows = SIDE,
                                                                 .tile_size = {16, 16},
                                                                 .tiles = has_table ? s->tiles : NULL,
                                                                 .tile_count = has_table ? 3 : 0,
                                                                 .layer = MAP_LAYER,
                                                                 .group = GROUP});
    s->mover = add_shape(s->world, kind, s->shape, 100, -10);
}

/* True when the call meets anything. */
static bool meets(const scene *s, int call, const aabb2d_filter *filter) {
    const aabb2d_vec inside = {200, 20}, above = {200, -10}, delta = {5, 30};
    aabb2d_character hero = {.id = s->mover, .filter = filter, .step_height = 4};
    int total = 0;
    if (call == POINT) aabb2d_query_point(s->world, inside, filter, NULL, 0, &total);
    if (call == BOX) aabb2d_query_box(s->world, (aabb2d_box){above, {250, 50}}, filter, NULL, 0, &total);
    if (call == SHAPE) aabb2d_query_shape(s->world, &s->shape, inside, filter, NULL, 0, &total);
    if (call == NEAREST) return aabb2d_query_nearest(s->world, above, 50, filter, NULL);
    if (call == RAY) return aabb2d_cast_ray(s->world, above, delta, filter, NULL);
    if (call == RAY_ALL) aabb2d_cast_ray_all(s->world, above, delta, filter, NULL, 0, &total);
    if (call == CAST) return aabb2d_cast_shape(s->world, &s->shape, above, delta, filter, NULL);
    if (call == CAST_ALL) aabb2d_cast_shape_all(s->world, &s->shape, above, delta, filter, NULL, 0, &total);
    if (call == FITS) return !aabb2d_fits(s->world, s->mover, NULL, inside, filter);
    if (call == MOVE) total = aabb2d_move(s->world, s->mover, delta, &(aabb2d_move_desc){.filter = filter}).hit_count;
    if (call == STEP) return aabb2d_move_character(s->world, &hero, delta) && hero.on_floor;
    return total > 0;
}

TEST reads_and_meets(bool is_expected, const scene *s, int call, const aabb2d_filter *filter) {
    arm();
    const bool has_met = meets(s, call, filter);
    disarm();
    if (has_met != is_expected || was_read != is_expected) printf("  in call %d\n", call);
    ASSERTm("what it met", has_met == is_expected);
    ASSERTm("what it read", was_read == is_expected);
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

/* ---- Tests ---- */

enum { BY_NOTHING, BY_LAYER, BY_GROUP, BY_ID };

TEST every_call_is_filtered(int way) {
    for (int i = 0; i < CALLS * FORMS * 2; i++) {
        scene s;
        make_scene(&s, i / CALLS % FORMS, i >= CALLS * FORMS, AABB2D_KIND_ACTOR);
        const aabb2d_filter filter = {.ignore = way == BY_LAYER ? MAP_LAYER | TILE_LAYER : OTHER_LAYER,
                                      .group = way == BY_GROUP ? GROUP : GROUP + 1,
                                      .exclude = way == BY_ID ? s.map : 0};
        CHECK_CALL(reads_and_meets(way == BY_NOTHING, &s, i % CALLS, &filter));
    }
    PASS();
}

TEST a_map_that_the_filter_allows_is_read(void) { return every_call_is_filtered(BY_NOTHING); }
TEST a_map_whose_layers_are_ignored_is_not_read(void) { return every_call_is_filtered(BY_LAYER); }
TEST a_map_whose_group_is_skipped_is_not_read(void) { return every_call_is_filtered(BY_GROUP); }
TEST an_excluded_map_is_not_read(void) { return every_call_is_filtered(BY_ID); }

/* The mover ignores the map, or shares its group, or the map ignores the mover. */
static void set_apart(const scene *s, int way) {
    aabb2d_set_filter(s->world, s->mover, 1, way == 0 ? MAP_LAYER | TILE_LAYER : 0, way == 1 ? GROUP : 0);
    aabb2d_set_filter(s->world, s->map, MAP_LAYER, way == 2, GROUP);
}

TEST a_map_that_a_colliders_own_filter_rules_out_is_not_read(void) {
    for (int i = 0; i < 3 * FORMS * 2; i++) {
        scene s;
        for (int call = FITS; call <= STEP; call++) {
            make_scene(&s, i / 3 % FORMS, i >= 3 * FORMS, AABB2D_KIND_ACTOR);
            set_apart(&s, i % 3);
            CHECK_CALL(reads_and_meets(false, &s, call, NULL));
        }
        make_scene(&s, i / 3 % FORMS, i >= 3 * FORMS, AABB2D_KIND_BODY);
        set_apart(&s, i % 3);
        aabb2d_set_velocity(s.world, s.mover, vec(5, 30));
        arm();
        aabb2d_update(s.world, 1);
        disarm();
        ASSERTm("an update read it", !was_read);
    }
    PASS();
}

/* The layers to be ignored are those of the map and of its table as they are now, not as they were added. */
TEST a_map_is_still_read_for_any_layer_that_is_not_ignored(void) {
    const aabb2d_filter filter = {.ignore = MAP_LAYER};
    for (int call = 0; call < CALLS; call++) {
        scene s;
        make_scene(&s, TABLE_WITH_LAYERS, false, AABB2D_KIND_ACTOR);
        CHECK_CALL(reads_and_meets(true, &s, call, &filter));
        make_scene(&s, TABLE, false, AABB2D_KIND_ACTOR);
        s.tiles[1].layer = TILE_LAYER;
        ASSERT(aabb2d_rebind_tilemap(s.world, s.map, cells, NULL));
        CHECK_CALL(reads_and_meets(true, &s, call, &filter));
        make_scene(&s, TABLE, false, AABB2D_KIND_ACTOR);
        ASSERT(aabb2d_set_filter(s.world, s.map, OTHER_LAYER, 0, 0));
        CHECK_CALL(reads_and_meets(true, &s, call, &filter));
    }
    PASS();
}

SUITE(unread_maps) {
    RUN_TEST(a_map_that_the_filter_allows_is_read);
    RUN_TEST(a_map_whose_layers_are_ignored_is_not_read);
    RUN_TEST(a_map_whose_group_is_skipped_is_not_read);
    RUN_TEST(an_excluded_map_is_not_read);
    RUN_TEST(a_map_that_a_colliders_own_filter_rules_out_is_not_read);
    RUN_TEST(a_map_is_still_read_for_any_layer_that_is_not_ignored);
}
#else
TEST a_map_that_is_ruled_out_is_not_read(void) { SKIPm("trapping a read needs mprotect"); }

SUITE(unread_maps) { RUN_TEST(a_map_that_is_ruled_out_is_not_read); }
#endif
