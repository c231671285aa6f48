/* Compares the world with the session's plain list of things, by brute force. */
#include "../support/oracle.h"
#include "session.h"

#include <math.h>

const thing *find_thing(const session *s, aabb2d_id id) {
    for (int i = 0; i < s->count; i++) {
        if (s->things[i].id == id) return &s->things[i];
    }
    return NULL;
}

bool same_vec(aabb2d_vec a, aabb2d_vec b) { return a.x == b.x && a.y == b.y; }

static bool is_in_range(aabb2d_vec v) {
    return fabsf(v.x) <= AABB2D_MAX_COORDINATE && fabsf(v.y) <= AABB2D_MAX_COORDINATE;
}

static bool overlap(aabb2d_box a, aabb2d_box b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

static uint32_t layer_of(const thing *t) { return t->desc.layer ? t->desc.layer : 1; }

static long double rounding_margin(aabb2d_box box) {
    return 1e-6L * fmaxf(fmaxf(-box.min.x, box.max.x), fmaxf(-box.min.y, box.max.y)) + 1e-30L;
}

static aabb2d_box with_position(aabb2d_box box, const thing *t) {
    return aabb2d_box_union(box, (aabb2d_box){t->desc.position, t->desc.position});
}

/* For the oracle, which reads only the points and the radius. */
static aabb2d_shape turned_shape_of(const thing *t) {
    const aabb2d_vec way = aabb2d_direction(t->desc.angle);
    aabb2d_shape shape = t->desc.shape;
    for (int i = 0; i < shape.count && t->desc.angle != 0; i++) {
        const double x = shape.points[i].x, y = shape.points[i].y;
        shape.points[i] = (aabb2d_vec){(float)(x * way.x - y * way.y), (float)(x * way.y + y * way.x)};
    }
    return shape;
}

static void check_turned_bounds(const thing *t, aabb2d_box bounds) {
    const aabb2d_shape shape = turned_shape_of(t);
    const oracle_box own = oracle_bounds(&shape, t->desc.position);
    const long double margin = 2 * rounding_margin(with_position(bounds, t));
    CHECK(fabsl(bounds.min.x - own.min.x) <= margin && fabsl(bounds.min.y - own.min.y) <= margin);
    CHECK(fabsl(bounds.max.x - own.max.x) <= margin && fabsl(bounds.max.y - own.max.y) <= margin);
}

static void check_thing(const session *s, const thing *t) {
    const aabb2d_collider_desc *expected = &t->desc;
    aabb2d_collider_desc got;
    CHECK(aabb2d_exists(s->world, t->id) && aabb2d_get(s->world, t->id, &got));
    CHECK(same_vec(aabb2d_position(s->world, t->id), expected->position) && is_in_range(got.position));
    CHECK(aabb2d_tag(s->world, t->id) == expected->tag && aabb2d_user(s->world, t->id) == expected->user);
    CHECK(got.kind == expected->kind && got.is_trigger == expected->is_trigger &&
          got.is_disabled == expected->is_disabled);
    CHECK(got.layer == layer_of(t) && got.ignore == expected->ignore && got.group == expected->group);
    CHECK(got.material.friction == expected->material.friction && got.material.bounce == expected->material.bounce);
    CHECK(got.material.kick == expected->material.kick &&
          same_vec(got.material.surface_velocity, expected->material.surface_velocity));
    CHECK(got.yield_mass == (got.kind == AABB2D_KIND_ACTOR ? expected->yield_mass : 0));
    CHECK(got.angle == expected->angle && aabb2d_angle(s->world, t->id) == got.angle);
    CHECK(aabb2d_parent(s->world, t->id) == t->parent);
    CHECK(same_vec(got.one_way, (aabb2d_vec){0, 0}) == same_vec(expected->one_way, (aabb2d_vec){0, 0}));
    if (got.kind == AABB2D_KIND_BODY) CHECK(is_in_range(aabb2d_velocity(s->world, t->id)));
    if (t->map || t->is_outline) return;
    CHECK(got.shape.type == expected->shape.type && got.shape.radius == expected->shape.radius);
    for (int i = 0; i < expected->shape.count; i++) CHECK(same_vec(got.shape.points[i], expected->shape.points[i]));
    const aabb2d_box bounds = aabb2d_bounds(s->world, t->id), own = aabb2d_shape_bounds(&got.shape, got.position);
    if (got.angle == 0) CHECK(same_vec(bounds.min, own.min) && same_vec(bounds.max, own.max));
    if (got.angle != 0) check_turned_bounds(t, bounds);
}

void check_things(const session *s) {
    aabb2d_id ids[MAX_THINGS];
    CHECK(aabb2d_colliders(s->world, ids, MAX_THINGS, NULL) == s->count);
    CHECK(aabb2d_world_stats(s->world).colliders.used == s->count && !aabb2d_exists(s->world, s->stale));
    for (int i = 0; i < s->count; i++) {
        CHECK(find_thing(s, ids[i]) != NULL);
        check_thing(s, &s->things[i]);
    }
}

/* ---- Pairs ---- */

static bool is_static(const thing *t) { return t->desc.kind == AABB2D_KIND_STATIC && !t->parent; }

static bool may_meet(const session *s, const thing *a, const thing *b) {
    if (a->desc.is_disabled || b->desc.is_disabled) return false;
    if ((is_static(a) && is_static(b)) || root_of(s, a) == root_of(s, b)) return false;
    return (layer_of(a) & ~b->desc.ignore) && (layer_of(b) & ~a->desc.ignore) &&
           !(a->desc.group && a->desc.group == b->desc.group);
}

void check_pairs(const session *s, aabb2d_world *world) {
    static aabb2d_pair pairs[MAX_THINGS * MAX_THINGS];
    bool is_listed[MAX_THINGS][MAX_THINGS] = {{false}};
    aabb2d_box bounds[MAX_THINGS];
    const int count = aabb2d_pairs(world, pairs, MAX_THINGS * MAX_THINGS, NULL);
    for (int i = 0; i < count; i++) {
        const thing *a = find_thing(s, pairs[i].a), *b = find_thing(s, pairs[i].b);
        CHECK(a && b && a->id < b->id && !is_listed[a - s->things][b - s->things]);
        is_listed[a - s->things][b - s->things] = is_listed[b - s->things][a - s->things] = true;
    }
    for (int i = 0; i < s->count; i++) {
        bounds[i] = aabb2d_bounds(world, s->things[i].id);
        for (int k = 0; k < i; k++) {
            const thing *a = &s->things[i], *b = &s->things[k];
            CHECK(is_listed[i][k] == (!a->map && !b->map && may_meet(s, a, b) && overlap(bounds[i], bounds[k])));
        }
    }
}

/* ---- Box queries ---- */

static int times_listed(const aabb2d_item *items, int count, aabb2d_id id, int x, int y) {
    int times = 0;
    for (int i = 0; i < count; i++) times += items[i].id == id && items[i].cell_x == x && items[i].cell_y == y;
    return times;
}

static void check_cells(const thing *t, aabb2d_box box, const aabb2d_item *items, int count) {
    const aabb2d_tilemap_desc *desc = &t->map->desc;
    const aabb2d_vec at = t->desc.position, size = desc->tile_size;
    for (int i = 0; i < desc->columns * desc->rows; i++) {
        const int x = i % desc->columns, y = i / desc->columns, times = times_listed(items, count, t->id, x, y);
        const uint32_t value = t->map->values[y][x], index = value & 0x0FFFFFFFu;
        const int32_t type = !desc->tiles                         ? value != 0
                             : index < (uint32_t)desc->tile_count ? desc->tiles[index].type
                                                                  : AABB2D_TILE_EMPTY;
        const aabb2d_box cell = {{at.x + (float)x * size.x, at.y + (float)y * size.y},
                                 {at.x + (float)(x + 1) * size.x, at.y + (float)(y + 1) * size.y}};
        CHECK(type >= AABB2D_TILE_POLYGON ? times <= 1 : times == (type == AABB2D_TILE_FULL && overlap(cell, box)));
    }
}

/* Shapes other than boxes are judged only where rounding cannot decide. */
static void check_true_shape(const thing *t, aabb2d_box bounds, aabb2d_box box, bool is_listed) {
    const aabb2d_shape probe = {
        AABB2D_SHAPE_BOX, 4, 0, {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
    const aabb2d_shape shape = turned_shape_of(t);
    const long double distance = oracle_distance(&probe, (aabb2d_vec){0, 0}, &shape, t->desc.position);
    const long double margin = rounding_margin(with_position(aabb2d_box_union(bounds, box), t));
    CHECK(is_listed ? distance < margin : distance > -margin);
}

void check_box_query(const session *s, aabb2d_box box) {
    enum { CAPACITY = MAX_THINGS * MAX_SIDE * MAX_SIDE };
    static aabb2d_item items[CAPACITY];
    clear_refusals();
    const int count =
        aabb2d_query_box(s->world, box, &(aabb2d_filter){.includes_triggers = true}, items, CAPACITY, NULL);
    if (refusal_count() > 0) {
        CHECK(count == 0 &&
              !(is_in_range(box.min) && is_in_range(box.max) && box.min.x <= box.max.x && box.min.y <= box.max.y));
        return;
    }
    for (int i = 0; i < count; i++) CHECK(find_thing(s, items[i].id) && !find_thing(s, items[i].id)->desc.is_disabled);
    for (const thing *t = s->things; t < s->things + s->count; t++) {
        const aabb2d_box bounds = aabb2d_bounds(s->world, t->id);
        const int times = times_listed(items, count, t->id, 0, 0);
        if (t->desc.is_disabled) continue;
        if (t->map) {
            check_cells(t, box, items, count);
        } else if (t->is_outline) {
            CHECK(times <= aabb2d_box_touches(bounds, box));
        } else if (t->desc.shape.type == AABB2D_SHAPE_BOX && t->desc.angle == 0) {
            CHECK(times == overlap(bounds, box));
        } else if (times > 0 || overlap(bounds, box)) {
            CHECK(times <= 1);
            check_true_shape(t, bounds, box, times == 1);
        }
    }
}

/* ---- Events ---- */

static int find_open(const session *s, const aabb2d_event *event) {
    for (int i = 0; i < s->open_count; i++) {
        const aabb2d_event *open = &s->open[i];
        if (open->a == event->a && open->b == event->b && open->cell_x == event->cell_x &&
            open->cell_y == event->cell_y && open->cell_value == event->cell_value)
            return i;
    }
    return -1;
}

static bool is_open_between(const session *s, aabb2d_id a, aabb2d_id b) {
    for (int i = 0; i < s->open_count; i++) {
        if ((s->open[i].a == a && s->open[i].b == b) || (s->open[i].a == b && s->open[i].b == a)) return true;
    }
    return false;
}

/* Two plain shapes that are clearly apart have no contact, and two that clearly overlap have one if they ask. */
static void check_contact(const session *s, const thing *a, const thing *b, bool has_dropped) {
    const aabb2d_box a_box = aabb2d_bounds(s->world, a->id), b_box = aabb2d_bounds(s->world, b->id);
    const bool is_open = is_open_between(s, a->id, b->id);
    const bool asks = a->desc.is_trigger || b->desc.is_trigger || a->desc.reports_touches || b->desc.reports_touches;
    if (a->map || b->map) return; /* a tile has its own layer and trigger flag */
    CHECK(!is_open || (asks && may_meet(s, a, b)));
    if (!asks || !may_meet(s, a, b) || a->is_outline || b->is_outline) return;
    if (!is_open && (has_dropped || !overlap(a_box, b_box))) return;
    const aabb2d_shape a_shape = turned_shape_of(a), b_shape = turned_shape_of(b);
    const long double distance = oracle_distance(&a_shape, a->desc.position, &b_shape, b->desc.position);
    const long double margin =
        8 * (oracle_tolerance(&a_shape, a->desc.position) + oracle_tolerance(&b_shape, b->desc.position)) +
        rounding_margin(aabb2d_box_union(a_box, b_box));
    const bool are_solid =
        !a->desc.is_trigger && !b->desc.is_trigger; /* then a true height may touch what is shown apart */
    const int hidden = are_solid ? a->character.is_whole_pixel + b->character.is_whole_pixel : 0;
    CHECK(is_open ? distance < margin + hidden : distance > -margin);
}

/* `enter` is the ENTER of an EXIT, and otherwise the event itself. */
static void check_meeting(session *s, const aabb2d_event *event, const aabb2d_event *enter) {
    CHECK(event->speed >= 0 && event->time >= 0 && event->time <= 1);
    CHECK(same_vec(event->point, enter->point) && event->speed == enter->speed && event->time == enter->time);
    note_vec(s, event->normal);
    note_vec(s, event->point);
    note_float(s, event->speed);
    note_float(s, event->time);
}

/* Call it once after each update. */
void check_events(session *s) {
    static aabb2d_event contacts[MAX_OPEN];
    int count = 0;
    const aabb2d_event *events = aabb2d_events(s->world, &count);
    for (int i = 0; i < count; i++) {
        const int at = find_open(s, &events[i]);
        CHECK(events[i].type == (at < 0 ? AABB2D_EVENT_ENTER : AABB2D_EVENT_EXIT) && s->open_count < MAX_OPEN);
        check_meeting(s, &events[i], at < 0 ? &events[i] : &s->open[at]);
        if (at < 0) s->open[s->open_count++] = events[i];
        if (at >= 0) s->open[at] = s->open[--s->open_count];
        note_int(s, (int64_t)((uint64_t)events[i].a << 32 ^ events[i].b ^ events[i].a_user ^ events[i].b_tag));
    }
    CHECK(aabb2d_contacts(s->world, 0, contacts, MAX_OPEN, NULL) == s->open_count);
    for (int i = 0; i < s->open_count; i++) {
        const thing *a = find_thing(s, contacts[i].a), *b = find_thing(s, contacts[i].b);
        CHECK(find_open(s, &contacts[i]) >= 0 && a && b && a != b && !a->desc.is_disabled && !b->desc.is_disabled);
    }
    const aabb2d_stats stats = aabb2d_world_stats(s->world);
    for (int i = 0; i < s->count && stats.contacts.capacity > 0; i++) {
        for (int k = 0; k < i; k++) check_contact(s, &s->things[i], &s->things[k], stats.dropped_contacts > 0);
    }
}

/* ---- Staying out of walls ---- */

static bool accept_level(const aabb2d_world *world, const aabb2d_item *item, void *context) {
    (void)world;
    return is_static(find_thing(context, item->id));
}

/* False too for movers of a shape, size or place that the manual's guarantees do not cover. Far from the origin
   the tolerance varies from place to place, so what is clear here may not be clear there. */
static bool is_covered(const session *s, const thing *t) {
    const aabb2d_shape *shape = &t->desc.shape;
    const bool is_upright = shape->type == AABB2D_SHAPE_CAPSULE && shape->points[0].x == shape->points[1].x;
    if (t->desc.kind < AABB2D_KIND_ACTOR || t->desc.is_disabled || t->parent || t->desc.angle != 0) return false;
    if (shape->type != AABB2D_SHAPE_BOX && shape->type != AABB2D_SHAPE_CIRCLE && !is_upright) return false;
    const aabb2d_box bounds = aabb2d_bounds(s->world, t->id);
    const float size = fminf(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y), reach = 1000 * size;
    const aabb2d_box range = {{-reach, -reach}, {reach, reach}};
    return size >= 0.01f && size <= 1000 && aabb2d_box_contains(range, bounds) &&
           aabb2d_box_contains_point(range, t->desc.position);
}

clearance clearance_of(session *s, const thing *t) {
    if (!is_covered(s, t)) return NOT_COVERED;
    return aabb2d_fits(s->world, t->id, NULL, t->desc.position, &(aabb2d_filter){.accept = accept_level, .context = s})
               ? CLEAR
               : IN_A_WALL;
}
