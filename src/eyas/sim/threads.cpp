#include "eyas/sim/threads.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#ifdef EYAS_SANITIZE_THREADS
#include <sanitizer/tsan_interface.h>
#endif

namespace eyas {
namespace {

/// Tells the thread sanitizer of an order that TBB keeps, but that it cannot see.
struct Handover {
#ifdef EYAS_SANITIZE_THREADS
  void give() { __tsan_release(this); }
  void take() { __tsan_acquire(this); }
#else
  void give() {}
  void take() {}
#endif
};

}  // namespace

ThreadLimit::ThreadLimit(int count)
    : control_(std::make_shared<tbb::global_control>(
          tbb::global_control::max_allowed_parallelism,
          count > 0 ? count : tbb::info::default_concurrency())) {}

int thread_count() {
  return int(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

void parallel_for(int64_t count, const std::function<void(int64_t)>& body) {
  Handover fork;
  Handover join;
  fork.give();
  const auto task = [&](int64_t index) {
    fork.take();
    body(index);
    join.give();
  };
  // Bodies are long and uneven, so each is a task of its own.
  tbb::parallel_for(int64_t{0}, count, task, tbb::simple_partitioner());
  join.take();
}

void on_this_thread(const std::function<void()>& work) { tbb::task_arena(1).execute(work); }

}  // namespace eyas
