#define FMT_HEADER_ONLY
#include "core/system/format_text.hpp"

#include <fmt/format.h>

namespace solitaire {

std::string vformat_text(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace solitaire
