/* A collider that has an angle: what the other calls make of it, and when it is refused. */
#include "motion.h"
#include "oracle.h"
#include "samples.h"

#include <math.h>
#include <string.h>

enum { PROBES = 12 };

static const double slack = 0.002; /* the rounding of points that are turned, up to 200 from the origin */
static const aabb2d_shape speck = {.type = AABB2D_SHAPE_CIRCLE, .count = 1};
static const aabb2d_vec hook[] = {{0, 0}, {40, 0}, {40, 30}, {30, 30}, {30, 10}, {0, 10}};

static aabb2d_id add_plank(aabb2d_world *world, int32_t kind, float angle) {
    return aabb2d_add(world,
                      &(aabb2d_collider_desc){.kind = kind, .shape = aabb2d_shape_rect(0, 0, 40, 10), .angle = angle});
}

/* ---- Queries and casts ---- */

typedef struct specimen {
    sampler from;
    aabb2d_world *world;
    aabb2d_id id;
    aabb2d_vec position;
    float angle;
} specimen;

static specimen any_pose(uint64_t seed) {
    specimen made = {.from = {.random = {seed}, .unit = 16}, .world = fresh_world(4)};
    made.position = sample_vec(&made.from, 6);
    made.angle = rng_one_in(&made.from.random, 4) ? (float)rng_int(&made.from.random, -3, 3) * HALF_TURN / 2
                                                  : rng_float(&made.from.random, -6, 6);
    return made;
}

/* A collider comes by its angle in one of three ways: from its desc, from a teleport, or from a move. */
static aabb2d_collider_desc desc_for(const specimen *it, uint64_t seed) {
    return (aabb2d_collider_desc){
        .kind = AABB2D_KIND_PLATFORM, .position = it->position, .angle = seed % 3 == 0 ? it->angle : 0};
}

static bool finish_turning(const specimen *it, uint64_t seed) {
    if (seed % 3 == 1) aabb2d_set_angle(it->world, it->id, it->angle);
    if (seed % 3 == 2) aabb2d_move(it->world, it->id, vec(0, 0), &(aabb2d_move_desc){.turn = it->angle});
    return is_near(it->angle, aabb2d_angle(it->world, it->id), 1e-6);
}

static enum greatest_test_res point_is_at(const specimen *it, aabb2d_vec point, double distance) {
    aabb2d_nearest nearest;
    ASSERT(aabb2d_query_nearest(it->world, point, 1000, NULL, &nearest));
    ASSERT_NEAR(fmax(0, distance), nearest.distance, slack);
    if (skips(fabs(distance) < slack, 1, "the point is on the boundary")) PASS();
    ASSERT_EQ(distance < 0, aabb2d_query_point(it->world, point, NULL, &nearest.item, 1, NULL));
    PASS();
}

static enum greatest_test_res cast_agrees(specimen *it, const aabb2d_shape *turned, const aabb2d_shape *probe) {
    const aabb2d_vec origin = sample_near(&it->from, it->position, 6), aim = sample_near(&it->from, it->position, 1);
    const aabb2d_vec delta = {2 * (aim.x - origin.x), 2 * (aim.y - origin.y)};
    const double margin = slack + (double)oracle_tolerance(probe, origin);
    if (skips(oracle_distance(probe, origin, turned, it->position) < margin, 25, "the cast starts inside")) PASS();
    const double least = (double)oracle_path_distance(probe, origin, delta, turned, it->position);
    if (skips(fabs(least) < margin, 3, "the cast grazes")) PASS();
    aabb2d_hit hit;
    ASSERT_EQ(least < 0, probe == &speck ? aabb2d_cast_ray(it->world, origin, delta, NULL, &hit)
                                         : aabb2d_cast_shape(it->world, probe, origin, delta, NULL, &hit));
    if (least > 0) PASS();
    const aabb2d_vec stop = {origin.x + delta.x * hit.time, origin.y + delta.y * hit.time};
    ASSERT_NEAR(0, (double)oracle_distance(probe, stop, turned, it->position), margin);
    ASSERT_NEAR(0, (double)oracle_separation(probe, stop, turned, it->position, hit.normal), 4 * margin);
    ASSERT_NEAR(0, (double)oracle_point_distance(turned, it->position, hit.point), margin);
    PASS();
}

static enum greatest_test_res overlap_agrees(specimen *it, const aabb2d_shape *turned, const aabb2d_shape *probe) {
    const aabb2d_vec at = sample_near(&it->from, it->position, 2);
    const double distance = (double)oracle_distance(probe, at, turned, it->position);
    if (skips(fabs(distance) < 0.02, 2, "the shapes touch")) PASS();
    aabb2d_item item;
    ASSERT_EQ(distance < 0, aabb2d_query_shape(it->world, probe, at, NULL, &item, 1, NULL));
    if (probe->type == AABB2D_SHAPE_BOX)
        ASSERT_EQ(distance < 0, aabb2d_query_box(it->world, aabb2d_shape_bounds(probe, at), NULL, &item, 1, NULL));
    const aabb2d_id other = add_shape(it->world, AABB2D_KIND_ACTOR, *probe, at.x, at.y);
    aabb2d_contact contact;
    ASSERT_EQ(distance > 0, aabb2d_fits(it->world, other, NULL, at, NULL));
    ASSERT_EQ(distance < 0, aabb2d_contact_between(it->world, other, it->id, &contact));
    if (distance < 0) ASSERT_NEAR(-distance, contact.depth, 0.02);
    aabb2d_remove(it->world, other);
    PASS();
}

static enum greatest_test_res a_shape_is_turned(uint64_t seed) {
    specimen it = any_pose(seed);
    aabb2d_collider_desc desc = desc_for(&it, seed);
    desc.shape = sample_shape(&it.from, (sample_kind)rng_int(&it.from.random, SAMPLE_BOX, SAMPLE_ROUNDED), 2);
    it.id = aabb2d_add(it.world, &desc);
    ASSERT(finish_turning(&it, seed));
    const aabb2d_shape turned = turned_shape(desc.shape, it.angle);
    const oracle_box bounds = oracle_bounds(&turned, it.position);
    ASSERT_VEC_NEAR((double)bounds.min.x, (double)bounds.min.y, aabb2d_bounds(it.world, it.id).min, slack);
    ASSERT_VEC_NEAR((double)bounds.max.x, (double)bounds.max.y, aabb2d_bounds(it.world, it.id).max, slack);
    for (int i = 0; i < PROBES; i++) {
        const aabb2d_vec point = sample_near(&it.from, it.position, 2);
        const aabb2d_shape probe = sample_shape(&it.from, (sample_kind)(i % SAMPLE_SEGMENT), 1);
        CHECK_CALL(point_is_at(&it, point, (double)oracle_point_distance(&turned, it.position, point)));
        CHECK_CALL(overlap_agrees(&it, &turned, &probe));
        CHECK_CALL(cast_agrees(&it, &turned, i % 2 ? &probe : &speck));
    }
    ASSERT(aabb2d_validate(it.world));
    PASS();
}

/* A star, with enough edges to take several of the pool's shapes. */
static enum greatest_test_res an_outline_is_turned(uint64_t seed) {
    enum { MOST_POINTS = 40 };
    specimen it = any_pose(seed);
    const int count = rng_int(&it.from.random, 5, MOST_POINTS);
    const bool is_closed = rng_one_in(&it.from.random, 2);
    aabb2d_vec star[MOST_POINTS], turned[MOST_POINTS] = {{0, 0}};
    for (int i = 0; i < count; i++) {
        star[i] = turned_vec(vec(sample_length(&it.from, 1, 3), 0), 2.0 * HALF_TURN * i / count);
        turned[i] = turned_vec(star[i], it.angle);
    }
    const aabb2d_collider_desc desc = desc_for(&it, seed);
    it.id = aabb2d_add_outline(it.world, &desc, star, count, is_closed);
    ASSERT(finish_turning(&it, seed));
    for (int i = 0; i < PROBES; i++) {
        const aabb2d_vec point = sample_near(&it.from, it.position, 3);
        CHECK_CALL(
            point_is_at(&it, point, (double)oracle_outline_distance(turned, count, is_closed, it.position, point)));
        const int edge = i * (count - 1) / PROBES;
        const aabb2d_vec middle = {(turned[edge].x + turned[edge + 1].x) / 2,
                                   (turned[edge].y + turned[edge + 1].y) / 2};
        aabb2d_hit hit;
        ASSERT(aabb2d_cast_ray(it.world, vec(it.position.x + 8 * middle.x, it.position.y + 8 * middle.y),
                               vec(-8 * middle.x, -8 * middle.y), NULL, &hit));
        ASSERT_VEC_NEAR(it.position.x + middle.x, it.position.y + middle.y, hit.point, 0.02);
    }
    ASSERT(aabb2d_validate(it.world));
    PASS();
}

TEST queries_and_casts_see_a_shape_at_its_angle(void) { return for_each_seed(a_shape_is_turned, 150); }
TEST queries_and_casts_see_an_outline_at_its_angle(void) { return for_each_seed(an_outline_is_turned, 150); }

TEST pairs_are_of_the_turned_bounds(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id plank = add_plank(world, AABB2D_KIND_STATIC, 0);
    add_box(world, AABB2D_KIND_ACTOR, -8, 30, 4, 4);
    aabb2d_pair pair;
    ASSERT_EQ(0, aabb2d_pairs(world, &pair, 1, NULL));
    aabb2d_set_angle(world, plank, HALF_TURN / 2);
    ASSERT_EQ(1, aabb2d_pairs(world, &pair, 1, NULL));
    PASS();
}

TEST a_turned_box_that_is_thinner_than_rounding_is_found(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_collider_desc sliver = {
        .shape = aabb2d_shape_rect(0, 0, 4e-20f, 16), .position = {16, 0}, .angle = 0.074f};
    const aabb2d_id id = aabb2d_add(world, &sliver);
    aabb2d_item item;
    ASSERT_EQ(1, aabb2d_query_box(world, aabb2d_bounds(world, id), NULL, &item, 1, NULL));
    PASS();
}

/* ---- Sides, conveyors and movers ---- */

/* Each is given before the angle or after it. */
SCENE(a_one_way_side_turns) {
    for (int is_late = 0; is_late < 2; is_late++) {
        stage_clear();
        const aabb2d_id gate = stage_box(AABB2D_KIND_STATIC, 0, 0, 100, 4);
        if (!is_late) aabb2d_set_one_way(stage_world(), gate, stage_vec(0, -1));
        aabb2d_set_angle(stage_world(), gate, stage_angle(HALF_TURN / 2));
        if (is_late) aabb2d_set_one_way(stage_world(), gate, stage_vec(0, -1));
        ASSERT(aabb2d_cast_ray(stage_world(), stage_vec(20, 10), stage_vec(-40, 0), NULL, NULL));
        ASSERT_FALSE(aabb2d_cast_ray(stage_world(), stage_vec(-20, 10), stage_vec(40, 0), NULL, NULL));
        ASSERT_FALSE(aabb2d_cast_ray(stage_world(), stage_vec(-2, -20), stage_vec(0, 40), NULL, NULL));
        const aabb2d_id ball = stage_ball(-30, 50, 5);
        stage_move(ball, 60, 0);
        ASSERT_ABOUT_AT(30, 50, ball);
        stage_move(ball, -60, 0);
        ASSERT_ABOUT_AT(5, 50, ball);
    }
    PASS();
}

SCENE(a_conveyor_turns) {
    const aabb2d_material belt = {.friction = 1, .surface_velocity = stage_vec(60, 0)};
    for (int is_late = 0; is_late < 2; is_late++) {
        stage_clear();
        aabb2d_set_gravity(stage_world(), stage_vec(0, GRAVITY));
        const aabb2d_id floor = stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_rect(-200, -8, 400, 8)});
        if (!is_late) aabb2d_set_material(stage_world(), floor, &belt);
        aabb2d_set_angle(stage_world(), floor, stage_angle(HALF_TURN));
        if (is_late) aabb2d_set_material(stage_world(), floor, &belt);
        aabb2d_character hero = stage_walker(FIGURE_BOX, 0, 0);
        const aabb2d_id crate = stage_crate(100, 0);
        for (int frame = 0; frame < 30; frame++) {
            stage_fall(&hero, FRAME);
            aabb2d_update(stage_world(), FRAME);
        }
        ASSERT_SCENE_VEC(-60, 0, hero.floor_velocity);
        ASSERT_VEC_NEAR(-29.5, 0, scene_position(hero.id), 0.52);
        ASSERT_VEC_NEAR(-60, 0, scene_vec(aabb2d_velocity(stage_world(), crate)), 0.5);
    }
    PASS();
}

SCENE(an_actor_or_a_body_with_an_angle_stands_on_its_corner) {
    aabb2d_set_gravity(stage_world(), stage_vec(0, GRAVITY));
    stage_solid(-100, 0, 200, 8);
    aabb2d_collider_desc diamond = {.kind = AABB2D_KIND_ACTOR,
                                    .shape = aabb2d_shape_rect(-8, -8, 16, 16),
                                    .position = {0, -40},
                                    .angle = stage_angle(HALF_TURN / 4)};
    aabb2d_character hero = {.id = stage_add(diamond)};
    diamond.kind = AABB2D_KIND_BODY;
    diamond.position.x = 50;
    const aabb2d_id body = stage_add(diamond);
    for (int frame = 0; frame < 60; frame++) {
        stage_fall(&hero, FRAME);
        aabb2d_update(stage_world(), FRAME);
    }
    ASSERT_ABOUT_AT(0, -8 * sqrt(2), hero.id);
    ASSERT_ABOUT_AT(50, -8 * sqrt(2), body);
    ASSERT(hero.on_floor && aabb2d_angle(stage_world(), body) == diamond.angle);
    PASS();
}

SCENE(setting_an_angle_is_a_teleport) {
    const aabb2d_id door = stage_platform(0, 0, 100, 2), passed = stage_ball(40, 40, 5), met = stage_ball(-1, 60, 5);
    const aabb2d_id blade =
        stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_rect(20, 0, 80, 2), .is_trigger = true, .group = 1});
    aabb2d_set_filter(stage_world(), door, 1, 0, 1);
    aabb2d_set_angle(stage_world(), door, stage_angle(HALF_TURN / 2));
    aabb2d_set_angle(stage_world(), blade, stage_angle(HALF_TURN / 2));
    aabb2d_update(stage_world(), FRAME);
    ASSERT_AT(40, 40, passed);
    ASSERT_AT(-1, 60, met);
    ASSERT_EQ(1, count_events(stage_world(), AABB2D_EVENT_ENTER, 0, 0));
    ASSERT_EQ(1, count_events(stage_world(), AABB2D_EVENT_ENTER, met, blade));
    aabb2d_set_angle(stage_world(), blade, 0);
    aabb2d_update(stage_world(), FRAME);
    ASSERT_EQ(1, count_events(stage_world(), AABB2D_EVENT_EXIT, met, blade));
    PASS();
}

SCENE(a_sleeper_falls_when_its_trapdoor_is_turned_away) {
    aabb2d_set_gravity(stage_world(), stage_vec(0, GRAVITY));
    const aabb2d_id trapdoor = stage_solid(0, 0, 100, 4), crate = stage_crate(60, 0);
    for (int frame = 0; frame < 60; frame++) aabb2d_update(stage_world(), FRAME);
    ASSERT(aabb2d_is_asleep(stage_world(), crate));
    aabb2d_set_angle(stage_world(), trapdoor, stage_angle(HALF_TURN / 2));
    for (int frame = 0; frame < 20; frame++) aabb2d_update(stage_world(), FRAME);
    ASSERT(scene_position(crate).y > 30);
    PASS();
}

/* ---- Reading back ---- */

TEST get_gives_the_angle_and_the_rest_as_they_were_given(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_collider_desc given = {.shape = aabb2d_shape_rect(1, 2, 30, 4),
                                        .position = {7, 9},
                                        .one_way = {0, -1},
                                        .material.surface_velocity = {5, 0},
                                        .angle = 0.7f};
    const aabb2d_id id = aabb2d_add(world, &given);
    aabb2d_collider_desc got;
    ASSERT(aabb2d_get(world, id, &got) && got.angle == 0.7f && got.shape.type == AABB2D_SHAPE_BOX);
    ASSERT_VEC_EQ(1, 2, got.shape.points[0]);
    ASSERT_VEC_EQ(31, 6, got.shape.points[2]);
    ASSERT_VEC_EQ(0, -1, got.one_way);
    ASSERT_VEC_EQ(5, 0, got.material.surface_velocity);
    const aabb2d_box bounds = aabb2d_bounds(world, id), twin = aabb2d_bounds(world, aabb2d_add(world, &got));
    ASSERT_MEM_EQ(&bounds, &twin, sizeof bounds);

    ASSERT(aabb2d_get(world, aabb2d_add_outline(world, &given, hook, COUNT_OF(hook), true), &got));
    ASSERT_VEC_EQ(0, 0, got.shape.points[0]);
    ASSERT_VEC_EQ(40, 30, got.shape.points[2]);
    PASS();
}

TEST a_new_shape_takes_the_angle(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id id = add_plank(world, AABB2D_KIND_STATIC, HALF_TURN / 2);
    const aabb2d_shape shapes[] = {aabb2d_shape_circle(20, 0, 5), aabb2d_shape_rect(15, -5, 10, 10),
                                   aabb2d_shape_polygon((const aabb2d_vec[]){{15, -5}, {25, 0}, {15, 5}}, 3)};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        ASSERT(aabb2d_set_shape(world, id, &shapes[i]) && aabb2d_validate(world));
        ASSERT_VEC_NEAR(-5, 15, aabb2d_bounds(world, id).min, 1e-4);
        ASSERT_VEC_NEAR(5, 25, aabb2d_bounds(world, id).max, 1e-4);
    }
    PASS();
}

TEST an_angle_reads_back_as_set_and_a_move_drops_whole_turns(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id id = add_plank(world, AABB2D_KIND_PLATFORM, 0);
    ASSERT_NEAR(0, aabb2d_angle(world, id), 0);
    for (int sign = -1; sign <= 1; sign += 2) {
        ASSERT(aabb2d_set_angle(world, id, (float)sign * 100));
        ASSERT_NEAR(sign * 100, aabb2d_angle(world, id), 0);
        aabb2d_set_angle(world, id, (float)sign * 5);
        aabb2d_move(world, id, vec(0, 0), &(aabb2d_move_desc){.turn = (float)sign});
        ASSERT_NEAR(sign * 6, aabb2d_angle(world, id), 1e-6);
        aabb2d_move(world, id, vec(0, 0), &(aabb2d_move_desc){.turn = (float)sign});
        ASSERT_NEAR(sign * (7 - 2.0 * HALF_TURN), aabb2d_angle(world, id), 1e-5);
    }
    PASS();
}

TEST turning_builds_up_no_error(void) {
    for (int is_outline = 0; is_outline < 2; is_outline++) {
        aabb2d_world *world = fresh_world(4);
        aabb2d_id twins[2];
        for (int i = 0; i < 2; i++) {
            twins[i] = is_outline ? aabb2d_add_outline(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM},
                                                       hook, COUNT_OF(hook), true)
                                  : add_plank(world, AABB2D_KIND_PLATFORM, 0);
        }
        for (int frame = 0; frame < 20000; frame++)
            aabb2d_move(world, twins[0], vec(0, 0), &(aabb2d_move_desc){.turn = 0.0371f});
        ASSERT_VEC_EQ(0, 0, aabb2d_position(world, twins[0]));
        aabb2d_set_angle(world, twins[1], aabb2d_angle(world, twins[0]));
        const aabb2d_box worn = aabb2d_bounds(world, twins[0]), fresh = aabb2d_bounds(world, twins[1]);
        ASSERT_VEC_EQ(fresh.min.x, fresh.min.y, worn.min);
        ASSERT_VEC_EQ(fresh.max.x, fresh.max.y, worn.max);
        aabb2d_set_angle(world, twins[0], 0);
        ASSERT_VEC_EQ(0, 0, aabb2d_bounds(world, twins[0]).min);
        ASSERT_VEC_EQ(40, is_outline ? 30 : 10, aabb2d_bounds(world, twins[0]).max);
    }
    PASS();
}

static uint64_t hash_of_a_disc_at(float angle) {
    aabb2d_world *world = fresh_world(4);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_circle(0, 0, 5), .angle = angle});
    return aabb2d_world_hash(world);
}

TEST the_hash_has_the_angle_even_of_a_disc(void) {
    const uint64_t hash = hash_of_a_disc_at(1);
    ASSERT_EQ(hash, hash_of_a_disc_at(1));
    ASSERT(hash != hash_of_a_disc_at(2) && hash != hash_of_a_disc_at(0));
    PASS();
}

/* ---- Drawing ---- */

typedef struct sketch {
    aabb2d_vec from[32], to[32];
    int count;
} sketch;

static void keep_line(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *context) {
    sketch *lines = context;
    (void)color;
    if (lines->count == COUNT_OF(lines->from)) return;
    lines->from[lines->count] = *from;
    lines->to[lines->count++] = *to;
}

static sketch sketch_of(const aabb2d_world *world, uint32_t layer) {
    sketch lines = {.count = 0};
    aabb2d_draw(world, &(aabb2d_draw_desc){.line = keep_line, .context = &lines, .hide = 31 & ~layer, .mark_size = 5});
    return lines;
}

static bool is_same_place(aabb2d_vec a, aabb2d_vec b) { return hypotf(a.x - b.x, a.y - b.y) < slack; }

static bool has_line(const sketch *lines, aabb2d_vec a, aabb2d_vec b) {
    for (int i = 0; i < lines->count; i++) {
        if (is_same_place(lines->from[i], a) && is_same_place(lines->to[i], b)) return true;
        if (is_same_place(lines->from[i], b) && is_same_place(lines->to[i], a)) return true;
    }
    return false;
}

TEST shapes_and_outlines_are_drawn_turned(void) {
    for (int is_outline = 0; is_outline < 2; is_outline++) {
        aabb2d_world *world = fresh_world(4);
        const aabb2d_id id = is_outline
                                 ? aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, hook, COUNT_OF(hook), true)
                                 : add_plank(world, AABB2D_KIND_STATIC, 0);
        const sketch level = sketch_of(world, AABB2D_DRAW_COLLIDERS);
        aabb2d_set_angle(world, id, 2);
        const sketch turned = sketch_of(world, AABB2D_DRAW_COLLIDERS);
        ASSERT(level.count >= 4 && turned.count == level.count);
        for (int i = 0; i < level.count; i++)
            ASSERT(has_line(&turned, turned_vec(level.from[i], 2), turned_vec(level.to[i], 2)));
    }
    PASS();
}

TEST a_one_way_arrow_is_drawn_turned(void) {
    aabb2d_world *world = fresh_world(4);
    aabb2d_set_one_way(world, add_plank(world, AABB2D_KIND_STATIC, 2), vec(0, -1));
    const sketch arrow = sketch_of(world, AABB2D_DRAW_ONE_WAYS);
    bool has_shaft = false;
    for (int i = 0; i < arrow.count; i++) {
        const aabb2d_vec line = {arrow.to[i].x - arrow.from[i].x, arrow.to[i].y - arrow.from[i].y};
        has_shaft = has_shaft || is_same_place(line, turned_vec(vec(0, -5), 2));
    }
    ASSERT(has_shaft);
    PASS();
}

/* ---- Refusals ---- */

TEST an_angle_that_is_not_finite_is_refused(void) {
    const float angles[] = {NAN, INFINITY, -INFINITY};
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id id = add_plank(world, AABB2D_KIND_PLATFORM, 1);
    for (int i = 0; i < COUNT_OF(angles); i++) {
        const aabb2d_collider_desc desc = {.angle = angles[i]};
        ASSERT_REFUSED_IN(world, !add_plank(world, AABB2D_KIND_STATIC, angles[i]), "aabb2d_add", "angle");
        ASSERT_REFUSED_IN(world, !aabb2d_add_outline(world, &desc, hook, 3, false), "aabb2d_add_outline", "angle");
        ASSERT_REFUSED_IN(world, !aabb2d_set_angle(world, id, angles[i]), "aabb2d_set_angle", "angle");
    }
    ASSERT(strstr(aabb2d_last_error(world), "angle") != NULL);
    PASS();
}

TEST a_stale_id_or_no_world_has_no_angle(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id id = add_plank(world, AABB2D_KIND_STATIC, 1);
    ASSERT_REFUSED(aabb2d_angle(NULL, id) == 0, "aabb2d_angle", "NULL");
    ASSERT_REFUSED(!aabb2d_set_angle(NULL, id, 2), "aabb2d_set_angle", "NULL");
    aabb2d_remove(world, id);
    ASSERT_REFUSED_IN(world, aabb2d_angle(world, id) == 0, "aabb2d_angle", "stale");
    ASSERT_REFUSED_IN(world, !aabb2d_set_angle(world, id, 2), "aabb2d_set_angle", "stale");
    PASS();
}

static bool refuses_turn(aabb2d_world *world, aabb2d_id id, float turn) {
    return aabb2d_move(world, id, vec(3, 0), &(aabb2d_move_desc){.turn = turn}).is_refused;
}

TEST a_turn_is_refused_beyond_the_limit_and_for_what_cannot_turn(void) {
    static const uint8_t cell = 1;
    const float turns[] = {NAN, INFINITY, AABB2D_MAX_TURN + 0.01f, -AABB2D_MAX_TURN - 0.01f};
    aabb2d_world *world = fresh_world(8);
    const aabb2d_id plank = add_plank(world, AABB2D_KIND_PLATFORM, 0);
    const aabb2d_id actor = add_box(world, AABB2D_KIND_ACTOR, 100, 0, 8, 8);
    const aabb2d_id body = add_box(world, AABB2D_KIND_BODY, 200, 0, 8, 8);
    const aabb2d_id map = aabb2d_add_tilemap(
        world, &(aabb2d_tilemap_desc){
                   .cells = &cell, .columns = 1, .rows = 1, .tile_size = {8, 8}, .kind = AABB2D_KIND_PLATFORM});
    for (int i = 0; i < COUNT_OF(turns); i++)
        ASSERT_REFUSED_IN(world, refuses_turn(world, plank, turns[i]), "aabb2d_move", "turn");
    ASSERT_REFUSED_IN(world, refuses_turn(world, actor, 0.1f), "aabb2d_move", "turn");
    ASSERT_REFUSED_IN(world, refuses_turn(world, body, 0.1f), "aabb2d_move", "body");
    ASSERT_REFUSED_IN(world, refuses_turn(world, map, 0.1f), "aabb2d_move", "tilemap");
    ASSERT_REFUSED_IN(world, !aabb2d_set_angle(world, map, 0.1f), "aabb2d_set_angle", "tilemap");
    ASSERT(!refuses_turn(world, plank, AABB2D_MAX_TURN) && !refuses_turn(world, plank, -AABB2D_MAX_TURN));
    PASS();
}

TEST an_angle_takes_a_shape_from_the_pool_and_is_refused_without_one(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .max_shapes = 1});
    const aabb2d_id turned = add_plank(world, AABB2D_KIND_PLATFORM, 1);
    const aabb2d_id level = add_plank(world, AABB2D_KIND_PLATFORM, 0);
    ASSERT(turned != 0 && level != 0);
    ASSERT_REFUSED_IN(world, !add_plank(world, AABB2D_KIND_STATIC, 1), "aabb2d_add", "max_shapes");
    ASSERT_REFUSED_IN(world, !aabb2d_set_angle(world, level, 1), "aabb2d_set_angle", "max_shapes");
    ASSERT_REFUSED_IN(world, refuses_turn(world, level, 1), "aabb2d_move", "max_shapes");
    ASSERT(aabb2d_set_angle(world, turned, 2) && !refuses_turn(world, turned, 1));
    aabb2d_remove(world, turned);
    ASSERT(aabb2d_set_angle(world, level, 1));
    PASS();
}

SUITE(angles) {
    RUN_TEST(queries_and_casts_see_a_shape_at_its_angle);
    RUN_TEST(queries_and_casts_see_an_outline_at_its_angle);
    RUN_TEST(pairs_are_of_the_turned_bounds);
    RUN_TEST(a_turned_box_that_is_thinner_than_rounding_is_found);
    RUN_TEST(a_one_way_side_turns);
    RUN_TEST(a_conveyor_turns);
    RUN_TEST(an_actor_or_a_body_with_an_angle_stands_on_its_corner);
    RUN_TEST(setting_an_angle_is_a_teleport);
    RUN_TEST(a_sleeper_falls_when_its_trapdoor_is_turned_away);
    RUN_TEST(get_gives_the_angle_and_the_rest_as_they_were_given);
    RUN_TEST(a_new_shape_takes_the_angle);
    RUN_TEST(an_angle_reads_back_as_set_and_a_move_drops_whole_turns);
    RUN_TEST(turning_builds_up_no_error);
    RUN_TEST(the_hash_has_the_angle_even_of_a_disc);
    RUN_TEST(shapes_and_outlines_are_drawn_turned);
    RUN_TEST(a_one_way_arrow_is_drawn_turned);
    RUN_TEST(an_angle_that_is_not_finite_is_refused);
    RUN_TEST(a_stale_id_or_no_world_has_no_angle);
    RUN_TEST(a_turn_is_refused_beyond_the_limit_and_for_what_cannot_turn);
    RUN_TEST(an_angle_takes_a_shape_from_the_pool_and_is_refused_without_one);
}
