// Contenders whose frame is: take a scene's new positions, and list every overlapping pair.
#pragma once

#include "pair_list.hpp"
#include "race.hpp"

#include <algorithm>

class PairFinder : public Contender {
  public:
    explicit PairFinder(const SceneSpec &spec) : scene(spec) {}

    void prepare() override {
        past_counts = scramble(past_counts + uint64_t(found.count));
        found.count = 0;
        scene.advance();
    }

    // Covers this frame's pairs, in any order, and the number of pairs in every earlier frame.
    Answer answer() const override {
        uint64_t checksum = past_counts;
        for (const aabb2d_pair &pair : found) {
            const uint32_t a = index_of(pair.a), b = index_of(pair.b);
            checksum += hash_pair(std::min(a, b), std::max(a, b));
        }
        return {checksum, {}};
    }

  protected:
    virtual uint32_t index_of(uint32_t listed) const { return listed; }
    void test(uint32_t a, uint32_t b) { found.add_if(overlaps(scene.boxes[a], scene.boxes[b]), a, b); }

    Scene scene;
    PairList found;

  private:
    uint64_t past_counts = 0;
};

class WorldPairs : public PairFinder {
  public:
    explicit WorldPairs(const SceneSpec &spec) : PairFinder(spec), world(scene) { world.add_all(); }

    void prepare() override {
        world.check();
        PairFinder::prepare();
        world.gather_movers();
    }

    void run() override {
        world.apply_frame();
        found.count = aabb2d_pairs(world, found.begin(), PairList::capacity, nullptr);
    }

  private:
    uint32_t index_of(uint32_t id) const override { return aabb2d_tag(world, id); }

    SceneWorld world;
};

class BatchPairs : public PairFinder {
  public:
    explicit BatchPairs(const SceneSpec &spec)
        : PairFinder(spec), scratch(aabb2d_find_pairs_size(int(scene.count()))) {}

    void run() override {
        found.count = aabb2d_find_pairs(scene.boxes.data(), int(scene.count()), scratch.words.get(), scratch.size,
                                        found.begin(), PairList::capacity, nullptr);
    }

  private:
    Scratch scratch;
};
