#include "core/format/records.hpp"

#include <algorithm>

#include "core/format/hash.hpp"
#include "core/system/format_text.hpp"

namespace solitaire {
namespace {

using Offset = std::uint32_t;
using Checksum = std::uint64_t;

// A block's LMDB key, and a record's checksum seed.
constexpr std::uint64_t address(Table table, std::size_t number) {
  return std::uint64_t{static_cast<std::uint8_t>(table)} << 32 | number;
}

// The first offset, which points just past the last, tells how many there are.
std::size_t records_in(ByteSpan block) {
  if (block.size() < sizeof(Offset)) return 0;
  const auto first = load<Offset>(block.data());
  return first < sizeof(Offset) || first > block.size() ? 0 : first / sizeof(Offset) - 1;
}

}  // namespace

RecordWriter::RecordWriter(const std::filesystem::path& file) : file_(file) {
  Bytes label(kLabelBytes);
  std::ranges::copy(kLabelText, label.begin());
  file_.put(address(Table::kLabel, 0), label);
}

void RecordWriter::add(Table table, ByteSpan payload) {
  Block& block = blocks_[static_cast<std::size_t>(table)];
  const std::size_t number = block.number * kRecordsPerBlock + block.offsets.size() - 1;
  if (!payload.empty()) append(block.records, hash(payload, address(table, number)));
  block.records.insert(block.records.end(), payload.begin(), payload.end());
  block.offsets.push_back(static_cast<Offset>(block.records.size()));
  if (block.offsets.size() > kRecordsPerBlock) write_block(table);
}

void RecordWriter::add_array(Table table, std::size_t width, std::span<const std::uint32_t> array) {
  for (std::size_t first = 0; first < array.size(); first += kElementsPerRecord) {
    Bytes payload;
    append_packed(payload, width,
                  array.subspan(first, std::min(kElementsPerRecord, array.size() - first)));
    add(table, payload);
  }
}

void RecordWriter::write_block(Table table) {
  Block& block = blocks_[static_cast<std::size_t>(table)];
  if (block.offsets.size() == 1) return;
  const ByteSpan offsets = bytes_of<Offset>(block.offsets);
  for (Offset& offset : block.offsets) offset += static_cast<Offset>(offsets.size());
  block.records.insert(block.records.begin(), offsets.begin(), offsets.end());
  const std::uint64_t key = address(table, block.number++);
  file_.put(key, block.records);
  digest_ += hash(block.records, key);
  block.offsets = {0};
  block.records.clear();
}

std::uint64_t RecordWriter::end_tables() {
  for (std::size_t table = 0; table < kTables; ++table) write_block(static_cast<Table>(table));
  return digest_;
}

RecordReader::RecordReader(const std::filesystem::path& file) : file_(file) {
  // A later format may have other keys. Here a block that is out of place counts as missing.
  for (const auto& [key, value] : file_.entries()) {
    const std::size_t table = key >> 32;
    if (table < kTables && key == address(static_cast<Table>(table), blocks_[table].size())) {
      blocks_[table].push_back(value);
    }
  }
}

std::size_t RecordReader::count(Table table) const {
  const auto& blocks = blocks_[static_cast<std::size_t>(table)];
  return blocks.empty() ? 0 : (blocks.size() - 1) * kRecordsPerBlock + records_in(blocks.back());
}

ByteSpan RecordReader::locate(Table table, std::size_t number) const {
  const auto& blocks = blocks_[static_cast<std::size_t>(table)];
  const std::size_t index = number / kRecordsPerBlock;
  const std::size_t place = number % kRecordsPerBlock;
  if (index >= blocks.size() || (place + 2) * sizeof(Offset) > blocks[index].size()) {
    fail(table, number, "is missing");
  }
  const ByteSpan block = blocks[index];
  const std::size_t begin = load<Offset>(&block[place * sizeof(Offset)]);
  const std::size_t end = load<Offset>(&block[(place + 1) * sizeof(Offset)]);
  if (end > block.size() || begin > end) fail(table, number, "is out of bounds");
  return block.subspan(begin, end - begin);
}

ByteSpan RecordReader::check(Table table, std::size_t number, ByteSpan record) const {
  if (record.size() <= sizeof(Checksum)) fail(table, number, "is missing");
  const ByteSpan payload = record.subspan(sizeof(Checksum));
  if (load<Checksum>(record.data()) != hash(payload, address(table, number))) {
    fail(table, number, "fails its checksum");
  }
  return payload;
}

void RecordReader::check_all(std::uint64_t digest) const {
  for (const Table table : {Table::kKeys, Table::kRepresentatives, Table::kSets, Table::kPatterns,
                            Table::kStandardSets}) {
    for (std::size_t number = 0, end = count(table); number < end; ++number) {
      if (!locate(table, number).empty()) static_cast<void>(read(table, number));
    }
    std::size_t number = 0;
    for (const ByteSpan block : blocks_[static_cast<std::size_t>(table)]) {
      digest -= hash(block, address(table, number++));
    }
  }
  if (digest != 0) file_.fail("is damaged: its records do not match the manifest's digest");
}

void RecordReader::fail(Table table, std::size_t number, std::string_view fault) const {
  file_.fail(
      format_text("is damaged: record {} of table {} {}", number, static_cast<int>(table), fault));
}

}  // namespace solitaire
