#pragma once

#include <cstddef>
#include <exception>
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

  PairReader(const Game& game, std::vector<std::string> files);

  /// The next pairs: about `wanted`, or as many as have arrived. None at the end of the input, or
  /// if a brief wait brings none.
  ///
  /// Throws InvalidArgument, naming the file and the line, or IoError; but only after all the pairs
  /// before the fault have been returned.
  std::vector<Pair> read(std::size_t wanted, Wait wait = Wait::kForever);

 private:
  void collect(std::size_t wanted, Wait wait);
  void open(const std::string& file);
  bool refill(Wait wait);

  Game game_;
  std::vector<std::string> files_;
  std::size_t next_file_ = 0;

  std::string name_;
  FileDescriptor file_;
  std::optional<PairParser> parser_;
  LazyMemory buffer_;
  std::string_view unread_;

  std::vector<Pair> pairs_;
  std::exception_ptr fault_;
};

}  // namespace solitaire::cli
