#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace eyas {

/// Limits all of Eyas' parallel work to `count` threads while it lives; 0 means every core.
/// LibTorch, ONNX Runtime and BLAS run inside these threads and start none of their own.
class ThreadLimit {
 public:
  explicit ThreadLimit(int count);

 private:
  std::shared_ptr<void> control_;
};

int thread_count();

/// Calls `body` for each index in [0, count), in any order, and rethrows what it throws.
void parallel_for(int64_t count, const std::function<void(int64_t)>& body);

/// Runs `work` with all of its parallel loops in the calling thread, and in order.
void on_this_thread(const std::function<void()>& work);

}  // namespace eyas
