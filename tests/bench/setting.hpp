// A peer's broadphase and how it is tuned. Lengths are in a scene's units before scaling.
#pragma once

#include "rows.hpp"

enum class Method { box2d_tree, chipmunk_tree, chipmunk_hash, chipmunk_sweep, cgal };

struct Setting {
    Method method;
    int frames_ahead = 0; // a tree's boxes are stretched along this much of their motion
    int margin = 0;       // and widened by this
    int cell = 0;
    int buckets = 0; // for each box
    int cutoff = 0;
    bool sweeps_y = false;
    bool caches_pairs = false; // keeps the pairs of boxes at rest, and queries for the movers'

    std::string name() const;
};

using Settings = std::vector<Setting>;

inline Setting box2d_tree(int frames_ahead = 0, int margin = 0) { return {Method::box2d_tree, frames_ahead, margin}; }
inline Setting chipmunk_tree(int frames_ahead = 0) { return {Method::chipmunk_tree, frames_ahead}; }
inline Setting chipmunk_hash(int cell, int buckets) { return {Method::chipmunk_hash, 0, 0, cell, buckets}; }
inline Setting chipmunk_sweep() { return {Method::chipmunk_sweep}; }
inline Setting cgal(int cutoff) { return {Method::cgal, 0, 0, 0, 0, cutoff}; }

inline Setting along_y(Setting setting) {
    setting.sweeps_y = true;
    return setting;
}

inline Setting cached(Setting setting) {
    setting.caches_pairs = true;
    return setting;
}

// The shortlist, followed by those of the others that it lacks if the options ask for every setting.
Settings settings_to_race(Settings shortlist, const Settings &others, const Options &options);

// The end of a row's name.
inline std::string scale_suffix(float scale) { return scale == 1 ? "" : format(" x%g", scale); }
