// No false alarms: random histories of the zoo's legal catalogs, joined late and with replies lost.
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "catspec/impls/faulty/zoo.h"
#include "catspec/model/judge/judge.h"
#include "catspec/traces/codec/codec.h"

namespace catspec {
namespace {

constexpr int kCallsInAHistory = 60;

/// Calls on a few names that are twins, parents and children of each other.
class RandomCalls {
 public:
  RandomCalls(const CatalogInfo& catalog, unsigned seed) : engine_(seed), twins_(seed % 2 == 0) {
    for (const Operation& operation : operations()) {
      if (operation.op != Op::Initialize && operation.isOfferedBy(catalog)) {
        const bool creates = operation.op == Op::CreateTable || operation.op == Op::CreateNamespace;
        ops_.insert(ops_.end(), creates ? 4 : below(3), operation.op);
      }
    }
  }

  std::size_t below(std::size_t bound) { return engine_() % bound; }

  Call next() {
    Call call{.op = ops_[below(ops_.size())], .ns = ns(), .ident = ident(), .to = ident()};
    call.source = ident();
    const Operation& operation = describe(call.op);
    const Columns columns{{name("x", "y"), DataType::atomic(below(2) == 0 ? "long" : "byte")}};
    const Properties properties = below(2) == 0 ? Properties{} : Properties{{"k", name("v", "w")}};
    call.properties = operation.takes(args::kProperties) ? properties : Properties{};
    if (operation.takes(args::kTable)) {
      call.table = {.columns = columns, .properties = properties};
    } else if (operation.takes(args::kView)) {
      call.view = {"SELECT " + name("x", "y"), columns, properties};
    } else if (operation.takes(args::kChanges | args::kChange)) {
      call.changes = {change(call.op == Op::AlterNamespace)};
    } else if (operation.takes(args::kLoadMode) && below(3) == 0 && !versions_.empty()) {
      call.version = versions_[below(versions_.size())];
    }
    call.cascade = operation.takes(args::kCascade) && below(3) == 0;
    if (call.op == Op::ListNamespaces && below(2) == 0) {
      call.ns.clear();
    }
    return call;
  }

  void notice(const Reply& reply) {
    if (const auto* table = reply.get<Table>(); table != nullptr && table->version) {
      versions_.push_back(*table->version);
    }
  }

 private:
  std::string name(const char* usual, const char* rare) {
    std::string text = below(3) == 0 ? rare : usual;
    text[0] = static_cast<char>(twins_ && below(3) == 0 ? text[0] - 'a' + 'A' : text[0]);
    return text;
  }

  Namespace ns() {
    return below(5) == 0 ? Namespace{name("a", "b"), name("c", "c")} : Namespace{name("a", "b")};
  }

  Identifier ident() { return {ns(), name("t", "u")}; }

  Change change(bool ofNamespace) {
    return {.kind = static_cast<ChangeKind>(below(ofNamespace ? 2 : 5)),
            .key = "k",
            .value = name("v", "w"),
            .field = {name("x", "y")},
            .type = DataType::atomic("long"),
            .newName = name("y", "x")};
  }

  std::mt19937 engine_;
  bool twins_;
  std::vector<Op> ops_;
  std::vector<std::string> versions_;
};

/// The first accusation, with `steps` cut short after it; empty if there is none.
std::string firstAccusation(const CatalogInfo& catalog, std::vector<Step>& steps) {
  Judge judge({.catalog = catalog, .empty = false});
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const auto violation = judge.judge(steps[index].call, *steps[index].reply).violation;
    if (violation && violation->signature.severity() != Severity::Advice) {
      steps.resize(index + 1);
      return std::string(describe(violation->signature.rule).id) + ": " + violation->detail;
    }
  }
  return {};
}

/// Leaves out what a legal history can do without: its first steps, its reads and its failures.
std::string shortened(const CatalogInfo& catalog, std::vector<Step> steps) {
  for (std::size_t index = 0; index < steps.size();) {
    const Step& step = steps[index];
    const bool idle = (!describe(step.call.op).writes && step.call.op != Op::HoldTable) ||
                      (step.reply->error && step.reply->error != ErrorClass::Unknown);
    std::vector<Step> fewer = steps;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(index));
    if ((idle || index == 0) && !firstAccusation(catalog, fewer).empty()) {
      steps = std::move(fewer);
    } else {
      ++index;
    }
  }
  std::string text = firstAccusation(catalog, steps);
  for (const Step& step : steps) {
    text += "\n" + encodeStep(step);
  }
  return text;
}

void expectNoAccusation(const Specimen& specimen, unsigned seed) {
  const auto catalog = openSpecimen(specimen.name);
  const Reply started = catalog->answer({.op = Op::Initialize, .name = "c"});
  const CatalogInfo& info = *started.get<CatalogInfo>();
  RandomCalls calls(info, seed);
  const std::size_t unseen = calls.below(kCallsInAHistory / 2);
  const bool losesReplies = calls.below(2) == 0;
  std::vector<Step> steps;
  for (std::size_t count = 0; count < unseen + kCallsInAHistory; ++count) {
    const Call call = calls.next();
    const Reply reply = catalog->answer(call);
    calls.notice(reply);
    if (count >= unseen) {
      const bool lost = losesReplies && calls.below(6) == 0;
      steps.push_back({call, lost ? Reply::failure(ErrorClass::Unknown) : reply});
    }
  }
  if (!firstAccusation(info, steps).empty()) {
    ADD_FAILURE() << specimen.name << ", seed " << seed << ": " << shortened(info, steps);
  }
}

/// Set CATSPEC_SEEDS for a longer search.
TEST(LegalCatalogs, AreNeverAccusedByAJudgeThatKnowsLittle) {
  const char* const wanted = std::getenv("CATSPEC_SEEDS");
  const unsigned long seeds = wanted != nullptr ? std::stoul(wanted) : 20;
  for (const Specimen& specimen : specimens()) {
    for (unsigned seed = 0; seed < seeds && specimen.standing == Specimen::Standing::Legal;
         ++seed) {
      expectNoAccusation(specimen, seed);
    }
  }
}

}  // namespace
}  // namespace catspec
