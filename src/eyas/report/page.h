#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "eyas/io/json.h"

namespace eyas {

/// One HTML file that needs no network. All text given to it stays text.
class Page {
 public:
  enum class Width { third, half, full };

  explicit Page(std::string title) : title_(std::move(title)) {}

  void heading(std::string_view text);
  void paragraph(std::string_view text);
  void preformatted(std::string_view summary, std::string_view text);
  void table(const std::vector<std::string>& header,
             const std::vector<std::vector<std::string>>& rows);

  /// `plot` is a Plotly figure: `data`, `layout` and, to animate it, `frames`. Plotly reads tags
  /// in its labels, so pass a user's text through `escape_html` before it goes into one.
  void figure(std::string_view caption, const Json& plot, Width width = Width::half);

  /// As wide as the page.
  void picture(std::string_view caption, std::string_view jpeg);

  std::string html() const;

 private:
  std::string title_;
  std::string body_;
};

std::string escape_html(std::string_view text);

/// The bytes of a JPEG as an address, for a page or a plot to hold.
std::string jpeg_url(std::string_view jpeg);

/// The colour of series `index`, from a palette that colour-blind readers can tell apart.
std::string series_colour(size_t index);

/// A Plotly layout with titled axes.
Json axes_layout(std::string_view x_title, std::string_view y_title);

}  // namespace eyas
