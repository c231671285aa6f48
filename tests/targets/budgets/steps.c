/* Counts the instructions in each step of a box character that runs and jumps among solid tiles, with a filter
   and a hit list. Under qemu's -icount the timer advances by a fixed amount for each instruction. */
#include "aabb2d.h"

#include "../../../examples/bare_metal/board.h"

enum { COLUMNS = 32, ROWS = 8, TILE = 16, STEPS = 2000, TIMER_MASK = 0xFFFFFF };

extern volatile struct { uint32_t control, reload, count; } board_systick;

static const uint8_t level[ROWS][COLUMNS / 8] = {
    {0xFF, 0xFF, 0xFF, 0xFF}, {0x80, 0x00, 0x00, 0x01}, {0x80, 0x00, 0x00, 0x01}, {0x80, 0x00, 0x00, 0x01},
    {0x9C, 0x00, 0x0F, 0x01}, {0x80, 0x0C, 0x00, 0x03}, {0x80, 0x9E, 0x20, 0x47}, {0xFF, 0xFF, 0xFF, 0xFF},
};

static uint32_t ticks_since(uint32_t start) { return (start - board_systick.count) & TIMER_MASK; }

__attribute__((noinline)) static void run_nops(void) { __asm__ volatile(".rept 1000\n nop\n .endr"); }

static uint32_t time_nops(void) {
    board_systick.reload = TIMER_MASK;
    board_systick.count = 0;
    board_systick.control = 5;
    while (board_systick.count == 0) continue;
    const uint32_t start = board_systick.count;
    run_nops();
    return ticks_since(start);
}

static void report(const char *name, uint32_t value) {
    board_print(name);
    board_print_number(value);
    board_print("\n");
}

static aabb2d_world *make_world(void) {
    static AABB2D_MEMORY(memory, AABB2D_WORLD_SIZE(4, 1, AABB2D_NONE, AABB2D_NONE, AABB2D_NONE, AABB2D_NONE));
    static const aabb2d_world_desc desc = {4,           {0, -1},     {0, 0},      1,    AABB2D_NONE,
                                           AABB2D_NONE, AABB2D_NONE, AABB2D_NONE, false};
    static const aabb2d_tilemap_desc map = {
        .cells = level, .cell_bits = 1, .columns = COLUMNS, .rows = ROWS, .tile_size = {TILE, TILE}};
    aabb2d_world *world = aabb2d_world_init(&memory, sizeof memory, &desc);
    aabb2d_add_tilemap(world, &map);
    return world;
}

int main(void) {
    report("thousand_nops_ticks ", time_nops());
    aabb2d_world *world = make_world();
    const aabb2d_collider_desc desc = {
        .kind = AABB2D_KIND_ACTOR, .shape = aabb2d_shape_rect(0, 0, 12, 14), .position = {20, 90}};
    const aabb2d_filter filter = {.ignore = 2};
    aabb2d_hit hits[8];
    aabb2d_character hero = {.id = aabb2d_add(world, &desc), .filter = &filter, .hits = hits, .hit_capacity = 8};

    uint32_t total = 0, worst = 0, landings = 0, walls = 0, ceilings = 0, listed = 0;
    for (int step = 0; step < STEPS; step++) {
        const bool jumps = hero.on_floor && (hero.on_wall || step % 50 == 0);
        hero.velocity.x = step / 400 % 2 == 0 ? 130 : -130;
        hero.velocity.y = jumps ? -350 : hero.velocity.y + 15;

        const uint32_t start = board_systick.count;
        if (!aabb2d_move_and_slide(world, &hero, 1.0f / 60)) return 1;
        const uint32_t ticks = ticks_since(start);

        total += ticks;
        if (ticks > worst) worst = ticks;
        landings += hero.just_landed;
        listed += (uint32_t)hero.listed_count;
        walls += hero.on_wall;
        ceilings += hero.on_ceiling;
    }
    report("mean_ticks ", total / STEPS);
    report("worst_ticks ", worst);
    return landings >= 10 && walls >= 10 && ceilings >= 1 && listed >= landings ? 0 : 1;
}
