// fmt's formatting, with its implementation compiled once: that takes seconds in each file.
#pragma once

// Only the checks of format strings are compiled here, and they have nothing to link with.
#define FMT_ASSERT(condition, message) static_cast<void>(0)
#include <fmt/core.h>

#include <string>

namespace solitaire {

std::string vformat_text(fmt::string_view pattern, fmt::format_args arguments);

/// As fmt::format.
template <typename... Arguments>
std::string format_text(fmt::format_string<const Arguments&...> pattern,
                        const Arguments&... arguments) {
#if FMT_VERSION >= 100000
  return vformat_text(pattern.get(), fmt::make_format_args(arguments...));
#else
  return vformat_text(pattern, fmt::make_format_args(arguments...));
#endif
}

}  // namespace solitaire
