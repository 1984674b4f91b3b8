#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "core/format/key.hpp"
#include "core/format/records.hpp"
#include "core/format/trie.hpp"

namespace solitaire::test {

Bytes pack(TrieShape shape, const std::vector<Key>& keys);

/// Replaces one record, and makes the checksums and the digest agree with it.
void forge_record(const std::filesystem::path& file, Table table, std::size_t number,
                  const std::function<void(Bytes&)>& change);

/// The same for the set that holds what is within `radius` of `position`. `change` sees the keys in
/// that position's orientation.
void forge_set(const std::filesystem::path& file, Position position, int radius,
               const std::function<void(std::vector<Key>&)>& change);

}  // namespace solitaire::test
