// The top-down game on Box2D, for circles.
#include "../games/top_down.hpp"
#include "../rows.hpp"
#include "mover.hpp"
#include "peers.hpp"

namespace {

class Box2dTopDown : public Game {
  public:
    Box2dTopDown(const Crowd &crowd, float fat_margin) : guide(crowd), margin(fat_margin) {
        level.add_tiles(guide.level, Merging::rectangles);
        for (const aabb2d_id id : guide.ids) walkers.add(Solid::circle(guide_position(id), TopDown::radius));
    }

    // Each move starts from where ours starts it, in an untimed copy of our game.
    void prepare() override {
        guide.prepare();
        const aabb2d_id *id = guide.ids.data();
        for (Solid &walker : walkers.pieces) walker.shift(guide_position(*id++) - walker.points[0]);
        guide.run();
    }

    void run() override {
        const aabb2d_vec *next = guide.deltas.data();
        int blocked = 0;
        for (Solid &walker : walkers.pieces) {
            const b2Vec2 delta = to_box2d(*next++);
            blocked += mover.move(walker, delta, level, walkers);
            walkers.tree.update(walker.proxy, walker.bounds, margin);
        }
        record(blocked, guide.ids.size());
    }

    Answer answer() const override {
        Answer result;
        for (const Solid &walker : walkers.pieces)
            result.values.insert(result.values.end(), {walker.points[0].x, walker.points[0].y});
        return result;
    }

  private:
    b2Vec2 guide_position(aabb2d_id id) const { return to_box2d(aabb2d_position(guide.world, id)); }

    TopDown guide;
    const float margin;
    Solids level, walkers;
    Mover mover{Figure::circle, {TopDown::radius, TopDown::radius}};
};

} // namespace

std::vector<Entry> box2d_top_down(const Crowd &crowd) {
    std::vector<Entry> entries;
    for (const float margin : {8.0f, 16.0f, 32.0f})
        entries.push_back(entry<Box2dTopDown>(format("Box2D, margin %g", margin), crowd.walker_count, crowd, margin));
    return entries;
}
