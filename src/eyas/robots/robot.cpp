#include "eyas/robots/robot.h"

#include <nlohmann/json.hpp>

#include "eyas/core/text.h"
#include "eyas/robots/tracks.h"

namespace eyas {

std::vector<Cell> Robot::cells() const { return {{"task", task()}}; }

void Robot::draw(const Evidence& evidence, Page& page) const { draw_tracks(evidence, page); }

Json Robot::measure(const Evidence& /*evidence*/) const { return Json::object(); }

Json Robot::examine(const Policy& /*policy*/, uint64_t /*seed*/) const { return Json::object(); }

Tuning Robot::tune(Page& /*page*/) const { throw InputError("this robot has no gains to tune"); }

Json Robot::predict(const Policy& /*policy*/, const std::vector<fs::path>& /*inputs*/,
                    const Settings& /*settings*/) const {
  throw InputError("this robot's policies cannot be run on recordings");
}

std::optional<Score> Robot::serve(const Service& /*service*/) const {
  throw InputError("this robot's simulator cannot be served");
}

void Robot::export_world(uint64_t /*seed*/, const fs::path& /*folder*/) const {
  throw InputError("this robot's world cannot be exported");
}

void Host::require_trust(const std::string& deed) const {
  if (!trusts_recipe) throw InputError("the recipe would " + deed + ". Pass --trust to let it");
}

std::vector<std::string> Registry::names() const {
  std::vector<std::string> names;
  names.reserve(robots_.size());
  for (const auto& [name, make] : robots_) names.push_back(name);
  return names;
}

std::unique_ptr<Robot> Registry::make(const std::string& name) const {
  if (!robots_.contains(name)) {
    throw InputError("unknown robot '" + name + "'; the robots are " + join(names(), ", "));
  }
  std::unique_ptr<Robot> robot = robots_.at(name)();
  robot->host = host;
  return robot;
}

std::unique_ptr<Equations> Registry::make_equations(const Setting& robot) const {
  const std::string name = join(robot.values, ", ");
  if (equations_.contains(name)) return equations_.at(name)();
  std::string known;
  for (const auto& [other, make] : equations_) known += other + ", ";
  throw InputError(robot.origin + ": robot is '" + name + "', but must be " + known + "or none");
}

}  // namespace eyas
