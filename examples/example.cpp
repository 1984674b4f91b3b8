// Usage: example DATABASE. Builds the database if it is not there, and asks it a few things.
#include <algorithm>
#include <array>
#include <filesystem>
#include <iostream>

#include <solitaire/build.hpp>
#include <solitaire/database.hpp>
#include <solitaire/solver.hpp>

int main(int argc, char** argv) try {
  const std::filesystem::path file = argc > 1 ? argv[1] : "standard.lmdb";
  if (!std::filesystem::exists(file)) solitaire::build(file);
  const solitaire::Database database(file);

  const solitaire::Position from{{4, 4}, {4, 5}, {5, 4}, {6, 5}};
  const solitaire::Position to{{2, 4}, {3, 3}, {3, 6}, {4, 6}};
  if (const auto path = database.path(from, to)) {
    std::cout << path->size() << " moves\n";
    for (const solitaire::Move move : *path) std::cout << move << '\n';
  }

  if (const auto best = database.best_moves(from, to)) {
    std::cout << best->moves.size() << " of the " << database.game().moves(from).size()
              << " first moves are best\n";
  }
  if (const auto count = database.count_paths(from, to); count && count->paths) {
    std::cout << *count->paths << " shortest paths\n";
  }

  const solitaire::Position top_left{{1, 1}, {1, 2}, {2, 1}, {2, 2}};
  const solitaire::Position bottom_right{{7, 7}, {7, 8}, {8, 7}, {8, 8}};
  const std::array<solitaire::Pair, 2> pairs{{{from, to}, {top_left, bottom_right}}};
  std::array<bool, 2> answers{};
  database.reachable(pairs, answers);
  std::cout << std::ranges::count(answers, true) << " of 2 within 8 moves\n";

  if (const auto moves =
          solitaire::Solver().distance(top_left, bottom_right, solitaire::kAnyMoves)) {
    std::cout << *moves << " moves by live search\n";
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
