// Spark's own part of a write. The right values are Spark's: tests/oracle puts these functions to
// Spark itself.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

#include "catspec/model/spark/metadata_columns.h"
#include "catspec/model/spark/schema_evolution.h"
#include "catspec/model/text.h"

namespace catspec {
namespace {

constexpr FieldMatching kByName;
constexpr FieldMatching kByPosition{.byName = false};
const EvolutionSupport kEveryChange{.automatic = true};

Column field(const std::string& name, const char* type = "long", bool nullable = true) {
  return {name, DataType::atomic(type), nullable};
}

Column nested(const std::string& name, Columns fields) {
  return {name, DataType::structOf(std::move(fields))};
}

std::string candidates(const Columns& target, const Columns& source,
                       FieldMatching matching = kByName) {
  const auto changes = candidateChanges(target, source, matching);
  return changes ? showArguments({.op = Op::Reopen, .changes = *changes}) : changes.error();
}

TEST(MetadataColumns, AConflictHidesTheColumnUnlessItCanBeRenamed) {
  using Fields = std::vector<MetadataField>;
  const Columns data{field("M"), field("_m")};
  const Columns metadata{field("m"), field("n")};
  EXPECT_EQ(resolveMetadataColumns(data, metadata, false), (Fields{{"n", "n"}}));
  EXPECT_EQ(resolveMetadataColumns(data, metadata, true), (Fields{{"__m", "m"}, {"n", "n"}}));
  EXPECT_EQ(resolveMetadataColumns(data, metadata, false, true), (Fields{{"m", "m"}, {"n", "n"}}));
  EXPECT_EQ(resolveMetadataColumns({field("m")}, {field("m"), field("_m")}, true),
            (Fields{{"_m", "m"}, {"_m", "_m"}}));
}

TEST(FieldMatching, IgnoresCaseLetterByLetter) {
  EXPECT_TRUE(kByName.sameName("été", "ÉTÉ"));
  EXPECT_FALSE(kByName.sameName("ß", "ss"));
  EXPECT_FALSE(kByName.sameName("\xFF", "\xFE"));
}

TEST(StoreAssignment, FollowsTheAnsiPolicy) {
  using Cast = std::pair<const char*, const char*>;
  for (const auto& [from, to] : {Cast{"double", "byte"},
                                 {"date", "timestamp"},
                                 {"void", "binary"},
                                 {"boolean", "varchar(8)"},
                                 {"time(6)", "time(3)"}}) {
    EXPECT_TRUE(canStoreAssign(from, to)) << from << " to " << to;
  }
  for (const auto& [from, to] : {Cast{"string", "long"},
                                 {"boolean", "long"},
                                 {"long", "date"},
                                 {"date", "time(6)"},
                                 {"interval", "string"}}) {
    EXPECT_FALSE(canStoreAssign(from, to)) << from << " to " << to;
  }
}

TEST(StoreAssignment, NamesWhatDoesNotFit) {
  const Columns target{field("a"), field("b")};
  EXPECT_EQ(storeAssignmentProblem(target, {field("B")}, kByName), std::nullopt);
  EXPECT_EQ(storeAssignmentProblem(target, {field("b")}, kByPosition),
            R"(the write has nothing for "b")");
  EXPECT_EQ(storeAssignmentProblem({nested("s", target)}, {nested("s", {field("a")})}, kByName),
            R"(the write has nothing for "b")");
  EXPECT_EQ(storeAssignmentProblem(target, {field("c")}, kByName),
            R"(the table has no place for "c")");
  EXPECT_EQ(storeAssignmentProblem(target, {field("a"), field("A")}, kByName),
            R"(the write has several fields for "a")");
  EXPECT_EQ(storeAssignmentProblem(target, {field("a", "string")}, kByName),
            R"(string cannot be cast to long for "a")");
}

TEST(SchemaEvolution, ChangesComeBeforeAdditions) {
  const Columns target{field("a", "integer"), field("b")};
  const Columns source{field("c", "string", false), field("B", "byte"), field("a")};
  EXPECT_EQ(candidates(target, source), "retype a to long; retype b to byte; add c: string");
  EXPECT_EQ(candidates(target, source, kByPosition),
            "retype a to string; retype b to byte; add a: long");
}

TEST(SchemaEvolution, ReachesIntoContainersAndAddsNullableFields) {
  const auto inMap = [](const Column& value) {
    return Columns{{"m", DataType::mapOf(DataType::atomic("long"), DataType::arrayOf(value.type))}};
  };
  EXPECT_EQ(candidates(inMap(nested("", {field("p")})),
                       inMap(nested("", {nested("q", {field("r", "long", false)})}))),
            "add m.value.element.q: struct<r: long>");
}

TEST(SchemaEvolution, SeesNoChangeInVoidOrInALength) {
  EXPECT_EQ(candidates({field("a"), field("b", "varchar(8)")},
                       {field("a", "void"), field("b", "string")}),
            "");
}

TEST(SchemaEvolution, FailsWhereShapesDiffer) {
  const auto evolution = evolveSchema({field("a")}, {nested("a", {})}, kByName, kEveryChange);
  ASSERT_FALSE(evolution);
  EXPECT_EQ(evolution.error(), "the two types of a differ in shape");
}

TEST(SchemaEvolution, LeavesWhatIsNotSupportedToCasts) {
  const EvolutionSupport onlyAdds{
      true, [](const Change& change) { return change.kind == ChangeKind::AddColumn; }};
  const Columns target{field("a", "integer")};
  EXPECT_EQ(show(evolveSchema(target, {field("a"), field("b")}, kByName, onlyAdds).value().columns),
            "(a: integer, b: long)");
  EXPECT_FALSE(evolveSchema(target, {field("a", "string")}, kByName, onlyAdds));
  EXPECT_FALSE(evolveSchema(target, {field("b")}, kByName, {.automatic = false}));
  EXPECT_FALSE(evolveSchema(target, {field("b"), field("a")}, kByPosition, kEveryChange));
}

/// Fields whose shape follows their name, so that two schemas often fit.
Columns anyFields(int depth) {
  Columns fields;
  for (const std::string name : {"a", "b", "s", "l", "m"}) {
    if ((depth == 0 && name > "b") || *rc::gen::element(true, false, false)) {
      continue;
    }
    DataType type = name > "b" ? DataType::structOf(anyFields(depth - 1))
                               : DataType::atomic(*rc::gen::element<std::string>(
                                     "integer", "long", "string", "varchar(8)", "void"));
    type = name == "l" ? DataType::arrayOf(type) : type;
    type = name == "m" ? DataType::mapOf(DataType::atomic("long"), type) : type;
    fields.push_back({name, type, *rc::gen::element(true, true, true, false)});
  }
  return fields;
}

using EvolutionProperty = void (*)(const Columns& target, const Columns& source, FieldMatching,
                                   const EvolutionSupport&, const Evolution&);

// RapidCheck reads RC_PARAMS once, so it is set before any test. A value of the user's is kept.
[[maybe_unused]] const int kSeeded =
    setenv("RC_PARAMS", "seed=1 max_success=200 max_discard_ratio=100", 0);

/// Checks a property on writes that succeed.
void checkOnWrites(EvolutionProperty property) {
  const auto onOneWrite = [property] {
    const Columns target = anyFields(*rc::gen::element(1, 2));
    const Columns source = anyFields(*rc::gen::element(1, 2));
    const FieldMatching matching{.byName = *rc::gen::element(true, true, false)};
    const bool retypes = *rc::gen::arbitrary<bool>();
    const EvolutionSupport support{true, [=](const Change& change) {
                                     return retypes || change.kind == ChangeKind::AddColumn;
                                   }};
    const auto evolution = evolveSchema(target, source, matching, support);
    // RapidCheck evaluates both sides of an &&.
    RC_PRE(evolution.has_value());
    RC_PRE(!evolution->changes.empty());
    property(target, source, matching, support, *evolution);
  };
  EXPECT_TRUE(rc::check(onOneWrite));
}

bool keepsEveryField(const Columns& before, const Columns& after) {
  const auto isKept = [](const Column& old, const Column& now) {
    return old.name == now.name && old.nullable == now.nullable &&
           keepsEveryField(old.type.fields, now.type.fields);
  };
  return before.size() <= after.size() &&
         std::equal(before.begin(), before.end(), after.begin(), isKept);
}

TEST(SchemaEvolution, EvolvingTwiceEqualsEvolvingOnce) {
  checkOnWrites([](const Columns&, const Columns& source, FieldMatching matching,
                   const EvolutionSupport& support, const Evolution& once) {
    const auto twice = evolveSchema(once.columns, source, matching, support);
    RC_ASSERT(twice.has_value());
    RC_ASSERT(twice->changes.empty());
    RC_ASSERT(show(twice->columns) == show(once.columns));
  });
}

TEST(SchemaEvolution, NoColumnIsLost) {
  checkOnWrites([](const Columns& target, const Columns& source, FieldMatching matching,
                   const EvolutionSupport&, const Evolution& evolution) {
    RC_ASSERT(keepsEveryField(target, evolution.columns));
    for (const Column& written : source) {
      RC_ASSERT(matching.counterpart(written, source, evolution.columns) != nullptr);
    }
  });
}

}  // namespace
}  // namespace catspec
