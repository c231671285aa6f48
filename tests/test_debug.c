/* Drawing, statistics and validation. */
#include "fixture.h"
#include "oracle.h"

#include <math.h>
#include <string.h>

enum { MAX_LINES = 1024, ALL_LAYERS = 31 };

typedef struct drawn_line {
    aabb2d_vec from, to;
    uint32_t color;
} drawn_line;

static struct {
    drawn_line lines[MAX_LINES];
    int count, fill_count, lines_before_fill;
    double filled_area;
} canvas;

static void keep_line(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *context) {
    if (context == &canvas && canvas.count < MAX_LINES) canvas.lines[canvas.count++] = (drawn_line){*from, *to, color};
}

static void keep_fill(const aabb2d_vec *points, int32_t count, uint32_t color, void *context) {
    double twice_area = 0;
    for (int i = 0; i < count; i++) {
        const aabb2d_vec a = points[i], b = points[(i + 1) % count];
        twice_area += (double)a.x * b.y - (double)a.y * b.x;
    }
    canvas.filled_area += twice_area / 2; /* positive when it turns from +x toward +y */
    canvas.fill_count += context == &canvas && color <= 0xFFFFFF;
    canvas.lines_before_fill = canvas.count;
}

/* Clears the canvas, and gives a desc that draws only these layers on it. */
static aabb2d_draw_desc pen(uint32_t layers) {
    memset(&canvas, 0, sizeof canvas);
    return (aabb2d_draw_desc){.line = keep_line, .context = &canvas, .hide = ALL_LAYERS & ~layers, .mark_size = 5};
}

static int draw(const aabb2d_world *world, aabb2d_draw_desc desc) {
    return aabb2d_draw(world, &desc) ? canvas.count : -1;
}

static double length_of(drawn_line line) { return hypotf(line.to.x - line.from.x, line.to.y - line.from.y); }

static double drawn_length(void) {
    double length = 0;
    for (int i = 0; i < canvas.count; i++) length += length_of(canvas.lines[i]);
    return length;
}

static bool has_line_by(float dx, float dy) {
    for (const drawn_line *line = canvas.lines; line < canvas.lines + canvas.count; line++) {
        if (hypotf(line->to.x - line->from.x - dx, line->to.y - line->from.y - dy) < 1e-3f) return true;
    }
    return false;
}

static aabb2d_box drawn_bounds(void) {
    aabb2d_box bounds = {canvas.lines[0].from, canvas.lines[0].from};
    for (const drawn_line *line = canvas.lines; line < canvas.lines + canvas.count; line++) {
        bounds = aabb2d_box_union(bounds, (aabb2d_box){line->from, line->from});
        bounds = aabb2d_box_union(bounds, (aabb2d_box){line->to, line->to});
    }
    return bounds;
}

/* ---- Drawing ---- */

TEST every_shape_is_drawn_along_its_whole_boundary_and_filled(void) {
    const double pi = acos(-1.0);
    const aabb2d_vec corners[] = {{0, 0}, {40, 0}, {0, 30}};
    const aabb2d_shape wedge = aabb2d_shape_polygon(corners, 3);
    const struct {
        aabb2d_shape shape;
        double perimeter, area;
    } cases[] = {{aabb2d_shape_rect(1, 2, 30, 20), 100, 600},
                 {aabb2d_shape_circle(3, 4, 10), 20 * pi, 100 * pi},
                 {aabb2d_shape_capsule(0, 0, 30, 40, 10), 100 + 20 * pi, 1000 + 100 * pi},
                 {wedge, 120, 600},
                 {aabb2d_shape_rounded(&wedge, 10), 120 + 20 * pi, 1800 + 100 * pi}};
    for (int i = 0; i < 5; i++) {
        aabb2d_world *world = fresh_world(4);
        add_shape(world, AABB2D_KIND_STATIC, cases[i].shape, 100, -50);
        aabb2d_draw_desc desc = pen(AABB2D_DRAW_COLLIDERS);
        desc.fill = keep_fill;
        ASSERT(draw(world, desc) > 0);
        for (int k = 0; k < canvas.count; k++) {
            ASSERT_NEAR(0, (double)oracle_point_distance(&cases[i].shape, vec(100, -50), canvas.lines[k].from), 1e-3);
        }
        ASSERT_NEAR(cases[i].perimeter, drawn_length(), cases[i].perimeter * 0.01);
        ASSERT_NEAR(cases[i].area, canvas.filled_area, cases[i].area * 0.03);
        ASSERT(canvas.fill_count == 1 && canvas.lines_before_fill == 0);
    }
    PASS();
}

TEST an_outline_is_drawn_edge_by_edge(bool is_closed) {
    const aabb2d_vec points[] = {{0, 0}, {30, 40}, {60, 0}, {60, 80}, {0, 80}};
    aabb2d_world *world = fresh_world(4);
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.position = {5, 6}}, points, 5, is_closed);
    ASSERT_EQ(is_closed ? 5 : 4, draw(world, pen(AABB2D_DRAW_COLLIDERS)));
    ASSERT_NEAR(is_closed ? 320 : 240, drawn_length(), 1e-3);
    ASSERT_VEC_EQ(5, 6, drawn_bounds().min);
    PASS();
}

TEST kinds_triggers_and_sleepers_each_have_a_colour(void) {
    uint32_t colors[6];
    for (int i = 0; i < 6; i++) {
        aabb2d_world *world = fresh_world(4);
        aabb2d_add(world, &(aabb2d_collider_desc){.kind = i < 4 ? i : AABB2D_KIND_BODY,
                                                  .shape = aabb2d_shape_rect(0, 0, 4, 4),
                                                  .is_trigger = i == 4});
        for (int frame = 0; frame < 60 && i == 5; frame++) aabb2d_update(world, 1.0f / 60);
        ASSERT_EQ(4, draw(world, pen(AABB2D_DRAW_COLLIDERS)));
        colors[i] = canvas.lines[0].color;
        for (int k = 0; k < i; k++) ASSERT(colors[i] != colors[k] && colors[i] <= 0xFFFFFF);
    }
    PASS();
}

TEST only_what_is_enabled_and_touches_the_view_is_drawn(void) {
    aabb2d_world *world = fresh_world(16);
    aabb2d_id last = 0;
    for (int i = 0; i < 10; i++) last = add_box(world, AABB2D_KIND_STATIC, 20.0f * (float)i, 0, 10, 10);
    aabb2d_set_enabled(world, last, false);
    ASSERT_EQ(36, draw(world, pen(AABB2D_DRAW_COLLIDERS)));
    aabb2d_draw_desc desc = pen(AABB2D_DRAW_COLLIDERS);
    desc.view = (aabb2d_box){{30, 0}, {65, 5}};
    ASSERT_EQ(12, draw(world, desc));
    ASSERT_VEC_EQ(20, 0, drawn_bounds().min);
    ASSERT_EQ(0, draw(world, pen(0)));
    PASS();
}

TEST tiles_are_drawn_with_their_shapes_flips_and_arrows(void) {
    static const aabb2d_vec slope[] = {{0, 16}, {12, 7}, {12, 16}};
    static const aabb2d_tile tiles[] = {{0},
                                        {.type = AABB2D_TILE_FULL, .one_way = {0, -1}},
                                        {.type = AABB2D_TILE_POLYGON, .count = 3, .points = slope}};
    static const uint32_t cells[] = {1 | AABB2D_FLIP_Y, 0, 0, 2 | AABB2D_FLIP_X};
    aabb2d_world *world = fresh_world(4);
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells,
                                                     .cell_bits = 32,
                                                     .columns = 4,
                                                     .rows = 1,
                                                     .tile_size = {16, 16},
                                                     .tiles = tiles,
                                                     .tile_count = 3});
    ASSERT_EQ(7, draw(world, pen(AABB2D_DRAW_TILES)));
    aabb2d_draw_desc desc = pen(AABB2D_DRAW_TILES);
    desc.view = (aabb2d_box){{40, 0}, {100, 16}};
    ASSERT_EQ(3, draw(world, desc));
    ASSERT_VEC_EQ(52, 7, drawn_bounds().min);
    draw(world, pen(AABB2D_DRAW_TILES | AABB2D_DRAW_ONE_WAYS));
    ASSERT(has_line_by(0, 5));
    ASSERT_EQ(0, draw(world, pen(AABB2D_DRAW_COLLIDERS)));
    PASS();
}

TEST a_one_way_arrow_points_to_the_open_side(void) {
    aabb2d_world *world = fresh_world(4);
    const aabb2d_id ledge = add_box(world, AABB2D_KIND_STATIC, 0, 0, 64, 8);
    ASSERT_EQ(0, draw(world, pen(AABB2D_DRAW_ONE_WAYS)));
    aabb2d_set_one_way(world, ledge, vec(6, -8));
    draw(world, pen(AABB2D_DRAW_ONE_WAYS));
    ASSERT(has_line_by(3, -4));
    aabb2d_draw_desc desc = pen(AABB2D_DRAW_ONE_WAYS);
    desc.mark_size = 0;
    ASSERT(draw(world, desc) > 0 && drawn_length() > 1 && drawn_length() < 128);
    PASS();
}

TEST the_grid_shows_the_cell_that_a_collider_is_in(void) {
    aabb2d_world *world = fresh_world(100);
    add_box(world, AABB2D_KIND_STATIC, 1003, -507, 10, 10);
    ASSERT_EQ(0, draw(world, pen(AABB2D_DRAW_GRID)));
    ASSERT_NEAR(0, aabb2d_world_stats(world).cell_size, 0);
    for (int i = 0; i < 99; i++) add_box(world, AABB2D_KIND_STATIC, 8.0f * (float)i, 0, 10, 10);
    aabb2d_draw_desc desc = pen(AABB2D_DRAW_GRID);
    desc.view = (aabb2d_box){{1000, -510}, {1020, -490}};
    ASSERT_EQ(4, draw(world, desc));
    ASSERT(aabb2d_world_stats(world).cell_size > 1);
    ASSERT(aabb2d_box_contains_point(drawn_bounds(), vec(1003, -507)));
    ASSERT(length_of(canvas.lines[0]) >= aabb2d_world_stats(world).cell_size);
    PASS();
}

TEST contacts_of_events_and_of_bodies_show_their_normals(bool is_body) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .gravity = {0, 900}});
    aabb2d_add(world, &(aabb2d_collider_desc){.kind = is_body ? AABB2D_KIND_BODY : AABB2D_KIND_ACTOR,
                                              .shape = aabb2d_shape_rect(100, -16, 16, 16),
                                              .reports_touches = !is_body});
    add_box(world, AABB2D_KIND_STATIC, -500, 0, 2000, 16);
    ASSERT_EQ(0, draw(world, pen(AABB2D_DRAW_CONTACTS)));
    aabb2d_update(world, 1.0f / 60);
    draw(world, pen(AABB2D_DRAW_CONTACTS));
    ASSERT(has_line_by(0, -5));
    ASSERT(aabb2d_box_contains((aabb2d_box){{95, -21}, {121, 5}}, drawn_bounds()));
    aabb2d_draw_desc desc = pen(AABB2D_DRAW_CONTACTS);
    desc.view = (aabb2d_box){{300, -50}, {400, 50}};
    ASSERT_EQ(0, draw(world, desc));
    PASS();
}

TEST a_cast_is_drawn_to_its_hit_with_the_normal(void) {
    const aabb2d_shape box = aabb2d_shape_rect(-7, -9, 14, 18);
    const aabb2d_hit hit = {.time = 0.25f, .normal = {-0.6f, 0.8f}, .point = {35, 20}};
    aabb2d_draw_desc desc = pen(ALL_LAYERS);
    ASSERT(aabb2d_draw_cast(NULL, vec(10, 20), vec(100, 0), NULL, &desc) && has_line_by(100, 0));
    desc = pen(ALL_LAYERS);
    ASSERT(aabb2d_draw_cast(NULL, vec(10, 20), vec(100, 0), &hit, &desc) && has_line_by(25, 0) && has_line_by(-3, 4));
    desc = pen(ALL_LAYERS);
    ASSERT(aabb2d_draw_cast(&box, vec(10, 20), vec(100, 0), &hit, &desc));
    bool has_corner_at_hit = false;
    for (int i = 0; i < canvas.count; i++)
        has_corner_at_hit |= canvas.lines[i].from.x == 42 && canvas.lines[i].from.y == 29;
    ASSERT(has_corner_at_hit);
    PASS();
}

TEST bad_drawing_is_refused_and_draws_nothing(void) {
    aabb2d_world *world = fresh_world(4);
    add_box(world, AABB2D_KIND_STATIC, 0, 0, 4, 4);
    const aabb2d_draw_desc good = pen(ALL_LAYERS);
    aabb2d_draw_desc bad[] = {good, good, good, good};
    const char *const causes[] = {"line", "box", "box", "mark_size"};
    bad[0].line = NULL;
    bad[1].view.max.x = NAN;
    bad[2].view.min.x = 1;
    bad[3].mark_size = -1;
    for (int i = 0; i < 4; i++) {
        ASSERT_REFUSED(!aabb2d_draw(world, &bad[i]), "aabb2d_draw", causes[i]);
        ASSERT_REFUSED(!aabb2d_draw_cast(NULL, vec(0, 0), vec(1, 0), NULL, &bad[i]), "aabb2d_draw_cast", causes[i]);
    }
    ASSERT_REFUSED(!aabb2d_draw(NULL, &good), "aabb2d_draw", "NULL");
    ASSERT_REFUSED(!aabb2d_draw(world, NULL), "aabb2d_draw", "NULL");
    ASSERT_REFUSED(!aabb2d_draw_cast(&(aabb2d_shape){0}, vec(0, 0), vec(1, 0), NULL, &good), "aabb2d_draw_cast",
                   "shape");
    ASSERT_REFUSED(!aabb2d_draw_cast(NULL, vec(0, 0), vec(NAN, 0), NULL, &good), "aabb2d_draw_cast", "delta");
    ASSERT_REFUSED(!aabb2d_draw_cast(NULL, vec(0, 0), vec(1, 0), &(aabb2d_hit){.time = NAN}, &good), "aabb2d_draw_cast",
                   "hit");
    ASSERT_EQ(0, canvas.count);
    PASS();
}

static void keep_first_start(const aabb2d_vec *from, const aabb2d_vec *to, uint32_t color, void *context) {
    aabb2d_vec *start = context;
    (void)to, (void)color;
    if (isnan(start->x)) *start = *from;
}

TEST a_contact_with_a_cell_is_drawn_in_that_cell(void) {
    static const uint8_t cells[] = {0, 1, 0};
    aabb2d_world *world = fresh_world(2);
    aabb2d_add_tilemap(world, &(aabb2d_tilemap_desc){.cells = cells, .columns = 3, .rows = 1, .tile_size = {16, 16}});
    aabb2d_add(world, &(aabb2d_collider_desc){
                          .kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(4, 4, 16, 8), .is_trigger = true});
    aabb2d_update(world, 1.0f / 64);
    aabb2d_vec start = {NAN, NAN};
    ASSERT(aabb2d_draw(
        world,
        &(aabb2d_draw_desc){.line = keep_first_start, .context = &start, .hide = ~(uint32_t)AABB2D_DRAW_CONTACTS}));
    ASSERT_VEC_EQ(18, 8, start);
    PASS();
}

/* ---- Statistics ---- */

static bool pool_is(aabb2d_pool_stats pool, int32_t used, int32_t peak, int32_t capacity) {
    return pool.used == used && pool.peak == peak && pool.capacity == capacity;
}

TEST each_pool_reports_its_use_peak_and_capacity(void) {
    const aabb2d_vec wedge[] = {{0, 0}, {8, 0}, {0, 8}};
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){
        .max_colliders = 9, .max_shapes = 8, .max_extras = 7, .max_bodies = 6, .max_contacts = 5, .max_pairs = 4});
    aabb2d_id ids[3];
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 99, 9), .is_trigger = true});
    for (int i = 0; i < 3; i++) {
        ids[i] = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                           .shape = aabb2d_shape_polygon(wedge, 3),
                                                           .position = {20.0f * (float)i, 0},
                                                           .material.friction = (float)i});
    }
    for (int round = 0; round < 2; round++) {
        aabb2d_update(world, 1.0f / 60);
        aabb2d_pairs(world, NULL, 0, NULL);
        const aabb2d_stats stats = aabb2d_world_stats(world);
        ASSERT(pool_is(stats.colliders, 4 - round, 4, 9));
        ASSERT(pool_is(stats.shapes, 3 - round, 3, 8));
        ASSERT(pool_is(stats.extras, 2 - round, 2, 7));
        ASSERT(pool_is(stats.bodies, 3 - round, 3, 6));
        ASSERT(pool_is(stats.contacts, 3 - round, 3, 5));
        ASSERT(pool_is(stats.pairs, 3 - round, 3, 4));
        ASSERT(stats.sleeping_bodies == 0 && stats.dropped_contacts == 0);
        aabb2d_remove(world, ids[2 - round]);
    }
    PASS();
}

TEST the_solver_reports_its_contacts(void) {
    aabb2d_world *world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = 4, .gravity = {0, 900}});
    for (int i = 0; i < 4; i++) add_box(world, i ? AABB2D_KIND_BODY : AABB2D_KIND_STATIC, 0, -16.0f * (float)i, 16, 16);
    aabb2d_update(world, 1.0f / 60);
    const aabb2d_pool_stats pool = aabb2d_world_stats(world).body_contacts;
    ASSERT(pool.used == 3 && pool.peak == 3 && pool.capacity >= 6 * 4);
    ASSERT_REFUSED(aabb2d_world_stats(NULL).colliders.capacity == 0, "aabb2d_world_stats", "NULL");
    PASS();
}

/* ---- Validation ---- */

static const aabb2d_world_desc busy_desc = {
    .max_colliders = 12, .gravity = {0, 900}, .max_shapes = 4, .max_contacts = 16};

static aabb2d_world *busy_world(void) {
    const aabb2d_vec ground[] = {{-50, 16}, {100, 16}, {150, 20}};
    aabb2d_world *world = fresh_world_from(&busy_desc);
    aabb2d_add_outline(world, &(aabb2d_collider_desc){.material.friction = 1}, ground, 3, false);
    aabb2d_add(world, &(aabb2d_collider_desc){.shape = aabb2d_shape_rect(0, 0, 99, 9), .is_trigger = true});
    for (int i = 0; i < 8; i++) add_box(world, 1 + i % 3, 16.0f * (float)i, 0, 16, 16);
    aabb2d_update(world, 1.0f / 60);
    return world;
}

TEST validation_finds_a_stray_write_over_a_position(void) {
    const float marker = 12345.678f, strays[] = {NAN, 3e9f, -500};
    for (int i = 0; i < 3; i++) {
        aabb2d_world *world = busy_world();
        add_shape(world, AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, 4), marker, 0);
        ASSERT(aabb2d_validate(world));
        for (size_t at = 0; at < aabb2d_world_size(&busy_desc); at += sizeof marker) {
            float value;
            memcpy(&value, (char *)world + at, sizeof value);
            if (value == marker) memcpy((char *)world + at, &strays[i], sizeof value);
        }
        ASSERT_REFUSED(!aabb2d_validate(world), "aabb2d_validate", "");
    }
    ASSERT_REFUSED(!aabb2d_validate(NULL), "aabb2d_validate", "NULL");
    PASS();
}

TEST validation_finds_a_partial_snapshot(void) {
    const size_t size = aabb2d_world_size(&busy_desc);
    static AABB2D_WORLD_MEMORY(before, 12);
    for (size_t restored = 1024; restored <= 2048; restored += 256) {
        aabb2d_world *world = busy_world();
        aabb2d_id ids[12];
        memcpy(&before, world, size);
        for (int i = aabb2d_colliders(world, ids, 12, NULL); i > 0; i--) aabb2d_remove(world, ids[i - 1]);
        aabb2d_update(world, 1.0f / 60);
        memcpy(world, &before, restored);
        ASSERT_REFUSED(!aabb2d_validate(world), "aabb2d_validate", "");
        memcpy(world, &before, size);
        ASSERT(aabb2d_validate(world));
    }
    PASS();
}

/* Spare room and the game's own values cannot be checked, but no damage may crash or hang the check. */
TEST validation_survives_damage_to_any_word(void) {
    const uint32_t strays[] = {0xFFFFFFFFu, 0x7FFFFFF0u, 0, 1, 5};
    aabb2d_world *world = busy_world();
    int caught = 0;
    for (size_t at = 0; at < aabb2d_world_size(&busy_desc); at += sizeof *strays) {
        uint32_t kept;
        memcpy(&kept, (char *)world + at, sizeof kept);
        for (int i = 0; i < 5; i++) {
            memcpy((char *)world + at, &strays[i], sizeof kept);
            caught += !aabb2d_validate(world);
        }
        memcpy((char *)world + at, &kept, sizeof kept);
    }
    ASSERT(caught > 500 && aabb2d_validate(world));
    PASS();
}

SUITE(debug) {
    RUN_TEST(every_shape_is_drawn_along_its_whole_boundary_and_filled);
    RUN_TEST1(an_outline_is_drawn_edge_by_edge, false);
    RUN_TEST1(an_outline_is_drawn_edge_by_edge, true);
    RUN_TEST(kinds_triggers_and_sleepers_each_have_a_colour);
    RUN_TEST(only_what_is_enabled_and_touches_the_view_is_drawn);
    RUN_TEST(tiles_are_drawn_with_their_shapes_flips_and_arrows);
    RUN_TEST(a_one_way_arrow_points_to_the_open_side);
    RUN_TEST(the_grid_shows_the_cell_that_a_collider_is_in);
    RUN_TEST1(contacts_of_events_and_of_bodies_show_their_normals, false);
    RUN_TEST1(contacts_of_events_and_of_bodies_show_their_normals, true);
    RUN_TEST(a_cast_is_drawn_to_its_hit_with_the_normal);
    RUN_TEST(bad_drawing_is_refused_and_draws_nothing);
    RUN_TEST(a_contact_with_a_cell_is_drawn_in_that_cell);
    RUN_TEST(each_pool_reports_its_use_peak_and_capacity);
    RUN_TEST(the_solver_reports_its_contacts);
    RUN_TEST(validation_finds_a_stray_write_over_a_position);
    RUN_TEST(validation_finds_a_partial_snapshot);
    RUN_TEST(validation_survives_damage_to_any_word);
}
