/* A character on awkward ground: steep faces, leaning kerbs, a tilted up, moving floors and one-way ledges. */
#include "motion.h"

#include <math.h>

static const int rates[] = {30, 60, 144, 240};

/* ---- Steep faces ---- */

enum { LEFT_ALONE, HELD_STILL, HELD_AGAINST };

/* How far it descends in a second, on a face that falls to the right. */
static float descent(int figure, float degrees, int control, int rate, bool is_whole_pixel) {
    const aabb2d_vec foot = turned_vec(vec(700, 0), degrees * HALF_TURN / 180);
    stage_clear();
    stage_triangle(0, 0, foot.x, foot.y, 0, foot.y);
    aabb2d_character hero = stage_walker(figure, 20, -10);
    hero.is_whole_pixel = is_whole_pixel;
    stage_move_with(hero.id, 0, 300, (aabb2d_move_desc){.response = AABB2D_RESPONSE_STOP});
    const float start = scene_position(hero.id).y;
    for (int frame = 0; frame < rate; frame++) {
        if (control == LEFT_ALONE) stage_fall(&hero, 1 / (float)rate);
        if (control != LEFT_ALONE) stage_run(&hero, control == HELD_STILL ? 0 : -30, 1 / (float)rate);
    }
    return scene_position(hero.id).y - start;
}

/* Briskly is at least half as far as with no friction, and no slide is faster than a fall. */
static enum greatest_test_res slides_alike_at_every_rate(bool is_whole_pixel) {
    static const float faces[] = {55, 65, 80};
    for (int i = 0; i < 3 * COUNT_OF(faces); i++) {
        const int control = i % 3, figure = (i + i / 3) % FIGURE_COUNT;
        const double unhindered = GRAVITY / 2 * pow(sinf(faces[i / 3] * HALF_TURN / 180), 2);
        const float at_60 = descent(figure, faces[i / 3], control, 60, is_whole_pixel);
        float least = at_60, most = at_60;
        for (int j = 0; j < COUNT_OF(rates); j++) {
            const float got = rates[j] == 60 ? at_60 : descent(figure, faces[i / 3], control, rates[j], is_whole_pixel);
            least = fminf(least, got);
            most = fmaxf(most, got);
        }
        ASSERT_NEAR(least, most, 0.1 * least);
        if (control == LEFT_ALONE) ASSERT_NEAR(unhindered, at_60, 0.05 * unhindered);
        ASSERT(at_60 > unhindered / 2 && at_60 < 0.51f * GRAVITY);
    }
    PASS();
}

SCENE(a_steep_face_is_slid_down_briskly_at_every_frame_rate) { return slides_alike_at_every_rate(false); }
PIXEL_SCENE(so_it_is_in_whole_pixels) { return slides_alike_at_every_rate(true); }

/* ---- Kerbs ---- */

/* The riser runs from (40,0) to (40 + lean, -height). */
static void add_kerb(float lean, float height, bool is_outline) {
    const aabb2d_vec ground[] = {{-50, 0}, {40, 0}, {40 + lean, -height}, {200, -height}, {200, 0}};
    if (is_outline) {
        stage_outline((aabb2d_collider_desc){0}, ground, 4, false);
    } else {
        stage_solid(-50, 0, 250, 8);
        stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_polygon(ground + 1, 4)});
    }
}

static enum greatest_test_res climbs_every_kerb(bool is_whole_pixel) {
    static const float leans[] = {0.00001f, 0.001f, 0.1f, 1, 2.4f, 2.6f, -0.5f}, speeds[] = {20, 120, 1500};
    for (int i = 0; i < 3 * COUNT_OF(leans) * COUNT_OF(speeds); i++) {
        const float lean = leans[i / 3 % COUNT_OF(leans)], speed = speeds[i / 3 / COUNT_OF(leans)];
        stage_clear();
        add_kerb(lean, 3, i % 3 == 0 || (i % 3 == 2 && i % 2));
        aabb2d_character hero = stage_walker(i % 3 < 2 ? FIGURE_BOX : FIGURE_CAPSULE, 28, 0);
        hero.step_height = stage_length(4);
        hero.is_whole_pixel = is_whole_pixel;
        stage_fall(&hero, FRAME);
        const int frames = (int)ceilf(24 / (speed * FRAME));
        for (int frame = 0; frame < frames; frame++) {
            stage_run(&hero, speed, FRAME);
            ASSERT(hero.on_floor);
        }
        ASSERT_NEAR(28 + speed * FRAME * (double)frames, scene_position(hero.id).x, 3);
        ASSERT_NEAR(-3, scene_position(hero.id).y, 0.02);
    }
    PASS();
}

SCENE(a_kerb_is_climbed_at_any_lean_and_speed) { return climbs_every_kerb(false); }
PIXEL_SCENE(a_kerb_is_climbed_in_whole_pixels_too) { return climbs_every_kerb(true); }

SCENE(a_leaning_kerb_above_the_step_height_is_still_a_wall) {
    static const float leans[] = {0.001f, 1, 4};
    for (int i = 0; i < 2 * COUNT_OF(leans); i++) {
        stage_clear();
        add_kerb(leans[i / 2], 6, i % 2);
        aabb2d_character hero = stage_walker(FIGURE_BOX, 28, 0);
        hero.step_height = stage_length(4);
        for (int frame = 0; frame < 30; frame++) stage_run(&hero, 120, FRAME);
        ASSERT_ABOUT_AT(32, 0, hero.id);
    }
    PASS();
}

/* ---- A tilted up ---- */

/* A scene that is turned as a whole, with a walker that has both assists. */
typedef struct tilted {
    aabb2d_world *world;
    aabb2d_character hero;
    float tilt;
} tilted;

static aabb2d_id add_tilted(const tilted *scene, int32_t kind, aabb2d_shape shape, float x, float y) {
    const aabb2d_vec at = turned_vec(vec(x, y), scene->tilt);
    return add_shape(scene->world, kind, aabb2d_shape_rotated(&shape, scene->tilt), at.x, at.y);
}

static tilted tilted_scene(int degrees, int figure, aabb2d_shape obstacle) {
    tilted made = {.world = fresh_world(4), .tilt = (float)degrees * HALF_TURN / 180};
    add_tilted(&made, AABB2D_KIND_STATIC, obstacle, 0, 0);
    made.hero = (aabb2d_character){.id = add_tilted(&made, AABB2D_KIND_ACTOR, walker_shape(figure), 0, 0),
                                   .up = turned_vec(vec(0, -1), made.tilt),
                                   .step_height = 4,
                                   .corner_slip = 4};
    return made;
}

/* Returns where it ends, in the upright scene. */
static aabb2d_vec tilted_step(tilted *scene, float dx, float dy) {
    aabb2d_move_character(scene->world, &scene->hero, turned_vec(vec(dx, dy), scene->tilt));
    return turned_vec(aabb2d_position(scene->world, scene->hero.id), -scene->tilt);
}

static enum greatest_test_res idles_in_place(tilted *scene) {
    const aabb2d_vec start = aabb2d_position(scene->world, scene->hero.id);
    for (int frame = 0; frame < 5; frame++) tilted_step(scene, 0, 0.25f);
    ASSERT_VEC_EQ(start.x, start.y, aabb2d_position(scene->world, scene->hero.id));
    PASS();
}

TEST a_step_is_climbed_with_any_up_and_idling_changes_no_bit(void) {
    for (int i = 0; i < 360 * FIGURE_COUNT; i++) {
        tilted scene = tilted_scene(i / FIGURE_COUNT, i % FIGURE_COUNT, aabb2d_shape_rect(-50, 0, 200, 8));
        add_tilted(&scene, AABB2D_KIND_STATIC, aabb2d_shape_rect(20, -3, 100, 3), 0, 0);
        aabb2d_vec at = tilted_step(&scene, -10, 1);
        CHECK_CALL(idles_in_place(&scene));
        for (int frame = 0; frame < 25; frame++) {
            at = tilted_step(&scene, 2, 0.25f);
            ASSERT(scene.hero.on_floor);
        }
        ASSERT_NEAR(40, at.x, i % FIGURE_COUNT == FIGURE_BOX ? 0.05 : 3);
        ASSERT_NEAR(-3, at.y, 0.02);
        CHECK_CALL(idles_in_place(&scene));
    }
    PASS();
}

TEST a_jump_and_a_dash_slip_round_corners_with_any_up(void) {
    for (int i = 0; i < 360 * FIGURE_COUNT; i++) {
        tilted scene = tilted_scene(i / FIGURE_COUNT, i % FIGURE_COUNT, aabb2d_shape_rect(5, -50, 40, 20));
        ASSERT_VEC_NEAR(-3, -80, tilted_step(&scene, 0, -80), 0.05);
        scene = tilted_scene(i / FIGURE_COUNT, i % FIGURE_COUNT, aabb2d_shape_rect(20, -3, 20, 40));
        ASSERT_VEC_NEAR(60, -3, tilted_step(&scene, 60, 0), 0.05);
    }
    PASS();
}

/* ---- Floors that move ---- */

static aabb2d_id add_runway(bool is_conveyor, bool is_one_way, float speed) {
    return stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM,
                                            .shape = aabb2d_shape_rect(-500, 0, 1000, 8),
                                            .one_way = {0, is_one_way ? -1 : 0},
                                            .material.surface_velocity = {is_conveyor ? speed : 0, 0}});
}

SCENE(hopping_on_a_moving_floor_keeps_to_one_spot) {
    for (int i = 0; i < 4 * FIGURE_COUNT; i++) {
        const bool is_conveyor = i & 1;
        const int rate = rates[i % 3];
        const float dt = 1 / (float)rate;
        stage_clear();
        const aabb2d_id floor = add_runway(is_conveyor, i & 2, 120);
        aabb2d_character hero = stage_walker(i / 4, 0, 0);
        hero.inherits_floor_velocity = true;
        stage_fall(&hero, dt);
        const float start = scene_position(hero.id).x;
        int landings = 0;
        for (int frame = 1; frame <= 2 * rate; frame++) {
            if (!is_conveyor) stage_move(floor, 120 * dt, 0);
            if (hero.on_floor && frame % (rate / 2) == 3) hero.velocity = stage_vec(scene_vec(hero.velocity).x, -150);
            stage_fall(&hero, dt);
            landings += hero.just_landed;
            ASSERT_NEAR(hero.on_floor ? 0 : 120, scene_vec(hero.velocity).x, 0.05);
            ASSERT_NEAR(start + 120.0 * frame / rate, scene_position(hero.id).x, 0.25);
        }
        ASSERT_EQ(4, landings);
    }
    PASS();
}

SCENE(a_landing_takes_nothing_from_one_that_does_not_inherit) {
    const aabb2d_id floor = add_runway(false, false, 0);
    aabb2d_character hero = stage_walker(FIGURE_BOX, 0, -10);
    hero.velocity = stage_vec(50, 0);
    for (int frame = 0; frame < 20; frame++) {
        stage_move(floor, 2, 0);
        stage_fall(&hero, FRAME);
    }
    ASSERT(hero.on_floor);
    ASSERT_SCENE_VEC(50, 0, hero.velocity);
    PASS();
}

SCENE(a_jump_from_a_conveyor_travels_as_one_from_a_platform) {
    for (int i = 0; i < 4 * FIGURE_COUNT; i++) {
        const bool is_conveyor = i & 1;
        stage_clear();
        const aabb2d_id floor = add_runway(is_conveyor, false, 300);
        aabb2d_character hero = stage_walker(i / 4, 0, 0);
        hero.inherits_floor_velocity = i & 2;
        stage_fall(&hero, FRAME);
        for (int frame = 0; frame < 4; frame++) {
            const float from = scene_position(hero.id).x;
            if (!is_conveyor) stage_move(floor, 5, 0);
            if (frame == 2) hero.velocity = stage_vec(0, -300);
            stage_fall(&hero, FRAME);
            ASSERT_NEAR(frame <= 2 || hero.inherits_floor_velocity ? 5 : 0, scene_position(hero.id).x - from, 0.002);
        }
    }
    PASS();
}

TEST landing_on_a_platform_gives_its_velocity_only_if_it_has_just_moved(void) {
    for (int is_moving = 0; is_moving < 2; is_moving++) {
        aabb2d_world *world = fresh_world(2);
        const aabb2d_id lift = add_box(world, AABB2D_KIND_PLATFORM, -50, 30, 100, 8);
        aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 12, 16)};
        aabb2d_move(world, lift, vec(3, 0), NULL);
        aabb2d_move_character(world, &hero, vec(0, 10));
        if (is_moving) aabb2d_move(world, lift, vec(2, 0), NULL);
        aabb2d_move_character(world, &hero, vec(0, 10));
        ASSERT(hero.just_landed);
        ASSERT_VEC_EQ(2 * is_moving, 0, hero.floor_velocity);
    }
    PASS();
}

/* ---- One-way ledges ---- */

/* Its feet are flush with the ledge's top after the fifth frame. */
static enum greatest_test_res lands_only_on_the_way_down(int figure, float sink, bool is_whole_pixel) {
    stage_clear();
    const aabb2d_id ledge = stage_ledge(AABB2D_KIND_PLATFORM, -40, -30 - 5 * sink, 80, 4);
    aabb2d_character hero = stage_walker(figure, 0, 0);
    hero.is_whole_pixel = is_whole_pixel;
    hero.velocity = stage_vec(0, -420);
    int landings = 0;
    for (int frame = 1; frame <= 60; frame++) {
        const float speed = scene_vec(hero.velocity).y + 1200 * FRAME;
        stage_move(ledge, 0, sink);
        hero.velocity = stage_vec(0, speed);
        aabb2d_move_and_slide(stage_world(), &hero, FRAME);
        if (frame == 5) ASSERT_ABOUT_AT(0, -30, hero.id);
        if (frame <= 15) ASSERT(!hero.on_floor && !hero.just_landed && hero.air_time > 0);
        landings += hero.just_landed;
    }
    ASSERT(landings == 1 && hero.floor_hit.id == ledge);
    PASS();
}

SCENE(rising_through_a_ledge_is_no_landing) {
    for (int i = 0; i < 3 * FIGURE_COUNT; i++) CHECK_CALL(lands_only_on_the_way_down(i / 3, (float)(i % 3 - 1), false));
    PASS();
}

PIXEL_SCENE(nor_is_it_in_whole_pixels) {
    for (int i = 0; i < 3 * FIGURE_COUNT; i++) CHECK_CALL(lands_only_on_the_way_down(i / 3, (float)(i % 3 - 1), true));
    PASS();
}

SUITE(footing) {
    RUN_TEST(a_steep_face_is_slid_down_briskly_at_every_frame_rate);
    RUN_TEST(so_it_is_in_whole_pixels);
    RUN_TEST(a_kerb_is_climbed_at_any_lean_and_speed);
    RUN_TEST(a_kerb_is_climbed_in_whole_pixels_too);
    RUN_TEST(a_leaning_kerb_above_the_step_height_is_still_a_wall);
    RUN_TEST(a_step_is_climbed_with_any_up_and_idling_changes_no_bit);
    RUN_TEST(a_jump_and_a_dash_slip_round_corners_with_any_up);
    RUN_TEST(hopping_on_a_moving_floor_keeps_to_one_spot);
    RUN_TEST(a_landing_takes_nothing_from_one_that_does_not_inherit);
    RUN_TEST(a_jump_from_a_conveyor_travels_as_one_from_a_platform);
    RUN_TEST(landing_on_a_platform_gives_its_velocity_only_if_it_has_just_moved);
    RUN_TEST(rising_through_a_ledge_is_no_landing);
    RUN_TEST(nor_is_it_in_whole_pixels);
}
