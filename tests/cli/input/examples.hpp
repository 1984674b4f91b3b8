// The judge's sample as text, and what the reader's tests expect of text.
#pragma once

#include <string>
#include <vector>

#include "tests/support/parsing.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {

inline std::string sample() { return "4 4 4 5 5 4 6 5\n2 4 3 3 3 6 4 6\n"; }
inline std::string sample_row() { return "4,4,4,5,5,4,6,5,2,4,3,3,3,6,4,6\n"; }

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

inline void expect_sample(const std::string& text) {
  const Pair pair{{{4, 4}, {4, 5}, {5, 4}, {6, 5}}, {{2, 4}, {3, 3}, {3, 6}, {4, 6}}};
  const Parsed parsed = parse(text);
  EXPECT_EQ(parsed.fault, "") << text;
  EXPECT_EQ(parsed.pairs, std::vector{pair}) << text;
}

inline void expect_fault(const std::string& text, std::size_t answers, const std::string& start,
                         const Game& game = {}) {
  const Parsed parsed = parse(text, game);
  EXPECT_EQ(parsed.pairs.size(), answers) << text;
  EXPECT_THAT(parsed.fault, StartsWith(start)) << text;
  EXPECT_EQ(parse(text, game, 1), parsed) << text;
}

}  // namespace solitaire::test
