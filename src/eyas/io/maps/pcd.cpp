#include <map>

#include <fmt/format.h>
#include <liblzf/lzf.h>

#include "eyas/io/maps/clouds.h"
#include "eyas/io/maps/map_reader.h"

namespace eyas {
namespace {

constexpr size_t max_numbers_in_field = 100'000;

struct Field {
  Scalar scalar;
  size_t count;
  int axis;  ///< 0 to 2 for x, y and z, and otherwise -1.
};

struct Header {
  std::vector<Field> fields;
  size_t point_numbers = 0;
  size_t point_bytes = 0;
  size_t points = 0;
  bool organised = false;
  std::string_view encoding;
};

Scalar scalar_of(std::string_view type, std::string_view size) {
  using enum Scalar;
  static const std::map<std::string, Scalar> scalars{
      {"I1", i8},  {"U1", u8},  {"I2", i16}, {"U2", u16}, {"I4", i32},
      {"U4", u32}, {"I8", i64}, {"U8", u64}, {"F4", f32}, {"F8", f64}};
  const auto found = scalars.find(std::string(type).append(size));
  if (found != scalars.end()) return found->second;
  throw InputError(fmt::format("no number has TYPE {:?} and SIZE {:?}", type, size));
}

Header parse_header(MapReader& reader) {
  std::map<std::string_view, std::vector<std::string_view>> lines;
  while (!lines.contains("DATA")) {
    const std::vector<std::string_view> words = reader.header_line();
    lines[words[0]].assign(words.begin() + 1, words.end());
  }
  const auto word = [&](std::string_view key, size_t index = 0) {
    if (index < lines[key].size()) return lines[key][index];
    throw InputError(fmt::format("its header's {} line is missing or too short", key));
  };
  const auto count = [&](std::string_view key) {
    return reader.count(word(key), Geometry::max_points);
  };
  Header header{.encoding = word("DATA")};
  const size_t height = lines.contains("HEIGHT") ? count("HEIGHT") : 1;
  header.organised = height > 1;
  header.points = count("POINTS");
  if (lines.contains("WIDTH") && count("WIDTH") * height != header.points) {
    throw InputError("its header's POINTS is not WIDTH times HEIGHT");
  }
  const std::vector<std::string_view>& names = lines["FIELDS"];
  for (size_t i = 0; i < names.size(); ++i) {
    const Field field{
        scalar_of(word("TYPE", i), word("SIZE", i)),
        lines.contains("COUNT") ? reader.count(word("COUNT", i), max_numbers_in_field) : 1,
        axis_named(names[i])};
    header.fields.push_back(field);
    header.point_numbers += field.count;
    header.point_bytes += field.count * size_of(field.scalar);
  }
  for (int axis = 0; axis < 3; ++axis) {
    const auto field = std::ranges::find(header.fields, axis, &Field::axis);
    if (field == header.fields.end() || field->count != 1)
      throw InputError("its FIELDS lack x, y or z");
  }
  return header;
}

std::vector<Vector3d> read_rows(MapReader& reader, const Header& header) {
  reader.expect(header.points, header.point_numbers, header.point_bytes);
  std::vector<Vector3d> points(header.points);
  for (Vector3d& point : points) {
    for (const Field& field : header.fields) {
      for (size_t i = 0; i < field.count; ++i) {
        const double value = reader.next(field.scalar);
        if (field.axis >= 0) point[field.axis] = value;
      }
    }
  }
  return points;
}

/// Compressed data is stored field by field.
std::vector<Vector3d> read_compressed(MapReader& reader, const Header& header) {
  constexpr size_t max_lzf_ratio = 88;
  const auto packed_size = size_t(reader.next(Scalar::u32));
  const auto size = size_t(reader.next(Scalar::u32));
  if (packed_size > reader.rest().size()) {
    throw InputError(fmt::format("cut short: it has {} of {} compressed bytes",
                                 reader.rest().size(), packed_size));
  }
  if (size != header.points * header.point_bytes || size > packed_size * max_lzf_ratio) {
    throw InputError("damaged: the size of its compressed data disagrees with its header");
  }
  std::string bytes(size, '\0');
  if (size > 0 && lzf_decompress(&reader.rest().front(), packed_size, bytes.data(), size) != size) {
    throw InputError("damaged: its compressed data is corrupt");
  }
  std::vector<Vector3d> points(header.points);
  const char* column = bytes.data();
  for (const Field& field : header.fields) {
    const size_t stride = field.count * size_of(field.scalar);
    for (size_t i = 0; field.axis >= 0 && i < points.size(); ++i) {
      points[i][field.axis] = load_number(column + i * stride, field.scalar, std::endian::little);
    }
    column += points.size() * stride;
  }
  return points;
}

}  // namespace

Geometry parse_pcd(std::string_view bytes) {
  MapReader reader(bytes);
  const Header header = parse_header(reader);
  const bool compressed = header.encoding == "binary_compressed";
  if (compressed || header.encoding == "binary") {
    reader.begin_binary(std::endian::little);
  } else if (header.encoding != "ascii") {
    throw InputError("its DATA is not ascii, binary or binary_compressed");
  }
  Geometry cloud{compressed ? read_compressed(reader, header) : read_rows(reader, header)};
  cloud.may_be_optical = header.organised;
  return cloud;
}

}  // namespace eyas
