/* A refused call on a world names itself and its cause, and changes nothing. */
#include "support/fixture.h"

#include <math.h>
#include <string.h>

typedef AABB2D_WORLD_MEMORY(world_memory, 8);

static world_memory live, saved;
static aabb2d_world *const world = (aabb2d_world *)&live;
static aabb2d_id actor, stale, tilemap, outline;
static aabb2d_shape box;
static const aabb2d_vec zero = {0, 0}, lost = {0, NAN}, beyond = {2.1e9f, 0};
static const uint8_t cells[] = {1};

static void set_the_scene(void) {
    aabb2d_world_init(&live, sizeof live, &(aabb2d_world_desc){.max_colliders = 8});
    box = aabb2d_shape_rect(0, 0, 4, 4);
    stale = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 4, 4);
    actor = add_box(world, AABB2D_KIND_ACTOR, 0, 0, 4, 4);
    tilemap =
        aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells, .columns = 1, .rows = 1, .tile_size = {8, 8}});
    outline = aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, box.points, 4, true);
    aabb2d_remove(world, stale);
    saved = live;
}

static bool is_untouched(void) { return memcmp(live.words, saved.words, sizeof live.words) == 0; }

/* The message is kept in the block. Copying it across leaves every other byte open to comparison. */
static bool only_the_error_changed(const char *call, const char *cause) {
    const char *error = aabb2d_last_error(world);
    if (error == NULL || strstr(error, call) == NULL || strstr(error, cause) == NULL) return false;
    memcpy((char *)&saved + (error - (const char *)&live), error, strlen(error) + 1);
    return is_untouched();
}

#define CHANGE_IS_REFUSED(cause, call, ...)                      \
    do {                                                         \
        ASSERT_REFUSED(!call(world, __VA_ARGS__), #call, cause); \
        ASSERT(only_the_error_changed(#call, cause));            \
    } while (0)

#define QUERY_IS_REFUSED(cause, call, ...) ASSERT_REFUSED(!call(world, __VA_ARGS__) && is_untouched(), #call, cause)

TEST bad_colliders_are_refused(void) {
    set_the_scene();
    const struct {
        aabb2d_collider_desc desc;
        const char *cause;
    } cases[] = {{{.kind = AABB2D_KIND_ACTOR}, "shape"},
                 {{.shape = box, .kind = 4}, "kind"},
                 {{.shape = box, .kind = -1}, "kind"},
                 {{.shape = box, .position = lost}, "NaN"},
                 {{.shape = box, .position = {-INFINITY, 0}}, "infinite"},
                 {{.shape = box, .position = beyond}, "limit"},
                 {{.shape = box, .one_way = lost}, "one_way"},
                 {{.shape = box, .material = {.friction = -1}}, "friction"},
                 {{.shape = box, .material = {.bounce = 1.5f}}, "bounce"},
                 {{.shape = box, .material = {.surface_velocity = lost}}, "surface_velocity"},
                 {{.shape = box, .kind = AABB2D_KIND_BODY, .body = {.mass = -1}}, "mass"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        CHANGE_IS_REFUSED(cases[i].cause, aabb2d_add, &cases[i].desc);
    CHANGE_IS_REFUSED("NULL", aabb2d_add, NULL);
    PASS();
}

TEST every_change_refuses_a_stale_id(void) {
    set_the_scene();
    CHANGE_IS_REFUSED("stale", aabb2d_remove, stale);
    CHANGE_IS_REFUSED("stale", aabb2d_set_position, stale, zero);
    CHANGE_IS_REFUSED("stale", aabb2d_set_shape, stale, &box);
    CHANGE_IS_REFUSED("stale", aabb2d_set_filter, stale, 1, 2, 3);
    CHANGE_IS_REFUSED("stale", aabb2d_set_one_way, stale, zero);
    CHANGE_IS_REFUSED("stale", aabb2d_set_material, stale, &(aabb2d_material){0});
    CHANGE_IS_REFUSED("stale", aabb2d_set_enabled, stale, true);
    CHANGE_IS_REFUSED("stale", aabb2d_set_tag, stale, 1);
    CHANGE_IS_REFUSED("stale", aabb2d_set_user, stale, 1);
    CHANGE_IS_REFUSED("stale", aabb2d_rebind_tilemap, stale, cells, NULL);
    PASS();
}

TEST every_getter_refuses_a_stale_id(void) {
    set_the_scene();
    aabb2d_collider_desc desc;
    QUERY_IS_REFUSED("stale", aabb2d_get, stale, &desc);
    QUERY_IS_REFUSED("stale", aabb2d_tag, stale);
    QUERY_IS_REFUSED("stale", aabb2d_user, stale);
    QUERY_IS_REFUSED("stale", aabb2d_contact_between, actor, stale, NULL);
    QUERY_IS_REFUSED("stale", aabb2d_contact_between, stale, actor, NULL);
    ASSERT_REFUSED(aabb2d_position(world, stale).x == 0, "aabb2d_position", "stale");
    ASSERT_REFUSED(aabb2d_bounds(world, stale).max.x == 0, "aabb2d_bounds", "stale");
    PASS();
}

TEST setters_refuse_bad_values(void) {
    set_the_scene();
    const aabb2d_id ids[] = {actor, tilemap};
    const aabb2d_vec positions[] = {{5, 5}, lost};
    CHANGE_IS_REFUSED("NaN", aabb2d_set_position, actor, lost);
    CHANGE_IS_REFUSED("limit", aabb2d_set_position, actor, beyond);
    CHANGE_IS_REFUSED("NaN", aabb2d_set_positions, ids, positions, 2);
    CHANGE_IS_REFUSED("NULL", aabb2d_set_positions, NULL, positions, 1);
    CHANGE_IS_REFUSED("NULL", aabb2d_set_positions, ids, NULL, 1);
    CHANGE_IS_REFUSED("count", aabb2d_set_positions, ids, positions, -1);
    CHANGE_IS_REFUSED("NULL", aabb2d_set_shape, actor, NULL);
    CHANGE_IS_REFUSED("invalid", aabb2d_set_shape, actor, &(aabb2d_shape){0});
    CHANGE_IS_REFUSED("tilemap", aabb2d_set_shape, tilemap, &box);
    CHANGE_IS_REFUSED("outline", aabb2d_set_shape, outline, &box);
    CHANGE_IS_REFUSED("one_way", aabb2d_set_one_way, actor, lost);
    CHANGE_IS_REFUSED("tilemap", aabb2d_set_one_way, tilemap, vec(0, -1));
    CHANGE_IS_REFUSED("NULL", aabb2d_set_material, actor, NULL);
    CHANGE_IS_REFUSED("friction", aabb2d_set_material, actor, &(aabb2d_material){.friction = NAN});
    CHANGE_IS_REFUSED("tilemap", aabb2d_rebind_tilemap, actor, cells, NULL);
    CHANGE_IS_REFUSED("NULL", aabb2d_rebind_tilemap, tilemap, NULL, NULL);
    CHANGE_IS_REFUSED("NULL", aabb2d_pairs, NULL, 1, NULL);
    PASS();
}

TEST queries_refuse_bad_values_and_write_nothing(void) {
    set_the_scene();
    aabb2d_item item;
    aabb2d_hit hit;
    QUERY_IS_REFUSED("NULL", aabb2d_colliders, NULL, 1, NULL);
    QUERY_IS_REFUSED("NaN", aabb2d_query_point, lost, NULL, &item, 1, NULL);
    QUERY_IS_REFUSED("capacity", aabb2d_query_point, zero, NULL, &item, -1, NULL);
    QUERY_IS_REFUSED("negative size", aabb2d_query_box, aabb2d_box_from_corner(3, 3, -1, 1), NULL, &item, 1, NULL);
    QUERY_IS_REFUSED("NULL", aabb2d_query_box, aabb2d_box_from_corner(0, 0, 1, 1), NULL, NULL, 1, NULL);
    QUERY_IS_REFUSED("NULL", aabb2d_query_shape, NULL, zero, NULL, &item, 1, NULL);
    QUERY_IS_REFUSED("limit", aabb2d_query_shape, &box, beyond, NULL, &item, 1, NULL);
    QUERY_IS_REFUSED("max_distance", aabb2d_query_nearest, zero, -1, NULL, NULL);
    QUERY_IS_REFUSED("max_distance", aabb2d_query_nearest, zero, INFINITY, NULL, NULL);
    QUERY_IS_REFUSED("NaN", aabb2d_query_nearest, lost, 1, NULL, NULL);
    QUERY_IS_REFUSED("NaN", aabb2d_cast_ray, lost, zero, NULL, &hit);
    QUERY_IS_REFUSED("limit", aabb2d_cast_ray, zero, vec(0, 2e30f), NULL, &hit);
    QUERY_IS_REFUSED("NULL", aabb2d_cast_shape, NULL, zero, zero, NULL, &hit);
    QUERY_IS_REFUSED("NULL", aabb2d_cast_ray_all, zero, zero, NULL, NULL, 1, NULL);
    QUERY_IS_REFUSED("delta", aabb2d_cast_shape_all, &box, zero, lost, NULL, &hit, 1, NULL);
    QUERY_IS_REFUSED("tilemap", aabb2d_contact_between, tilemap, outline, NULL);
    PASS();
}

TEST a_null_world_is_refused(void) {
    set_the_scene();
    ASSERT_REFUSED(!add_box(NULL, AABB2D_KIND_STATIC, 0, 0, 1, 1), "aabb2d_add", "NULL");
    ASSERT_REFUSED(!aabb2d_add_outline(NULL, &(aabb2d_collider_desc){0}, box.points, 4, true), "aabb2d_add_outline",
                   "NULL");
    ASSERT_REFUSED(!aabb2d_add_tilemap(NULL, &(aabb2d_tilemap_desc){0}), "aabb2d_add_tilemap", "NULL");
    ASSERT_REFUSED(!aabb2d_remove(NULL, actor), "aabb2d_remove", "NULL");
    ASSERT_REFUSED(!aabb2d_exists(NULL, actor), "aabb2d_exists", "NULL");
    ASSERT_REFUSED(!aabb2d_colliders(NULL, NULL, 0, NULL), "aabb2d_colliders", "NULL");
    ASSERT_REFUSED(!aabb2d_tag(NULL, actor), "aabb2d_tag", "NULL");
    ASSERT_REFUSED(!aabb2d_set_positions(NULL, &actor, &zero, 1), "aabb2d_set_positions", "NULL");
    ASSERT_REFUSED(!aabb2d_pairs(NULL, NULL, 0, NULL), "aabb2d_pairs", "NULL");
    ASSERT_REFUSED(!aabb2d_query_point(NULL, zero, NULL, NULL, 0, NULL), "aabb2d_query_point", "NULL");
    ASSERT_REFUSED(!aabb2d_query_nearest(NULL, zero, 1, NULL, NULL), "aabb2d_query_nearest", "NULL");
    ASSERT_REFUSED(!aabb2d_cast_ray(NULL, zero, zero, NULL, NULL), "aabb2d_cast_ray", "NULL");
    ASSERT(strstr(aabb2d_last_error(NULL), "NULL") != NULL);
    ASSERT_REFUSED((aabb2d_clear_error(NULL), true), "aabb2d_clear_error", "NULL");
    PASS();
}

TEST the_last_error_stays_until_cleared(void) {
    set_the_scene();
    ASSERT_EQ(NULL, aabb2d_last_error(world));
    aabb2d_remove(world, stale);
    ASSERT(aabb2d_set_position(world, actor, vec(9, 9)));
    ASSERT_STR_EQ(last_refusal(), aabb2d_last_error(world));
    aabb2d_clear_error(world);
    ASSERT_EQ(NULL, aabb2d_last_error(world));
    PASS();
}

SUITE(errors) {
    RUN_TEST(bad_colliders_are_refused);
    RUN_TEST(every_change_refuses_a_stale_id);
    RUN_TEST(every_getter_refuses_a_stale_id);
    RUN_TEST(setters_refuse_bad_values);
    RUN_TEST(queries_refuse_bad_values_and_write_nothing);
    RUN_TEST(a_null_world_is_refused);
    RUN_TEST(the_last_error_stays_until_cleared);
}
