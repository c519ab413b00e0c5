// What the judge offers besides verdicts, which the histories cover.
#include "catspec/model/judge/judge.h"

#include <gtest/gtest.h>

#include <set>

#include "catspec/traces/codec/codec.h"

namespace catspec {
namespace {

constexpr const char* kCreate =
    R"({"op":"createTable","ident":["a","t"],"table":{"columns":[{"name":"x","type":"long"}]},"ok":null})";
constexpr const char* kDrop = R"({"op":"dropTable","ident":["a","t"],"ok":true})";
constexpr const char* kExists = R"({"op":"tableExists","ident":["a","t"],"ok":true})";

class JudgeTest : public ::testing::Test {
 protected:
  Verdict put(const char* line) {
    const Step step = decodeStep(line);
    return judge.judge(step.call, *step.reply);
  }

  Judge judge{{.namespaces = {{"a"}}}};
};

TEST_F(JudgeTest, SaysWhatWasAllowedAndWhy) {
  put(kCreate);
  const Violation violation = put(kCreate).violation.value();
  EXPECT_EQ(violation.allowed, "TableAlreadyExists");
  EXPECT_EQ(violation.because, std::vector<Position>{1});
  EXPECT_TRUE(violation.corrupting);
}

TEST_F(JudgeTest, TellsTheWriteAtFaultFromTheReadThatShowsIt) {
  put(kCreate);
  put(kDrop);
  const Violation violation = put(kExists).violation.value();
  EXPECT_EQ(violation.signature,
            (Signature{Rule::TableDrop, Op::DropTable, Mismatch::WrongEffect}));
  EXPECT_EQ(violation.symptom,
            (Signature{Rule::TableExists, Op::TableExists, Mismatch::WrongAnswer}));
  EXPECT_EQ(violation.allowed, "false");
}

TEST_F(JudgeTest, SaysWhyACommitHadToBeRefused) {
  put(R"({"op":"createIcebergTable","ident":["a","t"],"updates":[{"action":"add-schema","schema":{"schema-id":0,"fields":[{"id":1,"name":"x","required":false,"type":"int"}]}}],"ok":{"metadata":{"table-uuid":"u","format-version":1,"location":"w/u","last-updated-ms":1,"last-column-id":1,"schemas":[{"schema-id":0,"fields":[{"id":1,"name":"x","required":false,"type":"int"}]}],"current-schema-id":0,"partition-specs":[{"spec-id":0}],"default-spec-id":0,"metadata-location":"u0"}}})");
  const Call commit =
      decodeStep(
          R"({"op":"updateTable","ident":["a","t"],"updates":[{"action":"set-default-spec","spec-id":7}]})")
          .call;
  for (const Reply& reply : {Reply::ok(Table()), Reply::failure(ErrorClass::NoSuchTable),
                             Reply::failure(ErrorClass::Unknown, "", Attribution::Recurring)}) {
    EXPECT_EQ(Judge(judge).judge(commit, reply).violation.value().detail,
              "the default partition spec 7 is not there");
  }
}

TEST_F(JudgeTest, NamesBothTablesThatShareALocation) {
  const auto detailOf = [](const std::string& first, const std::string& second) {
    Judge fresh({.namespaces = {{"a"}}});
    Verdict verdict;
    for (const auto& [name, location] : {std::pair{"t", first}, {"u", second}}) {
      Call create = decodeStep(kCreate).call;
      create.ident.name = name;
      Table table{.info = create.table};
      table.info.properties["location"] = location;
      verdict = fresh.judge(create, Reply::ok(table));
    }
    return verdict.violation.value().detail;
  };
  EXPECT_EQ(detailOf("/w/t", "file:/w/t/"), R"(a.t and a.u both have the location "/w/t")");
  EXPECT_EQ(detailOf("/w/t", "/w/t/u"), R"(the location of a.u is "u" inside that of a.t, "/w/t")");
  EXPECT_EQ(detailOf("/w/u/b/t", "/w/u"),
            R"(the location of a.t is "b/t" inside that of a.u, "/w/u")");
}

TEST_F(JudgeTest, ShowsTheWholeColumnOfAWrongField) {
  put(R"({"op":"createTable","ident":["a","t"],"table":{"columns":[{"name":"x","type":{"type":"map","keyType":"long","valueType":"integer","valueContainsNull":true}}]},"ok":null})");
  EXPECT_EQ(
      put(R"({"op":"loadTable","ident":["a","t"],"ok":{"columns":[{"name":"x","type":{"type":"map","keyType":"integer","valueType":"long","valueContainsNull":true}}]}})")
          .violation.value()
          .detail,
      "column x.key is integer, expected long (all of x is map<integer, long>)");
}

TEST_F(JudgeTest, ARefusalBearsNothingOut) {
  put(kCreate);
  const Verdict verdict = put(R"({"op":"purgeTable","ident":["a","t"],"error":"Unsupported"})");
  EXPECT_TRUE(verdict.refused);
  EXPECT_TRUE(verdict.reached.empty());
  EXPECT_TRUE(judge.profile().choices.is(supportOf(Op::PurgeTable), way::kNo));
}

TEST_F(JudgeTest, AssumesSuccessOnlyWhereItIsAllowed) {
  const Call create = decodeStep(kCreate).call;
  EXPECT_TRUE(judge.assumeSuccess(create));
  EXPECT_FALSE(judge.assumeSuccess(create));
  for (const Outcome& outcome : judge.allowed(create).outcomes) {
    EXPECT_TRUE(outcome.pattern.isError());
  }
  EXPECT_FALSE(put(kExists).violation);
}

TEST_F(JudgeTest, RollsBackTheStateAndTheProfile) {
  put(kCreate);
  const std::size_t hash = judge.state().hash();
  const Profile profile = judge.profile();
  const Judge::Checkpoint checkpoint = judge.checkpoint();
  put(kDrop);
  EXPECT_NE(judge.state().hash(), hash);
  judge.rollback(checkpoint);
  EXPECT_EQ(judge.state().hash(), hash);
  EXPECT_EQ(judge.profile(), profile);
  EXPECT_FALSE(put(kExists).violation);
}

TEST_F(JudgeTest, HashesTheStateAndNotThePathToIt) {
  const std::size_t before = judge.state().hash();
  put(kCreate);
  put(kDrop);
  EXPECT_EQ(judge.state().hash(), before);
}

TEST_F(JudgeTest, HashesEachDefinitionApart) {
  const Judge start = judge;
  std::set<std::size_t> hashes;
  for (
      const char* line :
      {kCreate, R"({"op":"createTable","ident":["a","t"],"table":{"columns":[]},"ok":null})",
       R"({"op":"createTable","ident":["a","t"],"table":{"columns":[],"properties":{"k":"v"}},"ok":null})",
       R"({"op":"createTable","ident":["a","t"],"table":{"columns":[],"partitioning":[{"transform":"days","columns":[["x"]]}]},"ok":null})",
       R"({"op":"createTable","ident":["a","t"],"table":{"columns":[],"constraints":[{"name":"c","kind":"check","predicate":"p"}]},"ok":null})",
       R"({"op":"createView","ident":["a","t"],"view":{"queryText":"1"},"ok":{"queryText":"1"}})",
       R"({"op":"createView","ident":["a","t"],"view":{"queryText":"2"},"ok":{"queryText":"2"}})",
       R"({"op":"createNamespace","namespace":["b"],"ok":null})",
       R"({"op":"createNamespace","namespace":["b"],"properties":{"k":"v"},"ok":null})"}) {
    judge = start;
    ASSERT_FALSE(put(line).violation) << line;
    EXPECT_TRUE(hashes.insert(judge.state().hash()).second) << line;
  }
}

TEST_F(JudgeTest, LeavesTheCatalogAKeyThatACallerOnlyPassedOn) {
  judge = Judge({.empty = false});
  put(R"({"op":"loadTable","ident":["a","old"],"ok":{"properties":{"made":"1"}}})");
  put(R"({"op":"createTable","ident":["a","t"],"table":{"properties":{"made":"1"}},"ok":null})");
  EXPECT_FALSE(
      put(R"({"op":"createTable","ident":["a","u"],"table":{},"ok":{"properties":{"made":"2"}}})")
          .violation);
}

TEST_F(JudgeTest, TakesItsDialectFromInitialize) {
  put(R"({"op":"initialize","name":"c","ok":{"protocol":1,"dialect":"iceberg-rest"}})");
  EXPECT_EQ(judge.catalog().dialect, Dialect::IcebergRest);
  EXPECT_TRUE(judge.profile().choices.is(Choice::Cascade, way::kNo));
}

TEST(Judge, SurvivesEveryCallWithNoArgumentsAndEveryKindOfReply) {
  const std::vector<Value> values{{},      true,   std::string("x"), Properties{},
                                  Table{}, View{}, Changelog{},      std::vector<Namespace>{{}}};
  for (const Dialect dialect : {Dialect::Spark, Dialect::Paimon, Dialect::IcebergRest}) {
    for (const bool empty : {true, false}) {
      Judge judge({.catalog = {.dialect = dialect}, .empty = empty});
      for (const Value& value : values) {
        for (const Operation& operation : operations()) {
          for (const Call& call : {Call{operation.op}, Call{operation.op, {""}, {{""}, ""}}}) {
            const Verdict verdict = judge.judge(call, Reply::ok(value));
            EXPECT_FALSE(verdict.violation && verdict.followOn) << operation.name;
          }
        }
      }
    }
  }
}

}  // namespace
}  // namespace catspec
