#pragma once

#include <exception>
#include <functional>

#include "cli/input/pair_parser.hpp"
#include "core/system/files.hpp"
#include "core/system/parallel.hpp"

namespace solitaire::cli {

/// Reads pairs from files in turn. No file, or "-", is standard input.
class PairReader {
 public:
  /// How long to wait for input from a pipe.
  enum class Wait {
    kBriefly,   ///< Briefly, even if that brings no pair.
    kForPair,   ///< Until a pair has come.
    kForBatch,  ///< Until a pair has come, and then for as long as many keep coming.
  };

  /// `columns` is the value of --columns. Calls `prompt` with a hint for the user before it reads
  /// from a terminal.
  PairReader(const Game& game, std::vector<std::string> files, std::string_view columns = {},
             Keep keep = Keep::kPairs, std::function<void(std::string_view)> prompt = {});

  /// Returns about `wanted` pairs, or fewer if a file ends, no more have arrived, or their rows are
  /// long. Returns none at the end of the input.
  ///
  /// Throws InvalidArgument, naming the file and the line, or IoError; but only after all the pairs
  /// before the fault have been returned. A regular file gives no pairs if its fault may shift
  /// them.
  Batch read(std::size_t wanted, Wait wait = Wait::kForPair);

 private:
  void collect(std::size_t wanted, Wait wait);
  [[nodiscard]] bool has_input(bool is_brief) const;
  void open(const std::string& file);
  void check_totals();
  bool refill();

  Game game_;
  std::vector<std::string> files_;
  Names columns_;
  Keep keep_;
  std::function<void(std::string_view)> prompt_;
  std::size_t next_file_ = 0;

  std::string name_;
  FileDescriptor file_;
  std::size_t file_bytes_ = 0;  // 0 unless it is a regular file.
  std::uint64_t pairs_before_file_ = 0;
  std::optional<PairParser> parser_;
  LazyMemory buffer_;
  std::string_view unread_;

  Batch batch_;
  std::uint64_t pairs_given_ = 0;
  std::exception_ptr fault_;
};

/// Runs `work` on all the reader's pairs, about `size` at a time. Uses `threads` while input is
/// plentiful, and finishes every batch before it waits long for more.
void for_each_batch(PairReader& reader, std::size_t size, int threads,
                    const std::function<Finish(const Batch&)>& work);

/// Returns the square of every piece in a regular file of pairs. The pieces keep their order, on
/// which a solver's bug may depend. Throws InvalidArgument, naming the file and the
/// line, and IoError.
std::vector<Square> read_squares(const Game& game, const std::string& file,
                                 std::string_view columns = {});

}  // namespace solitaire::cli
