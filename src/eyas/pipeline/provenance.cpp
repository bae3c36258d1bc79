#include "eyas/pipeline/provenance.h"

#include <algorithm>
#include <fstream>

#include <nlohmann/json.hpp>
#include <sys/stat.h>

#include "eyas/core/settings.h"
#include "eyas/io/folders.h"
#include "eyas/io/yaml.h"
#include "eyas/pipeline/recipe.h"
#include "eyas/pipeline/records.h"

namespace eyas {
namespace {

/// The file system's number for the file, which whoever sends a copy can neither know nor choose.
std::string mark_of(const fs::path& file) {
  struct stat status{};
  if (lstat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return "";
  return format_json(make_record({{"inode", status.st_ino}}));
}

bool is_made_here(const fs::path& folder) {
  const std::string mark = mark_of(folder / origin_file);
  return !mark.empty() && MappedFile(folder / origin_file).text() == mark;
}

/// The files that `settings` name, by their options' keys.
std::map<std::string, fs::path> named_files(const Settings& settings, const Registry& robots) {
  const Recipe recipe(robots, settings);
  const Options options = recipe.options();
  std::map<std::string, fs::path> files;
  for (const Options::Field& field : options.fields()) {
    // A path that was read is absolute, and a built-in name is not.
    if (field.is_path() && fs::path(field.values()[0]).is_absolute()) {
      files[field.key] = field.values()[0];
    }
  }
  return files;
}

}  // namespace

void mark_origin(const fs::path& folder) {
  write_atomically(folder / origin_file, [](const fs::path& partial) {
    const std::string mark = mark_of(partial);
    if (!(std::ofstream(partial) << mark << std::flush)) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + partial.string());
    }
  });
}

void check_links(const fs::path& folder, const Host& host) {
  if (is_made_here(folder)) return;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink() || lies_within(entry, folder)) continue;
    host.require_trust("follow " + entry.path().string() +
                       ", a link out of a folder that was not made here");
  }
}

void check_path(const RunFolder& run, const fs::path& path, const Host& host) {
  if (lies_within(path, run.path) || is_made_here(run.path)) return;
  host.require_trust("read " + path.string() + ", outside a run that was not made here");
}

Settings stored_settings(const RunFolder& run, const Registry& robots, const Settings& overrides) {
  check_links(run.path, robots.host);
  const YamlFile file(run.recipe());  // It is resolved, so it has no `base` to follow.
  Settings settings = amended(file.settings(file.root()), overrides);
  for (const auto& [key, path] : named_files(settings, robots)) {
    if (std::ranges::count(overrides, key, &Setting::key) == 0) check_path(run, path, robots.host);
  }
  return settings;
}

Settings stored_settings(const Policy& policy, const Registry& robots) {
  const Settings& settings = policy.settings();
  if (const auto files = named_files(settings, robots); !files.empty()) {
    throw InputError(settings.front().origin + ": its metadata names a file as '" +
                     files.begin()->first + "', which no policy of Eyas' does");
  }
  return settings;
}

}  // namespace eyas
