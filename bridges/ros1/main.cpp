// The bridge to ROS 1. It hands roscpp messages that are already bytes, so it needs no generated
// code, and none of the packages that define them.

#include <ros/callback_queue.h>
#include <ros/ros.h>

#include "program.h"

namespace {

struct Raw {
  std::string bytes;
};

}  // namespace

namespace ros {

/// The true name and sum are given to each publisher and subscriber.
struct AnyType {
  static const char* value() { return "*"; }
  static const char* value(const Raw& /*message*/) { return value(); }
};
template <>
struct message_traits::MD5Sum<Raw> : AnyType {};
template <>
struct message_traits::DataType<Raw> : AnyType {};

template <>
struct serialization::Serializer<Raw> {
  static void write(OStream& stream, const Raw& message) {
    std::memcpy(stream.advance(message.bytes.size()), message.bytes.data(), message.bytes.size());
  }
  static void read(IStream& stream, Raw& message) {
    message.bytes.assign(reinterpret_cast<const char*>(stream.getData()), stream.getLength());
  }
  // NOLINTNEXTLINE(readability-identifier-naming): roscpp's name.
  static uint32_t serializedLength(const Raw& message) { return message.bytes.size(); }
};

}  // namespace ros

namespace eyas {
namespace {

class Ros1Bus final : public Bus {
 public:
  Wire wire() const override { return Wire::ros1; }

  Sink advertise(const Topic& topic) override {
    // As with any simulator, nodes that start from now on take their time from it.
    if (topic.name == "/clock") ros::param::set("/use_sim_time", true);
    ros::AdvertiseOptions options(topic.name, queue_size, topic.schema.md5, topic.schema.name,
                                  topic.schema.definition);
    options.latch = topic.delivery == Delivery::latched;
    options.has_header = false;
    return
        [publisher = publishers_[topic.name] = node_.advertise(options)](std::string_view bytes) {
          if (ros::ok()) publisher.publish(Raw{std::string(bytes)});
        };
  }

  void subscribe(const Topic& topic, Sink receive) override {
    ros::SubscribeOptions options(topic.name, topic.delivery == Delivery::sensor ? 2 : queue_size,
                                  topic.schema.md5, topic.schema.name);
    options.helper = boost::make_shared<ros::SubscriptionCallbackHelperT<const Raw&>>(
        [receive = std::move(receive)](const Raw& message) { receive(message.bytes); });
    options.transport_hints.tcpNoDelay();
    subscribers_[topic.name] = node_.subscribe(options);
  }

  int peers(const std::string& topic) override {
    return int(publishers_[topic].getNumSubscribers() + subscribers_[topic].getNumPublishers());
  }

  bool poll(double timeout_s) override {
    ros::getGlobalCallbackQueue()->callAvailable(ros::WallDuration(timeout_s));
    return ros::ok();
  }

  void say(const std::string& text) override { ROS_INFO("%s", text.c_str()); }

 private:
  static constexpr uint32_t queue_size = 20;

  ros::NodeHandle node_;
  std::map<std::string, ros::Publisher> publishers_;
  std::map<std::string, ros::Subscriber> subscribers_;
};

}  // namespace
}  // namespace eyas

int main(int argc, char** argv) try {
  // A name of its own, since the master stops a node when another takes its name.
  ros::init(argc, argv, "eyas", ros::init_options::AnonymousName);
  return eyas::run_bridge(argc, argv, [] {
    auto bus = std::make_unique<eyas::Ros1Bus>();
    return eyas::Connection{std::move(bus), ros::Time::isSimTime()};
  });
} catch (const std::exception& error) {
  std::cerr << "eyas: " << error.what() << '\n';
  return 2;
}
