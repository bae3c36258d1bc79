#include "eyas/io/logs/playback.h"

#include <fmt/format.h>

#include "eyas/bus/messages.h"
#include "eyas/core/text.h"
#include "eyas/io/logs/messages.h"

namespace eyas {

Playback::Playback(fs::path path, Say say) : path_(std::move(path)), say_(std::move(say)) {
  const LogVisit visit = visit_messages(path_, [&](const Channel& channel) -> MessageHandler {
    if (channel.encoding != Encoding::ros1 && channel.encoding != Encoding::cdr) return nullptr;
    wire_ = channel.encoding == Encoding::cdr ? Wire::cdr : Wire::ros1;
    return [this, channel](Nanoseconds log_time, std::string_view message) {
      if (!has(channel.topic))
        topics_[channel.topic] = {channel.type, log_time, std::string(message)};
    };
  });
  std::ranges::for_each(visit.warnings, say_);
}

std::string Playback::find(const std::string& named, const std::string& option,
                           const std::string& type,
                           const std::function<bool(std::string_view)>& suits) const {
  std::vector<std::string> found;
  for (const auto& [name, first] : topics_) {
    if (first.type != ros2_name(type)) continue;
    if (name == named || name == '/' + named) return name;
    try {
      if (suits(first.bytes)) found.push_back(name);
    } catch (const InputError& error) {
      say_(fmt::format("{}: {} was passed over: {}", path_.string(), name, error.what()));
    }
  }
  if (named.empty() && found.size() <= 1) return join(found, "");
  throw InputError(fmt::format("{}: {} must name a topic of {}; it has {}", path_.string(), option,
                               type, found.empty() ? "none" : join(found, ", ")));
}

Nanoseconds Playback::lead_over_stamps(const std::string& topic) const {
  constexpr double longest_transit_s = 1;
  const First& first = topics_.at(topic);
  const Nanoseconds lead = first.log_time - decode<msg::Header>(wire_, first.bytes).stamp;
  if (std::abs(to_seconds(lead)) < longest_transit_s) return 0;
  say_(fmt::format("{}: its clock is {:.1f} s from the stamps of {}, so it is played by those",
                   path_.string(), to_seconds(lead), topic));
  return lead;
}

void Playback::play(Tape& tape, Nanoseconds lead, const std::function<void()>& step) const {
  constexpr Nanoseconds step_ns = 10'000'000;
  constexpr int most_steps = 600;  // By then any node has noticed a silence.
  std::optional<Nanoseconds> before;
  visit_messages(path_, [&](const Channel& channel) -> MessageHandler {
    if (tape.peers(channel.topic) == 0) return nullptr;
    return [&, topic = channel.topic](Nanoseconds log_time, std::string_view message) {
      const Nanoseconds time = log_time - lead;
      for (int i = 1; before && i <= most_steps && *before + i * step_ns < time; ++i) {
        tape.now = *before + i * step_ns;
        step();
      }
      before = tape.now = time;
      tape.deliver(topic, message);
      step();
      tape.poll(0);
    };
  });
}

}  // namespace eyas
