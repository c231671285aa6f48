#include "solids.hpp"

#include <algorithm>

namespace {

bool is_solid_run(const TileLevel &level, int x, int y, int width) {
    if (x + width > level.columns || y >= level.rows) return false;
    const auto first = level.cells.begin() + y * level.columns + x;
    return std::count(first, first + width, solid) == width;
}

Solid slope(Cell cell, b2Vec2 corner) {
    Solid piece = Solid::box(corner, corner + b2Vec2(tile, tile));
    const aabb2d_vec *points = cell == rising ? rising_points : falling_points;
    piece.count = 3;
    for (int i = 0; i < piece.count; i++) piece.points[i] = corner + to_box2d(points[i]);
    return piece;
}

} // namespace

Solid &Solids::add(const Solid &piece) {
    Solid &added = pieces.emplace_back(piece);
    added.proxy = tree.insert(added.bounds, &added);
    return added;
}

// Greedy: each piece takes all that it can to the right, and then downward.
void Solids::add_tiles(TileLevel level, Merging merging) {
    for (int y = 0; y < level.rows; y++)
        for (int x = 0; x < level.columns; x++) {
            const Cell cell = Cell(level.at(x, y));
            const b2Vec2 corner = tile * b2Vec2(float(x), float(y));
            if (cell == rising || cell == falling) add(slope(cell, corner));
            if (cell != solid) continue;
            int width = 1, height = 1;
            while (is_solid_run(level, x + width, y, 1)) width++;
            while (merging == Merging::rectangles && is_solid_run(level, x, y + height, width)) height++;
            for (int row = y; row < y + height; row++) std::fill_n(&level.at(x, row), width, empty);
            add(Solid::box(corner, corner + tile * b2Vec2(float(width), float(height))));
        }
}

// A proxy for each edge, as a b2ChainShape has.
void Solids::add_edges(const std::vector<aabb2d_vec> &outline) {
    for (size_t i = 0; i < outline.size(); i++) {
        const b2Vec2 from = to_box2d(outline[i]), to = to_box2d(outline[(i + 1) % outline.size()]);
        add({swept_bounds(from, to, {0, 0}), {from, to}, 2});
    }
}
