#include <gtest/gtest.h>
#include <zlib.h>

#include <system_error>

#include "catspec/traces/files/text_file.h"
#include "catspec/traces/files/trace.h"
#include "catspec/traces/files/trace_reader.h"
#include "catspec/traces/files/trace_writer.h"
#include "traces/scratch_file.h"

namespace catspec {
namespace {

constexpr const char* kStoredTrace = "tests/traces/samples/format-1.jsonl";
constexpr const char* kClean =
    "{\"catspec\":1,\"empty\":true}\n"
    "{\"op\":\"createNamespace\",\"namespace\":[\"é😀 "
    "}\\\"\\\\\"],\"ok\":null}\n{\"op\":\"reopen\"}\n";
constexpr std::u16string_view kCleanUtf16 =
    u"{\"catspec\":1,\"empty\":true}\r\n"
    "{\"op\":\"createNamespace\",\"namespace\":[\"é😀 "
    "}\\\"\\\\\"],\"ok\":null}\r\n{\"op\":\"reopen\"}\r\n";

std::string replacedAll(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string utf16Bytes(std::u16string_view text, bool bigEndian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(bigEndian ? unit / 256 : unit % 256);
    bytes += static_cast<char>(bigEndian ? unit % 256 : unit / 256);
  }
  return bytes;
}

std::string gzipped(std::string_view bytes) {
  const ScratchFile file;
  gzFile out = gzopen(file.path().c_str(), "wb");
  gzwrite(out, bytes.data(), static_cast<unsigned>(bytes.size()));
  gzclose(out);
  return bytesOfFile(file.path());
}

/// The clean trace as people and editors save it.
std::vector<std::string> savedForms() {
  return {replacedAll(kClean, "\n", "\r\n"),
          replacedAll(kClean, "\n", "\r"),
          std::string("\xEF\xBB\xBF") + kClean,
          utf16Bytes(kCleanUtf16, false),
          utf16Bytes(kCleanUtf16, true),
          "\xFF\xFE" + utf16Bytes(kCleanUtf16, false),
          "\xFE\xFF" + utf16Bytes(kCleanUtf16, true),
          gzipped(kClean),
          gzipped(utf16Bytes(kCleanUtf16, true))};
}

Trace traceOf(std::string_view bytes, std::vector<std::string>* warnings = nullptr) {
  return readTrace(ScratchFile(bytes).path(), warnings);
}

/// The error, without the file's name.
template <typename Read>
std::string errorReading(std::string_view bytes, Read read) {
  const ScratchFile file(bytes);
  try {
    read(file.path());
  } catch (const FormatError& error) {
    return replacedAll(error.what(), file.path(), "FILE");
  }
  return "accepted";
}

std::string traceError(std::string_view bytes) {
  return errorReading(bytes, [](const std::string& path) { readTrace(path); });
}

TEST(TraceFiles, TheStoredSampleOpensAndIsWrittenBackTheSame) {
  const Trace trace = readTrace(kStoredTrace);
  EXPECT_TRUE(trace.header.describesCatalog);
  EXPECT_EQ(trace.header.profile.at("namespace.depth"), "2");
  const ScratchFile copy;
  writeTrace(copy.path(), trace);
  EXPECT_EQ(bytesOfFile(copy.path()), bytesOfFile(kStoredTrace));
}

TEST(TraceFiles, TheHeaderAndItsKeysAreOptional) {
  const Trace bare = traceOf(R"({"op":"reopen"})");
  EXPECT_TRUE(bare.header == TraceHeader{});
  EXPECT_EQ(bare.steps.size(), 1U);
  EXPECT_TRUE(traceOf("") == Trace{});
  EXPECT_EQ(traceOf(R"({"profile":{"a":true,"b":2}})").header.profile,
            (Properties{{"a", "true"}, {"b", "2"}}));
}

TEST(TraceFiles, EveryWayOfSavingGivesTheSameTrace) {
  const Trace clean = traceOf(kClean);
  ASSERT_EQ(clean.steps.size(), 2U);
  std::vector<std::string> forms = savedForms();
  const std::string pretty = replacedAll(replacedAll(kClean, "{\"", "{\n  \""), ",\"", ",\n  \"");
  forms.insert(forms.end(),
               {"\n" + replacedAll(kClean, "\n", " \n\t\n"), replacedAll(kClean, "\n", ""), pretty,
                "[\n" + replacedAll(pretty, "}\n{", "},\n{") + "]\n"});
  for (const std::string& form : forms) {
    std::vector<std::string> warnings;
    EXPECT_TRUE(traceOf(form, &warnings) == clean) << form;
    EXPECT_TRUE(warnings.empty()) << form;
  }
}

TEST(TraceFiles, CharactersAndLineEndsMayStraddleReads) {
  std::u16string text;
  constexpr std::size_t kSteps = 10'000;
  for (std::size_t step = 0; step < kSteps; ++step) {
    text += u"{\"op\":\"option\",\"name\":\"😀😀😀😀\"}\r\n";
  }
  const ScratchFile file(utf16Bytes(text, false));
  TraceReader reader(file.path());
  std::size_t count = 0;
  while (const std::optional<Step> step = reader.next()) {
    ASSERT_EQ(step->call.name, "😀😀😀😀");
    ASSERT_EQ(reader.line(), ++count);
  }
  EXPECT_EQ(count, kSteps);
}

TEST(TraceFiles, AStepMayBeLongerThanAnyRead) {
  const std::string name(300'000, 'x');
  const ScratchFile file("{\n\"op\":\"option\",\n\"name\":\"" + name + "\"}\n{\"op\":\"reopen\"}");
  TraceReader reader(file.path());
  EXPECT_EQ(reader.next().value().call.name, name);
  EXPECT_EQ(reader.next().value().call.op, Op::Reopen);
  EXPECT_EQ(reader.line(), 4U);
}

TEST(TraceFiles, ATearAnywhereKeepsTheWholeStepsAndWarns) {
  const std::string whole = kClean;
  for (std::size_t size = 1; size < whole.size(); ++size) {
    const std::string torn = whole.substr(0, size);
    const bool atStepEnd = whole[size] == '\n' || torn.back() == '\n';
    const auto objects = std::count(whole.data(), whole.data() + size + 1, '\n');
    std::vector<std::string> warnings;
    EXPECT_EQ(std::ssize(traceOf(torn, &warnings).steps), std::max<std::ptrdiff_t>(objects - 1, 0))
        << torn;
    EXPECT_EQ(warnings.size(), atStepEnd ? 0U : 1U) << torn;
  }
}

TEST(TraceFiles, ATornGzipArrayOrZeroFilledEndIsAWarning) {
  const std::string packed = gzipped(bytesOfFile(kStoredTrace));
  for (const std::string& torn :
       {packed.substr(0, packed.size() / 2), packed.substr(0, packed.size() - 3),
        std::string(R"([{"op":"reopen"},)"), kClean + ("{\"op" + std::string(9, '\0'))}) {
    std::vector<std::string> warnings;
    EXPECT_FALSE(traceOf(torn, &warnings).steps.empty());
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].contains("cut short")) << warnings[0];
  }
}

TEST(TraceFiles, AnythingElseGivesFileLineAndCause) {
  const std::string good = "{\"op\":\"reopen\"}\n";
  EXPECT_EQ(traceError(good + "\n{\"op\":\"repoen\"}"),
            R"(FILE:3: unknown operation "repoen"; did you mean "reopen"?)");
  EXPECT_EQ(
      traceError(R"({"catspec":2,"dialect":"new"})"),
      "FILE:1: the trace has format version 2 and this release reads up to 1; use a newer catspec");
  EXPECT_EQ(traceError(good + "INFO started\n"), R"(FILE:2: expected a JSON object, found "I")");
  EXPECT_TRUE(
      traceError(good + "{\"catspec\":1}").starts_with("FILE:2: a header may only come first"));
  EXPECT_TRUE(
      traceError("{\n \"op\": \"reopen\",\n \"ok\": nul\n}").starts_with("FILE:3: not JSON"));
  for (const char* broken :
       {"{\"op\":\"reo\n", "{\"op\":\"reopen\"\n", "{\"op\":\"reopen\",\"ok\":\n"}) {
    EXPECT_TRUE(traceError(good + broken + good).starts_with("FILE:2: not JSON")) << broken;
  }
  EXPECT_TRUE(traceError(good + "{\"op\":\"caf\xE9\"}").starts_with("FILE:2: not JSON"));
  EXPECT_TRUE(traceError(good + "{\"op\" oops").starts_with("FILE:2: not JSON"));
  EXPECT_EQ(traceError(good + "{\"op\":\"" + std::string(kMaxLineBytes, 'x')),
            "FILE:2: longer than the limit of 16 MiB");
  std::string damaged = gzipped(kClean);
  damaged[damaged.size() - 6] ^= 1;
  EXPECT_EQ(traceError(damaged), "FILE: damaged gzip data: incorrect data check");
  EXPECT_THROW(readTrace("tests/traces/samples/absent"), FormatError);
  EXPECT_THROW(readTrace("tests/traces/samples"), FormatError);
}

TEST(TraceFiles, EachStepIsInTheFileOnceWritten) {
  const ScratchFile file;
  TraceWriter writer(file.path(), {});
  writer.write({});
  EXPECT_EQ(readTrace(file.path()).steps.size(), 1U);
  EXPECT_THROW(TraceWriter(file.path() + "/below-a-file", {}), std::system_error);
}

TEST(TextFiles, ComeOutAsCleanUtf8) {
  for (const std::string& form : savedForms()) {
    EXPECT_EQ(readTextFile(ScratchFile(form).path()), kClean);
  }
  EXPECT_EQ(errorReading("a\ncaf\xE9\n", readTextFile),
            "FILE:2: not UTF-8 or UTF-16 text; save the file as UTF-8");
  for (const char* markAlone : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
    EXPECT_EQ(readTextFile(ScratchFile(markAlone).path()), "");
  }
  EXPECT_EQ(readTextFile(ScratchFile(std::string("{\0\0\0}\0\0\0", 8)).path()), "{}");
  EXPECT_EQ(errorReading(utf16Bytes(u"a\n\xD800z", false), readTextFile),
            "FILE:2: not UTF-8 or UTF-16 text; save the file as UTF-8");
  EXPECT_EQ(errorReading(utf16Bytes(u"a\n\xD800", false), readTextFile),
            "FILE:2: the file is cut short");
  EXPECT_TRUE(errorReading(gzipped(kClean).substr(0, 30), readTextFile).ends_with("cut short"));
}

}  // namespace
}  // namespace catspec
