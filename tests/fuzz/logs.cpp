#include "eyas/io/logs/log.h"
#include "fuzz/fuzzer.h"
#include "io/log_samples.h"

namespace eyas::fuzz {
namespace {

/// `a[0].b[0]` for `a[].b[3]`.
std::string first_element(std::string field) {
  for (size_t at = 0; (at = field.find('[', at)) != std::string::npos; ++at) {
    field.replace(at + 1, field.find(']', at) - at - 1, "0");
  }
  return field;
}

}  // namespace

std::vector<std::string> seeds() {
  const std::string nested =
      "Header header\nPart[] parts\nfloat32[3] v\nstring[2] names\nduration d\nint8 A = 1\n"
      "===\nMSG: demo/Part\nuint8[] data\nbool b";
  return {samples::ros1_bag(3),
          samples::ros1_bag("/a", "demo/A", nested, {std::string(64, '\0')}),
          samples::mcap(3),
          samples::ulog(3),
          "t,x,name\n1800000000.5,2,a\n1800000000.6,1e-3,\"b \"\"c\"\"\"\n,nan,\n",
          "\xEF\xBB\xBFtitle\r\n\r\nx;Time (ms)\r\n1,500;1800000000000,25\r\nTRUE;#N/A\r\n",
          "# note\n%time\tx\n1800000000000000001\t1.234\n"};
}

void consume(std::string_view bytes) {
  const fs::path path = as_file(bytes, "log");
  constexpr size_t most_fields = 24;
  std::vector<SeriesRequest> requests;
  for (TopicSummary& topic : summarise_log(path).topics) {
    topic.fields.resize(std::min(topic.fields.size(), most_fields));
    for (std::string& field : topic.fields) field = first_element(field);
    requests.push_back({topic.name, topic.fields});
  }
  read_series(path, requests);
}

}  // namespace eyas::fuzz
