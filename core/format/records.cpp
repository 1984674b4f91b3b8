#include "core/format/records.hpp"

#include <fcntl.h>
#include <lmdb.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <ranges>

#include "core/format/hash.hpp"
#include "core/system/format_text.hpp"

namespace solitaire {
namespace {

using Offset = std::uint32_t;
using Checksum = std::uint64_t;

constexpr std::string_view kLabelText = "solitaire-db database";
constexpr std::size_t kLabelBytes = 4000;

constexpr std::array kDataTables{Table::kKeys, Table::kRepresentatives, Table::kSets,
                                 Table::kPatterns, Table::kStandardSets};

// For a block this is its LMDB key, and for a record it is the seed of its checksum.
constexpr std::uint64_t address(Table table, std::size_t number) {
  return std::uint64_t{static_cast<std::uint8_t>(table)} << 32 | number;
}

// The first record starts right after the offsets, so the first offset tells how many there are.
std::size_t records_in(ByteSpan block) {
  if (block.size() < sizeof(Offset)) return 0;
  const auto first = load<Offset>(block.data());
  return first < sizeof(Offset) || first > block.size() ? 0 : first / sizeof(Offset) - 1;
}

bool has_right_checksum(Table table, std::size_t number, ByteSpan record) {
  return load<Checksum>(record.data()) ==
         hash(record.subspan(sizeof(Checksum)), address(table, number));
}

}  // namespace

bool starts_like_ours(const MappedFile& file) {
  return std::ranges::any_of(find_early_values(file), [](ByteSpan value) {
    if (value.size() < kLabelText.size()) return false;
    if (std::memcmp(value.data(), kLabelText.data(), kLabelText.size()) == 0) return true;
    const auto [begin, end] = load<std::array<Offset, 2>>(value.data());
    if (end > value.size() || begin + sizeof(Checksum) >= end) return false;
    const ByteSpan record = value.first(end).subspan(begin);
    return std::ranges::any_of(kDataTables,
                               [&](Table table) { return has_right_checksum(table, 0, record); });
  });
}

RecordWriter::RecordWriter(const std::filesystem::path& file) : file_(file) {
  MDB_env* handle = nullptr;
  check(mdb_env_create(&handle));
  environment_.reset(handle, mdb_env_close);
  check(mdb_env_open(handle, file.c_str(), MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC, 0666));
  int descriptor = -1;
  check(mdb_env_get_fd(handle, &descriptor));
  ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  Bytes label(kLabelBytes);
  std::ranges::copy(kLabelText, label.begin());
  put(address(Table::kLabel, 0), label);
}

void RecordWriter::add(Table table, ByteSpan payload) {
  Block& block = blocks_[static_cast<std::size_t>(table)];
  const std::size_t number = block.number * kRecordsPerBlock + block.offsets.size() - 1;
  if (!payload.empty()) append(block.records, hash(payload, address(table, number)));
  block.records.append_range(payload);
  block.offsets.push_back(static_cast<Offset>(block.records.size()));
  if (block.offsets.size() > kRecordsPerBlock) write_block(table);
}

void RecordWriter::add_array(Table table, std::size_t width, std::span<const std::uint32_t> array) {
  for (const auto elements : std::views::chunk(array, kElementsPerRecord)) {
    Bytes payload;
    append_packed(payload, width, elements);
    add(table, payload);
  }
}

void RecordWriter::write_block(Table table) {
  Block& block = blocks_[static_cast<std::size_t>(table)];
  if (block.offsets.size() == 1) return;
  const ByteSpan offsets = bytes_of<Offset>(block.offsets);
  for (Offset& offset : block.offsets) offset += static_cast<Offset>(offsets.size());
  block.records.insert_range(block.records.begin(), offsets);
  const std::uint64_t key = address(table, block.number++);
  put(key, block.records);
  digest_ += hash(block.records, key);
  block.offsets = {0};
  block.records.clear();
}

std::uint64_t RecordWriter::end_tables() {
  for (std::size_t table = 0; table < kTables; ++table) write_block(static_cast<Table>(table));
  return digest_;
}

void RecordWriter::put(std::uint64_t key, ByteSpan value) {
  // LMDB's map grows with each value, so the final size need not be known. Mapping the file again
  // also frees the memory of the pages that were read so far.
  constexpr std::size_t kRoomForTree = 1UZ << 20;
  MDB_envinfo info{};
  MDB_stat statistics{};
  mdb_env_info(environment_.get(), &info);
  mdb_env_stat(environment_.get(), &statistics);
  const std::size_t used = (info.me_last_pgno + 1) * statistics.ms_psize;
  check(mdb_env_set_mapsize(environment_.get(),
                            used + (value.size() / kRoomForTree + 2) * kRoomForTree));
  MDB_txn* handle = nullptr;
  check(mdb_txn_begin(environment_.get(), nullptr, 0, &handle));
  std::unique_ptr<MDB_txn, decltype(&mdb_txn_abort)> transaction(handle, mdb_txn_abort);
  MDB_dbi database = 0;
  check(mdb_dbi_open(handle, nullptr, 0, &database));
  std::uint64_t big_endian = std::byteswap(key);
  MDB_val stored_key{sizeof big_endian, &big_endian};
  MDB_val stored_value{value.size(), const_cast<std::uint8_t*>(value.data())};
  check(mdb_put(handle, database, &stored_key, &stored_value, 0));
  check(mdb_txn_commit(transaction.release()));
}

void RecordWriter::sync() { check(mdb_env_sync(environment_.get(), 1)); }

void RecordWriter::check(int result) const {
  if (result == 0) return;
  // LMDB reports a short write, the usual sign of a full disk, as EIO.
  throw IoError(format_text("cannot write {}: {}{}", file_.string(), mdb_strerror(result),
                            result == EIO ? "; is the disk full?" : ""));
}

RecordReader::RecordReader(const std::filesystem::path& file) try : file_(file) {
  // Unknown keys are skipped, because a later format may have more. So is a block after a gap.
  for (const auto& [key, value] : file_.entries()) {
    const std::size_t table = key >> 32;
    if (table < kTables && key == address(static_cast<Table>(table), blocks_[table].size())) {
      blocks_[table].push_back(value);
    }
  }
} catch (const DamagedDatabase& error) {
  if (error.cause() == LmdbReader::Cause::kNotADatabase && starts_like_ours(map_file(file))) {
    throw DamagedDatabase(file.string() +
                          " is damaged: its header or its list of entries is wrong");
  }
  throw;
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
  if (!has_right_checksum(table, number, record)) fail(table, number, "fails its checksum");
  return record.subspan(sizeof(Checksum));
}

void RecordReader::check_all(std::uint64_t digest) const {
  for (const Table table : kDataTables) {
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
