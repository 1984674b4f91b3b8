#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "solitaire/game.hpp"

namespace solitaire::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::filesystem::path source_file(const std::string& relative);
std::filesystem::path standard_database();
std::string read_file(const std::filesystem::path& file);

struct Outcome {
  /// As a shell reports it.
  int status;
  std::string out;
  std::string err;
};

/// A test with an empty folder of its own.
class Sandbox : public testing::Test {
 protected:
  Sandbox();
  ~Sandbox() override;

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  [[nodiscard]] std::vector<std::string> file_names() const;
  void write_file(const std::string& name, const std::string& contents) const;

  /// Builds the file "db", which scripts use unless they name another.
  std::filesystem::path build_database(const Game& game, int radius);
  void use_standard_database();

  /// Runs bash in the folder, which is also its home, with solitaire-db on its path.
  [[nodiscard]] Outcome shell(const std::string& script, const std::string& input = "") const;

  /// Expects success and nothing on standard error.
  [[nodiscard]] std::string output_of(const std::string& script,
                                      const std::string& input = "") const;

  /// Expects the status, no output, and a message that holds `words`.
  void expect_refusal(const std::string& script, int status, const std::string& words) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace solitaire::test
