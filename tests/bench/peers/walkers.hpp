// The peer's copies of our characters.
#pragma once

#include "mover.hpp"

// Like ours, they stay findable: they are in a tree of their own.
class Walkers {
  public:
    Walkers(const aabb2d_world *world, const std::vector<aabb2d_character> &characters, float fat_margin)
        : all(characters.size()), margin(fat_margin) {
        follow(world, characters);
        for (Walker &walker : all) walker.proxy = tree.insert(bounds(walker), &walker);
    }

    static b2AABB bounds(const Walker &walker) {
        return swept_bounds(walker.position, walker.position, to_box2d(walker_half));
    }

    // Two controllers drift apart, so each step starts from where ours starts it, in an untimed copy of our game.
    void follow(const aabb2d_world *world, const std::vector<aabb2d_character> &characters) {
        for (size_t i = 0; i < all.size(); i++) {
            all[i].position = to_box2d(aabb2d_position(world, characters[i].id));
            all[i].velocity = to_box2d(characters[i].velocity);
            all[i].on_floor = characters[i].on_floor;
        }
    }

    // True if the walker has a new fat box.
    bool refit(const Walker &walker) { return tree.update(walker.proxy, bounds(walker), margin); }

    Answer answer() const {
        Answer result;
        for (const Walker &walker : all) {
            const float flags = flags_as_value(walker.on_floor, walker.on_wall, walker.on_ceiling);
            result.values.insert(result.values.end(), {walker.position.x, walker.position.y, flags});
        }
        return result;
    }

    std::vector<Walker> all;
    Tree<Walker> tree;

  private:
    const float margin;
};
