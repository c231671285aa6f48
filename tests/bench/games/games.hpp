// The small games whose whole frames are measured. This folder is built once for each version of the header, and
// the versions meet in one program, so nothing in this file may hold one of the header's types.
#pragma once

#include "../race.hpp"

enum class Figure { box, capsule, circle, polygon };
enum class Terrain { blocks, slopes, flipped_slopes, split_slopes, hills };
enum class Filtering { none, by_layer, by_callback };

// A platformer's level, and the settings of its characters.
struct Course {
    Terrain terrain = Terrain::blocks;
    Figure figure = Figure::box;
    Filtering filtering = Filtering::none;
    int walker_count = 250;
    float step_height = 0, corner_slip = 0;
    float tilt = 0; // radians; turns the hills, the characters and their up
    bool lists_hits = false, pushes = false, carries = false, updates = false;
    bool has_coins = false, has_crates = false, has_hats = false;
    bool has_one_way_ledges = false, has_trigger_tiles = false;
};

// The walkers of a top-down game.
struct Crowd {
    Figure figure = Figure::circle;
    Filtering filtering = Filtering::none;
    int walker_count = 500;
    bool responds = false; // by a callback, which always slides
};

enum class Probe { ray, box, circle_cast };

struct Games {
    Entry (*platformer)(const Course &);
    Entry (*riders)(bool rocks);
    Entry (*top_down)(const Crowd &);
    Entry (*shooter)();
    Entry (*field)(Probe);
};

// The only symbol that a shared library of this folder exports.
extern "C" __attribute__((visibility("default"))) const Games games;
