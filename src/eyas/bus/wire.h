#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "eyas/core/error.h"

/// Ends a message's struct, and lists its fields in their order. That one list gives its bytes in
/// ROS 1 and in ROS 2, and the text of its definition.
#define EYAS_FIELDS(...)                       \
  template <class Visitor>                     \
  void visit(Visitor& visitor) {               \
    visitor.fields(#__VA_ARGS__, __VA_ARGS__); \
  }

namespace eyas {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are sent as they lie in memory");

/// How messages are laid out: packed for ROS 1, and aligned for ROS 2.
enum class Wire : uint8_t { ros1, cdr };

/// A `uint8[]` that is seen in place. In a message that was received, it lasts for the call only.
struct Bytes {
  std::string_view view;

  template <class T>
  static Bytes of(const std::vector<T>& values) {
    return {{reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}};
  }
};

/// CDR begins with its variant, which gives the byte order. Alignment counts from after it.
inline constexpr std::string_view cdr_preamble{"\0\1\0\0", 4};

class Encoder {
 public:
  explicit Encoder(Wire wire) : wire_(wire), bytes_(wire == Wire::cdr ? cdr_preamble : "") {}

  Wire wire() const { return wire_; }
  std::string finish() { return std::move(bytes_); }

  template <class... Fields>
  void fields(const char* /*names*/, const Fields&... values) {
    (put(values), ...);
  }

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      if (wire_ == Wire::cdr) bytes_.append((cdr_preamble.size() - bytes_.size()) % sizeof(T), 0);
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof(T));
    } else {
      const_cast<T&>(value).visit(*this);  // One list serves reading too, so it cannot be const.
    }
  }
  void put(const Bytes& bytes) {
    put(uint32_t(bytes.view.size()));
    bytes_ += bytes.view;
  }
  void put(const std::string& text) {
    put(Bytes{{text.c_str(), text.size() + size_t(wire_ == Wire::cdr)}});
  }
  template <class T, size_t size>
  void put(const std::array<T, size>& values) {
    for (const T& value : values) put(value);
  }
  template <class T>
  void put(const std::vector<T>& values) {
    put(uint32_t(values.size()));
    for (const T& value : values) put(value);
  }

 private:
  Wire wire_;
  std::string bytes_;
};

/// Throws InputError rather than pass the end of its bytes, so a corrupt length costs nothing.
class Decoder {
 public:
  Decoder(Wire wire, std::string_view bytes) : wire_(wire), bytes_(bytes) {
    if (wire == Wire::ros1) return;
    const std::string_view preamble = take(cdr_preamble.size());
    if (preamble[0] != 0 || uint8_t(preamble[1]) > 1) throw InputError("it is not plain CDR");
    big_endian_ = preamble[1] == 0;
  }

  Wire wire() const { return wire_; }

  template <class... Fields>
  void fields(const char* /*names*/, Fields&... values) {
    (get(values), ...);
  }

  template <class T>
  void get(T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      if (wire_ == Wire::cdr) take((cdr_preamble.size() - position_) % sizeof(T));
      auto* bytes = reinterpret_cast<char*>(&value);
      take(sizeof(T)).copy(bytes, sizeof(T));
      if (big_endian_) std::reverse(bytes, bytes + sizeof(T));
    } else {
      value.visit(*this);
    }
  }
  void get(bool& value) { value = take(1)[0] != 0; }
  void get(Bytes& bytes) { bytes.view = take(count()); }
  void get(std::string& text) {
    text = take(count());
    if (wire_ == Wire::cdr && !text.empty()) text.pop_back();
  }
  template <class T, size_t size>
  void get(std::array<T, size>& values) {
    for (T& value : values) get(value);
  }
  template <class T>
  void get(std::vector<T>& values) {
    values.clear();
    for (uint32_t left = count(); left > 0; --left) get(values.emplace_back());
  }

 private:
  std::string_view take(size_t size) {
    if (size > bytes_.size() - position_) throw InputError("it ends too soon");
    position_ += size;
    return bytes_.substr(position_ - size, size);
  }
  uint32_t count() {
    uint32_t value = 0;
    get(value);
    return value;
  }

  Wire wire_;
  std::string_view bytes_;
  size_t position_ = 0;
  bool big_endian_ = false;
};

template <class Message>
std::string encode(Wire wire, const Message& message) {
  Encoder encoder(wire);
  encoder.put(message);
  return encoder.finish();
}

template <class Message>
Message decode(Wire wire, std::string_view bytes) {
  Message message;
  Decoder(wire, bytes).get(message);
  return message;
}

}  // namespace eyas
