#include "cgal.hpp"

#include <CGAL/box_intersection_d.h>

namespace {

// One type for both calls, so that the algorithm is compiled once.
struct Collect {
    PairList *out;
    uint32_t first_a, first_b;

    void operator()(const CgalBoxes::Box &a, const CgalBoxes::Box &b) const {
        out->add_if(true, a.key - first_a, b.key - first_b);
    }
};

} // namespace

CgalBoxes::CgalBoxes(const std::vector<aabb2d_box> &followed, uint32_t lowest_key, bool is_transposed)
    : source(followed), first_key(lowest_key), x_axis(is_transposed), boxes(followed.size()) {
    for (uint32_t i = 0; i < boxes.size(); i++) boxes[i].key = first_key + i;
}

void CgalBoxes::refresh() {
    for (Box &box : boxes) {
        const aabb2d_box &from = source[box.key - first_key];
        box.low[x_axis] = from.min.x;
        box.low[1 - x_axis] = from.min.y;
        box.high[x_axis] = from.max.x;
        box.high[1 - x_axis] = from.max.y;
    }
}

void CgalBoxes::find_pairs(int cutoff, PairList &out) {
    refresh();
    CGAL::box_self_intersection_d(boxes.begin(), boxes.end(), Collect{&out, first_key, first_key},
                                  std::ptrdiff_t{cutoff}, CGAL::Box_intersection_d::HALF_OPEN);
}

void CgalBoxes::find_pairs_with(CgalBoxes &other, int cutoff, PairList &out) {
    refresh();
    other.refresh();
    CGAL::box_intersection_d(boxes.begin(), boxes.end(), other.boxes.begin(), other.boxes.end(),
                             Collect{&out, first_key, other.first_key}, std::ptrdiff_t{cutoff},
                             CGAL::Box_intersection_d::HALF_OPEN);
}
