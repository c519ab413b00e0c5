#include "catspec/model/rules/rules.h"

#include <gtest/gtest.h>

#include "catspec/model/judge/violation.h"

namespace catspec {
namespace {

TEST(Rules, EachIsFoundByItsIdAndHasASourceInItsDialects) {
  for (const Clause& clause : clauses()) {
    EXPECT_EQ(ruleNamed(clause.id), clause.rule) << clause.id;
    EXPECT_TRUE(clause.statement.ends_with('.')) << clause.id;
    for (const Dialect dialect : {Dialect::Spark, Dialect::Paimon, Dialect::IcebergRest}) {
      EXPECT_FALSE(clause.isIn(dialect) && clause.source(dialect).empty()) << clause.id;
    }
  }
  EXPECT_EQ(ruleNamed("table.creat"), std::nullopt);
}

TEST(Rules, EachDialectCitesItsOwnContract) {
  EXPECT_EQ(describe(Rule::NamespaceDrop).source(Dialect::Spark),
            "SupportsNamespaces, dropNamespace");
  EXPECT_EQ(describe(Rule::NamespaceDrop).source(Dialect::Paimon), "Paimon Catalog, DropDatabase");
  EXPECT_EQ(describe(Rule::AlterInOrder).source(Dialect::IcebergRest), "Iceberg REST, updateTable");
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
  EXPECT_EQ(why(Rule::RelationRequiredForBothKinds, older), "Spark 4.1 has no RelationCatalog");
  EXPECT_EQ(why(Rule::TableIdStable, tables), "the profile has has.tableIds = no");
}

TEST(Mismatches, AreFoundByTheirNames) {
  EXPECT_EQ(mismatchNamed(nameOf(Mismatch::WrongEffect)), Mismatch::WrongEffect);
  EXPECT_EQ(mismatchNamed("wrong"), std::nullopt);
}

}  // namespace
}  // namespace catspec
