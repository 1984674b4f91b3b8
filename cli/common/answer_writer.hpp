// The work that `query` and `solve` share: reading pairs, asking about them, and writing answers.
#pragma once

#include "cli/options.hpp"
#include "solitaire/answers.hpp"

namespace solitaire::cli {

enum class Batching {
  kSmall,  ///< Each thread answers batches that fit its cache.
  kLarge,  ///< All threads answer one batch, in which as many pairs as possible can share work.
};

/// Throws InvalidArgument if an output would overwrite a file that must be kept. Call it before any
/// work.
void check_outputs(const AnswerOptions& options);

void write_answers(const Engine& engine, const AnswerOptions& options, Batching batching);

}  // namespace solitaire::cli
