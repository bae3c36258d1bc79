// Cyclone DDS lets a program say how its samples are stored, which is how its language bindings and
// ROS 2 itself use it. Here a sample is its bytes, and has no key.

#include "ros2/raw_type.h"

#include <cstring>
#include <string_view>

#include <dds/ddsi/ddsi_serdata.h>
#include <dds/ddsi/q_radmin.h>

namespace eyas {
namespace {

struct Sample : ddsi_serdata {
  std::string bytes;

  /// Cyclone reads in words of four bytes.
  Sample(const ddsi_sertype* type, ddsi_serdata_kind kind, size_t size)
      : ddsi_serdata(), bytes((std::max<size_t>(size, 4) + 3) / 4 * 4, 0) {
    ddsi_serdata_init(this, type, kind);
  }
};

const std::string& bytes_of(const ddsi_serdata* data) {
  return static_cast<const Sample*>(data)->bytes;
}

ddsi_serdata* from_fragments(const ddsi_sertype* type, ddsi_serdata_kind kind,
                             const nn_rdata* fragment, size_t size) {
  auto* sample = new Sample(type, kind, size);
  for (; fragment != nullptr; fragment = fragment->nextfrag) {
    const size_t end = std::min<size_t>(fragment->maxp1, size);
    if (end <= fragment->min) continue;
    std::memcpy(&sample->bytes[fragment->min],
                NN_RMSG_PAYLOADOFF(fragment->rmsg, NN_RDATA_PAYLOAD_OFF(fragment)),
                end - fragment->min);
  }
  return sample;
}

ddsi_serdata* from_pieces(const ddsi_sertype* type, ddsi_serdata_kind kind,
                          ddsrt_msg_iovlen_t count, const ddsrt_iovec_t* pieces, size_t size) {
  auto* sample = new Sample(type, kind, size);
  for (size_t i = 0, done = 0; i < size_t(count); ++i) {
    const std::string_view piece(static_cast<const char*>(pieces[i].iov_base), pieces[i].iov_len);
    done += piece.copy(&sample->bytes[done], size - done);
  }
  return sample;
}

ddsi_serdata* from_view(const ddsi_sertype* type, ddsi_serdata_kind kind, const void* view) {
  const auto& bytes = *static_cast<const std::string_view*>(view);
  auto* sample = new Sample(type, kind, bytes.size());
  bytes.copy(sample->bytes.data(), bytes.size());
  return sample;
}

ddsi_serdata_ops sample_operations() {
  ddsi_serdata_ops ops{};
  ops.eqkey = [](auto, auto) { return true; };
  ops.get_size = [](const ddsi_serdata* data) { return uint32_t(bytes_of(data).size()); };
  ops.from_ser = from_fragments;
  ops.from_ser_iov = from_pieces;
  ops.from_sample = from_view;
  ops.from_keyhash = [](auto type, auto) -> ddsi_serdata* { return new Sample(type, SDK_KEY, 0); };
  ops.to_ser = [](const ddsi_serdata* data, size_t offset, size_t size, void* out) {
    bytes_of(data).copy(static_cast<char*>(out), size, offset);
  };
  ops.to_ser_ref = [](const ddsi_serdata* data, size_t offset, size_t size, ddsrt_iovec_t* piece) {
    *piece = {const_cast<char*>(&bytes_of(data)[offset]), size};
    return ddsi_serdata_ref(data);
  };
  ops.to_ser_unref = [](ddsi_serdata* data, auto) { ddsi_serdata_unref(data); };
  ops.to_sample = [](const ddsi_serdata* data, void* text, auto, auto) {
    *static_cast<std::string*>(text) = bytes_of(data);
    return true;
  };
  ops.to_untyped = [](const ddsi_serdata* data) -> ddsi_serdata* {
    auto* key = new Sample(data->type, SDK_KEY, 0);
    key->type = nullptr;
    return key;
  };
  ops.untyped_to_sample = [](auto, auto, auto, auto, auto) { return true; };
  ops.free = [](ddsi_serdata* data) { delete static_cast<Sample*>(data); };
  ops.print = [](auto, auto, char* text, size_t) { return size_t(*text = 0); };
  ops.get_keyhash = [](auto, ddsi_keyhash* hash, bool) { *hash = {}; };
  return ops;
}

/// Samples are always the caller's own, so none is allocated here.
ddsi_sertype_ops type_operations() {
  ddsi_sertype_ops ops{};
  ops.version = ddsi_sertype_v0;
  ops.free = [](ddsi_sertype* type) {
    ddsi_sertype_fini(type);
    delete type;
  };
  ops.zero_samples = [](auto, auto, auto) {};
  ops.free_samples = [](auto, auto, auto, auto) {};
  ops.equal = [](auto, auto) { return true; };  // Cyclone has compared the names already.
  ops.hash = [](auto) { return uint32_t{0}; };
  return ops;
}

}  // namespace

dds_entity_t create_raw_topic(dds_entity_t participant, const std::string& name,
                              const std::string& type_name) {
  static const ddsi_serdata_ops sample_ops = sample_operations();
  static const ddsi_sertype_ops type_ops = type_operations();
  auto* type = new ddsi_sertype();
  ddsi_sertype_init_flags(type, type_name.c_str(), &type_ops, &sample_ops,
                          DDSI_SERTYPE_FLAG_TOPICKIND_NO_KEY);
  type->allowed_data_representation = DDS_DATA_REPRESENTATION_FLAG_XCDR1;
  return dds_create_topic_sertype(participant, name.c_str(), &type, nullptr, nullptr, nullptr);
}

}  // namespace eyas
