#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "eyas/io/logs/message_type.h"

namespace eyas {

/// A number, a string or an array of numbers, seen in place in its message.
struct FieldValue {
  std::string_view bytes;  ///< A string's text, or an image's pixels. Empty if the field is absent.
  Scalar scalar = Scalar::u8;
  std::endian order = std::endian::little;

  size_t size() const { return bytes.size() / size_of(scalar); }

  /// NaN past the end.
  double number(size_t index = 0) const;
};

/// Finds chosen fields in the messages of one type, and steps over the rest.
class FieldDecoder {
 public:
  FieldDecoder(std::shared_ptr<const MessageType> type, Encoding encoding);

  /// Chooses a number, a string or an array of numbers by a path such as `poses[2].header.frame_id`
  /// and returns the index of its value. Throws InputError, naming the nearest, if there is none.
  size_t select(std::string_view path);

  /// The same, for one number only.
  size_t select_number(std::string_view path);

  /// The values last until the next call, or as long as `message` if that is shorter.
  /// Throws DamagedData if the message ends before they do.
  const std::vector<FieldValue>& decode(std::string_view message);

 private:
  /// The chosen parts of a structure or an array.
  struct Choice {
    size_t index = 0;             ///< Of this member or element in its parent.
    std::optional<size_t> value;  ///< Where in `values_` it goes, if it is chosen as a whole.
    std::vector<Choice> parts;    ///< By ascending index.

    Choice& part(size_t part_index);
  };
  class Walk;

  size_t choose(std::string_view path, bool one_number);

  std::shared_ptr<const MessageType> type_;
  Encoding encoding_;
  Choice chosen_;
  std::vector<FieldValue> values_;
};

}  // namespace eyas
