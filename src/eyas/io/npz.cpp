#include "eyas/io/npz.h"

#include <bit>
#include <list>
#include <memory>
#include <optional>
#include <regex>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zip.h>

#include "eyas/io/binary.h"
#include "eyas/io/shapes.h"
#include "eyas/io/words.h"

namespace eyas {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view npy_magic{"\x93NUMPY\x01\x00", 8};
constexpr size_t npy_prefix_bytes = npy_magic.size() + sizeof(uint16_t);
constexpr uint64_t max_inflation = 1100;  // Deflate cannot shrink data further.
constexpr uint64_t max_growth_bytes = uint64_t{2} << 30U;

const std::map<std::string, Dtype> dtypes{{"|u1", Dtype::uint8},
                                          {"<i4", Dtype::int32},
                                          {"<i8", Dtype::int64},
                                          {"<f4", Dtype::float32},
                                          {"<f8", Dtype::float64}};

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

std::string zip_message(int code) {
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  std::string message = zip_error_strerror(&error);
  zip_error_fini(&error);
  return message;
}

std::string format_npy_header(const ArraySpec& spec) {
  const auto code =
      std::ranges::find(dtypes, spec.dtype, [](const auto& entry) { return entry.second; });
  std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", code->first,
                  fmt::join(spec.shape, ", "), spec.shape.size() == 1 ? "," : "");
  header.append(63 - (npy_prefix_bytes + header.size()) % 64, ' ').push_back('\n');
  return std::string(npy_magic) + char(header.size() % 256) + char(header.size() / 256) + header;
}

/// The array in the bytes of an npy file, as a view that keeps `owner` alive.
Array view_npy(std::string_view npy, const std::shared_ptr<const void>& owner) {
  constexpr size_t max_header_bytes = 1024;
  if (!npy.starts_with(npy_magic)) throw InputError("not a NumPy array of format 1.0");
  ByteReader reader(npy.substr(npy_magic.size()));
  const std::string header(reader.take(reader.read<uint16_t>()));
  static const std::regex layout(
      R"('descr': '([^']*)', 'fortran_order': (\w+), 'shape': \(([\d, ]*)\))");
  std::smatch match;
  if (header.size() > max_header_bytes || !std::regex_search(header, match, layout)) {
    throw InputError("its header is not that of a plain array");
  }
  if (!dtypes.contains(match[1])) {
    throw InputError(fmt::format("its type '{}' is not uint8, int32, int64, float32 or float64",
                                 match[1].str()));
  }
  if (match[2] != "False") throw InputError("in Fortran order; save numpy.ascontiguousarray of it");

  ArraySpec spec{dtypes.at(match[1]), {}};
  std::string sizes = match[3];
  std::ranges::replace(sizes, ',', ' ');
  std::string_view rest = sizes;
  for (std::string_view size; !(size = take_word(rest)).empty();) {
    spec.shape.push_back(parse_word<int64_t>(size).value_or(-1));
  }
  const std::string_view values = reader.rest();
  if (!fills(spec, values.size())) throw InputError("its size disagrees with its shape");
  return {spec, {owner, reinterpret_cast<std::byte*>(const_cast<char*>(values.data()))}};
}

Array copy_entry(zip_t* archive, const zip_stat_t& entry, size_t file_bytes) {
  if (entry.size / max_inflation > file_bytes) throw InputError("its size is impossible");
  // Asking for a byte more than there is makes libzip reach the end and verify the checksum.
  std::string npy(entry.size + 1, '\0');
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(archive, entry.index, 0), zip_fclose);
  if (!file || zip_fread(file.get(), npy.data(), npy.size()) != zip_int64_t(entry.size) ||
      zip_fread(file.get(), &npy.back(), 1) != 0) {
    throw InputError("damaged");
  }
  return parse_npy(std::string_view(npy).substr(0, entry.size));
}

/// Where the contents of `entry` start, if its local header stands at `offset`. libzip does not
/// tell, but writers lay entries end to end.
std::optional<size_t> contents_offset(std::string_view zip, size_t offset,
                                      const zip_stat_t& entry) {
  constexpr size_t header_bytes = 30;
  if (offset + header_bytes > zip.size() || !zip.substr(offset).starts_with("PK\3\4")) return {};
  const size_t name_bytes = load<uint16_t>(&zip[offset + 26]);
  const size_t start = offset + header_bytes + name_bytes + load<uint16_t>(&zip[offset + 28]);
  if (zip.substr(offset + header_bytes, name_bytes) != entry.name || start > zip.size()) return {};
  return start;
}

/// Refuses an archive that would unpack to too much, before any of it is unpacked.
std::vector<zip_stat_t> list_entries(zip_t* archive, const fs::path& path, size_t file_bytes) {
  std::vector<zip_stat_t> entries(zip_get_num_entries(archive, 0));
  uint64_t room = file_bytes + max_growth_bytes;
  for (size_t index = 0; index < entries.size(); ++index) {
    if (zip_stat_index(archive, index, 0, &entries[index]) != 0) {
      throw InputError(fmt::format("{}: {}", path.string(), zip_strerror(archive)));
    }
    if (entries[index].size > room) {
      throw InputError(path.string() +
                       ": it unpacks to over 2 GiB more than its size; save it with numpy.savez");
    }
    room -= entries[index].size;
  }
  return entries;
}

}  // namespace

Array parse_npy(std::string_view bytes) { return view_npy(bytes, nullptr).clone(); }

void write_npz(const fs::path& path, const Arrays& arrays) {
  write_atomically(path, [&](const fs::path& partial) {
    int code = 0;
    Archive archive(zip_open(partial.c_str(), ZIP_CREATE | ZIP_TRUNCATE, &code), zip_discard);
    const auto require = [&](bool succeeded) {
      if (succeeded) return;
      throw std::runtime_error(
          fmt::format("cannot write {}: {}", path.string(),
                      archive ? zip_strerror(archive.get()) : zip_message(code)));
    };
    require(archive != nullptr);
    std::list<std::string> headers;  // libzip reads them when the archive closes.
    for (const auto& [name, array] : arrays) {
      std::string& header = headers.emplace_back(format_npy_header(array.spec()));
      const std::array<zip_buffer_fragment_t, 2> parts{
          {{reinterpret_cast<zip_uint8_t*>(header.data()), header.size()},
           {reinterpret_cast<zip_uint8_t*>(const_cast<std::byte*>(array.bytes())),
            array.spec().byte_count()}}};
      zip_source_t* source = zip_source_buffer_fragment(archive.get(), parts.data(), 2, 0);
      const zip_int64_t index = zip_file_add(archive.get(), (name + ".npy").c_str(), source, 0);
      require(index >= 0);
      constexpr zip_uint16_t first_dos_date = 0x21;
      require(zip_set_file_compression(archive.get(), index, ZIP_CM_STORE, 0) == 0 &&
              zip_file_set_dostime(archive.get(), index, 0, first_dos_date, 0) == 0);
    }
    require(zip_close(archive.get()) == 0);
    std::ignore = archive.release();
  });
}

Arrays read_npz(const fs::path& path, Storage storage) {
  const auto file = std::make_shared<const MappedFile>(path);
  int code = 0;
  const Archive archive(zip_open(path.c_str(), ZIP_RDONLY, &code), zip_discard);
  if (!archive) {
    throw InputError(fmt::format("{}: not a whole npz file: {}", path.string(), zip_message(code)));
  }
  Arrays arrays;
  size_t next_header = 0;
  for (const zip_stat_t& entry : list_entries(archive.get(), path, file->text().size())) {
    std::string name = entry.name;
    if (name.ends_with(".npy")) name.resize(name.size() - 4);
    try {
      const auto start = contents_offset(file->text(), next_header, entry);
      if (start) next_header = std::min<size_t>(*start + entry.comp_size, file->text().size());
      arrays[name] = storage == Storage::mapped && start && entry.comp_method == ZIP_CM_STORE
                         ? view_npy(file->text().substr(*start, entry.size), file)
                         : copy_entry(archive.get(), entry, file->text().size());
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: array '{}': {}", path.string(), name, error.what()));
    }
  }
  return arrays;
}

}  // namespace eyas
