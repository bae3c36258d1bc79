#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "eyas/core/say.h"
#include "eyas/identify/equations.h"
#include "eyas/learn/evaluate.h"
#include "eyas/learn/network.h"
#include "eyas/report/page.h"

namespace eyas {

class Bus;
class Modelling;
class Vision;

/// One setting in which pilots are compared.
struct Cell {
  std::string name;
  std::shared_ptr<const Task> task;
};

/// How each pilot did in a cell: the `policy`, the `expert` and the `baseline`.
struct CellResult {
  Cell cell;
  std::map<std::string, Score> scores;
};

/// What a report is drawn from. Episodes repeat exactly, so any of them can be played again.
struct Evidence {
  std::map<std::string, Pilot> pilots;
  std::vector<CellResult> results;
  uint64_t seed = 0;
  std::shared_ptr<const Policy> policy;
};

struct Tuning {
  std::string yaml;  ///< To paste into a recipe.
  std::map<std::string, double> figures;
};

/// What the program that uses a robot does for it, and allows it.
struct Host {
  Say say = say_nothing;
  bool trusts_recipe = false;

  /// Throws InputError unless the user lets the recipe do `deed`, such as run a command.
  void require_trust(const std::string& deed) const;
};

/// A robot's simulator, as `eyas serve` is asked to offer it.
struct Service {
  std::function<std::shared_ptr<Bus>()> connect;  ///< To ROS. If empty, it speaks AirSim's RPC.
  Settings settings;                              ///< Those of the group `serve`.
  uint64_t seed = 0;
  int64_t episodes = 0;
};

/// All that the pipeline knows of a robot. Its options are set first, then `prepare` is called,
/// and after that it is constant.
class Robot {
 public:
  virtual ~Robot() = default;

  /// Options in the group `onboard` are those that a trained policy depends on.
  virtual void describe(Options& options) = 0;

  /// Reads the files that the options name. Throws InputError.
  virtual void prepare() {}

  virtual std::shared_ptr<const Task> task() const = 0;
  virtual Network network() const = 0;

  /// What an expert's labels are collected on. By default that is the task itself.
  virtual std::shared_ptr<const Task> lessons() const { return task(); }

  /// The built-in pilots, and which of them teaches and which shows what doing nothing earns.
  virtual std::map<std::string, Pilot> pilots() const = 0;
  virtual std::string expert() const = 0;
  virtual std::string baseline() const = 0;

  /// By default there is one, of `task`.
  virtual std::vector<Cell> cells() const;
  virtual void draw(const Evidence& evidence, Page& page) const;

  /// Figures of the robot's own, as an object whose keys join those of `metrics.json`.
  virtual Json measure(const Evidence& evidence) const;

  /// The same for numbers that need the policy alone, which a study compares too.
  virtual Json examine(const Policy& policy, uint64_t seed) const;

  /// Null unless the robot learns from labelled images.
  virtual const Vision* vision() const { return nullptr; }

  /// Null unless the robot learns on an identified model of itself.
  virtual const Modelling* modelling() const { return nullptr; }

  /// Finds gains for its controller, and draws what they do. By default it has none, and throws.
  virtual Tuning tune(Page& page) const;

  /// Runs `policy` on recorded inputs. Returns a list of rows, each with the same keys.
  virtual Json predict(const Policy& policy, const std::vector<fs::path>& inputs,
                       const Settings& settings) const;

  /// Returns when it is done or interrupted, with a score if it judged episodes. By default these
  /// two throw.
  virtual std::optional<Score> serve(const Service& service) const;
  virtual void export_world(uint64_t seed, const fs::path& folder) const;

  Host host;  ///< The registry's.
};

/// The robots that a program knows.
class Registry {
 public:
  using MakeRobot = std::function<std::unique_ptr<Robot>()>;

  void add(const std::string& name, MakeRobot make) { robots_[name] = std::move(make); }

  std::vector<std::string> names() const;

  /// Throws InputError for an unknown name.
  std::unique_ptr<Robot> make(const std::string& name) const;

  /// Lets `eyas identify` fit a robot, which need not have a task.
  using MakeEquations = std::function<std::unique_ptr<Equations>()>;
  void add_equations(const std::string& name, MakeEquations make) {
    equations_[name] = std::move(make);
  }

  /// A `FindEquations`.
  std::unique_ptr<Equations> make_equations(const Setting& robot) const;

  Host host;

 private:
  std::map<std::string, MakeRobot> robots_;
  std::map<std::string, MakeEquations> equations_;
};

}  // namespace eyas
