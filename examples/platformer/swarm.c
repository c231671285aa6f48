#include "swarm.h"

#include "canvas.h"
#include "noise.h"

#define DT (1.0f / 60)
#define PI 3.14159265f
enum { CELL = 20, COLUMNS = SWARM_WIDTH / CELL, ROWS = SWARM_HEIGHT / CELL, STIRRER_RADIUS = 44, DAMPING = 3 };
enum { COLLIDERS = SWARM_MAX_BODIES + 3 };

static AABB2D_MEMORY(memory, AABB2D_WORLD_SIZE(COLLIDERS, 4, 0, 0, AABB2D_NONE, 0));
static aabb2d_world *world;
static uint8_t letters[ROWS][COLUMNS];
static aabb2d_id stirrer, bodies[SWARM_MAX_BODIES];
static uint32_t colors[SWARM_MAX_BODIES];
static int body_count, frame;
static float radius;

const aabb2d_world *swarm_world(void) { return world; }

static void add_obstacles(void) {
    static const char title[] = "aabb2d";
    for (int x = 0; x < text_width(title); x++) {
        for (int y = 0; y < GLYPH_HEIGHT; y++)
            letters[14 + y][14 + x] = glyph_has_dot(title[x / GLYPH_WIDTH], x % GLYPH_WIDTH, y);
    }
    aabb2d_add_tilemap(
        world, &(aabb2d_tilemap_desc){.cells = letters, .columns = COLUMNS, .rows = ROWS, .tile_size = {CELL, CELL}});
    static const aabb2d_vec rim[] = {{0, 0}, {SWARM_WIDTH, 0}, {SWARM_WIDTH, SWARM_HEIGHT}, {0, SWARM_HEIGHT}, {0, 0}};
    aabb2d_add_outline(world, &(aabb2d_collider_desc){0}, rim, 5, false);
    stirrer = aabb2d_add(world, &(aabb2d_collider_desc){.kind = AABB2D_KIND_BODY,
                                                        .shape = aabb2d_shape_circle(0, 0, STIRRER_RADIUS),
                                                        .position = {SWARM_WIDTH / 2.0f, 130},
                                                        .body.mass = 1000});
}

void swarm_start(int count) {
    static const uint32_t hues[] = {0x4de3ff, 0x6f8bff, 0xc86bff, 0xff5d8f, 0xff9a52, 0xffe066};
    count = count < 1 ? 1 : count > SWARM_MAX_BODIES ? SWARM_MAX_BODIES : count;
    world = aabb2d_world_init(
        &memory, sizeof memory,
        &(aabb2d_world_desc){.max_colliders = count + 3, .max_shapes = 4, .max_contacts = AABB2D_NONE});
    add_obstacles();

    /* They start on a lattice with spots to spare, and shrink as they multiply, to cover the same share of it. */
    const float spacing = aabb2d_sqrt(0.8f * SWARM_WIDTH * SWARM_HEIGHT / (float)(count + 50));
    const int across = (int)(SWARM_WIDTH / spacing), down = (int)(SWARM_HEIGHT / spacing);
    radius = spacing * 0.29f;
    aabb2d_collider_desc desc = {.kind = AABB2D_KIND_BODY,
                                 .shape = aabb2d_shape_circle(0, 0, radius),
                                 .material.bounce = 0.8f,
                                 .body.damping = DAMPING};
    body_count = frame = 0;
    for (int spot = 0; spot < across * down && body_count < count; spot++) {
        const int column = spot % across, row = spot / across;
        desc.position = (aabb2d_vec){((float)column + 0.5f) * spacing, ((float)row + 0.5f) * spacing};
        aabb2d_item item;
        if (aabb2d_query_shape(world, &desc.shape, desc.position, NULL, &item, 1, NULL)) continue;
        colors[body_count] = color_ramp(hues, 6, SWARM_WIDTH / 5, (int)desc.position.x + noise(spot, 0) / 4 - 32);
        bodies[body_count++] = aabb2d_add(world, &desc);
    }
}

static void stir(const aabb2d_vec *pointer) {
    const aabb2d_vec turn = aabb2d_direction((float)(frame % 628) / 100);
    const aabb2d_vec wander = {SWARM_WIDTH / 2.0f - 530 * turn.y, SWARM_HEIGHT / 2.0f - 250 * turn.x};
    const aabb2d_vec from = aabb2d_position(world, stirrer), to = pointer ? *pointer : wander;
    const aabb2d_vec way = {to.x - from.x, to.y - from.y};
    const float pace = 900 / (150 + aabb2d_sqrt(way.x * way.x + way.y * way.y));
    aabb2d_set_velocity(world, stirrer, (aabb2d_vec){way.x * pace, way.y * pace});
}

/* A whirl that follows the rim, with enough pull toward the middle to keep the crowd from being flung out. */
static aabb2d_vec current_at(aabb2d_vec at) {
    const aabb2d_vec u = aabb2d_direction(at.x * (PI / SWARM_WIDTH)), v = aabb2d_direction(at.y * (PI / SWARM_HEIGHT));
    return (aabb2d_vec){240 * u.y * v.x + 21 * u.x, -135 * u.x * v.y + 13 * v.x};
}

void swarm_step(const aabb2d_vec *pointer) {
    frame++;
    stir(pointer);
    for (int i = 0; i < body_count; i++) {
        const aabb2d_vec flow = current_at(aabb2d_position(world, bodies[i]));
        aabb2d_apply_impulse(world, bodies[i], (aabb2d_vec){flow.x * DAMPING * DT, flow.y * DAMPING * DT});
    }
    aabb2d_update(world, DT);
}

static void draw_ball(const canvas *to, aabb2d_vec at, float size, uint32_t color) {
    for (int y = (int)(at.y - size - 1); y <= (int)(at.y + size); y++) {
        for (int x = (int)(at.x - size - 1); x <= (int)(at.x + size); x++) {
            const float dx = (float)x + 0.5f - at.x, dy = (float)y + 0.5f - at.y;
            const float outside = (dx * dx + dy * dy - size * size) / (2 * size) + 0.5f; /* softens the rim */
            if (outside < 1) canvas_dot(to, x, y, color_faded(color, outside > 0 ? (int)(outside * 255) : 0));
        }
    }
}

void swarm_draw(uint32_t *pixels) {
    const canvas screen = {pixels, SWARM_WIDTH, SWARM_HEIGHT, 0};
    for (int i = 0; i < SWARM_WIDTH * SWARM_HEIGHT; i++) pixels[i] = 0x100d24;
    for (int i = 0; i < body_count; i++) draw_ball(&screen, aabb2d_position(world, bodies[i]), radius, colors[i]);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        if (letters[i / COLUMNS][i % COLUMNS])
            canvas_rect(&screen, i % COLUMNS * CELL, i / COLUMNS * CELL, CELL, CELL, 0xfff4e0);
    }
    draw_ball(&screen, aabb2d_position(world, stirrer), STIRRER_RADIUS, 0xfff4e0);
    draw_ball(&screen, aabb2d_position(world, stirrer), STIRRER_RADIUS - 5, 0x2c2a63);
}
