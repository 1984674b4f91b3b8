#include "cli/input/pair_reader.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <utility>

#include "cli/input/numbers.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

constexpr std::size_t kReadBytes = 1 << 17;
constexpr int kPipeBytes = 1 << 20;
constexpr int kBriefWaitMilliseconds = 20;

}  // namespace

PairReader::PairReader(const Game& game, std::vector<std::string> files,
                       std::function<void(std::string_view)> prompt)
    : game_(game),
      files_(std::move(files)),
      prompt_(std::move(prompt)),
      buffer_(PairParser::kMaxLine + kReadBytes) {
  if (files_.empty()) files_.emplace_back("-");
}

std::vector<Pair> PairReader::read(std::size_t wanted, Wait wait) {
  try {
    if (!fault_) collect(wanted, wait);
  } catch (const InputFault& fault) {
    const bool warn = fault.may_shift_pairs && file_bytes_ == 0 && (gave_pairs_ || !pairs_.empty());
    fault_ = std::make_exception_ptr(InvalidArgument(
        format_text("{}{}: {}{}", name_, fault.line != 0 ? format_text(":{}", fault.line) : "",
                    fault.what(), warn ? "; the answers already given may be shifted" : "")));
  } catch (const IoError&) {
    fault_ = std::current_exception();
  }
  if (fault_ && pairs_.empty()) std::rethrow_exception(fault_);
  gave_pairs_ |= !pairs_.empty();
  return std::exchange(pairs_, {});
}

void PairReader::collect(std::size_t wanted, Wait wait) {
  while (parser_ || (pairs_.empty() && next_file_ < files_.size())) {
    if (!parser_) open(files_[next_file_++]);
    const std::size_t bytes_per_pair = 8 * static_cast<std::size_t>(game_.pieces());
    if (pairs_.empty()) {
      pairs_.reserve(std::min(wanted, std::max(file_bytes_, unread_.size()) / bytes_per_pair));
    }
    parser_->feed(unread_, wanted);
    if (pairs_.size() >= wanted) return;
    const int patience = wait == Wait::kBriefly ? kBriefWaitMilliseconds : -1;
    pollfd input{file_.get(), POLLIN, 0};
    if (file_bytes_ == 0 && ::poll(&input, 1, pairs_.empty() ? patience : 0) == 0) return;
    if (refill()) continue;
    parser_->finish(std::exchange(unread_, {}));
    parser_.reset();
  }
}

void PairReader::open(const std::string& file) {
  const bool standard = file == "-";
  name_ = standard ? "standard input" : file;
  file_ = FileDescriptor(standard ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : ::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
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
  gave_pairs_ = false;
  if (file_bytes_ != 0) check_totals();
  parser_.emplace(game_, &pairs_, listed_);
}

// Counts through a regular file, and throws a fault that may shift pairs.
void PairReader::check_totals() {
  const off_t start = ::lseek(file_.get(), 0, SEEK_CUR);
  try {
    PairParser counter(game_, nullptr);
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

std::vector<Square> read_squares(const Game& game, const std::string& file) {
  std::error_code unknown;
  if (file == "-" || std::filesystem::is_other(file, unknown)) {
    throw InvalidArgument("cannot replay " + file + "; save the pairs to a regular file first");
  }
  PairReader reader(game, {file});
  std::vector<Square> squares;
  reader.listed_ = &squares;
  while (!reader.read(SIZE_MAX).empty()) continue;
  if (squares.empty()) throw InvalidArgument(file + " holds no pair; name a solver's input");
  return squares;
}

}  // namespace solitaire::cli
