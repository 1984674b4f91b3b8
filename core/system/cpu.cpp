#include "core/system/cpu.hpp"

#include <cstdlib>

namespace solitaire {

bool use_fast_instructions() {
#if defined(__x86_64__)
  static const bool use = [] {
    const char* portable = std::getenv("SOLITAIRE_PORTABLE");
    if (portable != nullptr && *portable != '\0') return false;
    __builtin_cpu_init();
    return __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("avx2");
  }();
  return use;
#else
  return false;
#endif
}

}  // namespace solitaire
