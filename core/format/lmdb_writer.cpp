#include "core/format/lmdb_writer.hpp"

#include <fcntl.h>
#include <lmdb.h>

#include <cerrno>

#include "core/system/format_text.hpp"
#include "solitaire/errors.hpp"

namespace solitaire {

LmdbWriter::LmdbWriter(const std::filesystem::path& file) : name_(file.string()) {
  MDB_env* handle = nullptr;
  check(mdb_env_create(&handle));
  environment_.reset(handle, mdb_env_close);
  check(mdb_env_open(handle, file.c_str(), MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC, 0666));
  int descriptor = -1;
  check(mdb_env_get_fd(handle, &descriptor));
  ::fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

void LmdbWriter::put(std::uint64_t key, ByteSpan value) {
  // A map just large enough needs no estimate of the final size, and remapping drops old pages.
  constexpr std::size_t kRoomForTree = std::size_t{1} << 20;
  check(mdb_env_set_mapsize(environment_.get(),
                            file_bytes() + (value.size() / kRoomForTree + 2) * kRoomForTree));
  MDB_txn* handle = nullptr;
  check(mdb_txn_begin(environment_.get(), nullptr, 0, &handle));
  std::unique_ptr<MDB_txn, decltype(&mdb_txn_abort)> transaction(handle, mdb_txn_abort);
  MDB_dbi database = 0;
  check(mdb_dbi_open(handle, nullptr, 0, &database));
  std::uint64_t big_endian = __builtin_bswap64(key);
  MDB_val stored_key{sizeof big_endian, &big_endian};
  MDB_val stored_value{value.size(), const_cast<std::uint8_t*>(value.data())};
  check(mdb_put(handle, database, &stored_key, &stored_value, 0));
  check(mdb_txn_commit(transaction.release()));
}

std::uint64_t LmdbWriter::sync() {
  check(mdb_env_sync(environment_.get(), 1));
  return file_bytes();
}

std::uint64_t LmdbWriter::file_bytes() const {
  MDB_envinfo info{};
  MDB_stat statistics{};
  mdb_env_info(environment_.get(), &info);
  mdb_env_stat(environment_.get(), &statistics);
  return (info.me_last_pgno + 1) * statistics.ms_psize;
}

void LmdbWriter::check(int result) const {
  if (result == 0) return;
  // LMDB reports a short write, the usual sign of a full disk, as EIO.
  throw IoError(format_text("cannot write {}: {}{}", name_, mdb_strerror(result),
                            result == EIO ? "; is the disk full?" : ""));
}

}  // namespace solitaire
