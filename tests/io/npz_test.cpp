#include "eyas/io/npz.h"

#include "io/array_samples.h"
#include "io/mutation.h"
#include "support/support.h"

namespace eyas {
namespace {

Arrays example() {
  Array image(Dtype::uint8, {2, 3, 5});
  image.data<uint8_t>()[29] = 7;
  return {{"image", image}, {"cost", Array::of<float>({1.5F, -2})}, {"none", Array()}};
}

TEST(Npz, ReadsBackAnyArraysAndSurvivesCorruption) {
  const Scratch scratch;
  int refused = 0;
  for (int index = 0; index < 100; ++index) {
    const Arrays arrays = samples::random_arrays(index);
    write_npz(scratch / "a.npz", arrays);
    const fs::path mutant =
        scratch.write("b.npz", mutated(read_file(scratch / "a.npz", 1 << 20), index));
    for (const Storage storage : {Storage::copied, Storage::mapped}) {
      EXPECT_EQ(read_npz(scratch / "a.npz", storage), arrays);
      refused += refusal([&] { read_npz(mutant, storage); }) != "accepted";
    }
  }
  EXPECT_GT(refused, 0);
}

TEST(Npz, RefusesSizesThatOverflow) {
  for (const std::string shape : {"4000000000000, 4000000000000, 0", "0, 99999999999999999999"}) {
    const std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (" + shape + ")}";
    const std::string npy = std::string("\x93NUMPY\1\0", 8) + char(header.size()) + '\0' + header;
    EXPECT_THAT(refusal([&] { parse_npy(npy); }), HasSubstr("its shape"));
  }
}

TEST(Npz, AgreesWithNumpyBothWays) {
  const Scratch scratch;
  write_npz(scratch / "ours.npz", example());
  const fs::path script = scratch.write("copy.py", R"(
import pathlib, numpy
here = pathlib.Path(__file__).parent
arrays = dict(numpy.load(here / "ours.npz"))
assert arrays["image"][1, 2, 4] == 7
numpy.savez(here / "plain.npz", **arrays)
numpy.savez_compressed(here / "compressed.npz", **arrays)
numpy.savez(here / "pickled.npz", a=numpy.array([{}]))
)");
  ASSERT_EQ(run_program({"python", script}).status, 0);
  EXPECT_EQ(read_npz(scratch / "plain.npz", Storage::mapped), example());
  EXPECT_EQ(read_npz(scratch / "compressed.npz", Storage::mapped), example());
  EXPECT_THAT(refusal([&] { read_npz(scratch / "pickled.npz"); }), HasSubstr("its type '|O'"));
}

TEST(Npz, RefusesADamagedFile) {
  const Scratch scratch;
  write_npz(scratch / "a.npz", {{"a", Array(Dtype::uint8, {1000})}});
  std::string bytes = read_file(scratch / "a.npz", 1 << 20);
  const fs::path cut = scratch.write("cut.npz", bytes.substr(0, 600));
  EXPECT_THAT(refusal([&] { read_npz(cut); }), HasSubstr("not a whole npz"));
  bytes[600] = 1;
  const fs::path flipped = scratch.write("flipped.npz", bytes);
  EXPECT_THAT(refusal([&] { read_npz(flipped); }), HasSubstr("damaged"));
}

}  // namespace
}  // namespace eyas
