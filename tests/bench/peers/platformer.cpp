// The platformer on Box2D, for boxes and capsules on tiles or hills, and for boxes among coins.
#include "../games/platformer.hpp"
#include "../rows.hpp"
#include "circles.hpp"
#include "peers.hpp"
#include "sensors.hpp"
#include "walkers.hpp"

namespace {

class Box2dPlatformer : public Game {
  public:
    Box2dPlatformer(const Course &course, Merging merging, float margin)
        : guide(course), walkers(guide.world, guide.characters, margin), coins(guide.characters.size()),
          mover(course.figure, walker_half, course.filtering == Filtering::none ? 0u : shot_layer, course.lists_hits) {
        if (course.terrain == Terrain::hills)
            level.add_edges(hills_outline());
        else
            level.add_tiles(guide.level, merging);
        for (const aabb2d_vec at : guide.coins) coins.still.add(Solid::circle(to_box2d(at), Platformer::coin_radius));
    }

    void prepare() override {
        guide.prepare();
        walkers.follow(guide.world, guide.characters);
        guide.run();
    }

    void run() override {
        const bool has_coins = guide.course.has_coins;
        int on_floor = 0;
        for (size_t i = 0; i < walkers.all.size(); i++) {
            Walker &walker = walkers.all[i];
            mover.step(walker, level);
            on_floor += walker.on_floor;
            if (walkers.refit(walker) && has_coins) coins.find_candidates(i, walkers.tree.fat_bounds(walker.proxy));
            if (has_coins) touch_coins(i);
        }
        record(has_coins ? coins.count_enters() : on_floor, walkers.all.size());
    }

    Answer answer() const override { return walkers.answer(); }

  private:
    // Like Box2D's sensors, and unlike ours, it looks only where the step ends.
    void touch_coins(size_t i) {
        const b2AABB box = Walkers::bounds(walkers.all[i]);
        const auto overlaps = [&](const Solid &coin) { return circle_overlaps_box(coin.points[0], coin.radius, box); };
        coins.sense(i, box, overlaps, [](const Solid &) { return false; });
    }

    Platformer guide;
    Solids level;
    Walkers walkers;
    Sensors coins;
    Mover mover;
};

} // namespace

std::vector<Entry> box2d_platformers(const Course &course) {
    std::vector<Entry> entries;
    const auto add = [&](const char *pieces, Merging merging, float margin) {
        const std::string name = format("Box2D, %s, margin %g", pieces, margin);
        entries.push_back(entry<Box2dPlatformer>(name, course.walker_count, course, merging, margin));
    };
    const bool has_tiles = course.terrain != Terrain::hills;
    add(has_tiles ? "runs" : "edges", Merging::runs, 8 * tile);
    if (has_tiles) add("rectangles", Merging::rectangles, 8 * tile);
    if (course.has_coins) add("rectangles", Merging::rectangles, 3 * tile);
    return entries;
}
