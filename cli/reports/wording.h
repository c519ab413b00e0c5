// What every kind of report says of a whole run. Its sentences are safe to print.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/cli/reports/publish.h"

namespace catspec::cli {

/// Where text from outside is cut, in bytes.
inline constexpr std::size_t kLongestSentence = 2000;

/// `1 call` or `2 calls`.
std::string counted(std::uint64_t count, std::string_view noun);

/// `printable` for text of several lines, which stay lines.
std::string printableLines(std::string_view text);

/// `wrong state`, `wrong error` or `advice`.
std::string_view wordsFor(Severity severity);

/// `data loss`, `wrong state` and so on.
std::string wordsFor(Harm harm);

/// `reachable in SQL` or `API only`; empty if SQL was not tried.
std::string_view wordsFor(SqlReach reach);

/// Whether the finding fails the run, being neither known nor of too little harm.
bool failsTheRun(const Finding& finding);

/// The finding that stands for a cause.
const Finding& leadOf(const Report& report, const Cause& cause);

/// The first of its findings that SQL reaches, or else its lead.
const Finding& sqlFindingOf(const Report& report, const Cause& cause);

/// The ids of the rules that a cause breaks beside its lead's, each once.
std::vector<std::string_view> otherRulesOf(const Report& report, const Cause& cause);

/// How many rules of the catalog's dialect have each `RuleStatus`.
std::array<std::size_t, 4> ruleCounts(const Report& report);

/// Such as `412 of 1030 met (40%)`; empty where there are none.
std::string wordsFor(const GoalCount& goals);

/// The same for the goals that test a rule.
std::string goalsOf(const Report& report, Rule rule);

/// The leniencies that the run leaned on, the most frequent first.
std::vector<const LeniencyClause*> leanedOn(const Report& report);

/// Whether the run looked for deviations, as opposed to following a trace.
bool isSearch(const Report& report, const Publication& publication);

/// Whether the run failed before the catalog had said what it is.
bool neverAnswered(const Report& report);

/// Why a rule that is unsupported or unreached is so.
std::string whyNotTested(const Report& report, Rule rule, const Publication& publication);

/// What an invariant's status rests on: the rules of its findings, its cases, or its reason.
std::string groundsOf(const Report& report, const InvariantResult& invariant);

/// Whether the product tells this catalog from others. The zoo's catalogs all go by the product
/// that they are built on.
bool hasOwnProduct(const Report& report);

/// The target, and what the product adds to it.
std::string subjectOf(const Report& report);

/// The verdict in a few words, such as `2 deviations` or `No deviation found`.
std::string headlineOf(const Report& report);

/// What follows the headline, up to the last full stop: ` in 310 calls to sqlite, seed 1.`
std::string circumstancesOf(const Report& report, const Publication& publication);

/// The sentence on `Report::nowFailing`.
std::string nowFailingNote(const Report& report);

/// What the findings with a `knownReason` are called. In a migration, all have one.
std::string knownHeadingOf(const Report& report);

/// The sentence on `Report::inconclusive`.
std::string inconclusiveNote(const Report& report);

/// What follows `catspec replay TRACE` to name the target, with a space before it; may be empty.
std::string replayFlags(const Publication& publication);

/// The shell line that runs a finding again, with its trace under `publication.folder`.
std::string replayLine(const Report& report, const Finding& finding,
                       const Publication& publication);

}  // namespace catspec::cli
