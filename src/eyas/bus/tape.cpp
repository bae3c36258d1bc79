#include "eyas/bus/tape.h"

namespace eyas {

Bus::Sink Tape::advertise(const Topic& topic) {
  topics_.push_back(topic);
  return [this, index = topics_.size() - 1](std::string_view bytes) {
    entries_.push_back({now, index, std::string(bytes)});
  };
}

void Tape::subscribe(const Topic& topic, Sink receive) {
  receivers_.emplace(topic.name, std::move(receive));
}

bool Tape::poll(double /*timeout_s*/) {
  for (; !entries_.empty(); entries_.pop_front()) {
    deliver(topics_[entries_.front().topic].name, entries_.front().bytes);
  }
  return true;
}

void Tape::deliver(const std::string& topic, std::string_view bytes) {
  for (auto [next, end] = receivers_.equal_range(topic); next != end; ++next) next->second(bytes);
}

}  // namespace eyas
