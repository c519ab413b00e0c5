// The parts of HTML and XML reports. test_reports.py reads whole ones.
#include <gtest/gtest.h>

#include <stdexcept>

#include "catspec/cli/reports/files/junit_report.h"
#include "catspec/cli/reports/html/html_page.h"
#include "catspec/cli/reports/html/html_report.h"
#include "catspec/cli/reports/html/html_style.h"
#include "catspec/cli/reports/html/templates.h"

namespace catspec::cli {
namespace {

TEST(Templates, TextCannotLeaveAnElementOrAnAttribute) {
  EXPECT_EQ(htmlSection("\"'>", "<b>&", "<hr>"),
            "<section id=\"&quot;&apos;&gt;\">\n<h2>&lt;b&gt;&amp;</h2>\n<hr>\n</section>");
  EXPECT_EQ(htmlSection("id", "Heading", ""), "");
}

TEST(Templates, TextIsNeverReadAsATemplate) {
  EXPECT_EQ(htmlCode("{{.}} {{>style.css}}"), "<code>{{.}} {{&gt;style.css}}</code>");
  EXPECT_TRUE(htmlPage("", "{{title}}").contains("{{title}}"));
}

TEST(Templates, WhatCannotBeSeenIsSpeltOutInIncludedTemplatesToo) {
  const TemplateData row{{"family", "f"}, {"way", "w"}, {"members", {"\x1b\xE2\x80\x8F\xff\té"}}};
  const std::string html =
      renderTemplate("profile.mustache", {{"rows", TemplateData::array({row})}});
  EXPECT_TRUE(html.contains("<code>\\x1b\\xe2\\x80\\x8f\\xff\té</code>")) << html;
}

TEST(Templates, AMissingNameOrFileIsAnError) {
  EXPECT_THROW(renderTemplate("badge.mustache", {{"class", "held"}}), std::logic_error);
  EXPECT_THROW(renderTemplate("missing.mustache", {}), std::logic_error);
}

TEST(HtmlParts, OnlyACatspecCommandBecomesCode) {
  EXPECT_EQ(htmlSentence("In `a`, run `catspec <x>`."),
            "In `a`, run <code>catspec &lt;x&gt;</code>.");
  EXPECT_EQ(htmlSentence("`catspec <"), "`catspec &lt;");
}

TEST(HtmlParts, APageHoldsTheStyleSheet) {
  EXPECT_TRUE(styleSheet().contains(".verdict {"));
  EXPECT_TRUE(htmlPage("Title", "").contains(styleSheet()));
}

TEST(HtmlParts, ACatalogThatNeverAnsweredHasNoTally) {
  Report report;
  EXPECT_TRUE(tallyAsHtml(report).starts_with(R"(<div class="tally">Rules: <span class="badge )"));
  report.failure = "refused";
  EXPECT_EQ(tallyAsHtml(report), "");
}

TEST(Junit, WhatXmlForbidsIsSpeltOut) {
  const std::string text("a\0\x01\xEF\xBF\xBF\xff<", 8);
  Report report;
  report.failure = text;
  report.regressions = {text};
  const std::string xml = junitDocument(junitSuite(report, {}));
  EXPECT_TRUE(xml.contains(R"(>a\x00\x01\xef\xbf\xbf\xff&lt;</error>)")) << xml;
  EXPECT_TRUE(xml.contains(R"(message="a\x00\x01\xef\xbf\xbf\xff&lt;")")) << xml;
}

TEST(Junit, ADocumentTakesAnyNumberOfSuitesButOnlyXml) {
  EXPECT_TRUE(junitDocument("").contains("<testsuites"));
  EXPECT_TRUE(junitDocument("<testsuite/><testsuite/>").contains("<testsuite />\n  <testsuite />"));
  EXPECT_THROW(junitDocument("<testsuite>"), std::invalid_argument);
}

}  // namespace
}  // namespace catspec::cli
