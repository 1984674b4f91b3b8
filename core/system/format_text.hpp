// std::format, with its implementation compiled once: that takes seconds in each file.
#pragma once

#include <format>
#include <string>
#include <string_view>

namespace solitaire {

std::string vformat_text(std::string_view pattern, std::format_args arguments);

/// As std::format.
template <typename... Arguments>
std::string format_text(std::format_string<const Arguments&...> pattern,
                        const Arguments&... arguments) {
  return vformat_text(pattern.get(), std::make_format_args(arguments...));
}

}  // namespace solitaire
