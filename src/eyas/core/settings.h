#pragma once

#include <string>

#include "eyas/core/options.h"

namespace eyas {

/// `settings` followed by `changes`, which therefore override them.
inline Settings amended(Settings settings, const Settings& changes) {
  settings.insert(settings.end(), changes.begin(), changes.end());
  return settings;
}

/// The option struct that the settings of one group describe. The other groups' are left alone.
template <class Struct>
Struct read_group(const std::string& name, const Settings& settings) {
  Struct group;
  Options options;
  options.add_group(name, group);
  for (const Setting& setting : settings) {
    if (setting.key.rfind(name + '.', 0) == 0) options.apply(setting);
  }
  return group;
}

}  // namespace eyas
