// Rows for all overlapping pairs, and the peers' ways of finding them.
#include "cgal.hpp"
#include "indexes.hpp"
#include "pair_finders.hpp"

namespace {

// Keeps the pairs whose stretched boxes overlap, and searches the trees only for boxes that have left theirs.
class Box2dPairs : public PairFinder {
  public:
    Box2dPairs(const SceneSpec &spec, const Setting &setting)
        : PairFinder(spec), statics(scene, setting), dynamics(scene, setting), is_fresh(scene.count()) {
        for (uint32_t i = 0; i < scene.count(); i++) (i < scene.dynamic_count ? dynamics : statics).insert(i);
        dynamics.settle();
        for (uint32_t i = 0; i < scene.dynamic_count; i++) mark_fresh(i);
        pair_fresh_boxes();
    }

    void run() override {
        for (const uint32_t i : scene.replaced) {
            dynamics.remove(i);
            dynamics.insert(i);
            mark_fresh(i);
        }
        for (const uint32_t i : scene.movers)
            if (dynamics.update(i)) mark_fresh(i);
        if (!fresh.empty()) pair_fresh_boxes();
        for (const aabb2d_pair &pair : near) test(pair.a, pair.b);
    }

  private:
    void mark_fresh(uint32_t i) {
        fresh.push_back(i);
        is_fresh[i] = 1;
    }

    void pair_fresh_boxes() {
        const auto is_stale = [&](const aabb2d_pair &pair) { return is_fresh[pair.a] | is_fresh[pair.b]; };
        near.erase(std::remove_if(near.begin(), near.end(), is_stale), near.end());
        for (const uint32_t i : fresh) {
            const auto keep = [&](uint32_t other) {
                if (!is_fresh[other] || i < other) near.push_back({i, other});
            };
            dynamics.query(dynamics.fat_box(i), keep);
            statics.query(dynamics.fat_box(i), keep);
        }
        for (const uint32_t i : fresh) is_fresh[i] = 0;
        fresh.clear();
    }

    Box2dIndex statics, dynamics;
    std::vector<uint8_t> is_fresh;
    std::vector<uint32_t> fresh;
    std::vector<aabb2d_pair> near;
};

// Chipmunk's own way, with statics in an index apart.
class ChipmunkPairs : public PairFinder {
  public:
    ChipmunkPairs(const SceneSpec &spec, const Setting &setting) : PairFinder(spec) {
        if (scene.dynamic_count < scene.count())
            statics = std::make_unique<ChipmunkIndex>(scene, setting.cell ? setting : chipmunk_tree());
        // Two trees share a clock once they are linked, and lose pairs if the statics were added before that.
        dynamics = std::make_unique<ChipmunkIndex>(scene, setting, statics.get());
        for (uint32_t i = scene.dynamic_count; i < scene.count(); i++) statics->insert(i);
        if (statics) statics->settle();
        for (uint32_t i = 0; i < scene.dynamic_count; i++) dynamics->insert(i);
        dynamics->settle();
    }

    void run() override {
        for (const uint32_t i : scene.replaced) dynamics->remove(i);
        for (const uint32_t i : scene.replaced) dynamics->insert(i);
        dynamics->update_and_pair([&](uint32_t a, uint32_t b) { test(a, b); });
    }

  private:
    std::unique_ptr<ChipmunkIndex> statics, dynamics;
};

// For scenes where few move: the list stays from frame to frame, and only the movers' pairs are found again.
template <class Index> class CachedPairs : public PairFinder {
  public:
    CachedPairs(const SceneSpec &spec, const Setting &setting)
        : PairFinder(spec), index(scene, setting), has_moved(scene.count()) {
        std::vector<uint32_t> dynamic;
        for (uint32_t i = 0; i < scene.count(); i++) {
            index.insert(i);
            if (i < scene.dynamic_count) dynamic.push_back(i);
        }
        index.settle();
        pair_again(dynamic);
        found.count = 0;
    }

    void run() override {
        for (const uint32_t i : scene.movers) index.update(i);
        pair_again(scene.movers);
    }

  private:
    void pair_again(const std::vector<uint32_t> &movers) {
        for (const uint32_t i : movers) has_moved[i] = 1;
        const auto is_stale = [&](const aabb2d_pair &pair) { return has_moved[pair.a] | has_moved[pair.b]; };
        found.count = std::remove_if(found.begin(), found.begin() + kept, is_stale) - found.begin();
        for (const uint32_t i : movers)
            index.query(scene.boxes[i], [&](uint32_t other) {
                if (!has_moved[other] || i < other) test(i, other);
            });
        for (const uint32_t i : movers) has_moved[i] = 0;
        kept = found.count;
    }

    Index index;
    std::vector<uint8_t> has_moved;
    ptrdiff_t kept = 0;
};

class CgalPairs : public PairFinder {
  public:
    CgalPairs(const SceneSpec &spec, const Setting &setting)
        : PairFinder(spec), boxes(scene.boxes, 0, setting.sweeps_y), cutoff(setting.cutoff) {}

    void run() override { boxes.find_pairs(cutoff, found); }

  private:
    CgalBoxes boxes;
    const int cutoff;
};

Entry peer_entry(const SceneSpec &spec, const Setting &setting) {
    const std::string name = setting.name();
    if (setting.method == Method::cgal) return entry<CgalPairs>(name, 1, spec, setting);
    if (setting.method == Method::box2d_tree)
        return setting.caches_pairs ? entry<CachedPairs<Box2dIndex>>(name, 1, spec, setting)
                                    : entry<Box2dPairs>(name, 1, spec, setting);
    return setting.caches_pairs ? entry<CachedPairs<ChipmunkIndex>>(name, 1, spec, setting)
                                : entry<ChipmunkPairs>(name, 1, spec, setting);
}

Settings plausible_settings(Layout layout) {
    const bool few_move = layout == Layout::sleepy || layout == Layout::restless || layout == Layout::level;
    Settings all;
    for (const int ahead : {4, 8, 16, 32, 64, 128, 256, 512}) {
        if (ahead > 64 && layout != Layout::mixed && layout != Layout::level) break;
        all.insert(all.end(), {box2d_tree(ahead), box2d_tree(ahead, 2), chipmunk_tree(ahead)});
        if (few_move) all.push_back(cached(box2d_tree(ahead)));
    }
    for (const int margin : {2, 4, 6, 9, 12, 16, 24}) all.push_back(box2d_tree(0, margin));
    for (const int cell : {12, 16, 24, 32, 48, 64, 192, 384})
        for (const int buckets : {2, 8})
            if (cell <= 64 || layout == Layout::mixed)
                all.push_back(few_move ? cached(chipmunk_hash(cell, buckets)) : chipmunk_hash(cell, buckets));
    if (few_move) return all;
    const auto along_scene = [&](Setting setting) { return layout == Layout::column ? along_y(setting) : setting; };
    for (const int cutoff : {30, 100, 300, 1000, 3000, 30000}) all.push_back(along_scene(cgal(cutoff)));
    all.push_back(along_scene(chipmunk_sweep()));
    return all;
}

struct PairRow {
    std::string name;
    SceneSpec spec;
    Target target;
    int frames;
    Settings shortlist;
    const char *headline = "";
};

template <class Ours> Row pair_row(const PairRow &row, const Options &options) {
    Race race;
    race.frames = row.frames;
    race.warm_frames = 2 * row.frames;
    race.entries = {entry<Ours>("aabb2d", 1, row.spec)};
    for (const Setting &setting : settings_to_race(row.shortlist, plausible_settings(row.spec.layout), options))
        race.entries.push_back(peer_entry(row.spec, setting));
    const auto measure = [race, target = row.target](const Options &run_options) {
        Result result = race_result(race, target, run_options);
        result.note = "worst frame " + format_seconds(result.standings[0].worst_seconds);
        return result;
    };
    return {row.name, row.target, measure, row.headline};
}

} // namespace

void add_pair_rows(Rows &rows, const Options &options) {
    const Settings for_10k = {box2d_tree(32), cgal(300), chipmunk_hash(32, 2)},
                   for_100k = {cgal(1000), box2d_tree(32), chipmunk_hash(32, 2)};
    const SceneSpec swarm_10k = {Layout::swarm}, swarm_100k = {Layout::swarm, 100000};
    const PairRow in_a_world[] = {
        {"pairs, swarm 1k", {Layout::swarm, 1000}, {3, 6}, 200, {box2d_tree(32)}},
        {"pairs, swarm 10k", swarm_10k, {6, 12}, 30, for_10k, "All pairs, 10,000 moving boxes"},
        {"pairs, swarm 100k", swarm_100k, {5, 12}, 6, for_100k, "All pairs, 100,000 moving boxes"},
        {"pairs, erratic", {Layout::erratic}, {5, 10}, 30, {box2d_tree(0, 6), cgal(300), chipmunk_hash(32, 2)}},
        {"pairs, mixed", {Layout::mixed}, {1.5, 3}, 60, {box2d_tree(256)}, "All pairs, mixed sizes"},
        {"pairs, clustered", {Layout::clustered}, {4.5, 8}, 30, {chipmunk_sweep(), cgal(300), box2d_tree(16)}},
        {"pairs, level",
         {Layout::level, 100000},
         {2, 5},
         100,
         {chipmunk_tree(32), box2d_tree(32)},
         "All pairs, in a level"},
        {"pairs, sleepy", {Layout::sleepy, 100000}, {2, 5}, 40, {box2d_tree(32), cached(chipmunk_hash(24, 8))}},
        {"pairs, restless", {Layout::restless, 100000}, {3, 8}, 40, {cached(chipmunk_hash(24, 8))}},
    };
    const PairRow in_a_batch[] = {
        {"batch, swarm 10k", swarm_10k, {9, 20}, 30, for_10k, "Batch pairs, 10,000 boxes"},
        {"batch, swarm 100k", swarm_100k, {9, 20}, 6, for_100k},
        {"batch, outlier", {Layout::outlier}, {5, 10}, 30, for_10k},
    };
    for (const PairRow &row : in_a_world) rows.push_back(pair_row<WorldPairs>(row, options));
    for (const PairRow &row : in_a_batch) rows.push_back(pair_row<BatchPairs>(row, options));
}

void add_pair_cliff_rows(Rows &rows, const Options &options) {
    const PairRow cliffs[] = {
        {"cliff, swarm", {Layout::swarm}, {1}, 15, {box2d_tree(32), cgal(300)}},
        {"cliff, churn", {Layout::churn}, {1}, 15, {cgal(300), cgal(1000), chipmunk_hash(32, 2)}},
        {"cliff, dense pile", {Layout::pile}, {1}, 8, {cgal(300), box2d_tree(8), chipmunk_hash(16, 2)}},
        {"cliff, tall column", {Layout::column}, {1}, 15, {along_y(chipmunk_sweep()), along_y(cgal(30000))}},
        {"cliff, long row", {Layout::row}, {1}, 15, {chipmunk_sweep(), cgal(30000)}},
        {"cliff, one point", {Layout::point}, {1}, 4, {cgal(300), box2d_tree(32)}},
    };
    for (const PairRow &cliff : cliffs)
        for (const float scale : {1.0f, 0.01f, 100.0f}) {
            if (cliff.spec.layout == Layout::swarm && scale == 1) continue;
            PairRow row = cliff;
            row.name += scale_suffix(scale);
            row.spec.scale = scale;
            rows.push_back(pair_row<WorldPairs>(row, options));
        }
}
