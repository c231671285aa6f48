// Rows for many bullets against a few targets, with no world.
#include "cgal.hpp"
#include "indexes.hpp"

namespace {

using ::overlaps;

bool overlaps(const aabb2d_circle &a, const aabb2d_circle &b) {
    const float x = a.center.x - b.center.x, y = a.center.y - b.center.y, reach = a.radius + b.radius;
    return x * x + y * y < reach * reach;
}

// Squares, and the circles that fit in them.
struct Side : Scene {
    using Scene::Scene;

    void fit_circles() {
        circles.resize(count());
        for (uint32_t i = 0; i < count(); i++) {
            const float radius = (boxes[i].max.x - boxes[i].min.x) / 2;
            circles[i] = {{boxes[i].min.x + radius, boxes[i].min.y + radius}, radius};
        }
    }

    aabb2d_batch_set as_set(bool is_round) const {
        return {is_round ? nullptr : boxes.data(), is_round ? circles.data() : nullptr, int32_t(count())};
    }

    std::vector<aabb2d_circle> circles;
};

class Shooter : public Contender {
  public:
    explicit Shooter(bool has_circles) : is_round(has_circles) {}

    void prepare() override {
        found.count = 0;
        for (Side *side : {&bullets, &targets}) {
            side->advance();
            if (is_round) side->fit_circles();
        }
    }

    Answer answer() const override {
        uint64_t checksum = 0;
        for (const aabb2d_pair &pair : found) checksum += hash_pair(pair.a, pair.b);
        return {checksum, {}};
    }

  protected:
    const bool is_round;
    Side bullets{{Layout::bullets, 100000}}, targets{{Layout::targets, 100}};
    PairList found;
};

class OurShooter : public Shooter {
  public:
    using Shooter::Shooter;

    void prepare() override {
        Shooter::prepare();
        desc.a = bullets.as_set(is_round);
        desc.b = targets.as_set(is_round);
        if (scratch.size == 0) scratch = Scratch(aabb2d_batch_size(&desc));
    }

    void run() override {
        found.count =
            aabb2d_batch_pairs(&desc, scratch.words.get(), scratch.size, found.begin(), PairList::capacity, nullptr);
    }

  private:
    aabb2d_batch_desc desc{};
    Scratch scratch{0};
};

// Indexes the targets, and queries once for each bullet.
template <class Index> class IndexShooter : public Shooter {
  public:
    IndexShooter(bool has_circles, const Setting &setting) : Shooter(has_circles), index(targets, setting) {
        for (uint32_t i = 0; i < targets.count(); i++) index.insert(i);
    }

    void run() override {
        update(index);
        if (is_round)
            shoot(bullets.circles.data(), targets.circles.data());
        else
            shoot(bullets.boxes.data(), targets.boxes.data());
    }

  private:
    void update(Box2dIndex &tree) const {
        for (const uint32_t i : targets.movers) tree.update(i);
    }

    static void update(ChipmunkIndex &chipmunk) {
        chipmunk.update_all();
        chipmunk.settle();
    }

    template <class Shape> void shoot(const Shape *bullet_shapes, const Shape *target_shapes) {
        for (uint32_t i = 0; i < bullets.count(); i++)
            index.query(bullets.boxes[i], [&](uint32_t target) {
                found.add_if(overlaps(bullet_shapes[i], target_shapes[target]), i, target);
            });
    }

    Index index;
};

class CgalShooter : public Shooter {
  public:
    CgalShooter(bool has_circles, const Setting &setting) : Shooter(has_circles), cutoff(setting.cutoff) {}

    void run() override {
        bullet_boxes.find_pairs_with(target_boxes, cutoff, found);
        if (!is_round) return;
        const aabb2d_pair *const end = found.end();
        found.count = 0;
        for (const aabb2d_pair *pair = found.begin(); pair != end; pair++)
            found.add_if(overlaps(bullets.circles[pair->a], targets.circles[pair->b]), pair->a, pair->b);
    }

  private:
    CgalBoxes bullet_boxes{bullets.boxes, 0, false}, target_boxes{targets.boxes, bullets.count(), false};
    const int cutoff;
};

Entry peer_entry(bool is_round, const Setting &setting) {
    if (setting.method == Method::cgal) return entry<CgalShooter>(setting.name(), 1, is_round, setting);
    if (setting.method == Method::box2d_tree)
        return entry<IndexShooter<Box2dIndex>>(setting.name(), 1, is_round, setting);
    return entry<IndexShooter<ChipmunkIndex>>(setting.name(), 1, is_round, setting);
}

Race bullet_race(bool is_round, const Options &options) {
    Settings plausible = {box2d_tree(), box2d_tree(8), chipmunk_tree()};
    for (const int cutoff : {3, 10, 30, 100, 1000}) plausible.push_back(cgal(cutoff));
    for (const int cell : {16, 24, 32, 48, 64, 96, 128})
        for (const int buckets : {32, 128, 512}) plausible.push_back(chipmunk_hash(cell, buckets));

    Race race;
    race.entries = {entry<OurShooter>("aabb2d", 1, is_round)};
    for (const Setting &setting : settings_to_race({chipmunk_hash(48, 128), cgal(10)}, plausible, options))
        race.entries.push_back(peer_entry(is_round, setting));
    return race;
}

} // namespace

void add_bullet_rows(Rows &rows, const Options &options) {
    rows.push_back(race_row("bullets, boxes", {5}, bullet_race(false, options), "100,000 bullets, 100 targets"));
    rows.push_back(race_row("bullets, circles", {5}, bullet_race(true, options)));
}
