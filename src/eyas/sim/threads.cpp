#include "eyas/sim/threads.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace eyas {

ThreadLimit::ThreadLimit(int count)
    : control_(std::make_shared<tbb::global_control>(
          tbb::global_control::max_allowed_parallelism,
          count > 0 ? count : tbb::info::default_concurrency())) {}

int thread_count() {
  return int(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
}

void parallel_for(int64_t count, const std::function<void(int64_t)>& body) {
  // Bodies are long and uneven, so each is a task of its own.
  tbb::parallel_for(int64_t{0}, count, body, tbb::simple_partitioner());
}

void on_this_thread(const std::function<void()>& work) { tbb::task_arena(1).execute(work); }

}  // namespace eyas
