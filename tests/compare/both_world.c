/* The calls that make a world, and add, remove and edit its colliders. */
#include "twin.h"

#include <stdlib.h>

/* ---- Worlds ---- */

static void *allocate(size_t size) {
    void *memory = malloc(size > 0 ? size : 1);
    insist(memory != NULL, "out of memory");
    return memory;
}

/* A NULL `world` is made afresh. The released library sizes its own block. */
static aabb2d_world *make_worlds(const aabb2d_world *world, void *memory, size_t size, const aabb2d_world_desc *desc) {
    const prior_world_desc prior_desc = to_world_desc(desc);
    const size_t prior_size = prior_world_size(&prior_desc);
    void *block = allocate(prior_size);
    begin_call(world ? "world_grow" : "world_init");
    forget_refusals();
    aabb2d_world *now = world ? aabb2d_world_grow(world, memory, size, desc) : aabb2d_world_init(memory, size, desc);
    prior_world *was = world ? prior_world_grow(twin.world, block, prior_size, &prior_desc)
                             : prior_world_init(block, prior_size, &prior_desc);
    free(was ? twin.world : block);
    if (was) twin.world = block;
    end_change(expect_same_refusals());
    return now;
}

aabb2d_world *both_world_init(void *memory, size_t size, const aabb2d_world_desc *desc) {
    clear_twin();
    return make_worlds(NULL, memory, size, desc);
}

aabb2d_world *both_world_grow(const aabb2d_world *world, void *memory, size_t size, const aabb2d_world_desc *desc) {
    return make_worlds(world, memory, size, desc);
}

/* ---- Reading back ---- */

static void expect_collider(const aabb2d_world *world, aabb2d_id id) {
    aabb2d_collider_desc now;
    prior_collider_desc was;
    if (!expect_int(COLLIDERS, "exists", aabb2d_exists(world, id), prior_exists(twin.world, id))) return;
    if (!aabb2d_exists(world, id) || !aabb2d_get(world, id, &now) || !prior_get(twin.world, id, &was)) return;
    const margins within = margins_for(&now.shape, now.position, (aabb2d_vec){0, 0});
    expect_int(COLLIDERS, "kind", now.kind, was.kind);
    expect_vec(COLLIDERS, "position", now.position, was.position, 0);
    expect_int(COLLIDERS, "layer", now.layer, was.layer);
    expect_int(COLLIDERS, "ignore", now.ignore, was.ignore);
    expect_int(COLLIDERS, "group", now.group, was.group);
    expect_int(COLLIDERS, "is_trigger", now.is_trigger, was.is_trigger);
    expect_vec(COLLIDERS, "one_way", now.one_way, was.one_way, 0);
    expect_int(COLLIDERS, "tag", aabb2d_tag(world, id), prior_tag(twin.world, id));
    expect_int(COLLIDERS, "user", (int64_t)aabb2d_user(world, id), (int64_t)prior_user(twin.world, id));
    expect_material(COLLIDERS, now.material, was.material);
    expect_vec(COLLIDERS, "velocity", now.body.velocity, was.body.velocity, 0);
    expect_float(COLLIDERS, "mass", now.body.mass, was.body.mass, 0);
    expect_float(COLLIDERS, "gravity_scale", now.body.gravity_scale, was.body.gravity_scale, 0);
    expect_float(COLLIDERS, "damping", now.body.damping, was.body.damping, 0);
    expect_int(COLLIDERS, "reports_touches", now.reports_touches, was.reports_touches);
    expect_int(COLLIDERS, "is_disabled", now.is_disabled, was.is_disabled);
    const aabb2d_box bounds = aabb2d_bounds(world, id);
    const prior_box prior = prior_bounds(twin.world, id);
    const record *map = find_record(id);
    if (map && map->tiles) { /* 1.0 left the same room for tiles to poke out on both axes */
        expect_box(COLLIDERS, aabb2d_box_union(bounds, from_box(prior)), prior, within.length);
        return;
    }
    expect_shape(COLLIDERS, &now.shape, &was.shape);
    expect_box(COLLIDERS, bounds, prior, within.length);
}

static void begin_edit(const char *name, aabb2d_id id) {
    begin_call(name);
    forget_refusals();
    given("id", id);
}

static bool end_edit(const aabb2d_world *world, aabb2d_id id, bool now, bool was) {
    const bool is_alike = expect_same_refusals() && expect_int(REFUSALS, "the result", now, was);
    expect_collider(world, id);
    end_change(is_alike);
    return now;
}

/* ---- Adding and removing ---- */

static aabb2d_id end_add(const aabb2d_world *world, aabb2d_id now, prior_id was) {
    const bool is_alike = expect_same_refusals() && expect_int(COLLIDERS, "id", now, was);
    expect_collider(world, now);
    end_change(is_alike);
    return now;
}

aabb2d_id both_add(aabb2d_world *world, const aabb2d_collider_desc *desc) {
    const prior_collider_desc prior_desc = to_collider_desc(desc);
    begin_sweep("add", &desc->shape, desc->position, (aabb2d_vec){0, 0});
    const aabb2d_id id = aabb2d_add(world, desc);
    if (id && desc->kind != AABB2D_KIND_STATIC) add_record(id, desc->kind);
    return end_add(world, id, prior_add(twin.world, &prior_desc));
}

aabb2d_id both_add_outline(aabb2d_world *world, const aabb2d_collider_desc *desc, const aabb2d_vec *points, int count,
                           bool is_closed) {
    const prior_collider_desc prior_desc = to_collider_desc(desc);
    begin_sweep("add_outline", NULL, desc->position, (aabb2d_vec){0, 0});
    given("is_closed", is_closed);
    for (int i = 0; i < count; i++) given_vec("point", points[i]);
    const aabb2d_id id = aabb2d_add_outline(world, desc, points, count, is_closed);
    if (id && desc->kind != AABB2D_KIND_STATIC) add_record(id, desc->kind);
    return end_add(world, id, prior_add_outline(twin.world, &prior_desc, (const prior_vec *)points, count, is_closed));
}

static void copy_table(record *map) {
    for (int i = 0; map->tiles && i < map->tile_count; i++) map->prior_tiles[i] = to_tile(&map->tiles[i]);
}

/* Both worlds borrow the driver's cells. */
aabb2d_id both_add_tilemap(aabb2d_world *world, const aabb2d_tilemap_desc *desc) {
    begin_sweep("add_tilemap", NULL, desc->position, (aabb2d_vec){0, 0});
    const aabb2d_id id = aabb2d_add_tilemap(world, desc);
    record *map = add_record(id, desc->kind);
    map->tiles = desc->tiles;
    map->tile_count = desc->tile_count;
    if (desc->tiles) map->prior_tiles = allocate((size_t)desc->tile_count * sizeof(prior_tile));
    copy_table(map);
    const prior_tilemap_desc prior_desc = to_tilemap_desc(desc, map->prior_tiles);
    const prior_id was = prior_add_tilemap(twin.world, &prior_desc);
    if (!id) remove_record(id);
    return end_add(world, id, was);
}

bool both_rebind_tilemap(aabb2d_world *world, aabb2d_id id, const void *cells, const aabb2d_tile *tiles) {
    record *map = find_record(id);
    if (map && map->tiles) {
        if (tiles) map->tiles = tiles;
        copy_table(map);
    }
    begin_edit("rebind_tilemap", id);
    const bool was = prior_rebind_tilemap(twin.world, id, cells, map && tiles ? map->prior_tiles : NULL);
    return end_edit(world, id, aabb2d_rebind_tilemap(world, id, cells, tiles), was);
}

/* The fuzzer also calls this from a move's callback. Then it is for the library that is moving to refuse. */
bool both_remove(aabb2d_world *world, aabb2d_id id) {
    if (twin.moving == PRIOR_MOVING) return prior_remove(twin.world, id);
    if (twin.moving == TREE_MOVING) return aabb2d_remove(world, id);
    begin_edit("remove", id);
    const bool now = aabb2d_remove(world, id), was = prior_remove(twin.world, id);
    if (now) remove_record(id);
    return end_edit(world, id, now, was);
}

/* ---- Editing ---- */

bool both_set_position(aabb2d_world *world, aabb2d_id id, aabb2d_vec position) {
    begin_edit("set_position", id);
    return end_edit(world, id, aabb2d_set_position(world, id, position),
                    prior_set_position(twin.world, id, to_vec(position)));
}

int both_set_positions(aabb2d_world *world, const aabb2d_id *ids, const aabb2d_vec *positions, int count) {
    begin_edit("set_positions", 0);
    const int now = aabb2d_set_positions(world, ids, positions, count);
    const int was = prior_set_positions(twin.world, ids, (const prior_vec *)positions, count);
    const bool is_alike = expect_same_refusals() && expect_int(COLLIDERS, "the count", now, was);
    for (int i = 0; i < count; i++) expect_collider(world, ids[i]);
    end_change(is_alike);
    return now;
}

bool both_set_shape(aabb2d_world *world, aabb2d_id id, const aabb2d_shape *shape) {
    prior_shape storage;
    begin_edit("set_shape", id);
    return end_edit(world, id, aabb2d_set_shape(world, id, shape),
                    prior_set_shape(twin.world, id, to_shape(shape, &storage)));
}

bool both_set_filter(aabb2d_world *world, aabb2d_id id, uint32_t layer, uint32_t ignore, uint32_t group) {
    begin_edit("set_filter", id);
    return end_edit(world, id, aabb2d_set_filter(world, id, layer, ignore, group),
                    prior_set_filter(twin.world, id, layer, ignore, group));
}

bool both_set_one_way(aabb2d_world *world, aabb2d_id id, aabb2d_vec one_way) {
    begin_edit("set_one_way", id);
    return end_edit(world, id, aabb2d_set_one_way(world, id, one_way),
                    prior_set_one_way(twin.world, id, to_vec(one_way)));
}

bool both_set_material(aabb2d_world *world, aabb2d_id id, const aabb2d_material *material) {
    const prior_material copy = to_material(*material);
    begin_edit("set_material", id);
    return end_edit(world, id, aabb2d_set_material(world, id, material), prior_set_material(twin.world, id, &copy));
}

bool both_set_enabled(aabb2d_world *world, aabb2d_id id, bool is_enabled) {
    begin_edit("set_enabled", id);
    return end_edit(world, id, aabb2d_set_enabled(world, id, is_enabled),
                    prior_set_enabled(twin.world, id, is_enabled));
}

bool both_set_tag(aabb2d_world *world, aabb2d_id id, uint32_t tag) {
    begin_edit("set_tag", id);
    return end_edit(world, id, aabb2d_set_tag(world, id, tag), prior_set_tag(twin.world, id, tag));
}

bool both_set_user(aabb2d_world *world, aabb2d_id id, uint64_t user) {
    begin_edit("set_user", id);
    return end_edit(world, id, aabb2d_set_user(world, id, user), prior_set_user(twin.world, id, user));
}

bool both_set_velocity(aabb2d_world *world, aabb2d_id id, aabb2d_vec velocity) {
    begin_edit("set_velocity", id);
    return end_edit(world, id, aabb2d_set_velocity(world, id, velocity),
                    prior_set_velocity(twin.world, id, to_vec(velocity)));
}

bool both_apply_impulse(aabb2d_world *world, aabb2d_id id, aabb2d_vec impulse) {
    begin_edit("apply_impulse", id);
    return end_edit(world, id, aabb2d_apply_impulse(world, id, impulse),
                    prior_apply_impulse(twin.world, id, to_vec(impulse)));
}

bool both_set_body(aabb2d_world *world, aabb2d_id id, const aabb2d_body_desc *body) {
    const prior_body_desc copy = to_body(*body);
    begin_edit("set_body", id);
    return end_edit(world, id, aabb2d_set_body(world, id, body), prior_set_body(twin.world, id, &copy));
}

bool both_set_gravity(aabb2d_world *world, aabb2d_vec gravity) {
    begin_edit("set_gravity", 0);
    return end_edit(world, 0, aabb2d_set_gravity(world, gravity), prior_set_gravity(twin.world, to_vec(gravity)));
}
