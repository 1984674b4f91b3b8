#include "generate/framing.hpp"

namespace solitaire {

const char* judge_name(Judge judge) {
  if (judge == Judge::kHdu) return "hdu";
  return judge == Judge::kPoj ? "poj" : "spoj";
}

std::string position_line(std::span<const Square> squares) {
  std::string line;
  for (const Square square : squares) {
    line += {static_cast<char>('0' + square.row), ' ', static_cast<char>('0' + square.column), ' '};
  }
  line.back() = '\n';
  return line;
}

std::string judge_header(Judge judge, std::uint64_t count) {
  return judge == Judge::kSpoj ? std::to_string(count) + '\n' : "";
}

std::string case_lines(std::span<const Case> cases) {
  std::string text;
  for (const Case& each : cases) {
    text += position_line(each.from);
    text += position_line(each.to);
  }
  return text;
}

}  // namespace solitaire
