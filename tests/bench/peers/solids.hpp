// A level's convex pieces in Box2D's tree.
#pragma once

#include "../games/levels.hpp"
#include "tree.hpp"

#include <deque>

// A polygon or a segment; or, with one point, a circle.
struct Solid {
    b2AABB bounds;
    b2Vec2 points[4];
    int32 count;
    float radius = 0;
    uint32_t layer = wall_layer;
    int32 proxy = b2_nullNode;

    static Solid box(b2Vec2 low, b2Vec2 high) {
        return {{low, high}, {low, {high.x, low.y}, high, {low.x, high.y}}, 4};
    }

    static Solid circle(b2Vec2 center, float radius) {
        return {widened({center, center}, radius), {center}, 1, radius};
    }

    void shift(b2Vec2 delta) {
        bounds = {bounds.lowerBound + delta, bounds.upperBound + delta};
        for (int32 i = 0; i < count; i++) points[i] += delta;
    }
};

enum class Merging { runs, rectangles };

class Solids {
  public:
    Solid &add(const Solid &piece);
    void add_tiles(TileLevel level, Merging merging);
    void add_edges(const std::vector<aabb2d_vec> &outline);

    std::deque<Solid> pieces;
    Tree<Solid> tree;
};
