#include "solitaire/build.hpp"

#include <algorithm>

#include "builder/classes.hpp"
#include "builder/enumerator.hpp"
#include "builder/key_graph.hpp"
#include "builder/plan.hpp"
#include "builder/staged_file.hpp"
#include "core/format/compression.hpp"
#include "core/format/manifest.hpp"
#include "core/format/records.hpp"
#include "core/system/format_text.hpp"
#include "core/system/parallel.hpp"

namespace solitaire {
namespace {

template <typename Element>
void write_array(RecordWriter& writer, Table table, const std::vector<Element>& array) {
  std::vector<ByteSpan> payloads;
  for (std::size_t first = 0; first < array.size(); first += kElementsPerRecord) {
    payloads.push_back(bytes_of(
        std::span(array).subspan(first, std::min(kElementsPerRecord, array.size() - first))));
  }
  writer.write(table, payloads);
}

class Builder {
 public:
  explicit Builder(const BuildOptions& options)
      : options_(options),
        classes_(options.game),
        graph_(options.game, classes_),
        plans_(plan_tables(graph_, options.radius)) {
    for (const TablePlan& plan : plans_) set_bytes_ += plan.estimated_bytes;
  }

  [[nodiscard]] std::uint64_t estimated_bytes() const {
    return set_bytes_ + classes_.keys.size() * sizeof(Key) +
           classes_.representatives.size() * sizeof(Position);
  }

  DatabaseInfo write(const std::filesystem::path& file) {
    report(0);
    RecordWriter writer(file);
    std::vector<ByteSpan> dictionaries;
    for (const TablePlan& plan : plans_) dictionaries.emplace_back(plan.dictionary);
    writer.write(Table::kDictionaries, dictionaries);
    write_array(writer, Table::kKeys, classes_.keys);
    write_array(writer, Table::kRepresentatives, classes_.representatives);

    Manifest manifest{.info = {.format_version = kFormatVersion,
                               .game = options_.game,
                               .radius = options_.radius,
                               .classes = classes_.count,
                               .keys = {}},
                      .class_numbers = static_cast<std::uint32_t>(graph_.class_numbers())};
    for (int radius = 0; radius <= options_.radius; ++radius) {
      manifest.info.keys.push_back(write_sets(writer, radius));
    }
    manifest.info.digest = writer.digest();
    const Bytes encoded = manifest.encode();
    writer.write(Table::kManifest, std::vector<ByteSpan>{encoded});
    manifest.info.file_bytes = writer.sync();
    return manifest.info;
  }

 private:
  // Returns the number of positions in all the sets.
  std::uint64_t write_sets(RecordWriter& writer, int radius) {
    const TablePlan& plan = plans_[static_cast<std::size_t>(radius)];
    const std::size_t count = graph_.class_numbers();
    std::uint64_t total = 0;
    for_each_chunk(count, kRecordsPerBlock, options_.threads, [&](auto begin, auto end) -> Finish {
      Enumerator enumerator(graph_);
      Compressor compressor(plan.dictionary, plan.favour);
      Block block(sets_table(radius), begin, end - begin);
      std::uint64_t positions = 0;
      for (std::size_t number = begin; number < end; ++number) {
        const auto set = enumerator.within(static_cast<ClassNumber>(number), radius);
        block.add(set.positions == 0 ? ByteSpan() : compressor.compress(set.packed));
        positions += set.positions;
      }
      return [&, end, positions, block = std::move(block)] {
        writer.write(block);
        total += positions;
        report(set_bytes_done_ + plan.estimated_bytes * end / count);
      };
    });
    set_bytes_done_ += plan.estimated_bytes;
    return total;
  }

  void report(std::uint64_t set_bytes_done) const {
    if (!options_.on_progress) return;
    options_.on_progress(
        {static_cast<double>(set_bytes_done) / static_cast<double>(set_bytes_), estimated_bytes()});
  }

  const BuildOptions& options_;
  const Classes classes_;
  const KeyGraph graph_;
  const std::vector<TablePlan> plans_;
  std::uint64_t set_bytes_ = 0;
  std::uint64_t set_bytes_done_ = 0;
};

void require_disk_space(const std::filesystem::path& folder, std::uint64_t estimated_bytes) {
  std::error_code unknown;
  const std::uintmax_t available = std::filesystem::space(folder, unknown).available;
  // A twentieth more covers the sample's error and LMDB's own pages.
  const std::uint64_t needed = estimated_bytes + estimated_bytes / 20;
  if (available < needed) {
    throw IoError(format_text(
        "the database needs about {} MB and {} has {} MB free; make room or build elsewhere",
        divide_up(needed, 1'000'000), folder.string(), available / 1'000'000));
  }
}

}  // namespace

DatabaseInfo build(const std::filesystem::path& file, const BuildOptions& options) {
  if (options.radius < 1 || options.radius > kMaxRadius) {
    throw InvalidArgument(
        format_text("the radius runs from 1 to {}, not {}", kMaxRadius, options.radius));
  }
  StagedFile staged(file, options.replace);
  Builder builder(options);
  require_disk_space(staged.path().parent_path(), builder.estimated_bytes());
  DatabaseInfo info = builder.write(staged.path());
  staged.publish();
  return info;
}

}  // namespace solitaire
