// CGAL's box intersection, kept to one small file because it is slow to compile.
#pragma once

#include "pair_list.hpp"

// CGAL sorts its input, so it gets a copy. The copy keeps its order between frames, which makes the sorting cheaper.
class CgalBoxes {
  public:
    struct Box {
        using NT = float;
        using ID = uint32_t;

        static int dimension() { return 2; }
        float min_coord(int axis) const { return low[axis]; }
        float max_coord(int axis) const { return high[axis]; }
        ID id() const { return key; }

        float low[2], high[2];
        ID key;
    };

    // Two sets that are tested against each other need keys that differ.
    CgalBoxes(const std::vector<aabb2d_box> &followed, uint32_t lowest_key, bool is_transposed);

    void find_pairs(int cutoff, PairList &out);
    void find_pairs_with(CgalBoxes &other, int cutoff, PairList &out);

  private:
    void refresh();

    const std::vector<aabb2d_box> &source;
    const uint32_t first_key;
    const int x_axis;
    std::vector<Box> boxes;
};
