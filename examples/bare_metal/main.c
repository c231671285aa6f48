/* A platformer on a Cortex-M0 with no operating system, C library or floating-point unit. The level stays
   in flash at one bit a cell. The hero runs right and jumps at each wall, and its path is printed. */
#define AABB2D_IMPLEMENTATION
#define AABB2D_BOXES_ONLY
#include "aabb2d.h"

#include "board.h"

enum { COLUMNS = 40, ROWS = 8, TILE = 8, HERO_SIZE = 6, MAX_COLLIDERS = 8, MAX_FRAMES = 600 };
enum { RUN_SPEED = 60, JUMP_SPEED = 150, GRAVITY_PER_FRAME = 8, GOAL_X = (COLUMNS - 2) * TILE };

static const uint8_t level[ROWS][COLUMNS / 8] = {
    {0x80, 0x00, 0x00, 0x00, 0x01}, {0x80, 0x00, 0x00, 0x00, 0x01}, {0x80, 0x00, 0x00, 0x00, 0x01},
    {0x80, 0x00, 0x00, 0x00, 0x01}, {0x80, 0x00, 0x0F, 0x00, 0x01}, {0x80, 0x01, 0xFF, 0x00, 0xC1},
    {0x83, 0x01, 0xFF, 0xC0, 0xC1}, {0xFF, 0xFF, 0xFF, 0xFF, 0xFF},
};

/* One shape, for the tilemap. Every other pool is off. */
static AABB2D_MEMORY(memory, AABB2D_WORLD_SIZE(MAX_COLLIDERS, 1, AABB2D_NONE, AABB2D_NONE, AABB2D_NONE, AABB2D_NONE));
static const aabb2d_world_desc world_desc = {.max_colliders = MAX_COLLIDERS,
                                             .max_shapes = 1,
                                             .max_extras = AABB2D_NONE,
                                             .max_bodies = AABB2D_NONE,
                                             .max_contacts = AABB2D_NONE,
                                             .max_pairs = AABB2D_NONE};
static const aabb2d_tilemap_desc map_desc = {
    .cells = level, .cell_bits = 1, .columns = COLUMNS, .rows = ROWS, .tile_size = {TILE, TILE}};

static aabb2d_character hero; /* 500 bytes, which a small stack is better without */
static bool visited[ROWS][COLUMNS];

static void print_level(void) {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const bool is_solid = (level[row][column / 8] << column % 8) & 0x80;
            board_print(is_solid ? "#" : visited[row][column] ? "o" : " ");
        }
        board_print("\n");
    }
}

int main(void) {
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &world_desc);
    aabb2d_add_tilemap(world, &map_desc);
    const aabb2d_collider_desc hero_desc = {.kind = AABB2D_KIND_ACTOR,
                                            .shape = aabb2d_shape_rect(-3, -3, HERO_SIZE, HERO_SIZE),
                                            .position = {2 * TILE, 3 * TILE}};
    hero.id = aabb2d_add(world, &hero_desc);

    aabb2d_vec position = hero_desc.position;
    uint32_t frames = 0;
    for (; frames < MAX_FRAMES && position.x < GOAL_X; frames++) {
        hero.velocity.x = RUN_SPEED;
        hero.velocity.y = hero.on_floor && hero.on_wall ? -JUMP_SPEED : hero.velocity.y + GRAVITY_PER_FRAME;
        if (!aabb2d_move_and_slide(world, &hero, 1.0f / 60)) return 1;
        position = aabb2d_position(world, hero.id);
        visited[(int)position.y / TILE][(int)position.x / TILE] = true;
    }

    print_level();
    board_print_number(frames);
    board_print(" frames, in a world of ");
    board_print_number(sizeof memory);
    board_print(" bytes\n");
    return position.x >= GOAL_X ? 0 : 1;
}
