/* The steps that change a world, each keeping the model up to date. */
#include "session.h"

/* ---- Adding and removing ---- */

static bool remember(session *s, thing added) {
    if (!added.id) return false;
    CHECK(s->count < s->desc.max_colliders && !find_thing(s, added.id) && added.id != s->stale);
    added.character.id = added.id;
    s->things[s->count++] = added;
    note_int(s, added.id);
    return true;
}

static bool add(session *s) {
    const aabb2d_collider_desc desc = take_collider(&s->in);
    return remember(s, (thing){.id = aabb2d_add(s->world, &desc), .desc = desc});
}

static bool add_outline(session *s) {
    aabb2d_vec points[MAX_POINTS];
    const aabb2d_collider_desc desc = take_collider(&s->in);
    const aabb2d_id id =
        aabb2d_add_outline(s->world, &desc, points, take_points(&s->in, points), take_one_in(&s->in, 2));
    return remember(s, (thing){.id = id, .desc = desc, .is_outline = true});
}

static bool add_tilemap(session *s) {
    static const int32_t bad_counts[] = {-1, AABB2D_NONE, INT32_MAX};
    map_data *map = take_map(&s->in);
    aabb2d_tilemap_desc desc = map->desc;
    int32_t *const counts[] = {&desc.columns, &desc.rows, &desc.cell_bits};
    if (take_one_in(&s->in, 32)) *counts[take_below(&s->in, 3)] = bad_counts[take_below(&s->in, 3)];
    const aabb2d_collider_desc twin = {.kind = desc.kind, .position = desc.position, .material = desc.material};
    if (remember(s, (thing){.id = aabb2d_add_tilemap(s->world, &desc), .desc = twin, .map = map})) return true;
    free_map(map);
    return false;
}

static bool remove_thing(session *s) {
    thing *t = take_thing(s);
    if (!aabb2d_remove(s->world, t->id)) return false;
    CHECK(find_thing(s, t->id) != NULL);
    s->stale = t->id;
    free_map(t->map);
    *t = s->things[--s->count];
    return true;
}

/* ---- Editing ---- */

static bool edit_tiles(session *s) {
    const thing *t = take_thing(s);
    if (!t->map) return aabb2d_rebind_tilemap(s->world, t->id, s, NULL);
    edit_map(t->map, &s->in);
    if (!take_one_in(&s->in, 4)) return true;
    move_map(t->map);
    CHECK(
        aabb2d_rebind_tilemap(s->world, t->id, t->map->desc.cells, take_one_in(&s->in, 2) ? t->map->desc.tiles : NULL));
    return true;
}

static bool set_field(session *s, aabb2d_id id, aabb2d_collider_desc *desc) {
    input *in = &s->in;
    switch (take_below(in, 10)) {
    case 0:
        desc->shape = take_shape(in);
        return aabb2d_set_shape(s->world, id, &desc->shape);
    case 1:
        desc->material = take_material(in);
        return aabb2d_set_material(s->world, id, &desc->material);
    case 2:
        return aabb2d_set_filter(s->world, id, desc->layer = take_bits(in), desc->ignore = take_bits(in),
                                 desc->group = take_bits(in));
    case 3:
        return aabb2d_set_one_way(s->world, id, desc->one_way = take_direction(in));
    case 4:
        return aabb2d_set_enabled(s->world, id, !(desc->is_disabled = take_one_in(in, 2)));
    case 5:
        return aabb2d_set_tag(s->world, id, desc->tag = take_bits(in));
    case 6:
        return aabb2d_set_user(s->world, id, desc->user = take_bits(in));
    default:
        return aabb2d_set_position(s->world, id, desc->position = take_vec(in));
    }
}

static bool edit_thing(session *s) {
    thing *t = take_thing(s);
    aabb2d_collider_desc desc = t->desc;
    if (!set_field(s, t->id, &desc)) return false;
    CHECK(find_thing(s, t->id) != NULL);
    t->desc = desc;
    return true;
}

static bool teleport_many(session *s) {
    thing *things[MAX_LIST];
    aabb2d_id ids[MAX_LIST];
    aabb2d_vec positions[MAX_LIST];
    const int count = take_below(&s->in, MAX_LIST + 2) - 1;
    int live = 0;
    for (int i = 0; i < count; i++) {
        things[i] = take_thing(s);
        ids[i] = things[i]->id;
        positions[i] = take_vec(&s->in);
        live += find_thing(s, ids[i]) != NULL;
    }
    const int moved = aabb2d_set_positions(s->world, ids, positions, count);
    CHECK(moved == (refusal_count() > 0 ? 0 : live));
    for (int i = 0; i < count && moved > 0; i++) things[i]->desc.position = positions[i];
    return refusal_count() == 0;
}

static bool edit_body(session *s) {
    const aabb2d_id id = take_thing_among(s, AABB2D_KIND_BODY, AABB2D_KIND_BODY)->id;
    const aabb2d_body_desc body = take_body(&s->in);
    switch (take_below(&s->in, 4)) {
    case 0:
        return aabb2d_set_velocity(s->world, id, body.velocity);
    case 1:
        return aabb2d_apply_impulse(s->world, id, body.velocity);
    case 2:
        return aabb2d_set_body(s->world, id, &body);
    default:
        return aabb2d_set_gravity(s->world, body.velocity);
    }
}

/* ---- Moving ---- */

static void measure_clearances(session *s, clearance clearances[MAX_THINGS]) {
    for (int i = 0; i < s->count; i++) clearances[i] = clearance_of(s, &s->things[i]);
}

/* Learns where things of this kind and above have gone. None that was clear of the statics may be in one. */
static void follow(session *s, int32_t least_kind, const clearance before[MAX_THINGS]) {
    for (int i = 0; i < s->count; i++) {
        thing *t = &s->things[i];
        if (t->desc.kind < least_kind || t->desc.is_disabled) continue;
        t->desc.position = aabb2d_position(s->world, t->id);
        CHECK(before[i] != CLEAR || clearance_of(s, t) != IN_A_WALL);
    }
}

static int32_t respond_by_tag(const aabb2d_world *world, const aabb2d_item *obstacle, void *context) {
    const session *s = context;
    const uint32_t tag = aabb2d_tag(world, obstacle->id);
    if (tag == 1) CHECK(!aabb2d_remove(s->world, obstacle->id));
    return (int32_t)((tag / 16 + (uint32_t)obstacle->cell_x) % 6);
}

static bool move(session *s) {
    aabb2d_hit hits[MAX_LIST];
    aabb2d_filter filter;
    clearance before[MAX_THINGS];
    thing *t = take_thing_among(s, AABB2D_KIND_PLATFORM, AABB2D_KIND_ACTOR);
    const aabb2d_vec delta = take_vec(&s->in);
    const int flags = take_below(&s->in, 256);
    const aabb2d_move_desc desc = {.response = flags & 1 ? take_below(&s->in, 6) : 0,
                                   .respond = flags % 8 == 6 ? respond_by_tag : NULL,
                                   .context = s,
                                   .filter = take_filter(s, &filter),
                                   .hits = hits,
                                   .hit_capacity = MAX_LIST - take_below(&s->in, MAX_LIST + 1),
                                   .push_layers = flags & 8 ? ~take_bits(&s->in) : 0,
                                   .carries_riders = flags & 16,
                                   .leaves_riders = flags / 32 == 6,
                                   .is_dry_run = flags / 32 == 7};
    const uint64_t hash = aabb2d_world_hash(s->world);
    measure_clearances(s, before);
    const aabb2d_move_result result = aabb2d_move(s->world, t->id, delta, &desc);
    if (result.is_refused) return false;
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
}

static bool step_character(session *s) {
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
    if (!(is_by_velocity ? aabb2d_move_and_slide(s->world, &character, take_dt(&s->in))
                         : aabb2d_move_character(s->world, &character, delta)))
        return false;
    note_character(s, &character);
    t->character = character;
    if (character.filter) before[t - s->things] = NOT_COVERED;
    follow(s, AABB2D_KIND_ACTOR, before);
    return true;
}

static bool update(session *s) {
    const float dt = take_dt(&s->in);
    for (int frames = take_one_in(&s->in, 16) ? 35 : 1; frames > 0; frames--) {
        clearance before[MAX_THINGS];
        measure_clearances(s, before);
        aabb2d_update(s->world, dt);
        if (!(dt >= 0 && dt <= 1e6f)) return false;
        follow(s, AABB2D_KIND_BODY, before);
        check_events(s);
    }
    return true;
}

/* ---- The whole world ---- */

static bool list_pairs(session *s) {
    aabb2d_pair pairs[MAX_LIST];
    int total = 0;
    const int capacity = take_below(&s->in, MAX_LIST + 2) - 1, count = aabb2d_pairs(s->world, pairs, capacity, &total);
    if (capacity < 0) return false;
    note_count(s, count, capacity, total);
    for (int i = 0; i < count; i++) note_int(s, (int64_t)pairs[i].a << 16 ^ pairs[i].b);
    return true;
}

static bool grow(session *s) {
    aabb2d_world_desc desc = s->desc;
    int32_t *const pools[] = {&desc.max_shapes, &desc.max_extras, &desc.max_bodies, &desc.max_contacts,
                              &desc.max_pairs};
    desc.max_colliders += take_below(&s->in, MAX_THINGS - desc.max_colliders + 1);
    if (take_one_in(&s->in, 2)) *pools[take_below(&s->in, 5)] = take_below(&s->in, 64);
    const size_t size = aabb2d_world_size(&desc);
    void *memory = dirty_block(s, size);
    if (!aabb2d_world_grow(s->world, memory, size, &desc)) {
        free(memory);
        return false;
    }
    CHECK(aabb2d_world_hash(memory) == aabb2d_world_hash(s->world));
    free(s->world);
    s->world = memory;
    s->desc = desc;
    s->size = size;
    return true;
}

bool make_change(session *s) {
    static step_fn *const steps[] = {add,
                                     add,
                                     add,
                                     add,
                                     add,
                                     add,
                                     add_outline,
                                     add_tilemap,
                                     remove_thing,
                                     edit_tiles,
                                     edit_thing,
                                     edit_thing,
                                     teleport_many,
                                     edit_body,
                                     move,
                                     move,
                                     move,
                                     move,
                                     step_character,
                                     step_character,
                                     step_character,
                                     update,
                                     update,
                                     update,
                                     update,
                                     list_pairs,
                                     grow};
    return steps[take_below(&s->in, sizeof steps / sizeof *steps)](s);
}
