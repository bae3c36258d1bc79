// The bridge to ROS 2: Cyclone DDS, with ROS 2's names for topics and types.

#include <atomic>
#include <csignal>
#include <deque>
#include <iostream>

#include "eyas/core/options.h"
#include "eyas/core/time.h"
#include "program.h"
#include "ros2/raw_type.h"

namespace eyas {
namespace {

std::atomic<bool> stopping = false;

dds_return_t require(dds_return_t result, const std::string& what) {
  if (result < 0) throw std::runtime_error("DDS cannot " + what + ": " + dds_strretcode(result));
  return result;
}

dds_domainid_t domain_from_environment() {
  int domain = 0;
  Options options;
  options.add("ROS_DOMAIN_ID", domain, "", {0, 232});
  const char* text = std::getenv("ROS_DOMAIN_ID");
  if (text != nullptr && *text != 0) options.apply({"ROS_DOMAIN_ID", {text}, "the environment"});
  return domain;
}

using Qos = std::unique_ptr<dds_qos_t, decltype(&dds_delete_qos)>;

Qos qos_of(Delivery delivery) {
  Qos qos(dds_create_qos(), dds_delete_qos);
  const bool sensor = delivery == Delivery::sensor;
  const bool latched = delivery == Delivery::latched;
  // With a short history a writer drops its oldest sample, and never waits for a slow reader.
  dds_qset_history(qos.get(), DDS_HISTORY_KEEP_LAST, latched ? 1 : sensor ? 5 : 10);
  dds_qset_reliability(qos.get(), sensor ? DDS_RELIABILITY_BEST_EFFORT : DDS_RELIABILITY_RELIABLE,
                       DDS_MSECS(5));
  if (latched) dds_qset_durability(qos.get(), DDS_DURABILITY_TRANSIENT_LOCAL);
  return qos;
}

class Ros2Bus final : public Bus {
 public:
  Ros2Bus()
      : participant_(require(dds_create_participant(domain_from_environment(), nullptr, nullptr),
                             "join its domain")),
        waitset_(require(dds_create_waitset(participant_), "wait")) {}
  ~Ros2Bus() override { dds_delete(participant_); }
  Ros2Bus(const Ros2Bus&) = delete;
  Ros2Bus& operator=(const Ros2Bus&) = delete;

  Wire wire() const override { return Wire::cdr; }

  Sink advertise(const Topic& topic) override {
    const dds_entity_t writer = writers_[topic.name] =
        require(dds_create_writer(participant_, open(topic), qos_of(topic.delivery).get(), nullptr),
                "publish " + topic.name);
    return [writer](std::string_view bytes) { dds_write(writer, &bytes); };
  }

  void subscribe(const Topic& topic, Sink receive) override {
    const dds_entity_t entity = readers_[topic.name] =
        require(dds_create_reader(participant_, open(topic), qos_of(topic.delivery).get(), nullptr),
                "subscribe to " + topic.name);
    Inbox& inbox = inboxes_.emplace_back(Inbox{entity, std::move(receive)});
    require(dds_waitset_attach(waitset_, dds_create_readcondition(entity, DDS_ANY_STATE),
                               reinterpret_cast<dds_attach_t>(&inbox)),
            "wait for " + topic.name);
  }

  int peers(const std::string& topic) override {
    const auto writer = writers_.find(topic);
    return writer != writers_.end() ? dds_get_matched_subscriptions(writer->second, nullptr, 0)
                                    : dds_get_matched_publications(readers_.at(topic), nullptr, 0);
  }

  bool poll(double timeout_s) override {
    std::array<dds_attach_t, 16> ready{};
    const size_t count = require(
        dds_waitset_wait(waitset_, ready.data(), ready.size(), to_nanoseconds(timeout_s)), "wait");
    for (size_t i = 0; i < std::min(count, ready.size()); ++i) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how Cyclone hands a pointer back.
      const Inbox& inbox = *reinterpret_cast<const Inbox*>(ready[i]);
      void* sample = &bytes_;
      dds_sample_info_t info;
      if (dds_take(inbox.reader, &sample, &info, 1, 1) == 1 && info.valid_data)
        inbox.receive(bytes_);
    }
    return !stopping;
  }

  void say(const std::string& text) override { std::cerr << "eyas: " << text << '\n'; }

 private:
  struct Inbox {
    dds_entity_t reader;
    Sink receive;
  };

  /// `/odom` is `rt/odom`, and `nav_msgs/Odometry` is `nav_msgs::msg::dds_::Odometry_`.
  dds_entity_t open(const Topic& topic) const {
    std::string type = topic.schema.name + '_';
    type.replace(type.find('/'), 1, "::msg::dds_::");
    const std::string name = (topic.name.rfind('/', 0) == 0 ? "rt" : "rt/") + topic.name;
    const dds_entity_t entity = create_raw_topic(participant_, name, type);
    if (entity < 0) throw InputError("DDS refuses the topic '" + topic.name + "'");
    return entity;
  }

  dds_entity_t participant_;
  dds_entity_t waitset_;
  std::map<std::string, dds_entity_t> writers_, readers_;
  std::deque<Inbox> inboxes_;
  std::string bytes_;
};

}  // namespace
}  // namespace eyas

int main(int argc, char** argv) {
  for (const int number : {SIGINT, SIGTERM})
    std::signal(number, [](int) { eyas::stopping = true; });
  return eyas::run_bridge(argc, argv,
                          [] { return eyas::Connection{std::make_unique<eyas::Ros2Bus>()}; });
}
