#pragma once

#include <string>

#include <dds/dds.h>

namespace eyas {

/// A topic whose samples are CDR already, with its preamble. A sample to write is a
/// `std::string_view`, and one to read into is a `std::string`. Returns a negative code on failure.
dds_entity_t create_raw_topic(dds_entity_t participant, const std::string& name,
                              const std::string& type_name);

}  // namespace eyas
