#include "eyas/runtime/screening.h"

#include <array>
#include <cstdint>

#include "eyas/core/error.h"

// Reads Protobuf's wire format, since a robot need not have its library. The numbers of the fields
// are those of onnx.proto.

namespace eyas {
namespace {

enum class Message { model, training, function, graph, node, attribute, sparse_tensor, tensor };

struct Nesting {
  Message outer;
  uint32_t field;
  Message inner;
};

/// Every way by which a model can hold a node or a tensor.
constexpr std::array<Nesting, 19> nestings{{{Message::model, 7, Message::graph},
                                            {Message::model, 20, Message::training},
                                            {Message::model, 25, Message::function},
                                            {Message::training, 1, Message::graph},
                                            {Message::training, 2, Message::graph},
                                            {Message::function, 7, Message::node},
                                            {Message::function, 11, Message::attribute},
                                            {Message::graph, 1, Message::node},
                                            {Message::graph, 5, Message::tensor},
                                            {Message::graph, 15, Message::sparse_tensor},
                                            {Message::node, 5, Message::attribute},
                                            {Message::attribute, 5, Message::tensor},
                                            {Message::attribute, 6, Message::graph},
                                            {Message::attribute, 10, Message::tensor},
                                            {Message::attribute, 11, Message::graph},
                                            {Message::attribute, 22, Message::sparse_tensor},
                                            {Message::attribute, 23, Message::sparse_tensor},
                                            {Message::sparse_tensor, 1, Message::tensor},
                                            {Message::sparse_tensor, 2, Message::tensor}}};
constexpr uint32_t operator_field = 4;
constexpr uint32_t external_data_field = 13;
constexpr int max_depth = 64;

class Screen {
 public:
  explicit Screen(const std::string& origin) : origin_(origin) {}

  void check(std::string_view bytes, Message message, int depth) const {
    if (depth > max_depth) refuse("its graphs are nested too deeply");
    while (!bytes.empty()) {
      const auto key = uint32_t(take_number(bytes));
      const uint32_t field = key / 8;
      const std::string_view value = take_value(key % 8, bytes);
      if (message == Message::tensor && field == external_data_field) {
        refuse("its weights are in another file; export it with external_data=False");
      }
      if (message == Message::node && field == operator_field && value == "Loop") {
        refuse("it holds a Loop, which need never end");
      }
      for (const Nesting& nesting : nestings) {
        if (nesting.outer == message && nesting.field == field) {
          check(value, nesting.inner, depth + 1);
        }
      }
    }
  }

 private:
  [[noreturn]] void refuse(const char* cause = "not an ONNX file, or cut short") const {
    throw InputError(origin_ + ": " + cause);
  }

  std::string_view take(uint64_t count, std::string_view& bytes) const {
    if (count > bytes.size()) refuse();
    const std::string_view part = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return part;
  }

  uint64_t take_number(std::string_view& bytes) const {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const auto byte = uint8_t(take(1, bytes)[0]);
      number |= uint64_t(byte % 128) << shift;
      if (byte < 128) return number;
    }
    refuse();
  }

  /// The bytes of a text or a message. Empty for a number.
  std::string_view take_value(uint32_t wire_type, std::string_view& bytes) const {
    if (wire_type == 2) return take(take_number(bytes), bytes);
    if (wire_type == 0) {
      take_number(bytes);
    } else if (wire_type == 1 || wire_type == 5) {
      take(wire_type == 1 ? 8 : 4, bytes);
    } else {
      refuse();
    }
    return {};
  }

  const std::string& origin_;
};

}  // namespace

void screen_onnx(std::string_view model, const std::string& origin) {
  Screen(origin).check(model, Message::model, 0);
}

}  // namespace eyas
