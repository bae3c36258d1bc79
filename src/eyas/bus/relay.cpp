#include "eyas/bus/relay.h"

#include <atomic>
#include <cerrno>
#include <cmath>
#include <future>
#include <mutex>

#include <poll.h>
#include <sys/socket.h>

namespace eyas {
namespace {

/// The two ends are built apart, so they may be of different releases.
constexpr std::string_view version = "eyas relay 1";

struct Head {
  uint32_t kind, number, size;
};

/// Calls `transfer` with the count that is done, until that is `size`.
template <class Transfer>
void transfer_all(size_t size, const Transfer& transfer) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = transfer(done);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) throw RelaySocket::Closed();
    done += count;
  }
}

void receive_all(int descriptor, char* bytes, size_t size) {
  transfer_all(size, [&](size_t done) { return recv(descriptor, bytes + done, size - done, 0); });
}

struct Declaration {
  std::string name;
  Schema schema;
  uint8_t delivery = 0;
  EYAS_FIELDS(name, schema, delivery)
};

std::string pack(const Topic& topic) {
  return encode(Wire::ros1, Declaration{topic.name, topic.schema, uint8_t(topic.delivery)});
}

Topic unpack(std::string_view bytes) {
  const auto declaration = decode<Declaration>(Wire::ros1, bytes);
  return {declaration.name, declaration.schema, Delivery(declaration.delivery)};
}

Wire await_hello(const RelaySocket& socket) {
  const RelaySocket::Frame frame = socket.receive();
  if (frame.bytes != version) throw InputError("the bridge to ROS is of another release of Eyas");
  return Wire(frame.number);
}

}  // namespace

void RelaySocket::send(Kind kind, size_t number, std::string_view bytes) const {
  const Head head{kind, uint32_t(number), uint32_t(bytes.size())};
  std::string frame(reinterpret_cast<const char*>(&head), sizeof head);
  frame += bytes;
  transfer_all(frame.size(), [&](size_t done) {
    return ::send(descriptor_, &frame[done], frame.size() - done, MSG_NOSIGNAL);
  });
}

RelaySocket::Frame RelaySocket::receive() const {
  Head head{};
  receive_all(descriptor_, reinterpret_cast<char*>(&head), sizeof head);
  Frame frame{uint8_t(head.kind), head.number, std::string(head.size, 0)};
  receive_all(descriptor_, frame.bytes.data(), head.size);
  return frame;
}

bool RelaySocket::is_readable(double timeout_s) const {
  pollfd wanted{descriptor_, POLLIN, 0};
  return ::poll(&wanted, 1, int(std::ceil(1e3 * std::max(0.0, timeout_s)))) > 0;
}

RelayBus::RelayBus(int descriptor, Say say)
    : socket_(descriptor), say_(std::move(say)), wire_(await_hello(socket_)) {}

Bus::Sink RelayBus::advertise(const Topic& topic) {
  socket_.send(RelaySocket::advertise, publishers_, pack(topic));
  peers(topic.name);  // Its answer shows that the topic is now there.
  return [socket = socket_, number = publishers_++](std::string_view bytes) {
    socket.send(RelaySocket::message, number, bytes);
  };
}

void RelayBus::subscribe(const Topic& topic, Sink receive) {
  socket_.send(RelaySocket::subscribe, receivers_.size(), pack(topic));
  receivers_.push_back(std::move(receive));
}

int RelayBus::peers(const std::string& topic) {
  socket_.send(RelaySocket::peers, 0, topic);
  for (;;) {
    RelaySocket::Frame frame = socket_.receive();
    if (frame.kind == RelaySocket::peers) return int(frame.number);
    early_.push_back(std::move(frame));
  }
}

bool RelayBus::poll(double timeout_s) {
  while (socket_.is_readable(early_.empty() ? timeout_s : 0)) early_.push_back(socket_.receive());
  for (; !early_.empty(); early_.pop_front()) {
    receivers_.at(early_.front().number)(early_.front().bytes);
  }
  return true;
}

void serve_relay(int descriptor, Bus& bus) {
  const RelaySocket socket(descriptor);
  std::mutex sending;
  const auto send = [&](RelaySocket::Kind kind, size_t number, std::string_view bytes) {
    const std::lock_guard lock(sending);
    socket.send(kind, number, bytes);
  };
  std::vector<Bus::Sink> publishers;
  const auto obey = [&](const RelaySocket::Frame& frame) {
    if (frame.kind == RelaySocket::message) {
      publishers.at(frame.number)(frame.bytes);
    } else if (frame.kind == RelaySocket::advertise) {
      publishers.push_back(bus.advertise(unpack(frame.bytes)));
    } else if (frame.kind == RelaySocket::subscribe) {
      bus.subscribe(unpack(frame.bytes), [&send, number = frame.number](std::string_view bytes) {
        send(RelaySocket::message, number, bytes);
      });
    } else {
      send(RelaySocket::peers, bus.peers(frame.bytes), {});
    }
  };

  // Whichever direction ends first, for whatever reason, ends the other.
  std::atomic<bool> open = true;
  const auto repeat = [&](const std::function<bool()>& step) {
    std::exception_ptr failure;
    try {
      while (open && step()) {
      }
    } catch (const RelaySocket::Closed&) {
      open = false;
    } catch (...) {
      failure = std::current_exception();
    }
    open = false;
    shutdown(descriptor, SHUT_RDWR);
    if (failure) std::rethrow_exception(failure);
  };
  send(RelaySocket::hello, size_t(bus.wire()), version);
  auto inward = std::async(std::launch::async, repeat, [&] { return bus.poll(0.1); });
  repeat([&] {
    obey(socket.receive());
    return true;
  });
  inward.get();
}

}  // namespace eyas
