// Cases as the judges write them.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "generate/cases.hpp"

namespace solitaire {

enum class Judge {
  kHdu,   ///< Pairs until the end of the file.
  kPoj,   ///< One pair.
  kSpoj,  ///< The number of pairs, then the pairs.
};

/// "hdu", "poj" or "spoj".
const char* judge_name(Judge judge);

/// "ROW COLUMN ROW COLUMN ..." and a line end.
std::string position_line(std::span<const Square> squares);

/// What comes before the first of `count` cases.
std::string judge_header(Judge judge, std::uint64_t count);

std::string case_lines(std::span<const Case> cases);

inline std::string judge_input(Judge judge, std::span<const Case> cases) {
  return judge_header(judge, cases.size()) + case_lines(cases);
}

}  // namespace solitaire
