#include "cli/input/case_file.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "cli/input/pair_reader.hpp"

namespace solitaire::cli {
namespace {

// Follows a text's numbers to see in what order it lists each position's pieces. Numbers that are
// not the position's, such as a count or a row's index, are passed over.
class PieceOrder {
 public:
  explicit PieceOrder(std::string_view text) {
    constexpr const char* kDigits = "0123456789";
    for (std::size_t start = 0; (start = text.find_first_of(kDigits, start)) < text.size();) {
      std::from_chars(text.data() + start, text.data() + text.size(), numbers_.emplace_back());
      // The rest of a number such as 4.0 or 4.000e+00 says nothing more.
      start = text.find_first_not_of("0123456789.e+", start);
    }
  }

  // Gives reading order if the rest of the text has no row and column after one another.
  std::vector<Square> of_next(Position position) {
    std::vector<Square> sorted = position.squares();
    std::vector<Square> listed(sorted.size());
    for (; next_ + 2 * listed.size() <= numbers_.size(); ++next_) {
      for (std::size_t piece = 0; piece < listed.size(); ++piece) {
        listed[piece] = {numbers_[next_ + 2 * piece], numbers_[next_ + 2 * piece + 1]};
      }
      if (std::ranges::is_permutation(listed, sorted)) {
        next_ += 2 * listed.size();
        return listed;
      }
    }
    return sorted;
  }

 private:
  std::vector<std::uint8_t> numbers_;
  std::size_t next_ = 0;
};

}  // namespace

std::vector<Case> read_cases(const Game& game, const std::string& file) {
  constexpr std::size_t kPairsPerRead = 4096;
  std::error_code unknown;
  if (file == "-" || std::filesystem::is_other(file, unknown)) {
    throw InvalidArgument("cannot replay " + file + "; save the pairs to a regular file first");
  }
  PairReader reader(game, {file});
  std::vector<Pair> pairs = reader.read(kPairsPerRead);
  if (pairs.empty()) throw InvalidArgument(file + " holds no pair; name a solver's input");

  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  PieceOrder order(text.view());
  std::vector<Case> cases;
  for (; !pairs.empty(); pairs = reader.read(kPairsPerRead)) {
    for (const Pair pair : pairs)
      cases.push_back({order.of_next(pair.from), order.of_next(pair.to)});
  }
  return cases;
}

}  // namespace solitaire::cli
