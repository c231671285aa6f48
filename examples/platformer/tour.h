/* A script that plays the level from a fresh start to the flag, with the same buttons as a player. */
#ifndef TOUR_H
#define TOUR_H

#include "game.h"

/* Zero it to begin. */
typedef struct tour {
    int leg, frames;
} tour;

/* The buttons for the next frame: none once the script has ended. */
feel_input tour_input(tour *guide, const game *play);

#endif
