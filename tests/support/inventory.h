/* What the public calls say of a world or a character, as lines of text, with zeros left out. It holds only what a load
   must keep in every version. tests/saves has such lines on record, so their form must not change. */
#ifndef INVENTORY_H
#define INVENTORY_H

#include "aabb2d.h"

/* The text lasts until the next call of either. */
const char *inventory_of_world(const aabb2d_world *world);
const char *inventory_of_character(const aabb2d_character *character);

#endif
