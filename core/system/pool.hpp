#pragma once

#include <list>
#include <mutex>

namespace solitaire {

/// Working memory that is reused from call to call, by any number of threads at once. Unlike a
/// thread_local, it lasts exactly as long as its owner.
template <typename Item>
class Pool {
 public:
  /// The sole use of an item, which goes back to the pool at the end.
  class Lease {
   public:
    template <typename... Arguments>
    explicit Lease(Pool& pool, Arguments&... arguments) : pool_(pool) {
      if (const std::lock_guard lock(pool.mutex_); !pool.idle_.empty()) {
        held_.splice(held_.begin(), pool.idle_, pool.idle_.begin());
      }
      if (held_.empty()) held_.emplace_back(arguments...);
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    // Splicing allocates nothing, so this cannot throw.
    ~Lease() {
      const std::lock_guard lock(pool_.mutex_);
      pool_.idle_.splice(pool_.idle_.begin(), held_);
    }

    Item& operator*() { return held_.front(); }
    Item* operator->() { return &held_.front(); }

   private:
    Pool& pool_;
    std::list<Item> held_;
  };

  /// An idle item, or a new one made of `arguments`.
  template <typename... Arguments>
  Lease lease(Arguments&... arguments) {
    return Lease(*this, arguments...);
  }

 private:
  std::mutex mutex_;
  std::list<Item> idle_;
};

}  // namespace solitaire
