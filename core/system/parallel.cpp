#include "core/system/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "core/system/bits.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {
namespace {

class Pipeline {
 public:
  Pipeline(std::size_t threads, const std::function<Job()>& next)
      : next_(next), max_unfinished_(3 * threads) {}

  void work() {
    for (std::size_t ticket = 0;;) {
      Finish finish;
      try {
        const Job job = take(ticket);
        if (!job) return;
        finish = job();
      } catch (...) {
        finish = [error = std::current_exception()] { std::rethrow_exception(error); };
      }
      hand_in(ticket, std::move(finish));
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  Job take(std::size_t& ticket) {
    const std::lock_guard source(source_mutex_);
    {
      std::unique_lock lock(mutex_);
      progress_.wait(lock, [&] { return error_ || started_ - finished_ < max_unfinished_; });
      if (error_ || exhausted_) return {};
    }
    ticket = started_++;
    exhausted_ = true;  // Stays so if `next_` throws.
    Job job = next_();
    exhausted_ = !job;
    return job;
  }

  // Whoever hands in the oldest job also finishes those that were waiting for it.
  void hand_in(std::size_t ticket, Finish finish) {
    std::unique_lock lock(mutex_);
    waiting_.emplace(ticket, std::move(finish));
    while (!error_) {
      const auto oldest = waiting_.extract(finished_);
      if (oldest.empty()) return;
      lock.unlock();
      std::exception_ptr error;
      try {
        if (oldest.mapped()) oldest.mapped()();
      } catch (...) {
        error = std::current_exception();
      }
      lock.lock();
      error_ = error;
      ++finished_;
      progress_.notify_all();
    }
  }

  const std::function<Job()>& next_;
  const std::size_t max_unfinished_;

  std::mutex source_mutex_;  // Guards the next two and calls to `next_`.
  std::size_t started_ = 0;
  bool exhausted_ = false;

  std::mutex mutex_;  // Guards the rest.
  std::condition_variable progress_;
  std::map<std::size_t, Finish> waiting_;
  std::size_t finished_ = 0;
  std::exception_ptr error_;
};

}  // namespace

int resolve_threads(int threads) {
  if (threads < 0) throw InvalidArgument("the number of threads cannot be negative");
  if (threads > 0) return threads;
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void run_in_order(int threads, const std::function<Job()>& next) {
  const auto count = static_cast<std::size_t>(resolve_threads(threads));
  Pipeline pipeline(count, next);
  {
    std::vector<std::jthread> helpers;
    try {
      while (helpers.size() + 1 < count) helpers.emplace_back([&] { pipeline.work(); });
    } catch (const std::system_error&) {
      // The threads that the system did grant do the same work.
    }
    pipeline.work();
  }
  pipeline.rethrow();
}

void for_each_chunk(std::size_t count, std::size_t chunk, int threads,
                    const std::function<Finish(std::size_t, std::size_t)>& work) {
  const auto most = static_cast<std::size_t>(resolve_threads(threads));
  const auto useful = std::clamp<std::size_t>(divide_up(count, chunk), 1, most);
  std::size_t next = 0;
  run_in_order(static_cast<int>(useful), [&]() -> Job {
    if (next == count) return {};
    const std::size_t begin = next;
    next += std::min(chunk, count - next);
    return [&work, begin, end = next] { return work(begin, end); };
  });
}

}  // namespace solitaire
