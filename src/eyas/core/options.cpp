#include "eyas/core/options.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>
#include <type_traits>

#include "eyas/core/error.h"
#include "eyas/core/text.h"

namespace eyas {
namespace {

namespace fs = std::filesystem;

template <class T>
constexpr bool is_vector = false;
template <class T>
constexpr bool is_vector<std::vector<T>> = true;

std::string to_text(bool value) { return value ? "true" : "false"; }
std::string to_text(int value) { return std::to_string(value); }
std::string to_text(double value) { return format_number(value); }
std::string to_text(const std::string& value) { return value; }
std::string to_text(const fs::path& value) { return value.string(); }

/// Turns the text of one setting into values that obey one field's rule.
class Parser {
 public:
  Parser(const Options::Field& field, const Setting& setting) : field_(field), setting_(setting) {}

  template <class T>
  void assign(std::vector<T>* list) const {
    std::vector<T> parsed(setting_.values.size());
    for (size_t i = 0; i < parsed.size(); ++i) parse(setting_.values[i], parsed[i]);
    *list = std::move(parsed);
  }

  template <class T>
  void assign(T* first) const {
    const size_t count = std::max<size_t>(field_.length, 1);
    if (setting_.values.size() != count) {
      refuse(join(setting_.values, ", "),
             count == 1 ? "one value" : "a list of " + std::to_string(count) + " numbers");
    }
    for (size_t i = 0; i < count; ++i) parse(setting_.values[i], first[i]);
  }

 private:
  [[noreturn]] void refuse(const std::string& text, const std::string& rule) const {
    throw InputError(setting_.origin + ": " + field_.key + " is '" + text + "', but must be " +
                     rule);
  }

  bool is_name(const std::string& text) const {
    return std::find(field_.names.begin(), field_.names.end(), text) != field_.names.end();
  }

  void parse(const std::string& text, bool& value) const {
    std::string word = text;
    for (char& letter : word) letter = char(std::tolower(static_cast<unsigned char>(letter)));
    value = word == "true" || word == "yes" || word == "on";
    if (!value && word != "false" && word != "no" && word != "off") refuse(text, "true or false");
  }

  void parse(const std::string& text, double& value) const {
    const auto number = parse_number(text);
    if (!number) refuse(text, "a number, such as 1.5, with no unit or separators");
    if (!field_.range.contains(*number)) {
      refuse(text,
             "from " + format_number(field_.range.low) + " to " + format_number(field_.range.high));
    }
    value = *number;
  }

  void parse(const std::string& text, int& value) const {
    double number = 0;
    parse(text, number);
    if (number != std::floor(number) || std::abs(number) > std::numeric_limits<int>::max()) {
      refuse(text, "a whole number below 2^31");
    }
    value = int(number);
  }

  void parse(const std::string& text, std::string& value) const {
    if (!field_.names.empty() && !is_name(text)) {
      refuse(text, "one of " + join(field_.names, ", "));
    }
    value = text;
  }

  void parse(const std::string& text, fs::path& value) const {
    if (text.empty() || is_name(text)) {
      value = text;
      return;
    }
    value = fs::absolute(setting_.base / text).lexically_normal();
    if (!field_.names.empty() && !value.has_extension() && !fs::exists(value)) {
      refuse(text, "a file or one of " + join(field_.names, ", "));
    }
  }

  const Options::Field& field_;
  const Setting& setting_;
};

}  // namespace

bool Options::Field::is_list() const {
  return length > 0 ||
         std::visit([](auto* value) { return is_vector<std::decay_t<decltype(*value)>>; }, target);
}

bool Options::Field::is_text() const {
  return is_path() || std::holds_alternative<std::string*>(target) ||
         std::holds_alternative<std::vector<std::string>*>(target);
}

std::vector<std::string> Options::Field::values() const {
  std::vector<std::string> texts;
  std::visit(
      [&](const auto* value) {
        if constexpr (is_vector<std::decay_t<decltype(*value)>>) {
          for (const auto& item : *value) texts.push_back(to_text(item));
        } else {
          for (size_t i = 0; i < std::max<size_t>(length, 1); ++i) {
            texts.push_back(to_text(value[i]));
          }
        }
      },
      target);
  return texts;
}

const Options::Field* Options::find(const std::string& key) const {
  const auto found = std::find_if(fields_.begin(), fields_.end(),
                                  [&](const Field& field) { return field.key == key; });
  return found == fields_.end() ? nullptr : &*found;
}

void Options::apply(const Setting& setting) const {
  const Field* field = find(setting.key);
  if (field == nullptr) {
    std::vector<std::string> keys;
    keys.reserve(fields_.size());
    for (const Field& known : fields_) keys.push_back(known.key);
    throw InputError(setting.origin + ": unknown option '" + setting.key + "'; did you mean '" +
                     nearest_name(setting.key, keys) + "'?");
  }
  std::visit([&](auto* value) { Parser(*field, setting).assign(value); }, field->target);
}

void Options::apply(const Settings& settings) const {
  for (const Setting& setting : settings) apply(setting);
}

Setting parse_setting(const std::string& assignment, const std::string& origin) {
  const size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError(origin + ": '" + assignment + "' must have the form key=value");
  }
  const std::string_view text = assignment;
  const std::string_view value = trim(text.substr(equals + 1));
  Setting setting{std::string(trim(text.substr(0, equals))), {}, origin, {}};
  if (value.size() >= 2 && value.front() == '[' && value.back() == ']') {
    std::istringstream items{std::string(trim(value.substr(1, value.size() - 2)))};
    for (std::string item; std::getline(items, item, ',');) setting.values.emplace_back(trim(item));
  } else {
    setting.values.emplace_back(value);
  }
  return setting;
}

std::string format_value(const Options::Field& field) {
  const std::string items = join(field.values(), ", ");
  return field.is_list() ? '[' + items + ']' : items;
}

}  // namespace eyas
