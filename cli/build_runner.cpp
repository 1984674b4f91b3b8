#include "cli/build_runner.hpp"

#include "cli/common/signals.hpp"
#include "cli/output/progress.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

// Larger than the standard database, which takes seconds.
constexpr std::uint64_t kLongBuildBytes = 200'000'000;

}  // namespace

bool run_build(const std::filesystem::path& file, BuildOptions options, const BuildCall& call) {
  std::optional<Progress> progress(std::in_place, "building");
  options.on_progress = [&](const BuildProgress& report) {
    throw_if_interrupted();
    if (report.done == 0 && report.estimated_bytes > kLongBuildBytes) {
      print_note(format_text("the database will take about {}", byte_size(report.estimated_bytes)));
    }
    progress->update(report.done);
  };
  defer_interrupts();
  const std::optional<DatabaseInfo> info = call(file, options);
  if (!info) return false;
  const double seconds = progress->elapsed_seconds();
  progress.reset();
  print_note(format_text(
      "built {}: {}, radius {}, {} {}, {}, {}, {}", file.string(), info->game.name(), info->radius,
      grouped(info->classes), info->classes == 1 ? "class" : "classes",
      counted(info->keys.back(), "key"), byte_size(info->file_bytes), duration(seconds)));
  return true;
}

}  // namespace solitaire::cli
