#include "cli/input/pair_reader.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "cli/output/terminal.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

constexpr int kBufferBytes = 1 << 18;
constexpr int kBriefWaitMilliseconds = 20;

}  // namespace

PairReader::PairReader(const Game& game, std::vector<std::string> files)
    : game_(game), files_(std::move(files)), buffer_(kBufferBytes) {
  if (files_.empty()) files_.emplace_back("-");
}

std::vector<Pair> PairReader::read(std::size_t wanted, Wait wait) {
  try {
    if (!fault_) collect(wanted, wait);
  } catch (const InputFault& fault) {
    fault_ = std::make_exception_ptr(
        InvalidArgument(format_text("{}:{}: {}", name_, fault.line, fault.what())));
  }
  if (fault_ && pairs_.empty()) std::rethrow_exception(fault_);
  return std::exchange(pairs_, {});
}

void PairReader::collect(std::size_t wanted, Wait wait) {
  while (pairs_.empty()) {
    if (!parser_) {
      if (next_file_ == files_.size()) return;
      open(files_[next_file_++]);
    }
    if (unread_.empty() && !refill(wait)) return;
    if (unread_.empty()) {
      parser_->finish();
      parser_.reset();
    } else {
      pairs_.reserve(std::min(wanted, unread_.size()));
      parser_->feed(unread_, wanted);
    }
  }
}

void PairReader::open(const std::string& file) {
  const bool standard = file == "-";
  name_ = standard ? "standard input" : file;
  file_ = FileDescriptor(standard ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : ::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file_.is_open()) {
    const std::string cause = std::generic_category().message(errno);
    throw InvalidArgument(
        format_text("cannot open {}: {}{}", name_, cause,
                    number_in(file) ? "; pairs come from a file or from standard input" : ""));
  }
  if (::isatty(file_.get()) != 0) print_note("type the pairs, a position a line; Ctrl-D ends");
  // A wider pipe gives larger batches. Anything else ignores this.
  ::fcntl(file_.get(), F_SETPIPE_SZ, 4 * kBufferBytes);
  parser_.emplace(game_, pairs_);
}

// Returns false if the wait ran out. Leaves nothing unread at the end of the file.
bool PairReader::refill(Wait wait) {
  for (;;) {
    pollfd input{file_.get(), POLLIN, 0};
    if (::poll(&input, 1, wait == Wait::kBriefly ? kBriefWaitMilliseconds : -1) == 0) return false;
    const ssize_t count = ::read(file_.get(), buffer_.data(), buffer_.size());
    if (count >= 0) {
      unread_ = {reinterpret_cast<const char*>(buffer_.data()), static_cast<std::size_t>(count)};
      return true;
    }
    if (errno == EISDIR) throw InvalidArgument(name_ + " is a folder; name a file of pairs");
    if (errno != EINTR && errno != EAGAIN) throw_io_error("cannot read " + name_, errno);
  }
}

}  // namespace solitaire::cli
