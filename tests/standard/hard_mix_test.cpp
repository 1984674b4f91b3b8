// Measures how soon the hard mix exposes small slips in a solver of the standard game.
#include <algorithm>
#include <array>
#include <functional>
#include <iostream>
#include <numeric>
#include <utility>

#include "generate/cases.hpp"
#include "solitaire/solver.hpp"
#include "tests/support/sandbox.hpp"

namespace solitaire::test {
namespace {

using Pieces = std::array<Square, 4>;

// A move that a search is about to make.
struct Try {
  const Pieces& pieces;
  std::size_t piece;
  Square way;
  int length;
  Square to;
  int depth;
  bool from_target;
};

constexpr std::array<Square, 4> kWays{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

Square plus(Square from, Square way, int times = 1) {
  return {from.row + times * way.row, from.column + times * way.column};
}

int number(Square square) { return square.row * 16 + square.column; }
bool holds(const Pieces& pieces, Square square) { return std::ranges::count(pieces, square) != 0; }
void sort_fully(Pieces& pieces) { std::ranges::sort(pieces, {}, number); }

int digits(const Pieces& pieces, int base) {
  int key = 0;
  for (const Square piece : pieces) key = (key * base + piece.row - 1) * base + piece.column - 1;
  return key;
}

// The squares that the pieces must cross along one axis, however they are matched.
int shift(const Pieces& from, const Pieces& to, int Square::* axis) {
  std::array<int, 10> surplus{};
  for (const Square piece : from) ++surplus[static_cast<std::size_t>(piece.*axis)];
  for (const Square piece : to) --surplus[static_cast<std::size_t>(piece.*axis)];
  std::partial_sum(surplus.begin(), surplus.end(), surplus.begin());
  int sum = 0;
  for (const int each : surplus) sum += std::abs(each);
  return sum;
}

int ground(const Pieces& from, const Pieces& to) {
  return shift(from, to, &Square::row) + shift(from, to, &Square::column);
}

int fewest_moves(const Pieces& from, const Pieces& to) {
  return (shift(from, to, &Square::row) + 1) / 2 + (shift(from, to, &Square::column) + 1) / 2;
}

int steps(Square from, Square to) {
  return std::abs(from.row - to.row) + std::abs(from.column - to.column);
}

// The parts of a breadth-first solver. As constructed it is right, and each slip changes a part.
struct Slip {
  std::string name;
  std::array<int, 2> depths{4, 4};
  std::size_t queue_size = SIZE_MAX;
  std::size_t level_size = SIZE_MAX;
  bool meets_only_at_full_depth = false;
  bool sorts_in_place = false;
  std::function<void(Pieces&)> sort = sort_fully;
  std::function<int(const Pieces&)> key = [](const Pieces& pieces) { return digits(pieces, 8); };
  std::function<bool(const Pieces&, Square)> taken = holds;
  std::function<Square(Square)> wrap = std::identity();
  std::function<bool(const Try&)> loses = [](const Try&) { return false; };
  // How many squares an illegal move in the same direction goes, or 0.
  std::function<int(const Pieces&, Square from, Square way)> adds = [](auto&&...) { return 0; };
  std::function<bool(const Pieces&, const Pieces&)> gives_up = [](auto&&...) { return false; };
};

class SlipSolver {
 public:
  bool reachable(const Slip& slip, const Case& each) {
    Pieces from;
    Pieces to;
    std::ranges::copy(each.from, from.begin());
    std::ranges::copy(each.to, to.begin());
    if (slip.gives_up(from, to)) return false;
    const std::vector<int> near_start = search(slip, from, to, false);
    const std::vector<int> near_target = search(slip, to, from, true);
    for (const int key : near_start) seen(key) = true;
    const bool met = std::ranges::any_of(near_target, [&](int key) -> bool { return seen(key); });
    for (const int key : near_start) seen(key) = false;
    return met;
  }

 private:
  std::vector<bool>::reference seen(int key) { return seen_[static_cast<std::size_t>(key)]; }

  // The keys of the positions that one end reaches.
  std::vector<int> search(const Slip& slip, const Pieces& start, const Pieces& goal,
                          bool from_target) {
    std::vector<int> keys;
    std::vector<Pieces> level;
    const auto visit = [&](const Pieces& pieces) {
      Pieces sorted = pieces;
      slip.sort(sorted);
      const int key = slip.key(sorted);
      if (seen(key) || keys.size() == slip.queue_size) return;
      seen(key) = true;
      keys.push_back(key);
      if (level.size() < slip.level_size) level.push_back(slip.sorts_in_place ? sorted : pieces);
    };
    visit(start);
    for (int depth = 0; depth < slip.depths[from_target ? 1 : 0]; ++depth) {
      for (const Pieces& pieces : std::exchange(level, {})) {
        // A search from one end would take too long without this true bound.
        if (slip.depths[1] == 0 && depth + fewest_moves(pieces, goal) > slip.depths[0]) continue;
        expand(slip, pieces, depth, from_target, visit);
      }
    }
    for (const int key : keys) seen(key) = false;
    if (slip.meets_only_at_full_depth) keys.erase(keys.begin(), keys.end() - std::ssize(level));
    return keys;
  }

  static void expand(const Slip& slip, const Pieces& pieces, int depth, bool from_target,
                     const auto& visit) {
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
      for (const Square way : kWays) {
        const auto ahead = [&](int length) { return slip.wrap(plus(pieces[piece], way, length)); };
        int legal = slip.taken(pieces, ahead(1)) ? 2 : 1;
        if (slip.taken(pieces, ahead(legal))) legal = 0;
        for (const int length : {legal, slip.adds(pieces, pieces[piece], way)}) {
          if (length == 0) continue;
          Pieces next = pieces;
          next[piece] = ahead(length);
          if (!next[piece].is_valid() ||
              slip.loses({pieces, piece, way, length, next[piece], depth, from_target})) {
            continue;
          }
          visit(next);
        }
      }
    }
  }

  std::vector<bool> seen_ = std::vector<bool>(1UZ << 24);
};

class Slips {
 public:
  Slips() {
    for (const Square way : kWays) add_lost_moves(way);
    add_lost_pieces();
    add_bad_pruning();
    add_bad_sorting();
    add_bad_bounds();
    add_colliding_keys();
    add_illegal_moves();
  }

  std::vector<Slip> all;

 private:
  Slip& add(const std::string& name) { return all.emplace_back(Slip{.name = name}); }
  Slip& add(const std::string& name, auto variant) {
    return add(name + " " + std::to_string(variant));
  }

  void add_lost_moves(Square way) {
    const auto lose = [&](const std::string& name, auto test) -> Slip& {
      Slip& slip = add(name + ", direction", number(way));
      slip.loses = [=](const Try& move) { return move.way == way && test(move); };
      return slip;
    };
    const auto jump = [](const Try& move) { return move.length == 2; };
    const auto onto_edge = [](const Try& move) { return !plus(move.to, move.way).is_valid(); };
    const auto jump_onto_edge = [=](const Try& move) { return jump(move) && onto_edge(move); };
    lose("no jump", jump);
    lose("no jump, from one end", jump).depths = {8, 0};
    lose("no jump from the target",
         [=](const Try& move) { return jump(move) && move.from_target; });
    lose("no move onto the edge", onto_edge);
    lose("no step onto the edge", [=](const Try& move) { return !jump(move) && onto_edge(move); });
    lose("no jump onto the edge", jump_onto_edge);
    lose("no jump onto the edge, from one end", jump_onto_edge).depths = {8, 0};
    lose("no jump off the edge",
         [=](const Try& move) { return jump(move) && !plus(move.to, way, -3).is_valid(); });
    lose("no jump along the edge", [=](const Try& move) {
      return jump(move) && !plus(move.to, {way.column, -way.row}).is_valid();
    });
    lose("no jump onto the fifth line", [=](const Try& move) {
      return jump(move) && (way.row != 0 ? move.to.row : move.to.column) == 5;
    });
  }

  void add_lost_pieces() {
    for (const bool sorted : {false, true}) {
      const auto add_either = [&](const std::string& name) -> Slip& {
        Slip& slip = add(name + (sorted ? " in reading order" : " of the input"));
        slip.sorts_in_place = sorted;
        return slip;
      };
      add_either("never moves the last piece").loses = [](auto& move) { return move.piece == 3; };
      add_either("never jumps with the first piece").loses = [](const Try& move) {
        return move.piece == 0 && move.length == 2;
      };
      add_either("overlooks the first piece").taken = [](const Pieces& pieces, Square square) {
        return std::find(pieces.begin() + 1, pieces.end(), square) != pieces.end();
      };
    }
    for (const Square corner : {Square{1, 1}, Square{8, 8}}) {
      add("never enters corner", corner.row).loses = [=](auto& move) { return move.to == corner; };
    }
    for (const int depth : {0, 3}) {
      add("no jump at depth", depth).loses = [=](const Try& move) {
        return move.depth == depth && move.length == 2;
      };
    }
    add("never lands just before a piece").loses = [](const Try& move) {
      return move.length == 2 && holds(move.pieces, plus(move.to, move.way));
    };
  }

  void add_bad_pruning() {
    for (const int most : {8, 12, 15}) {
      add("gives up past ground", most).gives_up = [=](auto& from, auto& to) {
        return ground(from, to) > most;
      };
    }
    for (const auto axis : {&Square::row, &Square::column}) {
      add("gives up past 8 along an axis").gives_up = [=](auto& from, auto& to) {
        return shift(from, to, axis) > 8;
      };
    }
    add("trusts parity").gives_up = [](auto& from, auto& to) { return ground(from, to) % 2 != 0; };
    add("bounds the ground in reading order").gives_up = [](Pieces from, Pieces to) {
      sort_fully(from);
      sort_fully(to);
      return std::inner_product(from.begin(), from.end(), to.begin(), 0, std::plus(), steps) > 16;
    };
    add("gives up if a piece is far from every target").gives_up = [](auto& from, auto& to) {
      return std::ranges::any_of(from, [&](Square piece) {
        return std::ranges::all_of(to, [&](Square goal) { return steps(piece, goal) > 6; });
      });
    };
    add("needs a piece to move").gives_up = [](auto& from, auto& to) {
      return std::ranges::is_permutation(from, to);
    };
    add("needs a piece to stay").gives_up = [](auto& from, auto& to) {
      return std::ranges::find_first_of(from, to) == from.end();
    };
    add("meets only at full depth").meets_only_at_full_depth = true;
  }

  void add_bad_sorting() {
    const auto swaps = [](const std::vector<std::array<std::size_t, 2>>& places) {
      return [=](Pieces& pieces) {
        for (const auto [low, high] : places) {
          if (number(pieces[low]) > number(pieces[high])) std::swap(pieces[low], pieces[high]);
        }
      };
    };
    for (const bool in_place : {false, true}) {
      const auto sort_by = [&](const std::string& name, const auto& sort) {
        Slip& slip = add(name + (in_place ? ", in place" : ""));
        slip.sort = sort;
        slip.sorts_in_place = in_place;
      };
      sort_by("sorts three pieces", swaps({{0, 1}, {1, 2}, {0, 1}}));
      sort_by("sorts in two passes", swaps({{0, 1}, {1, 2}, {2, 3}, {0, 1}, {1, 2}}));
      sort_by("omits the last swap", swaps({{0, 1}, {2, 3}, {0, 2}, {1, 3}}));
      sort_by("sorts by column alone",
              [](Pieces& pieces) { std::ranges::stable_sort(pieces, {}, &Square::column); });
      sort_by("sorts by row plus column", [](Pieces& pieces) {
        std::ranges::stable_sort(pieces, {}, [](Square each) { return each.row + each.column; });
      });
    }
  }

  void add_bad_bounds() {
    for (const auto depths : {std::array{3, 4}, {4, 3}, {7, 0}, {4, 5}, {9, 0}}) {
      add("searches to depths", 10 * depths[0] + depths[1]).depths = depths;
    }
    for (const std::size_t size : {1000U, 2000U, 2500U}) add("queue of", size).queue_size = size;
    for (const std::size_t size : {100U, 400U, 600U}) add("level of", size).level_size = size;
  }

  void add_colliding_keys() {
    for (const int base : {6, 7}) {
      add("key in base", base).key = [=](auto& pieces) { return digits(pieces, base); };
    }
    for (const int size : {1'000'003, 4'000'037, 1 << 22, 1 << 23}) {
      add("key modulo", size).key = [=](auto& pieces) { return digits(pieces, 8) % size; };
    }
    add("key lacks its last bit").key = [](auto& pieces) { return digits(pieces, 8) / 2; };
    add("key joins overlapping fields").key = [](const Pieces& pieces) {
      int key = 0;
      for (const Square piece : pieces) key = (key << 3 | piece.row) << 3 | piece.column;
      return key % (1 << 24);
    };
  }

  void add_illegal_moves() {
    const auto allow = [&](const std::string& name, std::string_view squares, int length) {
      add(name).adds = [=](const Pieces& pieces, Square from, Square way) {
        for (const char square : squares) {
          from = plus(from, way);
          if (holds(pieces, from) != (square == 'x')) return 0;
        }
        return length;
      };
    };
    allow("jumps over two", "xx.", 3);
    allow("jumps over nothing", "..", 2);
    allow("jumps twice", "x.x.", 4);
    allow("jumps from afar", ".x.", 3);
    allow("jumps over three", "xxx.", 4);
    add("lands on a piece").adds = [](const Pieces& pieces, Square from, Square way) {
      return holds(pieces, plus(from, way)) ? 2 : 0;
    };
    add("wraps rows").wrap = [](Square to) { return Square{(to.row + 7) % 8 + 1, to.column}; };
    add("wraps columns").wrap = [](Square to) { return Square{to.row, (to.column + 7) % 8 + 1}; };
    add("runs on into the next row").wrap = [](Square to) {
      return to.column > 8 ? Square{to.row + 1, to.column - 8} : to;
    };
  }
};

class HardMix : public testing::Test {
 protected:
  [[nodiscard]] std::vector<Case> first(std::uint64_t count, std::uint64_t seed) const {
    return make_cases(database, 8, hard_pairs(database, 8), seed, 0, count);
  }

  // The number of cases that the solver gets right before its first mistake.
  std::ptrdiff_t passed(const Slip& slip, const std::vector<Case>& cases) {
    const auto is_wrong = [&](auto& each) {
      return solver.reachable(slip, each) != each.reachable;
    };
    return std::ranges::find_if(cases, is_wrong) - cases.begin();
  }

  const Database database{standard_database()};
  SlipSolver solver;
};

TEST_F(HardMix, PassesASolverWithNoSlip) {
  EXPECT_EQ(passed({}, first(200, 1)), 200);
  EXPECT_EQ(passed({.name = "from one end", .depths = {8, 0}}, first(20, 1)), 20);
}

TEST_F(HardMix, StartsWithThePromisedPairsOnEverySeed) {
  std::vector<Slip> promised = Slips().all;
  std::erase_if(promised, [](const Slip& slip) {
    return !slip.name.starts_with("no jump, ") && slip.name != "gives up past ground 15";
  });
  ASSERT_EQ(promised.size(), 9);
  const auto is_scattered_and_equal = [](const Case& each) {
    const auto is_alone = [&](Square piece) {
      return std::ranges::count_if(each.to, [&](Square to) { return steps(piece, to) < 7; }) == 1;
    };
    return each.pair().from == each.pair().to && std::ranges::all_of(each.from, is_alone);
  };
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const std::vector<Case> cases = first(20, seed);
    EXPECT_TRUE(std::ranges::any_of(cases, is_scattered_and_equal)) << seed;
    for (const Slip& slip : promised) EXPECT_LT(passed(slip, cases), 20) << slip.name << seed;
  }
}

TEST_F(HardMix, GivesMostYesPairsFewShortestPaths) {
  const Solver live;
  int yes = 0;
  int few = 0;
  for (const Case& each : first(1000, 1)) {
    const auto count = live.count_paths(each.pair().from, each.pair().to);
    yes += each.reachable ? 1 : 0;
    few += count && count->distance == 8 && count->paths <= 8U ? 1 : 0;
  }
  EXPECT_GT(2 * few, yes);
}

TEST_F(HardMix, CatchesMostSlipsEarly) {
  const Slips slips;
  double runs = 0;
  double within_20 = 0;
  double within_200 = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const std::vector<Case> cases = first(200, seed);
    for (const Slip& slip : slips.all) {
      const std::ptrdiff_t count = passed(slip, cases);
      ++runs;
      within_20 += count < 20 ? 1 : 0;
      within_200 += count < 200 ? 1 : 0;
    }
  }
  std::cout << "Of " << slips.all.size() << " slips, 20 pairs catch " << 100 * within_20 / runs
            << "% and 200 pairs catch " << 100 * within_200 / runs << "%.\n";
  EXPECT_GE(within_20 / runs, 0.9);
  EXPECT_GE(within_200 / runs, 0.99);
}

}  // namespace
}  // namespace solitaire::test
