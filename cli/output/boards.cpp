#include "cli/output/boards.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

constexpr std::size_t kGap = 3;

// The first line is the caption, and each other line is a row of the board.
using Picture = std::vector<std::string>;

Picture draw(const Game& game, Position position, std::string caption,
             std::optional<Move> last = {}, char moved = 0) {
  Picture lines{std::move(caption)};
  for (int row = 1; row <= game.rows(); ++row) {
    std::string& line = lines.emplace_back();
    for (int column = 1; column <= game.columns(); ++column) {
      const Square square{row, column};
      char mark = position.has(square) ? 'o' : '.';
      if (last && square == last->to) mark = moved;
      if (last && square == last->from) mark = '+';
      line += {mark, ' '};
    }
    line.pop_back();
  }
  return lines;
}

std::string coloured(const std::string& text) {
  std::string out;
  for (const char mark : text) {
    const bool moved = mark == '@' || mark == 'X' || mark == '+';
    out += moved ? format_text("\x1B[1;33m{}\x1B[0m", mark) : std::string(1, mark);
  }
  return out;
}

}  // namespace

std::string draw_boards(const Game& game, Position start, const Path& path, Screen screen) {
  std::vector<Picture> pictures{draw(game, start, "start")};
  for (const Move move : path) {
    const bool illegal = !game.is_legal(start, move);
    start = move.apply(start);
    const std::string caption =
        format_text("{}. {}{}", pictures.size(), to_string(move), illegal ? " X" : "");
    pictures.push_back(draw(game, start, caption, move, illegal ? 'X' : '@'));
  }
  std::size_t pitch = pictures[0][1].size() + kGap;
  for (const Picture& picture : pictures) pitch = std::max(pitch, picture[0].size() + kGap);
  const std::size_t across = std::max<std::size_t>(1, (screen.width + kGap) / pitch);

  std::string text;
  for (const auto band : std::views::chunk(pictures, static_cast<std::ptrdiff_t>(across))) {
    for (std::size_t line = 0; line < band[0].size(); ++line) {
      for (const Picture& picture : band) text += format_text("{:{}}", picture[line], pitch);
      text.erase(text.find_last_not_of(' ') + 1) += '\n';
    }
    text += '\n';
  }
  return screen.colour ? coloured(text) : text;
}

}  // namespace solitaire::cli
