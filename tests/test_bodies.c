/* How bodies move and collide, against closed forms. */
#include "fixture.h"
#include "random.h"

#include <math.h>
#include <string.h>

#define DT (1.0f / 60)
#define GRAVITY 900.0f

static aabb2d_world *world_with_gravity(int max_colliders, float gravity) {
    return fresh_world_from(&(aabb2d_world_desc){.max_colliders = max_colliders, .gravity = {0, gravity}});
}

static void run(aabb2d_world *world, int frames) {
    for (int frame = 0; frame < frames; frame++) aabb2d_update(world, DT);
}

static aabb2d_id add_body(aabb2d_world *world, aabb2d_shape shape, aabb2d_vec position, aabb2d_body_desc body,
                          aabb2d_material material) {
    return aabb2d_add(
        world, &(aabb2d_collider_desc){
                   .kind = AABB2D_KIND_BODY, .shape = shape, .position = position, .body = body, .material = material});
}

static aabb2d_id add_ball(aabb2d_world *world, aabb2d_vec position, aabb2d_vec velocity, float mass, float bounce) {
    return add_body(world, aabb2d_shape_circle(0, 0, 4), position,
                    (aabb2d_body_desc){.velocity = velocity, .mass = mass}, (aabb2d_material){.bounce = bounce});
}

/* A 16-unit box that stands on y = 0. */
static aabb2d_id add_crate(aabb2d_world *world, float x, float speed, float friction) {
    return add_body(world, aabb2d_shape_rect(0, -16, 16, 16), vec(x, 0), (aabb2d_body_desc){.velocity = {speed, 0}},
                    (aabb2d_material){.friction = friction});
}

/* A floor whose top is y = 0, as one box or as tiles. */
static aabb2d_id add_floor(aabb2d_world *world, aabb2d_material material, bool is_tiled) {
    static uint8_t cells[128];
    static aabb2d_tile tiles[2];
    if (!is_tiled)
        return aabb2d_add(
            world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(-1024, 0, 2048, 16), .material = material});
    memset(cells, 1, sizeof cells);
    tiles[1] = (aabb2d_tile){.type = AABB2D_TILE_FULL, .material = material};
    return aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells,
                                                            .columns = 128,
                                                            .rows = 1,
                                                            .tile_size = {16, 16},
                                                            .position = {-1024, 0},
                                                            .tiles = tiles,
                                                            .tile_count = 2});
}

static double speed_of(const aabb2d_world *world, aabb2d_id id) {
    const aabb2d_vec velocity = aabb2d_velocity(world, id);
    return hypot((double)velocity.x, (double)velocity.y);
}

/* ---- Free flight ---- */

TEST gravity_is_scaled_for_each_body(void) {
    const float scales[] = {0, 0.5f, -2, (float)AABB2D_NONE}, meanings[] = {1, 0.5f, -2, 0};
    for (int i = 0; i < 4; i++) {
        aabb2d_world *world = world_with_gravity(4, GRAVITY);
        const aabb2d_id ball = add_body(world, aabb2d_shape_circle(0, 0, 4), vec(0, 0),
                                        (aabb2d_body_desc){.velocity = {30, 0}, .mass = 7, .gravity_scale = scales[i]},
                                        (aabb2d_material){0});
        run(world, 60);
        ASSERT_VEC_NEAR(30, GRAVITY * meanings[i], aabb2d_velocity(world, ball), 0.01);
        ASSERT_VEC_NEAR(30, GRAVITY * meanings[i] * 0.5 * 61 / 60, aabb2d_position(world, ball), 0.01);
    }
    PASS();
}

TEST damping_divides_the_velocity_at_each_update(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id ball = add_ball(world, vec(0, 0), vec(0, 0), 0, 0);
    ASSERT(aabb2d_set_body(world, ball, &(aabb2d_body_desc){.velocity = {300, -400}, .damping = 2}));
    run(world, 60);
    const double kept = pow(1 + 2.0 / 60, -60);
    ASSERT_VEC_NEAR(300 * kept, -400 * kept, aabb2d_velocity(world, ball), 1e-3);
    PASS();
}

TEST an_impulse_is_divided_by_the_mass_and_speed_is_capped(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id ball = add_ball(world, vec(0, 0), vec(1, 2), 4, 0);
    ASSERT(aabb2d_apply_impulse(world, ball, vec(40, -80)));
    ASSERT_VEC_EQ(11, -18, aabb2d_velocity(world, ball));
    ASSERT(aabb2d_set_velocity(world, ball, vec(AABB2D_MAX_COORDINATE, 0)));
    ASSERT(aabb2d_apply_impulse(world, ball, vec(1e9f, 0)));
    ASSERT_VEC_EQ(AABB2D_MAX_COORDINATE, 0, aabb2d_velocity(world, ball));
    aabb2d_update(world, 1e6f);
    ASSERT(aabb2d_position(world, ball).x <= AABB2D_MAX_COORDINATE);
    ASSERT(aabb2d_validate(world));
    PASS();
}

TEST a_pause_or_being_disabled_leaves_a_body_as_it_is(void) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    const aabb2d_id ball = add_ball(world, vec(3, 4), vec(50, 60), 0, 0);
    aabb2d_update(world, 0);
    aabb2d_update(world, 1e-10f);
    aabb2d_set_enabled(world, ball, false);
    run(world, 60);
    ASSERT_VEC_EQ(3, 4, aabb2d_position(world, ball));
    ASSERT_VEC_EQ(50, 60, aabb2d_velocity(world, ball));
    aabb2d_set_enabled(world, ball, true);
    run(world, 1);
    ASSERT_VEC_NEAR(50, 75, aabb2d_velocity(world, ball), 1e-4);
    PASS();
}

/* ---- Friction ---- */

TEST friction_is_the_mean_of_both_and_stops_a_crate_on_time(bool is_tiled) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    add_floor(world, (aabb2d_material){.friction = 0.2f}, is_tiled);
    const aabb2d_id crate = add_crate(world, 0, 300, 0.6f);
    run(world, 30);
    ASSERT_VEC_NEAR(300 - 0.4 * GRAVITY * 0.5, 0, aabb2d_velocity(world, crate), 0.1);
    run(world, 30);
    ASSERT_VEC_NEAR(0, 0, aabb2d_velocity(world, crate), 1e-3);
    ASSERT_NEAR(300.0 * 300 / (2 * 0.4 * GRAVITY) - 300 * DT / 2, aabb2d_position(world, crate).x, 0.1);
    ASSERT_NEAR(0, aabb2d_position(world, crate).y, 0);
    PASS();
}

TEST without_friction_seams_take_no_speed(bool is_round) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    add_floor(world, (aabb2d_material){0}, true);
    const aabb2d_id body = is_round ? add_ball(world, vec(0, -4), vec(97, 0), 0, 0) : add_crate(world, 0, 97, 0);
    run(world, 600);
    ASSERT_VEC_NEAR(97, 0, aabb2d_velocity(world, body), 0.01);
    ASSERT_VEC_NEAR(970, is_round ? -4 : 0, aabb2d_position(world, body), 0.02);
    PASS();
}

TEST a_slope_holds_a_crate_only_when_friction_exceeds_its_tangent(bool is_rough) {
    const aabb2d_vec slope[] = {{-400, -300}, {400, 300}, {-400, 300}};
    const float friction = is_rough ? 0.8f : 0.5f;
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_polygon(slope, 3), .material.friction = friction});
    const aabb2d_id crate = add_crate(world, 0, 0, friction);
    run(world, 60);
    const double speed = is_rough ? 0 : GRAVITY * (0.6 - 0.8 * friction);
    ASSERT_VEC_NEAR(0.8 * speed, 0.6 * speed, aabb2d_velocity(world, crate), 0.1);
    if (is_rough) ASSERT_VEC_NEAR(0, 0, aabb2d_position(world, crate), 0.01);
    ASSERT_EQ(is_rough, aabb2d_is_asleep(world, crate));
    PASS();
}

TEST a_conveyor_brings_a_crate_up_to_its_speed(bool is_tiled) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    add_floor(world, (aabb2d_material){.friction = 0.4f, .surface_velocity = {60, 0}}, is_tiled);
    const aabb2d_id crate = add_crate(world, 0, 0, 0);
    run(world, 10);
    ASSERT_VEC_NEAR(0.2 * GRAVITY * 10 * DT, 0, aabb2d_velocity(world, crate), 0.01);
    run(world, 200);
    ASSERT_VEC_NEAR(60, 0, aabb2d_velocity(world, crate), 0.01);
    PASS();
}

TEST friction_between_bodies_shares_their_momentum(void) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    add_floor(world, (aabb2d_material){0}, false);
    const aabb2d_id sledge = add_body(world, aabb2d_shape_rect(0, -16, 200, 16), vec(0, 0),
                                      (aabb2d_body_desc){.mass = 3}, (aabb2d_material){0});
    const aabb2d_id crate = add_crate(world, 0, 120, 1);
    aabb2d_set_position(world, crate, vec(0, -16));
    run(world, 60);
    ASSERT_VEC_NEAR(30, 0, aabb2d_velocity(world, sledge), 0.05);
    ASSERT_VEC_NEAR(30, 0, aabb2d_velocity(world, crate), 0.05);
    PASS();
}

/* ---- Bounce ---- */

TEST bounce_is_the_larger_of_both_and_spares_the_tangent(bool is_tiled) {
    const float bounces[][2] = {{0, 0}, {0.5f, 0.25f}, {0.25f, 0.75f}, {1, 0}};
    for (int i = 0; i < 4; i++) {
        aabb2d_world *world = fresh_world(4);
        add_floor(world, (aabb2d_material){.bounce = bounces[i][0]}, is_tiled);
        const aabb2d_id ball = add_ball(world, vec(0, -54), vec(70, 400), 0, bounces[i][1]);
        run(world, 30);
        const double bounce = fmaxf(bounces[i][0], bounces[i][1]);
        ASSERT_VEC_NEAR(70, -400 * bounce, aabb2d_velocity(world, ball), 1e-3);
        ASSERT_VEC_NEAR(35, -4 - 150 * bounce, aabb2d_position(world, ball), 0.01);
    }
    PASS();
}

TEST a_dropped_ball_rises_by_the_square_of_its_bounce_and_comes_to_rest(void) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    add_floor(world, (aabb2d_material){0}, false);
    const aabb2d_id ball = add_ball(world, vec(0, -404), vec(0, 0), 0, 0.7f);
    float top = 0;
    run(world, 60);
    for (int frame = 0; frame < 540; frame++) {
        run(world, 1);
        top = fminf(top, aabb2d_position(world, ball).y);
    }
    ASSERT_NEAR(-4 - 400 * 0.49, top, 8);
    ASSERT(aabb2d_is_asleep(world, ball));
    ASSERT_VEC_NEAR(0, -4, aabb2d_position(world, ball), 0.01);
    PASS();
}

TEST a_perfect_ball_under_gravity_keeps_its_height(void) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    add_floor(world, (aabb2d_material){0}, false);
    const aabb2d_id ball = add_ball(world, vec(0, -104), vec(0, 0), 0, 1);
    float top = 0;
    run(world, 6000);
    for (int frame = 0; frame < 120; frame++) {
        run(world, 1);
        top = fminf(top, aabb2d_position(world, ball).y);
    }
    ASSERT_NEAR(-104, top, 5);
    PASS();
}

/* A room from 0 to 64, walled with 16-unit bricks. */
static void add_brick_room(aabb2d_world *world, bool is_tiled) {
    static uint8_t cells[6][6];
    for (int y = 0; y < 6; y++) {
        for (int x = 0; x < 6; x++) {
            cells[y][x] = x % 5 == 0 || y % 5 == 0;
            if (cells[y][x] && !is_tiled)
                add_box(world, AABB2D_KIND_STATIC, (float)(16 * x - 16), (float)(16 * y - 16), 16, 16);
        }
    }
    if (is_tiled)
        aabb2d_add_tilemap(world,
                           &(aabb2d_tilemap_desc){
                               .cells = cells, .columns = 6, .rows = 6, .tile_size = {16, 16}, .position = {-16, -16}});
}

TEST a_perfect_ball_keeps_its_speed_for_ten_thousand_bounces(bool is_tiled) {
    /* The first hits a seam every time, the second a corner of the room, and the third anywhere. */
    const aabb2d_vec velocities[] = {{0, 3000}, {2900, 2900}, {2713, -1931}};
    for (int i = 0; i < 3; i++) {
        aabb2d_world *world = fresh_world(32);
        add_brick_room(world, is_tiled);
        const aabb2d_id ball = add_ball(world, vec(32, 32), velocities[i], 0, 1);
        aabb2d_vec last = velocities[i];
        for (int bounces = 0, frame = 0; bounces < 10000; frame++) {
            run(world, 1);
            const aabb2d_vec now = aabb2d_velocity(world, ball), at = aabb2d_position(world, ball);
            bounces += (now.x * last.x < 0) + (now.y * last.y < 0);
            last = now;
            ASSERT(frame < 12000 && fabsf(at.x - 32) <= 28.002f && fabsf(at.y - 32) <= 28.002f);
        }
        ASSERT_VEC_NEAR(velocities[i].x, fabsf(velocities[i].y), vec(fabsf(last.x), fabsf(last.y)), 1.9);
    }
    PASS();
}

TEST a_perfect_ball_keeps_its_speed_among_pegs_and_corners(void) {
    aabb2d_world *world = fresh_world(32);
    add_brick_room(world, true);
    add_shape(world, AABB2D_KIND_STATIC, aabb2d_shape_circle(0, 0, 6), 20, 20);
    add_box(world, AABB2D_KIND_STATIC, 38, 36, 10, 10);
    const aabb2d_id ball = add_ball(world, vec(10, 50), vec(1200, -1600), 0, 1);
    run(world, 10000);
    ASSERT_NEAR(2000, speed_of(world, ball), 2);
    PASS();
}

/* ---- Between bodies ---- */

TEST a_head_on_hit_follows_the_textbook(uint64_t seed) {
    rng random = {seed};
    const float mass = rng_float(&random, 0.1f, 10), bounce = (float)(seed % 5) / 4;
    const float speed = rng_float(&random, 200, seed % 2 ? 600 : 60000), other_speed = rng_float(&random, -speed, 0);
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id left = add_ball(world, vec(0, 0), vec(speed, 0), mass, bounce);
    const aabb2d_id right = add_ball(world, vec(60, 0), vec(other_speed, 0), 1, 0);
    run(world, 20);
    const double shared = (mass * speed + other_speed) / (mass + 1),
                 parting = bounce * (speed - other_speed) / (mass + 1);
    ASSERT_VEC_NEAR(shared - parting, 0, aabb2d_velocity(world, left), speed * 1e-4);
    ASSERT_VEC_NEAR(shared + parting * mass, 0, aabb2d_velocity(world, right), speed * 1e-4);
    ASSERT(aabb2d_position(world, right).x - aabb2d_position(world, left).x > 7.9f);
    PASS();
}

TEST bodies_meet_head_on_at_any_speed(void) { return for_each_seed(a_head_on_hit_follows_the_textbook, 100); }

TEST a_glancing_hit_sends_equal_balls_off_at_a_right_angle(bool is_fast) {
    const float speed = is_fast ? 30000 : 300;
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id cue = add_ball(world, vec(-50, 0), vec(speed, 0), 0, 1);
    const aabb2d_id target = add_ball(world, vec(0, 4.8f), vec(0, 0), 0, 1);
    run(world, 20);
    ASSERT_VEC_NEAR(0.36 * speed, -0.48 * speed, aabb2d_velocity(world, cue), speed * 0.01);
    ASSERT_VEC_NEAR(0.64 * speed, 0.48 * speed, aabb2d_velocity(world, target), speed * 0.01);
    PASS();
}

TEST crossing_bullets_meet_only_if_they_are_there_together(bool are_together) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id across = add_ball(world, vec(-500, 0), vec(60000, 0), 0, 1);
    const aabb2d_id down = add_ball(world, vec(0, are_together ? -500 : -530), vec(0, 60000), 0, 1);
    run(world, 2);
    ASSERT_VEC_NEAR(are_together ? 0 : 60000, are_together ? 60000 : 0, aabb2d_velocity(world, across), 60);
    ASSERT_VEC_NEAR(are_together ? 60000 : 0, are_together ? 0 : 60000, aabb2d_velocity(world, down), 60);
    PASS();
}

TEST a_near_miss_changes_nothing(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id bullet = add_ball(world, vec(-33, 0), vec(1500, 0), 0, 0);
    const aabb2d_id bystander = add_ball(world, vec(0, 8.1f), vec(0, 0), 0, 0);
    add_box(world, AABB2D_KIND_STATIC, 0, -14.1f, 10, 10);
    run(world, 5);
    ASSERT_VEC_EQ(1500, 0, aabb2d_velocity(world, bullet));
    ASSERT_VEC_EQ(0, 8.1f, aabb2d_position(world, bystander));
    PASS();
}

TEST a_wall_shields_a_body_from_a_bullet(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id bullet = add_ball(world, vec(-100, 0), vec(60000, 0), 0, 0);
    add_box(world, AABB2D_KIND_STATIC, 0, -50, 1, 100);
    const aabb2d_id hidden = add_ball(world, vec(20, 0), vec(0, 0), 0, 0);
    run(world, 3);
    ASSERT_VEC_NEAR(-4, 0, aabb2d_position(world, bullet), 0.01);
    ASSERT_VEC_EQ(20, 0, aabb2d_position(world, hidden));
    PASS();
}

TEST a_bullet_hits_only_the_first_body_in_its_way(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id far_one = add_ball(world, vec(300, 0), vec(0, 0), 0, 0);
    const aabb2d_id heavy = add_ball(world, vec(100, 0), vec(0, 0), 999, 0);
    add_ball(world, vec(0, 0), vec(60000, 0), 0, 0);
    run(world, 3);
    ASSERT_VEC_NEAR(60, 0, aabb2d_velocity(world, heavy), 0.1);
    ASSERT_VEC_EQ(300, 0, aabb2d_position(world, far_one));
    PASS();
}

TEST a_struck_row_keeps_its_order(uint64_t seed) {
    rng random = {seed};
    aabb2d_world *world = fresh_world(4);
    aabb2d_id ids[4];
    float x = 0;
    for (int i = 0; i < 4; i++) {
        const float speed = i == 0 ? rng_float(&random, 300, 12000) : 0;
        ids[i] = add_ball(world, vec(x, 0), vec(speed, 0), rng_float(&random, 0.5f, 4), (float)(seed % 3) / 2);
        x += rng_float(&random, 8, 40);
    }
    for (int frame = 0; frame < 30; frame++) {
        run(world, 1);
        for (int i = 1; i < 4; i++) ASSERT(aabb2d_position(world, ids[i - 1]).x < aabb2d_position(world, ids[i]).x);
    }
    PASS();
}

TEST a_struck_body_does_not_pass_through_the_next(void) { return for_each_seed(a_struck_row_keeps_its_order, 300); }

/* Sums momentum in x and y, and energy. */
static void measure(const aabb2d_world *world, const aabb2d_id *ids, int count, double sums[3]) {
    sums[0] = sums[1] = sums[2] = 0;
    for (int i = 0; i < count; i++) {
        aabb2d_collider_desc desc;
        aabb2d_get(world, ids[i], &desc);
        sums[0] += (double)desc.body.mass * desc.body.velocity.x;
        sums[1] += (double)desc.body.mass * desc.body.velocity.y;
        sums[2] += desc.body.mass * pow(speed_of(world, ids[i]), 2) / 2;
    }
}

TEST a_pile_up_keeps_momentum_and_gains_no_energy(uint64_t seed) {
    enum { COUNT = 25 };
    rng random = {seed};
    aabb2d_world *world = fresh_world(COUNT);
    aabb2d_id ids[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int column = i % 5 - 2, row = i / 5 - 2;
        const aabb2d_vec at = {(float)column * 14, (float)row * 14};
        aabb2d_body_desc body = {.mass = rng_float(&random, 0.5f, 5)};
        body.velocity.x = 300 - at.x * rng_float(&random, 1, 8);
        body.velocity.y = -at.y * rng_float(&random, 1, 8);
        const aabb2d_shape shape =
            rng_one_in(&random, 2) ? aabb2d_shape_circle(0, 0, 5) : aabb2d_shape_rect(-4, -4, 8, 8);
        ids[i] = add_body(world, shape, at, body,
                          (aabb2d_material){.friction = (float)(seed % 2), .bounce = (float)(seed % 3) / 2});
    }
    double before[3], after[3];
    measure(world, ids, COUNT, before);
    run(world, 60);
    measure(world, ids, COUNT, after);
    ASSERT_NEAR(before[0], after[0], before[0] * 1e-4);
    ASSERT_NEAR(before[1], after[1], before[0] * 1e-4);
    ASSERT(after[2] <= before[2] * 1.001);
    PASS();
}

TEST momentum_is_kept_between_bodies(void) { return for_each_seed(a_pile_up_keeps_momentum_and_gains_no_energy, 30); }

TEST a_crate_against_a_wall_returns_a_ball(void) {
    aabb2d_world *world = fresh_world(4);
    add_box(world, AABB2D_KIND_STATIC, 116, -50, 8, 100);
    add_crate(world, 100, 0, 0);
    const aabb2d_id ball = add_ball(world, vec(0, -8), vec(300, 0), 0, 0.8f);
    run(world, 30);
    ASSERT_VEC_NEAR(-240, 0, aabb2d_velocity(world, ball), 12);
    PASS();
}

TEST a_heavy_body_without_bounce_stays_where_it_rammed_a_light_one(void) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    add_floor(world, (aabb2d_material){0}, false);
    add_box(world, AABB2D_KIND_STATIC, 116, -50, 8, 50);
    add_crate(world, 100, 0, 0);
    const aabb2d_id ram = add_crate(world, 0, 0, 0);
    aabb2d_set_body(world, ram, &(aabb2d_body_desc){.velocity = {3000, 0}, .mass = 100});
    run(world, 60);
    ASSERT_VEC_NEAR(0, 0, aabb2d_velocity(world, ram), 30);
    PASS();
}

TEST a_gas_of_perfect_balls_keeps_its_energy(void) {
    enum { COUNT = 9 };
    rng random = {1};
    aabb2d_world *world = fresh_world(32);
    aabb2d_id ids[COUNT];
    add_brick_room(world, true);
    for (int i = 0; i < COUNT; i++) {
        const int column = i % 3, row = i / 3;
        const float across = rng_float(&random, -60, 60);
        ids[i] = add_ball(world, vec((float)(12 + 20 * column), (float)(12 + 20 * row)),
                          vec(across, rng_float(&random, -60, 60)), 0, 1);
    }
    double before[3], after[3];
    measure(world, ids, COUNT, before);
    run(world, 1200);
    measure(world, ids, COUNT, after);
    ASSERT_NEAR(1, after[2] / before[2], 0.05);
    PASS();
}

TEST filters_let_bodies_pass(void) {
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id bullet = add_ball(world, vec(0, 0), vec(600, 0), 0, 0);
    aabb2d_set_filter(world, bullet, 1, 2, 7);
    aabb2d_set_filter(world, add_ball(world, vec(2, 0), vec(0, 0), 0, 0), 1, 0, 7);
    aabb2d_set_filter(world, add_ball(world, vec(30, 0), vec(0, 0), 0, 0), 2, 0, 0);
    aabb2d_set_filter(world, add_box(world, AABB2D_KIND_STATIC, 60, -10, 4, 20), 1, 1, 0);
    aabb2d_set_enabled(world, add_ball(world, vec(90, 0), vec(0, 0), 0, 0), false);
    run(world, 12);
    ASSERT_VEC_NEAR(120, 0, aabb2d_position(world, bullet), 1e-3);
    PASS();
}

TEST bodies_added_on_one_spot_part_without_being_thrown(bool is_round) {
    const aabb2d_shape shape = is_round ? aabb2d_shape_circle(0, 0, 8) : aabb2d_shape_rect(-8, -8, 16, 16);
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id one = add_shape(world, AABB2D_KIND_BODY, shape, 0, 0),
                    other = add_shape(world, AABB2D_KIND_BODY, shape, 0, 0);
    run(world, 120);
    const aabb2d_vec a = aabb2d_position(world, one), b = aabb2d_position(world, other);
    ASSERT_NEAR(16, hypotf(a.x - b.x, a.y - b.y), 0.16);
    PASS();
}

/* ---- Platforms, characters and one-way surfaces ---- */

TEST a_platform_carries_a_stack_awake_or_asleep(bool is_asleep) {
    const aabb2d_vec steps[] = {{3, 0}, {0, -4}, {-2, 5}};
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    const aabb2d_id lift = add_box(world, AABB2D_KIND_PLATFORM, -20, 0, 64, 8);
    add_crate(world, 0, 0, 0.5f);
    const aabb2d_id top = add_box(world, AABB2D_KIND_BODY, 0, -32, 16, 16);
    run(world, is_asleep ? 90 : 5);
    ASSERT_EQ(is_asleep, aabb2d_is_asleep(world, top));
    for (int frame = 0; frame < 180; frame++) {
        const aabb2d_vec at = aabb2d_move(world, lift, steps[frame / 60], NULL).position;
        run(world, 1);
        ASSERT_VEC_NEAR(at.x + 20, at.y - 32, aabb2d_position(world, top), 0.16);
    }
    PASS();
}

TEST a_platform_pushes_a_row_of_crates_and_crushes_none_into_the_wall(void) {
    aabb2d_world *world = world_with_gravity(8, GRAVITY);
    add_floor(world, (aabb2d_material){0}, false);
    add_box(world, AABB2D_KIND_STATIC, 100, -50, 1, 50);
    const aabb2d_id ram = add_box(world, AABB2D_KIND_PLATFORM, -30, -20, 20, 20);
    add_crate(world, 0, 0, 1);
    const aabb2d_id last = add_crate(world, 20, 0, 1);
    for (int frame = 1; frame <= 41; frame++) {
        ASSERT_EQ(frame > 39, aabb2d_move(world, ram, vec(2, 0), NULL).is_crushing);
        run(world, 1);
    }
    ASSERT_VEC_NEAR(84, 0, aabb2d_position(world, last), 0.01);
    PASS();
}

TEST a_character_stands_on_a_crate_and_a_crate_on_a_character(void) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    add_floor(world, (aabb2d_material){0}, false);
    const aabb2d_id crate = add_crate(world, 0, 0, 0);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 2, -50, 12, 16)};
    const aabb2d_id hat = add_box(world, AABB2D_KIND_BODY, 0, -100, 16, 16);
    for (int frame = 0; frame < 120; frame++) {
        hero.velocity.y += GRAVITY * DT;
        aabb2d_move_and_slide(world, &hero, DT);
        run(world, 1);
    }
    ASSERT(hero.on_floor && hero.floor_hit.id == crate);
    ASSERT_VEC_EQ(2, -32, aabb2d_position(world, hero.id));
    ASSERT_VEC_EQ(0, -48, aabb2d_position(world, hat));
    ASSERT(aabb2d_is_asleep(world, crate) && aabb2d_is_asleep(world, hat));
    PASS();
}

TEST a_character_shoves_a_crate_off_a_ledge_only_if_it_pushes(bool does_push) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    add_box(world, AABB2D_KIND_STATIC, -100, 0, 140, 8);
    const aabb2d_id crate = add_crate(world, 0, 0, 1);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, -20, -16, 12, 16), .push_layers = does_push};
    run(world, 60);
    for (int frame = 0; frame < 25; frame++) {
        aabb2d_move_character(world, &hero, vec(2, 1));
        run(world, 1);
    }
    run(world, 30);
    ASSERT_VEC_NEAR(does_push ? 30 : -12, -16, aabb2d_position(world, hero.id), 0.01);
    ASSERT_EQ(does_push, aabb2d_position(world, crate).y > 50);
    PASS();
}

TEST a_body_rises_through_a_one_way_ledge_and_lands_on_it(bool is_high_enough) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    add_floor(world, (aabb2d_material){0}, false);
    aabb2d_set_one_way(world, add_box(world, AABB2D_KIND_STATIC, -50, -60, 100, 4), vec(0, -1));
    const aabb2d_id crate = add_crate(world, 0, 0, 0);
    aabb2d_set_velocity(world, crate, vec(0, is_high_enough ? -400 : -320));
    run(world, 120);
    ASSERT_VEC_EQ(0, is_high_enough ? -60 : 0, aabb2d_position(world, crate));
    ASSERT(aabb2d_is_asleep(world, crate));
    PASS();
}

TEST a_one_way_body_is_passed_from_below_and_stood_on(void) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    const aabb2d_id raft =
        add_body(world, aabb2d_shape_rect(-50, 0, 100, 4), vec(0, -60),
                 (aabb2d_body_desc){.mass = 1e6f, .gravity_scale = (float)AABB2D_NONE}, (aabb2d_material){0});
    aabb2d_set_one_way(world, raft, vec(0, -1));
    const aabb2d_id crate = add_crate(world, 0, 0, 0);
    aabb2d_set_velocity(world, crate, vec(0, -400));
    run(world, 90);
    ASSERT_VEC_NEAR(0, -60, aabb2d_position(world, crate), 0.16);
    PASS();
}

TEST a_body_added_inside_the_floor_comes_out_on_top(bool is_tiled) {
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    add_floor(world, (aabb2d_material){0}, is_tiled);
    const aabb2d_id crate = add_box(world, AABB2D_KIND_BODY, 13, -11, 16, 16);
    run(world, 10);
    ASSERT_VEC_NEAR(13, -16, aabb2d_position(world, crate), 0.01);
    PASS();
}

/* ---- Refusals ---- */

TEST bad_bodies_and_materials_are_refused_and_change_nothing(void) {
    const struct {
        aabb2d_body_desc body;
        const char *cause;
    } bodies[] = {{{.mass = -1}, "mass"},
                  {{.mass = NAN}, "mass"},
                  {{.mass = INFINITY}, "mass"},
                  {{.mass = 1e-10f}, "mass"},
                  {{.mass = 2e9f}, "mass"},
                  {{.damping = -1}, "damping"},
                  {{.damping = NAN}, "damping"},
                  {{.gravity_scale = INFINITY}, "gravity_scale"},
                  {{.velocity = {NAN, 0}}, "velocity"},
                  {{.velocity = {0, 3e9f}}, "velocity"}};
    const aabb2d_material materials[] = {{.friction = -1},
                                         {.friction = NAN},
                                         {.friction = INFINITY},
                                         {.bounce = -0.1f},
                                         {.bounce = 1.1f},
                                         {.bounce = NAN},
                                         {.surface_velocity = {INFINITY, 0}}};
    const aabb2d_shape shape = aabb2d_shape_circle(0, 0, 4);
    aabb2d_world *world = world_with_gravity(4, GRAVITY);
    const aabb2d_id ball = add_ball(world, vec(0, 0), vec(1, 2), 0, 0);
    const uint64_t hash = aabb2d_world_hash(world);
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        ASSERT_REFUSED(!aabb2d_set_body(world, ball, &bodies[i].body), "aabb2d_set_body", bodies[i].cause);
        ASSERT_REFUSED(!add_body(world, shape, vec(0, 0), bodies[i].body, (aabb2d_material){0}), "aabb2d_add",
                       bodies[i].cause);
    }
    for (size_t i = 0; i < sizeof materials / sizeof *materials; i++) {
        ASSERT_REFUSED(!aabb2d_set_material(world, ball, &materials[i]), "aabb2d_set_material", "material");
        ASSERT_REFUSED(!add_body(world, shape, vec(0, 0), (aabb2d_body_desc){0}, materials[i]), "aabb2d_add",
                       "material");
    }
    ASSERT_REFUSED(!aabb2d_set_body(world, ball, NULL), "aabb2d_set_body", "NULL");
    ASSERT_REFUSED(!aabb2d_set_velocity(world, ball, vec(0, NAN)), "aabb2d_set_velocity", "velocity");
    ASSERT_REFUSED(!aabb2d_apply_impulse(world, ball, vec(INFINITY, 0)), "aabb2d_apply_impulse", "impulse");
    ASSERT_REFUSED(!aabb2d_set_gravity(world, vec(NAN, 0)), "aabb2d_set_gravity", "gravity");
    ASSERT_REFUSED((aabb2d_update(world, -DT), true), "aabb2d_update", "dt");
    ASSERT_REFUSED(aabb2d_move(world, ball, vec(1, 0), NULL).is_refused, "aabb2d_move", "body");
    ASSERT_EQ(hash, aabb2d_world_hash(world));
    PASS();
}

TEST body_calls_refuse_other_kinds_and_a_full_pool(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .max_bodies = 1});
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 4, 4),
                    body = add_box(world, AABB2D_KIND_BODY, 9, 0, 4, 4);
    ASSERT_REFUSED(aabb2d_velocity(world, actor).x == 0, "aabb2d_velocity", "body");
    ASSERT_REFUSED(!aabb2d_set_velocity(world, actor, vec(1, 0)), "aabb2d_set_velocity", "body");
    ASSERT_REFUSED(!aabb2d_apply_impulse(world, actor, vec(1, 0)), "aabb2d_apply_impulse", "body");
    ASSERT_REFUSED(!aabb2d_set_body(world, actor, &(aabb2d_body_desc){0}), "aabb2d_set_body", "body");
    ASSERT_REFUSED(!aabb2d_is_asleep(world, actor), "aabb2d_is_asleep", "body");
    ASSERT_REFUSED(!add_box(world, AABB2D_KIND_BODY, 20, 0, 4, 4), "aabb2d_add", "max_bodies");
    aabb2d_remove(world, body);
    ASSERT_REFUSED(!aabb2d_set_velocity(world, body, vec(1, 0)), "aabb2d_set_velocity", "stale");
    ASSERT(add_box(world, AABB2D_KIND_BODY, 20, 0, 4, 4));
    PASS();
}

SUITE(bodies) {
    RUN_TEST(gravity_is_scaled_for_each_body);
    RUN_TEST(damping_divides_the_velocity_at_each_update);
    RUN_TEST(an_impulse_is_divided_by_the_mass_and_speed_is_capped);
    RUN_TEST(a_pause_or_being_disabled_leaves_a_body_as_it_is);
    RUN_TEST1(friction_is_the_mean_of_both_and_stops_a_crate_on_time, false);
    RUN_TEST1(friction_is_the_mean_of_both_and_stops_a_crate_on_time, true);
    RUN_TEST1(without_friction_seams_take_no_speed, false);
    RUN_TEST1(without_friction_seams_take_no_speed, true);
    RUN_TEST1(a_slope_holds_a_crate_only_when_friction_exceeds_its_tangent, false);
    RUN_TEST1(a_slope_holds_a_crate_only_when_friction_exceeds_its_tangent, true);
    RUN_TEST1(a_conveyor_brings_a_crate_up_to_its_speed, false);
    RUN_TEST1(a_conveyor_brings_a_crate_up_to_its_speed, true);
    RUN_TEST(friction_between_bodies_shares_their_momentum);
    RUN_TEST1(bounce_is_the_larger_of_both_and_spares_the_tangent, false);
    RUN_TEST1(bounce_is_the_larger_of_both_and_spares_the_tangent, true);
    RUN_TEST(a_dropped_ball_rises_by_the_square_of_its_bounce_and_comes_to_rest);
    RUN_TEST(a_perfect_ball_under_gravity_keeps_its_height);
    RUN_TEST1(a_perfect_ball_keeps_its_speed_for_ten_thousand_bounces, false);
    RUN_TEST1(a_perfect_ball_keeps_its_speed_for_ten_thousand_bounces, true);
    RUN_TEST(a_perfect_ball_keeps_its_speed_among_pegs_and_corners);
    RUN_TEST(bodies_meet_head_on_at_any_speed);
    RUN_TEST1(a_glancing_hit_sends_equal_balls_off_at_a_right_angle, false);
    RUN_TEST1(a_glancing_hit_sends_equal_balls_off_at_a_right_angle, true);
    RUN_TEST1(crossing_bullets_meet_only_if_they_are_there_together, false);
    RUN_TEST1(crossing_bullets_meet_only_if_they_are_there_together, true);
    RUN_TEST(a_near_miss_changes_nothing);
    RUN_TEST(a_wall_shields_a_body_from_a_bullet);
    RUN_TEST(a_bullet_hits_only_the_first_body_in_its_way);
    RUN_TEST(a_struck_body_does_not_pass_through_the_next);
    RUN_TEST(momentum_is_kept_between_bodies);
    RUN_TEST(filters_let_bodies_pass);
    RUN_TEST1(bodies_added_on_one_spot_part_without_being_thrown, false);
    RUN_TEST1(bodies_added_on_one_spot_part_without_being_thrown, true);
    RUN_TEST1(a_platform_carries_a_stack_awake_or_asleep, false);
    RUN_TEST1(a_platform_carries_a_stack_awake_or_asleep, true);
    RUN_TEST(a_platform_pushes_a_row_of_crates_and_crushes_none_into_the_wall);
    RUN_TEST(a_character_stands_on_a_crate_and_a_crate_on_a_character);
    RUN_TEST1(a_character_shoves_a_crate_off_a_ledge_only_if_it_pushes, false);
    RUN_TEST1(a_character_shoves_a_crate_off_a_ledge_only_if_it_pushes, true);
    RUN_TEST1(a_body_rises_through_a_one_way_ledge_and_lands_on_it, false);
    RUN_TEST1(a_body_rises_through_a_one_way_ledge_and_lands_on_it, true);
    RUN_TEST(a_one_way_body_is_passed_from_below_and_stood_on);
    RUN_TEST1(a_body_added_inside_the_floor_comes_out_on_top, false);
    RUN_TEST1(a_body_added_inside_the_floor_comes_out_on_top, true);
    RUN_TEST(bad_bodies_and_materials_are_refused_and_change_nothing);
    RUN_TEST(body_calls_refuse_other_kinds_and_a_full_pool);
    RUN_TEST(a_crate_against_a_wall_returns_a_ball);
    RUN_TEST(a_heavy_body_without_bounce_stays_where_it_rammed_a_light_one);
    RUN_TEST(a_gas_of_perfect_balls_keeps_its_energy);
}
