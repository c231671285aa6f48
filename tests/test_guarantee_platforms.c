/* Guarantee 7, on random scenes: a platform carries or pushes cleanly, or it reports a crush. */
#include "trial.h"

#include <math.h>

enum { ROOM = 7, PLATFORMS = 4, ACTORS = 6 };

static const float farthest = 1e4f;
static const double deepest = 1.25; /* tolerances: one, and the rounding of a box's sides */

/* Moves the platform whose parts are the trial's first obstacles. */
static aabb2d_move_result move_platform(trial *t, aabb2d_id platform, int parts, aabb2d_vec delta) {
    const aabb2d_move_result result = aabb2d_move(t->world, platform, delta, NULL);
    for (int i = 0; i < parts; i++) {
        t->obstacles[i].position = result.position;
        t->obstacles[i].bounds = oracle_bounds(&t->obstacles[i].shape, result.position);
    }
    return result;
}

static enum greatest_test_res while_riding(uint64_t seed) {
    trial *t = trial_begin(seed, farthest);
    const aabb2d_shape level = aabb2d_shape_rect(-3 * t->size, 0, 6 * t->size, trial_between(t, 0, 1) * t->size);
    const float tilt = rng_one_in(&t->random, 2) ? 0 : trial_between(t, -0.8f, 0.8f);
    const aabb2d_id platform = trial_add(t, AABB2D_KIND_PLATFORM, aabb2d_shape_rotated(&level, tilt), t->origin);
    if (rng_one_in(&t->random, 3)) aabb2d_set_one_way(t->world, platform, vec(0, -1));
    trial_place(t, trial_at(t, trial_between(t, -1, 1), -4));
    aabb2d_move_character(t->world, &t->mover, vec(0, 8 * t->size));
    const double offset = (double)trial_position(t).x - t->origin.x;
    double drift = 0;
    for (int frame = 0; frame < 40; frame++) {
        const aabb2d_move_result result =
            move_platform(t, platform, 1, trial_heading(t, trial_magnitude(t, 0.002f, 30)));
        ASSERT_FALSE(result.is_crushing);
        CHECK_CALL(trial_is_clear(t));
        aabb2d_move_character(t->world, &t->mover, vec(0, t->size / 100));
        ASSERT(t->mover.on_floor);
        drift += trial_ulp(t);
        ASSERT_NEAR(offset, (double)trial_position(t).x - result.position.x, drift + trial_tolerance(t));
    }
    PASS();
}

/* A convex shape, or an outline like a cup, to the left of the origin. */
static aabb2d_id add_pusher(trial *t) {
    const aabb2d_vec at = trial_at(t, -6, 0);
    if (!rng_one_in(&t->random, 3))
        return trial_add(t, AABB2D_KIND_PLATFORM, trial_any_shape(t, rng_one_in(&t->random, 3)), at);
    const float side = 2 * t->size, flare = rng_one_in(&t->random, 2) ? 0 : trial_between(t, -1, 1) * t->size;
    const aabb2d_vec cup[] = {{side, -side - flare}, {0, -side}, {0, side}, {side, side + flare}};
    for (int i = 0; i < 3; i++) trial_note(t, aabb2d_shape_polygon(&cup[i], 2), at);
    return aabb2d_add_outline(t->world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_PLATFORM, .position = at}, cup, 4,
                              false);
}

static enum greatest_test_res while_pushed(uint64_t seed) {
    trial *t = trial_begin(seed, farthest);
    const aabb2d_id platform = add_pusher(t);
    trial_place(t, trial_anywhere(t, 0.5f));
    for (int frame = 0; frame < 12; frame++) {
        const aabb2d_vec at = trial_position(t), from = aabb2d_position(t->world, platform);
        const float reach = trial_magnitude(t, 0.3f, 3);
        const aabb2d_vec aside = trial_heading(t, 1.5f);
        const aabb2d_vec delta = {(at.x - from.x) * reach + aside.x, (at.y - t->size / 2 - from.y) * reach + aside.y};
        if (skips(hypotf(delta.x, delta.y) > 50 * t->size, 2, "the chase has run away")) break;
        double least = HUGE_VAL;
        for (int i = 0; i < t->count; i++)
            least = fmin(least, (double)oracle_path_distance(&t->obstacles[i].shape, from, delta, &t->shape, at));
        const bool was_touching = trial_clearance(t) < 4 * trial_tolerance(t);
        ASSERTm("nothing to crush against", !move_platform(t, platform, t->count, delta).is_crushing);
        CHECK_CALL(trial_is_clear(t));
        const bool has_moved = trial_position(t).x != at.x || trial_position(t).y != at.y;
        const bool is_in_the_way = least < -4 * trial_tolerance(t);
        const bool is_aside = least > 4 * trial_tolerance(t) && !was_touching;
        if (skips(!is_in_the_way && !is_aside, 25, "the platform only touches")) continue;
        if (is_in_the_way) ASSERTm("what is in the way is pushed", has_moved);
        if (is_aside) ASSERTm("nothing else is", !has_moved);
    }
    PASS();
}

static enum greatest_test_res while_squeezed(uint64_t seed) {
    trial *t = trial_begin(seed, farthest);
    const float side = rng_one_in(&t->random, 2) ? 1 : -1, thickness = trial_magnitude(t, 0.001f, 2) * t->size;
    const aabb2d_shape slab = aabb2d_shape_rect(-thickness / 2, -5 * t->size, thickness, 10 * t->size);
    const aabb2d_id platform = trial_add(t, AABB2D_KIND_PLATFORM, slab, trial_at(t, -3 * side, 0));
    const aabb2d_vec post = trial_at(t, 3 * side, 0);
    const aabb2d_id wall = trial_add(t, AABB2D_KIND_STATIC, slab, post);
    trial_place(t, trial_anywhere(t, 1));
    const float speed = side * trial_magnitude(t, 0.1f, 100) * t->size;
    for (;;) {
        const aabb2d_move_result result = move_platform(t, platform, 1, vec(speed, 0));
        const double spare = side * ((double)post.x - result.position.x) - thickness - t->size;
        if (!skips(spare < 0 && spare >= -4 * trial_tolerance(t), 1, "the fit is within rounding"))
            ASSERT_EQ(spare < 0, result.is_crushing);
        if (!result.is_crushing) {
            CHECK_CALL(trial_is_clear(t));
            continue;
        }
        ASSERT(result.crushed == t->mover.id && result.crushed_against.id == wall);
        ASSERT_NEAR(post.x - side * (thickness + t->size) / 2.0, trial_position(t).x, 2 * trial_tolerance(t));
        PASS();
    }
}

/* A room of statics, which the trial knows, and of platforms and characters, which are read from the world. */
typedef struct crowd {
    trial *t;
    aabb2d_id platforms[PLATFORMS];
    aabb2d_vec speeds[PLATFORMS];
    aabb2d_character actors[ACTORS];
    bool is_excused[ACTORS]; /* it was crushed, and has overlapped a platform or an actor ever since */
} crowd;

static aabb2d_collider_desc read_collider(const crowd *room, aabb2d_id id) {
    aabb2d_collider_desc desc = {0};
    aabb2d_get(room->t->world, id, &desc);
    return desc;
}

/* How deep an actor is in another collider, in tolerances: the larger of the two, as either may have moved. */
static double depth_in(const crowd *room, const aabb2d_collider_desc *actor, aabb2d_id id) {
    const aabb2d_collider_desc other = read_collider(room, id);
    const float reach = 5 * room->t->size;
    if (other.one_way.y != 0 || fabsf(other.position.x - actor->position.x) > reach ||
        fabsf(other.position.y - actor->position.y) > reach)
        return 0;
    const long double tolerance =
        fmaxl(oracle_tolerance(&actor->shape, actor->position), oracle_tolerance(&other.shape, other.position));
    return (double)fmaxl(0, -oracle_distance(&actor->shape, actor->position, &other.shape, other.position) / tolerance);
}

static enum greatest_test_res is_in_order(crowd *room) {
    bool is_free[ACTORS];
    for (int i = 0; i < ACTORS; i++) {
        const aabb2d_collider_desc actor = read_collider(room, room->actors[i].id);
        const double depth_in_level = fmax(0, -trial_distance(room->t, &actor.shape, actor.position));
        ASSERT(trial_is_caged(room->t, actor.position, ROOM));
        ASSERT_NEAR(0, depth_in_level, deepest * (double)oracle_tolerance(&actor.shape, actor.position));
        is_free[i] = true;
        for (int j = 0; j < PLATFORMS + ACTORS; j++) {
            if (j == i) continue;
            const double depth = depth_in(room, &actor, j < ACTORS ? room->actors[j].id : room->platforms[j - ACTORS]);
            const bool is_excused = room->is_excused[i] || (j < ACTORS && room->is_excused[j]);
            if (!skips(is_excused, 3, "an actor is still crushed")) ASSERT_NEAR(0, depth, deepest);
            is_free[i] = is_free[i] && depth < 0.999;
        }
    }
    for (int i = 0; i < ACTORS; i++) room->is_excused[i] = room->is_excused[i] && !is_free[i];
    PASS();
}

static aabb2d_character add_actor(trial *t, bool is_boxes) {
    const float half = t->size / 2;
    const int figure = is_boxes ? TRIAL_BOX : rng_int(&t->random, TRIAL_BOX, TRIAL_CAPSULE);
    const aabb2d_shape shape = figure == TRIAL_BOX
                                   ? aabb2d_shape_rect(-half, -t->size, t->size, t->size)
                                   : aabb2d_shape_capsule(0, figure == TRIAL_CIRCLE ? -half : -t->size, 0, -half, half);
    aabb2d_vec at;
    do {
        at = trial_anywhere(t, ROOM - 2);
    } while (aabb2d_query_box(t->world, aabb2d_box_from_center(at.x, at.y - half, 1.2f * t->size, 2.2f * t->size), NULL,
                              &(aabb2d_item){0}, 1, NULL) > 0);
    aabb2d_character actor = {.id = add_shape(t->world, AABB2D_KIND_ACTOR, shape, at.x, at.y)};
    actor.push_layers = rng_one_in(&t->random, 3);
    actor.carries_riders = rng_one_in(&t->random, 3);
    actor.step_height = rng_one_in(&t->random, 3) ? half / 2 : 0;
    actor.corner_slip = rng_one_in(&t->random, 3) ? half / 2 : 0;
    actor.is_whole_pixel = t->size == 16 && rng_one_in(&t->random, 2);
    return actor;
}

static enum greatest_test_res move_one_platform(crowd *room, int which) {
    trial *t = room->t;
    aabb2d_vec *speed = &room->speeds[which];
    const aabb2d_vec at = aabb2d_position(t->world, room->platforms[which]);
    if (rng_one_in(&t->random, 20)) *speed = trial_heading(t, trial_magnitude(t, 0.02f, 2));
    if (!trial_is_caged(t, vec(at.x + speed->x, at.y + speed->y), ROOM)) *speed = vec(-speed->x, -speed->y);
    aabb2d_hit hits[ACTORS];
    const aabb2d_move_result result = aabb2d_move(t->world, room->platforms[which], *speed,
                                                  &(aabb2d_move_desc){.hits = hits, .hit_capacity = ACTORS});
    bool is_any_crushed = false;
    ASSERT_EQ(result.hit_count, result.listed_count);
    for (int i = 0; i < result.listed_count * ACTORS; i++) {
        if (!hits[i / ACTORS].is_crushed || hits[i / ACTORS].id != room->actors[i % ACTORS].id) continue;
        room->is_excused[i % ACTORS] = is_any_crushed = true;
    }
    ASSERT_EQ(is_any_crushed, result.is_crushing);
    if (result.is_crushing) ASSERT(result.crushed != 0 && result.crushed_against.id != 0);
    return is_in_order(room);
}

static enum greatest_test_res move_one_actor(crowd *room, aabb2d_character *actor) {
    trial *t = room->t;
    if (rng_one_in(&t->random, 10)) actor->velocity.x = trial_between(t, -0.5f, 0.5f) * t->size;
    if (actor->on_floor && rng_one_in(&t->random, 12)) actor->velocity.y = -0.7f * t->size;
    if (rng_one_in(&t->random, 30)) actor->drops_through = true;
    actor->velocity.y += 0.06f * t->size;
    ASSERT(aabb2d_move_and_slide(t->world, actor, 1));
    const aabb2d_vec at = aabb2d_position(t->world, actor->id);
    if (actor->is_whole_pixel && !actor->is_stuck) ASSERT_VEC_EQ(floorf(at.x), floorf(at.y), at);
    PASS();
}

static enum greatest_test_res in_a_crowd(uint64_t seed) {
    crowd room = {.t = trial_begin(seed, farthest)};
    trial *t = room.t;
    const bool is_boxes = rng_one_in(&t->random, 2);
    trial_add_cage(t, ROOM, is_boxes);
    for (int i = 0; i < 2 * PLATFORMS; i++) {
        const aabb2d_shape shape = trial_any_shape(t, is_boxes);
        const aabb2d_vec at = trial_anywhere(t, ROOM - 1);
        if (i >= PLATFORMS) trial_add(t, AABB2D_KIND_STATIC, shape, at);
        if (i < PLATFORMS) room.platforms[i] = add_shape(t->world, AABB2D_KIND_PLATFORM, shape, at.x, at.y);
    }
    aabb2d_set_one_way(t->world, room.platforms[0], vec(0, -1));
    for (int i = 0; i < ACTORS; i++) room.actors[i] = add_actor(t, is_boxes);
    for (int frame = 0; frame < 80; frame++) {
        for (int i = 0; i < PLATFORMS; i++) CHECK_CALL(move_one_platform(&room, i));
        for (int i = 0; i < ACTORS; i++) CHECK_CALL(move_one_actor(&room, &room.actors[i]));
        CHECK_CALL(is_in_order(&room));
    }
    ASSERT(aabb2d_validate(t->world));
    PASS();
}

TEST riders_keep_their_footing_at_any_speed(void) { return trial_run(while_riding, 300); }
TEST pushes_in_the_open_never_embed_or_crush(void) { return trial_run(while_pushed, 300); }
TEST a_squeeze_is_a_crush_exactly_when_there_is_no_room(void) { return trial_run(while_squeezed, 600); }
TEST crowds_overlap_only_after_a_crush_and_never_enter_the_level(void) { return trial_run(in_a_crowd, 20); }

/* Cases too rare for the usual counts to reach. */
TEST a_push_that_begins_at_a_corner_goes_all_the_way(void) { return while_pushed(3033); }
TEST what_rides_on_a_pushed_actor_stays_out_of_the_platform(void) { return in_a_crowd(909); }
TEST a_shove_never_sends_an_actor_back_into_the_platform(void) { return in_a_crowd(1021); }
TEST a_whole_pixel_actor_is_pushed_clear_of_a_slope(void) { return in_a_crowd(2795); }

SUITE(guarantee_platforms) {
    RUN_TEST(riders_keep_their_footing_at_any_speed);
    RUN_TEST(pushes_in_the_open_never_embed_or_crush);
    RUN_TEST(a_squeeze_is_a_crush_exactly_when_there_is_no_room);
    RUN_TEST(crowds_overlap_only_after_a_crush_and_never_enter_the_level);
    RUN_TEST(a_push_that_begins_at_a_corner_goes_all_the_way);
    RUN_TEST(what_rides_on_a_pushed_actor_stays_out_of_the_platform);
    RUN_TEST(a_shove_never_sends_an_actor_back_into_the_platform);
    RUN_TEST(a_whole_pixel_actor_is_pushed_clear_of_a_slope);
}
