#include "eyas/pipeline/checkpoint.h"

#include <utility>

#include "eyas/io/npz.h"

namespace eyas {
namespace {

constexpr int32_t checkpoint_format = 1;

const std::map<std::string, std::vector<double> History::*> history_columns{
    {"history.samples_seen", &History::samples_seen},
    {"history.training_loss", &History::training_loss},
    {"history.validation_loss", &History::validation_loss},
    {"history.steps_played", &History::steps_played},
    {"history.training_return", &History::training_return},
    {"history.cpu_s", &History::cpu_s},
    {"history.labels", &History::labels},
    {"history.success_rate", &History::success_rate}};

}  // namespace

Checkpoint Checkpoint::read(const fs::path& path) {
  Checkpoint checkpoint{.state = read_npz(path)};
  const auto take = [&](const std::string& name, Dtype dtype) {
    const auto entry = checkpoint.state.extract(name);
    if (!entry || entry.mapped().dtype() != dtype) {
      throw InputError(path.string() + ": not a checkpoint, since it lacks '" + name + "'");
    }
    return entry.mapped();
  };
  if (take("format", Dtype::int32).to_vector<int32_t>() != std::vector{checkpoint_format}) {
    throw InputError(path.string() + ": its format needs a newer Eyas");
  }
  const auto position = take("position", Dtype::int64).to_vector<int64_t>();
  if (position.size() != 2 || position[0] < 0 || position[1] < 0) {
    throw InputError(path.string() + ": its position is not a round and a step");
  }
  checkpoint.round = position[0];
  checkpoint.step = position[1];
  checkpoint.pretrained = take("pretrained", Dtype::uint8) == Array::of<uint8_t>({1});
  for (const double spent_s : take("cpu_s", Dtype::float64).to_vector<double>())
    checkpoint.cpu_s += spent_s;
  for (const auto& [name, column] : history_columns) {
    checkpoint.history.*column = take(name, Dtype::float64).to_vector<double>();
  }
  return checkpoint;
}

void Checkpoint::count_cpu() {
  const std::clock_t now = std::clock();
  cpu_s += double(now - std::exchange(counted_to, now)) / CLOCKS_PER_SEC;
}

void Checkpoint::finish_round(int64_t samples, double success_rate) {
  count_cpu();
  history.labels.push_back(double(samples));
  history.success_rate.push_back(success_rate);
  history.cpu_s.push_back(cpu_s);
  ++round;
  step = 0;
}

void Checkpoint::write(const fs::path& path) const {
  Arrays arrays = state;
  arrays["format"] = Array::of<int32_t>({checkpoint_format});
  arrays["pretrained"] = Array::of<uint8_t>({pretrained});
  arrays["cpu_s"] = Array::of<double>({cpu_s});
  arrays["position"] = Array::of<int64_t>({round, step});
  for (const auto& [name, column] : history_columns) arrays[name] = Array::of(history.*column);
  write_npz(path, arrays);
}

}  // namespace eyas
