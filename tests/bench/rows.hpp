// The rows of the table: what each one measures, and what it has to reach.
#pragma once

#include "race.hpp"

struct Target {
    double must = 0, goal = 0; // 0 is none
    bool is_ceiling = false;   // the ratio is ours over theirs, and must not be higher
};

struct Result {
    std::string ours, against, theirs, note;
    double ratio = 0;           // 0 when there is nothing to compare with
    bool has_shortfall = false; // in something other than the ratio
    std::vector<Standing> standings;
};

struct Row {
    std::string name;
    Target target;
    std::function<Result(const Options &)> measure;
    std::string headline; // its label in the chart, if it is there
};

using Rows = std::vector<Row>;

// Runs a race, and compares our time with the fastest other.
Result race_result(const Race &race, const Target &target, const Options &options);

Result budget_result(double bytes, double budget);

Row race_row(std::string name, Target target, const Race &race, std::string headline = "");

std::string format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
std::string format_seconds(double seconds);

void add_pair_rows(Rows &rows, const Options &options);
void add_query_rows(Rows &rows, const Options &options);
void add_shape_rows(Rows &rows);
void add_frame_rows(Rows &rows);
void add_body_rows(Rows &rows);
void add_bullet_rows(Rows &rows, const Options &options);
void add_pair_cliff_rows(Rows &rows, const Options &options);
void add_query_cliff_rows(Rows &rows, const Options &options);
void add_scaling_rows(Rows &rows);
void add_saving_rows(Rows &rows);

// The whole frames again, against those in a shared library that was built with another version of the header.
void add_released_rows(Rows &rows, const std::string &library_path);
