/* The update, its events, and the open contacts. A contact cannot be copied from one world to the other, so once
   the two disagree about one, and that has been counted, its later events are left out. */
#include "twin.h"

static aabb2d_event now_events[MAX_ENTRIES], was_events[MAX_ENTRIES];
static prior_event prior_list[MAX_ENTRIES];

static bool is_same_contact(const aabb2d_event *a, const aabb2d_event *b) {
    return a->a == b->a && a->b == b->b && a->cell_x == b->cell_x && a->cell_y == b->cell_y &&
           a->cell_value == b->cell_value;
}

static const aabb2d_event *find_contact(const aabb2d_event *event, const aabb2d_event *list, int count) {
    for (int i = 0; i < count; i++) {
        if (is_same_contact(event, &list[i])) return &list[i];
    }
    return NULL;
}

static bool has_strayed(aabb2d_id id) {
    const record *found = find_record(id);
    return found && found->has_strayed;
}

static bool is_disputed(const aabb2d_event *event) {
    return find_contact(event, twin.disputes, twin.dispute_count) != NULL;
}

static bool is_excused(const aabb2d_event *event) {
    return is_disputed(event) || has_strayed(event->a) || has_strayed(event->b);
}

/* Returns how many are left. */
static int leave_out(bool (*is_left_out)(const aabb2d_event *), aabb2d_event *events, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (!is_left_out(&events[i])) events[kept++] = events[i];
    }
    return kept;
}

static void convert_events(const prior_event *events, int count) {
    insist(count <= MAX_ENTRIES, "raise MAX_ENTRIES");
    for (int i = 0; i < count; i++) was_events[i] = from_event(&events[i]);
}

static void expect_published_events(const aabb2d_world *world) {
    int now_count = 0, was_count = 0;
    const aabb2d_event *now = aabb2d_events(world, &now_count);
    const prior_event *was = prior_events(twin.world, &was_count);
    insist(now_count <= MAX_ENTRIES, "raise MAX_ENTRIES");
    for (int i = 0; i < now_count; i++) now_events[i] = now[i];
    convert_events(was, was_count);
    now_count = leave_out(is_excused, now_events, now_count);
    expect_events(now_events, now_count, was_events, leave_out(is_excused, was_events, was_count));
}

static void dispute_unshared(const aabb2d_event *list, int count, const aabb2d_event *others, int other_count) {
    for (const aabb2d_event *event = list; event < list + count; event++) {
        const aabb2d_event *other = find_contact(event, others, other_count);
        if (other && other->normal.x == event->normal.x && other->normal.y == event->normal.y) continue;
        insist(twin.dispute_count < MAX_DISPUTES, "raise MAX_DISPUTES");
        twin.disputes[twin.dispute_count++] = *event;
    }
}

static void find_disputes(const aabb2d_world *world) {
    const int now_count = aabb2d_contacts(world, 0, now_events, MAX_ENTRIES, NULL);
    const int was_count = prior_contacts(twin.world, 0, prior_list, MAX_ENTRIES, NULL);
    convert_events(prior_list, was_count);
    twin.dispute_count = 0;
    dispute_unshared(now_events, now_count, was_events, was_count);
    dispute_unshared(was_events, was_count, now_events, now_count);
}

void both_update(aabb2d_world *world, float dt) {
    begin_call("update");
    forget_refusals();
    given("dt", dt);
    aabb2d_update(world, dt);
    prior_update(twin.world, dt);
    expect_same_refusals();
    if (twin.world && dt >= 0 && dt <= 1e6f) {
        resynchronise(world, BODIES, 0, dt);
        expect_published_events(world);
        find_disputes(world);
        for (int i = 0; i < twin.record_count; i++) twin.records[i].has_strayed = false;
    }
    end_call();
}

int both_contacts(const aabb2d_world *world, aabb2d_id id, aabb2d_event *out, int capacity, int *total) {
    const bool is_whole = twin.dispute_count == 0; /* else a short list would end at another place in each */
    begin_call("contacts");
    forget_refusals();
    given("id", id);
    const int room = is_whole ? capacity : MAX_ENTRIES;
    int now_total = 0, was_total = 0;
    const int now_count = aabb2d_contacts(world, id, now_events, room, &now_total);
    const int was_count = prior_contacts(twin.world, id, prior_list, room, &was_total);
    expect_same_refusals();
    if (is_whole) expect_int(EVENTS, "total", now_total, was_total);
    convert_events(prior_list, was_count);
    expect_events(now_events, leave_out(is_disputed, now_events, now_count), was_events,
                  leave_out(is_disputed, was_events, was_count));
    end_call();
    return aabb2d_contacts(world, id, out, capacity, total);
}
