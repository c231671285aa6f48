// Each setting beside the same game without it.
#include "../games/games.hpp"
#include "jobs.hpp"

namespace {

// The warm-up lets the characters land and the walkers reach the walls.
constexpr int walker_count = 48, warm_frames = 40, frames = 60;

Entry entry_of(const Course &course) { return games.platformer(course); }
Entry entry_of(const Crowd &crowd) { return games.top_down(crowd); }

// A game's settings under a name.
template <class Settings> struct Variant {
    std::string name;
    Settings settings;

    Job job() const {
        Job made{entry_of(settings), warm_frames, frames};
        made.entry.name = name;
        return made;
    }
};

class Table {
  public:
    explicit Table(std::vector<Comparison> &target) : comparisons(target) {}

    // Adds the row that changes one field of a baseline, and returns it to serve as another.
    template <class Settings, class Field, class Value>
    Variant<Settings> add(const char *name, const Variant<Settings> &base, Field Settings::*field, Value value) {
        Variant<Settings> changed{name, base.settings};
        changed.settings.*field = value;
        comparisons.push_back({name, Comparison::setting, base.job(), changed.job()});
        return changed;
    }

  private:
    std::vector<Comparison> &comparisons;
};

Variant<Course> plain(const char *name, Terrain terrain, Figure figure) {
    return {name, {terrain, figure, Filtering::none, walker_count}};
}

void add_character_settings(Table &table, const Variant<Course> &tiles, const Variant<Course> &slopes) {
    table.add("step height, too low to climb", tiles, &Course::step_height, 4.0f);
    table.add("step height, climbing", tiles, &Course::step_height, 16.0f);
    table.add("step height, on slopes", slopes, &Course::step_height, 4.0f);
    table.add("corner slip", tiles, &Course::corner_slip, 4.0f);
    table.add("pushing, with nothing to push", tiles, &Course::pushes, true);
    const auto crates = table.add("crates in the way", tiles, &Course::has_crates, true);
    table.add("pushing crates", crates, &Course::pushes, true);
    const auto carrier = table.add("carrying, with no rider", tiles, &Course::carries, true);
    table.add("carrying a rider", carrier, &Course::has_hats, true);
    table.add("hit list", tiles, &Course::lists_hits, true);
    table.add("layer filter", tiles, &Course::filtering, Filtering::by_layer);
    table.add("filter callback", tiles, &Course::filtering, Filtering::by_callback);
}

void add_tile_settings(Table &table, const Variant<Course> &tiles, const Variant<Course> &slopes) {
    table.add("one-way tiles", tiles, &Course::has_one_way_ledges, true);
    table.add("flipped 32-bit slopes", slopes, &Course::terrain, Terrain::flipped_slopes);
    table.add("tiles of several shapes", slopes, &Course::terrain, Terrain::split_slopes);
    const auto updated = table.add("update, with no triggers", tiles, &Course::updates, true);
    table.add("trigger tiles", updated, &Course::has_trigger_tiles, true);
}

void add_shapes(Table &table, const Variant<Course> &tiles, const Variant<Course> &slopes) {
    table.add("circle on tiles", tiles, &Course::figure, Figure::circle);
    table.add("polygon on tiles", tiles, &Course::figure, Figure::polygon);
    table.add("circle on slopes", slopes, &Course::figure, Figure::circle);
    table.add("polygon on slopes", slopes, &Course::figure, Figure::polygon);
    table.add("tilted up, circle", plain("circle on outline", Terrain::hills, Figure::circle), &Course::tilt, 0.5f);
    table.add("tilted up, box", plain("box on outline", Terrain::hills, Figure::box), &Course::tilt, 0.5f);
}

void add_move_settings(Table &table) {
    const Variant<Crowd> circles = {"top-down circles", {Figure::circle, Filtering::none, 4 * walker_count}};
    table.add("top-down, respond callback", circles, &Crowd::responds, true);
    table.add("top-down, filter callback", circles, &Crowd::filtering, Filtering::by_callback);
    table.add("top-down, boxes", circles, &Crowd::figure, Figure::box);
    table.add("top-down, polygons", circles, &Crowd::figure, Figure::polygon);
}

} // namespace

void add_setting_comparisons(std::vector<Comparison> &comparisons) {
    Table table(comparisons);
    const Variant<Course> tiles = plain("box on tiles", Terrain::blocks, Figure::box);
    const Variant<Course> slopes = plain("box on slopes", Terrain::slopes, Figure::box);
    add_character_settings(table, tiles, slopes);
    add_tile_settings(table, tiles, slopes);
    add_shapes(table, tiles, slopes);
    add_move_settings(table);
}
