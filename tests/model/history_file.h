// Histories written out in text files, each with the verdicts that the contract calls for.
//
//   == a table cannot be created where a view is      begins a history, and names it
//   {"empty":true,"namespaces":[["a"]]}               a trace's header, which may be left out
//   {"op":"createTable",…,"ok":null}                  a trace's step; the judge must be silent…
//   ! relation.create-table-over-view wrong-state     …unless it is accused by this rule,
//   ! table.drop wrong-state dropTable                …with the blame on this operation,
//   ~                                                 …or only follows on from an accusation.
//   + table.create table.keeps-columns                The step bears out these rules.
//   ? may.refuse-name                                 It leans on exactly these leniencies.
//   needs its start                                   It is not legal for one who joins it late.
//   # A comment.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/model/judge/judge.h"

namespace catspec::testing {

/// A step, and what the judge must say of it.
struct WrittenStep {
  Step step;
  int line = 0;
  /// `RULE SEVERITY`, `RULE SEVERITY OPERATION`, `follow-on`, or empty for silence.
  std::string verdict;
  std::vector<Rule> reached;
  /// The ids of leniencies, sorted, each after a space.
  std::optional<std::string> leanedOn;
};

/// One history of a file.
struct WrittenHistory {
  std::filesystem::path file;
  int line = 0;
  std::string name;
  Premises premises{.empty = false};
  std::vector<WrittenStep> steps;
  bool needsItsStart = false;
};

/// Throws std::runtime_error with the file and the line for anything malformed.
std::vector<WrittenHistory> readHistories(const std::filesystem::path& file);

}  // namespace catspec::testing
