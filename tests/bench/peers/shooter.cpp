// The bullets on Box2D.
#include "../games/shooter.hpp"
#include "../rows.hpp"
#include "circles.hpp"
#include "peers.hpp"
#include "sensors.hpp"

namespace {

constexpr float radius = Barrage::bullet_radius;

// Like ours, the bullets stay findable, and are swept. Their fat boxes are stretched along their flight.
class Box2dShooter : public Game {
  public:
    explicit Box2dShooter(float frames) : frames_ahead(frames) {
        const b2Vec2 half = to_box2d(Barrage::target_half);
        for (const aabb2d_vec at : barrage.targets)
            targets.still.add(Solid::box(to_box2d(at) - half, to_box2d(at) + half));
        for (Barrage::Bullet &bullet : barrage.bullets) {
            const b2Vec2 at = to_box2d(bullet.position);
            proxies.push_back(tree.insert({at, at}, &bullet));
        }
    }

    void prepare() override { barrage.advance(); }

    void run() override {
        for (size_t i = 0; i < proxies.size(); i++) fly(i);
        record(targets.count_enters(), proxies.size());
    }

  private:
    void fly(size_t i) {
        const Barrage::Bullet &bullet = barrage.bullets[i];
        const b2Vec2 from = to_box2d(bullet.position), delta = to_box2d(bullet.delta), to = from + delta;
        const b2AABB path = swept_bounds(from, to, {radius, radius});
        if (tree.update(proxies[i], path, 0, frames_ahead * delta))
            targets.find_candidates(i, tree.fat_bounds(proxies[i]));
        const auto overlaps = [&](const Solid &target) { return circle_overlaps_box(to, radius, target.bounds); };
        const auto crosses = [&](const Solid &target) {
            return circle_cast_time(from, radius, delta, proxy_of(target.points, target.count, 0)) < 1;
        };
        targets.sense(i, path, overlaps, crosses);
    }

    const float frames_ahead;
    Barrage barrage;
    Sensors targets{Barrage::bullet_count};
    Tree<Barrage::Bullet> tree;
    std::vector<int32> proxies;
};

} // namespace

std::vector<Entry> box2d_shooters() {
    std::vector<Entry> entries;
    for (const float ahead : {16.0f, 32.0f, 64.0f})
        entries.push_back(entry<Box2dShooter>(format("Box2D, %g ahead", ahead), Barrage::bullet_count, ahead));
    return entries;
}
