#include "bindings.h"
#include "eyas/sim/threads.h"

NB_MODULE(_native, module) {
  using namespace eyas;
  using namespace eyas::python;

  nb::set_leak_warnings(false);  // Or else any object that lives until the exit is reported.
  module.attr("version") = EYAS_VERSION;
  const nb::exception<InputError> input_error(module, "InputError", PyExc_ValueError);

  nb::class_<ThreadLimit>(module, "ThreadLimit").def(nb::init<int>());
  module.def("thread_count", thread_count);

  bind_stages(module);
  bind_episodes(module);
  bind_data(module);
}
