#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/input/pair_parser.hpp"
#include "core/system/files.hpp"

namespace solitaire::cli {

/// Reads pairs from files in turn. No file, or "-", is standard input.
class PairReader {
 public:
  enum class Wait { kBriefly, kForever };

  /// Calls `prompt` with a hint for the user before it reads from a terminal.
  PairReader(const Game& game, std::vector<std::string> files,
             std::function<void(std::string_view)> prompt = {});

  /// The next pairs: about `wanted`, or fewer if a file ends or no more have arrived. None at the
  /// end of the input, or if a brief wait brings none.
  ///
  /// Throws InvalidArgument, naming the file and the line, or IoError; but only after all the pairs
  /// before the fault have been returned. A regular file gives no pairs if its fault may shift
  /// them.
  std::vector<Pair> read(std::size_t wanted, Wait wait = Wait::kForever);

 private:
  friend std::vector<Square> read_squares(const Game& game, const std::string& file);

  void collect(std::size_t wanted, Wait wait);
  void open(const std::string& file);
  void check_totals();
  bool refill();

  Game game_;
  std::vector<std::string> files_;
  std::function<void(std::string_view)> prompt_;
  std::size_t next_file_ = 0;

  std::string name_;
  FileDescriptor file_;
  std::size_t file_bytes_ = 0;  // 0 unless it is a regular file.
  bool gave_pairs_ = false;
  std::optional<PairParser> parser_;
  LazyMemory buffer_;
  std::string_view unread_;

  std::vector<Pair> pairs_;
  std::vector<Square>* listed_ = nullptr;
  std::exception_ptr fault_;
};

/// The square of every piece in a regular file of pairs. Unlike PairReader it keeps the order of
/// the pieces, on which a solver's bug may depend. Throws InvalidArgument, naming the file and the
/// line, and IoError.
std::vector<Square> read_squares(const Game& game, const std::string& file);

}  // namespace solitaire::cli
