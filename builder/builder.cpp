#include "builder/builder.hpp"

#include <algorithm>
#include <functional>

#include "builder/classes.hpp"
#include "builder/sample.hpp"
#include "builder/set_writer.hpp"
#include "builder/staged_file.hpp"
#include "core/format/manifest.hpp"
#include "core/game/ranking.hpp"
#include "core/system/format_text.hpp"
#include "core/system/parallel.hpp"
#include "core/system/pool.hpp"

namespace solitaire {
namespace {

// A job takes a few milliseconds, so that progress is smooth and cancelling is prompt.
constexpr std::size_t kKeysPerJob = 1UZ << 20;

// The estimate may be too high, so a build is refused only if a share of it does not fit. The share
// is small while the sample is still growing.
constexpr double kShareWhileSampling = 0.5;
constexpr double kShareAfterSampling = 0.9;

void require_disk_space(const std::filesystem::path& folder, std::uint64_t estimate, double share) {
  std::error_code unknown;
  const std::filesystem::space_info space = std::filesystem::space(folder, unknown);
  // A file system without a size, such as ramfs, reports zeros.
  if (space.capacity == 0) return;
  if (static_cast<double>(space.available) >= share * static_cast<double>(estimate)) return;
  throw IoError(format_text(
      "the database needs about {} MB and {} has {} MB free; make room or build elsewhere",
      divide_up(estimate, 1'000'000), folder.string(), space.available / 1'000'000));
}

// Enumerates a sample of the sets to learn the common patterns, and then all of them.
class Builder {
 public:
  Builder(const BuildOptions& options, std::size_t max_patterns)
      : options_(options),
        max_patterns_(max_patterns),
        classes_(options.game),
        graph_(options.game, classes_),
        sampled_(Sample::choose(classes_)),
        manifest_{.info = {.format_version = kFormatVersion,
                           .game = options.game,
                           .radius = options.radius,
                           .classes = classes_.count,
                           .keys = std::vector<std::uint64_t>(radius() + 1)},
                  .class_numbers = static_cast<std::uint32_t>(classes_.representatives.size())} {
    const SetGroup first = Enumerator(graph_, manifest_).enumerate({sampled_.data(), 1});
    sets_per_job_ = std::clamp<std::size_t>(kKeysPerJob / first.positions[radius()], 1, 1024);
  }

  void write(const std::filesystem::path& file) {
    PatternTable common = take_sample(file.parent_path());
    RecordWriter records(file);
    write_arrays(records);
    write_sets(records, std::move(common));
    manifest_.info.digest = records.end_tables();
    records.add(Table::kManifest, manifest_.encode());
    records.end_tables();
    records.sync();
  }

 private:
  [[nodiscard]] std::size_t radius() const { return static_cast<std::size_t>(options_.radius); }

  PatternTable take_sample(const std::filesystem::path& folder) {
    Sample sample(max_patterns_);
    enumerate(sampled_, [&](SetGroup group) {
      sample.add(std::move(group));
      estimated_bytes_ = sample.estimated_bytes(manifest_);
      require_disk_space(folder, estimated_bytes_, kShareWhileSampling);
      if (done_ == 0) report();
    });
    require_disk_space(folder, estimated_bytes_, kShareAfterSampling);
    return sample.ranked_patterns();
  }

  void write_arrays(RecordWriter& records) const {
    std::vector<std::uint32_t> array(classes_.keys.size());
    std::ranges::transform(classes_.keys, array.begin(), &Key::code);
    records.add_array(Table::kKeys, manifest_.key_width(), array);
    const Ranking ranking(options_.game);
    array.clear();
    for (const Position position : classes_.representatives) {
      array.push_back(position == Position() ? 0 : ranking.rank(position) + 1);
    }
    records.add_array(Table::kRepresentatives, manifest_.rank_width(), array);
    records.end_tables();
  }

  void write_sets(RecordWriter& records, PatternTable common) {
    std::vector<ClassNumber> all(manifest_.class_numbers);
    for (std::uint32_t number = 0; number < all.size(); ++number) all[number] = ClassNumber{number};
    SetWriter writer(records, manifest_.bands(), std::move(common), max_patterns_);
    enumerate(all, [&](SetGroup group) {
      auto& keys = manifest_.info.keys;
      std::ranges::transform(keys, group.positions, keys.begin(), std::plus());
      writer.write(std::move(group));
    });
    writer.finish();
  }

  // Passes the sets to `take` in order, a group at a time.
  void enumerate(std::span<const ClassNumber> numbers, const std::function<void(SetGroup)>& take) {
    for_each_chunk(numbers.size(), sets_per_job_, options_.threads,
                   [&](std::size_t begin, std::size_t end) -> Finish {
                     const auto part = numbers.subspan(begin, end - begin);
                     SetGroup group = enumerators_.lease(graph_, manifest_)->enumerate(part);
                     return [&, count = part.size(), group = std::move(group)]() mutable {
                       take(std::move(group));
                       done_ += count;
                       report();
                     };
                   });
  }

  void report() const {
    if (!options_.on_progress) return;
    const std::size_t total = sampled_.size() + manifest_.class_numbers;
    options_.on_progress(
        {static_cast<double>(done_) / static_cast<double>(total), estimated_bytes_});
  }

  const BuildOptions& options_;
  const std::size_t max_patterns_;
  const Classes classes_;
  const KeyGraph graph_;
  const std::vector<ClassNumber> sampled_;
  Manifest manifest_;
  Pool<Enumerator> enumerators_;
  std::size_t sets_per_job_ = 1;
  std::size_t done_ = 0;
  std::uint64_t estimated_bytes_ = 0;
};

}  // namespace

void write_database(const std::filesystem::path& file, const BuildOptions& options,
                    std::size_t max_patterns) {
  Builder(options, max_patterns).write(file);
}

DatabaseInfo build(const std::filesystem::path& file, const BuildOptions& options) {
  if (options.radius < 1 || options.radius > kMaxRadius) {
    throw InvalidArgument(
        format_text("the radius runs from 1 to {}, not {}", kMaxRadius, options.radius));
  }
  StagedFile staged(file, options.replace);
  write_database(staged.path(), options);
  try {
    // The reader does not use liblmdb, so it may be unable to read what another liblmdb wrote.
    DatabaseInfo info = Manifest::read(RecordReader(staged.path())).info;
    staged.publish();
    return info;
  } catch (const DamagedDatabase& error) {
    throw IoError(format_text("{} was not written, because the new file cannot be read back: {}",
                              file.string(), error.what()));
  }
}

// A database is determined by its game and radius, so the old sets need not be read.
std::optional<DatabaseInfo> upgrade(const std::filesystem::path& file,
                                    const BuildOptions& options) {
  const DatabaseInfo old = Manifest::read(RecordReader(file)).info;
  if (old.format_version == kFormatVersion) return std::nullopt;
  return build(file, {.game = old.game,
                      .radius = old.radius,
                      .threads = options.threads,
                      .replace = true,
                      .on_progress = options.on_progress});
}

}  // namespace solitaire
