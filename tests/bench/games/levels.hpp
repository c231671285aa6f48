// Seeded levels, as plain data.
#pragma once

#include "parts.hpp"

constexpr float tile = 16;

enum Cell : uint8_t { empty, solid, rising, falling, ledge, grass, cell_kinds };

constexpr aabb2d_vec rising_points[] = {{0, tile}, {tile, 0}, {tile, tile}};
constexpr aabb2d_vec falling_points[] = {{0, 0}, {tile, tile}, {0, tile}};

struct TileLevel {
    int columns, rows;
    std::vector<uint8_t> cells = std::vector<uint8_t>(size_t(columns * rows));

    uint8_t &at(int x, int y) { return cells[y * columns + x]; }
    uint8_t at(int x, int y) const { return cells[y * columns + x]; }

    // A map with no table, in which every cell that is not empty is solid.
    aabb2d_tilemap_desc desc() const;
};

constexpr int course_columns = 256, course_rows = 32;

// From the side: rolling ground with ledges above it, walled all round.
TileLevel side_view_level(const Course &course);

// The top of what is underfoot in a column of such a level.
float ground_height(const TileLevel &level, int column);

// From above: rooms with a door in each wall, and pillars.
TileLevel dungeon_level();

// A closed outline as wide as the side view: walkable hills between two cliffs.
std::vector<aabb2d_vec> hills_outline();
