#include "cli/output/svg.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "cli/output/text.hpp"
#include "core/game/rules.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

constexpr int kSquare = 22;
constexpr int kMargin = 20;
constexpr int kCaption = 22;
constexpr int kCaptionWidth = 130;
constexpr int kBoardsPerRow = 4;
constexpr std::string_view kPieceColour = "#37474f";
constexpr std::string_view kStepColour = "#1565c0";
constexpr std::string_view kJumpColour = "#d84315";

struct Frame {
  Position position;
  std::optional<Move> move;
  std::string caption;
};

struct Point {
  double x;
  double y;

  // The point `length` away in the direction of `to`.
  [[nodiscard]] Point towards(Point to, double length) const {
    const double share = length / std::sqrt((to.x - x) * (to.x - x) + (to.y - y) * (to.y - y));
    return {x + (to.x - x) * share, y + (to.y - y) * share};
  }
};

Point centre(Square square) {
  return {(square.column - 0.5) * kSquare, (square.row - 0.5) * kSquare};
}

std::string_view colour_of(Move move) { return move.is_jump() ? kJumpColour : kStepColour; }

// The control point of a jump's arc. It lies to one side of the jumped piece: a free one if it can.
Point arc_control_point(const Game& game, Position position, Move move) {
  const Square over{(move.from.row + move.to.row) / 2, (move.from.column + move.to.column) / 2};
  const Direction aside = move.from.row == move.to.row ? Direction{-1, 0} : Direction{0, 1};
  const Square first = advance(over, aside);
  const Square second = advance(over, aside, -1);
  const bool first_is_free = game.has(first) && !position.has(first);
  return centre(over).towards(centre(first_is_free || !game.has(second) ? first : second),
                              1.4 * kSquare);
}

std::string arrow(const Game& game, Position position, Move move) {
  const Point from = centre(move.from);
  const Point to = centre(move.to);
  const Point bend = move.is_jump() ? arc_control_point(game, position, move) : from;
  const Point neck = to.towards(bend, 7);
  const Point wing{(neck.y - to.y) * 0.7, (to.x - neck.x) * 0.7};
  const Point tip = to.towards(bend, -2);
  return format_text(
      R"(<path d="M{0:.1f} {1:.1f}Q{2:.1f} {3:.1f} {4:.1f} {5:.1f}" fill="none" stroke="{6}" stroke-width="2.5"/>)"
      "\n"
      R"(<path d="M{7:.1f} {8:.1f}L{9:.1f} {10:.1f}L{11:.1f} {12:.1f}Z" fill="{6}"/>)"
      "\n",
      from.x, from.y, bend.x, bend.y, neck.x, neck.y, colour_of(move), tip.x, tip.y,
      neck.x + wing.x, neck.y + wing.y, neck.x - wing.x, neck.y - wing.y);
}

std::string draw_frame(const Game& game, const Frame& frame) {
  std::string svg =
      format_text(R"(<text y="-7" fill="{}">{}</text>)"
                  "\n"
                  R"svg(<rect width="{}" height="{}" fill="url(#squares)" stroke="#90a4ae"/>)svg"
                  "\n",
                  frame.move ? colour_of(*frame.move) : kPieceColour, frame.caption,
                  game.columns() * kSquare, game.rows() * kSquare);
  for (const Square square : frame.position.squares()) {
    const bool moving = frame.move && frame.move->from == square;
    svg += format_text("<circle cx=\"{}\" cy=\"{}\" r=\"7.5\" fill=\"{}\"/>\n", centre(square).x,
                       centre(square).y, moving ? colour_of(*frame.move) : kPieceColour);
  }
  return frame.move ? svg + arrow(game, frame.position, *frame.move) : svg;
}

std::vector<Frame> frames_of(Pair pair, const std::optional<Path>& path) {
  if (!path)
    return {{pair.from, std::nullopt, "start"}, {pair.to, std::nullopt, "target: too far"}};
  std::vector<Frame> frames;
  for (const Move move : *path) {
    frames.push_back({pair.from, move,
                      format_text("{}. {} {}", frames.size() + 1, move.is_jump() ? "jump" : "step",
                                  to_string(move))});
    pair.from = move.apply(pair.from);
  }
  frames.push_back({pair.to, std::nullopt, "target: " + counted(path->size(), "move")});
  return frames;
}

}  // namespace

std::string draw_svg(const Game& game, Pair pair, const std::optional<Path>& path) {
  const std::vector<Frame> frames = frames_of(pair, path);
  const int count = static_cast<int>(frames.size());
  const int pitch_x = std::max(game.columns() * kSquare, kCaptionWidth) + kMargin;
  const int pitch_y = kCaption + game.rows() * kSquare + kMargin / 2;
  std::string svg = format_text(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="13">
<title>Solitaire: {2}</title>
<defs><pattern id="squares" width="{4}" height="{4}" patternUnits="userSpaceOnUse">
<path d="M{3} 0h{3}v{3}H0v{3}h{3}Z" fill="#e8edf0"/>
</pattern></defs>
<rect width="{0}" height="{1}" fill="white"/>
)",
      kMargin + std::min(count, kBoardsPerRow) * pitch_x,
      kMargin + ((count - 1) / kBoardsPerRow + 1) * pitch_y, game.name(), kSquare, 2 * kSquare);
  int index = 0;
  for (const Frame& frame : frames) {
    svg += format_text(
        "<g transform=\"translate({} {})\">\n{}</g>\n", kMargin + index % kBoardsPerRow * pitch_x,
        kMargin / 2 + kCaption + index / kBoardsPerRow * pitch_y, draw_frame(game, frame));
    ++index;
  }
  return svg + "</svg>\n";
}

}  // namespace solitaire::cli
