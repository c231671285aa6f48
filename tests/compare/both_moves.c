/* Moves and character steps. The release goes first, so that its callbacks see the tree's world unmoved. */
#include "twin.h"

#include <math.h>

/* ---- Moves ---- */

typedef struct responder {
    const aabb2d_world *world;
    const aabb2d_move_desc *desc;
} responder;

static int32_t forward_respond(const prior_world *world, const prior_item *obstacle, void *context) {
    const responder *to = context;
    const aabb2d_item item = from_item(*obstacle);
    (void)world;
    return to->desc->respond(to->world, &item, to->desc->context);
}

static prior_move_result move_prior(const aabb2d_world *world, aabb2d_id id, aabb2d_vec delta,
                                    const aabb2d_move_desc *desc, prior_hit hits[MAX_HITS]) {
    if (!desc) return prior_move(twin.world, id, to_vec(delta), NULL);
    insist(desc->hit_capacity <= MAX_HITS, "raise MAX_HITS");
    responder to = {world, desc};
    filter_storage filter;
    const prior_move_desc copy = {.response = desc->response,
                                  .respond = desc->respond ? forward_respond : NULL,
                                  .context = &to,
                                  .filter = to_filter(world, desc->filter, &filter),
                                  .hits = desc->hits ? hits : NULL,
                                  .hit_capacity = desc->hit_capacity,
                                  .push_layers = desc->push_layers,
                                  .carries_riders = desc->carries_riders,
                                  .leaves_riders = desc->leaves_riders,
                                  .is_dry_run = desc->is_dry_run};
    return prior_move(twin.world, id, to_vec(delta), &copy);
}

static void given_unless_zero(const char *name, double value) {
    if (value != 0) given(name, value);
}

static void given_move_desc(const aabb2d_move_desc *desc) {
    given("response", desc->response);
    given_unless_zero("respond", desc->respond != NULL);
    given_unless_zero("hit_capacity", desc->hit_capacity);
    given_unless_zero("push_layers", desc->push_layers);
    given_unless_zero("carries_riders", desc->carries_riders);
    given_unless_zero("leaves_riders", desc->leaves_riders);
    given_unless_zero("is_dry_run", desc->is_dry_run);
    given_filter(desc->filter);
}

static void expect_result(kind of, const aabb2d_move_result *now, const prior_move_result *was, margins within) {
    expect_vec(of, "position", now->position, was->position, within.length);
    expect_vec(of, "deflected", now->deflected, was->deflected, within.length + within.angle * within.travel);
    expect_int(of, "is_stuck", now->is_stuck, was->is_stuck);
    expect_int(of, "is_crushing", now->is_crushing, was->is_crushing);
    expect_int(of, "crushed", now->crushed, was->crushed);
    expect_item(of, now->crushed_against, was->crushed_against);
}

aabb2d_move_result both_move(aabb2d_world *world, aabb2d_id id, aabb2d_vec delta, const aabb2d_move_desc *desc) {
    prior_hit hits[MAX_HITS];
    const margins within = begin_for_collider("move", world, id, delta);
    if (desc) given_move_desc(desc);
    twin.moving = PRIOR_MOVING;
    const prior_move_result was = move_prior(world, id, delta, desc, hits);
    twin.moving = TREE_MOVING;
    const aabb2d_move_result now = aabb2d_move(world, id, delta, desc);
    twin.moving = NEITHER_MOVING;

    if (expect_int(REFUSALS, "is_refused", now.is_refused, was.is_refused) && !now.is_refused) {
        const record *mover = find_record(id);
        const bool is_platform = mover && mover->kind == AABB2D_KIND_PLATFORM;
        const kind of_hits = is_platform ? PLATFORM_HITS : MOVE_HITS;
        expect_result(is_platform ? PLATFORMS : MOVES, &now, &was, within);
        expect_int(of_hits, "hit_count", now.hit_count, was.hit_count);
        if (desc)
            expect_hits(of_hits, is_platform ? PLATFORM_ORDER : MOVE_ORDER, desc->hits, now.listed_count, hits,
                        was.listed_count, within);
    }
    const bool is_dry_run = desc && desc->is_dry_run;
    if (!is_dry_run && !(now.is_refused && was.is_refused)) resynchronise(world, CARRIED, id, 0);
    end_call();
    return now;
}

/* ---- Characters ---- */

static void given_character(const aabb2d_character *character) {
    given_vec("velocity", character->velocity);
    if (character->up.x != 0 || character->up.y != 0) given_vec("up", character->up);
    if (character->is_whole_pixel) given_vec("is_whole_pixel, remainder", character->remainder);
    given_unless_zero("on the floor", character->floor_hit.id);
    given_unless_zero("max_slope_degrees", character->max_slope_degrees);
    given_unless_zero("step_height", character->step_height);
    given_unless_zero("corner_slip", character->corner_slip);
    given_unless_zero("push_layers", character->push_layers);
    given_unless_zero("carries_riders", character->carries_riders);
    given_unless_zero("keeps_surface_speed", character->keeps_surface_speed);
    given_unless_zero("inherits_floor_velocity", character->inherits_floor_velocity);
    given_unless_zero("drops_through", character->drops_through);
    given_unless_zero("hit_capacity", character->hit_capacity);
    given_filter(character->filter);
}

/* True when the driver has zeroed the private fields, whatever this version calls them. */
static bool is_new(const aabb2d_character *character) {
    const unsigned char *bytes = (const unsigned char *)character;
    for (size_t i = offsetof(aabb2d_character, listed_count) + sizeof character->listed_count; i < sizeof *character;
         i++) {
        if (bytes[i]) return false;
    }
    return true;
}

static void expect_motion(const aabb2d_character *now, const prior_character *was, margins within, float dt,
                          double speed) {
    const double margin = (dt > 0 ? within.length / dt : 0) + within.angle * speed;
    expect_vec(STEPS, "velocity", now->velocity, was->velocity, margin);
    expect_vec(STEPS, "floor_velocity", now->floor_velocity, was->floor_velocity, margin);
    expect_vec(STEPS, "remainder", now->remainder, was->remainder, within.length);
}

static void expect_contacts(const aabb2d_character *now, const prior_character *was, margins within) {
    if (expect_int(STEP_CONTACTS, "on_floor", now->on_floor, was->on_floor))
        expect_hit(STEP_CONTACTS, "floor_hit", &now->floor_hit, &was->floor_hit, within);
    if (expect_int(STEP_CONTACTS, "on_wall", now->on_wall, was->on_wall))
        expect_hit(STEP_CONTACTS, "wall_hit", &now->wall_hit, &was->wall_hit, within);
    if (expect_int(STEP_CONTACTS, "on_ceiling", now->on_ceiling, was->on_ceiling))
        expect_hit(STEP_CONTACTS, "ceiling_hit", &now->ceiling_hit, &was->ceiling_hit, within);
    expect_int(STEP_CONTACTS, "just_landed", now->just_landed, was->just_landed);
    expect_int(STEP_CONTACTS, "is_stuck", now->is_stuck, was->is_stuck);
    expect_int(STEP_CONTACTS, "was_crushed", now->was_crushed, was->was_crushed);
    expect_int(STEP_CONTACTS, "drops_through", now->drops_through, was->drops_through);
    expect_float(STEP_CONTACTS, "air_time", now->air_time, was->air_time, 0);
}

/* A step by `delta`, or with NULL by the velocity. */
static bool step_both(aabb2d_world *world, aabb2d_character *now, const aabb2d_vec *delta, float dt) {
    const aabb2d_id id = now->id;
    const aabb2d_vec asked = delta ? *delta : (aabb2d_vec){now->velocity.x * dt, now->velocity.y * dt};
    const double speed = hypotf(now->velocity.x, now->velocity.y);
    const margins within = begin_for_collider(delta ? "move_character" : "move_and_slide", world, id, asked);
    given("dt", dt);
    given_character(now);
    insist(now->hit_capacity <= MAX_HITS, "raise MAX_HITS");

    prior_hit hits[MAX_HITS];
    filter_storage filter;
    record *kept = find_record(id);
    prior_character was = kept && !is_new(now) ? kept->character : (prior_character){0};
    to_character(now, &was);
    was.filter = to_filter(world, now->filter, &filter);
    was.hits = now->hits ? hits : NULL;
    const bool was_done =
        delta ? prior_move_character(twin.world, &was, to_vec(asked)) : prior_move_and_slide(twin.world, &was, dt);
    const bool is_done = delta ? aabb2d_move_character(world, now, asked) : aabb2d_move_and_slide(world, now, dt);

    if (expect_int(REFUSALS, "the result", is_done, was_done) && is_done) {
        expect_vec(STEPS, "position", aabb2d_position(world, id), prior_position(twin.world, id), within.length);
        expect_motion(now, &was, within, dt, speed);
        expect_contacts(now, &was, within);
        expect_int(STEP_HITS, "hit_count", now->hit_count, was.hit_count);
        expect_hits(STEP_HITS, STEP_ORDER, now->hits, now->listed_count, hits, was.listed_count, within);
    }
    if (is_done || was_done) resynchronise(world, CARRIED, id, 0);
    if (is_done && kept && twin.world) {
        to_character(now, &was);
        if (worst_verdict() != IDENTICAL) prior_force_character(twin.world, &was);
        kept->character = was;
    }
    end_call();
    return is_done;
}

bool both_move_and_slide(aabb2d_world *world, aabb2d_character *character, float dt) {
    return step_both(world, character, NULL, dt);
}

bool both_move_character(aabb2d_world *world, aabb2d_character *character, aabb2d_vec delta) {
    return step_both(world, character, &delta, 1);
}
