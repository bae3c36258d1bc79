#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string_view>

#include <fast_float/fast_float.h>

/// Scanning of the text that programs write, such as the header of a point cloud.
namespace eyas {

inline std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// Removes all up to and with the first `end` from `text`, and returns what came before that.
inline std::string_view take_until(char end, std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(end));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

inline std::string_view take_line(std::string_view& text) { return take_until('\n', text); }

/// Removes the first word from `text` and returns it. Empty if only blanks are left.
inline std::string_view take_word(std::string_view& text) {
  const auto is_blank = [](unsigned char letter) { return letter <= ' '; };
  const auto first = std::ranges::find_if_not(text, is_blank);
  const auto last = std::find_if(first, text.end(), is_blank);
  text = {last, text.end()};
  return {first, last};
}

/// The number that is the whole of `word`, which may be NaN or infinite.
template <class Number>
std::optional<Number> parse_word(std::string_view word, char decimal_mark = '.') {
  const fast_float::parse_options options(
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus,
      decimal_mark);
  Number value = 0;
  const char* end = std::to_address(word.end());
  const auto result =
      fast_float::from_chars_advanced(std::to_address(word.begin()), end, value, options);
  return result && result.ptr == end ? std::optional(value) : std::nullopt;
}

}  // namespace eyas
