/* A material's kick adds speed along the normal, once for each hit. */
#include "motion.h"

#include <math.h>

enum { KICK = 300 };
enum { BOX, OUTLINE, TWO_BOXES, CELLS, PLATFORM, ACTOR, HEAVY_BODY, BUMPER_KINDS };

/* Its face is the line x = 0, toward +x. Where it has parts, they meet at the origin. */
static aabb2d_id add_bumper(aabb2d_world *world, int kind) {
    static const uint8_t cells[] = {1, 1};
    static const aabb2d_tile tiles[] = {{0}, {.type = AABB2D_TILE_FULL, .material.kick = KICK}};
    static const aabb2d_vec line[] = {{0, -100}, {0, 100}};
    aabb2d_collider_desc desc = {.shape = aabb2d_shape_rect(-100, -100, 100, 200), .material.kick = KICK};
    switch (kind) {
    case OUTLINE:
        return aabb2d_add_outline(world, &desc, line, COUNT_OF(line), false);
    case CELLS:
        return aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells,
                                                                .columns = 1,
                                                                .rows = 2,
                                                                .tile_size = {100, 100},
                                                                .position = {-100, -100},
                                                                .tiles = tiles,
                                                                .tile_count = 2});
    case TWO_BOXES:
        desc.shape = aabb2d_shape_rect(-100, 0, 100, 100);
        aabb2d_add(world, &desc);
        desc.position.y = -100;
        break;
    case PLATFORM:
        desc.kind = AABB2D_KIND_PLATFORM;
        break;
    case ACTOR:
        desc.kind = AABB2D_KIND_ACTOR;
        break;
    case HEAVY_BODY:
        desc.kind = AABB2D_KIND_BODY;
        desc.body.mass = 1e7f;
        break;
    default:
        break;
    }
    return aabb2d_add(world, &desc);
}

static aabb2d_id add_pinball(aabb2d_world *world, aabb2d_vec position, aabb2d_vec velocity, float mass, float bounce) {
    return aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                     .shape = aabb2d_shape_circle(0, 0, 6),
                                                     .position = position,
                                                     .material.bounce = bounce,
                                                     .body = {.velocity = velocity, .mass = mass}});
}

TEST a_hit_on_a_flat_bumper_gains_the_kick(uint64_t seed) {
    rng random = {seed};
    const float rate = frame_rate(seed), speed = random_magnitude(&random, 60, 4000);
    const float bounce = fminf(fmaxf(rng_float(&random, -0.4f, 1.3f), 0), 1), wait = rng_float(&random, 1, 2) / rate;
    const float along = rng_one_in(&random, 3) ? 0 : rng_float(&random, -500, 500);
    aabb2d_world *world = fresh_world(4);
    add_bumper(world, (int)(seed % BUMPER_KINDS));
    const aabb2d_id ball = add_pinball(world, vec(6 + speed * wait, -along * wait), vec(-speed, along),
                                       random_magnitude(&random, 0.1f, 100), bounce);
    update_for(world, 4 / rate, rate);
    ASSERT_VEC_NEAR(bounce * speed + KICK, along, aabb2d_velocity(world, ball), 0.002 * (speed + KICK));
    PASS();
}

TEST a_bumper_of_any_kind_adds_its_kick_once(void) { return for_each_seed(a_hit_on_a_flat_bumper_gains_the_kick, 280); }

static aabb2d_id stage_post(int32_t kind) {
    return stage_add((aabb2d_collider_desc){
        .kind = kind, .shape = aabb2d_shape_circle(0, 0, 14), .material = {.bounce = 1, .kick = stage_length(KICK)}});
}

/* The normal is (-0.8,0.6). The ball closes at 400 along it, so its velocity changes by 400 + 400 + KICK. */
SCENE(a_round_bumper_kicks_along_the_normal_and_spares_a_near_miss) {
    for (int i = 0; i < RATE_COUNT * PHASE_COUNT; i++) {
        const float rate = frame_rate(i), x = -16 - 500 * (1 + frame_phase(i / RATE_COUNT)) / rate;
        stage_clear();
        stage_post(AABB2D_KIND_STATIC);
        const aabb2d_id hit = stage_body(aabb2d_shape_circle(0, 0, 6), vec(x, 12), vec(500, 0), 1, 0);
        const aabb2d_id missed = stage_body(aabb2d_shape_circle(0, 0, 6), vec(x, -20.1f), vec(500, 0), 1, 0);
        update_for(stage_world(), 0.15, rate);
        ASSERT_VEC_NEAR(500 - 0.8 * 1100, 0.6 * 1100, scene_velocity(hit), 5);
        ASSERT_VEC_NEAR(500, 0, scene_velocity(missed), 0.001);
    }
    PASS();
}

SCENE(a_bumper_that_moves_adds_both_its_speed_and_its_kick) {
    for (int i = 0; i < PHASE_COUNT; i++) {
        stage_clear();
        const aabb2d_id post = stage_post(AABB2D_KIND_PLATFORM);
        const aabb2d_id ball =
            stage_body(aabb2d_shape_circle(0, 0, 6), vec(20 + 6 * (2 + frame_phase(i)), 0), vec(-180, 0), 1, 0);
        for (int frame = 0; frame < 6; frame++) {
            stage_move(post, 3, 0);
            aabb2d_update(stage_world(), FRAME);
        }
        ASSERT_VEC_NEAR(180 + 360 + KICK, 0, scene_velocity(ball), 5);
    }
    PASS();
}

TEST a_perfect_ball_under_gravity_keeps_the_kick(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .gravity = {-GRAVITY, 0}});
    add_bumper(world, BOX);
    const aabb2d_id ball = add_pinball(world, vec(206, 0), vec(0, 0), 1, 1);
    float farthest = 0;
    for (int frame = 0; frame < 120; frame++) {
        aabb2d_update(world, FRAME);
        farthest = fmaxf(farthest, aabb2d_position(world, ball).x - 6);
    }
    ASSERT_NEAR((600 + KICK) * (600.0 + KICK) / (2 * GRAVITY), farthest, 20);
    PASS();
}

TEST a_character_is_only_told_of_the_kick(void) {
    aabb2d_world *world = fresh_world(4);
    add_bumper(world, CELLS);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 2, 20, 16, 16), .velocity = {-300, 0}};
    ASSERT(aabb2d_move_and_slide(world, &hero, FRAME));
    ASSERT_VEC_EQ(0, 0, hero.velocity);
    ASSERT_NEAR(KICK, hero.wall_hit.material.kick, 0);
    PASS();
}

TEST a_kick_is_set_read_back_and_hashed(void) {
    aabb2d_world *world = fresh_world(4);
    aabb2d_collider_desc desc;
    const aabb2d_id bumper = add_bumper(world, BOX);
    const uint64_t hash = aabb2d_world_hash(world);
    ASSERT(aabb2d_set_material(world, bumper, &(aabb2d_material){.kick = 50}));
    ASSERT(aabb2d_get(world, bumper, &desc));
    ASSERT_NEAR(50, desc.material.kick, 0);
    ASSERT(aabb2d_world_hash(world) != hash);
    PASS();
}

TEST a_bad_kick_is_refused_wherever_a_material_is_given(void) {
    static const uint8_t cell = 1;
    const float bad[] = {-1, NAN, INFINITY};
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id bumper = add_bumper(world, BOX);
    for (int i = 0; i < COUNT_OF(bad); i++) {
        const aabb2d_collider_desc desc = {.shape = aabb2d_shape_circle(0, 0, 1), .material.kick = bad[i]};
        const aabb2d_tile tiles[] = {{0}, {.type = AABB2D_TILE_FULL, .material = desc.material}};
        aabb2d_tilemap_desc map = {.cells = &cell, .columns = 1, .rows = 1, .tile_size = {8, 8}};
        ASSERT_REFUSED_IN(world, !aabb2d_add(world, &desc), "aabb2d_add", "kick");
        ASSERT_REFUSED_IN(world, !aabb2d_set_material(world, bumper, &desc.material), "aabb2d_set_material", "kick");
        map.material = desc.material;
        ASSERT_REFUSED_IN(world, !aabb2d_add_tilemap(world, &map), "aabb2d_add_tilemap", "kick");
        map.material.kick = 0;
        map.tiles = tiles;
        map.tile_count = COUNT_OF(tiles);
        ASSERT_REFUSED_IN(world, !aabb2d_add_tilemap(world, &map), "aabb2d_add_tilemap", "kick");
    }
    PASS();
}

SUITE(bumpers) {
    RUN_TEST(a_bumper_of_any_kind_adds_its_kick_once);
    RUN_TEST(a_round_bumper_kicks_along_the_normal_and_spares_a_near_miss);
    RUN_TEST(a_bumper_that_moves_adds_both_its_speed_and_its_kick);
    RUN_TEST(a_perfect_ball_under_gravity_keeps_the_kick);
    RUN_TEST(a_character_is_only_told_of_the_kick);
    RUN_TEST(a_kick_is_set_read_back_and_hashed);
    RUN_TEST(a_bad_kick_is_refused_wherever_a_material_is_given);
}
