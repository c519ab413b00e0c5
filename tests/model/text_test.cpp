#include "catspec/model/text.h"

#include <gtest/gtest.h>

#include "catspec/traces/codec/codec.h"

namespace catspec {
namespace {

/// Expects a step's arguments and reply to read as `text`.
void expectShown(const std::string& members, const std::string& text) {
  const Step step = decodeStep("{" + members + "}");
  EXPECT_EQ(showArguments(step.call) + (step.reply ? " = " + show(*step.reply) : ""), text);
}

TEST(Text, EscapesWhatATerminalWouldActOn) {
  EXPECT_EQ(printable("é\x1b[0m\n\t\xff"), R"(é\x1b[0m\n\t\xff)");
}

TEST(Text, CutsLongTextBetweenLetters) {
  EXPECT_EQ(printable("ééé", 3), "éé…");
  EXPECT_TRUE(show(Namespace(20, "a")).ends_with("… (20 in all)"));
}

TEST(Text, TellsLongNamesAndValuesApart) {
  const auto ts = [](std::size_t count) { return std::string(count, 't'); };
  EXPECT_EQ(show(Namespace{ts(48)}), ts(48));
  EXPECT_EQ(show(Namespace{ts(63)}), ts(24) + "…" + ts(12) + " (63 bytes)");
  EXPECT_EQ(show(Namespace{ts(62) + "u"}), ts(24) + "…" + ts(11) + "u (63 bytes)");
  EXPECT_EQ(show(Namespace{ts(50) + "é" + ts(11)}), "`" + ts(24) + "…" + ts(11) + "` (63 bytes)");
  EXPECT_EQ(inQuotes(ts(81)), "\"" + ts(80) + "… (81 bytes)\"");
}

TEST(Text, ShowsNames) {
  expectShown(R"("op":"renameView","ident":["a","v.1"],"to":["w"],"error":"NoSuchView")",
              "a.`v.1` → w = NoSuchView");
  expectShown(R"("op":"listNamespaces","namespace":[],"ok":[["a"],["b"]])", "(root) = [a, b]");
  expectShown(R"("op":"dropNamespace","namespace":["a"],"cascade":true,"ok":true)",
              "a cascade = true");
}

TEST(Text, ShowsADefinitionUnlessItIsTrivial) {
  expectShown(
      R"("op":"createTable","ident":["t"],"table":{"columns":[{"name":"x","type":"integer"}]})",
      "t");
  expectShown(R"("op":"createTable","ident":["t"],"table":{"columns":[
      {"name":"x","type":"long","nullable":false,"identity":{"start":1,"step":2}},
      {"name":"m","type":{"type":"map","keyType":"long","valueContainsNull":false,
                          "valueType":{"type":"array","elementType":"date","containsNull":true}}}],
      "partitioning":[{"transform":"bucket","columns":[["x"]],"arguments":[4]}],
      "constraints":[{"name":"c","kind":"unique","columns":[["x"]],"rely":true}],
      "properties":{"k":"v"}})",
              "t (x: long not null identity(1, 2), m: map<long, array<date> not null>) "
              R"(by [bucket(4, x)] with c unique (x) rely {k="v"})");
  expectShown(R"("op":"createView","ident":["v"],"view":{"queryText":"q"},"ok":{"queryText":"q"})",
              R"(v "q" () = ok)");
}

TEST(Text, ShowsEveryKindOfChange) {
  expectShown(R"("op":"alterTable","ident":["t"],"changes":[
      {"change":"setProperty","key":"k","value":"v"}, {"change":"removeProperty","key":"k"},
      {"change":"addColumn","field":["s","y"],"type":"long","comment":"c","position":"first"},
      {"change":"renameColumn","field":["x"],"newName":"z"},
      {"change":"updateColumnNullability","field":["z"],"nullable":false},
      {"change":"updateColumnComment","field":["z"],"comment":"c"},
      {"change":"updateColumnPosition","field":["z"],"position":{"after":"s"}},
      {"change":"updateColumnDefaultValue","field":["z"]},
      {"change":"deleteColumn","field":["z"],"ifExists":true},
      {"change":"clusterBy","columns":[["s"]]},
      {"change":"addConstraint","constraint":{"name":"c","kind":"check","predicate":"p"}},
      {"change":"dropConstraint","name":"c"}])",
              R"(t set k="v"; unset k; add s.y: long comment "c" first; rename x to z; )"
              R"(make z not null; comment z "c"; move z after s; default z none; )"
              "delete z if exists; cluster by (s); add constraint c check (p); drop constraint c");
}

TEST(Text, ShowsRangesAndProjections) {
  expectShown(R"("op":"loadChangelog","ident":["t"],"context":{"range":{}},"ok":{})", "t = ok");
  expectShown(R"("op":"loadChangelog","ident":["t"],
      "context":{"range":{"startVersion":"1","endVersion":"3","endInclusive":false}})",
              "t [1, 3)");
  expectShown(R"("op":"loadTable","ident":["t"],"timestamp":5,"ok":{})", "t at 5 = ok");
  expectShown(R"("op":"pruneColumns","ident":["t"],"ok":["x"],
      "projection":{"columns":["x"],"metadataColumns":[{"name":"__m","column":"_m"}]})",
              "t (x; __m) = [x]");
}

TEST(Text, ShowsResults) {
  EXPECT_EQ(show(Reply::ok()), "ok");
  EXPECT_EQ(show(Reply::ok(std::string("a\n"))), R"("a\n")");
  EXPECT_EQ(show(Reply::ok(Properties{{"k", "v"}})), R"({k="v"})");
  EXPECT_EQ(show(Reply::ok(std::vector<Identifier>{{{"a"}, "t"}})), "[a.t]");
  EXPECT_EQ(show(Reply::ok(std::vector<TableSummary>{{{{"a"}, "v"}, "VIEW"}})), "[a.v VIEW]");
  EXPECT_EQ(show(Reply::ok(std::vector<Snapshot>{{1}, {2}})), "[1, 2]");
  EXPECT_EQ(show(Reply::ok(CatalogInfo{.interfaces = {"ViewCatalog"}})), "[ViewCatalog]");
}

}  // namespace
}  // namespace catspec
