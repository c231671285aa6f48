#include "race.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace {

// A peer this many times slower than the best peer takes no further part.
constexpr double hopeless_in_warm_up = 8;
constexpr double hopeless_in_a_round = 3;

struct Runner {
    const Entry *entry;
    std::unique_ptr<Contender> contender;
    std::vector<double> round_seconds;
    Standing standing;
    bool is_retired = false;
};

double now(bool uses_wall_time) {
    timespec time{};
    clock_gettime(uses_wall_time ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &time);
    return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
}

bool agree(const Race &race, const Answer &a, const Answer &b) {
    if (a.checksum != b.checksum || a.values.size() != b.values.size()) return false;
    double strays = 0;
    for (size_t i = 0; i < a.values.size(); i++) strays += !(std::fabs(a.values[i] - b.values[i]) <= race.tolerance);
    return strays <= race.stray_share * double(a.values.size());
}

bool figures_agree(const Race &race, const Standing &ours, const Standing &theirs) {
    return std::fabs(ours.figure - theirs.figure) <= race.figure_tolerance * ours.figure;
}

std::vector<Runner> warm_up(const Race &race, const Options &options) {
    const size_t count = options.is_ours_only && race.has_peers ? 1 : race.entries.size();
    const int frames = options.is_quick ? std::min(race.warm_frames, 1) : race.warm_frames;
    std::vector<Runner> runners;
    double best_peer = INFINITY;
    for (size_t i = 0; i < count; i++) {
        Runner runner{&race.entries[i], race.entries[i].make(), {}, {race.entries[i].name}};
        const double limit = options.tries_all_settings ? hopeless_in_warm_up * best_peer : INFINITY;
        double seconds = 0;
        for (int frame = 0; frame < frames && seconds <= limit; frame++)
            seconds += time_frame(*runner.contender, race.uses_wall_time);
        if (seconds > limit) continue;
        if (i > 0 && race.has_peers) best_peer = std::min(best_peer, seconds);
        runners.push_back(std::move(runner));
    }
    return runners;
}

void run_round(const Race &race, int frames, Runner &runner) {
    double total = 0;
    runner.contender->start_round();
    for (int frame = 0; frame < frames; frame++) {
        const double seconds = time_frame(*runner.contender, race.uses_wall_time) / runner.entry->units;
        runner.standing.worst_seconds = std::max(runner.standing.worst_seconds, seconds);
        total += seconds;
    }
    runner.round_seconds.push_back(total / frames);
    runner.standing.seconds = median(runner.round_seconds);
    runner.standing.penetration = runner.contender->penetration();
    runner.standing.figure = runner.contender->figure();
}

void retire_hopeless_peers(std::vector<Runner> &runners) {
    double best = INFINITY;
    for (size_t i = 1; i < runners.size(); i++) best = std::min(best, runners[i].standing.seconds);
    for (size_t i = 1; i < runners.size(); i++)
        runners[i].is_retired = runners[i].standing.seconds > hopeless_in_a_round * best;
}

} // namespace

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double time_frame(Contender &contender, bool uses_wall_time) {
    contender.prepare();
    const double start = now(uses_wall_time);
    contender.run();
    return now(uses_wall_time) - start;
}

std::vector<Standing> run_race(const Race &race, const Options &options) {
    std::vector<Runner> runners = warm_up(race, options);
    const int frames = options.is_quick ? std::min(race.frames, race.quick_frames) : race.frames;
    const int rounds = options.rounds > 0 ? options.rounds : options.is_quick ? 2 : race.rounds;
    for (int round = 0; round < rounds; round++) {
        Answer ours;
        for (Runner &runner : runners) {
            if (runner.is_retired) continue;
            run_round(race, frames, runner);
            if (!figures_agree(race, runners.front().standing, runner.standing)) runner.standing.agrees = false;
            if (!race.compares_answers || runners.size() == 1) continue;
            if (&runner == &runners.front())
                ours = runner.contender->answer();
            else if (!agree(race, ours, runner.contender->answer()))
                runner.standing.agrees = false;
        }
        if (round == 1) retire_hopeless_peers(runners);
    }

    std::vector<Standing> standings;
    standings.reserve(runners.size());
    for (const Runner &runner : runners) standings.push_back(runner.standing);
    std::sort(standings.begin() + 1, standings.end(),
              [](const Standing &a, const Standing &b) { return a.seconds < b.seconds; });
    return standings;
}
