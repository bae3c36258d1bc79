#include "eyas/robots/duckiebot/photographs/labelling.h"

#include <algorithm>

#include <fmt/format.h>

#include "eyas/io/colour_images.h"
#include "eyas/io/csv.h"
#include "eyas/io/folders.h"
#include "eyas/robots/duckiebot/estimator.h"
#include "eyas/sim/threads.h"

namespace eyas::duckiebot {

Labelling::Labelling(const fs::path& folder, const Policy& policy, const View& view)
    : folder_(folder), lock_(folder), rig_(view.rig()) {
  constexpr size_t max_frames = 5000;
  for (const fs::path& image : colour_images_in(folder)) {
    if (lies_within(image, folder)) frames_.push_back({image.filename().string()});
  }
  if (frames_.empty() || frames_.size() > max_frames) {
    throw InputError(fmt::format("{}: holds {} JPEG or PNG images, but must hold 1 to {}",
                                 folder.string(), frames_.size(), max_frames));
  }
  if (fs::exists(file())) read_labels();
  parallel_for(std::ssize(frames_), [&](int64_t i) {
    frames_[i].guess = estimate(policy, view.cut(read_colour_image(folder / frames_[i].name)));
  });
}

void Labelling::read_labels() {
  if (!lies_within(file(), folder_))
    throw InputError(file().string() + ": leads out of its folder");
  if (read_csv_header(file()).size() > 3) {
    throw InputError(file().string() +
                     ": has columns beside image, d_m and phi_rad, which saving would lose");
  }
  for (LabelRow& row : read_label_file(file())) {
    row.image = row.image.lexically_normal();
    const auto frame = std::ranges::find(frames_, row.image.string(), &Frame::name);
    if (frame == frames_.end()) {
      others_.push_back(row);
    } else {
      frame->label = row;
    }
  }
}

std::vector<Labelling::Frame> Labelling::frames() const {
  const std::scoped_lock guard(mutex_);
  return frames_;
}

void Labelling::require_frame(size_t frame) const {
  if (frame >= frames_.size()) throw InputError(fmt::format("there is no frame {}", frame));
}

std::string Labelling::jpeg(size_t frame) const {
  require_frame(frame);
  const fs::path path = folder_ / frames_[frame].name;
  if (!lies_within(path, folder_)) throw InputError(path.string() + ": is no longer in the folder");
  return encode_jpeg(read_colour_image(path));
}

void Labelling::save(size_t frame, double d_m, double phi_rad) {
  require_frame(frame);
  if (const std::string cause = implausible(d_m, phi_rad); !cause.empty()) throw InputError(cause);
  write(frame, LabelRow{frames_[frame].name, d_m, phi_rad});
}

void Labelling::forget(size_t frame) {
  require_frame(frame);
  write(frame, std::nullopt);
}

void Labelling::write(size_t frame, std::optional<LabelRow> label) {
  const std::scoped_lock guard(mutex_);
  std::vector<LabelRow> rows = others_;
  for (size_t i = 0; i < frames_.size(); ++i) {
    if (const auto& row = i == frame ? label : frames_[i].label) rows.push_back(*row);
  }
  write_label_file(file(), rows);
  frames_[frame].label = std::move(label);
}

}  // namespace eyas::duckiebot
