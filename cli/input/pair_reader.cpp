#include "cli/input/pair_reader.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <utility>

#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

constexpr std::size_t kReadBytes = 1 << 17;
constexpr int kPipeBytes = 1 << 20;
constexpr int kBriefWaitMilliseconds = 20;
// Rows that are longer than this on average make a batch smaller, which bounds its memory.
constexpr std::size_t kBytesPerRow = 64;
// Fewer pairs than this may come from a program that waits for their answers.
constexpr std::size_t kLeastToGather = 1024;
// A steady trickle of pairs must not hold their answers back for ever.
constexpr std::chrono::seconds kLongestGathering{3};

}  // namespace

PairReader::PairReader(const Game& game, std::vector<std::string> files, std::string_view columns,
                       Keep keep, std::function<void(std::string_view)> prompt)
    : game_(game),
      files_(std::move(files)),
      columns_(parse_columns(columns, game)),
      keep_(keep),
      prompt_(std::move(prompt)),
      buffer_(kMaxLine + kReadBytes) {
  if (files_.empty()) files_.emplace_back("-");
}

Batch PairReader::read(std::size_t wanted, Wait wait) {
  try {
    if (!fault_) collect(wanted, wait);
  } catch (const InputFault& fault) {
    const bool has_answers = pairs_given_ + batch_.pairs.size() > pairs_before_file_;
    const bool warn = fault.may_shift_pairs && file_bytes_ == 0 && has_answers;
    fault_ = std::make_exception_ptr(InvalidArgument(
        format_text("{}{}: {}{}", name_, fault.line != 0 ? format_text(":{}", fault.line) : "",
                    fault.what(), warn ? "; the answers already given may be shifted" : "")));
  } catch (const Error&) {
    fault_ = std::current_exception();
  }
  if (fault_ && batch_.pairs.empty()) std::rethrow_exception(fault_);
  pairs_given_ += batch_.pairs.size();
  batch_.file = name_;
  return std::exchange(batch_, {});
}

void PairReader::collect(std::size_t wanted, Wait wait) {
  std::vector<Pair>& pairs = batch_.pairs;
  std::optional<std::chrono::steady_clock::time_point> deadline;
  const auto gathers = [&] {
    if (wait != Wait::kForBatch || pairs.size() < kLeastToGather) return false;
    if (!deadline) deadline = std::chrono::steady_clock::now() + kLongestGathering;
    return std::chrono::steady_clock::now() < *deadline;
  };
  // Rows of different files never share a batch, since their headers may differ.
  const auto joins_files = [&] { return pairs.empty() || (keep_ != Keep::kRows && gathers()); };
  while (parser_ || (next_file_ < files_.size() && joins_files())) {
    if (!parser_) open(files_[next_file_++]);
    const std::size_t bytes_per_pair = 8 * static_cast<std::size_t>(game_.pieces());
    if (pairs.empty()) {
      pairs.reserve(std::min(wanted, std::max(file_bytes_, unread_.size()) / bytes_per_pair));
    }
    parser_->feed(unread_, wanted);
    if (pairs.size() >= wanted || batch_.rows.size() / kBytesPerRow >= wanted) return;
    const bool is_brief = pairs.empty() ? wait == Wait::kBriefly : gathers();
    if (!has_input(is_brief)) return;
    if (refill()) continue;
    parser_->finish(std::exchange(unread_, {}));
    parser_.reset();
  }
}

// Returns whether a pipe has more. Unless the wait is brief, it lasts only while there is no pair.
bool PairReader::has_input(bool is_brief) const {
  const int patience = batch_.pairs.empty() ? -1 : 0;
  pollfd input{file_.get(), POLLIN, 0};
  return file_bytes_ != 0 || ::poll(&input, 1, is_brief ? kBriefWaitMilliseconds : patience) != 0;
}

void PairReader::open(const std::string& file) {
  const bool standard = file == "-";
  name_ = standard ? "standard input" : file;
  file_ = FileDescriptor(standard ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : ::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file_.is_open() || ::fstat(file_.get(), &status) != 0) {
    const std::string cause = std::generic_category().message(errno);
    throw InvalidArgument(
        format_text("cannot open {}: {}{}", name_, cause,
                    number_in(file) ? "; pairs come from a file or from standard input" : ""));
  }
  if (S_ISDIR(status.st_mode)) throw InvalidArgument(name_ + " is a folder; name a file of pairs");
  if (S_ISCHR(status.st_mode) && prompt_ && ::isatty(file_.get()) != 0) {
    prompt_("type the pairs, a position per line; Ctrl-D ends");
  }
  // A wider pipe gives larger batches.
  if (S_ISFIFO(status.st_mode)) ::fcntl(file_.get(), F_SETPIPE_SZ, kPipeBytes);
  file_bytes_ = S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
  pairs_before_file_ = pairs_given_ + batch_.pairs.size();
  if (file_bytes_ != 0) check_totals();
  parser_.emplace(game_, columns_, keep_, batch_);
}

// Reads ahead through a regular file, and throws if it has a fault that may shift pairs.
void PairReader::check_totals() {
  const off_t start = ::lseek(file_.get(), 0, SEEK_CUR);
  try {
    Batch unused;
    PairParser counter(game_, columns_, Keep::kTotals, unused);
    while (counter.may_shift_pairs() && refill()) counter.feed(unread_, SIZE_MAX);
    if (counter.may_shift_pairs()) counter.finish(unread_);
  } catch (const InputFault& fault) {
    if (fault.may_shift_pairs) throw;
  }
  unread_ = {};
  if (::lseek(file_.get(), start, SEEK_SET) < 0) throw_io_error("cannot read " + name_, errno);
}

// Adds what has arrived to the unread text. Returns false at the end of the file.
bool PairReader::refill() {
  char* const buffer = reinterpret_cast<char*>(buffer_.data());
  if (!unread_.empty()) std::memmove(buffer, unread_.data(), unread_.size());
  const ssize_t count = ::read(file_.get(), buffer + unread_.size(), kReadBytes);
  if (count < 0 && errno != EINTR && errno != EAGAIN) throw_io_error("cannot read " + name_, errno);
  unread_ = {buffer, unread_.size() + static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
  return count != 0;
}

void for_each_batch(PairReader& reader, std::size_t size, int threads,
                    const std::function<Finish(const Batch&)>& work) {
  for (Batch first; !(first = reader.read(size)).pairs.empty();) {
    if (first.pairs.size() <= size / 16) {
      if (const Finish finish = work(first)) finish();
      continue;
    }
    // A thread that waited long for input here would delay the report of another's failure.
    run_in_order(threads, [&]() -> Job {
      Batch batch = first.pairs.empty() ? reader.read(size, PairReader::Wait::kBriefly)
                                        : std::exchange(first, {});
      if (batch.pairs.empty()) return {};
      return [&work, batch = std::move(batch)] { return work(batch); };
    });
  }
}

std::vector<Square> read_squares(const Game& game, const std::string& file,
                                 std::string_view columns) {
  std::error_code unknown;
  if (file == "-" || std::filesystem::is_other(file, unknown)) {
    throw InvalidArgument("cannot replay " + file + "; save the pairs to a regular file first");
  }
  PairReader reader(game, {file}, columns, Keep::kSquares);
  std::vector<Square> squares = reader.read(SIZE_MAX).squares;
  reader.read(SIZE_MAX);  // This throws if a fault ended the first batch.
  if (squares.empty()) throw InvalidArgument(file + " holds no pair; name a solver's input");
  return squares;
}

}  // namespace solitaire::cli
