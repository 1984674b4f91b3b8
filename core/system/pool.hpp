#pragma once

#include <list>
#include <mutex>

namespace solitaire {

/// Lends items of working memory to threads, and keeps them for reuse. Unlike a thread_local
/// variable, the items last exactly as long as the pool. Safe to call from many threads at once.
template <typename Item>
class Pool {
 public:
  /// Holds an item for one thread, and gives it back to the pool when it is destroyed.
  class Lease {
   public:
    template <typename... Arguments>
    explicit Lease(Pool& pool, Arguments&... arguments) : pool_(pool) {
      if (const std::scoped_lock lock(pool.mutex_); !pool.idle_.empty()) {
        held_.splice(held_.begin(), pool.idle_, pool.idle_.begin());
      }
      if (held_.empty()) held_.emplace_back(arguments...);
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    // Splicing allocates nothing, so this cannot throw.
    ~Lease() {
      const std::scoped_lock lock(pool_.mutex_);
      pool_.idle_.splice(pool_.idle_.begin(), held_);
    }

    Item& operator*() { return held_.front(); }
    Item* operator->() { return &held_.front(); }

   private:
    Pool& pool_;
    std::list<Item> held_;
  };

  /// Lends an idle item. If there is none, a new one is constructed from `arguments`.
  template <typename... Arguments>
  Lease lease(Arguments&... arguments) {
    return Lease(*this, arguments...);
  }

 private:
  std::mutex mutex_;
  std::list<Item> idle_;
};

}  // namespace solitaire
