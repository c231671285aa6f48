#include "twin.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

twin_state twin;

void clear_twin(void) {
    while (twin.record_count > 0) remove_record(twin.records[0].id);
    free(twin.world);
    twin.world = NULL;
    twin.dispute_count = 0;
}

void end_change(bool is_alike) {
    end_call();
    if (is_alike) return;
    clear_twin();
    abandon_run();
}

record *find_record(aabb2d_id id) {
    for (int i = 0; i < twin.record_count; i++) {
        if (twin.records[i].id == id) return &twin.records[i];
    }
    return NULL;
}

record *add_record(aabb2d_id id, int32_t collider_kind) {
    insist(twin.record_count < MAX_RECORDS, "raise MAX_RECORDS");
    twin.records[twin.record_count] = (record){.id = id, .kind = collider_kind};
    return &twin.records[twin.record_count++];
}

void remove_record(aabb2d_id id) {
    record *gone = find_record(id);
    if (!gone) return;
    free(gone->prior_tiles);
    *gone = twin.records[--twin.record_count];
}

/* ---- Beginning a call ---- */

static void print_item(const aabb2d_world *world, aabb2d_item item) {
    aabb2d_collider_desc desc;
    if (!aabb2d_get(world, item.id, &desc)) return;
    printf("  near: id %u, kind %d%s, layer %#x, one_way (%g, %g), at (%.9g, %.9g),", item.id, desc.kind,
           desc.is_trigger ? " trigger" : "", desc.layer, desc.one_way.x, desc.one_way.y, desc.position.x,
           desc.position.y);
    if (item.cell_value) {
        printf(" cell (%d, %d), value %#x\n", item.cell_x, item.cell_y, item.cell_value);
        return;
    }
    printf(" radius %.9g, points", desc.shape.radius);
    for (int i = 0; i < desc.shape.count; i++) printf(" (%.9g, %.9g)", desc.shape.points[i].x, desc.shape.points[i].y);
    printf("\n");
}

static void print_surroundings(const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec position,
                               aabb2d_vec delta) {
    aabb2d_item items[MAX_HITS];
    const aabb2d_box start = shape ? aabb2d_shape_bounds(shape, position) : (aabb2d_box){position, position};
    const float room = (start.max.x - start.min.x + start.max.y - start.min.y + fabsf(delta.x) + fabsf(delta.y)) / 8;
    const aabb2d_box region = {{start.min.x + fminf(delta.x, 0) - room, start.min.y + fminf(delta.y, 0) - room},
                               {start.max.x + fmaxf(delta.x, 0) + room, start.max.y + fmaxf(delta.y, 0) + room}};
    const int count =
        aabb2d_query_box(world, region, &(aabb2d_filter){.includes_triggers = true}, items, MAX_HITS, NULL);
    for (int i = 0; i < count; i++) print_item(world, items[i]);
    forget_refusals();
}

margins begin_in_world(const char *name, const aabb2d_world *world, const aabb2d_shape *shape, aabb2d_vec position,
                       aabb2d_vec delta) {
    const margins within = begin_sweep(name, shape, position, delta);
    if (is_call_watched()) print_surroundings(world, shape, position, delta);
    return within;
}

margins begin_for_collider(const char *name, const aabb2d_world *world, aabb2d_id id, aabb2d_vec delta) {
    aabb2d_collider_desc desc = {0};
    const bool is_live = aabb2d_exists(world, id) && aabb2d_get(world, id, &desc);
    const margins within = begin_in_world(name, world, is_live ? &desc.shape : NULL, desc.position, delta);
    given("id", id);
    return within;
}

/* ---- Keeping in step ---- */

static bool are_equal(aabb2d_vec now, prior_vec was) { return now.x == was.x && now.y == was.y; }

static margins margins_of(const aabb2d_world *world, aabb2d_id id) {
    aabb2d_collider_desc desc = {0};
    aabb2d_get(world, id, &desc);
    return margins_for(&desc.shape, desc.position, (aabb2d_vec){0, 0});
}

static bool match_position(const aabb2d_world *world, kind of, aabb2d_id id, bool is_compared) {
    const aabb2d_vec now = aabb2d_position(world, id);
    const prior_vec was = prior_position(twin.world, id);
    if (is_compared) give_verdict(of, IDENTICAL);
    if (are_equal(now, was)) return true;
    prior_force_position(twin.world, id, to_vec(now));
    return !is_compared || expect_vec(of, "position", now, was, margins_of(world, id).length);
}

static bool match_body(aabb2d_world *world, kind of, aabb2d_id id, float dt) {
    const aabb2d_vec now = aabb2d_velocity(world, id);
    const prior_vec was = prior_velocity(twin.world, id);
    bool is_alike = expect_int(SLEEP, "asleep", aabb2d_is_asleep(world, id), prior_is_asleep(twin.world, id));
    if (!is_alike) { /* nothing puts a body to sleep, so both wake */
        aabb2d_set_velocity(world, id, now);
        prior_set_velocity(twin.world, id, to_vec(now));
    }
    if (are_equal(now, was)) return is_alike;
    const margins within = margins_of(world, id);
    is_alike &=
        expect_vec(of, "velocity", now, was, (dt > 0 ? within.length / dt : 0) + within.angle * hypotf(now.x, now.y));
    prior_force_velocity(twin.world, id, to_vec(now));
    return is_alike;
}

void resynchronise(aabb2d_world *world, kind of, aabb2d_id mover, float dt) {
    for (record *r = twin.records; twin.world && r < twin.records + twin.record_count; r++) {
        if (r->kind == AABB2D_KIND_STATIC) continue;
        if (r->id == mover && worst_verdict() == DIFFERENT) r->has_strayed = true;
        bool is_alike = match_position(world, of, r->id, r->id != mover);
        if (r->kind == AABB2D_KIND_BODY) is_alike &= match_body(world, of, r->id, dt);
        if (is_alike) continue;
        r->has_strayed = true;
        explain("      of id %u\n", r->id);
    }
}
