#include "eyas/report/page.h"

#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "eyas/core/embedded.h"

namespace eyas {

const EmbeddedFiles& report_assets();

namespace {

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", tag, escape_html(text));
}

/// JSON that cannot close the script element around it.
std::string inert_json(const Json& value) {
  std::string text;
  for (const char letter : value.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

}  // namespace

void Page::heading(std::string_view text) { body_ += element("h2", text); }

void Page::paragraph(std::string_view text) { body_ += element("p", text); }

void Page::preformatted(std::string_view summary, std::string_view text) {
  body_ += "<details>" + element("summary", summary) + element("pre", text) + "</details>\n";
}

void Page::table(const std::vector<std::string>& header,
                 const std::vector<std::vector<std::string>>& rows) {
  const auto add_row = [&](std::string_view tag, const std::vector<std::string>& cells) {
    body_ += "<tr>";
    for (const std::string& cell : cells) body_ += element(tag, cell);
    body_ += "</tr>";
  };
  body_ += "<table>";
  add_row("th", header);
  for (const auto& row : rows) add_row("td", row);
  body_ += "</table>\n";
}

void Page::figure(std::string_view caption, const Json& plot, Width width) {
  body_ += fmt::format(
      R"(<figure class="{}">{}<div></div><script type="application/json">{}</script></figure>)",
      std::array{"third", "half", "full"}[size_t(width)], element("figcaption", caption),
      inert_json(plot));
}

void Page::picture(std::string_view caption, std::string_view jpeg) {
  body_ += fmt::format(R"(<figure>{}<img alt="" src="{}"></figure>)",
                       element("figcaption", caption), jpeg_url(jpeg));
}

std::string Page::html() const {
  const EmbeddedFiles& assets = report_assets();
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}</style>
<main>
<h1>{0}</h1>
{2}
</main>
<script>{3}</script>
<script>{4}</script>
</html>
)",
                     escape_html(title_), assets.at("page.css"), body_, assets.at("plotly.min.js"),
                     assets.at("page.js"));
}

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    switch (letter) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      default:
        escaped += letter;
    }
  }
  return escaped;
}

std::string jpeg_url(std::string_view jpeg) {
  constexpr std::string_view base64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = "data:image/jpeg;base64,";
  for (size_t first = 0; first < jpeg.size(); first += 3) {
    const std::string_view bytes = jpeg.substr(first, 3);
    uint32_t bits = 0;
    for (size_t i = 0; i < bytes.size(); ++i) bits |= uint32_t(uint8_t(bytes[i])) << (16 - 8 * i);
    for (size_t i = 0; i < 4; ++i)
      url += i <= bytes.size() ? base64[(bits >> (18 - 6 * i)) & 63U] : '=';
  }
  return url;
}

std::string series_colour(size_t index) {
  // Okabe and Ito's palette.
  constexpr std::array colours{"#0072b2", "#e69f00", "#009e73", "#d55e00",
                               "#cc79a7", "#56b4e9", "#555555"};
  return colours[index % colours.size()];
}

Json axes_layout(std::string_view x_title, std::string_view y_title) {
  Json layout;
  layout["xaxis"]["title"]["text"] = escape_html(x_title);
  layout["yaxis"]["title"]["text"] = escape_html(y_title);
  return layout;
}

}  // namespace eyas
