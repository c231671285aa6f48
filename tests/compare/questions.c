/* What a game asks of its world. */
#include "scene.h"

enum { ROOM_FOR_HITS = 12, ROOM_FOR_ITEMS = 32 };

static void find_overlaps(room *r, const aabb2d_shape *shape, aabb2d_vec place, const aabb2d_filter *filter) {
    aabb2d_item items[ROOM_FOR_ITEMS];
    aabb2d_nearest nearest;
    aabb2d_query_point(r->world, place, filter, items, ROOM_FOR_ITEMS, NULL);
    aabb2d_query_box(r->world, aabb2d_shape_bounds(shape, place), filter, items, ROOM_FOR_ITEMS, NULL);
    aabb2d_query_shape(r->world, shape, place, filter, items, ROOM_FOR_ITEMS, NULL);
    aabb2d_query_nearest(r->world, place, any_number(&r->random, 0, 40), filter, &nearest);
}

static void cast_from(room *r, const aabb2d_shape *shape, aabb2d_vec place, const aabb2d_filter *filter) {
    aabb2d_hit hits[ROOM_FOR_HITS];
    const aabb2d_vec delta = any_vec(&r->random, 100);
    aabb2d_cast_ray(r->world, place, delta, filter, hits);
    aabb2d_cast_shape(r->world, shape, place, delta, filter, hits);
    aabb2d_cast_ray_all(r->world, place, delta, filter, hits, ROOM_FOR_HITS, NULL);
    aabb2d_cast_shape_all(r->world, shape, place, delta, filter, hits, ROOM_FOR_HITS, NULL);
}

void ask_around(room *r, aabb2d_id id) {
    aabb2d_collider_desc own;
    if (!aabb2d_get(r->world, id, &own)) return;
    const bool is_from_rest = rng_one_in(&r->random, 3); /* which starts flush with the ground */
    const aabb2d_shape shape = is_from_rest ? own.shape : any_shape(&r->random, 14);
    const aabb2d_vec place = is_from_rest ? own.position : any_place(r);
    const aabb2d_filter *chosen = any_filter(&r->random);
    aabb2d_filter filter = chosen ? *chosen : (aabb2d_filter){0};
    filter.exclude = id;
    find_overlaps(r, &shape, place, chosen || is_from_rest ? &filter : NULL);
    cast_from(r, &shape, place, chosen || is_from_rest ? &filter : NULL);

    aabb2d_contact contact;
    aabb2d_event contacts[ROOM_FOR_ITEMS];
    aabb2d_pair pairs[ROOM_FOR_ITEMS];
    aabb2d_fits(r->world, id, &shape, place, chosen);
    aabb2d_contact_between(r->world, id, r->terrain, &contact);
    aabb2d_contacts(r->world, id, contacts, ROOM_FOR_ITEMS, NULL);
    const int count = aabb2d_pairs(r->world, pairs, ROOM_FOR_ITEMS, NULL);
    for (int i = 0; i < count; i++) {
        if (pairs[i].a == id || pairs[i].b == id) aabb2d_contact_between(r->world, pairs[i].a, pairs[i].b, &contact);
    }
}
