#include "eyas/bus/schema.h"

#include "eyas/core/text.h"

namespace eyas {

void Definer::add_field(const std::string& type, std::string_view& names) {
  const size_t end = std::min(names.find(','), names.size());
  bodies_.back() += type + ' ' + std::string(trim(names.substr(0, end))) + '\n';
  names.remove_prefix(std::min(end + 1, names.size()));
}

std::string Definer::nest(const std::string& name, const std::string& body) {
  if (wire_ == Wire::ros1 && name == "builtin_interfaces/Time") return "time";
  if (wire_ == Wire::ros1 && name == "builtin_interfaces/Duration") return "duration";
  nested_[name] = body;
  return name;
}

Schema Definer::finish(const MessageName& type, std::string body) const {
  for (const auto& [name, nested] : nested_) {
    body.append(80, '=').append("\nMSG: ").append(name).append("\n").append(nested);
  }
  return {type.name, type.md5, std::move(body)};
}

std::string ros2_name(std::string name) { return name.insert(name.find('/'), "/msg"); }

}  // namespace eyas
