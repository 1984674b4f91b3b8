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

inline const char* judge_name(Judge judge) {
  if (judge == Judge::kHdu) return "hdu";
  return judge == Judge::kPoj ? "poj" : "spoj";
}

/// What comes before the first of `count` cases.
inline std::string judge_header(Judge judge, std::uint64_t count) {
  return judge == Judge::kSpoj ? std::to_string(count) + '\n' : "";
}

/// Each position is a line of the form "ROW COLUMN ROW COLUMN ...".
inline std::string case_lines(std::span<const Case> cases) {
  std::string text;
  for (const Case& each : cases) {
    for (const std::vector<Square>* const squares : {&each.from, &each.to}) {
      for (const auto [row, column] : *squares) {
        text += {static_cast<char>('0' + row), ' ', static_cast<char>('0' + column), ' '};
      }
      text.back() = '\n';
    }
  }
  return text;
}

inline std::string judge_input(Judge judge, std::span<const Case> cases) {
  return judge_header(judge, cases.size()) + case_lines(cases);
}

}  // namespace solitaire
