#include "eyas/io/logs/field_decoder.h"

#include <limits>
#include <span>

#include <fmt/format.h>

#include "eyas/core/text.h"
#include "eyas/io/words.h"

namespace eyas {
namespace {

/// CDR begins with four bytes that give its variant and byte order. Alignment counts from there.
ByteReader body_of(std::string_view message, Encoding encoding) {
  ByteReader reader(message, std::endian::big);
  if (encoding != Encoding::cdr) return ByteReader(message);
  const auto variant = reader.read<uint16_t>();
  if (variant > 1) throw DamagedData("a message is not plain CDR");
  reader.take(2);
  return ByteReader(reader.rest(), variant == 1 ? std::endian::little : std::endian::big);
}

}  // namespace

double FieldValue::number(size_t index) const {
  const size_t offset = index * size_of(scalar);
  if (offset >= bytes.size()) return std::numeric_limits<double>::quiet_NaN();
  return load_number(&bytes[offset], scalar, order);
}

/// One pass over a message, which ends as soon as all that was chosen has been found.
class FieldDecoder::Walk {
 public:
  Walk(std::string_view message, Encoding encoding, std::vector<FieldValue>& values)
      : reader_(body_of(message, encoding)),
        aligned_(encoding == Encoding::cdr),
        values_(values),
        missing_(values.size()) {}

  void structure(const MessageType& type, const Choice* choice) {
    Parts parts = parts_of(choice);
    for (size_t i = 0; i < type.members.size() && missing_ > 0; ++i) {
      const Member& member = type.members[i];
      if (member.is_array) {
        array(member, take_part(parts, i));
      } else {
        element(member, take_part(parts, i));
      }
    }
  }

 private:
  using Parts = std::span<const Choice>;

  static Parts parts_of(const Choice* choice) { return choice ? choice->parts : Parts(); }

  static const Choice* take_part(Parts& parts, size_t index) {
    if (parts.empty() || parts.front().index != index) return nullptr;
    const Choice* part = &parts.front();
    parts = parts.subspan(1);
    return part;
  }

  void element(const Member& member, const Choice* choice) {
    if (member.nested) {
      structure(*member.nested, choice);
    } else if (member.is_string) {
      std::string_view text = reader_.take(count());
      if (aligned_ && !text.empty()) text.remove_suffix(1);  // CDR counts the closing zero.
      keep(choice, text, Scalar::u8);
    } else {
      keep(choice, numbers(size_of(member.scalar), 1), member.scalar);
    }
  }

  void array(const Member& member, const Choice* choice) {
    const size_t length = member.length ? *member.length : count();
    Parts parts = parts_of(choice);
    if (member.nested && !member.nested->has_data) return;
    if (member.nested || member.is_string) {
      for (size_t i = 0; i < length && missing_ > 0; ++i) element(member, take_part(parts, i));
      return;
    }
    const size_t size = size_of(member.scalar);
    const std::string_view bytes = numbers(size, length);
    keep(choice, bytes, member.scalar);
    for (const Choice& part : parts) {
      if (part.index < length) keep(&part, bytes.substr(part.index * size, size), member.scalar);
    }
  }

  std::string_view numbers(size_t size, uint64_t length) {
    if (aligned_ && length > 0) reader_.take(-reader_.position() & (size - 1));
    return reader_.take(size * length);
  }

  uint32_t count() { return load<uint32_t>(&numbers(4, 1).front(), reader_.order()); }

  void keep(const Choice* choice, std::string_view bytes, Scalar scalar) {
    if (!choice || !choice->value) return;
    values_[*choice->value] = {bytes, scalar, reader_.order()};
    --missing_;
  }

  ByteReader reader_;
  bool aligned_;
  std::vector<FieldValue>& values_;
  size_t missing_;
};

FieldDecoder::Choice& FieldDecoder::Choice::part(size_t part_index) {
  const auto at = std::ranges::lower_bound(parts, part_index, {}, &Choice::index);
  return at != parts.end() && at->index == part_index ? *at : *parts.insert(at, {part_index});
}

FieldDecoder::FieldDecoder(std::shared_ptr<const MessageType> type, Encoding encoding)
    : type_(std::move(type)), encoding_(encoding) {}

size_t FieldDecoder::select(std::string_view path) { return choose(path, false); }
size_t FieldDecoder::select_number(std::string_view path) { return choose(path, true); }

size_t FieldDecoder::choose(std::string_view path, bool one_number) {
  const auto refusal = [&](const std::string& cause) {
    return InputError(fmt::format("the field '{}' {}", path, cause));
  };
  const auto unknown = [&] {
    const std::string nearest = nearest_name(path, numeric_fields(*type_));
    return refusal("is not there" + (nearest.empty() ? "" : "; the nearest is '" + nearest + "'"));
  };
  Choice* choice = &chosen_;
  const MessageType* type = type_.get();
  for (std::string_view rest = path; type || !rest.empty();) {
    if (rest.empty()) throw refusal("is a structure; name one of its members");
    if (!type) throw unknown();
    std::string_view step = take_until('.', rest);
    const auto member = std::ranges::find(type->members, take_until('[', step), &Member::name);
    if (member == type->members.end()) throw unknown();
    choice = &choice->part(member - type->members.begin());
    if (!step.empty()) {
      const auto index = parse_word<uint32_t>(take_until(']', step));
      if (!member->is_array) throw refusal("indexes something that is not an array");
      if (!index) throw refusal("needs an index in its brackets, such as [0]");
      if (member->length && *index >= *member->length) {
        throw refusal(
            fmt::format("is past the end of an array of {}, counted from 0", *member->length));
      }
      choice = &choice->part(*index);
    } else if (member->is_array && (one_number || member->nested || member->is_string)) {
      throw refusal(fmt::format("needs an index, such as {}[0]", member->name));
    }
    if (member->is_string && one_number) throw refusal("holds text, not a number");
    type = member->nested.get();
  }
  if (!choice->value) {
    choice->value = values_.size();
    values_.emplace_back();
  }
  return *choice->value;
}

const std::vector<FieldValue>& FieldDecoder::decode(std::string_view message) {
  for (FieldValue& value : values_) value.bytes = {};
  Walk(message, encoding_, values_).structure(*type_, &chosen_);
  return values_;
}

}  // namespace eyas
