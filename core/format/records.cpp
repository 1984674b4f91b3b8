#include "core/format/records.hpp"

#include <algorithm>

#include "core/format/hash.hpp"
#include "core/system/cpu.hpp"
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

Block::Block(Table table, std::size_t first, std::size_t count)
    : table_(table), first_(first), value_((count + 1) * sizeof(Offset)) {
  store(value_.data(), static_cast<Offset>(value_.size()));
}

void Block::add(ByteSpan payload) {
  append(value_, hash(payload, address(table_, first_ + added_)));
  value_.insert(value_.end(), payload.begin(), payload.end());
  store(&value_[++added_ * sizeof(Offset)], static_cast<Offset>(value_.size()));
}

void RecordWriter::write(const Block& block) {
  file_.append(address(block.table_, block.first_ / kRecordsPerBlock), block.value_);
  digest_ = hash(block.value_, digest_);
}

void RecordWriter::write(Table table, std::span<const ByteSpan> payloads) {
  for (std::size_t first = 0; first < payloads.size(); first += kRecordsPerBlock) {
    const auto part = payloads.subspan(first, std::min(kRecordsPerBlock, payloads.size() - first));
    Block block(table, first, part.size());
    for (const ByteSpan payload : part) block.add(payload);
    write(block);
  }
}

RecordReader::RecordReader(const std::filesystem::path& file) : file_(file) {
  for (const auto& [key, value] : file_.entries()) {
    const std::size_t table = key >> 32;
    if (table >= blocks_.size() ||
        key != address(static_cast<Table>(table), blocks_[table].size())) {
      fail("is an LMDB file of another program, or a key is damaged");
    }
    blocks_[table].push_back(value);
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
  if (end > block.size() || begin + sizeof(Checksum) > end) fail(table, number, "is out of bounds");
  return block.subspan(begin, end - begin);
}

ByteSpan RecordReader::read(Table table, std::size_t number) const {
  const ByteSpan record = locate(table, number);
  const ByteSpan payload = record.subspan(sizeof(Checksum));
  if (load<Checksum>(record.data()) != hash(payload, address(table, number))) {
    fail(table, number, "fails its checksum");
  }
  return payload;
}

void RecordReader::prefetch_offset(Table table, std::size_t number) const {
  const auto& blocks = blocks_[static_cast<std::size_t>(table)];
  if (number / kRecordsPerBlock >= blocks.size()) return;
  solitaire::prefetch(blocks[number / kRecordsPerBlock].data() +
                      number % kRecordsPerBlock * sizeof(Offset));
}

void RecordReader::prefetch(Table table, std::size_t number) const {
  const ByteSpan record = locate(table, number);
  solitaire::prefetch(record.data(), divide_up(record.size(), kCacheLine));
}

void RecordReader::check_all(std::uint64_t digest) const {
  std::uint64_t found = 0;
  for (std::size_t index = 0; index < static_cast<std::size_t>(Table::kManifest); ++index) {
    const auto table = static_cast<Table>(index);
    for (std::size_t number = 0, end = count(table); number < end; ++number) {
      static_cast<void>(read(table, number));
    }
    for (const ByteSpan block : blocks_[index]) found = hash(block, found);
  }
  if (found != digest) fail("is damaged: its records do not match the manifest's digest");
}

void RecordReader::fail(Table table, std::size_t number, std::string_view fault) const {
  fail(format_text("is damaged: record {} of table {} {}", number, static_cast<int>(table), fault));
}

}  // namespace solitaire
