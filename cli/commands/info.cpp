#include <nlohmann/json.hpp>

#include "cli/common/database_file.hpp"
#include "cli/output/terminal.hpp"
#include "cli/output/text.hpp"
#include "core/system/format_text.hpp"

namespace solitaire::cli {
namespace {

double bytes_per_key(const DatabaseInfo& info) {
  return static_cast<double>(info.file_bytes) / static_cast<double>(info.keys.back());
}

std::string digest_text(const DatabaseInfo& info) { return format_text("{:016x}", info.digest); }

std::string as_json(const std::string& path, const DatabaseInfo& info) {
  const nlohmann::ordered_json object{
      {"path", path},
      {"format_version", info.format_version},
      {"rows", info.game.rows()},
      {"columns", info.game.columns()},
      {"pieces", info.game.pieces()},
      {"radius", info.radius},
      {"positions", info.game.position_count()},
      {"classes", info.classes},
      {"keys", info.keys.back()},
      {"keys_by_radius", info.keys},
      {"bytes", info.file_bytes},
      {"bytes_per_key", bytes_per_key(info)},
      {"digest", digest_text(info)},
  };
  return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::string as_text(const std::string& path, const DatabaseInfo& info) {
  return format_text(
      "path            {}\n"
      "game            {}\n"
      "radius          {}, for up to {} moves\n"
      "format version  {}\n"
      "positions       {}\n"
      "classes         {}\n"
      "keys            {}\n"
      "size            {} ({} bytes)\n"
      "bytes per key   {:.2f}\n"
      "digest          {}\n",
      without_controls(path), info.game.name(), info.radius, 2 * info.radius, info.format_version,
      grouped(info.game.position_count()), grouped(info.classes), grouped(info.keys.back()),
      byte_size(info.file_bytes), grouped(info.file_bytes), bytes_per_key(info), digest_text(info));
}

}  // namespace

Exit run_info(const InfoOptions& options) {
  return with_database(options.db, [&](const Database& database) {
    const std::string path = std::filesystem::absolute(database_file(options.db)).string();
    print(options.json ? as_json(path, database.info()) : as_text(path, database.info()));
    return Exit::kDone;
  });
}

}  // namespace solitaire::cli
