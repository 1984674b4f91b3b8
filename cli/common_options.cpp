#include "cli/common_options.hpp"

#include <random>

#include "solitaire/errors.hpp"

namespace solitaire::cli {

void add_threads(Options& options, int& threads) {
  options.number("--threads", "N", threads, 1, 1024, "Threads to use (default: every core)");
}

void add_moves(Options& options, int& moves) {
  options.text("--moves", "K", "The most moves allowed (default: 8)",
               [&moves](const std::string& given) {
                 if (given == "any") throw InvalidArgument("only solve and reach take 'any'");
                 moves = static_cast<int>(parse_number(given, 0, kMaxMoves));
               });
}

SeedOption::SeedOption(Options& options) {
  options.number<std::uint64_t>("--seed", "S", seed_, 0, UINT64_MAX,
                                "Repeat the run that had this seed (default: a fresh one)");
}

std::uint64_t SeedOption::get() {
  if (!seed_) seed_ = std::random_device()();
  return *seed_;
}

GameOption::GameOption(Options& options) {
  options.text("--board", "RxC", "Rows and columns, from 1x2 to 8x8 (default: 8x8)",
               [this](std::string_view board) {
                 const std::size_t cross = board.find_first_of("xX");
                 if (cross == std::string_view::npos) {
                   throw InvalidArgument("give the rows and the columns, as in 6x8");
                 }
                 rows_ = static_cast<int>(parse_number(board.substr(0, cross), 1, kMaxSide));
                 columns_ = static_cast<int>(parse_number(board.substr(cross + 1), 1, kMaxSide));
               });
  options.number("--pieces", "N", pieces_, 1, kMaxSide * kMaxSide, "Pieces (default: 4)");
}

}  // namespace solitaire::cli
