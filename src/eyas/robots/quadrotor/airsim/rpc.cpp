#include "eyas/robots/quadrotor/airsim/rpc.h"

#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/signal_set.hpp>
#include <asio/write.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/core/error.h"
#include "eyas/core/time.h"
#include "eyas/robots/quadrotor/airsim/inbox.h"

namespace eyas::quadrotor {
namespace {

using asio::ip::tcp;

enum Kind { request, response };

asio::mutable_buffer room_in(Inbox& inbox) {
  const std::span<char> room = inbox.room();
  return {room.data(), room.size()};
}

/// Lives for as long as it is reading or writing.
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(tcp::socket socket, const RpcService& service)
      : socket_(std::move(socket)), service_(service) {}

  /// Takes the next request only once all answers are sent, so a client that does not read them
  /// costs nothing.
  void carry_on() try {
    while (sending_.empty() && !reading_) {
      if (const std::optional<Json> message = inbox_.next()) {
        answer(*message);
        continue;
      }
      socket_.async_read_some(room_in(inbox_),
                              [self = shared_from_this()](auto error, size_t count) {
                                self->reading_ = false;
                                self->inbox_.filled(count);
                                if (!error) self->carry_on();
                              });
      reading_ = true;
    }
  } catch (const std::exception& error) {
    service_.say(fmt::format("closed a connection for a bad request: {}", error.what()));
    socket_.close();
  }

 private:
  void answer(const Json& message) {
    if (!message.is_array() || message.size() != 4 || message[0] != request ||
        !message[1].is_number_unsigned() || !message[2].is_string() || !message[3].is_array()) {
      throw std::runtime_error("it is not msgpack-RPC");
    }
    const Json& id = message[1];
    try {
      service_.call(message[2], message[3], [session = weak_from_this(), id](const Json& result) {
        if (const auto self = session.lock()) self->send({response, id, nullptr, result});
      });
    } catch (const std::exception& error) {
      send({response, id, message[2].get<std::string>() + ": " + error.what(), nullptr});
    }
  }

  void send(const Json& message) {
    Json::to_msgpack(message, waiting_);
    if (sending_.empty()) flush();
  }

  void flush() {
    sending_ = std::exchange(waiting_, {});
    asio::async_write(socket_, asio::buffer(sending_),
                      [self = shared_from_this()](auto error, size_t) {
                        if (error) return;
                        self->sending_.clear();
                        self->waiting_.empty() ? self->carry_on() : self->flush();
                      });
  }

  tcp::socket socket_;
  const RpcService& service_;
  Inbox inbox_{1 << 20, 1 << 14};
  std::string sending_, waiting_;
  bool reading_ = false;
};

}  // namespace

void serve_rpc(const std::string& host, int port, const RpcService& service) {
  asio::io_context io;
  tcp::acceptor acceptor(io);
  try {
    acceptor = tcp::acceptor(io, {asio::ip::make_address(host), uint16_t(port)});
  } catch (const std::system_error& error) {
    throw InputError(
        fmt::format("cannot listen on {}, port {}: {}", host, port, error.code().message()));
  }
  asio::signal_set signals(io, SIGINT, SIGTERM);
  signals.async_wait([&](auto, int) { io.stop(); });
  service.say(fmt::format("listening on {}, port {}", host, acceptor.local_endpoint().port()));

  const std::function<void()> accept = [&] {
    acceptor.async_accept([&](std::error_code error, tcp::socket socket) {
      if (!error) error = socket.set_option(tcp::no_delay(true), error);
      if (!error) std::make_shared<Session>(std::move(socket), service)->carry_on();
      accept();
    });
  };
  accept();
  while (!io.stopped()) {
    io.run_one_for(std::chrono::milliseconds(4));
    service.idle();
  }
}

struct RpcClient::Connection {
  std::string name;
  std::chrono::nanoseconds timeout;
  asio::io_context io;
  tcp::socket socket{io};
  Inbox inbox{64 << 20, 8 << 20};
  uint32_t last_id = 0;

  /// Gives `begin` a handler for its operation, and waits for that. Returns what that was given.
  template <class Result, class Begin>
  Result await(const Begin& begin) {
    std::error_code failure;
    Result outcome{};
    begin([&](std::error_code error, const Result& result) {
      failure = error;
      outcome = result;
    });
    io.restart();
    io.run_for(timeout);
    if (!io.stopped()) {
      socket.close();
      io.run();
      failure = asio::error::timed_out;
    }
    if (failure) throw std::system_error(failure, name);
    return outcome;
  }
};

RpcClient::RpcClient(const std::string& host, int port, double timeout_s)
    : connection_(new Connection{fmt::format("AirSim at {}, port {}", host, port),
                                 std::chrono::nanoseconds(to_nanoseconds(timeout_s))}) {
  Connection& link = *connection_;
  try {
    const auto places = tcp::resolver(link.io).resolve(host, std::to_string(port));
    link.await<tcp::endpoint>([&](auto done) { asio::async_connect(link.socket, places, done); });
    link.socket.set_option(tcp::no_delay(true));
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("cannot reach {}: {}", link.name, error.code().message()));
  }
}

RpcClient::~RpcClient() = default;

void RpcClient::send(const std::string& method, const Json& arguments) {
  Connection& link = *connection_;
  std::string bytes;
  Json::to_msgpack(Json{request, ++link.last_id, method, arguments}, bytes);
  link.await<size_t>([&](auto done) { asio::async_write(link.socket, asio::buffer(bytes), done); });
}

Json RpcClient::call(const std::string& method, const Json& arguments) {
  send(method, arguments);
  for (Connection& link = *connection_;;) {
    while (std::optional<Json> message = link.inbox.next()) {
      if (message->at(1) != link.last_id) continue;
      const Json& error = message->at(2);
      if (error.is_null()) return std::move(message->at(3));
      throw RpcRefusal(fmt::format("{} refused {}: {}", link.name, method, format_json(error)));
    }
    link.inbox.filled(link.await<size_t>(
        [&](auto done) { link.socket.async_read_some(room_in(link.inbox), done); }));
  }
}

}  // namespace eyas::quadrotor
