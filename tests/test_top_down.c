/* A top-down character. Each scene is played facing each of four ways, while the world's up stays as it is. */
#include "motion.h"
#include "random.h"

#include <math.h>
#include <stdlib.h>

static int quarters;

static aabb2d_vec quartered(aabb2d_vec point, int count) {
    for (int i = 0; i < count; i++) point = vec(-point.y, point.x);
    return point;
}

static aabb2d_vec facing(float x, float y) { return quartered(vec(x, y), quarters); }
static aabb2d_vec unfaced(aabb2d_vec point) { return quartered(point, 4 - quarters); }

static aabb2d_shape facing_rect(float x, float y, float width, float height) {
    const aabb2d_vec corners[] = {facing(x, y), facing(x + width, y), facing(x + width, y + height),
                                  facing(x, y + height)};
    return aabb2d_shape_polygon(corners, 4);
}

static aabb2d_shape figure_shape(bool is_round) {
    return is_round ? aabb2d_shape_circle(0, 0, 8) : aabb2d_shape_rect(-8, -8, 16, 16);
}

/* ---- Scenes ---- */

static enum greatest_test_res facing_each_way(stage_scene *scene) {
    for (quarters = 0; quarters < 4; quarters++) {
        stage_clear();
        CHECK_CALL(scene());
        ASSERT_STR_EQ("", last_refusal());
    }
    PASS();
}

#define FACING(DEFINE, name)                                \
    static enum greatest_test_res name##_facing(void);      \
    DEFINE(name) { return facing_each_way(name##_facing); } \
    static enum greatest_test_res name##_facing(void)
#define TOP_DOWN_SCENE(name) FACING(SCENE, name)
#define TOP_DOWN_PIXEL_SCENE(name) FACING(PIXEL_SCENE, name)

static aabb2d_id add_block(int32_t kind, float x, float y, float width, float height) {
    return stage_add((aabb2d_collider_desc){.kind = kind, .shape = facing_rect(x, y, width, height)});
}

static aabb2d_character add_hero(bool is_round, float x, float y, float slip) {
    const aabb2d_collider_desc desc = {
        .kind = AABB2D_KIND_ACTOR, .shape = figure_shape(is_round), .position = facing(x, y)};
    return (aabb2d_character){.id = stage_add(desc), .corner_slip = stage_length(slip), .is_top_down = true};
}

static aabb2d_vec place_of(const aabb2d_character *hero) { return unfaced(scene_position(hero->id)); }

static aabb2d_vec walk(aabb2d_character *hero, float x_speed, float y_speed, int frames) {
    const aabb2d_vec velocity = facing(x_speed, y_speed);
    for (int frame = 0; frame < frames; frame++) {
        hero->velocity = stage_vec(velocity.x, velocity.y);
        aabb2d_move_and_slide(stage_world(), hero, FRAME);
    }
    return place_of(hero);
}

static aabb2d_move_result shove(aabb2d_id id, float dx, float dy) {
    return stage_move(id, facing(dx, dy).x, facing(dx, dy).y);
}

/* A wall from x = 20 to 36, with a door that is centred on y = 0. */
static void add_doorway(float width) {
    add_block(AABB2D_KIND_STATIC, 20, -500, 16, 500 - width / 2);
    add_block(AABB2D_KIND_STATIC, 20, width / 2, 16, 500);
}

TOP_DOWN_SCENE(everything_is_a_wall) {
    const aabb2d_id wall = add_block(AABB2D_KIND_STATIC, 10, -100, 16, 200);
    aabb2d_character hero = add_hero(false, 0, 0, 0);
    ASSERT_VEC_NEAR(2, 3, walk(&hero, 300, 180, 1), 0.02);
    ASSERT(hero.on_wall && !hero.on_floor && !hero.on_ceiling && !hero.just_landed && hero.wall_hit.id == wall);
    ASSERT(hero.wall_impact.item.id == wall && hero.floor_impact.item.id == 0 && hero.ceiling_impact.item.id == 0);
    ASSERT_NEAR(300, hero.wall_impact.speed / stage_length(1), 0.01);
    ASSERT_VEC_NEAR(-1, 0, unfaced(scene_normal(hero.wall_hit.normal)), 1e-4);
    ASSERT_VEC_NEAR(0, 180, unfaced(scene_vec(hero.velocity)), 0.01);
    PASS();
}

TOP_DOWN_SCENE(a_slanted_wall_is_slid_along_and_never_holds_it) {
    const aabb2d_vec from = facing(-20, -40), to = facing(40, 80);
    stage_segment(from.x, from.y, to.x, to.y);
    aabb2d_character hero = add_hero(true, -4 * sqrtf(5), 0, 0);
    hero.ground_snap = stage_length(20);
    const aabb2d_vec start = place_of(&hero);
    ASSERT_VEC_NEAR(start.x + 4, 8, walk(&hero, 120, 0, 10), 0.05);
    ASSERT_VEC_NEAR(start.x + 4, 18, walk(&hero, 0, 60, 10), 0.05);
    PASS();
}

TOP_DOWN_SCENE(a_step_height_does_nothing) {
    add_block(AABB2D_KIND_STATIC, -50, 8, 100, 8);
    add_block(AABB2D_KIND_STATIC, 20, 5, 30, 3);
    aabb2d_character hero = add_hero(false, 0, 0, 0);
    hero.step_height = stage_length(4);
    ASSERT_VEC_NEAR(12, 0, walk(&hero, 120, 10, 15), 0.02);
    PASS();
}

static enum greatest_test_res enters_door(bool is_round, float width, float offset, float speed, bool is_whole_pixel) {
    stage_clear();
    add_doorway(width);
    aabb2d_character hero = add_hero(is_round, 10, offset, 6);
    hero.is_whole_pixel = is_whole_pixel;
    const float stride = speed * FRAME;
    const int frames = (int)(26 / stride) + 2; /* for 18 ahead and 6 aside */
    for (int frame = 0; frame < frames; frame++) {
        const aabb2d_vec from = place_of(&hero), to = walk(&hero, speed, 0, 1);
        ASSERT_NEAR(from.y, to.y, is_whole_pixel ? ceilf(stride) : stride + 0.02);
        ASSERT_NEAR(from.x + stride / 2, to.x, stride / 2 + (is_whole_pixel ? 1 : 0.02));
    }
    ASSERT(place_of(&hero).x > 27);
    ASSERT_NEAR(0, place_of(&hero).y, width / 2 - 8 + 0.05);
    PASS();
}

static enum greatest_test_res enters_every_door(bool is_whole_pixel) {
    static const float speeds[] = {45, 120, 900};
    for (int i = 0; i < 4 * COUNT_OF(speeds); i++) {
        const float width = i & 2 ? 20 : 16, overlap = i / 4 == 1 ? 1 : 5;
        CHECK_CALL(enters_door(i & 1, width, width / 2 - 8 + overlap, speeds[i / 4], is_whole_pixel));
    }
    PASS();
}

TOP_DOWN_SCENE(a_slip_eases_it_into_a_doorway_at_no_more_than_its_speed) { return enters_every_door(false); }
TOP_DOWN_PIXEL_SCENE(so_it_does_in_whole_pixels) { return enters_every_door(true); }

TOP_DOWN_SCENE(nothing_slips_from_too_far_or_toward_a_door_too_narrow_or_a_seam) {
    static const struct { float width, offset; } cases[] = {{16, 6.5f}, {15, 2}, {0, 5}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        stage_clear();
        add_doorway(cases[i].width);
        aabb2d_character hero = add_hero(false, 0, cases[i].offset, 6);
        ASSERT_VEC_NEAR(12, cases[i].offset, walk(&hero, 120, 0, 15), 0.02);
    }
    PASS();
}

TOP_DOWN_SCENE(a_slip_rounds_a_lone_corner_whatever_slip_ways_says) {
    for (int is_round = 0; is_round < 2; is_round++) {
        stage_clear();
        add_block(AABB2D_KIND_STATIC, 20, 4, 16, 40);
        aabb2d_character hero = add_hero(is_round, 0, 0, 6);
        hero.slip_ways = AABB2D_SLIP_UP;
        const aabb2d_vec end = walk(&hero, 120, 0, 30);
        ASSERT_NEAR(58, end.x, 2.05);
        ASSERT_NEAR(-4, end.y, is_round ? 0.5 : 0.05);
    }
    PASS();
}

TOP_DOWN_SCENE(a_diagonal_slide_finds_a_door_that_it_fits_at_any_speed) {
    static const float speeds[] = {70, 430, 2500, 20000};
    for (int i = 0; i < 4 * COUNT_OF(speeds); i++) {
        const float speed = speeds[i / 4];
        stage_clear();
        add_doorway(i & 2 ? 19 : 16);
        aabb2d_character hero = add_hero(i & 1, 12, -21.3f, i / 4 % 2 ? 6 : 0);
        ASSERT(walk(&hero, speed, speed, (int)(70 / (speed * FRAME)) + 2).x > 36);
    }
    PASS();
}

TOP_DOWN_SCENE(a_slide_passes_a_door_that_it_does_not_fit_or_does_not_press_on) {
    add_doorway(15);
    aabb2d_character hero = add_hero(false, 12, -30, 6);
    ASSERT_VEC_NEAR(12, 30, walk(&hero, 180, 180, 20), 0.02);
    stage_clear();
    add_doorway(16);
    hero = add_hero(false, 12, -30, 6);
    ASSERT_VEC_NEAR(12, 30, walk(&hero, 0, 180, 20), 0.02);
    PASS();
}

TOP_DOWN_SCENE(a_platform_pushes_and_crushes_it_but_never_carries) {
    const aabb2d_id block = add_block(AABB2D_KIND_PLATFORM, 8, -50, 16, 100);
    const aabb2d_vec belt = facing(0, 60);
    aabb2d_set_material(stage_world(), block, &(aabb2d_material){.surface_velocity = stage_vec(belt.x, belt.y)});
    add_block(AABB2D_KIND_STATIC, -30, -50, 16, 100);
    aabb2d_character hero = add_hero(false, 0, 0, 0);
    hero.clings = hero.inherits_floor_velocity = true;
    walk(&hero, 60, 0, 1);
    shove(block, 0, 5);
    ASSERT_VEC_NEAR(0, 0, walk(&hero, 60, 0, 1), 0.02);
    shove(block, 3, 0);
    ASSERT_VEC_NEAR(0, 0, walk(&hero, 0, 0, 1), 0.02);
    ASSERT_FALSE(shove(block, -7, 0).is_crushing);
    ASSERT_VEC_NEAR(-4, 0, walk(&hero, 0, 0, 1), 0.02);
    ASSERT_EQ(hero.id, shove(block, -4, 0).crushed);
    PASS();
}

/* ---- A dungeon, turned ---- */

enum { CELLS = 9, CELL = 16, STEPS = 150 };

typedef struct record {
    aabb2d_vec position, velocity;
    bool on_wall;
} record;

/* A walled room of cells as wide as the hero, so that doors fit exactly, with a post and a wedge among them. */
static aabb2d_world *build_dungeon(rng *random) {
    static uint8_t cells[CELLS][CELLS];
    const float half = CELLS * CELL / 2.0f;
    const bool is_tiled = rng_one_in(random, 2);
    aabb2d_world *world = fresh_world(CELLS * CELLS + 4);
    for (int i = 0; i < CELLS * CELLS; i++) {
        const int x = i % CELLS - CELLS / 2, y = i / CELLS - CELLS / 2;
        const bool is_rim = abs(x) == CELLS / 2 || abs(y) == CELLS / 2;
        const bool is_solid = (rng_one_in(random, 4) && (x != 0 || y != 0)) || is_rim;
        const aabb2d_vec cell = facing((float)x, (float)y);
        cells[(int)cell.y + CELLS / 2][(int)cell.x + CELLS / 2] = is_solid;
        if (is_solid && !is_tiled)
            add_shape(world, AABB2D_KIND_STATIC, figure_shape(false), cell.x * CELL, cell.y * CELL);
    }
    const aabb2d_tilemap_desc map = {
        .cells = cells, .columns = CELLS, .rows = CELLS, .tile_size = {CELL, CELL}, .position = {-half, -half}};
    if (is_tiled) aabb2d_add_tilemap(world, &map);
    const aabb2d_vec post = facing(33, 3), wedge[] = {facing(-56, -56), facing(-20, -56), facing(-56, -30)};
    add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_circle(0, 0, 6), post.x, post.y);
    add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_polygon(wedge, 3), 0, 0);
    return world;
}

/* The unturned run writes the records. The others start each step from them, so that rounding cannot build up. */
static enum greatest_test_res wander(uint64_t seed, record *records) {
    rng random = {seed};
    aabb2d_world *world = build_dungeon(&random);
    const aabb2d_shape shape = figure_shape(seed % 2);
    aabb2d_character hero = {.id = add_shape(world, AABB2D_KIND_ACTOR, shape, 0, 0), .is_top_down = true};
    hero.corner_slip = rng_one_in(&random, 4) ? 0 : rng_float(&random, 1, 7);
    hero.is_whole_pixel = rng_one_in(&random, 4);
    aabb2d_vec velocity = {0, 0};
    for (record *step = records; step < records + STEPS; step++) {
        if (rng_one_in(&random, 6)) {
            const float speed = rng_float(&random, 20, rng_one_in(&random, 4) ? 2000 : 200);
            velocity.x = speed * (float)rng_int(&random, -1, 1);
            velocity.y = speed * (rng_one_in(&random, 4) ? rng_float(&random, -1, 1) : (float)rng_int(&random, -1, 1));
        }
        hero.velocity = facing(velocity.x, velocity.y);
        ASSERT(aabb2d_move_and_slide(world, &hero, FRAME) && !hero.on_floor && !hero.on_ceiling && !hero.is_stuck);
        const aabb2d_vec at = aabb2d_position(world, hero.id);
        ASSERT(aabb2d_fits(world, hero.id, NULL, at, NULL));
        if (quarters == 0) *step = (record){at, hero.velocity, hero.on_wall};
        ASSERT_VEC_NEAR(step->position.x, step->position.y, unfaced(at), 0.01);
        ASSERT_VEC_NEAR(step->velocity.x, step->velocity.y, unfaced(hero.velocity), 0.5);
        ASSERT_EQ(step->on_wall, hero.on_wall);
        const aabb2d_vec exact = facing(step->position.x, step->position.y);
        if (at.x != exact.x || at.y != exact.y) aabb2d_set_position(world, hero.id, exact);
    }
    PASS();
}

static enum greatest_test_res turns_with_its_scene(uint64_t seed) {
    record records[STEPS];
    for (quarters = 0; quarters < 4; quarters++) CHECK_CALL(wander(seed, records));
    PASS();
}

TEST a_scene_turned_by_quarters_gives_the_turned_result(void) { return for_each_seed(turns_with_its_scene, 100); }

SUITE(top_down) {
    RUN_TEST(everything_is_a_wall);
    RUN_TEST(a_slanted_wall_is_slid_along_and_never_holds_it);
    RUN_TEST(a_step_height_does_nothing);
    RUN_TEST(a_slip_eases_it_into_a_doorway_at_no_more_than_its_speed);
    RUN_TEST(so_it_does_in_whole_pixels);
    RUN_TEST(nothing_slips_from_too_far_or_toward_a_door_too_narrow_or_a_seam);
    RUN_TEST(a_slip_rounds_a_lone_corner_whatever_slip_ways_says);
    RUN_TEST(a_diagonal_slide_finds_a_door_that_it_fits_at_any_speed);
    RUN_TEST(a_slide_passes_a_door_that_it_does_not_fit_or_does_not_press_on);
    RUN_TEST(a_platform_pushes_and_crushes_it_but_never_carries);
    RUN_TEST(a_scene_turned_by_quarters_gives_the_turned_result);
}
