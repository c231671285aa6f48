// The benchmark's command line. README.md describes the method and the scenes.
#include "pick.hpp"
#include "report.hpp"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace {

constexpr char usage[] = "usage: bench [option]...\n"
                         "  --rows A,B      only rows whose names contain A or B; A+B needs both, and ^A a start\n"
                         "  --list          name the rows and run nothing\n"
                         "  --ours          leave out the peers, and so the check of answers\n"
                         "  --quick         a few frames: enough to check the answers, but not to time\n"
                         "  --rounds N      run N rounds of each race\n"
                         "  --verbose       show every peer's time, not only the best\n"
                         "  --all-settings  race each peer at every plausible setting (slow)\n"
                         "  --released FILE race the whole frames against this library's, in place of the peers\n"
                         "  --out FOLDER    write the table and the chart there\n";

struct Command {
    Options options;
    std::string rows, out, released;
    bool only_lists = false;
};

bool parse(int argc, char **argv, Command &command) {
    Options &options = command.options;
    for (int i = 1; i < argc; i++) {
        const std::string word = argv[i];
        const bool has_value = i + 1 < argc;
        if (word == "--rows" && has_value)
            command.rows = argv[++i];
        else if (word == "--out" && has_value)
            command.out = argv[++i];
        else if (word == "--released" && has_value)
            command.released = argv[++i];
        else if (word == "--rounds" && has_value && atoi(argv[i + 1]) > 0)
            options.rounds = atoi(argv[++i]);
        else if (word == "--list")
            command.only_lists = true;
        else if (word == "--ours")
            options.is_ours_only = true;
        else if (word == "--quick")
            options.is_quick = true;
        else if (word == "--verbose")
            options.is_verbose = true;
        else if (word == "--all-settings")
            options.tries_all_settings = true;
        else
            return false;
    }
    return true;
}

Rows all_rows(const Command &command) {
    const Options &options = command.options;
    Rows rows;
    if (!command.released.empty()) {
        add_released_rows(rows, command.released);
        return rows;
    }
    add_pair_rows(rows, options);
    add_bullet_rows(rows, options);
    add_query_rows(rows, options);
    add_shape_rows(rows);
    add_frame_rows(rows);
    add_body_rows(rows);
    add_pair_cliff_rows(rows, options);
    add_query_cliff_rows(rows, options);
    add_scaling_rows(rows);
    add_saving_rows(rows);
    return rows;
}

void write_file(const std::string &path, const std::string &text) {
    FILE *file = fopen(path.c_str(), "w");
    const bool is_written = file && fputs(text.c_str(), file) >= 0;
    if (!file || fclose(file) != 0 || !is_written) throw std::runtime_error("cannot write " + path);
}

// Only a complete and right run writes the files that can be published.
void write_reports(const Command &command, const std::vector<Outcome> &outcomes, bool is_right) {
    const Options &options = command.options;
    const bool is_complete = is_right && command.rows.empty() && !options.is_quick && !options.is_ours_only;
    const std::string stem = command.out + (is_complete ? "/" : "/partial-");
    if (!command.released.empty()) {
        write_file(stem + "released.md", markdown_table(outcomes));
        printf("Wrote %sreleased.md\n", stem.c_str());
        return;
    }
    write_file(stem + "table.md", markdown_table(outcomes));
    write_file(stem + "chart.svg", svg_chart(outcomes));
    printf("Wrote %stable.md and %schart.svg\n", stem.c_str(), stem.c_str());
}

// True when every row ran and its answers agreed. A slow row is reported, but is no failure.
bool run(const Command &command, const Rows &rows) {
    std::vector<Outcome> outcomes;
    int wrong = 0, slow = 0;
    print_heading();
    for (const Row &row : rows) {
        try {
            outcomes.push_back({&row, row.measure(command.options)});
            print_outcome(outcomes.back(), command.options);
            wrong += !outcomes.back().agrees();
            slow += outcomes.back().falls_short();
        } catch (const std::exception &error) {
            printf("%-28s WRONG: %s\n", row.name.c_str(), error.what());
            wrong++;
        }
    }
    printf("\n%zu rows", rows.size());
    if (wrong > 0 || !command.options.is_ours_only) printf(", %d with wrong answers", wrong);
    if (!command.options.is_quick && !command.options.is_ours_only) printf(", %d short of their must", slow);
    printf(command.options.is_quick ? ". A quick run's times mean little.\n" : ".\n");
    if (!command.out.empty()) write_reports(command, outcomes, wrong == 0);
    return wrong == 0;
}

} // namespace

int main(int argc, char **argv) {
    try {
        Command command;
        if (!parse(argc, argv, command)) {
            fputs(usage, stderr);
            return 2;
        }
        const Rows rows = pick(all_rows(command), command.rows);
        if (!command.only_lists) return run(command, rows) ? 0 : 1;
        for (const Row &row : rows) puts(row.name.c_str());
        return 0;
    } catch (const std::exception &error) {
        fprintf(stderr, "bench: %s\n", error.what());
        return 2;
    }
}
