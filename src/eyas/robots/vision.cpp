#include "eyas/robots/vision.h"

#include <numeric>

#include "eyas/robots/robot.h"

namespace eyas {

void FineTuningOptions::describe(Options& options, const std::vector<std::string>& built_in) {
  options.add_choice("fine_tuning.labels", labels,
                     "A CSV file of labelled images to fit after simulation, if any", built_in);
  options.add("fine_tuning.steps", steps, "Gradient steps", {1, 1e6});
  options.add("fine_tuning.batch_size", batch_size, "Images in each", {1, 4096});
  options.add("fine_tuning.learning_rate", learning_rate, "At its peak", {1e-7, 1});
  options.add("fine_tuning.held_out", held_out,
              "The share of the images, from their end, that is scored and not fitted", {0, 0.9});
  options.add("fine_tuning.refit", refit, "After that, start again and fit them all");
  options.add("fine_tuning.rehearse", rehearse, "Train on as many simulated samples meanwhile");
  options.add("fine_tuning.from_scratch", from_scratch, "Forget what simulation taught");
}

std::vector<int64_t> LabelledImages::all_rows() const {
  std::vector<int64_t> rows(size());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

const Vision& vision_of(const Robot& robot) {
  if (robot.vision() == nullptr) throw InputError("this robot does not learn from labelled images");
  return *robot.vision();
}

}  // namespace eyas
