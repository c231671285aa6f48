/* Random adds, moves, edits and removals, with the event stream compared against a brute-force model.
   Everything is a box on whole numbers, so the model is exact and needs no tolerance. */
#include "fixture.h"
#include "random.h"

#include <stdlib.h>
#include <string.h>

enum { THINGS = 14, SIDE = 6, CELL = 8, PARTS = THINGS + SIDE * SIDE, MAX_EVENTS = 2048 };
enum { EMPTY, SOLID, WATER, LAVA };

/* A collider, or a cell of the tilemap. */
typedef struct part {
    aabb2d_item item; /* its id is 0 when there is nothing */
    int x, y, width, height;
    int32_t kind;
    uint32_t layer, ignore, group;
    bool is_trigger, reports_touches, is_disabled, is_cell;
} part;

typedef struct event_list {
    aabb2d_event events[MAX_EVENTS];
    int count;
} event_list;

typedef struct model {
    rng random;
    aabb2d_world *world;
    aabb2d_id map;
    uint8_t cells[SIDE * SIDE];
    part parts[PARTS];
    event_list open;  /* after the last update */
    event_list swept; /* met by a move since then */
} model;

static int compare_events(const void *left, const void *right) {
    const aabb2d_event *a = left, *b = right;
    const int64_t differences[] = {(int64_t)a->a - b->a, (int64_t)a->b - b->b, a->cell_y - b->cell_y,
                                   a->cell_x - b->cell_x, (int64_t)a->cell_value - b->cell_value};
    for (int i = 0; i < 5; i++) {
        if (differences[i] != 0) return differences[i] < 0 ? -1 : 1;
    }
    return 0;
}

static bool lists(const event_list *list, const aabb2d_event *event) {
    for (int i = 0; i < list->count; i++) {
        if (compare_events(&list->events[i], event) == 0) return true;
    }
    return false;
}

static void note_contact(event_list *list, const part *p, const part *q) {
    const bool is_p_first = p->is_trigger != q->is_trigger ? q->is_trigger
                            : p->is_cell != q->is_cell     ? q->is_cell
                                                           : p->item.id < q->item.id;
    const aabb2d_item cell = p->is_cell ? p->item : q->item;
    const aabb2d_event event = {.a = (is_p_first ? p : q)->item.id,
                                .b = (is_p_first ? q : p)->item.id,
                                .cell_x = cell.cell_x,
                                .cell_y = cell.cell_y,
                                .cell_value = cell.cell_value};
    if (!lists(list, &event)) list->events[list->count++] = event;
}

static bool may_meet(const part *p, const part *q) {
    if (p == q || !p->item.id || !q->item.id || p->is_disabled || q->is_disabled) return false;
    if (p->kind == AABB2D_KIND_STATIC && q->kind == AABB2D_KIND_STATIC) return false;
    return (p->layer & ~q->ignore) && (q->layer & ~p->ignore) && !(p->group && p->group == q->group);
}

/* How deep two boxes overlap on their shallower axis; 0 when they touch. */
static int depth_between(const part *p, const part *q) {
    const int depths[] = {p->x + p->width - q->x, q->x + q->width - p->x, p->y + p->height - q->y,
                          q->y + q->height - p->y};
    int least = depths[0];
    for (int i = 1; i < 4; i++) least = depths[i] < least ? depths[i] : least;
    return least;
}

static bool are_in_contact(const part *p, const part *q) {
    if (!may_meet(p, q)) return false;
    if (p->is_trigger || q->is_trigger) return depth_between(p, q) > 0;
    return (p->reports_touches || q->reports_touches) && depth_between(p, q) >= 0;
}

/* The swept box is a hexagon: its bounds, less the two corners that lie off the path. */
static bool path_overlaps(const part *p, int dx, int dy, const part *q) {
    const part bounds = {.x = p->x + (dx < 0 ? dx : 0),
                         .y = p->y + (dy < 0 ? dy : 0),
                         .width = p->width + abs(dx),
                         .height = p->height + abs(dy)};
    const int offset_x = 2 * (q->x - p->x) + q->width - p->width, offset_y = 2 * (q->y - p->y) + q->height - p->height;
    const int reach = abs(dy) * (p->width + q->width) + abs(dx) * (p->height + q->height);
    return depth_between(&bounds, q) > 0 && (reach == 0 || abs(offset_x * dy - offset_y * dx) < reach);
}

static void pick_place(model *m, part *p) {
    p->x = rng_int(&m->random, -8, SIDE * CELL);
    p->y = rng_int(&m->random, -8, SIDE * CELL);
}

static aabb2d_shape pick_shape(model *m, part *p) {
    p->width = rng_int(&m->random, 1, 14);
    p->height = rng_int(&m->random, 1, 14);
    return aabb2d_shape_rect(0, 0, (float)p->width, (float)p->height);
}

static void pick_filter(model *m, part *p) {
    p->layer = (uint32_t)rng_int(&m->random, 1, 3);
    p->ignore = rng_one_in(&m->random, 3) ? (uint32_t)rng_int(&m->random, 1, 2) : 0;
    p->group = rng_one_in(&m->random, 4);
}

static void add_thing(model *m, part *p) {
    *p = (part){.kind = rng_one_in(&m->random, 4) ? AABB2D_KIND_STATIC : AABB2D_KIND_ACTOR};
    p->is_trigger = rng_one_in(&m->random, 3);
    p->reports_touches = rng_one_in(&m->random, 3);
    pick_place(m, p);
    pick_filter(m, p);
    const aabb2d_shape shape = pick_shape(m, p);
    p->item.id = aabb2d_add(m->world, &(aabb2d_collider_desc){.kind = p->kind,
                                                              .shape = shape,
                                                              .position = {(float)p->x, (float)p->y},
                                                              .layer = p->layer,
                                                              .ignore = p->ignore,
                                                              .group = p->group,
                                                              .is_trigger = p->is_trigger,
                                                              .reports_touches = p->reports_touches});
}

static void edit_cell(model *m) {
    const int x = rng_int(&m->random, 0, SIDE - 1);
    const int y = rng_int(&m->random, 0, SIDE - 1);
    const uint8_t value = rng_one_in(&m->random, 3) ? (uint8_t)rng_int(&m->random, SOLID, LAVA) : EMPTY;
    m->cells[y * SIDE + x] = value;
    m->parts[THINGS + y * SIDE + x] = (part){.item = {value ? m->map : 0, x, y, value},
                                             .x = x * CELL,
                                             .y = y * CELL,
                                             .width = CELL,
                                             .height = CELL,
                                             .layer = 1,
                                             .is_trigger = value >= WATER,
                                             .is_cell = true};
}

/* Either in any direction and through everything, or along one axis until something stops it. */
static void move_thing(model *m, part *p) {
    aabb2d_hit hits[PARTS];
    aabb2d_move_desc desc = {.hits = hits, .hit_capacity = PARTS};
    part goal;
    pick_place(m, &goal);
    if (rng_one_in(&m->random, 3) || !aabb2d_fits(m->world, p->item.id, NULL, vec((float)p->x, (float)p->y), NULL)) {
        desc.response = AABB2D_RESPONSE_IGNORE;
    } else if (rng_one_in(&m->random, 2)) {
        goal.x = p->x;
    } else {
        goal.y = p->y;
    }
    const aabb2d_move_result result =
        aabb2d_move(m->world, p->item.id, vec((float)(goal.x - p->x), (float)(goal.y - p->y)), &desc);
    const int dx = (int)result.position.x - p->x, dy = (int)result.position.y - p->y;
    for (const part *q = m->parts; q < m->parts + PARTS; q++) {
        if (!may_meet(p, q)) continue;
        if ((p->is_trigger || q->is_trigger) && path_overlaps(p, dx, dy, q)) note_contact(&m->swept, p, q);
        for (int i = 0; i < result.listed_count && (p->reports_touches || q->reports_touches); i++) {
            const bool is_hit =
                hits[i].id == q->item.id && hits[i].cell_x == q->item.cell_x && hits[i].cell_y == q->item.cell_y;
            if (is_hit) note_contact(&m->swept, p, q);
        }
    }
    p->x += dx;
    p->y += dy;
}

static void change_something(model *m) {
    part *p = &m->parts[rng_int(&m->random, 0, THINGS - 1)];
    const int choice = rng_int(&m->random, 0, 11);
    if (!p->item.id) {
        add_thing(m, p);
    } else if (choice == 0) {
        aabb2d_remove(m->world, p->item.id);
        p->item.id = 0;
    } else if (choice == 1) {
        pick_place(m, p);
        aabb2d_set_position(m->world, p->item.id, vec((float)p->x, (float)p->y));
    } else if (choice == 2) {
        const aabb2d_shape shape = pick_shape(m, p);
        aabb2d_set_shape(m->world, p->item.id, &shape);
    } else if (choice == 3) {
        pick_filter(m, p);
        aabb2d_set_filter(m->world, p->item.id, p->layer, p->ignore, p->group);
    } else if (choice == 4 || p->is_disabled) {
        p->is_disabled = !p->is_disabled;
        aabb2d_set_enabled(m->world, p->item.id, !p->is_disabled);
    } else if (choice <= 6 || p->kind == AABB2D_KIND_STATIC) {
        edit_cell(m);
    } else {
        move_thing(m, p);
    }
}

/* Appends one run of events: those of `from` that are in neither of the other lists. */
static void append_run(event_list *out, int32_t type, const event_list *from, const event_list *not_in,
                       const event_list *nor_in) {
    const int start = out->count;
    for (int i = 0; i < from->count; i++) {
        if (lists(not_in, &from->events[i]) || lists(nor_in, &from->events[i])) continue;
        out->events[out->count] = from->events[i];
        out->events[out->count++].type = type;
    }
    qsort(out->events + start, (size_t)(out->count - start), sizeof *out->events, compare_events);
}

TEST events_match(const event_list *expected, const aabb2d_event *got, int count) {
    ASSERT_EQ_FMT(expected->count, count, "%d");
    for (int i = 0; i < count; i++)
        ASSERT(expected->events[i].type == got[i].type && compare_events(&expected->events[i], &got[i]) == 0);
    PASS();
}

TEST update_matches(model *m) {
    static const event_list none;
    static event_list now, expected, listed;
    now.count = expected.count = 0;
    for (const part *p = m->parts; p < m->parts + THINGS; p++) {
        for (const part *q = p + 1; q < m->parts + PARTS; q++) {
            if (!are_in_contact(p, q)) continue;
            note_contact(&now, p, q);
            note_contact(&m->swept, p, q);
        }
    }
    append_run(&expected, AABB2D_EVENT_EXIT, &m->open, &now, &none);
    append_run(&expected, AABB2D_EVENT_ENTER, &m->swept, &m->open, &none);
    append_run(&expected, AABB2D_EVENT_EXIT, &m->swept, &m->open, &now);
    m->open.count = m->swept.count = 0;
    append_run(&m->open, AABB2D_EVENT_ENTER, &now, &none, &none);

    int count = 0;
    aabb2d_update(m->world, 1.0f / 60);
    const aabb2d_event *events = aabb2d_events(m->world, &count);
    CHECK_CALL(events_match(&expected, events, count));
    CHECK_CALL(events_match(&m->open, listed.events, aabb2d_contacts(m->world, 0, listed.events, MAX_EVENTS, NULL)));
    ASSERT_EQ(0, refusal_count());
    PASS();
}

static model *start_model(uint64_t seed, int32_t max_contacts) {
    static const aabb2d_tile tiles[] = {[SOLID] = {.type = AABB2D_TILE_FULL},
                                        [WATER] = {.type = AABB2D_TILE_FULL, .is_trigger = true},
                                        [LAVA] = {.type = AABB2D_TILE_FULL, .is_trigger = true}};
    static model m;
    memset(&m, 0, sizeof m);
    m.random.state = seed;
    m.world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = THINGS + 1, .max_contacts = max_contacts});
    m.map = aabb2d_add_tilemap(m.world, &(aabb2d_tilemap_desc){.cells = m.cells,
                                                               .columns = SIDE,
                                                               .rows = SIDE,
                                                               .tile_size = {CELL, CELL},
                                                               .tiles = tiles,
                                                               .tile_count = 4});
    return &m;
}

TEST stream_matches_the_model(uint64_t seed) {
    model *m = start_model(seed, MAX_EVENTS / 2);
    for (int frame = 0; frame < 150; frame++) {
        for (int changes = rng_int(&m->random, 0, 8); changes > 0; changes--) change_something(m);
        CHECK_CALL(update_matches(m));
    }
    ASSERT(aabb2d_validate(m->world));
    PASS();
}

/* Plays the update's events into the open list. An ENTER must be new to it, and an EXIT must be in it. */
TEST update_pairs_its_events(model *m) {
    int count = 0;
    aabb2d_update(m->world, 1.0f / 60);
    const aabb2d_event *events = aabb2d_events(m->world, &count);
    for (int i = 0; i < count; i++) {
        int at = 0;
        while (at < m->open.count && compare_events(&m->open.events[at], &events[i]) != 0) at++;
        ASSERT_EQ(at < m->open.count ? AABB2D_EVENT_EXIT : AABB2D_EVENT_ENTER, events[i].type);
        if (at < m->open.count) {
            m->open.events[at] = m->open.events[--m->open.count];
        } else {
            m->open.events[m->open.count++] = events[i];
        }
    }
    m->swept.count = 0;
    PASS();
}

TEST a_tiny_pool_pairs_every_event(uint64_t seed) {
    model *m = start_model(seed, (int32_t)(1 + seed % 6));
    for (int frame = 0; frame < 150; frame++) {
        for (int changes = rng_int(&m->random, 0, 8); changes > 0; changes--) change_something(m);
        CHECK_CALL(update_pairs_its_events(m));
    }
    ASSERT(aabb2d_world_stats(m->world).dropped_contacts > 0);
    for (int i = 0; i < THINGS; i++) aabb2d_remove(m->world, m->parts[i].item.id);
    CHECK_CALL(update_pairs_its_events(m));
    ASSERT_EQ(0, m->open.count);
    PASS();
}

/* ---- A sparse world, where most movers are near no trigger, and at times there is none ---- */

enum { MOVERS = 3, TRIGGERS = 3, FAR = 1500 };

/* Far from everything; or, beside one of the other sort, a few units off, flush with it, or inside it. */
static void pick_place_by_another(model *m, part *p) {
    const int first = p->is_trigger ? 0 : MOVERS, count = p->is_trigger ? MOVERS : TRIGGERS;
    const part *other = &m->parts[first + rng_int(&m->random, 0, count - 1)];
    const int choice = rng_int(&m->random, 0, 4), gap = rng_int(&m->random, 0, choice == 1 ? 40 : 2);
    p->x = other->x + rng_int(&m->random, 1 - p->width, other->width > 0 ? other->width - 1 : 0);
    p->y = other->y + rng_int(&m->random, 1 - p->height, other->height > 0 ? other->height - 1 : 0);
    if (choice == 0) {
        p->x = rng_int(&m->random, -FAR, FAR);
        p->y = rng_int(&m->random, -FAR, FAR);
    } else if (choice <= 2 && rng_one_in(&m->random, 2)) {
        p->x = rng_one_in(&m->random, 2) ? other->x + other->width + gap : other->x - p->width - gap;
    } else if (choice <= 2) {
        p->y = rng_one_in(&m->random, 2) ? other->y + other->height + gap : other->y - p->height - gap;
    }
}

/* Movers share a group, so nothing stops them. */
static void add_sparse_thing(model *m, part *p) {
    static const int32_t kinds[] = {AABB2D_KIND_STATIC, AABB2D_KIND_PLATFORM, AABB2D_KIND_ACTOR};
    *p = (part){.is_trigger = p >= m->parts + MOVERS};
    p->kind = p->is_trigger ? kinds[rng_int(&m->random, 0, 2)] : AABB2D_KIND_ACTOR;
    p->is_disabled = rng_one_in(&m->random, 6);
    pick_filter(m, p);
    p->group = !p->is_trigger;
    const aabb2d_shape shape = pick_shape(m, p);
    pick_place_by_another(m, p);
    p->item.id = aabb2d_add(m->world, &(aabb2d_collider_desc){.kind = p->kind,
                                                              .shape = shape,
                                                              .position = {(float)p->x, (float)p->y},
                                                              .layer = p->layer,
                                                              .ignore = p->ignore,
                                                              .group = p->group,
                                                              .is_trigger = p->is_trigger,
                                                              .is_disabled = p->is_disabled});
}

/* Along one axis, since a long slanting path could clip a corner by less than the tolerance. */
static void move_freely(model *m, part *p, int dx, int dy) {
    const aabb2d_vec delta = {(float)dx, (float)dy};
    if (!p->is_trigger && rng_one_in(&m->random, 2)) {
        aabb2d_move_character(m->world, &(aabb2d_character){.id = p->item.id}, delta);
    } else {
        aabb2d_move(m->world, p->item.id, delta, NULL);
    }
    for (const part *q = m->parts; q < m->parts + MOVERS + TRIGGERS; q++) {
        if (may_meet(p, q) && path_overlaps(p, dx, dy, q)) note_contact(&m->swept, p, q);
    }
    p->x += dx;
    p->y += dy;
}

static void change_sparse_thing(model *m, part *p) {
    const int choice = rng_int(&m->random, 0, p->is_trigger ? 9 : 19);
    if (!p->item.id) {
        add_sparse_thing(m, p);
    } else if (choice == 0) {
        aabb2d_remove(m->world, p->item.id);
        p->item.id = 0;
    } else if (choice == 1 || p->is_disabled) {
        p->is_disabled = !p->is_disabled;
        aabb2d_set_enabled(m->world, p->item.id, !p->is_disabled);
    } else if (choice == 2) {
        pick_filter(m, p);
        p->group = !p->is_trigger;
        aabb2d_set_filter(m->world, p->item.id, p->layer, p->ignore, p->group);
    } else if (choice == 3) {
        const aabb2d_shape shape = pick_shape(m, p);
        aabb2d_set_shape(m->world, p->item.id, &shape);
    } else if (choice <= 6 || p->kind == AABB2D_KIND_STATIC) {
        pick_place_by_another(m, p);
        const aabb2d_vec place = {(float)p->x, (float)p->y};
        if (choice % 2 == 0) aabb2d_set_position(m->world, p->item.id, place);
        if (choice % 2 == 1) aabb2d_set_positions(m->world, &p->item.id, &place, 1);
    } else {
        part goal = *p;
        goal.x += rng_int(&m->random, -3, 3);
        if (rng_one_in(&m->random, 2)) pick_place_by_another(m, &goal);
        if (goal.x != p->x) move_freely(m, p, goal.x - p->x, 0);
        if (goal.y != p->y) move_freely(m, p, 0, goal.y - p->y);
    }
}

/* Odd seeds add scenery that meets nothing, so that the index has cells. */
TEST sparse_stream_matches_the_model(uint64_t seed) {
    enum { SCENERY = 100 };
    static model m;
    m = (model){.random = {seed}, .world = fresh_world(MOVERS + TRIGGERS + SCENERY)};
    for (int i = 0; i < SCENERY && seed % 2 == 1; i++) {
        const aabb2d_vec at = {(float)(i % 10 * FAR) / 5 - FAR, (float)(i - i % 10) * FAR / 50 - FAR};
        aabb2d_add(m.world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(at.x, at.y, 8, 8), .ignore = ~0u});
    }
    const int last = MOVERS + (int)(seed % TRIGGERS);
    int entered = 0;
    for (int frame = 0; frame < 150; frame++) {
        for (int changes = rng_int(&m.random, 0, 5); changes > 0; changes--)
            change_sparse_thing(&m, &m.parts[rng_int(&m.random, 0, frame < 5 ? MOVERS - 1 : last)]);
        CHECK_CALL(update_matches(&m));
        entered += m.open.count;
    }
    ASSERT(entered > 0 && aabb2d_validate(m.world));
    PASS();
}

TEST triggers_and_movers_meet_whichever_changes_first_and_however_far_apart(void) {
    return for_each_seed(sparse_stream_matches_the_model, 90);
}

TEST the_event_stream_is_the_models(void) { return for_each_seed(stream_matches_the_model, 60); }

TEST every_enter_has_one_exit_when_the_pool_overflows(void) { return for_each_seed(a_tiny_pool_pairs_every_event, 30); }

SUITE(event_model) {
    RUN_TEST(the_event_stream_is_the_models);
    RUN_TEST(triggers_and_movers_meet_whichever_changes_first_and_however_far_apart);
    RUN_TEST(every_enter_has_one_exit_when_the_pool_overflows);
}
