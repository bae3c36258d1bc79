#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace eyas {

/// The finite number that is the whole of `text`, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// The shortest text that `parse_number` reads back as `value`.
std::string format_number(double value);

/// `value` to four significant digits, for messages.
std::string format_rounded(double value);

std::string_view trim(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The name that `misspelt` most likely stands for. A dotted name also matches by its last part.
std::string nearest_name(std::string_view misspelt, const std::vector<std::string>& names);

}  // namespace eyas
