// One line a pair, as text or as JSON.
#pragma once

#include <optional>
#include <string>

#include "solitaire/position.hpp"

namespace solitaire::cli {

/// Such as "4,4-3,4".
std::string move_text(Move move);

/// `YES`, `YES 2` or `YES 2 4,4-3,4 5,4-7,4`; else `NO`.
void append_line(std::string& out, bool reachable);
void append_line(std::string& out, const std::optional<int>& distance);
void append_line(std::string& out, const std::optional<Path>& path);

void append_json(std::string& out, Pair pair, bool reachable);
void append_json(std::string& out, Pair pair, const std::optional<int>& distance);
void append_json(std::string& out, Pair pair, const std::optional<Path>& path);

}  // namespace solitaire::cli
