#include "core/format/lmdb_reader.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>

#include "core/system/format_text.hpp"

namespace solitaire {
namespace {

// LMDB 0.9's structures, as a 64-bit machine writes them.
struct PageHeader {
  std::uint64_t number;
  std::uint16_t unused, flags, offsets_end, nodes_begin;
};

struct Tree {
  std::uint32_t page_bytes;
  std::uint16_t flags, depth;
  std::uint64_t branch_pages, leaf_pages, overflow_pages, entries, root;
};

struct MetaPage {
  PageHeader header;
  std::uint32_t magic, version;
  std::uint64_t address, map_bytes;
  Tree free_pages, data;
  std::uint64_t last_page, transaction;
};

struct Node {
  std::uint32_t size_or_page;
  std::uint16_t flags, key_bytes;
};

constexpr std::uint32_t kMagic = 0xBEEFC0DE;
constexpr std::uint16_t kBranchPage = 1;
constexpr std::uint16_t kLeafPage = 2;
constexpr std::uint16_t kValueOnOwnPages = 1;
constexpr std::size_t kKeyBytes = 8;
constexpr int kMaxDepth = 8;

// LMDB 1.0's page header is 8 bytes longer.
bool is_lmdb_1(const MetaPage& meta) { return static_cast<std::uint32_t>(meta.address) == kMagic; }

}  // namespace

MappedFile map_file(const std::string& name) {
  // Without O_NONBLOCK, opening a FIFO would wait for a writer.
  FileDescriptor file(::open(name.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file.is_open() || ::fstat(file.get(), &status) != 0) {
    if (errno == ENOENT) throw MissingDatabase(name + ": there is no database");
    throw_io_error("cannot open " + name, errno);
  }
  if (S_ISREG(status.st_mode)) return {std::move(file), name};
  throw DamagedDatabase(name + (S_ISDIR(status.st_mode) ? " is a folder" : " is not a file"),
                        DamagedDatabase::Cause::kNotADatabase);
}

std::vector<ByteSpan> find_early_values(const MappedFile& file) {
  constexpr std::size_t kEarlyPages = 16;
  const ByteSpan bytes = file.bytes();
  // A file has the page size of the machine that wrote it, so each size is tried.
  for (std::size_t page_bytes = 4096; page_bytes <= 65536; page_bytes *= 2) {
    std::vector<ByteSpan> values;
    for (std::size_t page = 1; page < kEarlyPages; ++page) {
      std::size_t start = page * page_bytes;
      if (start + sizeof(PageHeader) + sizeof(Node) > bytes.size()) break;
      const auto header = load<PageHeader>(&bytes[start]);
      if (header.number != page) continue;
      // A small value follows its key in a leaf. A large one follows the header of its own page.
      const std::size_t first_node = load<std::uint16_t>(&bytes[start + sizeof header]);
      start += header.flags == kLeafPage ? first_node + sizeof(Node) + kKeyBytes : sizeof header;
      values.push_back(bytes.subspan(std::min(start, bytes.size())));
    }
    // One page of a database inside an archive may lie at its own number by chance, but two cannot.
    if (values.size() >= 2) return values;
  }
  return {};
}

bool is_lmdb_file(const std::filesystem::path& file) {
  const FileDescriptor descriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  MetaPage meta{};
  return ::read(descriptor.get(), &meta, sizeof meta) > 0 &&
         (meta.magic == kMagic || is_lmdb_1(meta));
}

LmdbReader::LmdbReader(const std::filesystem::path& file)
    : name_(file.string()), map_(map_file(name_)) {
  const ByteSpan bytes = map_.bytes();
  auto meta = load<MetaPage>(bytes.data());
  if (meta.magic != kMagic && is_lmdb_1(meta)) {
    fail("was written by LMDB 1.0 or later, and this release reads LMDB 0.9's files",
         Cause::kNewerFormat);
  }
  if (meta.magic != kMagic) {
    fail(bytes.empty() ? "is empty" : "is not a database", Cause::kNotADatabase);
  }
  page_bytes_ = meta.free_pages.page_bytes;
  if (page_bytes_ < sizeof meta || bytes.size() < 2 * page_bytes_) {
    fail("is cut short, or its header is damaged");
  }
  // Transactions write to the two meta pages in turn, and the later one describes the tree.
  const auto other = load<MetaPage>(&bytes[page_bytes_]);
  if (other.transaction > meta.transaction) meta = other;
  if (const auto declared = (meta.last_page + 1) * page_bytes_; declared != bytes.size()) {
    fail(format_text("is {}: it has {} bytes where its header says {}",
                     bytes.size() < declared ? "cut short" : "damaged", bytes.size(), declared));
  }
  if (meta.data.depth > kMaxDepth) fail("is damaged: its header is impossible");
  if (meta.data.depth > 0) list_entries(meta.data.root, meta.data.depth);
  if (meta.data.entries != entries_.size()) fail("is damaged: entries are missing");
}

// Every page adds an entry with a higher key or fails, so not even a loop of pages takes long.
void LmdbReader::list_entries(std::uint64_t page, int depth) {
  const ByteSpan bytes = slice(from_page(page), 0, page_bytes_);
  const auto header = load<PageHeader>(bytes.data());
  if (header.flags != (depth > 1 ? kBranchPage : kLeafPage) ||
      header.offsets_end <= sizeof header) {
    fail(format_text("is damaged: LMDB page {} has a wrong header", page));
  }
  for (std::size_t place = sizeof header; place < header.offsets_end; place += 2) {
    std::size_t next = load<std::uint16_t>(slice(bytes, place, 2).data());
    const auto take = [&](std::size_t size) {
      return slice(bytes, std::exchange(next, next + size), size);
    };
    const auto node = load<Node>(take(sizeof(Node)).data());
    if (depth > 1) {
      list_entries(node.size_or_page, depth - 1);
      continue;
    }
    if (node.key_bytes != kKeyBytes || node.flags > kValueOnOwnPages) {
      fail("is an LMDB file of another program", Cause::kNotADatabase);
    }
    const auto take_word = [&] { return load<std::uint64_t>(take(sizeof(std::uint64_t)).data()); };
    const std::uint64_t key = std::byteswap(take_word());
    if (!entries_.empty() && key <= entries_.back().key) {
      fail("is an LMDB file of another program", Cause::kNotADatabase);
    }
    entries_.push_back({key, node.flags == kValueOnOwnPages
                                 ? slice(from_page(take_word()), sizeof header, node.size_or_page)
                                 : take(node.size_or_page)});
  }
}

ByteSpan LmdbReader::slice(ByteSpan whole, std::uint64_t offset, std::uint64_t size) const {
  if (offset > whole.size() || size > whole.size() - offset) {
    fail("is damaged: an LMDB page points out of bounds");
  }
  return whole.subspan(offset, size);
}

// Returns the file from the start of a page on, or nothing if the file has no such page.
ByteSpan LmdbReader::from_page(std::uint64_t page) const {
  const ByteSpan bytes = map_.bytes();
  return page < bytes.size() / page_bytes_ ? bytes.subspan(page * page_bytes_) : ByteSpan();
}

void LmdbReader::require_unchanged() const {
  if (!map_.has_changed()) return;
  throw DamagedDatabase(name_ + " changed while it was open", Cause::kChangedWhileOpen);
}

void LmdbReader::fail(std::string_view fault, Cause cause) const {
  require_unchanged();
  throw DamagedDatabase(format_text("{} {}", name_, fault), cause);
}

}  // namespace solitaire
