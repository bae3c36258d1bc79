#include "eyas/identify/parameter_belief.h"

#include <algorithm>
#include <cmath>

namespace eyas {
namespace {

constexpr double unrevealed_share = 0.7;

bool is_free(const Parameter& prior) { return prior.spread > 0; }

double value_at(const Parameter& prior, double coordinate) {
  const double width = prior.bounds.high - prior.bounds.low;
  const double place = (prior.value - prior.bounds.low) / width;
  const double logit_spread = prior.spread / (width * place * (1 - place));
  const double odds_against = (1 - place) / place * std::exp(-logit_spread * coordinate);
  return prior.bounds.low + width / (1 + odds_against);
}

}  // namespace

ParameterBelief ParameterBelief::from_priors(std::vector<Parameter> priors) {
  const Index count = std::ranges::count_if(priors, is_free);
  return {std::move(priors), VectorXd::Zero(count), MatrixXd::Identity(count, count),
          VectorXd::Ones(count)};
}

std::vector<Parameter> ParameterBelief::at(const VectorView& coordinates) const {
  std::vector<Parameter> parameters = priors;
  Index next = 0;
  for (Parameter& parameter : parameters) {
    if (is_free(parameter)) parameter.value = value_at(parameter, coordinates[next++]);
  }
  return parameters;
}

std::vector<Parameter> ParameterBelief::estimates() const {
  const VectorXd spread = covariance_factor.rowwise().norm();
  const std::vector<Parameter> above = at(mean + spread);
  const std::vector<Parameter> below = at(mean - spread);
  std::vector<Parameter> parameters = at(mean);
  for (size_t i = 0; i < parameters.size(); ++i) {
    parameters[i].spread = (above[i].value - below[i].value) / 2;
  }
  return parameters;
}

std::vector<Parameter> ParameterBelief::draw(Random& random) const {
  VectorXd normal(mean.size());
  for (double& value : normal) value = random.normal();
  return at(mean + covariance_factor * normal);
}

std::vector<std::string> ParameterBelief::unrevealed() const {
  std::vector<std::string> names;
  Index next = 0;
  for (const Parameter& prior : priors) {
    if (is_free(prior) && prior_share[next++] > unrevealed_share) names.push_back(prior.name);
  }
  return names;
}

}  // namespace eyas
