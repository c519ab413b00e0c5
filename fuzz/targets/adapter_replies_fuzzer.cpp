// The adapter protocol. The input is what an adapter prints. Each line is taken for the reply to
// the operation whose number is its `seq`, and also for a call, as `catspec serve` would get it.
#include <fcntl.h>

#include "catspec/impls/process/failure_report.h"
#include "catspec/impls/process/line_buffer.h"
#include "catspec/model/judge/judge.h"
#include "catspec/model/text.h"
#include "catspec/properties/session/calls.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/codec/descriptor.h"
#include "support.h"

namespace catspec::fuzz {
namespace {

constexpr std::string_view kSecret = "hunter2-secret";

Op opNumbered(std::int64_t seq) {
  return static_cast<Op>(static_cast<std::uint64_t>(seq) % kOpCount);
}

std::vector<std::string> linesAsRead(std::string_view output) {
  const std::filesystem::path file = emptyScratchFolder() / "output";
  writeFile(file, output);
  const Descriptor descriptor(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  std::vector<std::string> lines;
  LineBuffer buffer;
  for (bool more = true; more;) {
    more = buffer.readFrom(descriptor.get());
    while (const std::optional<std::string_view> line = buffer.nextLine()) {
      lines.emplace_back(*line);
    }
  }
  return lines;
}

/// The judge must bear any reply that can be decoded.
void judgeReply(Op op, const Reply& reply) {
  const Identifier table{{"a"}, "t"};
  const Identifier view{{"a"}, "v"};
  const Operation& operation = describe(op);
  const bool inSpark = (operation.dialects & dialects::kSpark) != 0;
  Judge judge({.catalog = {.dialect = inSpark ? Dialect::Spark : Dialect::Paimon}});
  judge.assumeSuccess(calls::on(Op::CreateNamespace, table.ns));
  judge.assumeSuccess(calls::create(Op::CreateTable, table));
  if (inSpark) {
    judge.assumeSuccess(calls::create(Op::CreateView, view));
  }
  Call call{.op = op};
  if (operation.takes(args::kTable | args::kView)) {
    call = calls::create(op, {table.ns, "new"});
  } else if (operation.takes(args::kIdent)) {
    call.ident = operation.interface == interfaces::kViewCatalog ? view : table;
  } else if (operation.takes(args::kNamespace)) {
    call.ns = table.ns;
  }
  if (const std::optional<Violation> violation = judge.judge(call, reply).violation) {
    requirePrintable(violation->allowed);
    requirePrintable(violation->detail);
  }
}

void checkBreachReport(const std::string& line, const FormatError& error) {
  requirePrintable(error.what());
  const std::string report =
      describeFailure({.program = "adapter", .cause = error.what(), .output = line, .log = line},
                      {std::string(kSecret)});
  require(!report.contains(kSecret), "a report of a bad line has no secret", report);
  for (std::string_view rest = report; !rest.empty();) {
    requirePrintable(takeLine(rest));
  }
}

void checkAsReply(const std::string& line) {
  WireReply wire;
  try {
    wire = decodeReply(line, opNumbered);
  } catch (const FormatError& error) {
    checkBreachReport(line, error);
    return;
  }
  const Op op = opNumbered(wire.seq);
  require(decodeSeq(line) == wire.seq, "both readers find the same seq", line);
  const std::string written = encodeReply(wire.reply, op, wire.seq);
  require(!written.contains('\n'), "a reply is one line", written);
  requireEqual(encodeReply(decodeReply(written, op).reply, op, wire.seq), written,
               "a reply reads as it was written");
  requirePrintable(show(wire.reply));
  judgeReply(op, wire.reply);
}

void checkAsCall(const std::string& line) {
  WireCall wire;
  try {
    wire = decodeCall(line);
  } catch (const FormatError& error) {
    requirePrintable(error.what());
    return;
  }
  const std::string written = encodeCall(wire.call, wire.envelope);
  const WireCall again = decodeCall(written);
  requireEqual(encodeCall(again.call, again.envelope), written, "a call reads as it was written");
  requirePrintable(showArguments(wire.call));
}

void checkAdapterOutput(std::string_view output) {
  std::vector<std::string> expected;
  for (std::string_view rest = output; !rest.empty();) {
    if (const std::string_view line = takeLine(rest);
        line.find_first_not_of(" \t\r") != std::string_view::npos) {
      expected.emplace_back(line);
    }
  }
  require(linesAsRead(output) == expected, "each line that is not blank is read", output);
  for (const std::string& line : expected) {
    requireAgreementOnJson(line);
    checkAsReply(line);
    checkAsCall(line);
  }
}

}  // namespace
}  // namespace catspec::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  catspec::fuzz::checkAdapterOutput(catspec::fuzz::textOf(data, size));
  return 0;
}
