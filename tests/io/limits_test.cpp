#include <csignal>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <zlib.h>

#include "eyas/io/binary.h"
#include "eyas/io/colour_images.h"
#include "eyas/io/csv.h"
#include "eyas/io/images.h"
#include "eyas/io/isolated.h"
#include "eyas/io/json.h"
#include "eyas/io/logs/log.h"
#include "eyas/io/maps/map.h"
#include "eyas/io/npz.h"
#include "eyas/io/yaml.h"
#include "io/log_samples.h"
#include "support/support.h"

namespace eyas {
namespace {

using samples::bytes;
using samples::counted;

std::string repeated(std::string_view part, size_t count) {
  std::string text;
  while (count-- > 0) text += part;
  return text;
}

/// As `refusal`, under a cap of 2 s and 512 MB.
std::string capped_refusal(const std::function<void()>& action) {
  return refusal([&] {
    IsolatedReader([&](const IsolatedReader::Outlet& outlet) {
      action();
      outlet.send<char>({});
    }).receive<char>();
  });
}

template <class Read>
std::string refusal_of(const Read& read, const std::string& name, const std::string& contents) {
  const Scratch scratch;
  const fs::path path = scratch.write(name, contents);
  return capped_refusal([&] { read(path); });
}

TEST(IsolatedReader, ReportsACrashAndAnEndlessLoop) {
  EXPECT_EQ(capped_refusal([] {}), "accepted");
  EXPECT_THAT(capped_refusal([] { std::raise(SIGSEGV); }), HasSubstr("crashed"));
  const auto spin = [] {
    for (const volatile bool forever = true; forever;) continue;
  };
  EXPECT_THAT(capped_refusal(spin), HasSubstr("takes longer"));
}

TEST(Limits, OfYaml) {
  const auto read = [](const fs::path& path) {
    const YamlFile file(path);
    file.settings(file.root());
  };
  std::string laughs = "a0: &a0 [1]\n";
  for (int i = 1; i < 40; ++i) laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  for (const auto& [text, cause] : std::vector<std::array<std::string, 2>>{
           {"a: " + repeated("[", 4'000'000), "limit of 2000000 values"},
           {"a: " + repeated("[", 10'000), "nested too deeply"},
           {"a: " + repeated("{a: ", 20) + repeated("}", 20), "nested too deeply"},
           {"a: &a " + repeated("x", 100'000) + "\nb: [" + repeated("*a,", 1000) + "]", "aliases"},
           {laughs, "aliases"},
           {"a: " + repeated("x", 17 << 20), "over the limit"}}) {
    EXPECT_THAT(refusal_of(read, "a.yaml", text), AllOf(HasSubstr("a.yaml"), HasSubstr(cause)));
  }
  EXPECT_EQ(refusal_of(read, "a.yaml", "a: &a {b: [1, 2]}\nc: *a"), "accepted");
  EXPECT_THAT(capped_refusal([] {
                int size = 0;
                Options options;
                for (int i = 0; i < 100; ++i) options.add(fmt::format("size{}", i), size, "");
                options.apply({repeated("k", 4'000'000), {"1"}, "a.yaml"});
              }),
              HasSubstr("unknown option"));
}

TEST(Limits, OfJsonAndCsv) {
  EXPECT_THAT(refusal_of(read_json, "a.json", repeated("[", 1'000'000) + repeated("]", 1'000'000)),
              HasSubstr("a.json: nested over 64"));
  std::string keys = "{";
  for (int i = 0; i < 200'000; ++i) keys += fmt::format("\"{}\":0,", i);
  EXPECT_THAT(refusal_of(read_json, "a.json", keys), HasSubstr("5000 keys"));
  const std::string text = "\"\\" + repeated("[:", 10'000);
  EXPECT_EQ(parse_json(Json(text).dump()), text);
  EXPECT_THAT(refusal_of(read_csv_header, "a.csv", repeated("a,b,", 500'000)),
              HasSubstr("more than 100000 columns"));
}

TEST(Limits, OfImages) {
  const auto chunk = [](const std::string& body) {
    const auto big_endian = [](uint32_t value) {
      return bytes(load<uint32_t>(bytes(value).data(), std::endian::big));
    };
    return big_endian(body.size() - 4) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
  };
  const std::string side{0, 1, 0, 0};
  const std::string png = "\x89PNG\r\n\x1a\n" +
                          chunk("IHDR" + side + side + std::string{16, 0, 0, 0, 0}) + chunk("IDAT");
  EXPECT_THAT(refusal_of(read_colour_image, "a.png", png), HasSubstr("limit of 8192"));
  EXPECT_THAT(refusal_of(read_depth_image, "a.png", png), HasSubstr("limit of 8192"));
  std::string jpeg = encode_jpeg(ColourImage::black(8, 8));
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\xF0\xF0\xF0\xF0");
  EXPECT_THAT(refusal_of(read_colour_image, "a.jpg", jpeg), HasSubstr("limit of 8192"));
}

TEST(Limits, OfNpz) {
  const Scratch scratch;
  write_npz(scratch / "a.npz", {{"a", Array(Dtype::uint8, {4'000'000})}});
  // Both of its headers now say that the entry is deflated, from 3 GB.
  std::string zip = read_file(scratch / "a.npz", 1 << 23);
  for (const size_t method : {size_t{8}, zip.rfind("PK\1\2") + 10}) {
    zip[method] = 8;
    zip.replace(method + 14, 4, bytes(3'000'000'000U));
  }
  EXPECT_THAT(refusal_of([](const fs::path& path) { read_npz(path); }, "a.npz", zip),
              HasSubstr("unpacks to over 2 GiB"));
}

TEST(Limits, OfLogs) {
  // A zstd frame of 16 MiB, in blocks that each repeat one byte.
  const std::string frame = bytes(0xFD2FB528U, '\0', '\x50') + repeated(bytes(0x100002U), 128);
  const std::string chunk =
      std::string(28, '\0') + counted("zstd") + bytes(uint64_t(frame.size())) + frame;
  const std::string mcap =
      "\x89MCAP0\r\n" + repeated(bytes('\6', uint64_t(chunk.size())) + chunk, 200);
  EXPECT_THAT(refusal_of(summarise_log, "a.mcap", mcap), HasSubstr("expands to over 1 GiB"));

  std::string doubling = "T0 " + repeated("a", 100'000);
  for (int i = 0; i < 14; ++i)
    doubling += fmt::format("\nMSG: demo/T{0}\nT{1} a\nT{1} b", i, i + 1);
  const auto read = [](const fs::path& path) { read_series(path, {{"odom"}}); };
  EXPECT_THAT(refusal_of(read, "a.bag", samples::ros1_bag(1, doubling + "\nMSG: demo/T14\nbool c")),
              HasSubstr("names take over 16 MiB"));
}

/// A binary glTF file with one triangle, as its mesh 0.
std::string glb(const std::string& nodes) {
  std::string json = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36}],
      "nodes": [)" + nodes +
                     R"({"mesh": 0}]})";
  json.append(-json.size() % 4, ' ');
  return "glTF" + bytes(2U, uint32_t(json.size() + 64), uint32_t(json.size())) + "JSON" + json +
         bytes(36U, 0x4E4942U, 0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 1.F, 0.F);
}

TEST(Limits, OfMeshesThatAssimpBelieves) {
  const Scratch scratch;
  const auto outcome = [&](const std::string& contents) {
    return refusal([&] { read_map(scratch.write("a.glb", contents)); });
  };
  EXPECT_EQ(outcome(glb("")), "accepted");
  EXPECT_THAT(outcome(glb("").replace(12, 4, bytes(0xF0000000U))),
              HasSubstr("than its size can explain"));
  std::string chain;
  for (int i = 1; i < 100'000; ++i) chain += fmt::format(R"({{"children": [{}]}},)", i);
  EXPECT_THAT(outcome(glb(chain)), HasSubstr("a.glb: damaged"));
}

}  // namespace
}  // namespace eyas
