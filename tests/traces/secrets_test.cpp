#include "catspec/traces/codec/secrets.h"

#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "catspec/traces/codec/codec.h"

namespace catspec {
namespace {

/// A part of the table that the bridges' maskers are held to as well.
nlohmann::json secretCases(const char* part) {
  const nlohmann::json cases = nlohmann::json::parse(std::ifstream(CATSPEC_SECRET_CASES)).at(part);
  EXPECT_FALSE(cases.empty());
  return cases;
}

std::string shownValue(const std::string& key, const std::string& value) {
  Properties properties{{key, value}};
  Secrets seen;
  maskSecrets(properties, seen);
  return properties.at(key);
}

TEST(Secrets, KeysAreToldByTheirNames) {
  for (const auto& key : secretCases("secretKeys")) {
    EXPECT_EQ(shownValue(key, "v"), "***") << key;
    EXPECT_EQ(shownValue(key, ""), "") << key;
  }
  for (const auto& key : secretCases("plainKeys")) {
    EXPECT_EQ(shownValue(key, "v"), "v") << key;
  }
}

TEST(Secrets, CredentialsAreToldByTheirForm) {
  for (const auto& row : secretCases("secretValues")) {
    const std::string masked = row.at("masked");
    EXPECT_EQ(shownValue("k", row.at("text")), masked);
    EXPECT_EQ(shownValue("k", masked), masked);
  }
  for (const auto& text : secretCases("plainValues")) {
    EXPECT_EQ(shownValue("k", text), text.get<std::string>());
  }
}

TEST(Secrets, KnownValuesAreScrubbedFromFreeText) {
  for (const auto& row : secretCases("messages")) {
    auto options = row.at("options").get<Properties>();
    Secrets seen;
    maskSecrets(options, seen);
    EXPECT_EQ(scrubSecrets(row.at("text").get<std::string>(), seen),
              row.at("masked").get<std::string>());
  }
}

TEST(Secrets, ACommandIsSplitAsAShellDoes) {
  const Properties cases{
      {R"(run "--password=two words" x)", R"(run "--password=***" x)"},
      {R"(run --password="two words" x)", R"(run --password="***" x)"},
      {R"(run --password 'two words' x)", R"(run --password '***' x)"},
      {R"(run --password two\ words;x)", R"(run --password ***;x)"},
      {R"(run --password t'wo w'ords x)", R"(run --password *** x)"},
      {R"(run --password 'two 'words x)", R"(run --password '***'*** x)"},
      {"run --password \\\n 'two words'", "run --password \\\n '***'"},
      {R"(run --password 'two words)", R"(run --password '***)"},
      {R"(PASSWORD="two words" run)", R"(PASSWORD="***" run)"},
      {R"(sh -c 'PASSWORD="two words" run x')", R"(sh -c 'PASSWORD="***" run x')"},
      {R"(bash -ec "sh -c 'run --token \"two words\"' x")",
       R"(bash -ec "sh -c 'run --token \"***\"' x")"},
      {R"(ssh h 'run --token two\ words x')", R"(ssh h 'run --token *** x')"},
      {R"(run $(login --token 'two words') x)", R"(run $(login --token '***') x)"},
      {R"(run -H 'X-Key: two words' x)", R"(run -H 'X-Key: ***' x)"},
      {R"(run '-HX-Key:two words' x)", R"(run '-HX-Key:***' x)"},
      {R"(run --header='X-Key: two words')", R"(run --header='X-Key: ***')"},
      {R"(run --http-header X-Key='two words')", R"(run --http-header X-Key='***')"},
      {R"(run --conf 'header.X=two words')", R"(run --conf 'header.X=***')"},
      {R"(run --conf=a.HEADER.X='two words')", R"(run --conf=a.HEADER.X='***')"},
      {R"(run 'X-Api-Key: two words')", R"(run 'X-Api-Key: ***')"},
      {R"(run -u 'me:two words')", R"(run -u 'me:***')"},
      {R"-(run "$(login --token "two words")" x)-", R"-(run "$(login --token "***")" x)-"},
      {R"(run 'db;password=two words;a')", R"(run 'db;password=***;a')"}};
  for (const auto& [command, masked] : cases) {
    Secrets found;
    EXPECT_EQ(maskCommand(command, found), masked);
    EXPECT_EQ(scrubSecrets("got two words.", found), "got ***.") << command;
  }
}

TEST(Secrets, ACommandWithoutOneIsLeftAlone) {
  for (const char* command : {"", "python3 -u adapter.py --port 80 'a b' \"\" \\", "sudo -H run x",
                              "sh -c 'run --token --dry' a=b", "$($($( '", "sh -c sh"}) {
    Secrets found;
    EXPECT_EQ(maskCommand(command, found), command);
    EXPECT_EQ(found, Secrets{}) << command;
  }
}

TEST(Secrets, NoPartOfAStepKeepsOne) {
  for (
      const char* line :
      {R"({"op":"initialize","options":{"uri":"db://me:hunter2@h"},"error":"Other","message":"bad hunter2"})",
       R"({"op":"option","name":"token","ok":"hunter2"})",
       R"({"op":"getOptions","ok":{"token":"hunter2"}})",
       R"({"op":"createNamespace","properties":{"token":"hunter2"}})",
       R"({"op":"createTable","ident":["t"],"table":{"properties":{"token":"hunter2"}},"ok":{"properties":{"token":"hunter2"}}})",
       R"({"op":"createView","ident":["v"],"view":{"sqlConfigs":{"token":"hunter2"}},"ok":{"properties":{"token":"hunter2"}}})",
       R"({"op":"alterNamespace","changes":[{"change":"setProperty","key":"token","value":"hunter2"}]})"}) {
    Step step = decodeStep(line);
    maskSecrets(step);
    EXPECT_FALSE(encodeStep(step).contains("hunter2")) << line;
    EXPECT_TRUE(encodeStep(step).contains("***")) << line;
  }
}

}  // namespace
}  // namespace catspec
