#pragma once

#include <functional>
#include <memory>

#include "eyas/core/say.h"
#include "eyas/io/json.h"

// msgpack-RPC over TCP, with its values as JSON.

namespace eyas::quadrotor {

/// Sends the result of one call, now or later.
using Reply = std::function<void(const Json& result)>;

struct RpcService {
  /// What it throws goes back to the caller as the call's error.
  std::function<void(const std::string& method, const Json& arguments, const Reply&)> call;
  std::function<void()> idle;  ///< Called every few milliseconds.
  Say say;
};

/// Serves any number of connections in this thread, until Ctrl-C or SIGTERM. A request that is
/// malformed or over 1 MB ends its connection. Throws InputError if the address cannot be used.
void serve_rpc(const std::string& host, int port, const RpcService& service);

/// The server answered a call with an error.
struct RpcRefusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class RpcClient {
 public:
  /// Throws InputError if nothing listens there.
  RpcClient(const std::string& host, int port, double timeout_s);
  ~RpcClient();
  RpcClient(const RpcClient&) = delete;
  RpcClient& operator=(const RpcClient&) = delete;

  /// Makes a call whose result does not matter, and does not wait for it.
  void send(const std::string& method, const Json& arguments);
  Json call(const std::string& method, const Json& arguments);

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace eyas::quadrotor
