#include <map>

#include <fmt/format.h>

#include "eyas/io/maps/clouds.h"
#include "eyas/io/maps/map_reader.h"

namespace eyas {
namespace {

struct Property {
  std::string_view name;
  Scalar scalar;
  std::optional<Scalar> length;  ///< The type of a list's length.
  int axis = axis_named(name);
};

struct Element {
  std::string_view name;
  size_t count;
  std::vector<Property> properties;
};

Scalar scalar_named(std::string_view name) {
  using enum Scalar;
  static const std::map<std::string_view, Scalar> scalars{
      {"char", i8},   {"int8", i8},     {"uchar", u8},   {"uint8", u8},
      {"short", i16}, {"int16", i16},   {"ushort", u16}, {"uint16", u16},
      {"int", i32},   {"int32", i32},   {"uint", u32},   {"uint32", u32},
      {"float", f32}, {"float32", f32}, {"double", f64}, {"float64", f64}};
  const auto found = scalars.find(name);
  if (found == scalars.end()) throw InputError(fmt::format("unknown type of property {:?}", name));
  return found->second;
}

std::vector<Element> parse_header(MapReader& reader) {
  if (reader.header_line()[0] != "ply") throw InputError("does not start as a PLY file does");
  std::vector<Element> elements;
  for (auto words = reader.header_line(); words[0] != "end_header"; words = reader.header_line()) {
    if (words[0] == "format" && words.size() == 3) {
      if (words[1] == "binary_little_endian") reader.begin_binary(std::endian::little);
      if (words[1] == "binary_big_endian") reader.begin_binary(std::endian::big);
    } else if (words[0] == "element" && words.size() == 3) {
      elements.push_back({words[1], reader.count(words[2], Geometry::max_points)});
    } else if (words[0] == "property" && words.size() == 3 && !elements.empty()) {
      elements.back().properties.push_back({words[2], scalar_named(words[1])});
    } else if (words[0] == "property" && words.size() == 5 && !elements.empty()) {
      elements.back().properties.push_back(
          {words[4], scalar_named(words[3]), scalar_named(words[2])});
    } else if (words[0] != "comment" && words[0] != "obj_info") {
      throw InputError(fmt::format("its header has a malformed {:?} line", words[0].substr(0, 40)));
    }
  }
  return elements;
}

uint32_t next_index(MapReader& reader, Scalar scalar) {
  const double value = reader.next(scalar);
  const bool in_range = value >= 0 && value <= UINT32_MAX;
  if (!in_range) throw InputError("damaged: a list has a bad length or index");
  return uint32_t(value);
}

void read_list(MapReader& reader, Scalar length_type, Scalar scalar, std::vector<Triangle>* faces) {
  Triangle fan{};
  for (uint32_t i = 0, length = next_index(reader, length_type); i < length; ++i) {
    if (!faces) {
      reader.next(scalar);
      continue;
    }
    fan = {i == 1 ? fan[2] : fan[0], fan[2], next_index(reader, scalar)};
    if (i >= 2) faces->push_back(fan);
  }
}

void read_element(MapReader& reader, const Element& element, Geometry& geometry) {
  size_t least_bytes = 0;
  for (const Property& property : element.properties) {
    least_bytes += size_of(property.length.value_or(property.scalar));
  }
  reader.expect(element.count, element.properties.size(), least_bytes);
  const bool is_vertex = element.name == "vertex";
  for (int axis = 0; is_vertex && axis < 3; ++axis) {
    if (std::ranges::count(element.properties, axis, &Property::axis) == 0) {
      throw InputError("its vertices lack x, y or z");
    }
  }
  if (is_vertex) geometry.points.reserve(element.count);
  for (size_t i = 0; i < element.count && least_bytes > 0; ++i) {
    Vector3d point = Vector3d::Zero();
    for (const Property& property : element.properties) {
      if (property.length) {
        const bool is_face = element.name == "face" && property.name.starts_with("vertex_ind");
        read_list(reader, *property.length, property.scalar,
                  is_face ? &geometry.triangles : nullptr);
      } else if (const double value = reader.next(property.scalar); property.axis >= 0) {
        point[property.axis] = value;
      }
    }
    if (is_vertex) geometry.points.push_back(point);
    Geometry::check_size(geometry.points.size(), geometry.triangles.size());
  }
}

}  // namespace

Geometry parse_ply(std::string_view bytes) {
  MapReader reader(bytes);
  Geometry geometry;
  for (const Element& element : parse_header(reader)) read_element(reader, element, geometry);
  for (const Triangle& triangle : geometry.triangles) {
    if (std::ranges::max(triangle) >= geometry.points.size()) {
      throw InputError(fmt::format("damaged: a face has vertex {}, of {}",
                                   std::ranges::max(triangle), geometry.points.size()));
    }
  }
  return geometry;
}

}  // namespace eyas
