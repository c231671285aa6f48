// Plays jobs for callgrind to count. report.py runs it and reads the lines, whose fields are separated by tabs:
//   job, name, units, figure            in the order of callgrind's dumps
//   row, name, kind, base job, job
#include "../pick.hpp"
#include "jobs.hpp"

#include <cstdio>
#include <set>

// callgrind counts inside the first of these, and writes its total after the second. It finds them by name.
extern "C" __attribute__((noinline)) void counted_frame(Contender &contender) {
    contender.run();
    asm volatile(""); // not a tail call
}

extern "C" __attribute__((noinline)) void end_of_job() { asm volatile(""); }

namespace {

void play(const Job &job) {
    const std::unique_ptr<Contender> contender = job.entry.make();
    for (int frame = 0; frame < job.warm_frames + job.frames; frame++) {
        contender->prepare();
        if (frame < job.warm_frames)
            contender->run();
        else
            counted_frame(*contender);
    }
    end_of_job();
    contender->prepare(); // which throws if the last frame had a call refused
    printf("job\t%s\t%g\t%g\n", job.entry.name.c_str(), job.entry.units * job.frames, contender->figure());
}

void play_all(const std::vector<Comparison> &comparisons) {
    const char *const kinds[] = {"setting", "growth"};
    std::set<std::string> played;
    for (const Comparison &row : comparisons) {
        for (const Job *job : {&row.base, &row.job})
            if (played.insert(job->entry.name).second) play(*job);
        printf("row\t%s\t%s\t%s\t%s\n", row.name.c_str(), kinds[row.kind], row.base.entry.name.c_str(),
               row.job.entry.name.c_str());
    }
}

} // namespace

int main(int argc, char **argv) {
    try {
        const std::string choice = argc > 1 ? argv[1] : "";
        std::vector<Comparison> comparisons;
        add_setting_comparisons(comparisons);
        add_growth_comparisons(comparisons);
        if (choice == "--list")
            for (const Comparison &row : comparisons) puts(row.name.c_str());
        else
            play_all(pick(comparisons, choice));
        return 0;
    } catch (const std::exception &error) {
        fprintf(stderr, "counts: %s\n", error.what());
        return 2;
    }
}
