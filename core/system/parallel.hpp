// Work on many threads whose results, and whose first exception, arrive in order.
#pragma once

#include <cstddef>
#include <functional>

namespace solitaire {

/// The last part of a job, run after that of every earlier job and never beside another. May be
/// empty.
using Finish = std::function<void()>;

/// The part of a job that runs beside other jobs.
using Job = std::function<Finish()>;

/// `threads`, or the cores that the process may use if it is 0; fewer if a limit on address space
/// has no room for them. Throws InvalidArgument if negative.
int resolve_threads(int threads);

/// Runs the jobs that `next` returns, until an empty one, on up to `threads` threads with the
/// caller's among them. Calls to `next` never overlap, and run only a few jobs ahead of finishing.
/// An exception from any part is rethrown once all earlier jobs, and no later one, have finished.
/// The first job runs alone, so that a single job starts no thread.
void run_in_order(int threads, const std::function<Job()>& next);

/// Runs `work(begin, end)` as one job for each `chunk` numbers from 0 to `count`, in the same
/// way, but with all threads from the start.
void for_each_chunk(std::size_t count, std::size_t chunk, int threads,
                    const std::function<Finish(std::size_t begin, std::size_t end)>& work);

}  // namespace solitaire
