#pragma once

#include <string>
#include <utility>
#include <vector>

namespace eyas {

/// A type of message whose meaning is fixed, so that a spec need only name its topic.
struct StandardTopic {
  std::vector<std::string> types;
  bool is_ned = false;  ///< Whatever the spec says. Its body frame is then FRD.
  /// A key of `body_columns()` and its fields, for each part of the state that it holds.
  std::vector<std::pair<std::string, std::vector<std::string>>> columns;
  std::string input_array;  ///< The field whose elements are the robot's inputs, in order.
};

/// In the order in which a starting spec prefers them.
const std::vector<StandardTopic>& standard_topics();

/// Null if `type` is not standard.
const StandardTopic* find_standard_topic(const std::string& type);

}  // namespace eyas
