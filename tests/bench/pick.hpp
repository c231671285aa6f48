// Chooses rows by name: "A,B" is those that contain A or B, "A+B" needs both, and "^A" a start.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

inline std::vector<std::string> split(const std::string &text, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator)
            parts.emplace_back();
        else
            parts.back() += letter;
    }
    return parts;
}

// A whole name picks its row alone, although it may have a comma in it.
template <class Named> std::vector<Named> pick(const std::vector<Named> &rows, const std::string &choice) {
    std::vector<Named> picked;
    for (const Named &row : rows) {
        if (row.name == choice) return {row};
        const auto is_in_name = [&](const std::string &word) {
            return ("^" + row.name).find(word) != std::string::npos;
        };
        const auto matches = [&](const std::string &pattern) {
            const std::vector<std::string> words = split(pattern, '+');
            return std::all_of(words.begin(), words.end(), is_in_name);
        };
        const std::vector<std::string> patterns = split(choice, ',');
        if (std::any_of(patterns.begin(), patterns.end(), matches)) picked.push_back(row);
    }
    if (picked.empty()) throw std::runtime_error("no row matches '" + choice + "'; --list names them");
    return picked;
}
