/* Impacts between bodies have their true time, order and normal, at any speed, frame rate and phase of the frame. */
#include "motion.h"
#include "oracle.h"

#include <math.h>

static const float speeds[] = {60, 300, 600, 3000};

static aabb2d_shape ball_shape(void) { return aabb2d_shape_circle(0, 0, 10); }

/* ---- Two bodies ---- */

/* The cue ball passes 18 from the other's centre, so at the impact the line of centres is asin(18/20) off its path. */
TEST cuts(float speed, float rate, float phase) {
    const double sine = 0.9, cosine = sqrt(1 - sine * sine), wait = (1 + phase) / rate;
    stage_clear();
    const aabb2d_id cue = stage_body(ball_shape(), vec((float)(-20 * cosine - speed * wait), 18), vec(speed, 0), 1, 1);
    const aabb2d_id struck = stage_body(ball_shape(), vec(0, 0), vec(0, 0), 1, 1);
    update_for(stage_world(), 0.2, rate);
    const aabb2d_vec got = scene_velocity(struck);
    ASSERT_NEAR(64.16, atan2f(-got.y, got.x) * 180 / HALF_TURN, 1);
    ASSERT_NEAR(speed * cosine, length_of(got), 0.01 * speed);
    ASSERT_VEC_NEAR(speed - got.x, -got.y, scene_velocity(cue), 0.001 * speed);
    PASS();
}

SCENE(a_cut_shot_leaves_along_the_line_of_centres) {
    for (int speed = 0; speed < COUNT_OF(speeds); speed++) {
        for (int i = 0; i < RATE_COUNT * PHASE_COUNT; i++)
            CHECK_CALL(cuts(speeds[speed], frame_rate(i), frame_phase(i / RATE_COUNT)));
    }
    PASS();
}

SCENE(a_ball_that_would_just_miss_does) {
    for (int i = 0; i < RATE_COUNT * PHASE_COUNT; i++) {
        const float rate = frame_rate(i), x = -20 - 600 * frame_phase(i / RATE_COUNT) / rate;
        stage_clear();
        const aabb2d_id cue = stage_body(ball_shape(), vec(x, 20.1f), vec(600, 0), 1, 1);
        const aabb2d_id spared = stage_body(ball_shape(), vec(0, 0), vec(0, 0), 1, 1);
        update_for(stage_world(), 0.15, rate);
        ASSERT_VEC_NEAR(600, 0, scene_velocity(cue), 0.001);
        ASSERT_VEC_EQ(0, 0, scene_position(spared));
    }
    PASS();
}

/* Two bodies that pass near each other. The second starts at the origin. */
typedef struct encounter {
    aabb2d_collider_desc a, b;
    aabb2d_vec closing, travel; /* of a, as b sees it: each second, and in all */
    float rate;
    int frames;
} encounter;

static encounter random_encounter(uint64_t seed, bool is_round) {
    rng random = {seed};
    encounter e = {.a.kind = AABB2D_KIND_BODY, .b.kind = AABB2D_KIND_BODY, .rate = frame_rate(seed)};
    const float a_reach = rng_float(&random, 4, 16), b_reach = rng_float(&random, 4, 16);
    const float speed = random_magnitude(&random, 60, 6000), reach = a_reach + b_reach;
    const aabb2d_vec way = random_heading(&random, 1), aside = vec(-way.y, way.x);
    const float lead = reach + speed * rng_float(&random, 0.1f, 2) / e.rate;
    e.a.shape = is_round ? aabb2d_shape_circle(0, 0, a_reach) : random_figure(&random, a_reach);
    e.b.shape = is_round ? aabb2d_shape_circle(0, 0, b_reach) : random_figure(&random, b_reach);
    e.a.position = moved_by(moved_by(vec(0, 0), way, -lead), aside, reach * rng_float(&random, -1.2f, 1.2f));
    e.a.body.mass = random_magnitude(&random, 0.1f, 10);
    e.b.body.mass = random_magnitude(&random, 0.1f, 10);
    e.a.material.bounce = fminf(fmaxf(rng_float(&random, -0.3f, 1.5f), 0), 1);
    if (rng_one_in(&random, 2)) e.b.body.velocity = random_heading(&random, speed / 2);
    e.closing = moved_by(vec(0, 0), way, speed);
    e.a.body.velocity = moved_by(e.b.body.velocity, way, speed);
    e.frames = (int)((lead + reach) / speed * e.rate) + 2;
    e.travel = moved_by(vec(0, 0), e.closing, e.frames / (double)e.rate);
    return e;
}

/* The slope of the oracle's distance, with a at this position. */
static aabb2d_vec normal_between(const encounter *e, aabb2d_vec position) {
    double slopes[2];
    for (int axis = 0; axis < 2; axis++) {
        const aabb2d_vec step = axis == 0 ? vec(1, 0) : vec(0, 1);
        const long double ahead = oracle_distance_at(&e->a.shape, position, step, 1e-4L, &e->b.shape, e->b.position);
        const long double here = oracle_distance(&e->a.shape, position, &e->b.shape, e->b.position);
        slopes[axis] = (double)((ahead - here) / 1e-4L);
    }
    return vec((float)slopes[0], (float)slopes[1]);
}

static bool is_at_a_corner(const encounter *e, aabb2d_vec position, aabb2d_vec normal) {
    const aabb2d_vec tangent = vec(-normal.y, normal.x);
    return dot_of(normal_between(e, moved_by(position, tangent, 0.1)),
                  normal_between(e, moved_by(position, tangent, -0.1))) < 0.995;
}

/* The body flew as it was added, but for one change of velocity, `since` seconds ago. */
TEST has_flown(const aabb2d_world *world, aabb2d_id id, const encounter *e, const aabb2d_collider_desc *desc,
               aabb2d_vec change, double since) {
    const double slack = 0.01 * length_of(change) + 0.001;
    const aabb2d_vec velocity = moved_by(desc->body.velocity, change, 1);
    const aabb2d_vec unhit = moved_by(desc->position, desc->body.velocity, e->frames / (double)e->rate);
    const aabb2d_vec position = moved_by(unhit, change, since);
    ASSERT_VEC_NEAR(velocity.x, velocity.y, aabb2d_velocity(world, id), slack);
    ASSERT_VEC_NEAR(position.x, position.y, aabb2d_position(world, id), slack * since + 0.1);
    PASS();
}

TEST an_encounter_follows_the_textbook(uint64_t seed, bool is_round) {
    const encounter e = random_encounter(seed, is_round);
    const long double nearest = oracle_path_distance(&e.a.shape, e.a.position, e.travel, &e.b.shape, e.b.position);
    if (skips(nearest > -0.3L && nearest < 0.05L, 6, "a graze")) PASS();
    aabb2d_vec impulse = {0, 0};
    double since = 0;
    if (!skips(nearest > 0, 50, "a miss, which has no impact to judge")) {
        const double time =
            (double)oracle_time_of_impact(&e.a.shape, e.a.position, e.travel, &e.b.shape, e.b.position, 0);
        const aabb2d_vec place = moved_by(e.a.position, e.travel, time), normal = normal_between(&e, place);
        if (skips(is_at_a_corner(&e, place, normal), 6, "corner meets corner")) PASS();
        const double reduced_mass = 1 / (1 / (double)e.a.body.mass + 1 / (double)e.b.body.mass);
        impulse = moved_by(impulse, normal, -(1 + e.a.material.bounce) * reduced_mass * dot_of(e.closing, normal));
        since = (1 - time) * e.frames / e.rate;
    }

    aabb2d_world *world = fresh_world(4);
    const bool is_a_first = seed / RATE_COUNT % 2 == 0;
    const aabb2d_id first = aabb2d_add(world, is_a_first ? &e.a : &e.b);
    const aabb2d_id second = aabb2d_add(world, is_a_first ? &e.b : &e.a);
    for (int frame = 0; frame < e.frames; frame++) aabb2d_update(world, 1 / e.rate);
    const aabb2d_vec a_change = moved_by(vec(0, 0), impulse, 1 / e.a.body.mass);
    const aabb2d_vec b_change = moved_by(vec(0, 0), impulse, -1 / e.b.body.mass);
    CHECK_CALL(has_flown(world, is_a_first ? first : second, &e, &e.a, a_change, since));
    CHECK_CALL(has_flown(world, is_a_first ? second : first, &e, &e.b, b_change, since));
    PASS();
}

TEST two_balls_pass(uint64_t seed) { return an_encounter_follows_the_textbook(seed, true); }
TEST two_shapes_pass(uint64_t seed) { return an_encounter_follows_the_textbook(seed, false); }
TEST balls_meet_where_their_paths_do_and_only_there(void) { return for_each_seed(two_balls_pass, 600); }
TEST so_do_other_shapes(void) { return for_each_seed(two_shapes_pass, 600); }

/* ---- Rows ---- */

TEST hands_on(float speed, float gap, float rate, float phase) {
    aabb2d_id balls[4];
    stage_clear();
    balls[0] = stage_body(ball_shape(), vec(-20 - speed * (1 + phase) / rate, 0), vec(speed, 0), 1, 1);
    for (int i = 3; i > 0; i--)
        balls[i] = stage_body(ball_shape(), vec((float)(i - 1) * (20 + gap), 0), vec(0, 0), 1, 1);
    update_for(stage_world(), 3 / rate + 2 * gap / speed, rate);
    for (int i = 0; i < 4; i++) ASSERT_VEC_NEAR(i == 3 ? speed : 0, 0, scene_velocity(balls[i]), 0.002 * speed);
    for (int i = 0; i < 3; i++) ASSERT_VEC_NEAR((float)i * (20 + gap) - 20, 0, scene_position(balls[i]), 0.25);
    PASS();
}

SCENE(a_row_hands_a_hit_on_to_its_last_ball) {
    for (int speed = 0; speed < COUNT_OF(speeds); speed++) {
        for (int i = 0; i < RATE_COUNT * PHASE_COUNT; i++) {
            CHECK_CALL(hands_on(speeds[speed], 0.5f, frame_rate(i), frame_phase(i / RATE_COUNT)));
            CHECK_CALL(hands_on(speeds[speed], 3, frame_rate(i), frame_phase(i / RATE_COUNT)));
        }
    }
    PASS();
}

enum { LONGEST_ROW = 5, MOST_IMPACTS = 12 };

/* Balls on a line. gaps[i] is the room between ball i and the next. */
typedef struct row {
    int count;
    double bounce, elapsed;
    double masses[LONGEST_ROW], velocities[LONGEST_ROW], gaps[LONGEST_ROW];
} row;

/* Takes impact after impact until there are no more. False if their order is too close to call, or they drag on. */
static bool play_out(row *r) {
    for (int impacts = 0; impacts <= MOST_IMPACTS && r->elapsed < 1; impacts++) {
        int next = -1;
        double wait = INFINITY;
        for (int i = 0; i + 1 < r->count; i++) {
            const double closing = r->velocities[i] - r->velocities[i + 1];
            if (closing <= 0 || r->gaps[i] / closing >= wait) continue;
            wait = r->gaps[i] / closing;
            next = i;
        }
        if (next < 0) return true;
        r->elapsed += wait;
        for (int i = 0; i + 1 < r->count; i++) {
            r->gaps[i] -= (r->velocities[i] - r->velocities[i + 1]) * wait;
            if ((i == next - 1 || i == next + 1) && r->gaps[i] < 0.1) return false;
        }
        const double change = (1 + r->bounce) * (r->velocities[next] - r->velocities[next + 1]);
        const double share = r->masses[next] / (r->masses[next] + r->masses[next + 1]);
        r->velocities[next] -= change * (1 - share);
        r->velocities[next + 1] += change * share;
    }
    return false;
}

TEST a_row_follows_its_impacts_one_by_one(uint64_t seed) {
    rng random = {seed};
    aabb2d_world *world = fresh_world(8);
    const float rate = frame_rate(seed), speed = random_magnitude(&random, 100, 4000);
    const aabb2d_vec way = random_heading(&random, 1);
    row model = {.count = rng_int(&random, 3, LONGEST_ROW), .velocities = {speed}};
    aabb2d_id balls[LONGEST_ROW] = {0};
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_BODY, .shape = ball_shape()};
    model.bounce = desc.material.bounce = fminf(rng_float(&random, 0.8f, 1.2f), 1);
    for (int i = 0; i < model.count; i++) {
        model.masses[i] = desc.body.mass = random_magnitude(&random, 0.5f, 3);
        model.gaps[i] = 0.5 + (i == 0 ? speed / rate : 5) * rng_float(&random, 0, 1);
        desc.body.velocity = moved_by(vec(0, 0), way, model.velocities[i]);
        balls[i] = aabb2d_add(world, &desc);
        desc.position = moved_by(desc.position, way, 20 + model.gaps[i]);
    }
    if (skips(!play_out(&model), 25, "the impacts are too close or too many")) PASS();
    update_for(world, 1.1 * model.elapsed + 2 / rate, rate);
    for (int i = 0; i < model.count; i++)
        ASSERT_NEAR(model.velocities[i], dot_of(aabb2d_velocity(world, balls[i]), way), 0.01 * speed);
    PASS();
}

TEST impacts_between_unequal_masses_happen_in_order(void) {
    return for_each_seed(a_row_follows_its_impacts_one_by_one, 400);
}

/* The heavy ball rebounds from the floor into the light one, which is still on its way down. */
TEST stack_rebounds(float heavy_mass, float speed, float rate, float phase) {
    const float y = -10 - speed * (1 + phase) / rate;
    stage_clear();
    stage_solid(-50, 0, 100, 20);
    const aabb2d_id light = stage_body(aabb2d_shape_circle(0, 0, 4), vec(0, y - 15), vec(0, speed), 1, 1);
    const aabb2d_id heavy = stage_body(ball_shape(), vec(0, y), vec(0, speed), heavy_mass, 1);
    update_for(stage_world(), 3 / rate + 1 / speed, rate);
    ASSERT_VEC_NEAR(0, -speed * (3 * heavy_mass - 1) / (heavy_mass + 1), scene_velocity(light), 0.01 * speed);
    ASSERT_VEC_NEAR(0, -speed * (heavy_mass - 3) / (heavy_mass + 1), scene_velocity(heavy), 0.01 * speed);
    PASS();
}

SCENE(a_light_ball_on_a_heavy_one_leaves_at_up_to_three_times_the_speed) {
    static const float masses[] = {3, 10, 100};
    for (int k = 0; k < COUNT_OF(speeds) * COUNT_OF(masses); k++) {
        const float mass = masses[k / COUNT_OF(speeds)], speed = speeds[k % COUNT_OF(speeds)];
        for (int i = 0; i < RATE_COUNT * PHASE_COUNT; i++)
            CHECK_CALL(stack_rebounds(mass, speed, frame_rate(i), frame_phase(i / RATE_COUNT)));
    }
    PASS();
}

SCENE(so_it_does_when_they_are_dropped) {
    for (int i = 0; i < RATE_COUNT * PHASE_COUNT; i++) {
        const float rate = frame_rate(i), height = 200 + 20 * frame_phase(i / RATE_COUNT);
        const double landing_speed = sqrt(2.0 * GRAVITY * height);
        float fastest = 0;
        stage_clear();
        stage_gravity();
        stage_solid(-50, 0, 100, 20);
        stage_body(ball_shape(), vec(0, -10 - height), vec(0, 0), 10, 1);
        const aabb2d_id light = stage_body(aabb2d_shape_circle(0, 0, 4), vec(0, -25 - height), vec(0, 0), 1, 1);
        for (int frame = 0; frame < (int)(0.8f * rate); frame++) {
            aabb2d_update(stage_world(), 1 / rate);
            fastest = fmaxf(fastest, -scene_velocity(light).y);
        }
        ASSERT_NEAR(landing_speed * 29 / 11, fastest, 0.02 * landing_speed + 3 * GRAVITY / rate);
    }
    PASS();
}

TEST move_off_as_one(aabb2d_shape shape, float heavy_mass, float speed, float rate) {
    aabb2d_id ids[3];
    stage_clear();
    for (int i = 0; i < 3; i++)
        ids[i] = stage_body(shape, vec(20 * (float)i, 0), vec(i == 0 ? speed : 0, 0), i == 1 ? 1 : heavy_mass, 0);
    for (int frame = 0; frame < (int)(rate * 10 / speed) + 10; frame++) {
        aabb2d_update(stage_world(), 1 / rate);
        for (int i = 0; i < 2; i++) ASSERT(scene_position(ids[i + 1]).x - scene_position(ids[i]).x > 12);
    }
    for (int i = 0; i < 3; i++)
        ASSERT_VEC_NEAR(speed * heavy_mass / (2 * heavy_mass + 1), 0, scene_velocity(ids[i]), 0.01 * speed);
    PASS();
}

SCENE(a_light_body_between_heavy_ones_is_no_spring) {
    for (int i = 0; i < RATE_COUNT * COUNT_OF(speeds); i++) {
        const float speed = speeds[i / RATE_COUNT];
        CHECK_CALL(move_off_as_one(aabb2d_shape_rect(0, 0, 16, 16), 100, speed, frame_rate(i)));
        CHECK_CALL(move_off_as_one(aabb2d_shape_rect(0, 0, 16, 16), 1000, speed, frame_rate(i)));
        CHECK_CALL(move_off_as_one(aabb2d_shape_circle(0, 0, 8), 100, speed, frame_rate(i)));
    }
    PASS();
}

/* ---- A break at pool ---- */

enum { POOL_BALLS = 16 };

/* Racks fifteen balls with their apex at the origin, and shoots the first ball at them. Returns its velocity. */
static aabb2d_vec rack_and_shoot(aabb2d_world *world, uint64_t seed, float gap, aabb2d_id balls[POOL_BALLS]) {
    rng random = {seed};
    const float speed = random_magnitude(&random, 600, 5000), aim = seed <= 4 ? 0 : rng_float(&random, -0.04f, 0.04f);
    const aabb2d_vec shot = turned_vec(vec(speed, 0), aim);
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_BODY, .shape = ball_shape(), .material.bounce = 1};
    desc.position.x = rng_float(&random, -220, -120);
    balls[0] = aabb2d_add(world, &desc);
    aabb2d_set_velocity(world, balls[0], shot);
    for (int rank = 0, count = 1; rank < 5; rank++) {
        for (int file = 0; file <= rank; file++) {
            desc.position = vec((20 + gap) * 0.8660254f * (float)rank, (10 + gap / 2) * (float)(2 * file - rank));
            balls[count++] = aabb2d_add(world, &desc);
        }
    }
    return shot;
}

TEST a_break_keeps_what_it_should(uint64_t seed, float gap) {
    static const aabb2d_vec cushions[] = {{-400, -200}, {300, -200}, {300, 200}, {-400, 200}, {-400, -200}};
    const bool has_cushions = seed / RATE_COUNT % 2 == 1;
    aabb2d_world *world = fresh_world(POOL_BALLS + 1);
    aabb2d_id balls[POOL_BALLS];
    const aabb2d_vec shot = rack_and_shoot(world, seed, gap, balls);
    if (has_cushions) aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, cushions, COUNT_OF(cushions), false);
    update_for(world, 2, frame_rate(seed));

    aabb2d_vec momentum = {0, 0};
    double energy = 0;
    int scattered = 0;
    for (int i = 0; i < POOL_BALLS; i++) {
        const aabb2d_vec velocity = aabb2d_velocity(world, balls[i]), at = aabb2d_position(world, balls[i]);
        momentum = moved_by(momentum, velocity, 1);
        energy += dot_of(velocity, velocity);
        scattered += length_of(velocity) > 0.02 * length_of(shot);
        ASSERT(!has_cushions || (fabsf(at.x + 50) < 340.01f && fabsf(at.y) < 190.01f));
        for (int k = 0; k < i; k++) ASSERT(length_of(moved_by(at, aabb2d_position(world, balls[k]), -1)) > 19.5);
    }
    if (!has_cushions) ASSERT_VEC_NEAR(shot.x, shot.y, momentum, 0.001 * length_of(shot));
    ASSERT_NEAR(1, energy / dot_of(shot, shot), 0.01);
    ASSERT(scattered >= 4);
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

TEST a_loose_rack_breaks(uint64_t seed) { return a_break_keeps_what_it_should(seed, seed % 3 ? 0.5f : 0.05f); }
TEST a_tight_rack_breaks(uint64_t seed) { return a_break_keeps_what_it_should(seed, 0); }
TEST a_break_keeps_its_momentum_and_energy(void) { return for_each_seed(a_loose_rack_breaks, 48); }
TEST so_does_a_break_of_balls_that_touch(void) { return for_each_seed(a_tight_rack_breaks, 24); }

SUITE(body_hits) {
    RUN_TEST(a_cut_shot_leaves_along_the_line_of_centres);
    RUN_TEST(a_ball_that_would_just_miss_does);
    RUN_TEST(balls_meet_where_their_paths_do_and_only_there);
    RUN_TEST(so_do_other_shapes);
    RUN_TEST(a_row_hands_a_hit_on_to_its_last_ball);
    RUN_TEST(impacts_between_unequal_masses_happen_in_order);
    RUN_TEST(a_light_ball_on_a_heavy_one_leaves_at_up_to_three_times_the_speed);
    RUN_TEST(so_it_does_when_they_are_dropped);
    RUN_TEST(a_light_body_between_heavy_ones_is_no_spring);
    RUN_TEST(a_break_keeps_its_momentum_and_energy);
    RUN_TEST(so_does_a_break_of_balls_that_touch);
}
