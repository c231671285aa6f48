#include "report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

namespace {

constexpr char line_pattern[] = "%-28s %8s  %-32s %8s %6s %6s %4s  %-5s %s\n";

std::string format_ratio(double ratio) { return ratio > 0 ? format(ratio < 10 ? "%.2f" : "%.1f", ratio) : ""; }

std::string format_target(double figure, bool is_ceiling) {
    return figure > 0 ? format("%s%g", is_ceiling ? "<=" : "", figure) : "";
}

const char *verdict(const Outcome &outcome) {
    const Target &target = outcome.row->target;
    if (!outcome.agrees()) return "WRONG";
    if (outcome.result.ratio == 0 || target.must == 0) return "";
    if (outcome.falls_short()) return "short";
    return target.goal > 0 && outcome.result.ratio >= target.goal ? "goal" : "met";
}

std::string processor_name() {
    std::string name = "an unnamed processor";
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (!file) return name;
    char line[256], model[256];
    while (fgets(line, sizeof line, file))
        if (sscanf(line, "model name : %255[^\n]", model) == 1) name = model;
    fclose(file);
    return name;
}

const char *compiler_name() {
#ifdef __clang__
    return __VERSION__;
#else
    return "gcc " __VERSION__;
#endif
}

// The chart has no background, and its colours are mid-tones that read on white and on near-black.
namespace chart {

constexpr double width = 760, left = 244, right = 590, top = 66, pitch = 26;
constexpr char ink[] = "#737d89", winning[] = "#2f81f7", losing[] = "#cf7a1b";

std::string text(double x, double y, const std::string &words, const std::string &attributes) {
    return format("<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, attributes.c_str(), words.c_str());
}

std::string peer_library(const std::string &against) {
    if (against.rfind("CGAL", 0) == 0) return "CGAL 5.5";
    return against.rfind("cp", 0) == 0 || against.rfind("Chipmunk", 0) == 0 ? "Chipmunk 7" : "Box2D 2.4";
}

std::string bar(const Outcome &outcome, double y, double unit) {
    const Result &result = outcome.result;
    const char *colour = result.ratio >= 1 ? winning : losing;
    const double length = result.ratio * unit;
    return text(left - 10, y + 13, outcome.row->headline, "text-anchor=\"end\"") +
           format("<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"17\" rx=\"2\" fill=\"%s\"/>\n", left, y, length,
                  colour) +
           text(left + std::max(length, unit) + 6, y + 13,
                format(result.ratio < 1 ? "%.2f&#215;" : "%.1f&#215;", result.ratio),
                format("font-weight=\"bold\" fill=\"%s\"", colour)) +
           text(width - 84, y + 13, peer_library(result.against), "");
}

} // namespace chart

} // namespace

bool Outcome::agrees() const {
    return std::all_of(result.standings.begin(), result.standings.end(),
                       [](const Standing &one) { return one.agrees; });
}

bool Outcome::falls_short() const {
    const Target &target = row->target;
    if (result.ratio == 0) return false;
    return result.has_shortfall || (target.is_ceiling ? result.ratio > target.must : result.ratio < target.must);
}

void print_heading() { printf(line_pattern, "row", "ours", "against", "theirs", "ratio", "must", "goal", "", ""); }

void print_outcome(const Outcome &outcome, const Options &options) {
    const Result &result = outcome.result;
    const Target &target = outcome.row->target;
    printf(line_pattern, outcome.row->name.c_str(), result.ours.c_str(), result.against.c_str(), result.theirs.c_str(),
           format_ratio(result.ratio).c_str(), format_target(target.must, target.is_ceiling).c_str(),
           format_target(target.goal, target.is_ceiling).c_str(),
           options.is_quick && outcome.agrees() ? "" : verdict(outcome), result.note.c_str());
    for (size_t i = 1; i < result.standings.size(); i++) {
        const Standing &peer = result.standings[i];
        if (peer.agrees && !(options.is_verbose && i > 1)) continue;
        printf("%39s%-32s %8s%s\n", "", peer.name.c_str(), format_seconds(peer.seconds).c_str(),
               peer.agrees ? "" : "  its answers differ from ours");
    }
    fflush(stdout);
}

std::string markdown_table(const std::vector<Outcome> &outcomes) {
    std::string table = format("\nMeasured on %s with %s.\n\n", processor_name().c_str(), compiler_name());
    table += "| Row | Ours | Against | Theirs | Ratio | Note |\n";
    table += "|---|--:|---|--:|--:|---|\n";
    for (const Outcome &outcome : outcomes) {
        const Result &result = outcome.result;
        for (const std::string &cell :
             {outcome.row->name, result.ours, result.against, result.theirs, format_ratio(result.ratio), result.note})
            table += "| " + cell + " ";
        table += "|\n";
    }
    return table + "\n";
}

std::string svg_chart(const std::vector<Outcome> &outcomes) {
    using namespace chart;
    std::vector<const Outcome *> shown;
    double highest = 2;
    for (const Outcome &outcome : outcomes) {
        if (outcome.row->headline.empty() || outcome.result.ratio == 0) continue;
        shown.push_back(&outcome);
        highest = std::max(highest, outcome.result.ratio);
    }
    const double unit = (right - left) / highest, bottom = top + pitch * double(shown.size());

    std::string svg =
        format("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\" "
               "role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\" fill=\"%s\">\n",
               width, bottom + 28, width, bottom + 28, ink);
    svg += "<title>The speed of aabb2d as a multiple of the fastest peer's</title>\n";
    svg += text(16, 26, "Times as fast as the fastest peer", "font-size=\"17\" font-weight=\"bold\"");
    svg += text(16, 46, "aabb2d with nothing tuned, against Box2D, Chipmunk and CGAL at their best settings", "");
    svg += text(width - 84, 46, "Peer", "font-weight=\"bold\"");
    for (size_t i = 0; i < shown.size(); i++) svg += bar(*shown[i], top + pitch * double(i), unit);
    svg +=
        format("<path d=\"M%.1f %gV%g\" stroke=\"%s\" stroke-dasharray=\"3 3\"/>\n", left + unit, top - 6, bottom, ink);
    svg += text(left + unit, bottom + 16, "1&#215;: level with the peer", "text-anchor=\"middle\" font-size=\"12\"");
    return svg + "</svg>\n";
}
