#include <numeric>

#include <nanobind/eigen/dense.h>

#include "bindings.h"
#include "eyas/identify/gp/likelihood.h"
#include "eyas/identify/residual.h"
#include "eyas/io/logs/log.h"

namespace eyas::python {
namespace {

/// A Gaussian process in the units of its data, which it scales as identification does.
class Regression {
 public:
  Regression(const MatrixXd& points, const VectorXd& targets,
             const std::vector<std::string>& assignments)
      : centre_(targets.mean()) {
    ResidualOptions options;
    for (const std::string& text : assignments) {
      Options::of(options).apply(parse_setting(text, "GaussianProcess"));
    }
    const Transitions data{points, targets.array() - centre_};
    scaling_ = Scaling::of(data);
    const MatrixXd scaled = scaling_.points(points);
    const VectorXd unit_targets = scaling_.targets(data, 0);

    std::vector<Index> rows(points.rows());
    std::iota(rows.begin(), rows.end(), 0);
    rows = thinned(rows, options.kernel_points);
    const Kernel kernel = fit_kernel(options.shape(), scaled(rows, Eigen::all), unit_targets(rows));
    process_ = Observations(kernel, scaled, unit_targets, options.inducing_points).posterior();
  }

  std::pair<VectorXd, VectorXd> predict(const MatrixXd& points) const {
    const auto [mean, variance] = process_.predict(scaling_.points(points));
    return {size() * mean.array() + centre_, size() * size() * variance};
  }

  VectorXd length_scales() const {
    return process_.kernel.length_scales.cwiseQuotient(scaling_.feature_gain);
  }
  double signal_variance() const { return size() * size() * process_.kernel.signal_variance; }
  double noise_variance() const { return size() * size() * process_.kernel.noise_variance; }

 private:
  double size() const { return scaling_.residual_size[0]; }

  double centre_;
  Scaling scaling_;
  GaussianProcess process_;
};

/// Takes over the values without copying them.
template <class T>
NumpyArray adopt(std::vector<T>& values) {
  const auto kept = std::make_shared<std::vector<T>>(std::move(values));
  return to_numpy(Array({dtype_of<T>(), {std::ssize(*kept)}},
                        {kept, reinterpret_cast<std::byte*>(kept->data())}));
}

std::tuple<NumpyArray, std::vector<NumpyArray>, std::vector<std::string>> read_topic(
    const fs::path& path, const std::string& topic, const std::vector<std::string>& fields) {
  LogSeries log;
  {
    const nb::gil_scoped_release release;
    log = read_series(path, {{topic, fields}});
  }
  std::vector<NumpyArray> columns;
  for (std::vector<double>& values : log.series[0].values) columns.push_back(adopt(values));
  return {adopt(log.series[0].times), columns, log.warnings};
}

}  // namespace

void bind_data(nb::module_& module) {
  nb::class_<Regression>(module, "Regression")
      .def(nb::init<const MatrixXd&, const VectorXd&, const std::vector<std::string>&>(),
           WithoutGil())
      .def("predict", &Regression::predict, WithoutGil())
      .def_prop_ro("length_scales", &Regression::length_scales, nb::rv_policy::move)
      .def_prop_ro("signal_variance", &Regression::signal_variance)
      .def_prop_ro("noise_variance", &Regression::noise_variance);

  nb::class_<TopicSummary>(module, "Topic")
      .def_ro("name", &TopicSummary::name)
      .def_ro("type", &TopicSummary::type)
      .def_ro("count", &TopicSummary::count)
      .def_ro("fields", &TopicSummary::fields);
  nb::class_<LogSummary>(module, "LogSummary")
      .def_ro("topics", &LogSummary::topics)
      .def_ro("warnings", &LogSummary::warnings);
  module.def("summarise_log", summarise_log, WithoutGil());
  module.def("read_topic", read_topic);
}

}  // namespace eyas::python
