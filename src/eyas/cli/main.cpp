#include "eyas/cli/main.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include <CLI/CLI.hpp>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "eyas/cli/mpi_ranks.h"
#include "eyas/cli/progress_bars.h"
#include "eyas/cli/verbs.h"
#include "eyas/core/text.h"
#include "eyas/pipeline/follower.h"
#include "eyas/sim/threads.h"

namespace eyas {
namespace {

constexpr int status_failure = 1;
constexpr int status_bad_input = 2;

struct CommonFlags {
  std::string out;
  std::string seed;
  std::string device;
  std::vector<std::string> assignments;
  int threads = 0;
  bool json = false;
  bool trust = false;

  void add_to(CLI::App& command) {
    command.add_option("--out", out, "Where results go; it must be new or empty")->type_name("DIR");
    command.add_option("--seed", seed, "Of all that is random")->type_name("N");
    command.add_option("--threads", threads, "Default: every core")->check(CLI::Range(1, 4096));
    command.add_option("--set", assignments, "Override an option")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--device", device, "Where to train")->type_name("cpu|cuda");
    command.add_flag("--json", json, "Print the result as one JSON object");
    command.add_flag("--trust", trust,
                     "Let a recipe run commands and reach other machines, and a copied run read "
                     "outside its folder");
  }

  Settings settings() const {
    Settings settings;
    for (const std::string& assignment : assignments)
      settings.push_back(parse_setting(assignment, "--set"));
    if (!device.empty()) settings.push_back({"training.device", {device}, "--device"});
    if (!seed.empty()) settings.push_back({"seed", {seed}, "--seed"});
    return settings;
  }
};

void add_argument(CLI::App& command, const Argument& argument) {
  std::visit(
      [&]<class T>(T* target) {
        if constexpr (std::is_same_v<T, bool>) {
          command.add_flag(argument.name, *target, argument.help);
        } else {
          command.add_option(argument.name, *target, argument.help)
              ->required(!argument.name.starts_with('-'));
        }
      },
      argument.target);
}

/// Refuses the first word that `command` did not understand, naming the nearest that it would.
void refuse_extras(const CLI::App& command) {
  const std::vector<std::string> extras = command.remaining();
  if (extras.empty()) return;
  std::vector<std::string> names;
  if (extras[0].starts_with('-')) {
    for (const CLI::Option* option : command.get_options()) names.push_back(option->get_name());
  } else {
    for (const CLI::App* verb : command.get_subcommands({})) names.push_back(verb->get_name());
  }
  const std::string hint =
      names.empty() ? "" : "; did you mean '" + nearest_name(extras[0], names) + "'?";
  throw InputError("unexpected '" + extras[0] + "'" + hint);
}

int parse_and_run(int argc, char** argv, Registry robots) {
  CLI::App app("Teaches a small robot in simulation, and hands back a policy for the real one.",
               "eyas");
  app.set_version_flag("--version", "eyas " EYAS_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  CommonFlags flags;
  std::map<const CLI::App*, std::unique_ptr<Verb>> verbs;
  for (const auto make_verb : verb_makers) {
    auto verb = make_verb();
    CLI::App& command = *app.add_subcommand(verb->name(), verb->help());
    for (const Argument& argument : verb->arguments()) add_argument(command, argument);
    flags.add_to(command);
    verbs[&command] = std::move(verb);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : status_bad_input;
  }
  refuse_extras(app);
  if (app.get_subcommands().empty()) {
    std::cerr << app.help();
    return status_bad_input;
  }
  const CLI::App* command = app.get_subcommands().front();
  refuse_extras(*command);

  robots.host = {[](const std::string& text) { std::cerr << "eyas: " + text + '\n'; }, flags.trust};
  const ThreadLimit limit(flags.threads);
  const auto run = [&] {
    verbs.at(command)->run({robots, flags.out, flags.settings(), flags.json, make_progress_bars()});
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  };
  if (const auto ranks = join_mpi_ranks(); !ranks) {
    run();
  } else if (ranks->share().rank == 0) {
    lead(*ranks, run);
  } else {
    carry_out_orders(*ranks, robots);
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv, const Registry& robots) {
  // Work is shared out above these libraries, so they must not start threads of their own.
  for (const char* name : {"OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"})
    setenv(name, "1", 1);
#ifdef __GLIBC__
  // Or else each gradient step hands its memory back and faults it in again, a fifth of its time.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
  try {
    return parse_and_run(argc, argv, robots);
  } catch (const std::exception& error) {
    std::cerr << "eyas: " << error.what() << '\n';
    return dynamic_cast<const InputError*>(&error) != nullptr ? status_bad_input : status_failure;
  }
}

}  // namespace eyas
