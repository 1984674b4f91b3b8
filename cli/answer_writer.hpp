#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "solitaire/game.hpp"

namespace solitaire::cli {

/// Where answers come from. Each call may run beside others.
struct AnswerSource {
  template <typename Answer>
  using Call = std::function<void(std::span<const Pair>, std::span<Answer>)>;

  Game game;
  /// Pairs that take about a millisecond.
  std::size_t batch_size;
  Call<bool> reachable;
  Call<std::optional<int>> distance;
  Call<std::optional<Path>> path;
};

/// The input, the output and their options, which `query` and `solve` share.
class AnswerWriter {
 public:
  explicit AnswerWriter(Options& options);

  void run(const AnswerSource& source) const;

 private:
  template <typename Answer>
  void answer_all(const AnswerSource& source, const AnswerSource::Call<Answer>& call) const;

  template <typename Answer>
  void append(std::string& out, Pair pair, const Answer& answer) const;

  void draw_one(const AnswerSource& source) const;

  std::vector<std::string> files_;
  bool distance_ = false;
  bool path_ = false;
  bool boards_ = false;
  std::string svg_;
  bool json_ = false;
  int threads_ = 0;
};

}  // namespace solitaire::cli
