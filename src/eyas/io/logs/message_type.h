#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "eyas/io/binary.h"

namespace eyas {

/// How the members of a message are laid out.
enum class Encoding {
  ros1,     ///< Packed, with counts before strings and sequences.
  cdr,      ///< ROS 2: likewise, but aligned.
  ulog,     ///< Packed, with arrays of fixed length only.
  foreign,  ///< Such as Protobuf. These messages are counted but not decoded.
};

/// The text of each message type, a `type name` pair to a line, by `package/Type`.
using Definitions = std::map<std::string, std::string, std::less<>>;

/// Splits the text that bags store: the definition of `type`, then `MSG:` and each that it uses.
Definitions split_definitions(std::string_view type, std::string_view text);

struct MessageType;

struct Member {
  std::string name;
  std::shared_ptr<const MessageType> nested;  ///< Null for numbers and strings.
  Scalar scalar = Scalar::u8;
  bool is_string = false;
  bool is_array = false;
  std::optional<uint32_t> length;  ///< Of an array, unless each message gives its own.
};

struct MessageType {
  std::vector<Member> members;
  size_t expanded_members = 0;  ///< Counting those of nested types.
  size_t path_bytes = 0;        ///< Of the paths of all those.
  bool has_data = false;
};

/// Builds `type` out of `definitions`. For ROS 2, whose older bags hold no definitions, the common
/// types are built in. Throws InputError, without a file's name, if one is missing or malformed.
std::shared_ptr<const MessageType> resolve_type(std::string_view type,
                                                const Definitions& definitions, Encoding encoding);

/// The paths of the members that hold numbers, as TopicSummary lists them.
std::vector<std::string> numeric_fields(const MessageType& type);

}  // namespace eyas
