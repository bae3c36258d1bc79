#include "eyas/robots/quadrotor/figures/tuning.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/core/text.h"
#include "eyas/io/yaml.h"
#include "eyas/robots/quadrotor/tune.h"

namespace eyas::quadrotor {
namespace {

Gains rounded(Gains gains) {
  for (Vector3d* gain : {&gains.kx, &gains.kv, &gains.ki, &gains.kr, &gains.kom}) {
    for (double& value : *gain) value = parse_number(format_rounded(value)).value_or(value);
  }
  return gains;
}

Json plot_response(const StepResponse& response) {
  constexpr size_t stride = 4;
  Json data;
  for (const int axis : {0, 1, 2}) {
    Json& trace = data.emplace_back(Json{{"name", std::string(1, "xyz"[axis])},
                                         {"dx", stride * StepResponse::step_s},
                                         {"line", {{"color", series_colour(axis)}}}});
    for (size_t i = 0; i < response.positions_m.size(); i += stride)
      trace["y"].push_back(response.positions_m[i][axis]);
  }
  return {{"data", data}, {"layout", axes_layout("time (s)", "position (m)")}};
}

}  // namespace

Tuning tune_and_draw(const Airframe& airframe, const Gains& given, Page& page) {
  const Gains classical = ziegler_nichols(airframe, given);
  Gains refined = rounded(refine(airframe, classical));

  Tuning tuning;
  page.heading("A step to (3, 3, 3)");
  for (const auto& [name, gains] :
       {std::pair{"recipe", given}, {"ziegler_nichols", classical}, {"refined", refined}}) {
    const auto response = StepResponse::of(airframe, airframe, gains, {3, 3, 3});
    const bool settles =
        response.settling_s() < double(response.positions_m.size()) * StepResponse::step_s;
    const std::string verdict = fmt::format(
        "{}: overshoot {:.1f}%, {}", name, 100 * response.overshoot(),
        settles ? fmt::format("settles in {:.2f} s", response.settling_s()) : "does not settle");
    page.figure(verdict, plot_response(response), Page::Width::third);
    tuning.figures[std::string(name) + "_overshoot"] = response.overshoot();
    if (settles) tuning.figures[std::string(name) + "_settling_s"] = response.settling_s();
    tuning.yaml += "# " + verdict + '\n';
  }
  Options options;
  options.add_group("gains", refined);
  tuning.yaml += format_yaml(options);
  return tuning;
}

}  // namespace eyas::quadrotor
