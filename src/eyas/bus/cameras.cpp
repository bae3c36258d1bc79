#include "eyas/bus/cameras.h"

#include "eyas/core/range.h"

namespace eyas {

Camera coarsen(Camera fine, int across, int down, double left, double top) {
  fine.width /= across;
  fine.height /= down;
  fine.fx /= across;
  fine.fy /= down;
  fine.cx = (fine.cx - left + 0.5) / across - 0.5;
  fine.cy = (fine.cy - top + 0.5) / down - 0.5;
  return fine;
}

Camera camera_of(const msg::CameraInfo& info) {
  constexpr uint32_t max_side = 8192;
  const bool cropped = info.roi.width > 0 && info.roi.height > 0;
  const uint32_t width = cropped ? info.roi.width : info.width;
  const uint32_t height = cropped ? info.roi.height : info.height;
  if (std::max({width, height, info.binning_x, info.binning_y}) > max_side) {
    throw InputError("the camera is over " + std::to_string(max_side) + " pixels a side");
  }
  Camera camera{int(width), int(height), info.k[0], info.k[4], info.k[2], info.k[5], {}};
  const bool pinhole = info.distortion_model != "equidistant";
  for (size_t i = 0; i < info.d.size(); ++i) {
    if (i < camera.distortion.size() && pinhole && std::isfinite(info.d[i])) {
      camera.distortion[i] = info.d[i];
    } else if (info.d[i] != 0) {
      throw InputError("the distortion is not plumb_bob's five numbers: rectify the images");
    }
  }
  camera = coarsen(camera, int(std::max(info.binning_x, 1U)), int(std::max(info.binning_y, 1U)),
                   info.roi.x_offset, info.roi.y_offset);
  constexpr Range focal_px{2, 1e5};
  if (!focal_px.contains(camera.fx) || !focal_px.contains(camera.fy) ||
      !std::isfinite(camera.cx + camera.cy)) {
    throw InputError("the camera is not calibrated: K holds no focal length or no centre");
  }
  return camera;
}

msg::CameraInfo info_of(const Camera& camera, const msg::Header& header) {
  return {header,
          uint32_t(camera.height),
          uint32_t(camera.width),
          "plumb_bob",
          {camera.distortion.begin(), camera.distortion.end()},
          {camera.fx, 0, camera.cx, 0, camera.fy, camera.cy, 0, 0, 1},
          {1, 0, 0, 0, 1, 0, 0, 0, 1},
          {camera.fx, 0, camera.cx, 0, 0, camera.fy, camera.cy, 0, 0, 0, 1, 0}};
}

}  // namespace eyas
