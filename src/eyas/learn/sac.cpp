#include "eyas/learn/sac.h"

#include <algorithm>

#include "eyas/learn/batches.h"

namespace eyas {
namespace {

class Sac final : public Agent {
 public:
  Sac(const LearnerSetup& setup, const std::shared_ptr<SacNetworks>& networks)
      : Agent(setup, networks, setup.options.sac.environments),
        networks_(networks),
        sac_(setup.options.sac),
        capacity_(((std::min(sac_.capacity, options().steps) - 1) / sac_.environments + 1) *
                  int64_t{sac_.environments}),
        replay_(make_memory(capacity_)) {}

  void iterate() override {
    const int64_t row = steps_played() % capacity_;
    copy_rows(play(), 0, replay_, row, sac_.environments);
    if (steps_played() <= sac_.warm_up_steps) return;

    Random draws = random(1);
    std::vector<int64_t> rows(sac_.batch_size);
    for (int update = 0; update < sac_.updates; ++update) {
      std::ranges::generate(rows, [&] { return draws.below(filled()); });
      Parts batch = gather_parts(replay_, rows);
      for (Experience& part : batch) part = normaliser().apply(std::move(part));
      networks_->update(batch, draws.fork(update), trains_actor());
    }
  }

  Arrays state() const override {
    Arrays state = Agent::state();
    for (const auto& [name, array] : replay_) {
      state["replay." + name] = Array::copy_of(filled_part(array), array.bytes());
    }
    return state;
  }

  void restore(const Arrays& state) override {
    Agent::restore(state);
    for (const auto& [name, array] : replay_) {
      const Arrays kept{{name, stored(state, "replay." + name, filled_part(array))}};
      copy_rows(kept, 0, replay_, 0, filled());
    }
  }

 private:
  int64_t filled() const { return std::min(steps_played(), capacity_); }

  ArraySpec filled_part(const Array& array) const {
    return {array.dtype(), with_rows(filled(), array.row_spec().shape)};
  }

  std::shared_ptr<SacNetworks> networks_;
  SacOptions sac_;
  int64_t capacity_;  ///< A multiple of the environments, so that no step's rows wrap around.
  Experience replay_;
};

}  // namespace

std::unique_ptr<RewardLearner> make_sac(const LearnerSetup& setup,
                                        const std::shared_ptr<SacNetworks>& networks) {
  return std::make_unique<Sac>(setup, networks);
}

}  // namespace eyas
