#include "catspec/properties/causes/damage.h"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <cctype>
#include <string_view>

namespace catspec {
namespace {

/// Shorter words are mostly names.
constexpr std::size_t kShortestWord = 3;
constexpr std::size_t kMostWords = 24;

bool isLetter(char byte) { return std::isalpha(static_cast<unsigned char>(byte)) != 0; }

/// As `calls::serialName` makes them. No English word has a q with no u after it.
bool isSerialName(std::string_view word) { return word[1] == 'q' && word[2] != 'u'; }

/// The text's words, less those in quotes or brackets and those that may be names, paths or
/// numbers.
std::string wordsOf(std::string_view text) {
  constexpr std::string_view kOpening = "\"'`([{<";
  constexpr std::string_view kClosing = "\"'`)]}>";
  std::string words;
  std::string word;
  std::string toClose;
  std::size_t count = 0;
  for (const char byte : std::string(text) + " ") {
    if (!toClose.empty() && byte == toClose.back()) {
      toClose.pop_back();
    } else if (const std::size_t at = kOpening.find(byte); at != std::string_view::npos) {
      toClose += kClosing[at];
    } else if (toClose.empty() && byte != ' ') {
      word += byte;
    } else if (toClose.empty()) {
      word.erase(word.find_last_not_of(".,:;") + 1);
      if (word.size() >= kShortestWord && std::ranges::all_of(word, isLetter) &&
          !isSerialName(word) && count++ < kMostWords) {
        words += word + " ";
      }
      word.clear();
    }
  }
  return words;
}

/// `a.B [CODE` for `a.B: [CODE.DETAIL] …`. Empty unless the message starts with a type.
std::string exceptionIn(std::string_view message) {
  const std::size_t colon = message.find(": ");
  const std::string_view type = message.substr(0, colon);
  if (colon == std::string_view::npos || type.contains(' ')) {
    return "";
  }
  const std::string_view rest = message.substr(colon + 1);
  return std::string(type) +
         std::string(rest.starts_with(" [") ? rest.substr(0, rest.find_first_of(".]")) : "");
}

std::string withoutKinds(std::string words) {
  for (const char* const kind : {"table", "Table", "view", "View"}) {
    boost::erase_all(words, kind);
  }
  return words;
}

std::string dueErrorOf(const Violation& violation, const Operation& operation) {
  // Where one status stands for all that is missing, the call's own kind says it best.
  const std::string_view own = nameOf(
      operation.keyspace == Keyspace::Views ? ErrorClass::NoSuchView : ErrorClass::NoSuchTable);
  if (violation.allowed.contains(own) &&
      !describe(violation.symptom.rule).id.contains("namespace")) {
    return std::string(own);
  }
  for (std::size_t error = 0; error < kErrorClassCount; ++error) {
    if (const std::string_view name = nameOf(static_cast<ErrorClass>(error));
        violation.allowed.contains(name)) {
      return std::string(name);
    }
  }
  return "";
}

Damage::Kind kindOf(ErrorClass error) {
  switch (error) {
    case ErrorClass::NoSuchNamespace:
    case ErrorClass::NoSuchTable:
    case ErrorClass::NoSuchFunction:
    case ErrorClass::NoSuchView: return Damage::Kind::Absence;
    case ErrorClass::NamespaceAlreadyExists:
    case ErrorClass::NonEmptyNamespace:
    case ErrorClass::TableAlreadyExists:
    case ErrorClass::ViewAlreadyExists: return Damage::Kind::Surplus;
    default: return Damage::Kind::Failure;
  }
}

}  // namespace

bool Damage::isLike(const Damage& other) const {
  return kind == other.kind && aspect == other.aspect &&
         (kind != Kind::Failure || (error == other.error && exception == other.exception));
}

Damage damageOf(std::span<const Step> steps, const Violation& violation) {
  using enum Damage::Kind;
  Damage damage{.wording = wordsOf(violation.detail)};
  if (steps.empty() || !steps.back().reply) {
    return damage;
  }
  const Reply& reply = *steps.back().reply;
  const Operation& operation = describe(steps.back().call.op);
  damage.error = reply.error;
  if (reply.error) {
    damage.kind = kindOf(*reply.error);
    damage.due = dueErrorOf(violation, operation);
    const bool hasAClass = reply.error != ErrorClass::Other && reply.error != ErrorClass::Unknown;
    if (!hasAClass) {
      damage.exception = exceptionIn(reply.message);
      damage.message = wordsOf(reply.message);
      if (!operation.writes && violation.symptom.mismatch != Mismatch::WrongClass &&
          damage.exceptionType().contains(".NoSuch")) {
        damage.kind = Absence;  // In the library's own words.
      }
    }
    if (violation.symptom.mismatch == Mismatch::WrongClass &&
        (hasAClass || reply.attribution == Attribution::Refusal)) {
      damage.refusal = withoutKinds(wordsOf(reply.message));
    }
  } else if (violation.symptom.mismatch == Mismatch::WronglySucceeded &&
             operation.takes(args::kCommit)) {
    damage.kind = Acceptance;
  } else if (violation.symptom.mismatch != Mismatch::AgainstAdvice && violation.detail.empty()) {
    const bool denies = reply.get<bool>() != nullptr && !*reply.get<bool>();
    damage.kind = denies                          ? Absence
                  : operation.writes              ? Acceptance
                  : operation.role == Role::Lists ? Acceptance
                                                  : Surplus;
  } else if (operation.role == Role::Lists) {
    damage.kind = violation.detail.contains(" lacks ") ? Absence : Surplus;
  } else {
    damage.kind = Content;
    const Rule rule = violation.symptom.rule;
    damage.aspect = rule == Rule::TableReservedProperties ? Rule::TableKeepsProperties : rule;
  }
  return damage;
}

}  // namespace catspec
