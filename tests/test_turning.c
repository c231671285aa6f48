/* Moves that turn: seesaws, wheels, doors and the arcs of triggers. */
#include "motion.h"
#include "oracle.h"
#include "samples.h"

#include <math.h>

static const double touching = 0.02;

static float scene_angle(aabb2d_id id) { return stage_angle(aabb2d_angle(stage_world(), id)); }

/* A point of the scene as a turned collider sees it. */
static aabb2d_vec seen_from(aabb2d_id id, aabb2d_vec point) {
    const aabb2d_vec pivot = scene_position(id);
    return turned_vec(vec(point.x - pivot.x, point.y - pivot.y), -scene_angle(id));
}

/* Its top runs through the pivot, 100 to each side. */
static aabb2d_id add_seesaw(bool is_one_way, float angle) {
    return stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM,
                                            .shape = aabb2d_shape_rect(-100, 0, 200, 8),
                                            .one_way = {0, is_one_way ? -1 : 0},
                                            .material.friction = 1,
                                            .angle = stage_angle(angle)});
}

static aabb2d_character landed_walker(int figure, float x) {
    aabb2d_character hero = stage_walker(figure, x, -150);
    stage_step(&hero, 0, 300);
    return hero;
}

SCENE(a_move_arrives_at_its_place_and_its_angle_and_a_dry_run_at_neither) {
    const aabb2d_id plank = add_seesaw(false, 0.25f);
    landed_walker(FIGURE_BOX, 50);
    const uint64_t hash = aabb2d_world_hash(stage_world());
    ASSERT_SCENE_VEC(30, -7,
                     stage_move_with(plank, 30, -7, (aabb2d_move_desc){.turn = 1, .is_dry_run = true}).position);
    ASSERT_EQ(hash, aabb2d_world_hash(stage_world()));
    ASSERT_SCENE_VEC(30, -7, stage_turn(plank, 30, -7, -0.75f).position);
    ASSERT_AT(30, -7, plank);
    ASSERT_NEAR(-0.5, scene_angle(plank), 1e-6);
    PASS();
}

/* ---- Riders ---- */

/* One whole swing, to half a radian each way, while the pivot travels by `drift` a frame. */
static enum greatest_test_res rides_a_swing(int figure, bool is_one_way, bool is_whole_pixel, int frames, float x) {
    const aabb2d_vec drift = x < 0 ? vec(1.5f, -0.5f) : vec(0, 0);
    stage_clear();
    const aabb2d_id plank = add_seesaw(is_one_way, 0);
    aabb2d_character hero = landed_walker(figure, x);
    hero.is_whole_pixel = is_whole_pixel;
    stage_fall(&hero, FRAME);
    const double most_gap = is_whole_pixel ? 1.5 : touching;
    for (int frame = 1; frame <= frames; frame++) {
        const float angle = 0.5f * sinf(2 * HALF_TURN * (float)frame / (float)frames);
        ASSERT_FALSE(stage_turn(plank, drift.x, drift.y, angle - scene_angle(plank)).is_crushing);
        ASSERT_NEAR(most_gap / 2, scene_gap(hero.id, plank), most_gap / 2 + 0.005);
        stage_fall(&hero, FRAME);
        ASSERT(hero.on_floor && hero.floor_hit.id == plank && !hero.just_landed && !hero.was_crushed);
        const aabb2d_vec at = scene_position(hero.id);
        if (is_whole_pixel) ASSERT_VEC_EQ(floorf(at.x), floorf(at.y), at);
        ASSERT_NEAR(x, seen_from(plank, at).x, 8);
    }
    ASSERT_NEAR(x, seen_from(plank, scene_position(hero.id)).x, 3);
    ASSERT_NEAR(0, scene_angle(hero.id), 0);
    PASS();
}

static enum greatest_test_res rides_every_swing(bool is_whole_pixel) {
    for (int i = 0; i < 2 * FIGURE_COUNT; i++) {
        CHECK_CALL(rides_a_swing(i / 2, i % 2, is_whole_pixel, 120, 60));
        CHECK_CALL(rides_a_swing(i / 2, i % 2, is_whole_pixel, 12, -80));
        CHECK_CALL(rides_a_swing(i / 2, i % 2, is_whole_pixel, 40, 3));
    }
    PASS();
}

SCENE(a_rider_keeps_its_footing_and_its_place_on_a_seesaw) { return rides_every_swing(false); }
PIXEL_SCENE(so_does_a_rider_in_whole_pixels) { return rides_every_swing(true); }

SCENE(a_walker_crosses_a_rocking_seesaw_on_the_floor) {
    for (int i = 0; i < 2 * FIGURE_COUNT; i++) {
        stage_clear();
        const aabb2d_id plank = add_seesaw(i % 2, 0);
        aabb2d_character hero = landed_walker(i / 2, -70);
        for (int frame = 0; frame < 80; frame++) {
            stage_turn(plank, 0, 0, 0.05f * cosf((float)frame / 8));
            stage_run(&hero, 90, FRAME);
            ASSERT(hero.on_floor);
        }
        ASSERT_NEAR(55, seen_from(plank, scene_position(hero.id)).x, 10);
    }
    PASS();
}

SCENE(a_stack_of_crates_rides_a_seesaw) {
    for (int is_one_way = 0; is_one_way < 2; is_one_way++) {
        stage_clear();
        aabb2d_set_gravity(stage_world(), stage_vec(0, GRAVITY));
        const aabb2d_id plank = add_seesaw(is_one_way, 0), lower = stage_crate(60, 0), upper = stage_crate(60, -16);
        for (int frame = 0; frame < 120; frame++) {
            ASSERT_FALSE(stage_turn(plank, 0, 0, 0.015f * cosf((float)frame / 19)).is_crushing);
            aabb2d_update(stage_world(), FRAME);
            ASSERT_NEAR(0, scene_gap(lower, plank), 0.1);
            ASSERT_NEAR(0, scene_gap(upper, lower), 1);
        }
        ASSERT_NEAR(60, seen_from(plank, scene_position(lower)).x, 8);
    }
    PASS();
}

SCENE(the_floors_velocity_is_that_of_the_point_underfoot) {
    const float rate = 0.6f;
    for (int i = 0; i < 2 * FIGURE_COUNT; i++) {
        stage_clear();
        const aabb2d_id plank = add_seesaw(false, 0.1f);
        aabb2d_character hero = landed_walker(i / 2, i % 2 ? 70 : -40);
        for (int frame = 0; frame < 20; frame++) {
            stage_turn(plank, 30 * FRAME, -12 * FRAME, rate * FRAME);
            stage_fall(&hero, FRAME);
            const aabb2d_vec point = scene_vec(hero.floor_hit.point), pivot = scene_position(plank);
            ASSERT_VEC_NEAR(30 - rate * (point.y - pivot.y), -12 + rate * (point.x - pivot.x),
                            scene_vec(hero.floor_velocity), 0.5);
        }
    }
    PASS();
}

SCENE(an_angle_that_is_set_gives_the_floor_no_velocity) {
    const aabb2d_id wheel =
        stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM, .shape = aabb2d_shape_circle(0, 0, 100)});
    aabb2d_character hero = landed_walker(FIGURE_BOX, 0);
    aabb2d_set_angle(stage_world(), wheel, 1);
    stage_fall(&hero, FRAME);
    ASSERT_ABOUT_AT(0, -100, hero.id);
    ASSERT_SCENE_VEC(0, 0, hero.floor_velocity);
    PASS();
}

/* The rim moves at 60. The angle passes a whole turn on the way, and is wrapped. */
SCENE(a_wheel_is_a_treadmill_and_carries_off_whoever_stops) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        const aabb2d_id wheel = stage_add((aabb2d_collider_desc){
            .kind = AABB2D_KIND_PLATFORM, .shape = aabb2d_shape_circle(0, 0, 100), .angle = stage_angle(6)});
        aabb2d_character hero = landed_walker(figure, 0);
        for (int frame = 0; frame < 60; frame++) {
            stage_turn(wheel, 0, 0, 0.01f);
            stage_run(&hero, figure == FIGURE_BOX ? -60 : -64.8f, FRAME); /* a round one's centre is 108 out */
            ASSERT(hero.on_floor);
            ASSERT_VEC_NEAR(60, 0, scene_vec(hero.floor_velocity), 2);
        }
        ASSERT_VEC_NEAR(0, -100, scene_position(hero.id), 1);
        for (int frame = 0; frame < 30; frame++) {
            stage_turn(wheel, 0, 0, 0.01f);
            stage_run(&hero, 0, FRAME);
            ASSERT(hero.on_floor);
        }
        ASSERT_NEAR(30, scene_position(hero.id).x, 3);
    }
    PASS();
}

SCENE(a_platform_that_leaves_its_riders_turns_away_from_under_them) {
    const aabb2d_id plank = add_seesaw(false, 0), rider = stage_walker(FIGURE_BOX, 60, 0).id;
    stage_move_with(plank, 0, 0, (aabb2d_move_desc){.turn = stage_angle(0.3f), .leaves_riders = true});
    ASSERT_AT(60, 0, rider);
    PASS();
}

SCENE(a_clinger_holds_on_to_a_wall_that_swings_away) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        const aabb2d_id wall = stage_platform(0, 0, 8, 200);
        aabb2d_character hero = stage_walker(figure, -8, 100);
        hero.clings = true;
        stage_step(&hero, 0, 0);
        for (int frame = 0; frame < 20; frame++) {
            stage_turn(wall, 0, 0, -0.02f);
            stage_step(&hero, 0, 0);
            ASSERT(hero.on_wall);
            const aabb2d_vec point = scene_vec(hero.wall_hit.point);
            if (frame > 0) ASSERT_VEC_NEAR(0.02 * point.y, -0.02 * point.x, scene_vec(hero.wall_velocity), 0.05);
        }
        ASSERT_NEAR(100, seen_from(wall, scene_position(hero.id)).y, 8);
    }
    PASS();
}

/* ---- Doors ---- */

enum { DOOR_LENGTH = 200 };

/* A door that is hinged at the origin, and lies along +x before it is turned. */
static aabb2d_id add_door(aabb2d_world *world, int form, aabb2d_shape leaf, float angle) {
    const aabb2d_collider_desc desc = {.kind = AABB2D_KIND_PLATFORM, .shape = leaf, .angle = angle};
    if (form > 0) return aabb2d_add(world, &desc);
    return aabb2d_add_outline(world, &desc, (const aabb2d_vec[]){{0, 0}, {DOOR_LENGTH, 0}, {DOOR_LENGTH + 9, 1}}, 3,
                              false);
}

static aabb2d_id add_centred(aabb2d_world *world, int32_t kind, aabb2d_shape shape, float radius, float angle) {
    const aabb2d_vec at = turned_vec(vec(radius, 0), angle);
    return add_shape(world, kind, shape, at.x, at.y);
}

static enum greatest_test_res a_door_sweeps_its_arc(uint64_t seed) {
    const aabb2d_shape leaves[] = {aabb2d_shape_segment(0, 0, DOOR_LENGTH, 0),
                                   aabb2d_shape_segment(0, 0, DOOR_LENGTH, 0), aabb2d_shape_rect(0, -1, DOOR_LENGTH, 2),
                                   aabb2d_shape_capsule(0, 0, DOOR_LENGTH, 0, 2)};
    const aabb2d_shape shapes[] = {aabb2d_shape_rect(-8, -8, 16, 16), aabb2d_shape_circle(0, 0, 8),
                                   aabb2d_shape_capsule(0, -4, 0, 4, 6), aabb2d_shape_rect(-1, -1, 2, 2)};
    rng random = {seed};
    aabb2d_world *world = fresh_world(8);
    const int form = rng_int(&random, 0, COUNT_OF(leaves) - 1), moves = rng_one_in(&random, 2) ? 1 : 7;
    const aabb2d_shape shape = shapes[rng_int(&random, 0, COUNT_OF(shapes) - 1)];
    const float start = rng_float(&random, -3, 3), sign = rng_one_in(&random, 2) ? 1 : -1;
    const float turn = rng_one_in(&random, 3) ? HALF_TURN : rng_float(&random, 0.8f, HALF_TURN);
    const float radius = rng_float(&random, 35, 100), met_at = rng_float(&random, 0.5f, turn);
    const aabb2d_id door = add_door(world, form, leaves[form], start);
    const aabb2d_id victim =
        add_centred(world, seed % 4 ? AABB2D_KIND_ACTOR : AABB2D_KIND_BODY, shape, radius, start + sign * met_at);
    const aabb2d_id beyond = add_centred(world, AABB2D_KIND_ACTOR, shape, DOOR_LENGTH + 22, start + sign * met_at);
    const aabb2d_id behind = add_centred(world, AABB2D_KIND_ACTOR, shape, radius, start - sign * 0.5f);
    const aabb2d_vec beyond_at = aabb2d_position(world, beyond), behind_at = aabb2d_position(world, behind);
    const aabb2d_move_desc swing = {.turn = sign * turn / (float)moves, .leaves_riders = rng_one_in(&random, 2)};
    for (int i = 0; i < moves; i++) {
        const aabb2d_move_result result = aabb2d_move(world, door, vec(0, 0), &swing);
        ASSERT(!result.is_refused && !result.is_crushing && result.hit_count <= 1);
        if (moves == 1) ASSERT_EQ(1, result.hit_count);
    }
    const aabb2d_shape leaf = turned_shape(leaves[form], start + sign * turn);
    const aabb2d_vec at = aabb2d_position(world, victim);
    ASSERT_NEAR(0.5, (double)oracle_distance(&shape, at, &leaf, vec(0, 0)), 0.505);
    ASSERTm("it is still in front of the door", sign * turned_vec(at, -(start + sign * turn)).y > 0);
    ASSERT_VEC_EQ(beyond_at.x, beyond_at.y, aabb2d_position(world, beyond));
    ASSERT_VEC_EQ(behind_at.x, behind_at.y, aabb2d_position(world, behind));
    PASS();
}

TEST a_door_pushes_what_is_in_its_arc_and_nothing_else(void) { return for_each_seed(a_door_sweeps_its_arc, 400); }

SCENE(a_door_pushes_a_row) {
    const aabb2d_id door = stage_platform(0, 0, 2, DOOR_LENGTH);
    aabb2d_id row[3];
    for (int i = 0; i < 3; i++) row[i] = stage_walker(FIGURE_BOX, (float)(12 + 16 * i), 100).id;
    const aabb2d_move_result result = stage_turn(door, 0, 0, -0.2f);
    ASSERT(!result.is_crushing && result.hit_count == 3);
    ASSERT_NEAR(0, scene_gap(row[0], door), 0.1);
    for (int i = 1; i < 3; i++) ASSERT_NEAR(0, scene_gap(row[i], row[i - 1]), 0.1);
    PASS();
}

/* The actor is in a pit of its own width. The lid meets its far corner at atan(14 / 68), which is 0.203. */
SCENE(a_lid_crushes_only_once_there_is_no_room_and_never_if_it_is_one_way) {
    for (int is_one_way = 0; is_one_way < 2; is_one_way++) {
        stage_clear();
        stage_solid(0, 0, 100, 8);
        stage_solid(44, -8, 8, 8);
        stage_solid(68, -8, 8, 8);
        const aabb2d_id lid = stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM,
                                                               .shape = aabb2d_shape_rect(0, -4, 100, 4),
                                                               .position = {0, -30},
                                                               .one_way = {0, is_one_way ? 1 : 0}});
        aabb2d_character hero = stage_walker(FIGURE_BOX, 60, 0);
        ASSERT_EQ(0, stage_turn(lid, 0, 0, 0.2f).hit_count);
        const aabb2d_move_result result = stage_turn(lid, 0, 0, 0.1f);
        ASSERT_EQ(is_one_way ? 0 : hero.id, result.crushed);
        ASSERT_EQ(is_one_way, result.crushed_against.id == 0);
        ASSERT_NEAR(0.3, scene_angle(lid), 1e-6);
        ASSERT_ABOUT_AT(60, 0, hero.id);
        stage_step(&hero, 0, 0);
        ASSERT_EQ(!is_one_way, hero.was_crushed);
    }
    PASS();
}

SCENE(a_one_way_flipper_lifts_what_is_above_and_passes_what_is_below) {
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        stage_clear();
        const aabb2d_id flipper = stage_ledge(AABB2D_KIND_PLATFORM, 0, 0, DOOR_LENGTH, 2);
        const aabb2d_id above = stage_walker(figure, 60, -10).id, below = stage_walker(figure, 120, 50).id;
        ASSERT_EQ(1, stage_turn(flipper, 0, 0, -0.7f).hit_count);
        ASSERT_NEAR(0, scene_gap(above, flipper), 0.1);
        ASSERT(seen_from(flipper, scene_position(above)).y < 4);
        stage_teleport(above, -100, 0);
        ASSERT_EQ(0, stage_turn(flipper, 0, 0, 1.6f).hit_count);
        ASSERT_AT(120, 50, below);
    }
    PASS();
}

/* ---- Triggers ---- */

static aabb2d_id add_sword(int32_t kind) {
    return stage_add(
        (aabb2d_collider_desc){.kind = kind, .shape = aabb2d_shape_rect(0, -0.5f, 40, 1), .is_trigger = true});
}

static aabb2d_id add_enemy(float radius, float angle) {
    const aabb2d_vec at = turned_vec(vec(radius, 0), angle);
    return stage_ball(at.x, at.y, 2);
}

SCENE(a_sword_hits_each_enemy_in_its_arc_once_however_many_frames_it_takes) {
    enum { ENEMIES = 18 };
    for (int frames = 1; frames <= 16; frames *= 2) {
        stage_clear();
        const aabb2d_id sword = add_sword(frames == 2 ? AABB2D_KIND_PLATFORM : AABB2D_KIND_ACTOR);
        aabb2d_id enemies[ENEMIES];
        int hits[ENEMIES] = {0}, total = 0;
        for (int i = 0; i < ENEMIES; i++) {
            const float angle = ((float)i + 0.5f) * HALF_TURN / ENEMIES;
            enemies[i] = add_enemy(i % 2 ? 41.7f : 35, angle);
            add_enemy(42.1f, angle);
            add_enemy(35, -angle);
        }
        for (int frame = 0; frame < frames; frame++) {
            stage_turn(sword, 0, 0, HALF_TURN / (float)frames);
            aabb2d_update(stage_world(), FRAME);
            total += count_events(stage_world(), AABB2D_EVENT_ENTER, 0, 0);
            for (int i = 0; i < ENEMIES; i++)
                hits[i] += count_events(stage_world(), AABB2D_EVENT_ENTER, enemies[i], sword);
        }
        for (int i = 0; i < ENEMIES; i++) ASSERT_EQ_FMT(1, hits[i], "%d");
        ASSERT_EQ_FMT(ENEMIES, total, "%d");
    }
    PASS();
}

SCENE(a_whole_turn_meets_everything_around_and_ends_where_it_began) {
    const aabb2d_id sword = add_sword(AABB2D_KIND_ACTOR);
    for (int i = 1; i < 8; i++) add_enemy(30, (float)i * HALF_TURN / 4);
    stage_turn(sword, 0, 0, -2 * HALF_TURN);
    aabb2d_update(stage_world(), FRAME);
    ASSERT_EQ(7, count_events(stage_world(), AABB2D_EVENT_ENTER, 0, sword));
    ASSERT_EQ(7, count_events(stage_world(), AABB2D_EVENT_EXIT, 0, sword));
    PASS();
}

/* The corner of the cell (0,0) is 34 away, and those of the others at least 46. */
SCENE(a_sword_names_the_cells_that_it_cuts) {
    const aabb2d_id sword = add_sword(AABB2D_KIND_ACTOR);
    stage_tiles(AABB2D_KIND_STATIC, 24, 24, (const char *const[]){"I#", "##", NULL});
    stage_turn(sword, 0, 0, HALF_TURN / 2);
    aabb2d_update(stage_world(), FRAME);
    int count;
    const aabb2d_event *events = aabb2d_events(stage_world(), &count);
    ASSERT_EQ(2, count);
    ASSERT(events[0].type == AABB2D_EVENT_ENTER && events[0].cell_value == 'I');
    PASS();
}

typedef struct arc {
    aabb2d_collider_desc blade;
    aabb2d_vec delta;
    float turn;
    double reach, path; /* R, and a bound on how far any point goes */
} arc;

static const double arc_step = 0.02;

/* The least distance along the arc, to within arc_step, by conservative advancement. It stops at `enough`. */
static double closest_approach(const arc *swing, const aabb2d_shape *shape, aabb2d_vec position, double enough) {
    double least = HUGE_VAL;
    for (double time = 0; time <= 1 && least > enough;) {
        const aabb2d_shape blade = turned_shape(swing->blade.shape, swing->blade.angle + swing->turn * time);
        const double distance =
            (double)oracle_distance_at(&blade, swing->blade.position, swing->delta, time, shape, position);
        least = fmin(least, distance);
        time += fmax(distance - arc_step, arc_step) / swing->path;
    }
    return least;
}

static arc any_arc(sampler *from) {
    arc made = {.blade = {.kind = AABB2D_KIND_ACTOR, .is_trigger = true}};
    aabb2d_shape *shape = &made.blade.shape;
    *shape = sample_shape(from, (sample_kind)rng_int(&from->random, SAMPLE_BOX, SAMPLE_ROUNDED), 1);
    const float arm = sample_length(from, 0, 3), radius = shape->radius;
    for (int i = 0; i < shape->count; i++) {
        shape->points[i].x += arm;
        made.reach = fmax(made.reach, hypotf(shape->points[i].x, shape->points[i].y) + radius);
    }
    *shape = aabb2d_shape_polygon(shape->points, shape->count);
    *shape = aabb2d_shape_rounded(shape, radius);
    made.blade.position = sample_vec(from, 10);
    made.blade.angle = rng_float(&from->random, -6, 6);
    made.turn = rng_float(&from->random, -AABB2D_MAX_TURN, AABB2D_MAX_TURN);
    if (rng_one_in(&from->random, 2)) made.delta = sample_vec(from, 4);
    made.path = hypotf(made.delta.x, made.delta.y) + fabsf(made.turn) * made.reach;
    return made;
}

static enum greatest_test_res an_arc_is_swept(uint64_t seed) {
    enum { TARGETS = 12 };
    sampler from = {.random = {seed}, .unit = 16};
    aabb2d_world *world = fresh_world(TARGETS + 1);
    const arc swing = any_arc(&from);
    const aabb2d_id blade = aabb2d_add(world, &swing.blade);
    aabb2d_collider_desc targets[TARGETS];
    aabb2d_id ids[TARGETS];
    for (int i = 0; i < TARGETS; i++) {
        targets[i] = (aabb2d_collider_desc){.kind = i % 3, .is_trigger = i % 4 == 0, .group = 1};
        targets[i].shape = sample_shape(&from, (sample_kind)(i % SAMPLE_SEGMENT), i % 2 ? 1 : 0.2f);
        targets[i].position = sample_near(&from, swing.blade.position, 3.5f);
        ids[i] = aabb2d_add(world, &targets[i]);
    }
    ASSERT_FALSE(aabb2d_move(world, blade, swing.delta, &(aabb2d_move_desc){.turn = swing.turn}).is_refused);
    aabb2d_update(world, FRAME);
    const double graze = fmax(swing.reach, swing.path) / 1000 + touching;
    for (int i = 0; i < TARGETS; i++) {
        const double least = closest_approach(&swing, &targets[i].shape, targets[i].position, -graze);
        if (skips(least > -graze && least < arc_step, 5, "the arc grazes")) continue;
        ASSERT_EQ(least<0, count_events(world, AABB2D_EVENT_ENTER, blade, ids[i])> 0);
    }
    PASS();
}

TEST an_arc_reports_all_that_it_passes_and_nothing_else(void) { return for_each_seed(an_arc_is_swept, 200); }

SUITE(turning) {
    RUN_TEST(a_move_arrives_at_its_place_and_its_angle_and_a_dry_run_at_neither);
    RUN_TEST(a_rider_keeps_its_footing_and_its_place_on_a_seesaw);
    RUN_TEST(so_does_a_rider_in_whole_pixels);
    RUN_TEST(a_walker_crosses_a_rocking_seesaw_on_the_floor);
    RUN_TEST(a_stack_of_crates_rides_a_seesaw);
    RUN_TEST(the_floors_velocity_is_that_of_the_point_underfoot);
    RUN_TEST(an_angle_that_is_set_gives_the_floor_no_velocity);
    RUN_TEST(a_wheel_is_a_treadmill_and_carries_off_whoever_stops);
    RUN_TEST(a_platform_that_leaves_its_riders_turns_away_from_under_them);
    RUN_TEST(a_clinger_holds_on_to_a_wall_that_swings_away);
    RUN_TEST(a_door_pushes_what_is_in_its_arc_and_nothing_else);
    RUN_TEST(a_door_pushes_a_row);
    RUN_TEST(a_lid_crushes_only_once_there_is_no_room_and_never_if_it_is_one_way);
    RUN_TEST(a_one_way_flipper_lifts_what_is_above_and_passes_what_is_below);
    RUN_TEST(a_sword_hits_each_enemy_in_its_arc_once_however_many_frames_it_takes);
    RUN_TEST(a_whole_turn_meets_everything_around_and_ends_where_it_began);
    RUN_TEST(a_sword_names_the_cells_that_it_cuts);
    RUN_TEST(an_arc_reports_all_that_it_passes_and_nothing_else);
}
