// Seeded scenes of moving boxes. README.md defines each layout.
#pragma once

#include "random.hpp"

#include <vector>

enum class Layout {
    swarm,
    erratic,
    mixed,
    clustered,
    level,
    sleepy,
    restless,
    outlier,
    churn,
    pile,
    column,
    row,
    point,
    bullets,
    targets
};

struct SceneSpec {
    Layout layout;
    uint32_t count = 10000;
    float scale = 1;
};

inline bool overlaps(const aabb2d_box &a, const aabb2d_box &b) {
    return (a.min.x < b.max.x) & (b.min.x < a.max.x) & (a.min.y < b.max.y) & (b.min.y < a.max.y);
}

class Scene {
  public:
    explicit Scene(const SceneSpec &scene_spec);

    void advance();
    uint32_t count() const { return uint32_t(boxes.size()); }
    aabb2d_vec size(uint32_t i) const { return scaled(bodies[i].size); }
    aabb2d_vec velocity(uint32_t i) const { return scaled(bodies[i].velocity); }

    // Lies between the sixteenths, so that it is never on a box's side or on the line between two cells.
    aabb2d_vec random_point(Random &source) const;

    const SceneSpec spec;
    std::vector<aabb2d_box> boxes;
    uint32_t dynamic_count = 0;     // the boxes after these are static
    std::vector<uint32_t> movers;   // given a position in this frame
    std::vector<uint32_t> replaced; // removed and added elsewhere in this frame; these are movers too

  private:
    // Before scaling. A body bounces about inside its pen.
    struct Body {
        aabb2d_vec position, size, velocity;
        aabb2d_box pen;
    };

    aabb2d_vec scaled(aabb2d_vec v) const { return {v.x * spec.scale, v.y * spec.scale}; }
    void populate();
    void add(aabb2d_vec body_size, const aabb2d_box &pen);
    void add_swarm(uint32_t body_count, const aabb2d_box &pen);
    void add_squares(float least_side, float most_side);
    void add_mixed();
    void add_clusters();
    void add_level();
    void steer(Body &body);
    void scatter(Body &body);
    void choose(std::vector<uint32_t> &chosen, uint32_t chosen_count);
    void publish(uint32_t i);

    Random random;
    aabb2d_box extent{};
    std::vector<Body> bodies;
    std::vector<uint32_t> deck; // every dynamic index, for choosing without repeats
};
