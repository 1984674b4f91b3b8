#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "builder/enumerator.hpp"
#include "core/format/records.hpp"

namespace solitaire::test {

/// A set as a plain model: each key's code, and its depth.
using Depths = std::map<std::uint32_t, int>;

/// Adds the set to the group, with new patterns at the end of the group's.
void add_set(SetGroup& group, const Depths& depths, int radius);

/// Replaces one record, and makes the checksums and the digest agree with it.
void forge_record(const std::filesystem::path& file, Table table, std::size_t number,
                  const std::function<void(Bytes&)>& change);

/// The same for the set of `position`. `change` sees the keys in that position's orientation.
void forge_set(const std::filesystem::path& file, Position position,
               const std::function<void(Depths&)>& change);

}  // namespace solitaire::test
