#include "core/system/parallel.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "core/system/bits.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {
namespace {

// Nothing here allocates after construction, so a worker can always report running out of memory.
class Pipeline {
 public:
  Pipeline(std::size_t threads, const std::function<Job()>& next)
      : next_(next), results_(3 * threads) {}

  void work() {
    for (std::size_t ticket = 0;;) {
      Result result;
      try {
        const Job job = take(ticket);
        if (!job) return;
        result.finish = job();
      } catch (...) {
        result.error = std::current_exception();
      }
      hand_in(ticket, std::move(result));
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  struct Result {
    Finish finish;
    std::exception_ptr error;
  };

  Job take(std::size_t& ticket) {
    const std::scoped_lock source(source_mutex_);
    {
      std::unique_lock lock(mutex_);
      progress_.wait(lock, [&] { return error_ || started_ - finished_ < results_.size(); });
      if (error_ || exhausted_) return {};
    }
    ticket = started_++;
    exhausted_ = true;  // Stays so if `next_` throws.
    Job job = next_();
    exhausted_ = !job;
    return job;
  }

  // Whoever hands in the oldest job also finishes those that were waiting for it.
  void hand_in(std::size_t ticket, Result result) {
    std::unique_lock lock(mutex_);
    results_[ticket % results_.size()] = std::move(result);
    while (!error_) {
      std::optional<Result> oldest = std::exchange(results_[finished_ % results_.size()], {});
      if (!oldest) return;
      lock.unlock();
      try {
        if (oldest->finish) oldest->finish();
      } catch (...) {
        oldest->error = std::current_exception();
      }
      lock.lock();
      error_ = std::move(oldest->error);
      ++finished_;
      progress_.notify_all();
    }
  }

  const std::function<Job()>& next_;

  std::mutex source_mutex_;  // Guards the next two and calls to `next_`.
  std::size_t started_ = 0;
  bool exhausted_ = false;

  std::mutex mutex_;  // Guards the rest.
  std::condition_variable progress_;
  std::vector<std::optional<Result>> results_;  // A ring, with a slot per unfinished job.
  std::size_t finished_ = 0;
  std::exception_ptr error_;
};

// Returns false if there was no job.
bool run_alone(const Job& job) {
  if (!job) return false;
  if (const Finish finish = job()) finish();
  return true;
}

void run_on(std::size_t threads, const std::function<Job()>& next) {
  if (threads == 1) {
    while (run_alone(next())) {
    }
    return;
  }
  Pipeline pipeline(threads, next);
  {
    std::vector<std::jthread> helpers;
    try {
      while (helpers.size() + 1 < threads) helpers.emplace_back([&] { pipeline.work(); });
    } catch (const std::exception&) {
      // This is not an error, since the threads that the system did grant do the same work.
    }
    pipeline.work();
  }
  pipeline.rethrow();
}

int usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

// Each further thread reserves a stack and a malloc arena. Together they get a quarter of the
// address space that `ulimit -v` allows, which leaves the rest for the work.
std::size_t affordable_threads() {
  constexpr std::size_t kArenaBytes = std::size_t{64} << 20;
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  ::getrlimit(RLIMIT_AS, &limit);
  pthread_attr_t defaults;
  std::size_t stack_bytes = 0;
  ::pthread_attr_init(&defaults);
  ::pthread_attr_getstacksize(&defaults, &stack_bytes);
  ::pthread_attr_destroy(&defaults);
  return 1 + limit.rlim_cur / 4 / (stack_bytes + kArenaBytes);
}

// `threads` is not negative. One thread or one job costs no system call.
std::size_t threads_for(std::size_t jobs, int threads) {
  if (jobs <= 1 || threads == 1) return 1;
  const auto wanted = static_cast<std::size_t>(threads > 0 ? threads : usable_cores());
  return std::min({jobs, wanted, affordable_threads()});
}

void require_threads(int threads) {
  if (threads < 0) throw InvalidArgument("the number of threads cannot be negative");
}

}  // namespace

int resolve_threads(int threads) {
  require_threads(threads);
  return static_cast<int>(threads_for(SIZE_MAX, threads));
}

void run_in_order(int threads, const std::function<Job()>& next) {
  require_threads(threads);
  if (!run_alone(next())) return;
  Job second = next();
  if (!second) return;
  run_on(threads_for(SIZE_MAX, threads),
         [&] { return second ? std::exchange(second, {}) : next(); });
}

void for_each_chunk(std::size_t count, std::size_t chunk, int threads,
                    const std::function<Finish(std::size_t, std::size_t)>& work) {
  require_threads(threads);
  std::size_t next = 0;
  run_on(threads_for(divide_up(count, chunk), threads), [&]() -> Job {
    if (next == count) return {};
    const std::size_t begin = next;
    next += std::min(chunk, count - next);
    return [&work, begin, end = next] { return work(begin, end); };
  });
}

}  // namespace solitaire
