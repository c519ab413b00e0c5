#include "catspec/model/rules/rules.h"

#include <gtest/gtest.h>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/judge/violation.h"
#include "catspec/model/rules/leniency.h"

namespace catspec {
namespace {

std::vector<CatalogInfo> everyContract() {
  std::vector<CatalogInfo> contracts{{.contract = "4.1"}};
  for (const DialectTraits& traits : everyDialect()) {
    contracts.push_back({.dialect = traits.dialect});
  }
  return contracts;
}

/// What is wrong with the sources of a row, or nothing.
std::string faultOf(const Sources& sources, bool needsInference) {
  for (const Source& source : sources) {
    if (source.section.empty()) {
      return "a source has no section";
    }
    if (needsInference && !source.isStated && !source.inference.ends_with('.')) {
      return "an inference is not given";
    }
  }
  for (const CatalogInfo& contract : everyContract()) {
    if (std::ranges::count_if(sources, [&](const Source& it) { return it.appliesTo(contract); }) >
        1) {
      return "two sources apply to one contract";
    }
  }
  return sources.begin() == sources.end() ? "it has no source" : "";
}

TEST(Sources, AreFaultedWhenMissingOrIncomplete) {
  using citing::inferred, citing::stated;
  const Source drop = stated(Document::TableCatalog, "dropTable");
  EXPECT_EQ(faultOf({drop}, true), "");
  EXPECT_EQ(faultOf({}, false), "it has no source");
  EXPECT_EQ(faultOf({stated(Document::RestSpec, "")}, true), "a source has no section");
  EXPECT_EQ(faultOf({inferred(Document::RestSpec, "dropTable")}, true),
            "an inference is not given");
  EXPECT_EQ(faultOf({drop, stated(Document::TableCatalog41, "dropTable")}, true),
            "two sources apply to one contract");
}

TEST(Rules, EachHasASourceInExactlyItsDialects) {
  for (const Clause& clause : clauses()) {
    SCOPED_TRACE(clause.id);
    EXPECT_EQ(ruleNamed(clause.id), clause.rule);
    EXPECT_TRUE(clause.statement.ends_with('.'));
    ASSERT_EQ(faultOf(clause.sources, true), "");
    for (const DialectTraits& traits : everyDialect()) {
      EXPECT_EQ(clause.binds({.dialect = traits.dialect}), clause.isIn(traits.dialect))
          << traits.title;
    }
    EXPECT_NE(clause.standing, clause.sources.begin()->isStated ? Basis::Implied : Basis::Stated);
  }
  EXPECT_EQ(ruleNamed("table.creat"), std::nullopt);
}

TEST(Leniencies, EachHasAReasonAndASource) {
  for (const LeniencyClause& clause : leniencies()) {
    SCOPED_TRACE(clause.id);
    EXPECT_EQ(leniencyNamed(clause.id), clause.leniency);
    EXPECT_TRUE(clause.id.starts_with("may."));
    EXPECT_TRUE(clause.statement.ends_with('.') && clause.reason.ends_with('.'));
    EXPECT_EQ(faultOf(clause.sources, false), "");
  }
  EXPECT_EQ(leniencyNamed("table.create"), std::nullopt);
}

TEST(Leniencies, AreCountedAndSummed) {
  LeniencySet both;
  both.insert(Leniency::RefuseName);
  both.insert(Leniency::IgnoreCase);
  LeniencyCounts counts;
  counts.add(both);
  counts.add(Leniency::RefuseName, 2);
  LeniencyCounts total = counts;
  total.add(counts);
  EXPECT_EQ(total[Leniency::RefuseName], 6U);
  EXPECT_EQ(total[Leniency::IgnoreCase], 2U);
  EXPECT_EQ(total[Leniency::Cache], 0U);
}

TEST(Rules, EachContractIsCitedForItself) {
  const Clause& drop = describe(Rule::NamespaceDrop);
  EXPECT_EQ(drop.source(Dialect::Spark), "SupportsNamespaces, dropNamespace");
  EXPECT_EQ(drop.sparkSource, "SupportsNamespaces, dropNamespace");
  EXPECT_EQ(drop.source(Dialect::Paimon), "Paimon Catalog, DropDatabase");
  const Clause& overTable = describe(Rule::RelationCreateOrReplaceViewOverTable);
  EXPECT_EQ(overTable.attribution({}), "stated in RelationCatalog, Active rejection");
  EXPECT_EQ(overTable.attribution({.contract = "4.1"}),
            "inferred from ViewCatalog (Spark 4.1), replaceView");
  EXPECT_EQ(overTable.attribution({.dialect = Dialect::IcebergRest}), "");
  EXPECT_EQ(overTable.source(Dialect::IcebergRest), "");
  EXPECT_EQ(nameOf(describe(Rule::MetadataConflictHidden).standing), "recommended");
}

TEST(Rules, SayWhyTheyDoNotApply) {
  const CatalogInfo tables{.interfaces = {"TableCatalog"}};
  const CatalogInfo older{.interfaces = {"TableCatalog", "ViewCatalog"}, .contract = "4.1"};
  Choices choices;
  choices.set(Choice::TableIds, way::kNo);
  const auto why = [&choices](Rule rule, const CatalogInfo& catalog) {
    return describe(rule).exemption(catalog, choices).value_or("it applies");
  };
  EXPECT_EQ(why(Rule::TableCreate, tables), "it applies");
  EXPECT_EQ(why(Rule::ListingNoDuplicates, tables), "it applies");
  EXPECT_EQ(why(Rule::PaimonRootPath, tables), "not in the spark dialect");
  EXPECT_EQ(why(Rule::ViewCreate, tables), "the catalog has no createView");
  EXPECT_EQ(why(Rule::RelationCreateTableOverView, tables),
            "the catalog does not have both tables and views");
  EXPECT_EQ(why(Rule::RelationRequiredForBothKinds, older), "not in the contract of Spark 4.1");
  EXPECT_EQ(why(Rule::TableIdStable, tables), "the profile has has.tableIds = no");
}

TEST(Mismatches, AreFoundByTheirNames) {
  EXPECT_EQ(mismatchNamed(nameOf(Mismatch::WrongEffect)), Mismatch::WrongEffect);
  EXPECT_EQ(mismatchNamed("wrong"), std::nullopt);
}

}  // namespace
}  // namespace catspec
