// Rows for the whole frames of small games: against Box2D, or against another version of the header.
#include "peers/peers.hpp"
#include "rows.hpp"

#include <dlfcn.h>
#include <stdexcept>

namespace {

struct Frame {
    std::string name;
    const char *figure_name;
    Race race; // ours, then Box2D's
    const char *headline = "";
    Target target = {1, 3};
};

// Answers are in pixels unless the caller says otherwise.
Race race_of(const Entry &ours, const std::vector<Entry> &peers) {
    Race race;
    race.entries = {ours};
    race.entries.insert(race.entries.end(), peers.begin(), peers.end());
    race.warm_frames = race.frames = race.quick_frames = 60;
    race.tolerance = 0.25f;
    race.stray_share = 0.02f;
    race.figure_tolerance = 0.05;
    return race;
}

std::vector<Frame> frames_of(const Games &ours) {
    const auto on = [&](const Course &course) { return race_of(ours.platformer(course), box2d_platformers(course)); };
    const auto asking = [&](Probe probe) {
        Race race = race_of(ours.field(probe), box2d_fields(probe));
        race.warm_frames = race.quick_frames = 3;
        race.frames = 15;
        race.tolerance = 0.002f;
        race.stray_share = 0.005f;
        return race;
    };
    Course coins;
    coins.filtering = Filtering::by_layer;
    coins.lists_hits = coins.has_coins = coins.updates = true;
    const Crowd crowd;
    return {
        {"frame, boxes on tiles", "on floor", on({Terrain::blocks, Figure::box}), "Box characters on tiles", {3, 5}},
        {"frame, boxes among coins", "enters", on(coins), "Characters among coins"},
        {"frame, boxes on slopes", "on floor", on({Terrain::slopes, Figure::box})},
        {"frame, capsules on tiles", "on floor", on({Terrain::blocks, Figure::capsule})},
        {"frame, capsules on slopes", "on floor", on({Terrain::slopes, Figure::capsule}), "Capsules on slopes"},
        {"frame, capsules on outline", "on floor", on({Terrain::hills, Figure::capsule})},
        {"frame, riders", "on floor", race_of(ours.riders(false), box2d_riders()), "Riders on moving platforms"},
        {"frame, top-down circles", "blocked", race_of(ours.top_down(crowd), box2d_top_down(crowd))},
        {"frame, bullet triggers", "enters", race_of(ours.shooter(), box2d_shooters()), "Bullets with events"},
        {"frame, filtered rays", "hits", asking(Probe::ray)},
        {"frame, filtered boxes", "found", asking(Probe::box)},
        {"frame, filtered casts", "hits", asking(Probe::circle_cast)},
    };
}

Row frame_row(const Frame &frame) {
    const auto measure = [frame](const Options &options) {
        Result result = race_result(frame.race, frame.target, options);
        result.note = format("%s: %.3g", frame.figure_name, result.standings[0].figure);
        if (result.standings.size() > 1) result.note += format(" and %.3g", result.standings[1].figure);
        return result;
    };
    return {frame.name, frame.target, measure, frame.headline};
}

// No peer carries riders through a turn, so this is a race against the same game with level platforms.
Row turning_row() {
    Entry level = games.riders(false);
    level.name = "not turning";
    Race race = race_of(games.riders(true), {level});
    race.has_peers = race.compares_answers = false;
    return frame_row({"frame, turning riders", "on floor", race, "", {}});
}

// The library stays loaded until the program ends.
const Games &load_games(const std::string &path) {
    void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    const void *symbol = library ? dlsym(library, "games") : nullptr;
    if (!symbol) throw std::runtime_error(dlerror());
    return *static_cast<const Games *>(symbol);
}

} // namespace

void add_frame_rows(Rows &rows) {
    for (const Frame &frame : frames_of(games)) {
        rows.push_back(frame_row(frame));
        if (frame.name == "frame, riders") rows.push_back(turning_row());
    }
}

void add_released_rows(Rows &rows, const std::string &library_path) {
    std::vector<Frame> frames = frames_of(games);
    const std::vector<Frame> released = frames_of(load_games(library_path));
    for (size_t i = 0; i < frames.size(); i++) {
        Race &race = frames[i].race;
        race.entries = {race.entries[0], released[i].race.entries[0]};
        race.entries[1].name = "the released header";
        // Each version plays its own game, and the two drift apart. That leaves the figures to compare.
        race.compares_answers = false;
        race.figure_tolerance = 0.1;
        frames[i].target = {};
        rows.push_back(frame_row(frames[i]));
    }
}
