// Puts each history under histories/ before the judge. The verdicts there are model-labelled from
// the contract's pages, never copied from the judge.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <span>

#include "model/history_file.h"

namespace catspec::testing {
namespace {

/// A verdict as a history spells it; with the blamed operation if `expected` has it too.
std::string spell(const Verdict& verdict, const std::string& expected) {
  if (!verdict.violation) {
    return verdict.followOn ? "follow-on" : "";
  }
  const Signature& signature = verdict.violation->signature;
  std::string text(describe(signature.rule).id);
  text.append(" ").append(nameOf(signature.severity()));
  if (std::ranges::count(expected, ' ') != 1) {
    text.append(" ").append(nameOf(signature.op));
  }
  return text;
}

std::string explain(const Verdict& verdict) {
  return verdict.violation
             ? " (allowed: " + verdict.violation->allowed + "; " + verdict.violation->detail + ")"
             : "";
}

class HistoryTest : public ::testing::Test {
 public:
  explicit HistoryTest(WrittenHistory history) : history_(std::move(history)) {}

  void TestBody() override {
    ASSERT_FALSE(history_.steps.empty());
    expectWrittenVerdicts();
    if (!HasFailure()) {
      expectKnowingLessAccusesNoOne();
    }
  }

 private:
  void expectWrittenVerdicts() {
    Judge judge(history_.premises);
    for (const WrittenStep& written : history_.steps) {
      const Verdict verdict =
          judge.judge(written.step.call, written.step.reply.value(), written.line);
      if (const std::string said = spell(verdict, written.verdict); said != written.verdict) {
        failAt(written,
               "expected [" + written.verdict + "], but got [" + said + "]" + explain(verdict));
      }
      for (const Rule rule : written.reached) {
        if (!verdict.reached.contains(rule)) {
          failAt(written, "it does not bear out " + std::string(describe(rule).id));
        }
      }
      expectLeniencies(written, verdict, judge.catalog());
    }
  }

  void expectLeniencies(const WrittenStep& written, const Verdict& verdict,
                        const CatalogInfo& catalog) {
    std::set<std::string_view> ids;
    verdict.leanedOn.forEach([&](Leniency leniency) {
      ids.insert(describe(leniency).id);
      if (!describe(leniency).isGrantedTo(catalog)) {
        failAt(written, "its contract has no source for " + std::string(describe(leniency).id));
      }
    });
    std::string said;
    for (const std::string_view id : ids) {
      said.append(" ").append(id);
    }
    if (written.leanedOn && said != written.leanedOn) {
      failAt(written, "it leans on [" + said + " ]");
    }
  }

  /// A legal history stays legal when it is joined late, and when any one reply is lost.
  void expectKnowingLessAccusesNoOne() {
    const auto accused = std::ranges::find_if(history_.steps, [](const WrittenStep& written) {
      return !written.verdict.empty() && !written.verdict.contains(" advice");
    });
    const std::span<const WrittenStep> legal(history_.steps.begin(), accused);
    const Premises unknown{history_.premises.catalog, history_.premises.profile, false};
    Premises unsettled{.catalog = history_.premises.catalog, .empty = false};
    unsettled.profile.reservedKeys = history_.premises.profile.reservedKeys;
    for (std::size_t index = 0; index < legal.size() && !HasFailure(); ++index) {
      const std::string line = std::to_string(legal[index].line);
      if (index == 0 || !history_.needsItsStart) {
        expectLegal(unknown, legal.subspan(index), nullptr, "joined at line " + line);
        expectLegal(unsettled, legal.subspan(index), nullptr,
                    "with no choice settled from line " + line);
      }
      expectLegal(history_.premises, legal, &legal[index], "with no reply at line " + line);
    }
  }

  void expectLegal(const Premises& premises, std::span<const WrittenStep> steps,
                   const WrittenStep* lost, const std::string& how) {
    Judge judge(premises);
    for (const WrittenStep& written : steps) {
      const Reply reply =
          &written == lost ? Reply::failure(ErrorClass::Unknown) : *written.step.reply;
      const Verdict verdict = judge.judge(written.step.call, reply, written.line);
      if (verdict.violation && verdict.violation->signature.severity() != Severity::Advice) {
        failAt(written, how + ", it is accused: " + spell(verdict, "") + explain(verdict));
        return;
      }
    }
  }

  void failAt(const WrittenStep& written, const std::string& message) const {
    ADD_FAILURE_AT(history_.file.c_str(), written.line) << message;
  }

  WrittenHistory history_;
};

std::string asTestName(std::string words) {
  std::ranges::replace_if(words, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
  return words;
}

std::vector<WrittenHistory> registerHistories() {
  std::vector<WrittenHistory> all;
  const std::set<std::filesystem::path> files{
      std::filesystem::directory_iterator(CATSPEC_HISTORIES), {}};
  for (const std::filesystem::path& file : files) {
    for (const WrittenHistory& history : readHistories(file)) {
      ::testing::RegisterTest(file.stem().c_str(), asTestName(history.name).c_str(), nullptr,
                              nullptr, file.c_str(), history.line,
                              [history]() -> HistoryTest* { return new HistoryTest(history); });
      all.push_back(history);
    }
  }
  return all;
}

const std::vector<WrittenHistory> kHistories = registerHistories();

TEST(Histories, BreakEveryRule) {
  std::set<std::string, std::less<>> broken;
  for (const WrittenHistory& history : kHistories) {
    for (const WrittenStep& written : history.steps) {
      broken.insert(written.verdict.substr(0, written.verdict.find(' ')));
    }
  }
  for (const Clause& clause : clauses()) {
    // These take several clients or a killed process, which a written history does not have.
    if (clause.needs == Choice::ConcurrentClients || clause.needs == Choice::DurableStore) {
      continue;
    }
    EXPECT_TRUE(broken.contains(clause.id)) << "no history breaks " << clause.id;
  }
}

TEST(Histories, LeanOnEveryLeniency) {
  std::string written;
  for (const WrittenHistory& history : kHistories) {
    for (const WrittenStep& step : history.steps) {
      written += step.leanedOn.value_or("") + " ";
    }
  }
  // The last rows of the table, from this one on, take several clients.
  for (const LeniencyClause& clause :
       leniencies().first(static_cast<std::size_t>(Leniency::Cache))) {
    EXPECT_TRUE(written.contains(std::string(clause.id) + " "))
        << "no history leans on " << clause.id;
  }
}

}  // namespace
}  // namespace catspec::testing
