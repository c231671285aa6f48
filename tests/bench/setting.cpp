#include "setting.hpp"

#include <algorithm>

std::string Setting::name() const {
    static const char *const methods[] = {"Box2D tree", "cpBBTree", "cpSpaceHash", "cpSweep1D", "CGAL"};
    std::string text = methods[int(method)];
    if (frames_ahead) text += format(", %d ahead", frames_ahead);
    if (margin) text += format(", margin %d", margin);
    if (cell) text += format(", cell %d x%d", cell, buckets);
    if (cutoff) text += format(", cutoff %d", cutoff);
    if (sweeps_y) text += ", along y";
    if (caches_pairs) text += ", cached";
    return text;
}

Settings settings_to_race(Settings shortlist, const Settings &others, const Options &options) {
    if (!options.tries_all_settings) return shortlist;
    for (const Setting &other : others) {
        const auto is_same = [&](const Setting &listed) { return listed.name() == other.name(); };
        if (std::none_of(shortlist.begin(), shortlist.end(), is_same)) shortlist.push_back(other);
    }
    return shortlist;
}
