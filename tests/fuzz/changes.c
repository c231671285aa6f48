/* The steps that change a world, each keeping the model up to date. */
#include "session.h"

#include <math.h>
#include <string.h>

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
    for (thing *child = s->things; child < s->things + s->count; child++) {
        if (child->parent == t->id) child->parent = 0;
    }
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
    t->has_moved_itself = desc.position.x != t->desc.position.x || desc.position.y != t->desc.position.y;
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
    for (int i = 0; i < count && moved > 0; i++) {
        things[i]->desc.position = positions[i];
        things[i]->has_moved_itself = true;
    }
    return refusal_count() == 0;
}

static bool is_out_of_shapes(void) { return strstr(last_refusal(), "max_shapes") != NULL; }

static bool set_angle(session *s) {
    thing *t = take_thing(s);
    const float angle = take_one_in(&s->in, 4) ? 0 : take_angle(&s->in);
    const bool is_allowed = find_thing(s, t->id) && fabsf(angle) <= 3e38f && (angle == t->desc.angle || may_turn(s, t));
    const bool is_done = aabb2d_set_angle(s->world, t->id, angle);
    CHECK(is_done == is_allowed || is_out_of_shapes());
    if (!is_done) return false;
    CHECK(aabb2d_angle(s->world, t->id) == angle);
    t->has_moved_itself = angle != t->desc.angle;
    t->desc.angle = angle;
    return true;
}

static bool attach_to(session *s, thing *child, aabb2d_id parent) {
    const thing *above = find_thing(s, parent);
    const bool is_allowed = find_thing(s, child->id) && (parent == 0 || (above && may_attach(s, child, above)));
    const bool is_done = aabb2d_attach(s->world, child->id, parent);
    CHECK(is_done == is_allowed || is_out_of_shapes());
    if (!is_done) return false;
    child->has_moved_itself = parent != child->parent;
    child->parent = parent;
    return true;
}

static bool attach(session *s) {
    thing *child = take_thing(s);
    if (take_one_in(&s->in, 8)) return attach_to(s, child, 0);
    const int32_t most_kind = child->desc.is_trigger ? AABB2D_KIND_BODY : AABB2D_KIND_PLATFORM;
    return attach_to(s, child, take_thing_among(s, AABB2D_KIND_PLATFORM, most_kind)->id);
}

/* Single calls seldom reach the limit on depth, so this hangs a chain of new triggers from a collider. */
static bool add_chain(session *s) {
    aabb2d_id parent = take_thing(s)->id;
    const int count = s->count;
    for (int links = 1 + take_below(&s->in, AABB2D_MAX_DEPTH + 2); links > 0; links--) {
        const aabb2d_collider_desc desc = {.kind = take_below(&s->in, 4),
                                           .shape = aabb2d_shape_rect(0, 0, 12, 4),
                                           .position = take_vec(&s->in),
                                           .is_trigger = true};
        if (!remember(s, (thing){.id = aabb2d_add(s->world, &desc), .desc = desc})) break;
        if (!attach_to(s, &s->things[s->count - 1], parent)) break;
        parent = s->things[s->count - 1].id;
    }
    return s->count > count;
}

static bool set_many_velocities(session *s) {
    aabb2d_id ids[MAX_LIST];
    aabb2d_vec velocities[MAX_LIST];
    const int count = take_below(&s->in, MAX_LIST + 2) - 1;
    int live = 0;
    for (int i = 0; i < count; i++) {
        ids[i] = take_thing_among(s, AABB2D_KIND_BODY, AABB2D_KIND_BODY)->id;
        velocities[i] = take_body(&s->in).velocity;
        live += find_thing(s, ids[i]) != NULL;
    }
    const int changed = aabb2d_set_velocities(s->world, ids, velocities, count);
    CHECK(changed == (refusal_count() > 0 ? 0 : live));
    if (changed > 0 && find_thing(s, ids[count - 1]))
        CHECK(same_vec(aabb2d_velocity(s->world, ids[count - 1]), velocities[count - 1]));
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

static aabb2d_vec shifted(aabb2d_vec point, aabb2d_vec by) { return (aabb2d_vec){point.x + by.x, point.y + by.y}; }

static bool shift_origin(session *s) {
    const aabb2d_vec by = take_vec(&s->in);
    if (!aabb2d_shift_origin(s->world, by)) return false;
    for (thing *t = s->things; t < s->things + s->count; t++) shift_thing(t, by);
    for (int i = 0; i < s->open_count; i++) s->open[i].point = shifted(s->open[i].point, by);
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
    static step_fn *const newer[] = {
        attach, attach, attach, attach, set_angle, set_angle, add_chain, shift_origin, set_many_velocities};
    if (take_newer(&s->in, 8)) return newer[take_below(&s->in, sizeof newer / sizeof *newer)](s);
    return steps[take_below(&s->in, sizeof steps / sizeof *steps)](s);
}
