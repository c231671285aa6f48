// Walkers that wander a dungeon by aabb2d_move, sliding on its walls and on each other.
#pragma once

#include "levels.hpp"

// The figure is the share of moves that meet something.
class TopDown : public Game {
  public:
    static constexpr float radius = 6.5f, speed = 90;

    explicit TopDown(const Crowd &crowd) : world(crowd.walker_count + 1), filter(filter_of(crowd.filtering)) {
        const aabb2d_tilemap_desc map = level.desc();
        aabb2d_add_tilemap(world, &map);
        TileLevel taken = level;
        while (int(ids.size()) < crowd.walker_count) {
            const int x = int(random.below(level.columns)), y = int(random.below(level.rows));
            if (taken.at(x, y) != empty) continue;
            taken.at(x, y) = solid;
            const aabb2d_vec at = {tile * (float(x) + 0.5f), tile * (float(y) + 0.5f)};
            const aabb2d_collider_desc desc =
                collider(AABB2D_KIND_ACTOR, shape_of(crowd.figure, {radius, radius}), at, hero_layer);
            ids.push_back(aabb2d_add(world, &desc));
            deltas.push_back(random.heading(speed * dt));
        }
        if (crowd.responds) respond = always_slide;
    }

    void prepare() override {
        world.check();
        for (aabb2d_vec &delta : deltas)
            if (random.one_in(50)) delta = random.heading(speed * dt);
    }

    void run() override {
        aabb2d_move_desc how{};
        how.filter = filter;
        how.respond = respond;
        const aabb2d_move_desc *desc = filter || respond ? &how : nullptr;
        int blocked = 0;
        for (size_t i = 0; i < ids.size(); i++) blocked += aabb2d_move(world, ids[i], deltas[i], desc).hit_count > 0;
        record(blocked, ids.size());
    }

    Answer answer() const override {
        Answer result;
        for (const aabb2d_id id : ids) {
            const aabb2d_vec at = aabb2d_position(world, id);
            result.values.insert(result.values.end(), {at.x, at.y});
        }
        return result;
    }

    const TileLevel level = dungeon_level();
    World world;
    std::vector<aabb2d_id> ids;
    std::vector<aabb2d_vec> deltas;

  private:
    static int32_t always_slide(const aabb2d_world *, const aabb2d_item *, void *) { return AABB2D_RESPONSE_SLIDE; }

    const aabb2d_filter *filter;
    decltype(aabb2d_move_desc::respond) respond = nullptr;
    Random random{306};
};
