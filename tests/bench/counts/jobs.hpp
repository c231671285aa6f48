// The jobs whose instructions are counted.
#pragma once

#include "../race.hpp"

struct Job {
    Entry entry;
    int warm_frames, frames;
};

// A setting and its plain baseline, or a large job and its small twin.
struct Comparison {
    enum Kind { setting, growth };

    std::string name;
    Kind kind;
    Job base, job;
};

void add_setting_comparisons(std::vector<Comparison> &comparisons);
void add_growth_comparisons(std::vector<Comparison> &comparisons);
