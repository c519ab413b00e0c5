#include "catspec/properties/causes/aftermath.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/model/text.h"
#include "catspec/properties/causes/holdings.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/kind_ops.h"
#include "catspec/properties/session/sequence.h"
#include "catspec/properties/shrink/forecast.h"
#include "catspec/properties/shrink/names_in_calls.h"
#include "catspec/traces/replay/rebinder.h"

namespace catspec {
namespace {

constexpr std::size_t kLongestToLookAfter = 40;

bool isPlainLoad(const Call& call) {
  return describe(call.op).role == Role::Loads && !call.version && !call.timestamp;
}

/// A Spark table's rows cannot be counted, but a commit that gave no new version left none.
bool missesACommit(const Finding& finding) {
  return finding.signature().rule == Rule::HistoryCommit &&
         finding.violation.symptom.rule == Rule::HistoryCommit;
}

/// Whether an Iceberg table lacks a snapshot that it acknowledged, and with it rows that a reader
/// was to get: a ref points at it, or it has no child and was the latest or a ref's.
bool missesASnapshot(const Finding& finding) {
  const auto isMissing = [&](iceberg::Number id) {
    return finding.violation.detail.ends_with("the snapshot " + std::to_string(id) + " is missing");
  };
  bool isLatest = false;
  bool hadARef = false;
  bool hasAChild = false;
  std::map<std::string, iceberg::Number> refs;
  for (const Step& step : finding.trace.steps) {
    if (!tookEffect(step)) {
      continue;
    }
    for (const iceberg::Commit& commit : iceberg::requestOf(step.call).commits) {
      for (const iceberg::Update& update : commit.updates) {
        if (const auto* const added = std::get_if<iceberg::AddSnapshot>(&update)) {
          const std::optional<iceberg::Number>& parent = added->snapshot.parentId;
          isLatest = isMissing(added->snapshot.id);
          hasAChild = hasAChild || (parent && isMissing(*parent));
        } else if (const auto* const set = std::get_if<iceberg::SetRef>(&update)) {
          refs[set->name] = set->ref.snapshotId;
          hadARef = hadARef || isMissing(set->ref.snapshotId);
        }
      }
    }
  }
  return finding.trace.steps.back().call.op != Op::ReloadTable &&
         (((isLatest || hadARef) && !hasAChild) ||
          std::ranges::any_of(refs | std::views::values, isMissing));
}

/// Whether the last step shows that a row, a value or a file is not there as it was committed.
bool missesData(const Finding& finding) {
  // After a race or a crash, the rule is the one of that.
  const Step& last = finding.trace.steps.back();
  const std::string& detail = finding.violation.detail;
  return (last.call.op == Op::ReadRows || last.call.op == Op::ListFiles) &&
         (last.reply->error
              ? finding.violation.symptom.rule == Rule::RowsKept
              : detail.contains(" is missing") || detail.contains(" was overwritten"));
}

/// Whether the last step fails to give an object or a commit that the earlier ones acknowledged.
bool showsALoss(const Finding& finding) {
  const Step& last = finding.trace.steps.back();
  const auto* const snapshots = last.reply->get<std::vector<Snapshot>>();
  return std::ranges::any_of(holdingsAfter(finding.trace.steps), [&](const Holding& it) {
    if (it.ident != last.call.ident || (it.kind & kindsNamedBy(last.call.op)) == 0) {
      return false;
    }
    return (isPlainLoad(last.call) && last.reply->error) ||
           (snapshots != nullptr && (last.call.branch.empty() || last.call.branch == "main") &&
            snapshots->size() < it.commits) ||
           (it.commits > 0 && missesACommit(finding));
  });
}

/// Whether two clients at once each put a table or a view at one name, and both were told so.
bool showsAnOverwrite(const Finding& finding) {
  const auto placeOf = [](const Step& step) {
    const Operation& operation = describe(step.call.op);
    const bool puts = step.timing && tookEffect(step) && operation.takes(args::kIdent) &&
                      !step.call.ignoreIfExists && !step.call.ignoreIfNotExists &&
                      (operation.role == Role::Creates || operation.role == Role::Moves);
    return !puts ? nullptr : operation.role == Role::Moves ? &step.call.to : &step.call.ident;
  };
  const std::vector<Step>& steps = finding.trace.steps;
  const Identifier* const place = placeOf(steps.back());
  return place != nullptr && std::ranges::any_of(steps, [&](const Step& other) {
           return &other != &steps.back() && placeOf(other) != nullptr &&
                  *placeOf(other) == *place && other.timing->end > steps.back().timing->start;
         });
}

std::string markerOf(std::size_t step) { return calls::serialName('k', step); }

/// Gives each definition a column of its own, by which its object is told from the others.
Script withMarkers(Script script) {
  for (std::size_t index = 0; index < script.size(); ++index) {
    Call& call = script[index].call;
    if (describe(call.op).takes(args::kTable)) {
      call.table.columns.insert(call.table.columns.begin(), calls::column(markerOf(index)));
    } else if (describe(call.op).takes(args::kView)) {
      const bool queryFollows = call.view.queryText == calls::queryFor(call.view.columns);
      call.view.columns.insert(call.view.columns.begin(), calls::column(markerOf(index)));
      call.view.queryText = queryFollows ? calls::queryFor(call.view.columns) : call.view.queryText;
    }
  }
  return script;
}

/// One run of a finding's sequence, and the reads that follow it.
class Inventory {
 public:
  Inventory(Session& session, const Premises& premises) : sequence_(session, premises) {}

  /// Whether the last step shows the symptom again.
  bool run(const Script& script, const Signature& symptom) {
    Rebinder rebinder;
    for (const Step& step : script) {
      rebinder.learn(step, sequence_.run(rebinder.rebind(step.call)));
    }
    steps_ = sequence_.steps();
    incidents_ = sequence_.incidents().size();
    hadToFail_ = symptom.mismatch == Mismatch::WronglySucceeded;
    const std::optional<Violation>& violation = sequence_.lastVerdict().violation;
    return violation && violation->symptom == symptom;
  }

  /// What is lost, if anything is. Unless `isMarked`, any object of a kind passes for any other.
  std::optional<std::string> loss(bool isMarked) {
    const std::vector<Holding> owedBefore =
        holdingsAfter(std::span(steps_).first(steps_.size() - 1));
    for (const Holding& holding : holdingsAfter(steps_)) {
      // What should never have been made is nobody's loss.
      if (hadToFail_ && std::ranges::none_of(owedBefore, [&](const Holding& it) {
            return it.definedBy.front() == holding.definedBy.front();
          })) {
        continue;
      }
      const auto isIt = [&](const Identifier& ident) { return isAt(holding, ident, isMarked); };
      if (holding.kind == kind::kNamespace) {
        if (!namespaceIsThere(holding.ident.ns) && !isListedCutShort(holding.ident.ns)) {
          return "the namespace " + show(holding.ident.ns) + " is gone";
        }
      } else if (holding.kind == 0) {
        if (const Reply* const reply = read(calls::at(Op::LoadFunction, holding.ident));
            reply != nullptr && reply->error && !reply->wasWithheld()) {
          return "the function " + show(holding.ident) + " cannot be loaded";
        }
      } else if (!isIt(holding.ident) && std::ranges::none_of(otherNames(holding), isIt)) {
        const bool wasMoved = steps_[holding.definedBy.front()].call.ident != holding.ident;
        return std::string(holding.kind == kind::kView ? "the view" : "the table") +
               (wasMoved ? " that was renamed to " : " that was ") + show(holding.ident) +
               " cannot be loaded under any name";
      } else if (lacksCommits(holding) || lacksRows(holding)) {
        return "the table " + show(holding.ident) + " has lost committed data";
      }
    }
    return std::nullopt;
  }

  /// Whether the last step, a read of a table's data, gives the same when no cache answers it.
  bool lastReadStands() {
    const Reply* const reply = readAfresh(steps_.back().call);
    return reply != nullptr && *reply == *steps_.back().reply;
  }

  /// Whether those reads showed that the last step changed something.
  [[nodiscard]] bool showedAChange() const {
    return std::ranges::any_of(std::span(sequence_.incidents()).subspan(incidents_),
                               [&](const Incident& it) {
                                 const Signature& signature = it.violation.signature;
                                 return signature.mismatch == Mismatch::WrongEffect &&
                                        signature.op == steps_.back().call.op;
                               });
  }

 private:
  /// Null if the catalog lacks the operation.
  const Reply* read(Call call) {
    return sequence_.session().offers(call.op) ? &sequence_.run(std::move(call)) : nullptr;
  }

  bool namespaceIsThere(const Namespace& ns) {
    const Reply* reply = read(calls::on(Op::LoadNamespaceMetadata, ns));
    if (reply != nullptr) {
      return reply->error != ErrorClass::NoSuchNamespace;
    }
    reply = read(calls::on(Op::NamespaceExists, ns));
    return reply == nullptr || reply->get<bool>() == nullptr || *reply->get<bool>();
  }

  /// Whether the catalog has kept the namespace under as much of its name as it has room for.
  bool isListedCutShort(const Namespace& ns) {
    constexpr std::size_t kFewestKept = 16;
    const Reply* const reply =
        ns.empty() || ns.back().size() <= kFewestKept
            ? nullptr
            : read(calls::on(Op::ListNamespaces, {ns.begin(), ns.end() - 1}));
    const auto* const listed = reply == nullptr ? nullptr : reply->get<std::vector<Namespace>>();
    return listed != nullptr && std::ranges::any_of(*listed, [&](const Namespace& it) {
             return it.size() == ns.size() && it.back().size() >= kFewestKept &&
                    it.back().size() < ns.back().size() && ns.back().starts_with(it.back());
           });
  }

  bool isAt(const Holding& holding, const Identifier& ident, bool isMarked) {
    const auto isIt = [&](const Reply* reply) {
      if (reply == nullptr || reply->error) {
        return reply != nullptr && reply->wasWithheld();
      }
      const Columns& columns = reply->get<View>() != nullptr    ? reply->get<View>()->columns
                               : reply->get<Table>() != nullptr ? reply->get<Table>()->info.columns
                                                                : noColumns_;
      return !isMarked || std::ranges::any_of(holding.definedBy, [&](std::size_t step) {
        return std::ranges::any_of(
            columns, [&](const Column& it) { return foldCase(it.name) == markerOf(step); });
      });
    };
    const Call load = calls::at(opFor(Role::Loads, holding.kind), ident);
    if (!sequence_.session().offers(load.op) || isIt(read(load))) {
      return true;
    }
    // A cache, or a failure that passes, loses nothing.
    read(calls::at(opFor(Role::Invalidates, holding.kind), ident));
    return isIt(read(load)) ||
           (holding.kind == kind::kTable && isIt(read(calls::at(Op::GetFormatTable, ident))));
  }

  /// Those that the steps use, and those that are listed in their namespaces.
  std::set<Identifier> otherNames(const Holding& holding) {
    std::set<Namespace> namespaces;
    std::set<Identifier> names;
    for (const Step& step : steps_) {
      forEachName(
          step.call, [&](const Namespace& ns) { namespaces.insert(ns); },
          [&](const Identifier& ident) { names.insert(ident); });
    }
    for (const Namespace& ns : namespaces) {
      const Reply* const reply = read(calls::on(opFor(Role::Lists, holding.kind), ns));
      if (const auto* listed = reply == nullptr ? nullptr : reply->get<std::vector<Identifier>>()) {
        names.insert(listed->begin(), listed->end());
      }
    }
    names.erase(holding.ident);
    return names;
  }

  bool lacksCommits(const Holding& holding) {
    Call list = calls::at(Op::ListSnapshots, holding.ident);
    list.branch = "main";
    const Reply* const reply = holding.commits > 0 ? read(std::move(list)) : nullptr;
    const auto* const snapshots = reply == nullptr ? nullptr : reply->get<std::vector<Snapshot>>();
    return snapshots != nullptr && snapshots->size() < holding.commits;
  }

  bool lacksRows(const Holding& holding) {
    const Reply* const reply =
        holding.rows > 0 ? readAfresh(calls::at(Op::ReadRows, holding.ident)) : nullptr;
    return reply != nullptr && !reply->error && reply->rows.size() < holding.rows;
  }

  /// A read of a table that no cache answers.
  const Reply* readAfresh(Call call) {
    read(calls::at(Op::InvalidateTable, call.ident));
    return read(std::move(call));
  }

  Sequence sequence_;
  Script steps_;
  std::size_t incidents_ = 0;
  /// Whether the last step should have been refused.
  bool hadToFail_ = false;
  Columns noColumns_;
};

/// The harm of the violation, if nothing is lost.
Harm harmOfTheReply(const Finding& finding) {
  const Signature& signature = finding.signature();
  switch (signature.mismatch) {
    case Mismatch::AgainstAdvice: return Harm::Advice;
    // The only ground for refusing a cascade is that the catalog has none, and that has its class.
    case Mismatch::WrongClass:
      return signature.rule == Rule::NamespaceDropCascade ? Harm::Unavailable : Harm::WrongError;
    case Mismatch::WronglyFailed: return Harm::Unavailable;
    default: return Harm::WrongState;
  }
}

}  // namespace

Harm harmShownBy(const Finding& finding) {
  if (finding.signature().severity() == Severity::Advice) {
    return Harm::Advice;
  }
  const Rule rule = finding.signature().rule;
  if (rule == Rule::CrashRestarts || rule == Rule::CrashNameUsable) {
    return Harm::Unavailable;
  }
  // What is missing while a write is half done comes back.
  const bool mayShowALoss = !finding.trace.steps.empty() && finding.trace.steps.back().reply &&
                            finding.signature().isOfState() && rule != Rule::RaceHalfDone;
  return mayShowALoss && (showsALoss(finding) || showsAnOverwrite(finding) ||
                          missesASnapshot(finding) || missesData(finding))
             ? Harm::DataLoss
             : harmOfTheReply(finding);
}

std::optional<Aftermath> lookAtAftermath(Session& session, const Premises& premises,
                                         const Finding& finding) {
  const Script& script = finding.trace.steps;
  if (script.size() > kLongestToLookAfter || finding.signature().severity() == Severity::Advice) {
    return std::nullopt;
  }
  const bool hasSeveralDefinitions =
      std::ranges::count_if(script, [](const Step& step) {
        return describe(step.call.op).takes(args::kTable | args::kView);
      }) > 1;
  for (const bool isMarked : {true, false}) {
    if (isMarked && !hasSeveralDefinitions) {
      continue;
    }
    Inventory inventory(session, premises);
    if (!inventory.run(isMarked ? withMarkers(script) : script, finding.violation.symptom)) {
      continue;
    }
    if (missesData(finding) && inventory.lastReadStands()) {
      return Aftermath{Harm::DataLoss};
    }
    if (const std::optional<std::string> loss = inventory.loss(isMarked)) {
      return Aftermath{Harm::DataLoss, "Afterwards " + *loss + "."};
    }
    if (missesACommit(finding) || missesASnapshot(finding)) {
      return std::nullopt;
    }
    return Aftermath{inventory.showedAChange() ? Harm::WrongState : harmOfTheReply(finding)};
  }
  return std::nullopt;
}

}  // namespace catspec
