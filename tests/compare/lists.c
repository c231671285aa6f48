/* Compares lists: first by what their entries name, as sets and in order, and then entry by entry. */
#include "expect.h"

#include <stdlib.h>
#include <string.h>

/* What an entry names. */
typedef struct key {
    int64_t a, b, cell_x, cell_y, cell_value, type;
} key;

static key now_keys[MAX_ENTRIES], was_keys[MAX_ENTRIES];

static int compare_keys(const void *a, const void *b) { return memcmp(a, b, sizeof(key)); }

static bool are_keys_equal(int count) { return memcmp(now_keys, was_keys, (size_t)count * sizeof(key)) == 0; }

static void explain_strays(kind of, const char *where, const key *keys, int count, const key *others, int other_count) {
    for (const key *k = keys; k < keys + count; k++) {
        if (bsearch(k, others, (size_t)other_count, sizeof(key), compare_keys)) continue;
        explain("    %s: only %s: id %lld", kind_names[of], where, (long long)k->a);
        if (k->b) explain(" with %lld", (long long)k->b);
        if (k->cell_value)
            explain(", cell (%d, %d), value %#x", (int)k->cell_x, (int)k->cell_y, (unsigned)k->cell_value);
        if (k->type) explain(k->type == AABB2D_EVENT_ENTER ? ", ENTER" : ", EXIT");
        explain("\n");
    }
}

static bool expect_same_keys(kind of, int now_count, int was_count) {
    qsort(now_keys, (size_t)now_count, sizeof(key), compare_keys);
    qsort(was_keys, (size_t)was_count, sizeof(key), compare_keys);
    if (expect_int(of, "the count", now_count, was_count) && are_keys_equal(now_count)) return true;
    give_verdict(of, DIFFERENT);
    explain_strays(of, "now", now_keys, now_count, was_keys, was_count);
    explain_strays(of, "before", was_keys, was_count, now_keys, now_count);
    return false;
}

/* Only a list of two or more counts toward `order`. */
static bool expect_same_sequence(kind of, kind order, int now_count, int was_count) {
    const bool is_in_order = are_keys_equal(now_count);
    if (!expect_same_keys(of, now_count, was_count)) return false;
    return now_count < 2 || expect_int(order, "in the released order", is_in_order, true);
}

static key key_of_hit(const aabb2d_hit *hit) { return (key){hit->id, 0, hit->cell_x, hit->cell_y, hit->cell_value, 0}; }

static void explain_hit(const char *when, const aabb2d_hit *hit) {
    explain("      %s: id %u, cell (%d, %d), time %.9g, normal (%.9g, %.9g), point (%.9g, %.9g)\n", when, hit->id,
            hit->cell_x, hit->cell_y, hit->time, hit->normal.x, hit->normal.y, hit->point.x, hit->point.y);
}

void expect_hits(kind of, kind order, const aabb2d_hit *now, int now_count, const prior_hit *was, int was_count,
                 margins within) {
    aabb2d_hit before[MAX_HITS];
    for (int i = 0; i < now_count; i++) now_keys[i] = key_of_hit(&now[i]);
    for (int i = 0; i < was_count; i++) {
        before[i] = from_hit(&was[i]);
        was_keys[i] = key_of_hit(&before[i]);
    }
    if (expect_same_sequence(of, order, now_count, was_count)) {
        for (int i = 0; i < now_count; i++) expect_hit(of, "a listed hit", &now[i], &was[i], within);
        return;
    }
    for (int i = 0; i < now_count; i++) explain_hit("now", &now[i]);
    for (int i = 0; i < was_count; i++) explain_hit("was", &before[i]);
}

static key key_of_event(const aabb2d_event *event) {
    return (key){event->a, event->b, event->cell_x, event->cell_y, event->cell_value, event->type};
}

void expect_events(const aabb2d_event *now, int now_count, const aabb2d_event *was, int was_count) {
    const aabb2d_vec zero = {0, 0};
    const double angle = margins_for(NULL, zero, zero).angle;
    for (int i = 0; i < now_count; i++) now_keys[i] = key_of_event(&now[i]);
    for (int i = 0; i < was_count; i++) was_keys[i] = key_of_event(&was[i]);
    if (!expect_same_sequence(EVENTS, EVENT_ORDER, now_count, was_count)) return;
    for (int i = 0; i < now_count; i++) {
        bool is_same = expect_vec(EVENTS, "normal", now[i].normal, to_vec(was[i].normal), angle);
        is_same &= expect_int(EVENTS, "a_tag", now[i].a_tag, was[i].a_tag);
        is_same &= expect_int(EVENTS, "b_tag", now[i].b_tag, was[i].b_tag);
        is_same &= expect_int(EVENTS, "a_user", (int64_t)now[i].a_user, (int64_t)was[i].a_user);
        is_same &= expect_int(EVENTS, "b_user", (int64_t)now[i].b_user, (int64_t)was[i].b_user);
        if (!is_same) explain("      in an event of type %d, id %u with %u\n", now[i].type, now[i].a, now[i].b);
    }
}

static key key_of_item(aabb2d_item item) { return (key){item.id, 0, item.cell_x, item.cell_y, item.cell_value, 0}; }

void expect_item_set(const aabb2d_item *now, int now_count, const prior_item *was, int was_count) {
    for (int i = 0; i < now_count; i++) now_keys[i] = key_of_item(now[i]);
    for (int i = 0; i < was_count; i++) was_keys[i] = key_of_item(from_item(was[i]));
    expect_same_keys(QUERIES, now_count, was_count);
}

void expect_pair_set(const aabb2d_pair *now, int now_count, const prior_pair *was, int was_count) {
    for (int i = 0; i < now_count; i++) now_keys[i] = (key){.a = now[i].a, .b = now[i].b};
    for (int i = 0; i < was_count; i++) was_keys[i] = (key){.a = was[i].a, .b = was[i].b};
    expect_same_keys(PAIRS, now_count, was_count);
}
