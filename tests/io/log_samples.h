#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// Small logs written byte by byte from the formats' specifications. Each has the topic `/odom`
/// (in ULog, `odom`), whose message `i` has `x = i / 4` and is stamped `i` seconds after `epoch_s`.
namespace eyas::samples {

constexpr uint32_t epoch_s = 1'800'000'000;

template <class... Numbers>
std::string bytes(Numbers... numbers) {
  std::string text;
  (text.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
  return text;
}

inline std::string counted(const std::string& text) { return bytes(uint32_t(text.size())) + text; }

/// As a recorder leaves it when the power goes: with no index, and its chunk still open.
inline std::string ros1_bag(const std::string& topic, const std::string& type,
                            const std::string& definition,
                            const std::vector<std::string>& messages) {
  const auto record = [](char op, const std::string& fields, const std::string& data) {
    return counted(counted(std::string("op=") + op) + fields) + counted(data);
  };
  const std::string connection = counted("conn=" + bytes(0U));
  std::string bag = "#ROSBAG V2.0\n" + record(3, counted("index_pos=" + bytes(uint64_t(0))), "");
  bag += record(5, counted("compression=none") + counted("size=" + bytes(0U)), "");
  bag +=
      record(7, connection + counted("topic=" + topic),
             counted("type=" + type) +
                 counted("message_definition=" + definition +
                         "\n===\nMSG: std_msgs/Header\nuint32 seq\ntime stamp\nstring frame_id"));
  for (uint32_t i = 0; i < messages.size(); ++i) {
    bag += record(2, connection + counted("time=" + bytes(epoch_s + i, 999U)), messages[i]);
  }
  return bag;
}

inline std::string ros1_bag(uint32_t count,
                            const std::string& definition = "Header header\nfloat64 x") {
  std::vector<std::string> messages(count);
  for (uint32_t i = 0; i < count; ++i) {
    messages[i] = bytes(i, epoch_s + i, 0U) + counted("map") + bytes(i / 4.0);
  }
  return ros1_bag("/odom", "demo/Odom", definition, messages);
}

/// A `geometry_msgs/PointStamped` in CDR.
inline std::string point_stamped(uint32_t i) {
  return bytes(0x100U, epoch_s + i, 0U) + counted(std::string("world\0", 6)) +
         std::string(6, '\0') + bytes(i / 4.0, 0.0, 0.0);
}

inline std::string mcap(uint32_t count) {
  const auto record = [](char op, const std::string& data) {
    return bytes(op, uint64_t(data.size())) + data;
  };
  std::string chunk =
      record(3, bytes(uint16_t(1)) + counted("demo/msg/Odom") + counted("ros2msg") +
                    counted("std_msgs/Header header\nint8 A = 1\nfloat64 x 0.5 # m"));
  chunk +=
      record(4, bytes(uint16_t(1), uint16_t(1)) + counted("/odom") + counted("cdr") + bytes(0U));
  for (uint32_t i = 0; i < count; ++i) {
    chunk += record(5, bytes(uint16_t(1), i, uint64_t(i), uint64_t(i)) + point_stamped(i));
  }
  const std::string magic = "\x89MCAP0\r\n";
  const uint64_t size = chunk.size();
  return magic + record(6, std::string(16, '\0') + bytes(size, 0U, 0U, size) + chunk) +
         record(2, std::string(20, '\0')) + magic;
}

inline std::string ulog(uint32_t count) {
  const auto record = [](char kind, const std::string& data) {
    return bytes(uint16_t(data.size()), kind) + data;
  };
  std::string log =
      "ULog\x01\x12\x35\x01" + bytes(uint64_t(0)) + record('B', std::string(40, '\0'));
  log += record('F', "odom:uint64_t timestamp;pair[2] pairs;float x;uint8_t[4] _padding0;");
  log += record('F', "pair:int16_t a;uint8_t[2] _padding0;");
  log += record('A', bytes(uint8_t(0), uint16_t(7)) + "odom");
  for (uint32_t i = 0; i < count; ++i) {
    log += record('D', bytes(uint16_t(7), uint64_t(epoch_s + i) * 1'000'000, 1, 2, float(i) / 4));
  }
  return log;
}

}  // namespace eyas::samples
