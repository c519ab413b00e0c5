#include "catspec/model/rules/rules.h"

#include <gtest/gtest.h>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/judge/violation.h"
#include "catspec/model/rules/leniency.h"

namespace catspec {
namespace {

std::vector<CatalogInfo> everyContract() {
  std::vector<CatalogInfo> contracts{
      {.contract = "3.5"}, {.contract = "4.0"}, {.contract = "4.1"}, {.contract = "4.3"}};
  contracts.push_back({.features = {"ownApi"}});
  contracts.push_back({.features = {"ownApi", "icebergMetadata"}});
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
  EXPECT_EQ(faultOf({drop, stated(Document::TableCatalogBefore42, "dropTable")}, true),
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
            "inferred from ViewCatalog (Spark 4.0 and 4.1), replaceView");
  EXPECT_EQ(overTable.attribution({.dialect = Dialect::IcebergRest}), "");
  EXPECT_EQ(overTable.source(Dialect::IcebergRest), "");
  EXPECT_EQ(nameOf(describe(Rule::MetadataConflictHidden).standing), "recommended");
}

TEST(Rules, AreCitedToALibraryByTheNearestText) {
  const CatalogInfo library{.features = {"ownApi"}};
  const CatalogInfo iceberg{.features = {"ownApi", "icebergMetadata"}};
  const auto cited = [](Rule rule, const CatalogInfo& to) {
    return describe(rule).attribution(to);
  };
  EXPECT_EQ(cited(Rule::NamespaceDrop, library),
            "by analogy with Spark's SupportsNamespaces, dropNamespace");
  EXPECT_EQ(cited(Rule::NamespaceDrop, iceberg), "by analogy with Iceberg REST, dropNamespace");
  EXPECT_EQ(cited(Rule::FilesLocationShared, iceberg),
            "inferred from Iceberg table spec, Table Metadata Fields");
  EXPECT_EQ(cited(Rule::StagingCommit, iceberg),
            "inferred from Iceberg's specifications, updateTable");
  EXPECT_EQ(cited(Rule::TableKeepsColumnDetails, iceberg),
            "by analogy with Spark's Column, Interface Column");
  EXPECT_EQ(cited(Rule::FilesLocationShared, {.features = {"icebergMetadata"}}),
            "inferred from TableCatalog, PROP_LOCATION");
  EXPECT_EQ(cited(Rule::RestEtag, iceberg), "");
  EXPECT_EQ(describe(Rule::AlterRejectionClass).exemption(iceberg, Choices()),
            "only Spark asks it, and the catalog has an API of its own");
}

/// The ids of the rules that bind a catalog of one release of Spark and not of the other.
std::vector<std::string_view> rulesAdded(const std::string& earlier, const std::string& later) {
  std::vector<std::string_view> ids;
  for (const Clause& clause : clauses()) {
    if (clause.binds({.contract = later}) && !clause.binds({.contract = earlier})) {
      ids.push_back(clause.id);
    }
  }
  std::ranges::sort(ids);
  return ids;
}

TEST(Rules, BindFromTheSparkReleaseThatHasTheirText) {
  using Ids = std::vector<std::string_view>;
  EXPECT_EQ(rulesAdded("3.5", "4.0"),
            (Ids{"alter.cluster-by", "relation.create-or-replace-view-over-table",
                 "relation.replace-view-on-table", "view.create-or-replace", "view.replace",
                 "view.replace-missing"}));
  EXPECT_EQ(rulesAdded("4.0", "4.1"),
            (Ids{"alter.add-constraint", "alter.constraint-names", "alter.drop-constraint",
                 "history.held-table", "table.id-stable", "table.id-unique",
                 "table.keeps-constraints", "table.summaries"}));
  EXPECT_EQ(rulesAdded("4.3", "4.2"), Ids{});
}

TEST(Rules, BindExactlyWhereTheSparkReleaseHasTheirCall) {
  for (const std::string release : {"3.5", "4.0", "4.1", "4.2", "4.3"}) {
    for (const Operation& operation : operations()) {
      const CatalogInfo catalog{.interfaces = {std::string(operation.interface)},
                                .features = {std::string(operation.feature)},
                                .contract = release};
      const auto anyBinds = [&operation](const CatalogInfo& whom) {
        return std::ranges::any_of(clauses(), [&](const Clause& clause) {
          return clause.op == operation.op && clause.binds(whom);
        });
      };
      if (operation.isIn(Dialect::Spark) && operation.op != Op::Initialize && anyBinds({})) {
        EXPECT_EQ(anyBinds(catalog), operation.isOfferedBy(catalog))
            << operation.name << " in " << release;
      }
    }
  }
}

TEST(Contracts, OnlySparkHasReleases) {
  CatalogInfo catalog{.interfaces = {"ViewCatalog"}, .features = {"transforms"}, .contract = "3.5"};
  EXPECT_FALSE(canCluster(catalog));
  EXPECT_FALSE(describe(Op::ReplaceView).isOfferedBy(catalog));
  catalog.dialect = Dialect::IcebergRest;
  EXPECT_TRUE(describe(Op::ReplaceView).isOfferedBy(catalog));
  EXPECT_TRUE(canCluster({.features = {"transforms"}, .contract = "4.0"}));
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
