#pragma once

#include <filesystem>
#include <limits>
#include <string>
#include <variant>
#include <vector>

#include "eyas/core/range.h"

namespace eyas {

/// One `key: value` from a file, a policy's metadata or the command line.
struct Setting {
  std::string key;                  ///< Dotted, such as `camera.width`.
  std::vector<std::string> values;  ///< One, unless the option is a list.
  std::string origin;               ///< Where it was written, for messages.
  std::filesystem::path base;       ///< What a relative path in it starts from.
};
using Settings = std::vector<Setting>;

/// A view of the fields of option structs, through which they are set, checked and printed.
/// A struct takes part by listing its fields once:
///
///     void describe(Options& options) { options.add("mass_kg", mass_kg, "Mass", {0.01, 100}); }
///
/// The structs must outlive the view.
class Options {
 public:
  using Target = std::variant<bool*, int*, double*, std::string*, std::filesystem::path*,
                              std::vector<int>*, std::vector<double>*, std::vector<std::string>*>;

  struct Field {
    std::string key;
    std::string help;
    Target target;
    Range range = any_number;        ///< Of each number.
    size_t length = 0;               ///< If not 0, `target` is the first of so many doubles.
    std::vector<std::string> names;  ///< The words allowed, or for a path those not taken as one.

    bool is_list() const;
    bool is_path() const { return std::holds_alternative<std::filesystem::path*>(target); }
    bool is_text() const;
    std::vector<std::string> values() const;
  };

  static constexpr Range any_number{-std::numeric_limits<double>::max(),
                                    std::numeric_limits<double>::max()};

  template <class Struct>
  static Options of(Struct& options) {
    Options view;
    options.describe(view);
    return view;
  }

  template <class T>
  void add(const std::string& name, T& value, const std::string& help, Range range = any_number) {
    fields_.push_back({prefix_ + name, help, &value, range});
  }

  /// A fixed number of doubles, such as an Eigen vector.
  template <class Vector>
  void add_vector(const std::string& name, Vector& value, const std::string& help,
                  Range range = any_number) {
    fields_.push_back({prefix_ + name, help, value.data(), range, size_t(value.size())});
  }

  /// A word or a list of words out of `names`. If `value` is a path: one of `names`, or a file.
  template <class T>
  void add_choice(const std::string& name, T& value, const std::string& help,
                  std::vector<std::string> names) {
    fields_.push_back({prefix_ + name, help, &value, any_number, 0, std::move(names)});
  }

  template <class Struct>
  void add_group(const std::string& name, Struct& group) {
    const size_t outer = prefix_.size();
    prefix_ += name + '.';
    group.describe(*this);
    prefix_.resize(outer);
  }

  /// Throws InputError for an unknown key, naming the nearest, or a value that breaks its rule.
  void apply(const Setting& setting) const;
  void apply(const Settings& settings) const;

  const Field* find(const std::string& key) const;
  const std::vector<Field>& fields() const { return fields_; }

 private:
  std::vector<Field> fields_;
  std::string prefix_;
};

/// Reads `key=value` or `key=[a, b]`. Paths in it are relative to the working directory.
Setting parse_setting(const std::string& assignment, const std::string& origin);

/// The value of `field` as `parse_setting` reads it.
std::string format_value(const Options::Field& field);

}  // namespace eyas
