// Swept moves and a platformer's step, built on Box2D's tree, b2ShapeCast and b2Distance.
#pragma once

#include "solids.hpp"

#include <box2d/b2_distance.h>

struct Walker {
    b2Vec2 position, velocity;
    bool on_floor, on_wall, on_ceiling;
    const Solid *carrier; // the platform that takes it along in this frame, if any
    b2Vec2 carried_by;
    int32 proxy;
};

// Gathers the nearby solids once, and casts and slides against those whose bounds are in the way.
class Mover {
  public:
    static constexpr float skin = b2_polygonRadius;

    // For a box, a capsule or a circle.
    Mover(Figure figure, aabb2d_vec half_size, uint32_t ignored_layers = 0, bool keeps_hits = false);

    b2AABB bounds(b2Vec2 from, b2Vec2 to, float margin) const {
        return swept_bounds(from, to, half + b2Vec2(margin, margin));
    }

    // Also holds to the floor over crests, and reads the three flags from where it ends.
    void step(Walker &walker, const Solids &level);

    // Moves a circle that is one of the crowd. True if it met anything.
    bool move(Solid &circle, b2Vec2 delta, const Solids &level, const Solids &crowd);

  private:
    void gather(const Solids &solids, const b2AABB &reach, const Solid *self);
    template <class Input> void fill(Input &input, const Solid &piece, b2Vec2 position) const;
    bool cast_at(const Solid &piece, b2Vec2 position, b2Vec2 delta, b2ShapeCastOutput &hit) const;
    bool cast(b2Vec2 position, b2Vec2 delta, const Solid *skipped, b2ShapeCastOutput &first) const;
    template <class Turn> bool slide(b2Vec2 &position, b2Vec2 delta, const Solid *skipped, Turn turn);
    void read_flags(Walker &walker) const;

    const b2Vec2 half;
    const uint32_t ignored;
    const bool lists_hits;
    std::vector<b2Vec2> core;
    b2DistanceProxy shape;
    std::vector<const Solid *> near;
    std::vector<b2ShapeCastOutput> hits;
};
