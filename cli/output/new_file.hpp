#pragma once

#include <filesystem>
#include <optional>

#include "cli/output/output_file.hpp"

namespace solitaire::cli {

/// For a name that the user did not choose: creates the file, or gives nothing if anything has that
/// name already. Throws IoError.
std::optional<OutputFile> create_new_file(const std::filesystem::path& path);

}  // namespace solitaire::cli
