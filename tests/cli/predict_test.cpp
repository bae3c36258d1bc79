#include "support/program.h"

namespace eyas {
namespace {

/// Writes one scene in millimetres and in metres, a blank frame, and their calibration.
void write_frames(const Scratch& scratch) {
  scratch.write("camera.yaml", "width: 80\nheight: 60\nK: [50, 0, 39.5, 0, 50, 29.5, 0, 0, 1]");
  const fs::path script = scratch.write("frames.py", R"(
import pathlib, struct, zlib, numpy
here = pathlib.Path(__file__).parent
mm = numpy.full((60, 80), 9000, ">u2")
mm[:, 30:46] = 2000
mm[::7, ::5] = 0
def chunk(body):
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in mm))
(here / "mm.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBxxxx", 80, 60, 16))
    + chunk(b"gAMA" + struct.pack(">I", 45455)) + chunk(b"IDAT" + rows) + chunk(b"IEND"))
numpy.save(here / "m.npy", numpy.where(mm > 0, mm / 1000, numpy.nan).astype("f4"))
numpy.save(here / "blank.npy", numpy.zeros((60, 80)))
numpy.save(here / "small.npy", numpy.ones((6, 8)))
)");
  ASSERT_EQ(run_program({"python", script}).status, 0);
}

TEST(Predict, GivesTheSameForMillimetresAndMetresAndBrakesForABlankFrame) {
  const Scratch scratch;
  write_frames(scratch);
  const auto last_row = [&](const char* image) {
    Json row = eyas_json({"predict", smoke_run(), scratch / image})["rows"].back();
    row.erase("image");
    return row;
  };
  const Json flown = last_row("mm.png");
  EXPECT_GT(flown["x"], 0.5);
  EXPECT_EQ(flown, last_row("m.npy"));
  const Json braked = last_row("blank.npy");
  EXPECT_EQ(braked["x"], 0);
  EXPECT_EQ(braked["status"], "braking: the depth image has no valid pixel");

  EXPECT_THAT(eyas_refusal({"predict", smoke_run(), scratch / "small.npy"}),
              HasSubstr("8 x 6 pixels, but"));
  const fs::path cut =
      scratch.write("cut.png", MappedFile(scratch / "mm.png").text().substr(0, 90));
  EXPECT_THAT(eyas_refusal({"predict", smoke_run(), cut}),
              HasSubstr("cut.png: not a readable PNG"));
}

TEST(Predict, TurnsRealFramesIntoTrajectories) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto result =
      run_program(eyas_command({"predict", smoke_run() / "policy.onnx", shared_data("depth")}));
  EXPECT_THAT(result.out, testing::StartsWith("image,t,x,y,z,vx,vy,vz,status\n"));
  EXPECT_EQ(std::ranges::count(result.out, '\n'), 1 + 5 * 13);
  EXPECT_THAT(result.out, testing::Not(HasSubstr("braking")));
}

}  // namespace
}  // namespace eyas
