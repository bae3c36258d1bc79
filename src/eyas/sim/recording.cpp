#include "eyas/sim/recording.h"

#include <cctype>

#include "eyas/io/logs/mcap_writer.h"

namespace eyas {

void write_recording(const fs::path& path, const Trace& trace) {
  if (trace.rows.empty()) throw InputError("this robot's episodes have no trace to record");
  Schema schema{"eyas_msgs/State"};
  for (std::string name : trace.columns) {
    // ROS 2 allows a field no other letters.
    for (char& letter : name)
      letter = std::isalnum(uint8_t(letter)) ? char(std::tolower(letter)) : '_';
    schema.definition += "float64 " + name + '\n';
  }
  Tape tape = trace.tape ? *trace.tape : Tape(Wire::cdr);
  const Bus::Sink publish = tape.advertise({"state", schema});
  for (const std::vector<double>& row : trace.rows) {
    Encoder encoder(tape.wire());
    for (const double value : row) encoder.put(value);
    tape.now = to_nanoseconds(row[0]);
    publish(encoder.finish());
  }
  write_mcap(path, tape);
}

}  // namespace eyas
