#include <fmt/format.h>

#include "eyas/io/colour_images.h"
#include "eyas/robots/duckiebot/photographs/label_file.h"
#include "eyas/robots/duckiebot/task.h"
#include "io/log_samples.h"
#include "support/browser.h"

namespace eyas::duckiebot {
namespace {

fs::path duckiebot_run() { return finished_run("duckiebot-smoke"); }

/// Frames of a plain straight road as 0.jpg onward, and their poses.
std::vector<LabelRow> write_frames(const fs::path& folder, int count) {
  const DriveTask task({.world = "straight", .camera = "reference"}, DriveTask::Kind::snapshots);
  std::vector<LabelRow> rows;
  for (int i = 0; i < count; ++i) {
    const DrivePlan plan = task.plan({.index = i});
    Random random(0, Purpose::evaluation);
    const ColourImage frame =
        Eye(plan.rig, 160, 120)
            .see(Scenery::draw(plan.town, Style::plain, random), plan.start, random);
    const LanePose lane = plan.start_in_lane();
    rows.push_back({fmt::format("{}.jpg", i), lane.d_m, lane.phi_rad});
    write_file(folder / rows.back().image, encode_jpeg(frame));
  }
  return rows;
}

fs::path write_bag(const Scratch& scratch, const std::vector<int>& frames) {
  std::vector<std::string> messages;
  messages.reserve(frames.size());
  for (const int frame : frames) {
    messages.push_back(samples::bytes(0U, 0U, 0U) + samples::counted("") +
                       samples::counted("jpeg") +
                       samples::counted(bytes_of(scratch / fmt::format("{}.jpg", frame))));
  }
  return scratch.write(
      "drive.bag",
      samples::ros1_bag("/bob/camera_node/image/compressed", "sensor_msgs/CompressedImage",
                        "Header header\nstring format\nuint8[] data", messages));
}

/// `eyas label`, while this lives.
class Server {
 public:
  explicit Server(const std::vector<std::string>& arguments) : process_(command(arguments)) {
    wait_until(
        [&] { return fs::exists(scratch_ / "out") && Json::accept(bytes_of(scratch_ / "out")); });
    url = read_json(scratch_ / "out").at("url");
  }
  ~Server() {
    process_.send(SIGTERM);
    process_.wait();
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  std::string status_of(const std::string& path, std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"curl", "-s", "--noproxy", "*", "--path-as-is", "-o",
                                 scratch_ / "body", "-w", "%{http_code}", url + path});
    return run_program(flags).out;
  }

  std::string url;

 private:
  std::vector<std::string> command(const std::vector<std::string>& arguments) const {
    std::vector<std::string> words = eyas_command({"label", duckiebot_run(), "--json"});
    words.insert(words.begin(), {"sh", "-c", R"(exec "$@" >"$0")", scratch_ / "out"});
    words.insert(words.end(), arguments.begin(), arguments.end());
    return words;
  }

  Scratch scratch_;
  Process process_;
};

TEST(Duckiebot, LearnsThePoseAndReportsWithPictures) {
  const Json metrics = read_json(duckiebot_run() / "metrics.json");
  // Always answering zero is off by 5 cm and 22 degrees.
  EXPECT_LT(metrics["d_error_m"], 0.025);
  EXPECT_LT(metrics["phi_error_deg"], 13);
  EXPECT_GE(metrics["cells"][0]["policy"]["successes"], 3);
  EXPECT_EQ(eyas_json({"evaluate", duckiebot_run(), "--open-loop"})["d_error_m"],
            metrics["d_error_m"]);
  EXPECT_THAT(bytes_of(duckiebot_run() / "report.html"),
              HasSubstr("src=\"data:image/jpeg;base64,/9j/"));
}

TEST(Duckiebot, LearnsWheelsByDagger) {
  const Scratch scratch;
  const fs::path recipe = scratch.write("wheels.yaml", R"(
base: duckiebot-smoke
onboard: {action: wheels, speed_range_mps: [0.15, 0.25]}
imitation: {method: dagger, rounds: 2, samples_per_round: 4000}
randomise.look: plain
look: plain)");
  EXPECT_GE(eyas_json({"run", recipe, "--out", scratch / "run"})["cells"][0]["policy"]["successes"],
            3);
  EXPECT_THAT(eyas_refusal({"predict", scratch / "run", scratch.path()}),
              HasSubstr("estimates the lane pose"));
}

TEST(Duckiebot, PredictsAlikeFromFilesAndABag) {
  const Scratch scratch;
  write_frames(scratch.path(), 3);
  const Json rows = eyas_json({"predict", duckiebot_run(), scratch.path(), write_bag(scratch, {2}),
                               "--draw", scratch / "drawn"})["rows"];
  ASSERT_EQ(rows.size(), 4);
  EXPECT_EQ(rows[3]["d_m"], rows[2]["d_m"]);
  EXPECT_EQ(colour_images_in(scratch / "drawn").size(), 4);

  scratch.write("broken.png", "\x89PNG and no more");
  EXPECT_THAT(eyas_refusal({"predict", duckiebot_run(), scratch.path()}), HasSubstr("broken.png"));
}

TEST(Duckiebot, FineTunesToLabelsAndScoresAStretchThatItDidNotFit) {
  const Scratch scratch;
  std::vector<LabelRow> rows = write_frames(scratch.path(), 40);
  for (LabelRow& row : rows) row.d_m += 0.04;
  const fs::path labels = scratch / "labels.csv";
  write_label_file(labels, rows);
  const Json tuning = eyas_json({"train", "duckiebot", "--from", duckiebot_run(), "--data", labels,
                                 "--out", scratch / "tuned", "--set", "fine_tuning.rehearse=false",
                                 "--set", "fine_tuning.steps=40"})["fine_tuning"];
  EXPECT_EQ(tuning["after"]["images"], 8);
  EXPECT_GT(tuning["before"]["d_error_m"], 0.03);
  EXPECT_LT(tuning["after"]["d_error_m"], 0.02);
  EXPECT_LT(eyas_json({"evaluate", scratch / "tuned", "--images", labels})["d_error_m"], 0.02);

  EXPECT_THAT(eyas_refusal({"train", "duckiebot", "--data", labels}), HasSubstr("--from"));
  scratch.write("labels.csv", "image,d_m,phi_rad\n0.jpg,0.01,25\n");
  EXPECT_THAT(eyas_refusal({"evaluate", duckiebot_run(), "--images", labels}),
              AllOf(HasSubstr("labels.csv:2"), HasSubstr("radians")));
  scratch.write("labels.csv", "image,d_m,phi_rad\ngone.jpg,0.01,0\n");
  EXPECT_THAT(eyas_refusal({"run", "duckiebot", "--set", "fine_tuning.labels=" + labels.string(),
                            "--out", scratch / "new"}),
              HasSubstr("gone.jpg"));
  EXPECT_FALSE(fs::exists(scratch / "new"));
}

TEST(Label, PicksTheFramesOfABagThatDiffer) {
  const Scratch scratch;
  write_frames(scratch.path(), 3);
  const Server server({write_bag(scratch, {0, 0, 0, 1, 1, 1, 1, 2}), "--out", scratch / "picked",
                       "--set", "frames=3"});
  EXPECT_THAT(colour_images_in(scratch / "picked"),
              ElementsAre(scratch / "picked/frame-000000.jpg", scratch / "picked/frame-000003.jpg",
                          scratch / "picked/frame-000007.jpg"));
}

TEST(Label, ServesItsFolderAloneAndTakesWritesFromItsPageAlone) {
  const Scratch scratch;
  write_frames(scratch / "frames", 1);
  write_frames(scratch.path(), 1);
  fs::create_symlink(scratch / "0.jpg", scratch / "frames/link.jpg");
  const Server server({scratch / "frames"});
  EXPECT_EQ(server.status_of("images/0"), "200");
  EXPECT_EQ(server.status_of("images/1"), "400");
  EXPECT_EQ(server.status_of("images/../0.jpg"), "404");
  EXPECT_EQ(server.status_of("frames", {"-H", "Host: elsewhere.test"}), "403");

  const auto put_from = [&](const std::string& origin, const std::string& pose) {
    return server.status_of("labels/0?" + pose, {"-X", "PUT", "-d", "", "-H", "Origin: " + origin});
  };
  const std::string own = server.url.substr(0, server.url.size() - 1);
  EXPECT_EQ(put_from("http://elsewhere.test", "d=0&phi=0"), "403");
  EXPECT_EQ(put_from("", "d=0&phi=0"), "403");
  EXPECT_EQ(put_from(own, "d=7&phi=0"), "400");
  EXPECT_FALSE(fs::exists(scratch / "frames/labels.csv"));
  EXPECT_EQ(put_from(own, "d=0.01&phi=-0.2"), "200");
  EXPECT_EQ(bytes_of(scratch / "frames/labels.csv"), "image,d_m,phi_rad\n0.jpg,0.0100,-0.2000\n");
}

TEST(Label, WorksByKeysAndMouseInABrowser) {
  if (Browser::program().empty()) GTEST_SKIP() << "needs Chromium";
  const Scratch scratch;
  write_frames(scratch.path(), 2);
  const std::string odd_name = "=<b id=bold>, é.jpg";
  fs::rename(scratch / "1.jpg", scratch / odd_name);
  const Json guesses = eyas_json({"predict", duckiebot_run(), scratch.path()})["rows"];
  const Server server({scratch.path()});
  Browser browser(server.url);
  ASSERT_TRUE(browser.shows("Frame 1 of 2; 0 labelled"));

  for (const char* key : {"ArrowRight", "ArrowRight", "Enter"}) browser.press(key);
  ASSERT_TRUE(browser.shows("Frame 2 of 2; 1 labelled"));
  EXPECT_TRUE(browser.shows(odd_name));
  EXPECT_EQ(browser.evaluate("document.getElementById('bold') === null"), true);

  const double bottom =
      browser.evaluate("document.getElementById('overlay').getBoundingClientRect().bottom");
  browser.drag(450, 350, bottom - 60);
  ASSERT_TRUE(browser.shows("2 labelled"));
  const std::vector<LabelRow> rows = read_label_file(scratch / "labels.csv");
  ASSERT_EQ(rows.size(), 2);
  EXPECT_NEAR(rows[0].d_m, guesses[0]["d_m"].get<double>() + 0.004, 2e-4);
  EXPECT_TRUE(fs::equivalent(scratch / rows[1].image, scratch / odd_name));
  EXPECT_LT(rows[1].d_m, guesses[1]["d_m"].get<double>() - 0.01);
  EXPECT_NEAR(rows[1].phi_rad, guesses[1]["phi_rad"].get<double>(), 2e-4);

  browser.press("Delete");
  ASSERT_TRUE(browser.shows("1 labelled"));
  EXPECT_EQ(read_label_file(scratch / "labels.csv").size(), 1);
}

}  // namespace
}  // namespace eyas::duckiebot
