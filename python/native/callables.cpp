#include "callables.h"

namespace eyas::python {
namespace {

/// Follows the episodes that one function joins.
class Caller {
 public:
  explicit Caller(nb::handle function) : function_(function) {}

  void join(const Episode& episode) {
    episode_ = &episode;
    ++number_;
    step_ = 0;
  }

  /// Needs the GIL.
  template <class... More>
  nb::object call(const More&... more) {
    nb::dict state;
    const Trace& trace = episode_->trace();
    for (size_t i = 0; !trace.rows.empty() && i < trace.columns.size(); ++i) {
      state[trace.columns[i].c_str()] = trace.rows.back()[i];
    }
    return function_(copy_to_numpy(episode_->observation()), state, number_, step_++, more...);
  }

 private:
  nb::handle function_;
  const Episode* episode_ = nullptr;
  int64_t number_ = -1;
  int64_t step_ = 0;
};

class Gated final : public Strategy {
 public:
  Gated(std::shared_ptr<const Strategy> method, std::shared_ptr<Caller> gate)
      : method_(std::move(method)), gate_(std::move(gate)) {}

  bool needs_standing() const override { return true; }
  void teach(Step& step, Random& random) const override { method_->teach(step, random); }
  void select(Steps& episode) const override { method_->select(episode); }
  void reconcile(Steps& shard) const override { method_->reconcile(shard); }

  bool expert_flies(const Steps& so_far, Random& /*random*/) const override {
    const Step& step = so_far.back();
    const nb::gil_scoped_acquire gil;
    return nb::cast<bool>(gate_->call(to_numpy(Array::of(step.learner_action)),
                                      to_numpy(Array::of(step.label.action)), step.before.margin));
  }

 private:
  std::shared_ptr<const Strategy> method_;
  std::shared_ptr<Caller> gate_;
};

}  // namespace

Pilot callable_pilot(nb::handle decide) {
  const auto join = [caller = std::make_shared<Caller>(decide)](const Episode& episode) -> Decide {
    caller->join(episode);
    return [caller] {
      const nb::gil_scoped_acquire gil;
      const auto action = nb::cast<Floats>(caller->call());
      return Label{{action.data(), action.data() + action.size()}};
    };
  };
  return {join};
}

void install_gate(nb::handle gate, Crew& crew) {
  const auto caller = std::make_shared<Caller>(gate);
  crew.strategy = std::make_shared<Gated>(crew.strategy, caller);

  crew.expert.join = [caller, join = crew.expert.join](const Episode& episode) {
    caller->join(episode);
    return join(episode);
  };
}

}  // namespace eyas::python
