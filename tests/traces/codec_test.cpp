#include "catspec/traces/codec/codec.h"

#include <gtest/gtest.h>

#include <fstream>
#include <random>
#include <set>

#include "catspec/traces/codec/json.h"
#include "traces/scratch_file.h"

namespace catspec {
namespace {

/// The steps of the stored sample, which uses every operation and key.
std::vector<std::string> sampleLines(const std::string& name = "format-1.jsonl") {
  std::ifstream file("tests/traces/samples/" + name);
  std::vector<std::string> lines;
  std::string line;
  std::getline(file, line);
  while (std::getline(file, line)) {
    lines.push_back(line);
  }
  return lines;
}

/// Those of the first release, and those of the operations that came after it.
std::vector<std::string> everySampleLine() {
  std::vector<std::string> lines = sampleLines();
  for (const char* const later : {"commits-1.jsonl", "data-1.jsonl"}) {
    std::ranges::copy(sampleLines(later), std::back_inserter(lines));
  }
  return lines;
}

std::string refusalOf(std::string_view line) {
  try {
    decodeStep(line);
  } catch (const FormatError& error) {
    return error.what();
  }
  return "accepted";
}

std::string onTheWire(std::string_view line) {
  return encodeCall(decodeStep(line).call, {.seq = 1});
}

TEST(Codec, EveryOperationSurvivesATraceLineByteForByte) {
  std::set<Op> seen;
  for (const std::string& line : everySampleLine()) {
    const Step step = decodeStep(line);
    seen.insert(step.call.op);
    EXPECT_EQ(encodeStep(step), line);
  }
  EXPECT_EQ(seen.size(), kOpCount);
}

TEST(Codec, AMarkSurvivesATraceLineByteForByte) {
  const std::vector<std::string> lines = sampleLines("marks-1.jsonl");
  EXPECT_EQ(lines.size(), 5U);
  for (const std::string& line : lines) {
    EXPECT_EQ(encodeStep(decodeStep(line)), line);
  }
}

TEST(Codec, AMalformedMarkIsRefusedAndNoneIsACall) {
  EXPECT_EQ(refusalOf(R"({"op":"mark","changed":"contents"})"),
            R"(changed: unknown extent "contents"; did you mean "content"?)");
  EXPECT_EQ(refusalOf(R"({"op":"mark","ident":["a","t"],"namespace":["a"]})"),
            R"(a mark has "ident" or "namespace", not both)");
  EXPECT_THROW(decodeCall(R"({"seq":1,"op":"mark"})"), UnknownOperationError);
}

TEST(Codec, AMalformedCommitIsRefusedWithItsPlace) {
  const auto refusalOfUpdate = [](const std::string& update) {
    return refusalOf(R"({"op":"updateTable","ident":["a","t"],"updates":[)" + update + "]}");
  };
  EXPECT_TRUE(refusalOfUpdate(R"({"action":"add-shema"})").starts_with("updates[0].action: "));
  EXPECT_TRUE(refusalOfUpdate(R"({"action":"add-shema"})").contains("add-schema"));
  EXPECT_EQ(refusalOfUpdate(R"({"action":"set-snapshot-ref","ref-name":"b","type":"tag"})"),
            "updates[0].snapshot-id: expected a value, found no such key");
}

TEST(Codec, EveryOperationSurvivesTheWire) {
  for (const std::string& line : everySampleLine()) {
    const Step step = decodeStep(line);
    const WireCall wire = decodeCall(encodeCall(step.call, {.seq = 7, .client = 3}));
    EXPECT_TRUE(wire.call == step.call) << line;
    EXPECT_EQ(wire.envelope.seq, 7);
    EXPECT_EQ(wire.envelope.client, 3);
    if (step.reply) {
      const WireReply back = decodeReply(encodeReply(*step.reply, step.call.op, 7), step.call.op);
      EXPECT_TRUE(back.reply == *step.reply) << line;
      EXPECT_EQ(back.seq, 7);
    }
  }
}

TEST(Codec, TheStoredConversationIsWhatGoesOnTheWire) {
  std::string conversation;
  std::int64_t seq = 0;
  for (const std::string& line : sampleLines()) {
    const Step step = decodeStep(line);
    if (step.reply) {
      const Envelope envelope{.seq = ++seq, .client = step.timing.value_or(Timing{}).client};
      conversation += encodeCall(step.call, envelope) + "\n";
      conversation += encodeReply(*step.reply, step.call.op, seq) + "\n";
    }
  }
  EXPECT_EQ(conversation, bytesOfFile("tests/traces/samples/protocol-1.jsonl"));
}

TEST(Codec, NlohmannValuesCarryTheSameSteps) {
  for (const std::string& line : sampleLines()) {
    EXPECT_EQ(encodeStep(stepFromJson(toJson(decodeStep(line)))), line);
  }
}

TEST(Codec, CallsOnTheWireSpellOutTheirDefaults) {
  EXPECT_EQ(onTheWire(R"({"op":"listNamespaces"})"),
            R"({"seq":1,"op":"listNamespaces","namespace":[]})");
  EXPECT_EQ(onTheWire(R"({"op":"dropNamespace","namespace":["a"]})"),
            R"({"seq":1,"op":"dropNamespace","namespace":["a"],"cascade":false})");
  EXPECT_EQ(
      onTheWire(
          R"({"op":"createTable","ident":["t"],"table":{"columns":[{"name":"x","type":"long"}]}})"),
      R"({"seq":1,"op":"createTable","ident":["t"],"table":{"columns":[{"name":"x",)"
      R"("type":"long","nullable":true}],"partitioning":[],"properties":{}}})");
  EXPECT_EQ(
      onTheWire(
          R"({"op":"alterTable","ident":["t"],"changes":[{"change":"deleteColumn","field":["x"]}]})"),
      R"({"seq":1,"op":"alterTable","ident":["t"],"changes":[{"change":"deleteColumn",)"
      R"("field":["x"],"ifExists":false}]})");
}

TEST(Codec, ToleratesNullsNumbersAndUnknownKeys) {
  const Table table =
      decodeTable(R"({"columns":[{"name":"x","type":"long","comment":null,"extra":[{}]}],
      "partitioning":null,"id":12,"version":18446744073709551616,"timestamp":1.7e15})");
  const Table expected{.info = {.columns = {{.name = "x", .type = DataType::atomic("long")}}},
                       .id = "12",
                       .version = "18446744073709551616",
                       .timestamp = 1'700'000'000'000'000};
  EXPECT_TRUE(table == expected) << encodeTable(table);
  EXPECT_EQ(decodeReply(R"({"seq":1,"ok":null,"error":"Other"})", Op::Reopen).reply.error,
            ErrorClass::Other);
  EXPECT_TRUE(decodeReply(R"({"seq":1,"ok":true,"error":null})", Op::TableExists).reply ==
              Reply::ok(true));
}

TEST(Codec, ReadsSparksOtherSpellingsOfTypes) {
  EXPECT_EQ(decodeDataType(R"j("decimal( 38, 0 )")j").name, "decimal(38,0)");
  EXPECT_EQ(decodeDataType(R"("decimal")").name, "decimal(10,0)");
  EXPECT_EQ(decodeDataType(R"("null")").name, "void");
  EXPECT_EQ(decodeDataType(R"("interval day to second")").name, "interval day to second");
  const DataType udt = decodeDataType(R"({ "type": "udt", "class": "a b", "n": [1, null] })");
  EXPECT_EQ(udt.name, R"({"type":"udt","class":"a b","n":[1,null]})");
  EXPECT_EQ(encodeDataType(udt), udt.name);
  EXPECT_EQ(encodeDataType(DataType::atomic("{odd")), R"("{odd")");
}

TEST(Codec, ErrorsNameTheCauseAndThePath) {
  EXPECT_EQ(refusalOf(R"({"op":"loadTabel"})"),
            R"(unknown operation "loadTabel"; did you mean "loadTable"?)");
  EXPECT_EQ(refusalOf(R"({"op":"\u001b[2Jzzzzzzzz"})"), R"(unknown operation "\x1b[2Jzzzzzzzz")");
  EXPECT_EQ(refusalOf(R"({"op":"loadTable"})"),
            "ident: expected an array of a namespace's levels and a name, found no such key");
  EXPECT_EQ(
      refusalOf(
          R"({"op":"loadTable","ident":["t"],"ok":{"columns":[{"name":"a","type":"long"},{"name":"b","type":3}]}})"),
      "ok.columns[1].type: expected a type, found a number");
  EXPECT_EQ(refusalOf(R"({"op":"alterTable","ident":["t"],"changes":[{"change":"addColum"}]})"),
            R"(changes[0].change: unknown change "addColum"; did you mean "addColumn"?)");
  EXPECT_EQ(refusalOf(R"({"op":"reopen","error":"NoSuchTabl"})"),
            R"(error: unknown error class "NoSuchTabl"; did you mean "NoSuchTable"?)");
  EXPECT_EQ(refusalOf(R"({"op":"reopen","ok":1,"error":"Other"})"),
            R"(a reply has "ok" or "error", not both)");
  EXPECT_EQ(refusalOf(R"({"op":"reopen","start":2,"end":1})"),
            "end: the call ends before it starts");
  EXPECT_EQ(refusalOf("[]"), "expected an object, found an array");
  EXPECT_EQ(refusalOf(R"({"password":"hunter2)"),
            "not JSON at byte 21: Missing a closing quotation mark in string.");
}

TEST(Codec, RefusesWhatIsNotOneJsonTextInUtf8) {
  using namespace std::string_literals;
  EXPECT_EQ(refusalOf("\uFEFF{\"op\":\"reopen\",\"x\":[-1e308,\"\\ud83d\\ude00\"]} \r"),
            "accepted");
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"op":"\udc00"})", "Invalid encoding"},
      {"{\"caf\xE9\":1}", "Invalid encoding"},
      {"{\"op\":\"a\tb\"}", "control character"},
      {R"({"op":"reopen","x":9e308})", "too big"},
      {R"({"op":"reopen"} {})", "byte 17: The document root must not be followed"},
      {"{\"op\":\"reopen\"}\0{}"s, "byte 16: A NUL"}};
  for (const auto& [line, cause] : cases) {
    EXPECT_TRUE(refusalOf(line).contains(cause)) << refusalOf(line);
  }
}

TEST(Codec, EncodesAnyBytesAsOneLineOfUtf8) {
  EXPECT_EQ(encodeDataType(DataType::atomic("a\xFF\xED\xA0\x80\r\u0085\u2028é")),
            "\"a\uFFFD\uFFFD\uFFFD\uFFFD\\u000d\\u0085\\u2028é\"");
}

TEST(Codec, TypesNestDeeplyAndTheLimitsHold) {
  DataType type = DataType::atomic("long");
  for (int depth = 0; depth < 150; ++depth) {
    type = DataType::structOf({{.name = "f", .type = type}});
  }
  EXPECT_TRUE(decodeDataType(encodeDataType(type)) == type);
  EXPECT_EQ(refusalOf(std::string(1'000'000, '[')),
            "JSON is nested deeper than the limit of 512 levels");
  EXPECT_EQ(refusalOf(std::string(kMaxLineBytes + 1, ' ')), "longer than the limit of 16 MiB");
}

TEST(Codec, ADamagedLineIsRefusedOrReadStably) {
  std::mt19937 random(1);
  int accepted = 0;
  for (const std::string& line : sampleLines()) {
    for (int round = 0; round < 100; ++round) {
      std::string damaged = line;
      damaged[random() % damaged.size()] = static_cast<char>(random());
      if (refusalOf(damaged) == "accepted") {
        ++accepted;
        const std::string again = encodeStep(decodeStep(damaged));
        EXPECT_EQ(encodeStep(decodeStep(again)), again) << damaged;
      }
    }
  }
  EXPECT_GT(accepted, 100);
}

}  // namespace
}  // namespace catspec
