/* The contacts of one collider are the whole list's, less those of others, in a large world that keeps changing. */
#include "fixture.h"
#include "random.h"

#include <stdlib.h>
#include <string.h>

enum { THINGS = 400, SIDE = 24, CELL = 16, MAX_CONTACTS = 16000 };

typedef struct scene {
    rng random;
    aabb2d_world *world;
    aabb2d_id ids[THINGS + 1]; /* the last is a tilemap */
} scene;

static aabb2d_event whole[MAX_CONTACTS], own[MAX_CONTACTS];

static aabb2d_vec any_place(scene *s) {
    const float x = rng_float(&s->random, 0, SIDE * CELL);
    return vec(x, rng_float(&s->random, 0, SIDE * CELL));
}

static aabb2d_id add_thing(scene *s) {
    const float side = rng_one_in(&s->random, 60) ? 200 : rng_float(&s->random, 4, 50);
    aabb2d_collider_desc desc = {.shape = aabb2d_shape_rect(0, 0, side, side), .position = any_place(s)};
    desc.kind = rng_one_in(&s->random, 5) ? AABB2D_KIND_STATIC : AABB2D_KIND_ACTOR;
    desc.is_trigger = rng_one_in(&s->random, 2);
    desc.reports_touches = rng_one_in(&s->random, 4);
    desc.user = desc.tag = rng_next(&s->random);
    return aabb2d_add(s->world, &desc);
}

static void change_things(scene *s) {
    for (aabb2d_id *id = s->ids; id < s->ids + THINGS; id++) {
        const int choice = rng_int(&s->random, 0, 19);
        if (choice <= 1) aabb2d_remove(s->world, *id);
        if (choice <= 1) *id = add_thing(s);
        if (choice == 2) aabb2d_set_position(s->world, *id, any_place(s));
        if (choice == 3) aabb2d_set_enabled(s->world, *id, rng_one_in(&s->random, 2));
    }
}

static bool same_event(const aabb2d_event *a, const aabb2d_event *b) {
    return a->type == b->type && a->a == b->a && a->b == b->b && a->a_tag == b->a_tag && a->b_tag == b->b_tag &&
           a->cell_x == b->cell_x && a->cell_y == b->cell_y && a->cell_value == b->cell_value &&
           a->normal.x == b->normal.x && a->normal.y == b->normal.y && a->a_user == b->a_user && a->b_user == b->b_user;
}

TEST list_is_its_share(scene *s, aabb2d_id id, int whole_count) {
    const int capacity = rng_one_in(&s->random, 3) ? rng_int(&s->random, 0, 8) : MAX_CONTACTS - 1;
    int total = -1, expected = 0;
    own[capacity].type = -1;
    const int count = aabb2d_contacts(s->world, id, own, capacity, &total);
    for (const aabb2d_event *event = whole; event < whole + whole_count; event++) {
        if (event->a != id && event->b != id) continue;
        if (expected < count) ASSERT(same_event(event, &own[expected]));
        expected++;
    }
    ASSERT_EQ_FMT(expected, total, "%d");
    ASSERT_EQ(expected < capacity ? expected : capacity, count);
    ASSERT_EQ(-1, own[capacity].type);
    PASS();
}

TEST lists_are_shares_of_the_whole(scene *s) {
    const int count = aabb2d_contacts(s->world, 0, whole, MAX_CONTACTS, NULL);
    ASSERT(count > 2000 && count < MAX_CONTACTS);
    for (int i = 0; i <= THINGS; i++) CHECK_CALL(list_is_its_share(s, s->ids[i], count));
    ASSERT_STR_EQ("", last_refusal());
    PASS();
}

static aabb2d_world *grown(const aabb2d_world *world) {
    static void *memory;
    const aabb2d_world_desc desc = {.max_colliders = 3 * THINGS, .max_contacts = 2 * MAX_CONTACTS};
    const size_t size = aabb2d_world_size(&desc);
    free(memory);
    memory = malloc(size);
    if (memory == NULL) abort();
    memset(memory, 0xA5, size);
    return aabb2d_world_grow(world, memory, size, &desc);
}

/* Lists are read between updates too, while slots hold new colliders and their old contacts are still open. */
TEST lists_follow_the_world(uint64_t seed) {
    static const aabb2d_tile tiles[] = {{.type = AABB2D_TILE_EMPTY}, {.type = AABB2D_TILE_FULL, .is_trigger = true}};
    static uint8_t cells[SIDE * SIDE];
    scene s = {.random = {seed}};
    s.world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = THINGS + 1, .max_contacts = MAX_CONTACTS});
    for (int i = 0; i < SIDE * SIDE; i++) cells[i] = rng_one_in(&s.random, 4);
    for (int i = 0; i < THINGS; i++) {
        s.ids[i] = add_thing(&s);
        if (i != THINGS / 2) continue;
        s.ids[THINGS] = aabb2d_add_tilemap(s.world, &(aabb2d_tilemap_desc){.cells = cells,
                                                                           .columns = SIDE,
                                                                           .rows = SIDE,
                                                                           .tile_size = {CELL, CELL},
                                                                           .tiles = tiles,
                                                                           .tile_count = 2});
    }
    for (int frame = 0; frame < 4; frame++) {
        aabb2d_update(s.world, 1);
        CHECK_CALL(lists_are_shares_of_the_whole(&s));
        change_things(&s);
        if (frame == 1) s.world = grown(s.world);
        CHECK_CALL(lists_are_shares_of_the_whole(&s));
    }
    ASSERT(aabb2d_validate(s.world));
    PASS();
}

TEST each_colliders_contacts_are_its_share_of_the_whole_list_in_order(void) {
    return for_each_seed(lists_follow_the_world, 2);
}

SUITE(contact_lists) { RUN_TEST(each_colliders_contacts_are_its_share_of_the_whole_list_in_order); }
