// Where every contender writes its pairs.
#pragma once

#include "world.hpp"

class PairList {
  public:
    static constexpr int capacity = 1 << 22;

    // Without a branch, which would be mispredicted at the peers' expense.
    void add_if(bool is_wanted, uint32_t a, uint32_t b) {
        pairs[count & (capacity - 1)] = {a, b};
        count += is_wanted;
    }

    aabb2d_pair *begin() const { return pairs.get(); }
    aabb2d_pair *end() const { return begin() + (count < capacity ? count : capacity); }

    ptrdiff_t count = 0;

  private:
    std::unique_ptr<aabb2d_pair[]> pairs = uncleared<aabb2d_pair>(capacity);
};

// Room for a batch call to work in.
struct Scratch {
    explicit Scratch(size_t bytes) : size(bytes), words(uncleared<uint64_t>(bytes / 8 + 1)) {}

    size_t size;
    std::unique_ptr<uint64_t[]> words;
};
