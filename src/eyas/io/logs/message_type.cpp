#include "eyas/io/logs/message_type.h"

#include <fmt/format.h>

#include "eyas/core/embedded.h"
#include "eyas/core/text.h"
#include "eyas/io/words.h"

namespace eyas {

const EmbeddedFiles& message_files();

namespace {

constexpr int max_depth = 32;
constexpr size_t max_expanded_members = 100'000;
constexpr size_t max_path_bytes = 16 << 20;

/// `package/Type`, given that or `package/msg/Type`.
std::string short_name(std::string_view type) {
  std::string name(type);
  if (const size_t at = name.find("/msg/"); at != std::string::npos) name.erase(at, 4);
  return name;
}

const Definitions& common_definitions() {
  static const Definitions definitions = split_definitions("", message_files().at("common.msg"));
  return definitions;
}

std::optional<Scalar> scalar_named(std::string_view name, Encoding encoding) {
  using enum Scalar;
  static const std::map<std::string_view, Scalar> scalars{
      {"bool", u8},     {"char", u8},     {"int8", i8},    {"uint8", u8},  {"int16", i16},
      {"uint16", u16},  {"int32", i32},   {"uint32", u32}, {"int64", i64}, {"uint64", u64},
      {"float32", f32}, {"float64", f64}, {"float", f32},  {"double", f64}};
  if (name == "byte") return encoding == Encoding::ros1 ? i8 : u8;
  if (name.ends_with("_t")) name.remove_suffix(2);
  const auto found = scalars.find(name);
  return found == scalars.end() ? std::nullopt : std::optional(found->second);
}

class Resolver {
 public:
  Resolver(const Definitions& definitions, Encoding encoding)
      : definitions_(definitions), encoding_(encoding) {}

  std::shared_ptr<const MessageType> resolve(const std::string& name, int depth) {
    if (const auto found = resolved_.find(name); found != resolved_.end()) return found->second;
    if (depth > max_depth) throw InputError(fmt::format("the type {} contains itself", name));
    MessageType type;
    for (std::string_view text = definition_of(name); !text.empty();) {
      std::string_view line = take_line(text);
      line = line.substr(0, line.find('#'));
      const std::string_view member_type = take_word(line);
      const std::string_view member_name = take_word(line);
      const bool constant =
          member_name.find('=') != std::string::npos || trim(line).starts_with('=');
      if (member_name.empty() || constant) continue;
      add(type, parse_member(member_type, member_name, name, depth));
    }
    // CDR has no empty structure, so ROS 2 fills one with a byte.
    if (type.members.empty() && encoding_ == Encoding::cdr) add(type, {.name = "_padding"});
    return resolved_[name] = std::make_shared<MessageType>(std::move(type));
  }

 private:
  static void add(MessageType& type, Member member) {
    const size_t count = 1 + (member.nested ? member.nested->expanded_members : 0);
    type.expanded_members += count;
    type.path_bytes +=
        count * (member.name.size() + 1) + (member.nested ? member.nested->path_bytes : 0);
    if (type.path_bytes > max_path_bytes) throw InputError("its fields' names take over 16 MiB");
    if (type.expanded_members > max_expanded_members) {
      throw InputError(fmt::format("its type has more than {} members", max_expanded_members));
    }
    type.has_data |= member.is_array && !member.length;
    type.has_data |= member.length != 0U && (!member.nested || member.nested->has_data);
    type.members.push_back(std::move(member));
  }

  std::string_view definition_of(const std::string& name) const {
    if (const auto own = definitions_.find(name); own != definitions_.end()) return own->second;
    if (name == "time") return "uint32 sec\nuint32 nanosec";
    if (name == "duration") return "int32 sec\nint32 nanosec";
    if (encoding_ == Encoding::cdr && common_definitions().contains(name)) {
      return common_definitions().at(name);
    }
    throw InputError(fmt::format("the log holds no definition of {}", name));
  }

  /// The full name of a type that `owner` refers to.
  static std::string qualified(std::string_view type, const std::string& owner) {
    if (type.find('/') != std::string::npos || type == "time" || type == "duration") {
      return short_name(type);
    }
    if (type == "Header") return "std_msgs/Header";
    return owner.substr(0, owner.find('/') + 1).append(type);
  }

  Member parse_member(std::string_view type, std::string_view name, const std::string& owner,
                      int depth) {
    Member member{.name = std::string(name)};
    if (const size_t bracket = type.find('['); bracket != std::string::npos) {
      member.is_array = true;
      const std::string_view inside = type.substr(bracket + 1, type.size() - bracket - 2);
      if (!inside.empty() && !inside.starts_with("<=")) {
        member.length = parse_word<uint32_t>(inside);
        if (!member.length) throw InputError(fmt::format("{} has a member {}", owner, type));
      }
      type = type.substr(0, bracket);
    }
    if (type == "string" || type.starts_with("string<=")) {
      member.is_string = true;
    } else if (const auto scalar = scalar_named(type, encoding_)) {
      member.scalar = *scalar;
    } else {
      member.nested = resolve(qualified(type, owner), depth + 1);
    }
    return member;
  }

  const Definitions& definitions_;
  Encoding encoding_;
  std::map<std::string, std::shared_ptr<const MessageType>> resolved_;
};

void list_fields(const MessageType& type, const std::string& prefix,
                 std::vector<std::string>& fields) {
  for (const Member& member : type.members) {
    if (member.is_string || member.name.starts_with("_padding")) continue;
    std::string path = prefix + member.name;
    if (member.is_array) path += member.length ? fmt::format("[{}]", *member.length) : "[]";
    if (member.nested) {
      list_fields(*member.nested, path + '.', fields);
    } else {
      fields.push_back(std::move(path));
    }
  }
}

}  // namespace

Definitions split_definitions(std::string_view type, std::string_view text) {
  Definitions definitions;
  std::string* body = &definitions[short_name(type)];
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (line.starts_with("MSG:")) {
      body = &definitions[short_name(trim(line.substr(4)))];
      body->clear();
    } else if (!line.starts_with('#')) {
      body->append(line).push_back('\n');
    }
  }
  return definitions;
}

std::shared_ptr<const MessageType> resolve_type(std::string_view type,
                                                const Definitions& definitions, Encoding encoding) {
  if (encoding == Encoding::foreign) throw InputError("its messages are not in a ROS encoding");
  return Resolver(definitions, encoding).resolve(short_name(type), 0);
}

std::vector<std::string> numeric_fields(const MessageType& type) {
  std::vector<std::string> fields;
  list_fields(type, "", fields);
  return fields;
}

}  // namespace eyas
