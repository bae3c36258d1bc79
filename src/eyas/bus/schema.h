#pragma once

#include <map>

#include "eyas/bus/wire.h"

namespace eyas {

/// The `type` of a message's struct.
struct MessageName {
  const char* name;            ///< Such as `nav_msgs/Odometry`.
  const char* md5 = "";        ///< ROS 1's sum, for those that are sent on their own.
  const char* constants = "";  ///< The lines of its definition that are no fields.
};

/// What a middleware or a bag is told of a type.
struct Schema {
  std::string name;
  std::string md5;
  std::string definition;  ///< Its own, and then those of the types in it, as bags store them.

  EYAS_FIELDS(name, md5, definition)
};

/// Writes the definition of a message from its list of fields.
class Definer {
 public:
  explicit Definer(Wire wire) : wire_(wire) {}

  Wire wire() const { return wire_; }

  template <class Message>
  Schema define() {
    Message message;
    return finish(Message::type, body_of(message));
  }

  template <class... Fields>
  void fields(std::string_view names, Fields&... values) {
    (add_field(type_of(values), names), ...);
  }

 private:
  template <class Message>
  std::string body_of(Message& message) {
    bodies_.emplace_back(Message::type.constants);
    message.visit(*this);
    std::string body = std::move(bodies_.back());
    bodies_.pop_back();
    return body;
  }

  template <class T>
  std::string type_of(T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      const char* kind = std::is_signed_v<T> ? "int" : "uint";
      return (std::is_floating_point_v<T> ? "float" : kind) + std::to_string(8 * sizeof(T));
    } else {
      return nest(T::type.name, body_of(value));
    }
  }
  static std::string type_of(bool& /*value*/) { return "bool"; }
  static std::string type_of(std::string& /*text*/) { return "string"; }
  static std::string type_of(Bytes& /*bytes*/) { return "uint8[]"; }
  template <class T, size_t size>
  std::string type_of(std::array<T, size>& values) {
    return type_of(values[0]) + '[' + std::to_string(size) + ']';
  }
  template <class T>
  std::string type_of(std::vector<T>& /*values*/) {
    T element{};
    return type_of(element) + "[]";
  }

  /// Takes the field's name from the front of `names`.
  void add_field(const std::string& type, std::string_view& names);

  /// Returns the name by which a field refers to the type.
  std::string nest(const std::string& name, const std::string& body);

  Schema finish(const MessageName& type, std::string body) const;

  Wire wire_;
  std::vector<std::string> bodies_;  ///< Of the types that are being visited, outermost first.
  std::map<std::string, std::string> nested_;
};

template <class Message>
Schema schema_of(Wire wire) {
  return Definer(wire).define<Message>();
}

/// `package/msg/Type`, given `package/Type`.
std::string ros2_name(std::string name);

}  // namespace eyas
