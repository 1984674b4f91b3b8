#include "core/system/parallel.hpp"

#include <gtest/gtest.h>

#include <mutex>
#include <numeric>
#include <thread>
#include <vector>

#include "solitaire/errors.hpp"

namespace solitaire::test {

thread_local bool out_of_memory = false;

// The linker's --wrap sends this program's calls to operator new here.
void* real_new(std::size_t size) asm("__real__Znwm");
void* wrapped_new(std::size_t size) asm("__wrap__Znwm");
void* wrapped_new(std::size_t size) {
  if (out_of_memory) throw std::bad_alloc();
  return real_new(size);
}

namespace {

enum class Stage { kNext, kJob, kFinish, kNever };

// The jobs that finished, of 200, when number 150 throws at the given stage.
std::vector<int> finished_jobs(int threads, Stage failing) {
  std::vector<int> finished;
  int next = 0;
  const auto maybe_throw = [&](int number, Stage stage) {
    if (number >= 150 && stage == failing) throw Error(std::to_string(number));
  };
  try {
    run_in_order(threads, [&]() -> Job {
      if (next == 200) return {};
      maybe_throw(next, Stage::kNext);
      return [&, number = next++]() -> Finish {
        if (number % 3 == 0) std::this_thread::sleep_for(std::chrono::microseconds(100));
        maybe_throw(number, Stage::kJob);
        return [&, number] {
          maybe_throw(number, Stage::kFinish);
          finished.push_back(number);
        };
      };
    });
    EXPECT_EQ(failing, Stage::kNever);
  } catch (const Error& error) {
    EXPECT_STREQ(error.what(), "150");
  }
  return finished;
}

TEST(Parallel, FinishesInOrderUpToTheFirstException) {
  for (const int threads : {1, 2, 7}) {
    for (const Stage stage : {Stage::kNext, Stage::kJob, Stage::kFinish, Stage::kNever}) {
      std::vector<int> expected(stage == Stage::kNever ? 200 : 150);
      std::ranges::iota(expected, 0);
      EXPECT_EQ(finished_jobs(threads, stage), expected);
    }
  }
}

TEST(Parallel, ReportsAWorkerThatRanOutOfMemory) {
  const auto exhaust_memory = [](std::size_t, std::size_t) {
    out_of_memory = true;
    return Finish();
  };
  bool reported = false;
  try {
    for_each_chunk(100, 1, 4, exhaust_memory);
  } catch (const std::bad_alloc&) {
    reported = true;
  }
  out_of_memory = false;
  EXPECT_TRUE(reported);
}

TEST(Parallel, RunsASingleJobOnTheCallersThread) {
  std::mutex mutex;
  std::vector<std::thread::id> threads;
  const auto note_thread = [&] {
    const std::scoped_lock lock(mutex);
    threads.push_back(std::this_thread::get_id());
  };
  const auto job = [&]() -> Finish {
    note_thread();
    // If another thread existed, this pause would let it ask for the next job.
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return note_thread;
  };
  int calls = 0;
  run_in_order(8, [&] {
    note_thread();
    return ++calls == 1 ? Job(job) : Job();
  });
  for_each_chunk(10, 10, 8, [&](std::size_t, std::size_t) { return job(); });
  // Each job and its finish are noted, and so are the two requests for a job.
  EXPECT_EQ(threads, std::vector(6, std::this_thread::get_id()));
}

TEST(Parallel, ChunksCoverTheRangeOnce) {
  std::vector<std::size_t> edges;
  for_each_chunk(10, 4, 0, [&](std::size_t begin, std::size_t end) -> Finish {
    return [&edges, begin, end] { edges.insert(edges.end(), {begin, end}); };
  });
  EXPECT_EQ(edges, (std::vector<std::size_t>{0, 4, 4, 8, 8, 10}));
}

}  // namespace
}  // namespace solitaire::test
