#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "eyas/core/time.h"
#include "eyas/io/files.h"
#include "eyas/io/logs/field_decoder.h"

namespace eyas {

/// A stream of messages of one type. A topic may have several, as in a bag that is split.
struct Channel {
  std::string topic;
  std::string type;  ///< As in TopicSummary.
  Encoding encoding = Encoding::foreign;
  std::shared_ptr<const Definitions> definitions = std::make_shared<Definitions>();

  /// Throws InputError if the messages cannot be decoded.
  std::shared_ptr<const MessageType> resolve() const {
    return resolve_type(type, *definitions, encoding);
  }
  FieldDecoder decoder() const { return {resolve(), encoding}; }
};

/// Takes a message, whose bytes last for the call only. If it throws DamagedData, the message is
/// reported as damaged and reading goes on.
using MessageHandler = std::function<void(Nanoseconds log_time, std::string_view message)>;

/// Gives the handler of a channel, or an empty one to pass over its messages cheaply.
using Subscriber = std::function<MessageHandler(const Channel&)>;

struct LogVisit {
  std::string format;
  std::vector<std::string> warnings;
};

/// Streams the messages of any log but CSV, in the order in which they are stored.
LogVisit visit_messages(const fs::path& path, const Subscriber& subscribe);

/// Whether `path` is a ROS 2 bag's folder, or is named or begins like a binary log.
bool holds_messages(const fs::path& path);

}  // namespace eyas
