// Runs jobs on many threads, and hands over their results in the order of the jobs.
#pragma once

#include <cstddef>
#include <functional>

namespace solitaire {

/// The last part of a job, which may be empty. These parts run one at a time, in the order of jobs.
using Finish = std::function<void()>;

/// The first part of a job, which runs at the same time as other jobs.
using Job = std::function<Finish()>;

/// Returns `threads`, or the number of usable cores if that is 0. Returns fewer if a limit on
/// address space has no room for so many. Throws InvalidArgument if `threads` is negative.
int resolve_threads(int threads);

/// Runs the jobs that `next` returns, until it returns an empty one. Up to `threads` threads work,
/// and the caller's is one of them. Calls to `next` never overlap, and only a few jobs are
/// unfinished at a time. If a job throws, the earlier jobs finish, the later ones do not, and the
/// exception is rethrown. The first job runs alone, so that a single job starts no thread.
void run_in_order(int threads, const std::function<Job()>& next);

/// Cuts the numbers from 0 to `count` into ranges of `chunk`, and runs `work(begin, end)` as a job
/// for each. It works as run_in_order() does, except that all threads start at once.
void for_each_chunk(std::size_t count, std::size_t chunk, int threads,
                    const std::function<Finish(std::size_t begin, std::size_t end)>& work);

}  // namespace solitaire
