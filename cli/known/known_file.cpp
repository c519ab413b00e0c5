#include "catspec/cli/known/known_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "catspec/cli/reports/files/json_file.h"
#include "catspec/model/text.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/codec/json_document.h"
#include "catspec/traces/codec/json_tree.h"
#include "catspec/traces/replay/premises.h"

namespace catspec::cli {
namespace {

std::string onOneLine(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Does some reading, and puts the place in front of its error.
template <typename Read>
auto readingAt(const std::string& place, Read read) {
  try {
    return read();
  } catch (const FormatError& error) {
    throw FormatError(place + ": " + error.what());
  }
}

/// A value in a known-deviations file.
struct KnownValue : JsonReader<KnownValue, NlohmannTree<Json>> {
  explicit KnownValue(const Json& root) : JsonReader(root) {}

  [[noreturn]] void failExpecting(std::string_view expected) const {
    const std::string place = path();
    throw FormatError(
        fmt::format("{} must be {}", place.empty() ? "it" : '"' + place + '"', expected));
  }
};

template <typename LookUp>
auto namedBy(KnownValue name, std::string_view what, LookUp lookUp) {
  const auto found = lookUp(name.string());
  if (!found) {
    throw FormatError(fmt::format("unknown {} {}", what, printable(onOneLine(name.node()))));
  }
  return *found;
}

Trace readInlineTrace(const Json& lines) {
  if (lines.size() < 2) {
    throw FormatError("\"trace\" must have a header and at least one call");
  }
  Trace trace;
  readingAt("trace line 1", [&] {
    JsonDocument document;
    const JsonValue header = document.parse(onOneLine(lines.front()));
    if (!isTraceHeader(header)) {
      throw FormatError("this is not a header");
    }
    trace.header = readTraceHeader(header);
    premisesOf(trace.header);
  });
  for (std::size_t index = 1; index < lines.size(); ++index) {
    trace.steps.push_back(readingAt(fmt::format("trace line {}", index + 1),
                                    [&] { return decodeStep(onOneLine(lines[index])); }));
  }
  return trace;
}

Signature readKnownSignature(KnownValue entry) {
  return {namedBy(entry["rule"], "rule", ruleNamed), namedBy(entry["op"], "operation", opNamed),
          namedBy(entry["mismatch"], "mismatch", mismatchNamed)};
}

void readWitness(KnownValue entry, KnownDeviation& deviation) {
  deviation.intermittent =
      entry["intermittent"].is(JsonKind::Boolean) && entry["intermittent"].boolean();
  deviation.trace = readInlineTrace(entry["trace"].expect(JsonKind::Array).node());
}

KnownDeviation readKnownDeviation(KnownValue entry, std::size_t number) {
  KnownDeviation deviation;
  deviation.signature =
      readingAt(fmt::format("deviation {}", number), [&] { return readKnownSignature(entry); });
  readingAt(fmt::format("deviation {}, {}", number, labelOf(deviation.signature)), [&] {
    deviation.reason = entry["reason"].optionalString().value_or("");
    if (deviation.reason.find_first_not_of(" \t\r\n") == std::string::npos) {
      throw FormatError("it has no \"reason\"; say why it is accepted");
    }
    deviation.title = entry["title"].optionalString().value_or("");
    if (entry["harm"].optionalString()) {
      deviation.harm = namedBy(entry["harm"], "harm", harmNamed);
    }
    readWitness(entry, deviation);
    for (const KnownValue other : entry["variants"].elements()) {
      KnownDeviation& variant = deviation.variants.emplace_back();
      readingAt(fmt::format("variant {}", deviation.variants.size()), [&] {
        variant.signature = readKnownSignature(KnownValue(other.node()));
        readWitness(KnownValue(other.node()), variant);
      });
    }
  });
  return deviation;
}

Properties readPinnedChoices(KnownValue entries, Dialect dialect) {
  Properties profile;
  for (const KnownValue entry : entries.members()) {
    profile.emplace(entry.key(), entry.is(JsonKind::String) ? std::string(entry.string())
                                                            : onOneLine(entry.node()));
  }
  if (const auto legal = Profile::fromEntries(profile, dialect); !legal) {
    throw FormatError(legal.error());
  }
  return profile;
}

KnownFile readKnownDocument(KnownValue document) {
  KnownFile known;
  for (const KnownValue entry : document["deviations"].expect(JsonKind::Array).elements()) {
    const std::size_t number = known.deviations.size() + 1;
    KnownDeviation deviation = readKnownDeviation(KnownValue(entry.node()), number);
    if (std::ranges::any_of(known.deviations,
                            [&](const KnownDeviation& it) { return it.repeats(deviation); })) {
      throw FormatError(
          fmt::format("deviation {} repeats {}", number, labelOf(deviation.signature)));
    }
    known.deviations.push_back(std::move(deviation));
  }
  known.dialect = namedBy(document["dialect"], "dialect", dialectNamed);
  known.profile = readPinnedChoices(document["profile"], known.dialect);
  for (const KnownValue id : document["held"].elements()) {
    known.held.insert(readingAt("\"held\"", [&] { return namedBy(id, "rule", ruleNamed); }));
  }
  return known;
}

/// Items between two brackets, each on a line of its own.
std::string bracketed(std::string_view brackets, const std::vector<std::string>& items,
                      std::size_t depth) {
  if (items.empty()) {
    return std::string(brackets);
  }
  const std::string indent(2 * depth, ' ');
  const std::string separator = ",\n  " + indent;
  return fmt::format("{}\n  {}{}\n{}{}", brackets.front(), indent, fmt::join(items, separator),
                     indent, brackets.back());
}

std::string textMember(std::string_view key, std::string_view value) {
  return onOneLine(Json(key)) + ": " + onOneLine(Json(value));
}

std::vector<std::string> spellSignature(const Signature& signature) {
  return {textMember("rule", describe(signature.rule).id), textMember("op", nameOf(signature.op)),
          textMember("mismatch", nameOf(signature.mismatch))};
}

void spellWitness(const KnownDeviation& deviation, std::size_t depth,
                  std::vector<std::string>& members) {
  if (deviation.intermittent) {
    members.emplace_back("\"intermittent\": true");
  }
  std::vector<std::string> lines{encodeTraceHeader(deviation.trace.header)};
  std::ranges::transform(deviation.trace.steps, std::back_inserter(lines), encodeStep);
  members.push_back("\"trace\": " + bracketed("[]", lines, depth));
}

std::string spellKnownDeviation(const KnownDeviation& deviation) {
  std::vector<std::string> members = spellSignature(deviation.signature);
  if (deviation.harm) {
    members.insert(members.begin(), textMember("harm", nameOf(*deviation.harm)));
  }
  if (!deviation.title.empty()) {
    members.insert(members.begin(), textMember("title", deviation.title));
  }
  members.push_back(textMember("reason", deviation.reason));
  spellWitness(deviation, 3, members);
  std::vector<std::string> variants;
  for (const KnownDeviation& variant : deviation.variants) {
    std::vector<std::string> ofVariant = spellSignature(variant.signature);
    spellWitness(variant, 5, ofVariant);
    variants.push_back(bracketed("{}", ofVariant, 4));
  }
  if (!variants.empty()) {
    members.push_back("\"variants\": " + bracketed("[]", variants, 3));
  }
  return bracketed("{}", members, 2);
}

}  // namespace

const KnownDeviation* KnownFile::find(const Signature& signature) const {
  const auto found = std::ranges::find(deviations, signature, &KnownDeviation::signature);
  return found != deviations.end() ? &*found : nullptr;
}

std::string labelOf(const Signature& signature) {
  return fmt::format("{} ({}, {})", describe(signature.rule).id, nameOf(signature.op),
                     nameOf(signature.mismatch));
}

KnownFile readKnownFile(const std::filesystem::path& path) {
  const Json document = readJsonFile(path, "known-deviations file", kKnownFormatVersion);
  return readingAt(path.string(), [&] { return readKnownDocument(KnownValue(document)); });
}

void writeKnownFile(const std::filesystem::path& path, const KnownFile& known) {
  std::vector<std::string> deviations;
  std::ranges::transform(known.deviations, std::back_inserter(deviations), spellKnownDeviation);
  std::vector<std::string> choices;
  for (const auto& [name, value] : known.profile) {
    choices.push_back(textMember(name, value));
  }
  std::vector<std::string> held;
  known.held.forEach([&](Rule rule) { held.push_back(onOneLine(Json(describe(rule).id))); });
  const std::vector<std::string> members{fmt::format("\"catspec\": {}", kKnownFormatVersion),
                                         textMember("product", known.product),
                                         textMember("dialect", nameOf(known.dialect)),
                                         "\"deviations\": " + bracketed("[]", deviations, 1),
                                         "\"profile\": " + bracketed("{}", choices, 1),
                                         "\"held\": " + bracketed("[]", held, 1)};
  writeFile(path, bracketed("{}", members, 0) + "\n");
}

}  // namespace catspec::cli
