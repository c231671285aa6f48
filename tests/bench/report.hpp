// Results as terminal lines, a Markdown table and an SVG chart.
#pragma once

#include "rows.hpp"

struct Outcome {
    const Row *row;
    Result result;

    bool agrees() const;
    bool falls_short() const;
};

void print_heading();
void print_outcome(const Outcome &outcome, const Options &options);
std::string markdown_table(const std::vector<Outcome> &outcomes);
std::string svg_chart(const std::vector<Outcome> &outcomes);
