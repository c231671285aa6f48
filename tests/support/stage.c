#include "stage.h"

#include <stdio.h>
#include <string.h>

enum { MAX_POINTS = 32, MAX_CELLS = 512, TILE = 16, TILE_VALUES = 128 };

static struct {
    bool is_mirrored, is_y_up, is_sideways;
    float scale;
    aabb2d_world *world;
    int32_t columns, rows;
} view;

static aabb2d_vec turned(float x, float y) {
    const aabb2d_vec flipped = {view.is_mirrored ? -x : x, view.is_y_up ? -y : y};
    return view.is_sideways ? vec(flipped.y, flipped.x) : flipped;
}

enum greatest_test_res stage_play(stage_scene *scene, bool is_scaled) {
    static const float scales[] = {1, 1.0f / 16, 0.1f};
    for (int i = 0; i < (is_scaled ? 24 : 8); i++) {
        view.is_mirrored = (i & 1) != 0;
        view.is_y_up = (i & 2) != 0;
        view.is_sideways = (i & 4) != 0;
        view.scale = scales[i / 8];
        stage_clear();
        const enum greatest_test_res verdict = scene();
        if (verdict != GREATEST_TEST_RES_PASS) {
            printf("  at scale %g%s%s%s\n", view.scale, view.is_mirrored ? ", mirrored" : "",
                   view.is_y_up ? ", y up" : "", view.is_sideways ? ", sideways" : "");
        }
        CHECK_CALL(verdict);
        ASSERT_STR_EQ("", last_refusal());
        ASSERT(aabb2d_validate(view.world));
    }
    PASS();
}

aabb2d_world *stage_world(void) { return view.world; }

void stage_clear(void) {
    view.world = fresh_world_from(&(aabb2d_world_desc){.max_colliders = STAGE_COLLIDERS, .up = turned(0, -1)});
}

double stage_rounding(void) { return view.scale == 0.1f ? 0.001 : 0; }

float stage_length(float length) { return length * view.scale; }

aabb2d_vec stage_vec(float x, float y) { return turned(stage_length(x), stage_length(y)); }

aabb2d_shape stage_shape(aabb2d_shape shape) {
    for (int i = 0; i < shape.count; i++) shape.points[i] = stage_vec(shape.points[i].x, shape.points[i].y);
    const aabb2d_shape core = aabb2d_shape_polygon(shape.points, shape.count);
    return aabb2d_shape_rounded(&core, stage_length(shape.radius));
}

aabb2d_vec scene_normal(aabb2d_vec world_normal) {
    const aabb2d_vec upright = view.is_sideways ? vec(world_normal.y, world_normal.x) : world_normal;
    return vec(view.is_mirrored ? -upright.x : upright.x, view.is_y_up ? -upright.y : upright.y);
}

aabb2d_vec scene_vec(aabb2d_vec world_vec) {
    return scene_normal(vec(world_vec.x / view.scale, world_vec.y / view.scale));
}

aabb2d_vec scene_cell(int32_t cell_x, int32_t cell_y) {
    const int32_t column = view.is_sideways ? cell_y : cell_x, row = view.is_sideways ? cell_x : cell_y;
    return vec((float)(view.is_mirrored ? view.columns - 1 - column : column),
               (float)(view.is_y_up ? view.rows - 1 - row : row));
}

aabb2d_vec scene_position(aabb2d_id id) { return scene_vec(aabb2d_position(view.world, id)); }

static aabb2d_collider_desc placed(aabb2d_collider_desc desc) {
    desc.position = stage_vec(desc.position.x, desc.position.y);
    desc.one_way = turned(desc.one_way.x, desc.one_way.y);
    desc.material.surface_velocity = stage_vec(desc.material.surface_velocity.x, desc.material.surface_velocity.y);
    return desc;
}

aabb2d_id stage_add(aabb2d_collider_desc desc) {
    desc = placed(desc);
    desc.shape = stage_shape(desc.shape);
    return aabb2d_add(view.world, &desc);
}

aabb2d_id stage_box(int32_t kind, float x, float y, float width, float height) {
    return stage_add(
        (aabb2d_collider_desc){.kind = kind, .shape = aabb2d_shape_rect(0, 0, width, height), .position = {x, y}});
}

aabb2d_id stage_solid(float x, float y, float width, float height) {
    return stage_box(AABB2D_KIND_STATIC, x, y, width, height);
}

aabb2d_id stage_platform(float x, float y, float width, float height) {
    return stage_box(AABB2D_KIND_PLATFORM, x, y, width, height);
}

aabb2d_id stage_actor(float x, float y, float width, float height) {
    return stage_box(AABB2D_KIND_ACTOR, x, y, width, height);
}

aabb2d_id stage_ledge(int32_t kind, float x, float y, float width, float height) {
    return stage_add((aabb2d_collider_desc){
        .kind = kind, .shape = aabb2d_shape_rect(0, 0, width, height), .position = {x, y}, .one_way = {0, -1}});
}

aabb2d_id stage_ball(float x, float y, float radius) {
    return stage_add((aabb2d_collider_desc){
        .kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_circle(0, 0, radius), .position = {x, y}});
}

aabb2d_id stage_segment(float ax, float ay, float bx, float by) {
    return stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_segment(ax, ay, bx, by)});
}

aabb2d_id stage_triangle(float ax, float ay, float bx, float by, float cx, float cy) {
    const aabb2d_vec points[] = {{ax, ay}, {bx, by}, {cx, cy}};
    return stage_add((aabb2d_collider_desc){.shape = aabb2d_shape_polygon(points, 3)});
}

aabb2d_id stage_ramp(void) { return stage_triangle(0, 100, 100, 50, 100, 100); }

aabb2d_id stage_outline(aabb2d_collider_desc desc, const aabb2d_vec *points, int count, bool is_closed) {
    aabb2d_vec converted[MAX_POINTS];
    if (count > MAX_POINTS) return 0;
    for (int i = 0; i < count; i++) converted[i] = stage_vec(points[i].x, points[i].y);
    desc = placed(desc);
    return aabb2d_add_outline(view.world, &desc, converted, count, is_closed);
}

/* The minimum corner, in the world, of a box of the scene. */
static aabb2d_vec minimum_corner(float x, float y, float width, float height) {
    return stage_vec(view.is_mirrored ? x + width : x, view.is_y_up ? y + height : y);
}

static aabb2d_tile polygon_tile(aabb2d_vec *storage, const aabb2d_vec *points, int count) {
    const aabb2d_vec corner = minimum_corner(0, 0, TILE, TILE);
    for (int i = 0; i < count; i++) {
        const aabb2d_vec point = stage_vec(points[i].x, points[i].y);
        storage[i] = vec(point.x - corner.x, point.y - corner.y);
    }
    return (aabb2d_tile){.type = AABB2D_TILE_POLYGON, .count = count, .points = storage};
}

static const aabb2d_tile *tile_table(void) {
    static aabb2d_tile table[TILE_VALUES];
    static aabb2d_vec rising[3], falling[3], lipped[4];
    table['#'] = (aabb2d_tile){.type = AABB2D_TILE_FULL};
    table['I'] = (aabb2d_tile){.type = AABB2D_TILE_FULL, .material = {.friction = 0.25f}};
    table['-'] = (aabb2d_tile){.type = AABB2D_TILE_FULL, .one_way = turned(0, -1)};
    table['>'] = (aabb2d_tile){.type = AABB2D_TILE_FULL, .material = {.surface_velocity = stage_vec(2, 0)}};
    table['/'] = polygon_tile(rising, (const aabb2d_vec[]){{0, TILE}, {TILE, 0}, {TILE, TILE}}, 3);
    table['L'] = polygon_tile(falling, (const aabb2d_vec[]){{0, 0}, {TILE, TILE}, {0, TILE}}, 3);
    table['r'] = polygon_tile(lipped, (const aabb2d_vec[]){{0, TILE}, {0, TILE - 1}, {TILE, 0}, {TILE, TILE}}, 4);
    return table;
}

aabb2d_id stage_tiles(int32_t kind, float x, float y, const char *const *rows) {
    static char cells[MAX_CELLS];
    view.columns = (int32_t)strlen(rows[0]);
    for (view.rows = 0; rows[view.rows] != NULL;) view.rows++;
    if (view.columns * view.rows > MAX_CELLS) return 0;
    const aabb2d_tilemap_desc desc = {.cells = cells,
                                      .columns = view.is_sideways ? view.rows : view.columns,
                                      .rows = view.is_sideways ? view.columns : view.rows,
                                      .tile_size = {stage_length(TILE), stage_length(TILE)},
                                      .position =
                                          minimum_corner(x, y, (float)(view.columns * TILE), (float)(view.rows * TILE)),
                                      .tiles = tile_table(),
                                      .tile_count = TILE_VALUES,
                                      .kind = kind};
    for (int32_t i = 0; i < desc.columns * desc.rows; i++) {
        const aabb2d_vec cell = scene_cell(i % desc.columns, i / desc.columns);
        cells[i] = rows[(int)cell.y][(int)cell.x];
    }
    return aabb2d_add_tilemap(view.world, &desc);
}

aabb2d_character stage_figure(int figure, float x, float y) {
    const aabb2d_shape shape = figure == FIGURE_BOX       ? aabb2d_shape_rect(0, 0, 12, 16)
                               : figure == FIGURE_CAPSULE ? aabb2d_shape_capsule(6, 6, 6, 10, 6)
                                                          : aabb2d_shape_circle(6, 10, 6);
    return (aabb2d_character){
        .id = stage_add((aabb2d_collider_desc){.kind = AABB2D_KIND_ACTOR, .shape = shape, .position = {x, y}})};
}

aabb2d_character stage_hero(float x, float y) { return stage_figure(FIGURE_BOX, x, y); }

aabb2d_move_result stage_move(aabb2d_id id, float dx, float dy) {
    return aabb2d_move(view.world, id, stage_vec(dx, dy), NULL);
}

aabb2d_move_result stage_move_with(aabb2d_id id, float dx, float dy, aabb2d_move_desc desc) {
    return aabb2d_move(view.world, id, stage_vec(dx, dy), &desc);
}

void stage_teleport(aabb2d_id id, float x, float y) { aabb2d_set_position(view.world, id, stage_vec(x, y)); }

void stage_step(aabb2d_character *character, float dx, float dy) {
    aabb2d_move_character(view.world, character, stage_vec(dx, dy));
}

bool stage_walk(aabb2d_character *character, float dx, float dy, int frames) {
    bool is_grounded = true;
    for (int frame = 0; frame < frames; frame++) {
        stage_step(character, dx, dy);
        is_grounded = is_grounded && character->on_floor;
    }
    return is_grounded;
}

bool stage_is_unmoved(aabb2d_id id, aabb2d_vec world_position) {
    return vec_is_near(world_position.x, world_position.y, aabb2d_position(view.world, id), 0);
}
