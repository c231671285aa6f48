/* Bounces are taken in the frame of the surface: paddles, mallets, bats, flippers and lifts. */
#include "motion.h"

#include <math.h>

enum { PLATFORM, PUSHING_ACTOR, PUSHING_CHARACTER, PLAIN_ACTOR, TELEPORTED };

typedef struct paddle {
    int drive;
    aabb2d_character character;
} paddle;

static paddle stage_paddle(int drive, aabb2d_shape shape) {
    const int32_t kind = drive == PLATFORM || drive == TELEPORTED ? AABB2D_KIND_PLATFORM : AABB2D_KIND_ACTOR;
    return (paddle){drive, {.id = stage_add((aabb2d_collider_desc){.kind = kind, .shape = shape}), .push_layers = 1}};
}

/* Its face is the line x = 0. */
static paddle stage_flat_paddle(int drive) { return stage_paddle(drive, aabb2d_shape_rect(-10, -200, 10, 400)); }

static void play(paddle *p, aabb2d_vec velocity, float rate, int frames) {
    const aabb2d_id id = p->character.id;
    const aabb2d_move_desc desc = {.push_layers = p->drive == PUSHING_ACTOR, .leaves_riders = p->drive == PLATFORM};
    for (int frame = 0; frame < frames; frame++) {
        const aabb2d_vec next = moved_by(scene_position(id), velocity, 1 / rate);
        p->character.velocity = stage_vec(velocity.x, velocity.y);
        if (p->drive == PUSHING_CHARACTER) {
            aabb2d_move_and_slide(stage_world(), &p->character, 1 / rate);
        } else if (p->drive == TELEPORTED) {
            stage_teleport(id, next.x, next.y);
        } else {
            stage_move_with(id, velocity.x / rate, velocity.y / rate, desc);
        }
        aabb2d_update(stage_world(), 1 / rate);
    }
}

static aabb2d_id stage_puck(aabb2d_vec position, aabb2d_vec velocity, float mass, float bounce) {
    return stage_body(aabb2d_shape_circle(0, 0, 8), position, velocity, mass, bounce);
}

/* ---- Paddles ---- */

typedef struct rally {
    aabb2d_vec paddle, puck;
    float mass, bounce;
} rally;

/* The phases have the paddle strike in its move, and the puck in the update. */
TEST returns(int drive, rally r) {
    const float closing = r.paddle.x - r.puck.x;
    for (int i = 0; i < RATE_COUNT * PHASE_COUNT; i++) {
        const float rate = frame_rate(i), gap = closing * (2 + frame_phase(i / RATE_COUNT)) / rate;
        stage_clear();
        paddle p = stage_flat_paddle(drive);
        const aabb2d_id puck = stage_puck(vec(8 + gap, 0), r.puck, r.mass, r.bounce);
        play(&p, r.paddle, rate, 6);
        ASSERT_VEC_NEAR(r.paddle.x + r.bounce * closing, r.puck.y, scene_velocity(puck), 0.01 * closing);
        ASSERT(scene_position(puck).x - scene_position(p.character.id).x > 8);
    }
    PASS();
}

TEST returns_every_rally(int drive) {
    static const rally rallies[] = {{{60, 0}, {-200, 0}, 1, 1},     {{600, 0}, {0, 0}, 1, 1},
                                    {{600, 0}, {0, 0}, 1000, 0.5f}, {{3000, 0}, {-3000, 0}, 0.01f, 1},
                                    {{300, 0}, {100, 0}, 1, 0.8f},  {{-60, 0}, {-200, 0}, 1, 1},
                                    {{200, 150}, {-200, -90}, 5, 1}};
    for (int i = 0; i < COUNT_OF(rallies); i++) CHECK_CALL(returns(drive, rallies[i]));
    PASS();
}

SCENE(a_platform_adds_its_speed_to_a_bounce) { return returns_every_rally(PLATFORM); }
SCENE(so_does_an_actor_that_pushes) { return returns_every_rally(PUSHING_ACTOR); }
SCENE(so_does_a_character_that_pushes) { return returns_every_rally(PUSHING_CHARACTER); }
SCENE(any_actor_that_gives_way_softens_a_bounce) { return returns(PLAIN_ACTOR, (rally){{-60, 0}, {-200, 0}, 1, 1}); }

SCENE(a_paddle_that_has_stopped_adds_nothing) {
    for (int drive = PLATFORM; drive <= PLAIN_ACTOR; drive++) {
        stage_clear();
        paddle p = stage_flat_paddle(drive);
        const aabb2d_id puck = stage_puck(vec(8 + 30 + 10 + 1, 0), vec(-200, 0), 1, 1);
        play(&p, vec(600, 0), 60, 3);
        aabb2d_update(stage_world(), FRAME);
        ASSERT_VEC_NEAR(200, 0, scene_velocity(puck), 0.1);
    }
    PASS();
}

SCENE(a_teleport_adds_nothing) {
    paddle p = stage_flat_paddle(TELEPORTED);
    const aabb2d_id puck = stage_puck(vec(8 + 2 * 11 + 6, 0), vec(-600, 0), 1, 1);
    play(&p, vec(60, 0), 60, 5);
    ASSERT_VEC_NEAR(600, 0, scene_velocity(puck), 0.1);
    PASS();
}

SCENE(without_bounce_a_body_is_only_pushed) {
    for (int drive = PLATFORM; drive <= PUSHING_CHARACTER; drive++) {
        stage_clear();
        paddle p = stage_flat_paddle(drive);
        const aabb2d_id puck = stage_puck(vec(13, 0), vec(0, 0), 1, 0);
        play(&p, vec(600, 0), 60, 5);
        ASSERT_VEC_NEAR(0, 0, scene_velocity(puck), 0.01);
        update_for(stage_world(), 0.1, 60);
        ASSERT_ABOUT_AT(58, 0, puck);
    }
    PASS();
}

SCENE(the_bounce_may_be_the_paddles_and_the_puck_asleep) {
    paddle p = stage_flat_paddle(PLATFORM);
    const aabb2d_id puck = stage_puck(vec(33, 0), vec(0, 0), 1, 0);
    aabb2d_set_material(stage_world(), p.character.id, &(aabb2d_material){.bounce = 1});
    update_for(stage_world(), 1, 60);
    ASSERT(aabb2d_is_asleep(stage_world(), puck));
    play(&p, vec(600, 0), 60, 5);
    ASSERT_VEC_NEAR(1200, 0, scene_velocity(puck), 6);
    PASS();
}

/* The centres are 20 apart at the impact and 12 apart across the stroke, so the normal is (0.8,0.6). */
SCENE(a_round_mallet_sends_a_puck_along_the_line_of_centres) {
    for (int drive = PLATFORM; drive <= PUSHING_ACTOR; drive++) {
        for (int i = 0; i < RATE_COUNT * PHASE_COUNT; i++) {
            const float rate = frame_rate(i), x = 16 + 600 * (1 + frame_phase(i / RATE_COUNT)) / rate;
            stage_clear();
            paddle mallet = stage_paddle(drive, aabb2d_shape_circle(0, 0, 12));
            const aabb2d_id puck = stage_puck(vec(x, 12), vec(0, 0), 1, 1);
            play(&mallet, vec(600, 0), rate, 5);
            ASSERT_VEC_NEAR(960 * 0.8, 960 * 0.6, scene_velocity(puck), 20);
        }
    }
    PASS();
}

/* ---- Surfaces that turn ---- */

/* It reaches 70 along +x from its pivot at the origin, and touches a ball whose centre is 13 from its axis. */
static aabb2d_id stage_bat(float angle, float bounce) {
    return stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM,
                                            .shape = aabb2d_shape_capsule(0, 0, 70, 0, 5),
                                            .angle = stage_angle(angle),
                                            .material.bounce = bounce});
}

/* The bat meets the ball as it passes the angle 0, `reach` from its pivot. */
TEST bats(float reach, float spin, float rate, float phase) {
    const float turn = spin / rate;
    stage_clear();
    const aabb2d_id bat = stage_bat(turn * (1 + phase), 1);
    const aabb2d_id ball = stage_puck(vec(reach, -13), vec(0, 0), 1, 0);
    for (int frame = 0; frame < 3; frame++) {
        stage_turn(bat, 0, 0, -turn);
        aabb2d_update(stage_world(), 1 / rate);
    }
    const aabb2d_vec got = scene_velocity(ball);
    ASSERT_NEAR(1, length_of(got) / (2 * spin * reach), 0.05);
    ASSERT_NEAR(0, atan2f(got.x, -got.y), 0.07);
    PASS();
}

SCENE(a_bat_strikes_with_the_speed_of_the_point_that_meets_the_ball) {
    for (int i = 0; i < RATE_COUNT * PHASE_COUNT; i++) {
        const float rate = frame_rate(i), phase = frame_phase(i / RATE_COUNT);
        CHECK_CALL(bats(30, 4, rate, phase));
        CHECK_CALL(bats(60, 4, rate, phase));
        CHECK_CALL(bats(45, 12, rate, phase));
    }
    PASS();
}

/* The flipper swings through a radian in a twentieth of a second, so the ball leaves at 500 or more. */
TEST flips(float reach, bool is_rolling, float rate) {
    const aabb2d_vec seat = turned_vec(vec(reach, -13), 0.5);
    stage_clear();
    stage_gravity();
    const aabb2d_id flipper = stage_bat(0.5f, 0.3f);
    const aabb2d_id ball =
        stage_puck(vec(seat.x, seat.y - (is_rolling ? 0.0f : 15.0f)), vec(0, is_rolling ? 0.0f : 300.0f), 1, 0);
    if (is_rolling) update_for(stage_world(), 0.1, rate);
    float swing = 1, top = 0;
    for (int frame = 0; frame < (int)(0.4f * rate); frame++) {
        const float turn = fminf(swing, 20 / rate);
        swing -= turn;
        ASSERT_FALSE(stage_turn(flipper, 0, 0, -turn).is_crushing);
        aabb2d_update(stage_world(), 1 / rate);
        if (frame < (int)(0.1f * rate)) ASSERT(scene_gap(flipper, ball) > -0.05);
        top = fminf(top, scene_position(ball).y);
    }
    ASSERT(top < -100);
    PASS();
}

TEST flips_twenty(bool is_rolling) {
    for (int i = 0; i < 20 * RATE_COUNT; i++) {
        const int ball = i / RATE_COUNT;
        CHECK_CALL(flips(25 + 1.7f * (float)ball, is_rolling, frame_rate(i)));
    }
    PASS();
}

PIXEL_SCENE(a_flipper_launches_twenty_of_twenty_balls_that_roll_down_it) { return flips_twenty(true); }
PIXEL_SCENE(a_flipper_launches_twenty_of_twenty_balls_that_fall_on_it) { return flips_twenty(false); }

/* ---- Lifts ---- */

TEST settles(float lift_speed, float bounce, float rate) {
    stage_clear();
    stage_gravity();
    const aabb2d_id lift = stage_platform(-50, 0, 100, 10);
    const aabb2d_id ball = stage_puck(vec(0, -48), vec(0, 0), 1, bounce);
    for (int frame = 0; frame < (int)(5 * rate); frame++) {
        stage_move(lift, 0, lift_speed / rate);
        aabb2d_update(stage_world(), 1 / rate);
        if (frame >= (int)(4 * rate)) ASSERT_VEC_NEAR(0, scene_position(lift).y - 8, scene_position(ball), 0.1);
    }
    PASS();
}

PIXEL_SCENE(a_bouncy_body_settles_on_a_lift_that_sinks_or_rises) {
    static const float lift_speeds[] = {30, 120, 300, -30, -120};
    for (int i = 0; i < RATE_COUNT * COUNT_OF(lift_speeds); i++)
        CHECK_CALL(settles(lift_speeds[i / RATE_COUNT], i % 3 ? 0.7f : 0.4f, frame_rate(i)));
    PASS();
}

SUITE(paddles) {
    RUN_TEST(a_platform_adds_its_speed_to_a_bounce);
    RUN_TEST(so_does_an_actor_that_pushes);
    RUN_TEST(so_does_a_character_that_pushes);
    RUN_TEST(any_actor_that_gives_way_softens_a_bounce);
    RUN_TEST(a_paddle_that_has_stopped_adds_nothing);
    RUN_TEST(a_teleport_adds_nothing);
    RUN_TEST(without_bounce_a_body_is_only_pushed);
    RUN_TEST(the_bounce_may_be_the_paddles_and_the_puck_asleep);
    RUN_TEST(a_round_mallet_sends_a_puck_along_the_line_of_centres);
    RUN_TEST(a_bat_strikes_with_the_speed_of_the_point_that_meets_the_ball);
    RUN_TEST(a_flipper_launches_twenty_of_twenty_balls_that_roll_down_it);
    RUN_TEST(a_flipper_launches_twenty_of_twenty_balls_that_fall_on_it);
    RUN_TEST(a_bouncy_body_settles_on_a_lift_that_sinks_or_rises);
}
