#include "level.h"

const char level_map[LEVEL_ROWS][LEVEL_COLUMNS + 1] = {
    "                                                                ",
    "                                                                ",
    "                                     #                          ",
    "                                   o #                          ",
    "                                ##   #                          ",
    "      F                    o    ## o #                          ",
    "    /####cd        o      ===   ##   #                          ",
    "  #############   ===           ##           o o o              ",
    "  q###########p                 ##      !               !      #",
    "    q######p          o        ###########           #######   #",
    "      q##p         =====       q#########p           q#####p o #",
    "                                 q######p              q##p    #",
    "                                                             o #",
    "                          o X                                  #",
    "                            X                                o #",
    "          ooo    ooo      ###                       ooo        #",
    "                          ###                   o              #",
    "#`       ab##`            ###                                  #",
    "##` H  ab#####`      ! X  ###   X   ooo    !   (~)             #",
    "#################^^^#########>>>>>>>>>>>>>###~~~~~~~^^^~~~~#   #",
    "#############################################~~~~~~~###~~~~#####",
    "################################################################",
    "################################################################",
};

#define POLYGON(corners) .type = AABB2D_TILE_POLYGON, .points = (corners), .count = sizeof(corners) / sizeof *(corners)
#define ROCK .material.friction = 1
#define ICE .material.friction = 0.1f

static const aabb2d_vec steep_up[] = {{0, 16}, {16, 0}, {16, 16}};
static const aabb2d_vec steep_down[] = {{0, 0}, {16, 16}, {0, 16}};
static const aabb2d_vec low_up[] = {{0, 16}, {16, 8}, {16, 16}};
static const aabb2d_vec high_up[] = {{0, 8}, {16, 0}, {16, 16}, {0, 16}};
static const aabb2d_vec high_down[] = {{0, 0}, {16, 8}, {16, 16}, {0, 16}};
static const aabb2d_vec low_down[] = {{0, 8}, {16, 16}, {0, 16}};
static const aabb2d_vec left_eave[] = {{0, 0}, {16, 0}, {16, 16}};
static const aabb2d_vec right_eave[] = {{0, 0}, {16, 0}, {0, 16}};
static const aabb2d_vec plank[] = {{0, 0}, {16, 0}, {16, 5}, {0, 5}};
static const aabb2d_vec spikes[] = {{1, 9}, {15, 9}, {15, 16}, {1, 16}};
static const aabb2d_vec coin[] = {{8, 1}, {15, 8}, {8, 15}, {1, 8}};

const aabb2d_tile level_tiles[LEVEL_TILE_COUNT] = {
    ['#'] = {.type = AABB2D_TILE_FULL, ROCK},
    ['/'] = {POLYGON(steep_up), ROCK},
    ['`'] = {POLYGON(steep_down), ROCK},
    ['a'] = {POLYGON(low_up), ROCK},
    ['b'] = {POLYGON(high_up), ROCK},
    ['c'] = {POLYGON(high_down), ROCK},
    ['d'] = {POLYGON(low_down), ROCK},
    ['q'] = {POLYGON(left_eave), ROCK},
    ['p'] = {POLYGON(right_eave), ROCK},
    [CELL_PLANK] = {POLYGON(plank), ROCK, .one_way = {0, -1}},
    [CELL_BELT] = {.type = AABB2D_TILE_FULL, .material = {.friction = 1, .surface_velocity = {LEVEL_BELT_SPEED, 0}}},
    [CELL_ICE] = {.type = AABB2D_TILE_FULL, ICE},
    [CELL_ICE_UP] = {POLYGON(steep_up), ICE},
    [CELL_ICE_DOWN] = {POLYGON(steep_down), ICE},
    [CELL_SPIKES] = {POLYGON(spikes), .is_trigger = true},
    [CELL_COIN] = {POLYGON(coin), .is_trigger = true},
};

const machine level_machines[MACHINE_COUNT] = {
    [MACHINE_CRUSHER] = {{48, 26}, {576, 200}, {576, 278}, .wait = 50, .out = 16, .stay = 24, .back = 60},
    [MACHINE_LIFT] =
        {{48, 8}, {960, 304}, {960, 144}, .wait = 50, .out = 120, .stay = 40, .back = 90, .is_one_way = true},
    [MACHINE_FERRY] =
        {{48, 8}, {800, 144}, {672, 144}, .wait = 50, .out = 110, .stay = 40, .back = 100, .is_one_way = true},
};

int machine_phase(const machine *plan, int frame) { return frame % (plan->wait + plan->out + plan->stay + plan->back); }

aabb2d_vec machine_position(const machine *plan, int frame) {
    const int going = machine_phase(plan, frame) - plan->wait, returning = going - plan->out - plan->stay;
    float share = 1;
    if (going < plan->out) share = going > 0 ? (float)going / (float)plan->out : 0;
    if (returning > 0) share = 1 - (float)returning / (float)plan->back;
    share *= share * (3 - 2 * share);
    return (aabb2d_vec){plan->from.x + (plan->to.x - plan->from.x) * share,
                        plan->from.y + (plan->to.y - plan->from.y) * share};
}
