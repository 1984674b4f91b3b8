#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "solitaire/build.hpp"

namespace solitaire::cli {

using BuildCall =
    std::function<std::optional<DatabaseInfo>(const std::filesystem::path&, const BuildOptions&)>;

/// Calls build() or upgrade(), shows its progress and result, and lets Ctrl-C cancel it. Returns
/// whether it wrote a file.
bool run_build(const std::filesystem::path& file, BuildOptions options, const BuildCall& call);

}  // namespace solitaire::cli
