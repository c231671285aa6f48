/* Where, how hard and when the two colliders of an event met. */
#include "motion.h"

#include <math.h>

static aabb2d_id stage_trigger(float x, float y, float width, float height) {
    return stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_rect(x, y, width, height), .is_trigger = true});
}

static const aabb2d_event *entry(aabb2d_id one, aabb2d_id other) {
    return find_event(stage_world(), AABB2D_EVENT_ENTER, one, other);
}

TEST tells(const aabb2d_event *event, aabb2d_vec point, double speed, double time) {
    ASSERT(event != NULL);
    ASSERT_VEC_NEAR(point.x, point.y, scene_vec(event->point), 0.02);
    ASSERT_NEAR(speed, event->speed / stage_length(1), 0.001 * speed);
    ASSERT_NEAR(time, event->time, 0.001);
    PASS();
}

/* ---- Straight paths ---- */

SCENE(a_move_is_taken_to_last_the_next_update) {
    const float dts[] = {FRAME, 1.0f / 240, 2, 0};
    for (int i = 0; i < COUNT_OF(dts); i++) {
        stage_clear();
        const aabb2d_id gate = stage_trigger(50, -100, 10, 200), walker = stage_actor(0, 0, 16, 16);
        aabb2d_update(stage_world(), 0.1f);
        stage_move(walker, 100, 50);
        aabb2d_update(stage_world(), dts[i]);
        CHECK_CALL(tells(entry(walker, gate), vec(50, 25), dts[i] > 0 ? 100 / dts[i] : 100, 0.34));
    }
    PASS();
}

SCENE(the_list_of_contacts_and_the_exit_repeat_the_entry) {
    aabb2d_event open;
    const aabb2d_id pool = stage_trigger(50, -100, 100, 200), walker = stage_actor(0, 0, 16, 16);
    stage_move(walker, 100, 0);
    aabb2d_update(stage_world(), FRAME);
    stage_move(walker, 5, 5);
    aabb2d_update(stage_world(), 0.5f);
    ASSERT_EQ(1, aabb2d_contacts(stage_world(), walker, &open, 1, NULL));
    CHECK_CALL(tells(&open, vec(50, 8), 6000, 0.34));
    stage_move(walker, 200, 0);
    aabb2d_update(stage_world(), 0.25f);
    return tells(find_event(stage_world(), AABB2D_EVENT_EXIT, walker, pool), vec(50, 8), 6000, 0.34);
}

SCENE(a_contact_that_no_motion_made_has_no_speed) {
    const aabb2d_id pool = stage_trigger(50, -100, 100, 200), walker = stage_actor(0, 0, 16, 16);
    stage_teleport(walker, 36, 0);
    aabb2d_update(stage_world(), FRAME);
    return tells(entry(walker, pool), vec(50, 8), 0, 1);
}

/* Two circles of any kinds, of which either, both or neither is a trigger. They meet at `time`, around the origin. */
TEST circles_tell_how_they_met(uint64_t seed) {
    static const int32_t kinds[][2] = {{AABB2D_KIND_ACTOR, AABB2D_KIND_STATIC},
                                       {AABB2D_KIND_PLATFORM, AABB2D_KIND_ACTOR},
                                       {AABB2D_KIND_ACTOR, AABB2D_KIND_ACTOR},
                                       {AABB2D_KIND_BODY, AABB2D_KIND_STATIC},
                                       {AABB2D_KIND_BODY, AABB2D_KIND_BODY}};
    rng random = {seed};
    const float rate = frame_rate(seed), time = rng_float(&random, 0.1f, 0.9f);
    const float travel = random_magnitude(&random, 5, 200);
    const aabb2d_vec normal = random_heading(&random, 1); /* from the target toward the mover */
    const aabb2d_vec closing = turned_vec(moved_by(vec(0, 0), normal, -travel), rng_float(&random, -1, 1));
    const int32_t *kind = kinds[seed % COUNT_OF(kinds)];
    const aabb2d_vec drift = kind[1] == AABB2D_KIND_BODY ? random_heading(&random, travel / 2) : vec(0, 0);
    const aabb2d_vec deltas[] = {moved_by(drift, closing, 1), drift};
    const int first = rng_int(&random, 0, 1);
    aabb2d_world *world = fresh_world(4);
    aabb2d_id ids[2] = {0};
    for (int k = 0; k < 2; k++) {
        const int i = (first + k) % 2;
        const float radius = rng_float(&random, 3, 12);
        aabb2d_collider_desc desc = {.kind = kind[i], .shape = aabb2d_shape_circle(0, 0, radius)};
        desc.position = moved_by(moved_by(vec(0, 0), normal, i == 0 ? radius : -radius), deltas[i], -time);
        desc.is_trigger = rng_one_in(&random, 2);
        desc.reports_touches = !desc.is_trigger;
        desc.material.bounce = (float)rng_int(&random, 0, 1);
        if (kind[i] == AABB2D_KIND_BODY) desc.body.velocity = moved_by(vec(0, 0), deltas[i], rate);
        ids[i] = aabb2d_add(world, &desc);
    }
    if (kind[0] != AABB2D_KIND_BODY) aabb2d_move(world, ids[0], closing, NULL);
    aabb2d_update(world, 1 / rate);

    const aabb2d_event *event = find_event(world, AABB2D_EVENT_ENTER, ids[0], ids[1]);
    ASSERT(event != NULL);
    const float side = event->a == ids[0] ? 1 : -1;
    ASSERT_VEC_NEAR(side * normal.x, side * normal.y, event->normal, 0.01);
    ASSERT_VEC_NEAR(0, 0, event->point, 0.05);
    ASSERT_NEAR(-dot_of(closing, normal) * rate, event->speed, 0.01 * travel * rate);
    ASSERT_NEAR(time, event->time, 0.05 / travel);
    PASS();
}

TEST every_kind_of_meeting_has_its_point_speed_and_time(void) { return for_each_seed(circles_tell_how_they_met, 1000); }

SCENE(a_piercing_shot_is_listed_by_id_and_sorted_by_time) {
    static const float places[] = {150, 30, 100, 70}; /* the third is a wall */
    aabb2d_id targets[COUNT_OF(places)];
    for (int i = 0; i < COUNT_OF(places); i++)
        targets[i] = stage_box(i == 2 ? AABB2D_KIND_STATIC : AABB2D_KIND_ACTOR, places[i], -8, 10, 16);
    const aabb2d_id shot = stage_add(
        (aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_circle(-2, 0, 2), .is_trigger = true});
    stage_move(shot, 200, 0);
    aabb2d_update(stage_world(), FRAME);
    int count = 0;
    const aabb2d_event *events = aabb2d_events(stage_world(), &count);
    ASSERT_EQ_FMT(2 * COUNT_OF(places), count, "%d");
    for (int i = 0; i < count; i++) {
        const int k = i % COUNT_OF(places);
        ASSERT_EQ(targets[k], events[i].a);
        CHECK_CALL(tells(&events[i], vec(places[k], 0), 12000, places[k] / 200));
    }
    PASS();
}

SCENE(each_cell_has_its_own_point_and_time) {
    stage_tiles(AABB2D_KIND_STATIC, 32, 0, (const char *const[]){"# #  #", NULL});
    const aabb2d_id shot = stage_add(
        (aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_circle(-2, 5, 2), .is_trigger = true});
    stage_move(shot, 160, 0);
    aabb2d_update(stage_world(), FRAME);
    int count = 0;
    const aabb2d_event *events = aabb2d_events(stage_world(), &count);
    ASSERT_EQ_FMT(6, count, "%d");
    for (int i = 0; i < count; i++) {
        const float x = 32 + 16 * scene_cell(events[i].cell_x, events[i].cell_y).x;
        CHECK_CALL(tells(&events[i], vec(x, 5), 9600, x / 160));
    }
    PASS();
}

/* ---- Paths that turn ---- */

SCENE(after_a_slide_the_time_is_still_of_the_whole_move) {
    const aabb2d_id ground =
        stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_rect(-100, 36, 400, 10), .reports_touches = true});
    const aabb2d_id gate = stage_trigger(76, -100, 4, 135), walker = stage_ball(0, 8, 8);
    stage_move(walker, 100, 80);
    aabb2d_update(stage_world(), FRAME);
    CHECK_CALL(tells(entry(walker, ground), vec(25, 36), 4800, 0.25));
    return tells(entry(walker, gate), vec(76, 28), 6000, 0.68);
}

SCENE(after_a_bounce_a_body_tells_its_new_speed) {
    const aabb2d_id wall =
        stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_rect(29, -50, 10, 100), .reports_touches = true});
    const aabb2d_id gate = stage_trigger(-10, -50, 5, 100);
    const aabb2d_id ball = stage_body(aabb2d_shape_circle(0, 0, 4), vec(0, 0), vec(6000, 0), 1, 0.5f);
    aabb2d_update(stage_world(), FRAME);
    CHECK_CALL(tells(entry(ball, wall), vec(29, 0), 6000, 0.25));
    return tells(entry(ball, gate), vec(-5, 0), 3000, 0.25 + 26.0 / 50);
}

SCENE(a_hit_that_is_handed_down_a_row_is_timed_at_each_ball) {
    aabb2d_id balls[3];
    for (int i = 0; i < 3; i++) {
        balls[i] = stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                    .shape = aabb2d_shape_circle(0, 0, 10),
                                                    .position = {26 * (float)i, 0},
                                                    .material.bounce = 1,
                                                    .body.velocity = stage_vec(i == 0 ? 1200 : 0, 0),
                                                    .reports_touches = true});
    }
    aabb2d_update(stage_world(), FRAME);
    CHECK_CALL(tells(entry(balls[0], balls[1]), vec(16, 0), 1200, 0.3));
    return tells(entry(balls[1], balls[2]), vec(42, 0), 1200, 0.6);
}

/* The blade is a line, and meets the post when it is asin(5/50) short of the post's centre. */
SCENE(a_swung_blade_tells_the_speed_of_the_point_that_struck) {
    const double angle = 1 - asin(0.1), reach = sqrt(50 * 50 - 5 * 5);
    const aabb2d_vec centre = turned_vec(vec(50, 0), 1), point = turned_vec(vec((float)reach, 0), angle);
    const aabb2d_id post = stage_ball(centre.x, centre.y, 5);
    const aabb2d_id blade = stage_add((aabb2d_collider_desc){
        .kind = AABB2D_KIND_PLATFORM, .shape = aabb2d_shape_segment(0, 0, 70, 0), .is_trigger = true});
    stage_turn(blade, 0, 0, 2);
    aabb2d_update(stage_world(), FRAME);
    const aabb2d_event *event = entry(post, blade);
    ASSERT(event != NULL);
    ASSERT_VEC_NEAR(point.x, point.y, scene_vec(event->point), 2);
    ASSERT_NEAR(120 * reach, event->speed / stage_length(1), 6 * reach);
    ASSERT_NEAR(angle / 2, event->time, 0.02);
    PASS();
}

/* ---- Landings and moving surfaces ---- */

TEST lands(bool is_character, float height, float rate) {
    stage_clear();
    stage_gravity();
    const aabb2d_id ground =
        stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_rect(-100, 0, 200, 10), .reports_touches = true});
    aabb2d_character faller =
        is_character ? stage_walker(FIGURE_BOX, 20, -height) : (aabb2d_character){.id = stage_crate(20, -height)};
    for (int frame = 0; frame < (int)rate && entry(faller.id, ground) == NULL; frame++) {
        if (is_character) stage_fall(&faller, 1 / rate);
        aabb2d_update(stage_world(), 1 / rate);
    }
    const aabb2d_event *event = entry(faller.id, ground);
    ASSERT(event != NULL);
    ASSERT_VEC_NEAR(20, 0, scene_vec(event->point), 0.02);
    ASSERT_NEAR(sqrt(2.0 * GRAVITY * height), event->speed / stage_length(1), GRAVITY / rate);
    PASS();
}

SCENE(a_landing_tells_the_speed_of_the_fall) {
    for (int i = 0; i < RATE_COUNT * PHASE_COUNT; i++) {
        const float height = 5 + 150 * frame_phase(i / RATE_COUNT);
        CHECK_CALL(lands(false, height, frame_rate(i)));
        CHECK_CALL(lands(true, height, frame_rate(i)));
    }
    PASS();
}

SCENE(a_ball_and_a_paddle_close_at_the_sum_of_their_speeds) {
    for (int i = 0; i < PHASE_COUNT; i++) {
        stage_clear();
        const aabb2d_id paddle = stage_add((aabb2d_collider_desc){
            .kind = AABB2D_KIND_PLATFORM, .shape = aabb2d_shape_rect(-10, -50, 10, 100), .reports_touches = true});
        const aabb2d_id ball =
            stage_body(aabb2d_shape_circle(0, 0, 4), vec(4 + 8 * frame_phase(i), 0), vec(-300, 0), 1, 1);
        stage_move(paddle, 3, 0);
        aabb2d_update(stage_world(), FRAME);
        const aabb2d_event *event = entry(ball, paddle);
        ASSERT(event != NULL);
        ASSERT_NEAR(480, event->speed / stage_length(1), 1);
    }
    PASS();
}

/* ---- Pushing, and whole pixels ---- */

static aabb2d_id stage_reporter(int32_t kind, aabb2d_vec position) {
    return stage_add((aabb2d_collider_desc){
        .kind = kind, .shape = aabb2d_shape_rect(0, 0, 10, 10), .position = position, .reports_touches = true});
}

SCENE(a_push_is_told_from_where_it_began) {
    const aabb2d_id pusher = stage_actor(0, 0, 10, 10), crate = stage_reporter(AABB2D_KIND_ACTOR, vec(14, 0));
    aabb2d_move(stage_world(), pusher, stage_vec(10, 0), &(aabb2d_move_desc){.push_layers = 1});
    aabb2d_update(stage_world(), FRAME);
    return tells(entry(pusher, crate), vec(14, 5), 600, 0.4);
}

SCENE(a_character_that_pushes_tells_its_speed) {
    aabb2d_character hero = {.id = stage_actor(0, 0, 10, 10), .velocity = stage_vec(600, 0), .push_layers = 1};
    const aabb2d_id crate = stage_reporter(AABB2D_KIND_BODY, vec(14, 0));
    ASSERT(aabb2d_move_and_slide(stage_world(), &hero, FRAME));
    aabb2d_update(stage_world(), FRAME);
    return tells(entry(hero.id, crate), vec(14, 5), 600, 0.4);
}

TEST a_whole_pixel_character_enters_its_slope_once(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id slope = aabb2d_add(
        world,
        &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(-60, 0, 120, 6), .angle = 0.3f, .reports_touches = true});
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 35, -14, 10, 14), .is_whole_pixel = true};
    int enters = 0, exits = 0;
    for (int frame = 0; frame < 60; frame++) {
        hero.velocity.y += 900 * FRAME;
        ASSERT(aabb2d_move_and_slide(world, &hero, FRAME));
        aabb2d_update(world, FRAME);
        enters += count_events(world, AABB2D_EVENT_ENTER, hero.id, slope);
        exits += count_events(world, AABB2D_EVENT_EXIT, hero.id, slope);
    }
    ASSERT(hero.on_floor && enters == 1 && exits == 0);
    PASS();
}

SUITE(event_impacts) {
    RUN_TEST(a_move_is_taken_to_last_the_next_update);
    RUN_TEST(the_list_of_contacts_and_the_exit_repeat_the_entry);
    RUN_TEST(a_contact_that_no_motion_made_has_no_speed);
    RUN_TEST(every_kind_of_meeting_has_its_point_speed_and_time);
    RUN_TEST(a_piercing_shot_is_listed_by_id_and_sorted_by_time);
    RUN_TEST(each_cell_has_its_own_point_and_time);
    RUN_TEST(after_a_slide_the_time_is_still_of_the_whole_move);
    RUN_TEST(after_a_bounce_a_body_tells_its_new_speed);
    RUN_TEST(a_hit_that_is_handed_down_a_row_is_timed_at_each_ball);
    RUN_TEST(a_swung_blade_tells_the_speed_of_the_point_that_struck);
    RUN_TEST(a_landing_tells_the_speed_of_the_fall);
    RUN_TEST(a_ball_and_a_paddle_close_at_the_sum_of_their_speeds);
    RUN_TEST(a_push_is_told_from_where_it_began);
    RUN_TEST(a_character_that_pushes_tells_its_speed);
    RUN_TEST(a_whole_pixel_character_enters_its_slope_once);
}
