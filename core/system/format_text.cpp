#include "core/system/format_text.hpp"

namespace solitaire {

std::string vformat_text(std::string_view pattern, std::format_args arguments) {
  return std::vformat(pattern, arguments);
}

}  // namespace solitaire
