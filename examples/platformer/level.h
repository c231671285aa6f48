/* The level as data: its map, what each character of the map means, and its moving parts. */
#ifndef LEVEL_H
#define LEVEL_H

#include "aabb2d.h"

enum { TILE = 16, LEVEL_COLUMNS = 64, LEVEL_ROWS = 23, LEVEL_TILE_COUNT = 128, LEVEL_BELT_SPEED = 45 };
enum { LEVEL_WIDTH = LEVEL_COLUMNS * TILE, LEVEL_HEIGHT = LEVEL_ROWS * TILE };
enum { CELL_AIR = ' ', CELL_PLANK = '=', CELL_BELT = '>', CELL_ICE = '~', CELL_ICE_UP = '(', CELL_ICE_DOWN = ')' };
enum { CELL_SPIKES = '^', CELL_COIN = 'o', CELL_LAMP = '!', CELL_FLAG = 'F', CELL_HERO = 'H', CELL_CRATE = 'X' };
enum { MACHINE_CRUSHER, MACHINE_LIFT, MACHINE_FERRY, MACHINE_COUNT };

/* The pivots of the two things that turn, and how far their arms reach. */
enum { SEESAW_X = 232, SEESAW_Y = 226, SEESAW_ARM = 38, WHEEL_X = 728, WHEEL_Y = 232, WHEEL_ARM = 36, BEAM = 6 };

/* A platform that waits, goes out, waits and comes back. Times are in frames. */
typedef struct machine {
    aabb2d_vec size, from, to; /* positions are of the top left corner */
    int wait, out, stay, back;
    bool is_one_way;
} machine;

extern const char level_map[LEVEL_ROWS][LEVEL_COLUMNS + 1];
extern const aabb2d_tile level_tiles[LEVEL_TILE_COUNT];
extern const machine level_machines[MACHINE_COUNT];

/* The frames since the machine's round began, and where that puts it. */
int machine_phase(const machine *plan, int frame);
aabb2d_vec machine_position(const machine *plan, int frame);

#endif
