#include <climits>
#include <map>

#include <fmt/format.h>
#include <sqlite3.h>

#include "eyas/core/text.h"
#include "eyas/io/folders.h"
#include "eyas/io/logs/formats.h"

namespace eyas {
namespace {

std::string uri_of(const fs::path& path) {
  std::string uri = "file://";
  for (const unsigned char letter : fs::absolute(path).string()) {
    uri += letter == '/' ? "/" : fmt::format("%{:02x}", letter);
  }
  return uri;
}

struct Row {
  sqlite3_stmt* statement;

  int64_t integer(int column) const { return sqlite3_column_int64(statement, column); }
  std::string_view bytes(int column) const {
    const void* data = sqlite3_column_blob(statement, column);
    return {static_cast<const char*>(data), size_t(sqlite3_column_bytes(statement, column))};
  }
};

/// A stranger's database, which is never written to and can neither run code nor loop for ever.
class Database {
 public:
  explicit Database(const fs::path& path) {
    std::string uri = uri_of(path) + "?mode=ro&immutable=1";
    uintmax_t size = fs::file_size(path);
    // A recorder that lost power leaves its last messages in a journal. Replaying that writes.
    if (const fs::path journal = fs::path(path) += "-wal";
        fs::is_regular_file(fs::symlink_status(journal)) && !fs::is_empty(journal)) {
      const fs::path copy = scratch_.emplace().path() / "bag";
      fs::copy_file(path, copy);
      fs::copy_file(journal, fs::path(copy) += "-wal");
      uri = uri_of(copy);
      size += fs::file_size(journal);
    }
    sqlite3* database = nullptr;
    const int status =
        sqlite3_open_v2(uri.c_str(), &database,
                        SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    database_.reset(database);
    if (status != SQLITE_OK) throw DamagedData(sqlite3_errstr(status));
    sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    // Despite its name, this is what lets SQLite read a file that is shorter than it should be.
    sqlite3_db_config(database, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
    const int budget = int(std::min<uintmax_t>(4 * size + 10'000, INT_MAX));
    sqlite3_limit(database, SQLITE_LIMIT_LENGTH, budget);
    sqlite3_progress_handler(database, budget, [](void*) { return 1; }, nullptr);
    for_each(fmt::format("PRAGMA mmap_size = {}", size), [](Row) {});
  }

  /// Throws DamagedData, after the rows that could be read, if `query` fails.
  void for_each(const std::string& query, const std::function<void(Row)>& visit) const {
    sqlite3_stmt* statement = nullptr;
    int status = sqlite3_prepare_v2(database_.get(), query.c_str(), -1, &statement, nullptr);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    while (statement && (status = sqlite3_step(statement)) == SQLITE_ROW) visit({statement});
    if (status != SQLITE_DONE) throw DamagedData(sqlite3_errmsg(database_.get()));
  }

 private:
  std::optional<TemporaryFolder> scratch_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, sqlite3_close};
};

}  // namespace

void read_sqlite_bag(const fs::path& path, Dispatcher& dispatcher) {
  const Database database(path);
  std::map<std::string, std::optional<std::string>> definitions;
  is_whole([&] {  // Only Iron and later have this table.
    database.for_each(
        "SELECT topic_type, encoded_message_definition FROM message_definitions "
        "WHERE encoding = 'ros2msg'",
        [&](Row row) { definitions[std::string(row.bytes(0))] = row.bytes(1); });
  });
  std::vector<std::string> unwanted;
  database.for_each("SELECT id, name, type, serialization_format FROM topics", [&](Row row) {
    const auto id = uint32_t(row.integer(0));
    const std::string type(row.bytes(2));
    dispatcher.declare(id, ros_channel(row.bytes(1), type, row.bytes(3), definitions[type]));
    if (!dispatcher.may_want(id)) unwanted.push_back(std::to_string(id));
  });
  const bool whole = is_whole([&] {
    database.for_each(
        fmt::format("SELECT topic_id, timestamp, data FROM messages NOT INDEXED "
                    "WHERE topic_id NOT IN ({})",
                    join(unwanted, ",")),
        [&](Row row) { dispatcher.deliver(row.integer(0), row.integer(1), row.bytes(2)); });
  });
  if (!whole) dispatcher.note_cut_off();
}

}  // namespace eyas
