#include <algorithm>
#include <mutex>

#include "bindings.h"
#include "eyas/learn/environments.h"
#include "eyas/pipeline/recipe.h"

namespace eyas::python {
namespace {

/// Environments that move without the GIL, and so need a lock of their own. Nothing but `reset`
/// may be called first.
class Batch {
 public:
  Batch(const Recipe& recipe, Purpose purpose, bool observed, bool traced, int64_t size)
      : robot_(recipe.robot()),
        task_(robot_.task()),
        first_{0, purpose, 0, observed, traced},
        size_(size) {}

  void reset(uint64_t seed) {
    const std::scoped_lock lock(mutex_);
    first_.seed = seed;
    consequences_ = nullptr;
    environments_ = std::make_unique<Environments>(task_, first_, size_);
  }

  /// The rewards and the statuses.
  std::pair<NumpyArray, NumpyArray> step(const Floats& actions) {
    Array rewards;
    Array statuses(Dtype::uint8, {size_});
    {
      const nb::gil_scoped_release release;
      const std::scoped_lock lock(mutex_);
      consequences_ = &environments_->step({actions.data(), actions.size()});
      rewards = Array::of(consequences_->rewards);
      std::ranges::transform(consequences_->statuses, statuses.data<uint8_t>(),
                             [](Status status) { return uint8_t(status); });
    }
    return {to_numpy(rewards), to_numpy(statuses)};
  }

  NumpyArray expert_actions() {
    Array actions;
    {
      const nb::gil_scoped_release release;
      const std::scoped_lock lock(mutex_);
      if (!expert_.join) expert_ = robot_.pilots().at(robot_.expert());
      if (expert_.observes && !first_.observed)
        throw InputError("the expert '" + robot_.expert() + "' needs sensors=True");
      actions = environments_->ask(expert_);
    }
    return to_numpy(actions);
  }

  NumpyArrays observations() {
    const std::scoped_lock lock(mutex_);
    return copy_to_numpy(environments_->observations());
  }

  /// How the episode in `row` ended in the latest step, and its last observation.
  std::pair<Outcome, NumpyArrays> ending(int64_t row) {
    const std::scoped_lock lock(mutex_);
    EYAS_ASSERT(consequences_ != nullptr);
    Arrays last;
    for (const auto& [name, rows] : consequences_->observations) {
      const ArraySpec spec = rows.row_spec();
      last[name] = Array::copy_of(spec, rows.bytes() + row * spec.byte_count());
    }
    return {environments_->stepped(row).outcome(), to_numpy(last)};
  }

  Trace trace(int64_t row) {
    const std::scoped_lock lock(mutex_);
    return environments_->stepped(row).trace();
  }

 private:
  const Robot& robot_;
  std::shared_ptr<const Task> task_;
  Pilot expert_;
  EpisodeSetup first_;
  int64_t size_;
  std::mutex mutex_;
  std::unique_ptr<Environments> environments_;
  const Consequences* consequences_ = nullptr;
};

}  // namespace

void bind_episodes(nb::module_& module) {
  nb::enum_<Purpose>(module, "Purpose")
      .value("training", Purpose::training)
      .value("validation", Purpose::validation)
      .value("evaluation", Purpose::evaluation);
  nb::enum_<Status>(module, "Status")
      .value("running", Status::running)
      .value("succeeded", Status::succeeded)
      .value("failed", Status::failed)
      .value("timed_out", Status::timed_out);
  nb::class_<Outcome>(module, "Outcome")
      .def_ro("name", &Outcome::name)
      .def_ro("figures", &Outcome::figures);
  nb::class_<Trace>(module, "Trace")
      .def_ro("columns", &Trace::columns)
      .def_ro("rows", &Trace::rows);
  // A task may refer to its robot, so the batch keeps the recipe alive.
  nb::class_<Batch>(module, "Batch")
      .def(nb::init<const Recipe&, Purpose, bool, bool, int64_t>(), nb::keep_alive<1, 2>())
      .def("reset", &Batch::reset, WithoutGil())
      .def("step", &Batch::step)
      .def("expert_actions", &Batch::expert_actions)
      .def("observations", &Batch::observations)
      .def("ending", &Batch::ending)
      .def("trace", &Batch::trace);
}

}  // namespace eyas::python
