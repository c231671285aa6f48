#include "inventory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 256 };

static char text[65536];
static size_t length;

static void say(const char *words) {
    if (length + strlen(words) >= sizeof text) abort();
    memcpy(text + length, words, strlen(words) + 1);
    length += strlen(words);
}

static void number(const char *name, double value) {
    char words[80];
    (void)snprintf(words, sizeof words, " %s=%.9g", name, value);
    if (value != 0) say(words);
}

static void bits(const char *name, uint64_t value) {
    char words[80];
    (void)snprintf(words, sizeof words, " %s=0x%" PRIx64, name, value);
    if (value != 0) say(words);
}

static void pair(const char *name, aabb2d_vec value) {
    char words[80];
    (void)snprintf(words, sizeof words, " %s=%.9g,%.9g", name, (double)value.x + 0, (double)value.y + 0);
    if (value.x != 0 || value.y != 0) say(words);
}

#define NUMBER(record, field) number(#field, (record)->field)
#define BITS(record, field) bits(#field, (record)->field)
#define PAIR(record, field) pair(#field, (record)->field)

static void say_material(const aabb2d_material *material) {
    NUMBER(material, friction), NUMBER(material, bounce), PAIR(material, surface_velocity), NUMBER(material, kick);
}

static void say_collider(const aabb2d_world *world, aabb2d_id id) {
    aabb2d_collider_desc desc = {0};
    aabb2d_tilemap_desc map = {0};
    const aabb2d_collider_desc *it = &desc;
    aabb2d_get(world, id, &desc);
    aabb2d_get_tilemap(world, id, &map);
    say("collider");
    bits("id", id), NUMBER(it, kind), PAIR(it, position), NUMBER(it, angle), bits("parent", aabb2d_parent(world, id));
    NUMBER(&it->shape, type), NUMBER(&it->shape, radius);
    for (int i = 0; i < desc.shape.count && !map.columns; i += desc.shape.type == AABB2D_SHAPE_BOX ? 2 : 1)
        pair("point", desc.shape.points[i]);
    BITS(it, layer), BITS(it, ignore), NUMBER(it, group), NUMBER(it, tag), BITS(it, user), PAIR(it, one_way);
    NUMBER(it, is_trigger), NUMBER(it, reports_touches), NUMBER(it, is_disabled), NUMBER(it, is_hollow);
    NUMBER(it, yield_mass), say_material(&desc.material);
    if (desc.kind == AABB2D_KIND_BODY) {
        PAIR(&it->body, velocity), NUMBER(&it->body, mass), NUMBER(&it->body, gravity_scale),
            NUMBER(&it->body, damping);
        number("is_asleep", aabb2d_is_asleep(world, id));
    }
    NUMBER(&map, cell_bits), NUMBER(&map, columns), NUMBER(&map, rows), PAIR(&map, tile_size), NUMBER(&map, row_stride);
    NUMBER(&map, cell_stride), NUMBER(&map, tile_count), NUMBER(&map, merges_contacts), NUMBER(&map, smoothing);
    say("\n");
}

static void say_events(const char *name, const aabb2d_event *events, int count) {
    for (const aabb2d_event *it = events; count-- > 0; it++) {
        say(name);
        NUMBER(it, type), BITS(it, a), BITS(it, b), NUMBER(it, a_tag), NUMBER(it, b_tag), BITS(it, a_user),
            BITS(it, b_user);
        NUMBER(it, cell_x), NUMBER(it, cell_y), BITS(it, cell_value);
        PAIR(it, normal), PAIR(it, point), NUMBER(it, speed), NUMBER(it, time);
        say("\n");
    }
}

const char *inventory_of_world(const aabb2d_world *world) {
    static aabb2d_id ids[MOST_LISTED];
    static aabb2d_event contacts[MOST_LISTED];
    int count = aabb2d_colliders(world, ids, MOST_LISTED, NULL);
    length = 0;
    say("world");
    number("colliders", count), number("dropped_contacts", aabb2d_world_stats(world).dropped_contacts);
    say("\n");
    for (int i = 0; i < count; i++) say_collider(world, ids[i]);
    say_events("contact", contacts, aabb2d_contacts(world, 0, contacts, MOST_LISTED, NULL));
    const aabb2d_event *events = aabb2d_events(world, &count);
    say_events("event", events, count);
    return text;
}

static void say_side(const char *name, bool is_touched, aabb2d_vec velocity, const aabb2d_hit *hit,
                     const aabb2d_impact *impact) {
    say(name);
    number("is_touched", is_touched), pair("velocity", velocity);
    BITS(hit, id), NUMBER(hit, time), PAIR(hit, normal), PAIR(hit, point), NUMBER(hit, cell_x), NUMBER(hit, cell_y);
    BITS(hit, cell_value), say_material(&hit->material), NUMBER(hit, response), NUMBER(hit, starts_inside),
        NUMBER(hit, is_crushed);
    BITS(impact, item.id), NUMBER(impact, item.cell_x), NUMBER(impact, item.cell_y), BITS(impact, item.cell_value);
    pair("impact", impact->normal), NUMBER(impact, speed);
    say("\n");
}

const char *inventory_of_character(const aabb2d_character *it) {
    length = 0;
    say("character");
    BITS(it, id), PAIR(it, velocity), PAIR(it, up), NUMBER(it, max_slope_degrees), NUMBER(it, step_height);
    NUMBER(it, corner_slip), NUMBER(it, ground_snap), NUMBER(it, max_depenetration), BITS(it, push_layers),
        BITS(it, slip_ways);
    NUMBER(it, carries_riders), NUMBER(it, keeps_surface_speed), NUMBER(it, inherits_floor_velocity);
    NUMBER(it, is_whole_pixel), NUMBER(it, drops_through), NUMBER(it, clings), NUMBER(it, is_top_down);
    NUMBER(it, just_landed), NUMBER(it, is_stuck), NUMBER(it, was_crushed), PAIR(it, real_velocity),
        PAIR(it, remainder);
    NUMBER(it, air_time), NUMBER(it, hit_count);
    say("\n");
    say_side("floor", it->on_floor, it->floor_velocity, &it->floor_hit, &it->floor_impact);
    say_side("wall", it->on_wall, it->wall_velocity, &it->wall_hit, &it->wall_impact);
    say_side("ceiling", it->on_ceiling, it->ceiling_velocity, &it->ceiling_hit, &it->ceiling_impact);
    return text;
}
