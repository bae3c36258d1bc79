#include "eyas/report/page.h"

#include <nlohmann/json.hpp>

#include "support/support.h"

namespace eyas {
namespace {

TEST(Page, KeepsTextAsText) {
  const std::string text = "</script><marquee>";
  Page page(text);
  page.heading(text);
  page.paragraph(text);
  page.preformatted(text, text);
  page.table({text}, {{text}});
  page.figure(text, {{"data", {{{"name", text}}}}});
  const std::string html = page.html();
  EXPECT_EQ(html.find("<marquee>"), std::string::npos);
  EXPECT_NE(html.find("<h2>&lt;/script&gt;&lt;marquee&gt;</h2>"), std::string::npos);
}

TEST(Page, CarriesPlotlyWithIt) {
  const std::string html = Page("Title").html();
  EXPECT_NE(html.find("plotly.js v"), std::string::npos);
  EXPECT_EQ(html.find("<script src"), std::string::npos);
}

}  // namespace
}  // namespace eyas
