#include "tests/support/sandbox.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "solitaire/build.hpp"
#include "stress/process.hpp"

namespace solitaire::test {

namespace fs = std::filesystem;

fs::path source_file(const std::string& relative) { return fs::path(SOURCE_FOLDER) / relative; }

fs::path standard_database() { return STANDARD_DATABASE; }

std::string read_file(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  EXPECT_TRUE(stream) << file;
  std::string contents(fs::file_size(file), '\0');
  stream.read(contents.data(), std::ssize(contents));
  return contents;
}

Sandbox::Sandbox() {
  std::string name = fs::temp_directory_path() / "solitaire-test-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw IoError("cannot make " + name);
  folder_ = fs::canonical(name);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::vector<std::string> Sandbox::file_names() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder_))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

void Sandbox::write_file(const std::string& name, const std::string& contents) const {
  fs::remove(path(name));
  std::ofstream(path(name), std::ios::binary) << contents;
}

fs::path Sandbox::build_database(const Game& game, int radius) {
  build(path("db"), {.game = game, .radius = radius, .replace = true});
  return path("db");
}

void Sandbox::use_standard_database() { fs::create_symlink(standard_database(), path("db")); }

Outcome Sandbox::shell(const std::string& script, const std::string& input) const {
  const std::string set_up =
      R"(cd "$1" && export HOME=$1 PATH=$2:$PATH SOLITAIRE_DB=db SOURCE=$3 && )"
      "unset XDG_DATA_HOME NO_COLOR COLUMNS && set -o pipefail\n";
  const ProcessResult run =
      run_process({"bash", "-c", set_up + script, "bash", folder_, PROGRAM_FOLDER, SOURCE_FOLDER},
                  input, {Seconds(400)}, 1UZ << 28, PROGRAM_FOLDER "/solitaire-db");
  EXPECT_NE(run.end, ProcessResult::End::kTimedOut) << script;
  return {run.end == ProcessResult::End::kSignalled ? 128 + run.code : run.code, run.output,
          run.errors};
}

std::string Sandbox::output_of(const std::string& script, const std::string& input) const {
  const Outcome outcome = shell(script, input);
  EXPECT_EQ(outcome.status, 0) << script;
  EXPECT_EQ(outcome.err, "") << script;
  return outcome.out;
}

void Sandbox::expect_refusal(const std::string& script, int status,
                             const std::string& words) const {
  const Outcome outcome = shell(script);
  EXPECT_EQ(outcome.status, status) << script;
  EXPECT_EQ(outcome.out, "") << script;
  EXPECT_THAT(outcome.err, HasSubstr(words)) << script;
}

}  // namespace solitaire::test
