// The moving platforms and their riders on Box2D.
#include "../games/riders.hpp"
#include "../rows.hpp"
#include "peers.hpp"
#include "walkers.hpp"

namespace {

class Box2dRiders : public Game {
  public:
    explicit Box2dRiders(float fat_margin) : margin(fat_margin), walkers(guide.world, guide.characters, margin) {
        for (const aabb2d_id id : guide.platforms) {
            const aabb2d_box box = aabb2d_bounds(guide.world, id);
            platforms.add(Solid::box(to_box2d(box.min), to_box2d(box.max)));
        }
    }

    void prepare() override {
        guide.prepare();
        walkers.follow(guide.world, guide.characters);
        for (int i = 0; i < Riders::count; i++) {
            Solid &platform = platforms.pieces[i];
            const aabb2d_box box = aabb2d_bounds(guide.world, guide.platforms[i]);
            const int32 proxy = platform.proxy;
            platform = Solid::box(to_box2d(box.min), to_box2d(box.max));
            platform.proxy = proxy;
        }
        guide.run();
    }

    void run() override {
        const aabb2d_vec *delta = guide.deltas;
        for (Solid &platform : platforms.pieces) move_platform(platform, to_box2d(*delta++));
        int on_floor = 0;
        for (Walker &walker : walkers.all) {
            mover.step(walker, platforms);
            walkers.refit(walker);
            on_floor += walker.on_floor;
        }
        record(on_floor, Riders::count);
    }

    Answer answer() const override { return walkers.answer(); }

  private:
    // It only marks whoever stands on it or in its way. Their own steps move them, which saves a search each.
    void move_platform(Solid &platform, b2Vec2 delta) {
        b2AABB path = widened(platform.bounds, 2 * Mover::skin);
        platform.shift(delta);
        path.Combine(platform.bounds);
        platforms.tree.update(platform.proxy, platform.bounds, margin);
        walkers.tree.query(path, [&](Walker &walker) {
            if (!b2TestOverlap(path, Walkers::bounds(walker))) return;
            walker.carrier = &platform;
            walker.carried_by = delta;
        });
    }

    const float margin;
    Riders guide;
    Solids platforms;
    Walkers walkers;
    Mover mover{Figure::box, walker_half};
};

} // namespace

std::vector<Entry> box2d_riders() {
    std::vector<Entry> entries;
    for (const float margin : {48.0f, 80.0f})
        entries.push_back(entry<Box2dRiders>(format("Box2D, margin %g", margin), Riders::count, margin));
    return entries;
}
