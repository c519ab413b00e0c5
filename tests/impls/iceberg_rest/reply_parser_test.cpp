// What responses mean.
#include "catspec/impls/iceberg_rest/reply_parser.h"

#include "impls/iceberg_rest/fixture.h"

namespace catspec::rest_test {
namespace {

Reply parseError(Op op, int status, const std::string& type) {
  return parseRestReply(op, status, apiError(status, type).body);
}

TEST(ReplyParser, MapsErrorsByStatusAndEndpoint) {
  using enum ErrorClass;
  struct Case {
    Op op;
    int status;
    const char* type;
    ErrorClass expected;
  };
  for (const Case& c : std::initializer_list<Case>{
           {Op::CreateNamespace, 409, "AlreadyExistsException", NamespaceAlreadyExists},
           {Op::RenameTable, 409, "AlreadyExistsException", TableAlreadyExists},
           {Op::CreateView, 409, "TableAlreadyExistsException", ViewAlreadyExists},
           {Op::CreateTable, 409, "Conflict", TableAlreadyExists},
           {Op::CreateTable, 409, "CommitFailedException", TableAlreadyExists},
           {Op::AlterTable, 409, "AlreadyExistsException", Other},
           {Op::DropNamespace, 409, "", NonEmptyNamespace},
           {Op::DropNamespace, 409, "NamespaceNotEmptyException", NonEmptyNamespace},
           {Op::DropNamespace, 400, "NamespaceNotEmptyException", NonEmptyNamespace},
           {Op::DropNamespace, 400, "BadRequestException", IllegalArgument},
           {Op::LoadTable, 404, "NoSuchNamespaceException", NoSuchNamespace},
           {Op::LoadView, 404, "org.apache.iceberg.NoSuchNamespaceException", NoSuchNamespace},
           {Op::LoadView, 404, "NoSuchTableException", NoSuchView},
           {Op::LoadTable, 404, "TableNotFound", NoSuchTable},
           {Op::PurgeTable, 404, "", NoSuchTable},
           {Op::AlterTable, 404, "NoSuchNamespaceException", NoSuchTable},
           {Op::CreateTable, 404, "NoSuchTableException", NoSuchNamespace},
           {Op::ListViews, 404, "NamespaceNotFound", NoSuchNamespace},
           {Op::AlterNamespace, 404, "", NoSuchNamespace},
           {Op::LoadTable, 404, "NoSuchWarehouseException", Other},
           {Op::RenameView, 404, "NotFound", NoSuchView},
           {Op::RenameView, 404, "NoSuchNamespaceException", NoSuchNamespace},
           {Op::DropView, 404, "NoSuchViewException", NoSuchView},
           {Op::RenameTable, 404, "NotFound", NoSuchTable},
           {Op::RenameTable, 405, "", Unsupported},
           {Op::RenameTable, 406, "UnsupportedOperationException", Unsupported},
           {Op::RenameTable, 501, "", Unsupported},
           {Op::LoadTable, 500, "NoSuchTableException", Other},
           {Op::AlterTable, 500, "CommitStateUnknownException", Unknown},
           {Op::DropTable, 403, "ForbiddenException", Unsupported}}) {
    EXPECT_EQ(parseError(c.op, c.status, c.type).error, c.expected) << c.status << ' ' << c.type;
  }
}

TEST(ReplyParser, ALostCommitIsAConflict) {
  const Reply reply = parseError(Op::AlterTable, 409, "CommitFailedException");
  EXPECT_EQ(reply.error, ErrorClass::Other);
  EXPECT_EQ(reply.attribution, Attribution::Refusal);
  EXPECT_EQ(reply.message, "conflict: HTTP 409 CommitFailedException: no");
}

TEST(ReplyParser, NullNamespacePropertiesAreUnsupported) {
  const auto load = [](const char* body) {
    return parseRestReply(Op::LoadNamespaceMetadata, 200, body);
  };
  EXPECT_EQ(load(R"({"namespace":["n"],"properties":null})").error, ErrorClass::Unsupported);
  EXPECT_EQ(load(R"({"namespace":["n"]})"), Reply::ok(Properties{}));
  EXPECT_EQ(load(R"({"namespace":["n"],"properties":{"a":""}})"), Reply::ok(Properties{{"a", ""}}));
}

TEST(ReplyParser, ReadsFormatVersionOneAndTypesThatSparkLacks) {
  const Reply reply = parseRestReply(Op::LoadTable, 200, R"j({"metadata":{"table-uuid":"u",
    "schema":{"fields":[{"id":1,"name":"a","required":true,"type":"uuid"},
                        {"id":2,"name":"b","required":false,"type":"decimal(38, 0)"}]},
    "partition-spec":[{"source-id":1,"transform":"bucket[4]"}]}})j");
  Table expected{.id = "u"};
  expected.info.columns = {column("a", "uuid", false), column("b", "decimal(38,0)")};
  expected.info.partitioning = {{"bucket", {{"a"}}, {4}}};
  EXPECT_EQ(reply, Reply::ok(expected)) << reply.message;
}

TEST(ReplyParser, NamesWhatIsMalformed) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "not a JSON object"},
      {"{}", "`metadata` is missing"},
      {R"({"metadata":{"current-schema-id":2,"schemas":[]}})", "no entry whose `schema-id` is 2"},
      {R"({"metadata":{"current-schema-id":18446744073709551615}})", "`current-schema-id` is not"},
      {R"({"metadata":{"schemas":[{"fields":[{"id":1,"name":2}]}]}})",
       "metadata.schemas[0].fields[0]: `name` is not a string"},
      {std::string(100'000, '['), "deeper than 256 levels"}};
  for (const auto& [body, problem] : cases) {
    const Reply read = parseRestReply(Op::LoadTable, 200, body);
    EXPECT_EQ(read.error, ErrorClass::Other);
    EXPECT_CONTAINS(read.message, problem);
    EXPECT_EQ(parseRestReply(Op::CreateTable, 200, body).error, ErrorClass::Unknown);
  }
}

TEST(ReplyParser, AnyValueInAnyPlaceGivesAReply) {
  const Json whole = Json::parse(R"({"defaults":{"prefix":"p"},"endpoints":["e"],
    "namespace":["n"],"properties":{"a":"b"},"namespaces":[["n"]],"next-page-token":"t",
    "identifiers":[{"namespace":["n"],"name":"t"}],
    "metadata":{"table-uuid":"u","current-version-id":1,
      "versions":[{"version-id":1,"schema-id":0,"summary":{"a":"b"},
                   "representations":[{"type":"sql","sql":"q","dialect":"d"}]}],
      "partition-specs":[{"spec-id":0,"fields":[{"source-id":1,"transform":"truncate[2]"}]}],
      "schemas":[{"schema-id":0,"fields":[{"id":1,"name":"a","required":true,"type":
        {"type":"list","element-id":2,"element":"int","element-required":false}}]}]}})");
  const auto ops = {Op::Initialize, Op::ListNamespaces, Op::LoadNamespaceMetadata,
                    Op::ListTables, Op::LoadTable,      Op::LoadView};
  for (const Op op : ops) {
    ASSERT_EQ(parseRestReply(op, 200, whole.dump()).error, std::nullopt) << nameOf(op);
  }
  const Json leaves = whole.flatten();
  int refused = 0;
  for (const auto& leaf : leaves.items()) {
    for (Json::json_pointer place(leaf.key()); !place.empty(); place.pop_back()) {
      for (const Json& value : Json::parse(R"([null, -1.5, "bucket[", [[]], {}])")) {
        Json damaged = whole;
        damaged[place] = value;
        const std::string body = damaged.dump();
        for (const Op op : ops) {
          refused += parseRestReply(op, 200, body).error == ErrorClass::Other ? 1 : 0;
        }
      }
    }
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace catspec::rest_test
