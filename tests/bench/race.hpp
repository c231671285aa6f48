// Times contenders against each other and compares their answers.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

struct Options {
    bool is_quick = false;
    bool is_ours_only = false;
    bool is_verbose = false;
    bool tries_all_settings = false;
    int rounds = 0; // 0 leaves it to each race
};

// What a contender found: the checksum must match exactly, and the values within the race's tolerance.
struct Answer {
    uint64_t checksum = 0;
    std::vector<float> values;
};

// Each contender owns a copy of its seeded scene. Only run() is timed.
class Contender {
  public:
    Contender() = default;
    Contender(const Contender &) = delete;
    Contender &operator=(const Contender &) = delete;
    virtual ~Contender() = default;

    virtual void start_round() {}
    virtual void prepare() {}
    virtual void run() = 0;
    virtual Answer answer() const { return {}; }     // asked after each round
    virtual double penetration() const { return 0; } // the worst so far, in body widths
    virtual double figure() const { return 0; }      // a measure of the work done so far, such as hits for each ray
};

struct Entry {
    std::string name;
    std::function<std::unique_ptr<Contender>()> make;
    double units = 1; // a frame's time is divided by this
};

// An entry whose contender is made from copies of these arguments.
template <class Type, class... Arguments> Entry entry(std::string name, double units, Arguments... arguments) {
    return {std::move(name), [=] { return std::unique_ptr<Contender>(new Type(arguments...)); }, units};
}

struct Race {
    std::vector<Entry> entries; // ours comes first
    int warm_frames = 2;
    int frames = 10; // in a round
    int rounds = 9;
    int quick_frames = 3;
    float tolerance = 0;
    float stray_share = 0;       // the share of values that may be beyond the tolerance
    double figure_tolerance = 0; // as a share of our figure
    bool has_peers = true;       // otherwise every entry is ours
    bool compares_answers = true;
    bool uses_wall_time = false;
};

struct Standing {
    std::string name;
    double seconds = 0; // the median of the rounds' means, for one unit
    double worst_seconds = 0;
    double penetration = 0;
    double figure = 0;
    bool agrees = true;
};

// Ours first, then the others from the fastest.
std::vector<Standing> run_race(const Race &race, const Options &options);

// Prepares and runs one frame, and returns the seconds that the run took.
double time_frame(Contender &contender, bool uses_wall_time);

double median(std::vector<double> values);
