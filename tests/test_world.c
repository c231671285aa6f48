/* The world's block, its ids and pools, and reading back what was put in. */
#include "support/fixture.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static const aabb2d_world_desc lean = {.max_colliders = 64,
                                       .max_shapes = AABB2D_NONE,
                                       .max_extras = AABB2D_NONE,
                                       .max_bodies = AABB2D_NONE,
                                       .max_contacts = AABB2D_NONE,
                                       .max_pairs = AABB2D_NONE};

static aabb2d_shape triangle(void) { return aabb2d_shape_polygon((const aabb2d_vec[]){{0, 0}, {8, 0}, {0, 8}}, 3); }

TEST the_first_program_lands_its_hero(void) {
    static AABB2D_WORLD_MEMORY(memory, 64);
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &(aabb2d_world_desc){.max_colliders = 64});
    ASSERT_EQ((void *)&memory, (void *)world);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 400, 800, 50)});
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 100, 100, 32, 32)};
    for (int frame = 0; frame < 120; frame++) {
        hero.velocity.x = 120;
        hero.velocity.y += 1800.0f / 60;
        aabb2d_move_and_slide(world, &hero, 1.0f / 60);
    }
    ASSERT(hero.on_floor);
    ASSERT_VEC_NEAR(340, 368, aabb2d_position(world, hero.id), 1e-3);
    ASSERT_EQ(368, aabb2d_position(world, hero.id).y);
    PASS();
}

TEST the_size_macro_equals_the_function_and_suffices(void) {
    const int32_t colliders[] = {1, 2, 3, 33, 130}, pools[] = {0, AABB2D_NONE, 1, 77};
    for (int i = 0; i < 5 * 1024; i += 3) {
        const aabb2d_world_desc desc = {.max_colliders = colliders[i / 1024],
                                        .max_shapes = pools[i & 3],
                                        .max_extras = pools[i >> 2 & 3],
                                        .max_bodies = pools[i >> 4 & 3],
                                        .max_contacts = pools[i >> 6 & 3],
                                        .max_pairs = pools[i >> 8 & 3]};
        ASSERT_EQ(aabb2d_world_size(&desc), AABB2D_WORLD_SIZE(desc.max_colliders, desc.max_shapes, desc.max_extras,
                                                              desc.max_bodies, desc.max_contacts, desc.max_pairs));
        aabb2d_world *world = fresh_world_from(&desc);
        ASSERT(add_box(world, AABB2D_KIND_ACTOR, 0, 0, 1, 1) != 0 && aabb2d_validate(world));
    }
    PASS();
}

TEST memory_stays_within_its_budgets(void) {
    aabb2d_world_desc desc = lean;
    ASSERT(aabb2d_world_size(&desc) <= 8192);
    desc.max_colliders = 10000;
    ASSERT(aabb2d_world_size(&desc) <= (size_t)112 * 10000);
    desc.max_pairs = 0;
    ASSERT(aabb2d_world_size(&desc) <= (size_t)208 * 10000);
    PASS();
}

TEST bad_blocks_and_descs_are_refused(void) {
    static AABB2D_WORLD_MEMORY(memory, 8);
    const aabb2d_world_desc desc = {.max_colliders = 4};
    const size_t size = aabb2d_world_size(&desc);
    const char *call = "aabb2d_world_init";
    ASSERT_REFUSED(!aabb2d_world_init(NULL, size, &desc), call, "NULL");
    ASSERT_REFUSED(!aabb2d_world_init(&memory, size, NULL), call, "NULL");
    ASSERT_REFUSED(!aabb2d_world_init(&memory, size - 1, &desc), call, "too small");
    ASSERT_REFUSED(!aabb2d_world_init((char *)&memory + 4, size, &desc), call, "aligned");
    const struct {
        aabb2d_world_desc desc;
        const char *cause;
    } cases[] = {{{.max_colliders = 0}, "max_colliders"},
                 {{.max_colliders = AABB2D_MAX_COLLIDERS + 1}, "max_colliders"},
                 {{.max_colliders = INT_MAX}, "max_colliders"},
                 {{.max_colliders = 4, .max_shapes = -1}, "pool"},
                 {{.max_colliders = 4, .max_contacts = INT_MAX}, "pool"},
                 {{.max_colliders = 4, .up = {0, NAN}}, "up"},
                 {{.max_colliders = 4, .gravity = {INFINITY, 0}}, "gravity"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ASSERT_EQ(0, aabb2d_world_size(&cases[i].desc));
        ASSERT_REFUSED(!aabb2d_world_init(&memory, sizeof memory, &cases[i].desc), call, cases[i].cause);
    }
    for (size_t i = 0; i < sizeof memory; i++) ASSERT_EQ(0, ((const unsigned char *)&memory)[i]);
    PASS();
}

TEST a_removed_id_stays_stale_while_its_slot_is_reused(void) {
    aabb2d_world *world = fresh_world(1);
    const aabb2d_id first = add_box(world, AABB2D_KIND_STATIC, 0, 0, 1, 1);
    aabb2d_id latest = first;
    for (int i = 0; i < 70000; i++) {
        const aabb2d_id previous = latest;
        ASSERT(aabb2d_remove(world, previous));
        latest = add_box(world, AABB2D_KIND_STATIC, 0, 0, 1, 1);
        ASSERT(aabb2d_exists(world, latest) && !aabb2d_exists(world, previous) && !aabb2d_exists(world, first));
    }
    ASSERT_FALSE(aabb2d_exists(world, 0));
    ASSERT_EQ(0, refusal_count());
    PASS();
}

TEST only_ids_that_were_given_out_exist(void) {
    aabb2d_world *world = fresh_world(5);
    const aabb2d_id kept = add_box(world, AABB2D_KIND_STATIC, 0, 0, 1, 1);
    aabb2d_remove(world, add_box(world, AABB2D_KIND_STATIC, 0, 0, 1, 1));
    for (aabb2d_id id = UINT32_MAX - 100; id != 1000; id++) ASSERT_EQ(id == kept, aabb2d_exists(world, id));
    PASS();
}

TEST colliders_lists_every_live_id(void) {
    aabb2d_world *world = fresh_world(4);
    aabb2d_id ids[4], listed[4];
    for (int i = 0; i < 4; i++) ids[i] = add_box(world, i, 0, 0, 1, 1);
    aabb2d_remove(world, ids[1]);
    aabb2d_set_enabled(world, ids[2], false);
    int total;
    ASSERT_EQ(3, aabb2d_colliders(world, listed, 4, NULL));
    for (int i = 0; i < 4; i++) ASSERT_EQ(i != 1, listed[0] == ids[i] || listed[1] == ids[i] || listed[2] == ids[i]);
    ASSERT(aabb2d_colliders(world, listed, 2, &total) == 2 && total == 3);
    ASSERT(aabb2d_colliders(world, NULL, 0, &total) == 0 && total == 3);
    PASS();
}

TEST check_reads_back(const aabb2d_world *world, aabb2d_id id, const aabb2d_collider_desc *desc) {
    aabb2d_collider_desc got;
    ASSERT(aabb2d_get(world, id, &got));
    ASSERT(got.kind == desc->kind && got.layer == desc->layer && got.ignore == desc->ignore &&
           got.group == desc->group);
    ASSERT(got.is_trigger == desc->is_trigger && got.is_disabled == desc->is_disabled);
    ASSERT(got.reports_touches == desc->reports_touches && got.tag == desc->tag && got.user == desc->user);
    ASSERT_MEM_EQ(&desc->shape, &got.shape, sizeof got.shape);
    ASSERT_MEM_EQ(&desc->material, &got.material, sizeof got.material);
    ASSERT_MEM_EQ(&desc->body, &got.body, sizeof got.body);
    ASSERT_VEC_NEAR(desc->one_way.x, desc->one_way.y, got.one_way, 1e-7);
    ASSERT_VEC_EQ(desc->position.x, desc->position.y, got.position);
    ASSERT_VEC_EQ(desc->position.x, desc->position.y, aabb2d_position(world, id));
    ASSERT(aabb2d_tag(world, id) == desc->tag && aabb2d_user(world, id) == desc->user);
    const aabb2d_box bounds = aabb2d_bounds(world, id), expected = aabb2d_shape_bounds(&desc->shape, desc->position);
    ASSERT_MEM_EQ(&expected, &bounds, sizeof bounds);
    ASSERT(aabb2d_validate(world));
    PASS();
}

static aabb2d_collider_desc full_desc(int variant) {
    const aabb2d_shape corner = triangle();
    const aabb2d_shape shapes[] = {aabb2d_shape_rect(0.1f, 0.2f, 0.3f, 0.7f),
                                   aabb2d_shape_circle(1, 2, 0.3f),
                                   aabb2d_shape_capsule(4, 3, 2, 1, 0.1f),
                                   aabb2d_shape_segment(0.1f, 5, 3, -4),
                                   corner,
                                   aabb2d_shape_rounded(&corner, 2)};
    return (aabb2d_collider_desc){.shape = shapes[variant % 6],
                                  .position = {0.1f * (float)variant, -1000.3f},
                                  .layer = 0x80000000u >> variant,
                                  .ignore = 5u << variant,
                                  .group = UINT32_MAX - (uint32_t)variant,
                                  .one_way = {variant % 2 == 0 ? 0.6f : 0, variant % 2 == 0 ? -0.8f : 0},
                                  .tag = 0xC0FFEE00u + (uint32_t)variant,
                                  .user = 0xFEDCBA9876543210u + (uint64_t)variant,
                                  .material = {(float)variant, 0.5f, {3, (float)variant}},
                                  .is_disabled = variant % 5 == 0};
}

TEST a_collider_reads_back_as_it_was_added(void) {
    aabb2d_world *world = fresh_world(24);
    for (int i = 0; i < 24; i++) {
        aabb2d_collider_desc desc = full_desc(i);
        desc.kind = i / 6;
        desc.is_trigger = i % 7 == 1 && desc.kind != AABB2D_KIND_BODY;
        desc.reports_touches = i % 7 == 2;
        if (desc.kind == AABB2D_KIND_BODY) desc.body = (aabb2d_body_desc){{1, 2}, 3, 4, 5};
        CHECK_CALL(check_reads_back(world, aabb2d_add(world, &desc), &desc));
    }
    PASS();
}

TEST setters_turn_any_collider_into_any_other(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 1, .max_shapes = 1, .max_extras = 1});
    const aabb2d_id id = add_box(world, AABB2D_KIND_STATIC, 0, 0, 1, 1);
    for (int i = 0; i < 72; i++) {
        const aabb2d_collider_desc desc = full_desc(i % 2 == 0 ? i / 12 : i / 2 % 6 + 6);
        ASSERT(aabb2d_set_shape(world, id, &desc.shape) && aabb2d_set_position(world, id, desc.position));
        ASSERT(aabb2d_set_filter(world, id, desc.layer, desc.ignore, desc.group));
        ASSERT(aabb2d_set_one_way(world, id, desc.one_way) && aabb2d_set_material(world, id, &desc.material));
        ASSERT(aabb2d_set_tag(world, id, desc.tag) && aabb2d_set_user(world, id, desc.user));
        ASSERT(aabb2d_set_enabled(world, id, !desc.is_disabled));
        CHECK_CALL(check_reads_back(world, id, &desc));
    }
    PASS();
}

TEST reading_back_fills_in_defaults(void) {
    aabb2d_world *world = fresh_world(2);
    const aabb2d_id id = add_box(world, AABB2D_KIND_BODY, 0, 0, 1, 1);
    aabb2d_collider_desc got;
    ASSERT(aabb2d_set_one_way(world, id, vec(3e-30f, 4e-30f)) && aabb2d_get(world, id, &got));
    ASSERT(got.layer == 1 && got.body.mass == 1 && got.body.gravity_scale == 1);
    ASSERT_VEC_NEAR(0.6, 0.8, got.one_way, 1e-7);
    PASS();
}

TEST moving_a_box_never_changes_its_size(void) {
    aabb2d_world *world = fresh_world(1);
    const aabb2d_id id = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 16, 16);
    for (int i = 1000; i >= 0; i--) aabb2d_set_position(world, id, vec(0.1f * (float)i, 777.7f * (float)i));
    ASSERT_VEC_EQ(16, 16, aabb2d_bounds(world, id).max);
    PASS();
}

TEST set_positions_skips_stale_ids_and_keeps_the_last_repeat(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id kept = add_box(world, AABB2D_KIND_STATIC, 0, 0, 1, 1);
    const aabb2d_id gone = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 1, 1);
    aabb2d_remove(world, gone);
    const aabb2d_id ids[] = {kept, gone, 0, kept};
    ASSERT_EQ(2, aabb2d_set_positions(world, ids, (const aabb2d_vec[]){{1, 1}, {2, 2}, {3, 3}, {40, 40}}, 4));
    ASSERT_VEC_EQ(40, 40, aabb2d_position(world, kept));
    ASSERT_EQ(0, aabb2d_set_positions(world, NULL, NULL, 0));
    ASSERT(refusal_count() == 0 && aabb2d_validate(world));
    PASS();
}

TEST a_full_pool_names_its_field_and_a_removal_makes_room(void) {
    const aabb2d_shape box = aabb2d_shape_rect(0, 0, 1, 1);
    const struct {
        aabb2d_world_desc world;
        aabb2d_collider_desc collider;
        const char *field;
    } cases[] = {
        {{.max_colliders = 2}, {.shape = box}, "max_colliders"},
        {{.max_colliders = 8, .max_shapes = 2}, {.shape = triangle(), .one_way = {0, 1}}, "max_shapes"},
        {{.max_colliders = 8, .max_extras = 2}, {.shape = triangle(), .one_way = {0, 1}}, "max_extras"},
        {{.max_colliders = 8, .max_extras = 2}, {.kind = AABB2D_KIND_PLATFORM, .shape = box}, "max_extras"},
        {{.max_colliders = 8, .max_extras = 2}, {.shape = box, .material = {.friction = 1}}, "max_extras"},
        {{.max_colliders = 8, .max_bodies = 2}, {.kind = AABB2D_KIND_BODY, .shape = triangle()}, "max_bodies"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        aabb2d_world *world = fresh_world_from(&cases[i].world);
        ASSERT(aabb2d_add(world, &cases[i].collider) != 0);
        for (int round = 0; round < 3; round++) {
            const aabb2d_id id = aabb2d_add(world, &cases[i].collider);
            const aabb2d_stats before = aabb2d_world_stats(world);
            ASSERT_REFUSED(!aabb2d_add(world, &cases[i].collider), "aabb2d_add", cases[i].field);
            const aabb2d_stats after = aabb2d_world_stats(world);
            ASSERT_MEM_EQ(&before, &after, sizeof after);
            ASSERT(aabb2d_remove(world, id) && aabb2d_validate(world));
        }
    }
    PASS();
}

TEST a_lean_world_moves_queries_and_pairs(void) {
    aabb2d_world *world = fresh_world_from(&lean);
    for (int i = 0; i < 62; i++) ASSERT(add_box(world, AABB2D_KIND_STATIC, 16 * (float)i, 100, 16, 16) != 0);
    aabb2d_character hero = {.id = add_box(world, AABB2D_KIND_ACTOR, 20, 0, 12, 16)};
    ASSERT(add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_capsule(0, 0, 0, 4, 2), 504, 100) != 0);
    ASSERT(aabb2d_move_character(world, &hero, vec(0, 500)) && hero.on_floor);
    ASSERT_VEC_EQ(20, 84, aabb2d_position(world, hero.id));
    aabb2d_update(world, 1);
    aabb2d_pair pairs[2];
    ASSERT_EQ(1, aabb2d_pairs(world, pairs, 2, NULL));
    ASSERT(aabb2d_cast_ray(world, vec(900, 0), vec(0, 200), NULL, NULL));
    ASSERT(refusal_count() == 0 && aabb2d_validate(world));
    PASS();
}

TEST a_lean_world_names_the_pool_that_is_off(void) {
    aabb2d_world *world = fresh_world_from(&lean);
    const aabb2d_id id = add_box(world, AABB2D_KIND_STATIC, 0, 0, 1, 1);
    const aabb2d_shape corner = triangle();
    ASSERT_REFUSED(!add_box(world, AABB2D_KIND_BODY, 0, 0, 1, 1), "aabb2d_add", "max_bodies");
    ASSERT_REFUSED(!aabb2d_set_shape(world, id, &corner), "aabb2d_set_shape", "max_shapes");
    ASSERT_REFUSED(!aabb2d_set_one_way(world, id, vec(0, -1)), "aabb2d_set_one_way", "max_extras");
    ASSERT_REFUSED(!aabb2d_set_material(world, id, &(aabb2d_material){.bounce = 1}), "aabb2d_set_material",
                   "max_extras");
    ASSERT(aabb2d_set_one_way(world, id, vec(0, 0)) && aabb2d_set_material(world, id, &(aabb2d_material){0}));
    PASS();
}

SUITE(world) {
    RUN_TEST(the_first_program_lands_its_hero);
    RUN_TEST(the_size_macro_equals_the_function_and_suffices);
    RUN_TEST(memory_stays_within_its_budgets);
    RUN_TEST(bad_blocks_and_descs_are_refused);
    RUN_TEST(a_removed_id_stays_stale_while_its_slot_is_reused);
    RUN_TEST(only_ids_that_were_given_out_exist);
    RUN_TEST(colliders_lists_every_live_id);
    RUN_TEST(a_collider_reads_back_as_it_was_added);
    RUN_TEST(setters_turn_any_collider_into_any_other);
    RUN_TEST(reading_back_fills_in_defaults);
    RUN_TEST(moving_a_box_never_changes_its_size);
    RUN_TEST(set_positions_skips_stale_ids_and_keeps_the_last_repeat);
    RUN_TEST(a_full_pool_names_its_field_and_a_removal_makes_room);
    RUN_TEST(a_lean_world_moves_queries_and_pairs);
    RUN_TEST(a_lean_world_names_the_pool_that_is_off);
}
