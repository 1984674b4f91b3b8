#include "core/format/lmdb_file.hpp"

#include <fcntl.h>
#include <lmdb.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <new>

#include "core/system/files.hpp"
#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {
namespace {

using Transaction = std::unique_ptr<MDB_txn, decltype(&mdb_txn_abort)>;
using Cursor = std::unique_ptr<MDB_cursor, decltype(&mdb_cursor_close)>;

// Two pages of headers and one of entries, in the smallest pages that LMDB uses.
constexpr off_t kSmallestFile = 3 * off_t{4096};

MDB_env* create_environment() {
  MDB_env* environment = nullptr;
  if (mdb_env_create(&environment) != 0) throw std::bad_alloc();
  return environment;
}

// The size that the file's own header gives it.
std::uint64_t declared_bytes(MDB_env* environment) {
  MDB_envinfo info{};
  MDB_stat statistics{};
  mdb_env_info(environment, &info);
  mdb_env_stat(environment, &statistics);
  return (info.me_last_pgno + 1) * statistics.ms_psize;
}

}  // namespace

bool is_lmdb_file(const std::filesystem::path& file) {
  const FileDescriptor descriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  std::uint32_t magic = 0;
  return ::pread(descriptor.get(), &magic, sizeof magic, 16) == sizeof magic && magic == 0xBEEFC0DE;
}

void CloseEnvironment::operator()(MDB_env* environment) const { mdb_env_close(environment); }

LmdbWriter::LmdbWriter(const std::filesystem::path& file)
    : file_(file), environment_(create_environment()) {
  check(
      mdb_env_open(environment_.get(), file.c_str(), MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC, 0666));
}

void LmdbWriter::append(std::uint64_t key, ByteSpan value) {
  // A map just large enough needs no estimate of the final size, and remapping drops old pages.
  constexpr std::size_t kRoomForTree = std::size_t{1} << 20;
  check(mdb_env_set_mapsize(
      environment_.get(),
      declared_bytes(environment_.get()) + (value.size() / kRoomForTree + 2) * kRoomForTree));
  MDB_txn* handle = nullptr;
  check(mdb_txn_begin(environment_.get(), nullptr, 0, &handle));
  Transaction transaction(handle, mdb_txn_abort);
  MDB_dbi database = 0;
  check(mdb_dbi_open(handle, nullptr, 0, &database));
  std::uint64_t big_endian = __builtin_bswap64(key);
  MDB_val stored_key{sizeof big_endian, &big_endian};
  MDB_val stored_value{value.size(), const_cast<std::uint8_t*>(value.data())};
  check(mdb_put(handle, database, &stored_key, &stored_value, MDB_APPEND));
  check(mdb_txn_commit(transaction.release()));
}

std::uint64_t LmdbWriter::sync() {
  check(mdb_env_sync(environment_.get(), 1));
  return declared_bytes(environment_.get());
}

void LmdbWriter::check(int result) const {
  if (result == 0) return;
  // LMDB reports a short write, the usual sign of a full disk, as EIO.
  throw IoError(format_text("cannot write {}: {}{}", file_.string(), mdb_strerror(result),
                            result == EIO ? "; is the disk full?" : ""));
}

LmdbReader::LmdbReader(std::filesystem::path file)
    : file_(std::move(file)), environment_(create_environment()) {
  open();
  list_entries();
}

void LmdbReader::open() {
  struct stat status {};
  if (::stat(file_.c_str(), &status) != 0) {
    if (errno == ENOENT) throw MissingDatabase(file_.string() + ": there is no database");
    throw_io_error("cannot open " + file_.string(), errno);
  }
  // Opening a FIFO would wait for a writer.
  if (!S_ISREG(status.st_mode)) fail(S_ISDIR(status.st_mode) ? "is a folder" : "is not a file");
  if (status.st_size < kSmallestFile) fail("is too short to be a database");

  // LMDB raises a map size that is too small to the size in the header.
  check(mdb_env_set_mapsize(environment_.get(), kSmallestFile));
  const int result = mdb_env_open(environment_.get(), file_.c_str(),
                                  MDB_NOSUBDIR | MDB_RDONLY | MDB_NOLOCK | MDB_NOTLS, 0);
  if (result == EACCES || result == EMFILE) throw_io_error("cannot open " + file_.string(), result);
  if (result == MDB_INVALID) fail("is not a database, or its header is damaged");
  check(result);

  // A build may have replaced the file since it was looked at by name.
  int descriptor = -1;
  check(mdb_env_get_fd(environment_.get(), &descriptor));
  if (::fstat(descriptor, &status) != 0) throw_io_error("cannot open " + file_.string(), errno);
  file_bytes_ = static_cast<std::uint64_t>(status.st_size);
  if (const auto declared = declared_bytes(environment_.get()); declared != file_bytes_) {
    fail(format_text("is {}: it has {} bytes where its header says {}",
                     file_bytes_ < declared ? "cut short" : "damaged", file_bytes_, declared));
  }
}

void LmdbReader::list_entries() {
  MDB_txn* handle = nullptr;
  check(mdb_txn_begin(environment_.get(), nullptr, MDB_RDONLY, &handle));
  const Transaction transaction(handle, mdb_txn_abort);
  MDB_dbi database = 0;
  check(mdb_dbi_open(handle, nullptr, 0, &database));
  unsigned flags = 0;
  check(mdb_dbi_flags(handle, database, &flags));
  if (flags != 0) fail("is an LMDB file of another program, or its header is damaged");
  MDB_cursor* cursor_handle = nullptr;
  check(mdb_cursor_open(handle, database, &cursor_handle));
  const Cursor cursor(cursor_handle, mdb_cursor_close);

  MDB_val key{};
  MDB_val value{};
  int result = 0;
  while ((result = mdb_cursor_get(cursor.get(), &key, &value, MDB_NEXT)) == 0) {
    if (key.mv_size != sizeof(std::uint64_t)) {
      fail("is an LMDB file of another program, or a key is damaged");
    }
    const std::uint64_t number = __builtin_bswap64(load<std::uint64_t>(key.mv_data));
    if (value.mv_size > file_bytes_ || (!entries_.empty() && number <= entries_.back().key)) {
      fail("is damaged: an entry is out of order or too long");
    }
    entries_.push_back({number, {static_cast<const std::uint8_t*>(value.mv_data), value.mv_size}});
  }
  if (result != MDB_NOTFOUND) check(result);
  MDB_stat statistics{};
  check(mdb_stat(handle, database, &statistics));
  if (statistics.ms_entries != entries_.size()) fail("is damaged: entries are missing");
}

void LmdbReader::fail(std::string_view fault) const {
  throw DamagedDatabase(format_text("{} {}", file_.string(), fault));
}

void LmdbReader::check(int result) const {
  if (result != 0) fail(format_text("is damaged: {}", mdb_strerror(result)));
}

}  // namespace solitaire
