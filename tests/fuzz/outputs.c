/* What any output must satisfy, and the digest by which two playings are compared. */
#include "session.h"

#include <math.h>
#include <string.h>

void note_int(session *s, int64_t value) {
    s->digest = (s->digest ^ s->digest >> 32 ^ (uint64_t)value) * 0x9E3779B97F4A7C15u;
}

void note_float(session *s, float value) {
    uint32_t bits;
    CHECK(isfinite(value));
    memcpy(&bits, &value, sizeof bits);
    note_int(s, bits);
}

void note_vec(session *s, aabb2d_vec value) {
    note_float(s, value.x);
    note_float(s, value.y);
}

void note_normal(session *s, aabb2d_vec normal) {
    CHECK(fabsf(normal.x * normal.x + normal.y * normal.y - 1) < 1e-3f);
    note_vec(s, normal);
}

void note_item(session *s, aabb2d_item item) {
    const thing *t = find_thing(s, item.id);
    CHECK(t != NULL && !t->desc.is_disabled);
    CHECK(item.cell_x >= 0 && item.cell_x < (t->map ? t->map->desc.columns : 1));
    CHECK(item.cell_y >= 0 && item.cell_y < (t->map ? t->map->desc.rows : 1));
    CHECK(item.cell_value == (t->map ? t->map->values[item.cell_y][item.cell_x] : 0));
    note_int(s, (int64_t)item.id << 16 | item.cell_x << 8 | item.cell_y);
}

void note_hits(session *s, const aabb2d_hit *hits, int count) {
    for (const aabb2d_hit *hit = hits; hit < hits + count; hit++) {
        CHECK(hit->time >= 0 && hit->time <= 1);
        if (hit->id) note_item(s, (aabb2d_item){hit->id, hit->cell_x, hit->cell_y, hit->cell_value});
        note_float(s, hit->time);
        note_normal(s, hit->normal);
        note_vec(s, hit->point);
        note_vec(s, hit->material.surface_velocity);
        note_int(s, hit->response * 4 + hit->starts_inside * 2 + hit->is_crushed);
    }
}

void note_contact(session *s, const aabb2d_contact *contact) {
    CHECK(contact->depth >= 0 && (contact->point_count == 1 || contact->point_count == 2));
    note_normal(s, contact->normal);
    note_float(s, contact->depth);
    note_vec(s, contact->point);
    for (int i = 0; i < contact->point_count; i++) note_vec(s, contact->points[i]);
}

void note_count(session *s, int count, int capacity, int total) {
    CHECK(total >= 0 && count == (capacity < 0 ? 0 : total < capacity ? total : capacity));
    note_int(s, total);
}
