#pragma once

#include "tests/support/sandbox.hpp"

namespace solitaire::test {

/// Three pairs of two pieces on 3x4: a jump and a step, no move, and more than 4 moves.
inline constexpr const char* kPairs = "1 1 1 2  1 2 2 3\n2 2 3 3  3 3 2 2\n1 1 2 1  2 4 3 4\n";

/// A sandbox with that game's database of radius 2, and those pairs in the file "pairs".
class SmallDatabase : public Sandbox {
 protected:
  SmallDatabase() {
    build_database({3, 4, 2}, 2);
    write_file("pairs", kPairs);
  }
};

}  // namespace solitaire::test
