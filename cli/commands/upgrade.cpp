#include "cli/build_runner.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common/database_file.hpp"
#include "cli/common_options.hpp"
#include "cli/output/terminal.hpp"

namespace solitaire::cli {
namespace {

class UpgradeCommand : public Command {
 public:
  explicit UpgradeCommand(Options options) : database_(options) {
    add_threads(options, options_.threads);
  }

  Exit run() override {
    return database_.with_advice([&](const std::filesystem::path& file) {
      if (!run_build(file, options_, upgrade)) {
        print_note(file.string() + " has the current format already");
      }
      return Exit::kDone;
    });
  }

 private:
  DatabaseOption database_;
  BuildOptions options_;
};

}  // namespace

void add_upgrade(CommandLine& program) {
  program.add<UpgradeCommand>("upgrade", "Replace a database of an older format",
                              "solitaire-db upgrade --db six.lmdb");
}

}  // namespace solitaire::cli
