#include "eyas/identify/model_folder.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/core/error.h"
#include "eyas/io/folders.h"
#include "eyas/io/json.h"
#include "eyas/io/npz.h"

namespace eyas {
namespace {

constexpr int format_version = 1;
constexpr Index any_size = -1;

using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

bool lists_logs(const Setting& setting) { return setting.key == "train" || setting.key == "test"; }

/// Calls `visit(name, matrix, rows, columns)` for each array, in an order in which every shape
/// follows from the spec and from the arrays before it.
template <class Visit>
void for_each_array(StoredModel& stored, const Visit& visit) {
  ParameterBelief& belief = stored.belief;
  const Index free = belief.mean.size();
  visit("parameters/mean", belief.mean, free, 1);
  visit("parameters/covariance_factor", belief.covariance_factor, free, free);
  visit("parameters/prior_share", belief.prior_share, free, 1);

  const StateSpace& space = stored.spec.space;
  const MatrixXd inputs = MatrixXd::Zero(std::ssize(stored.spec.layout.inputs), 1);
  const Index features = step_features(space, VectorXd::Zero(space.size()), inputs).size();
  EYAS_ASSERT(stored.model.residual.has_value());
  auto& [scaling, processes] = *stored.model.residual;
  visit("intervals", stored.model.intervals, space.freedoms(), any_size);
  visit("scaling/feature_centre", scaling.feature_centre, features, 1);
  visit("scaling/feature_gain", scaling.feature_gain, features, 1);
  visit("scaling/residual_size", scaling.residual_size, space.freedoms(), 1);
  processes.resize(space.freedoms());
  for (size_t i = 0; i < processes.size(); ++i) {
    GaussianProcess& process = processes[i];
    const std::string prefix = fmt::format("process{}/", i);
    VectorXd logarithms = process.kernel.logarithms();
    visit(prefix + "kernel_logarithms", logarithms, features + 2, 1);
    process.kernel = Kernel::from_logarithms(stored.spec.gp.shape(), logarithms);
    visit(prefix + "inducing", process.inducing, any_size, features);
    const Index count = process.inducing.rows();
    visit(prefix + "prior_factor", process.prior_factor, count, count);
    visit(prefix + "posterior_factor", process.posterior_factor, count, count);
    visit(prefix + "weights", process.weights, count, 1);
  }
}

fs::path member(const fs::path& folder, const std::string& name) {
  fs::path path = folder / name;
  if (!fs::exists(path) || !lies_within(path, folder)) {
    throw InputError(fmt::format("{}: not a folder made by `eyas identify`: it holds no {}",
                                 folder.string(), name));
  }
  return path;
}

/// The priors that the fit had, which the robot's defaults may since have moved from.
std::vector<Parameter> stored_priors(const fs::path& path, const Json& json, const Spec& spec) {
  std::vector<Parameter> priors = spec.priors;
  for (Parameter& prior : priors) {
    const Json& entry = json.at(prior.name);
    prior = {
        prior.name, entry.at("value"), {entry.at("low"), entry.at("high")}, entry.at("spread")};
    if (!prior.bounds.contains(prior.value)) {
      throw InputError(fmt::format("{}: {} is outside its bounds", path.string(), prior.name));
    }
  }
  return priors;
}

StoredModel read_description(const fs::path& path, const FindEquations& find) try {
  const Json json = read_json(path);
  if (json.at("format") != format_version) {
    throw InputError(fmt::format("{}: the model has version {}, but this program reads {}",
                                 path.string(), json.at("format").dump(), format_version));
  }
  Settings settings;
  for (const Json& entry : json.at("spec")) {
    settings.push_back({entry.at("key"), entry.at("values"), path.string()});
  }
  std::erase_if(settings, lists_logs);
  const Spec spec = make_spec(path.string(), settings, find);
  const double trust = json.at("trust");
  if (trust < 0 || trust > 1) throw InputError(path.string() + ": trust must be from 0 to 1");
  return {spec, ParameterBelief::from_priors(stored_priors(path, json.at("priors"), spec)),
          Model{spec.space, Physics(spec.space), Residual{}, trust},
          json.at("physics").get<bool>() && spec.equations};
} catch (const Json::exception& error) {
  throw InputError(fmt::format("{}: not a whole model: {}", path.string(), error.what()));
}

}  // namespace

VectorXd StoredModel::typical_inputs() const {
  EYAS_ASSERT(model.residual.has_value());
  const Index count = std::ssize(spec.layout.inputs);
  return model.residual->scaling.feature_centre.tail(2 * count).head(count);
}

bool StoredModel::input_ever_changed(Index input) const {
  EYAS_ASSERT(model.residual.has_value());
  return model.residual->scaling.feature_gain.tail(std::ssize(spec.layout.inputs))[input] != 0;
}

Vector3d StoredModel::residual_acceleration_world(const BodyState& body,
                                                  const VectorXd& inputs) const {
  if (!model.residual || model.trust == 0) return Vector3d::Zero();
  const MatrixXd features = step_features(spec.space, body.vector(), inputs).transpose();
  const VectorXd offset = model.trust * model.residual->predict(features).offsets.transpose();
  const BodyState shifted = BodyState::from(spec.space.shifted(body.vector(), offset).data());
  return (shifted.velocity_world() - body.velocity_world()) / spec.step_s;
}

void save_model(const fs::path& folder, const StoredModel& stored) {
  Arrays arrays;
  StoredModel copy = stored;
  for_each_array(copy, [&](const std::string& name, const MatrixView& matrix, Index, Index) {
    arrays[name] =
        Array::copy_of({Dtype::float64, {matrix.rows(), matrix.cols()}}, RowMajor(matrix).data());
  });
  write_npz(folder / "model.npz", arrays);

  Json json{{"format", format_version},
            {"trust", stored.model.trust},
            {"physics", stored.has_physics},
            {"priors", Json::object()}};
  for (const Setting& setting : stored.spec.settings) {
    if (lists_logs(setting)) continue;
    json["spec"].push_back({{"key", setting.key}, {"values", setting.values}});
  }
  for (const auto& [name, value, bounds, spread] : stored.belief.priors) {
    json["priors"][name] = {
        {"value", value}, {"spread", spread}, {"low", bounds.low}, {"high", bounds.high}};
  }
  write_file(folder / "model.json", format_json(json));
}

StoredModel load_model(const fs::path& folder, const FindEquations& find) {
  StoredModel stored = read_description(member(folder, "model.json"), find);
  const fs::path path = member(folder, "model.npz");
  const Arrays arrays = read_npz(path);
  for_each_array(stored, [&](const std::string& name, auto& matrix, Index rows, Index columns) {
    const auto require = [&](bool condition) {
      if (condition) return;
      throw InputError(
          fmt::format("{}: '{}' is missing, damaged or from another model", path.string(), name));
    };
    require(arrays.contains(name));
    const Array& array = arrays.at(name);
    const Shape& shape = array.shape();
    require(array.dtype() == Dtype::float64 && shape.size() == 2);
    require((rows == any_size || shape[0] == rows) && (columns == any_size || shape[1] == columns));
    matrix = MatrixXd(RowMajor::Map(array.data<double>(), shape[0], shape[1]));
    require(name == "intervals" || matrix.allFinite());
  });
  if (stored.has_physics) {
    stored.model.physics = {*stored.spec.equations, stored.belief.estimates()};
  }
  return stored;
}

}  // namespace eyas
