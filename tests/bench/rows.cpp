#include "rows.hpp"

#include <cstdarg>
#include <cstdio>

std::string format(const char *pattern, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    return text;
}

std::string format_seconds(double seconds) {
    if (seconds < 999.5e-9) return format("%.3g ns", seconds * 1e9);
    if (seconds < 999.5e-6) return format("%.3g us", seconds * 1e6);
    if (seconds < 999.5e-3) return format("%.3g ms", seconds * 1e3);
    return format("%.3g s", seconds);
}

Result race_result(const Race &race, const Target &target, const Options &options) {
    Result result;
    result.standings = run_race(race, options);
    const Standing &ours = result.standings[0];
    result.ours = format_seconds(ours.seconds);
    if (result.standings.size() == 1) return result;
    const Standing &best = result.standings[1];
    result.against = best.name;
    result.theirs = format_seconds(best.seconds);
    result.ratio = target.is_ceiling ? ours.seconds / best.seconds : best.seconds / ours.seconds;
    return result;
}

Result budget_result(double bytes, double budget) {
    Result result;
    result.ours = format("%.1f B", bytes);
    result.against = "the budget";
    result.theirs = format("%.0f B", budget);
    result.ratio = bytes / budget;
    return result;
}

Row race_row(std::string name, Target target, const Race &race, std::string headline) {
    const auto measure = [=](const Options &options) { return race_result(race, target, options); };
    return {std::move(name), target, measure, std::move(headline)};
}
