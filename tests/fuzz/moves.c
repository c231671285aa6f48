/* The steps that sweep: moves, characters and the update. */
#include "session.h"

#include <math.h>
#include <string.h>

static void measure_clearances(session *s, clearance clearances[MAX_THINGS]) {
    for (int i = 0; i < s->count; i++) clearances[i] = clearance_of(s, &s->things[i]);
}

/* Learns where things of this kind and above have gone, with actors that yield to bodies, and children. None that was
   clear of the statics may be in one. */
static void follow(session *s, int32_t least_kind, const clearance before[MAX_THINGS]) {
    for (int i = 0; i < s->count; i++) {
        thing *t = &s->things[i];
        const bool yields = t->desc.kind == AABB2D_KIND_ACTOR && t->desc.yield_mass > 0;
        if ((t->desc.kind < least_kind && !yields) || t->desc.is_disabled || t->parent) continue;
        t->desc.position = aabb2d_position(s->world, t->id);
        CHECK(before[i] != CLEAR || clearance_of(s, t) != IN_A_WALL);
    }
    follow_children(s);
}

static int32_t respond_by_tag(const aabb2d_world *world, const aabb2d_item *obstacle, void *context) {
    const session *s = context;
    const uint32_t tag = aabb2d_tag(world, obstacle->id);
    if (tag == 1) CHECK(!aabb2d_remove(s->world, obstacle->id));
    return (int32_t)((tag / 16 + (uint32_t)obstacle->cell_x) % 6);
}

bool move(session *s) {
    aabb2d_hit hits[MAX_LIST];
    aabb2d_filter filter;
    clearance before[MAX_THINGS];
    thing *t = take_thing_among(s, AABB2D_KIND_PLATFORM, AABB2D_KIND_ACTOR);
    const aabb2d_vec delta = take_vec(&s->in);
    const int flags = take_below(&s->in, 256);
    const bool is_turnable = t->desc.kind == AABB2D_KIND_PLATFORM || t->desc.is_trigger;
    const aabb2d_move_desc desc = {.response = flags & 1 ? take_below(&s->in, 6) : 0,
                                   .respond = flags % 8 == 6 ? respond_by_tag : NULL,
                                   .context = s,
                                   .filter = take_filter(s, &filter),
                                   .hits = hits,
                                   .hit_capacity = MAX_LIST - take_below(&s->in, MAX_LIST + 1),
                                   .push_layers = flags & 8 ? ~take_bits(&s->in) : 0,
                                   .carries_riders = flags & 16,
                                   .leaves_riders = flags / 32 == 6,
                                   .is_dry_run = flags / 32 == 7,
                                   .turn = take_newer(&s->in, is_turnable ? 2 : 32) ? take_angle(&s->in) : 0,
                                   .max_depenetration = take_newer(&s->in, 4) ? take_size(&s->in) / 8 : 0};
    const uint64_t hash = aabb2d_world_hash(s->world);
    measure_clearances(s, before);
    const aabb2d_move_result result = aabb2d_move(s->world, t->id, delta, &desc);
    if (result.is_refused) return false;
    CHECK(desc.turn == 0 || (is_turnable && may_turn(s, t) && fabsf(desc.turn) <= AABB2D_MAX_TURN));
    note_vec(s, result.position);
    note_vec(s, result.deflected);
    note_count(s, result.listed_count, desc.hit_capacity, result.hit_count);
    note_hits(s, hits, result.listed_count);
    if (result.is_crushing) CHECK(find_thing(s, result.crushed) != NULL);
    if (desc.is_dry_run) {
        CHECK(aabb2d_world_hash(s->world) == hash);
        return true;
    }
    if (desc.filter || desc.respond || desc.response >= AABB2D_RESPONSE_CROSS) before[t - s->things] = NOT_COVERED;
    const float angle = aabb2d_angle(s->world, t->id);
    check_angle((double)t->desc.angle + desc.turn, angle, fabsf(t->desc.angle));
    t->desc.angle = angle;
    t->has_moved_itself = true;
    follow(s, AABB2D_KIND_ACTOR, before);
    t->desc.position = result.position;
    return true;
}

static void take_settings(input *in, aabb2d_character *character) {
    const int flags = take_below(in, 256);
    character->up = take_direction(in);
    character->max_slope_degrees = flags & 1 ? take_size(in) * 2 : 0;
    character->step_height = take_one_in(in, 2) ? take_size(in) : 0;
    character->corner_slip = take_one_in(in, 2) ? take_size(in) : 0;
    character->push_layers = flags & 2 ? ~take_bits(in) : 0;
    character->carries_riders = flags & 4;
    character->keeps_surface_speed = flags & 8;
    character->inherits_floor_velocity = flags & 16;
    character->is_whole_pixel = flags & 32;
    character->drops_through = flags & 64;
    character->clings = take_newer(in, 4);
    character->is_top_down = take_newer(in, 4);
    character->ground_snap = take_newer(in, 4) ? take_size(in) : take_newer(in, 4) ? (float)AABB2D_NONE : 0;
    character->max_depenetration = take_newer(in, 4) ? take_size(in) / 8 : 0;
    character->slip_ways = take_newer(in, 2) ? (uint32_t)take_below(in, 17) : 0;
}

static void note_impact(session *s, const aabb2d_impact *impact) {
    CHECK(impact->item.id ? impact->speed >= 0 : impact->speed == 0);
    if (!impact->item.id) return;
    note_item(s, impact->item);
    note_normal(s, impact->normal);
    note_float(s, impact->speed);
}

static void note_character(session *s, const aabb2d_character *character) {
    note_vec(s, character->velocity);
    note_vec(s, character->floor_velocity);
    note_vec(s, character->remainder);
    note_float(s, character->air_time);
    note_count(s, character->listed_count, character->hit_capacity, character->hit_count);
    note_hits(s, character->hits, character->listed_count);
    note_hits(s, &character->floor_hit, character->on_floor);
    note_hits(s, &character->wall_hit, character->on_wall);
    note_hits(s, &character->ceiling_hit, character->on_ceiling);
    note_vec(s, character->wall_velocity);
    note_vec(s, character->ceiling_velocity);
    note_vec(s, character->real_velocity);
    note_impact(s, &character->floor_impact);
    note_impact(s, &character->wall_impact);
    note_impact(s, &character->ceiling_impact);
    if (character->is_top_down) CHECK(!character->on_floor && !character->on_ceiling);
}

bool step_character(session *s) {
    static aabb2d_hit hits[MAX_LIST];
    static aabb2d_filter filter;
    clearance before[MAX_THINGS];
    thing *t = take_thing_among(s, AABB2D_KIND_ACTOR, AABB2D_KIND_ACTOR);
    aabb2d_character character = t->character;
    if (take_one_in(&s->in, 3)) take_settings(&s->in, &character);
    character.filter = take_filter(s, &filter);
    character.hits = hits;
    character.hit_capacity = take_below(&s->in, MAX_LIST + 1);
    const aabb2d_vec delta = take_vec(&s->in);
    const bool is_by_velocity = take_one_in(&s->in, 2);
    if (is_by_velocity) character.velocity = (aabb2d_vec){delta.x * 60, character.velocity.y + delta.y * 8};
    measure_clearances(s, before);
    unsigned char given[sizeof character];
    memcpy(given, &character, sizeof character);
    if (!(is_by_velocity ? aabb2d_move_and_slide(s->world, &character, take_dt(&s->in))
                         : aabb2d_move_character(s->world, &character, delta))) {
        CHECK(memcmp(given, (const unsigned char *)&character, sizeof given) == 0);
        return false;
    }
    note_character(s, &character);
    t->character = character;
    t->has_moved_itself = true;
    if (character.filter) before[t - s->things] = NOT_COVERED;
    follow(s, AABB2D_KIND_ACTOR, before);
    return true;
}

bool update(session *s) {
    const float dt = take_dt(&s->in);
    for (int frames = take_one_in(&s->in, 16) ? 35 : 1; frames > 0; frames--) {
        clearance before[MAX_THINGS];
        measure_clearances(s, before);
        aabb2d_update(s->world, dt);
        if (!(dt >= 0 && dt <= 1e6f)) return false;
        for (thing *t = s->things; t < s->things + s->count; t++)
            t->has_moved_itself = t->desc.kind == AABB2D_KIND_BODY && !t->desc.is_disabled;
        follow(s, AABB2D_KIND_BODY, before);
        check_events(s);
    }
    return true;
}
