#include "properties/busy/busy_clients.h"

#include <algorithm>
#include <map>
#include <random>

#include "catspec/impls/memory/memory.h"
#include "catspec/properties/replay/recorded.h"
#include "catspec/properties/session/calls.h"
#include "catspec/traces/codec/codec.h"
#include "traces/scratch_file.h"

namespace catspec::busy {
namespace {

using calls::at;
using calls::on;

Identifier ownTable(char initial, int client, std::size_t number) {
  return {kSales, calls::serialName(initial, number * 64 + client)};
}

/// Chooses the calls.
class Script {
 public:
  Script(const Simulation& simulation, std::mt19937_64& random)
      : simulation_(simulation), random_(random) {}

  std::vector<Call> setUp() {
    std::vector<Call> made;
    if (simulation_.workload != Workload::Everything) {
      made.push_back(on(Op::CreateNamespace, kSales));
    }
    for (std::size_t table = 0; table < simulation_.tables; ++table) {
      if (simulation_.workload == Workload::HotTables) {
        made.push_back(create(hotTable(table)));
      }
      for (int client = 0;
           simulation_.workload == Workload::OwnTables && client < simulation_.clients; ++client) {
        made.push_back(create(ownTable('t', client, table)));
      }
    }
    return made;
  }

  Call next(int client) {
    switch (simulation_.workload) {
      case Workload::OwnTables: return onOwnTable(client);
      case Workload::HotTables: return onHotTable();
      case Workload::HotNames: return onHotName();
      case Workload::Everything: break;
    }
    for (;;) {
      if (Call call = anyCall(); describe(call.op).isIn(simulation_.dialect) &&
                                 (!call.version || simulation_.dialect == Dialect::Spark)) {
        return call;
      }
    }
  }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }
  std::string freshValue() { return calls::serialName('v', ++values_); }

  Call create(Identifier ident) {
    Call call = calls::create(Op::CreateTable, std::move(ident),
                              {calls::column("id", "long"), calls::column("customer", "string"),
                               calls::column("total"), calls::column("note", "string")});
    call.table.properties = {{"made", freshValue()}};
    return call;
  }

  Change setOneOf(std::size_t keys) {
    return calls::setProperty(calls::serialName('k', below(keys)), freshValue());
  }

  Call onOwnTable(int client) {
    const Identifier ident = ownTable('t', client, below(simulation_.tables));
    const Identifier staged = ownTable('s', client, 0);
    const Identifier daily = ownTable('d', client, 0);
    const std::size_t share = below(100);
    return share < 40   ? at(Op::LoadTable, ident)
           : share < 60 ? calls::alter(ident, {setOneOf(4)})
           : share < 62 ? create(staged)
           : share < 64 ? calls::rename(Op::RenameTable, staged, daily)
           : share < 66 ? at(Op::DropTable, daily)
           : share < 67 ? on(Op::ListTables, kSales)
           : share < 90 ? at(Op::TableExists, share < 85 ? ident : daily)
                        : on(Op::NamespaceExists, kSales);
  }

  Call onHotTable() {
    const Identifier ident = hotTable(below(simulation_.tables));
    const std::size_t share = below(100);
    return share < 50   ? at(Op::LoadTable, ident)
           : share < 75 ? calls::alter(ident, {setOneOf(4)})
           : share < 76 ? create(ident)
           : share < 78 ? on(Op::ListTables, kSales)
           : share < 92 ? at(Op::TableExists, ident)
                        : on(Op::NamespaceExists, kSales);
  }

  Call onHotName() {
    const Identifier ident = hotTable(below(simulation_.tables));
    switch (below(12)) {
      case 0:
      case 1: return create(ident);
      case 2:
      case 3: return calls::alter(ident, {setOneOf(4)});
      case 4: return calls::rename(Op::RenameTable, ident, hotTable(below(simulation_.tables)));
      case 5: return at(Op::DropTable, ident);
      case 6: return at(Op::TableExists, ident);
      case 7: return on(Op::ListTables, kSales);
      default: return at(Op::LoadTable, ident);
    }
  }

  Namespace anyNamespace() {
    const std::array<Namespace, 8> names{
        {{"a"}, {"a"}, {"a"}, {"a"}, {"b"}, {"b"}, {"a", "c"}, {"A"}}};
    return names[below(names.size() - (simulation_.hasTwins ? 0 : 1))];
  }

  Identifier anyName() {
    const std::array names{"t", "t", "t", "u", "u", "T"};
    return {anyNamespace(), names[below(names.size() - (simulation_.hasTwins ? 0 : 1))]};
  }

  Call anyCall() {
    const Identifier ident = anyName();
    const std::string column = calls::serialName('c', below(2));
    switch (below(30)) {
      case 0:
      case 1:
      case 2: return on(Op::CreateNamespace, ident.ns);
      case 3: return {.op = Op::DropNamespace, .ns = ident.ns, .cascade = below(4) == 0};
      case 4: return {.op = Op::AlterNamespace, .ns = ident.ns, .changes = {setOneOf(2)}};
      case 5: return on(Op::LoadNamespaceMetadata, ident.ns);
      case 6: return on(Op::NamespaceExists, ident.ns);
      case 7: return on(Op::ListNamespaces, below(2) == 0 ? Namespace{} : ident.ns);
      case 8: return on(below(2) == 0 ? Op::ListTables : Op::ListViews, ident.ns);
      case 9:
      case 10:
      case 11: return create(ident);
      case 12:
      case 13: return calls::alter(ident, {setOneOf(2)});
      case 14: return calls::alter(ident, {calls::addColumn({column})});
      case 15: return calls::alter(ident, {{.kind = ChangeKind::DeleteColumn, .field = {column}}});
      case 16: return calls::rename(Op::RenameTable, ident, anyName());
      case 17: return at(Op::DropTable, ident);
      case 18: return at(Op::TableExists, ident);
      case 19: return at(Op::CommitData, ident);
      case 20: return {.op = Op::LoadTable, .ident = ident, .version = std::to_string(below(4))};
      case 21: return calls::create(Op::CreateView, ident, {calls::column(freshValue())});
      case 22: return calls::create(Op::CreateOrReplaceView, ident, {calls::column(freshValue())});
      case 23: return calls::rename(Op::RenameView, ident, anyName());
      case 24: return at(Op::DropView, ident);
      case 25: return at(Op::LoadView, ident);
      default: return at(Op::LoadTable, ident);
    }
  }

  const Simulation& simulation_;
  std::mt19937_64& random_;
  std::size_t values_ = 0;
};

/// The memory catalog, with lost replies and the fault.
class Server {
 public:
  Server(const Simulation& simulation, std::mt19937_64& random)
      : simulation_(simulation), random_(random), catalog_(openMemory(simulation.dialect)) {}

  Reply answerRightly(const Call& call) {
    Reply reply = catalog_->answer(call);
    if (!simulation_.showsTables && describe(call.op).result == ResultKind::TableOrNothing &&
        !reply.error) {
      reply = Reply::ok();
    }
    return reply;
  }

  Reply answer(const Call& call, const Timing& timing) {
    ++answered_;
    for (; !late_.empty() && late_.begin()->first <= answered_; late_.erase(late_.begin())) {
      catalog_->answer(late_.begin()->second);
    }
    if (simulation_.fault && !struck_) {
      if (std::optional<Reply> wrong = wrongAnswer(call)) {
        struck_ = timing;
        return std::move(*wrong);
      }
    }
    if (!describe(call.op).writes || random_() % 1000 >= simulation_.lostPerMille) {
      return answerRightly(call);
    }
    if (const auto fate = random_() % 3; fate < 2) {
      late_.emplace(answered_ + fate * (random_() % simulation_.lateness), call);
    }
    return Reply::failure(ErrorClass::Unknown, {}, Attribution::Transient);
  }

  [[nodiscard]] const std::optional<Timing>& struck() const { return struck_; }

 private:
  std::optional<Reply> wrongAnswer(const Call& call) {
    const Fault fault = *simulation_.fault;
    if (fault == Fault::StaleRead && describe(call.op).writes) {
      beforeLastWrite_[call.ident] = catalog_->answer(at(Op::LoadTable, call.ident));
    }
    constexpr std::array kStruck{Op::AlterTable, Op::LoadTable, Op::CreateTable, Op::TableExists,
                                 Op::ListTables};
    if (answered_ < simulation_.faultFrom || call.op != kStruck[std::to_underlying(fault)] ||
        call.version) {
      return std::nullopt;
    }
    if (fault == Fault::ShortListing) {
      Reply listing = catalog_->answer(call);
      auto* const tables = listing.get<std::vector<Identifier>>();
      if (tables == nullptr || tables->empty()) {
        return std::nullopt;
      }
      tables->pop_back();
      return listing;
    }
    const Reply now = catalog_->answer(at(Op::LoadTable, call.ident));
    if (fault == Fault::WrongExistence) {
      return Reply::ok(now.error.has_value());
    }
    if (fault == Fault::StaleRead) {
      const auto before = beforeLastWrite_.find(call.ident);
      return before != beforeLastWrite_.end() && before->second != now
                 ? std::optional(before->second)
                 : std::nullopt;
    }
    return now.error ? std::nullopt : std::optional(Reply::ok());
  }

  const Simulation& simulation_;
  std::mt19937_64& random_;
  std::unique_ptr<Catalog> catalog_;
  std::size_t answered_ = 0;
  std::multimap<std::size_t, Call> late_;
  std::map<Identifier, Reply> beforeLastWrite_;
  std::optional<Timing> struck_;
};

/// A client's call. It has no reply until it has taken effect.
struct Pending {
  Step step;
  Micros effect = 0;

  [[nodiscard]] Micros nextEvent() const { return step.reply ? step.timing->end : effect; }
};

}  // namespace

Identifier hotTable(std::size_t number) { return {kSales, calls::serialName('t', number)}; }

std::optional<Timing> simulate(const Simulation& simulation,
                               const std::function<void(Step)>& record) {
  std::mt19937_64 random(simulation.seed);
  Script script(simulation, random);
  Server server(simulation, random);
  Micros now = 1;
  std::size_t begun = 0;
  for (const Call& call : script.setUp()) {
    record({call, server.answerRightly(call), Timing{0, now, now + 1}});
    now += 2;
    ++begun;
  }
  std::size_t slowCall = simulation.slowCall;
  const auto begin = [&](int client, Micros start) {
    ++begun;
    Call call = script.next(client);
    auto length = static_cast<Micros>(100 + random() % 900);
    if (slowCall != 0 && describe(call.op).writes) {
      length = static_cast<Micros>(std::exchange(slowCall, 0)) * kTimePerCall;
    }
    return Pending{{std::move(call), {}, Timing{client, start, start + length}},
                   start + static_cast<Micros>(random() % length)};
  };
  std::vector<Pending> clients;
  for (int client = 0; client < simulation.clients; ++client) {
    clients.push_back(begin(client, now));
  }
  while (!clients.empty()) {
    const auto next = std::ranges::min_element(clients, {}, &Pending::nextEvent);
    const Timing timing = *next->step.timing;
    if (!next->step.reply) {
      next->step.reply = server.answer(next->step.call, timing);
      continue;
    }
    record(std::move(next->step));
    if (begun < simulation.calls) {
      *next = begin(timing.client, timing.end + 1);
    } else {
      clients.erase(next);
    }
  }
  return server.struck();
}

TraceHeader headerFor(const Simulation& simulation) {
  const Reply info = openMemory(simulation.dialect)->answer({.op = Op::Initialize});
  return {.catalog = *info.get<CatalogInfo>(), .describesCatalog = true, .empty = true};
}

Recording record(const Simulation& simulation) {
  Recording recording{headerFor(simulation)};
  recording.steps.reserve(simulation.calls);
  const std::optional<Timing> struck =
      simulate(simulation, [&](Step step) { recording.steps.push_back(std::move(step)); });
  if (struck) {
    recording.faulty =
        std::ranges::find(recording.steps, struck, &Step::timing) - recording.steps.begin();
  }
  return recording;
}

TimedLine lineFor(const Step& step) { return {*step.timing, encodeStep(step)}; }

Report replay(const Recording& recording) {
  std::vector<TimedLine> lines;
  std::ranges::transform(recording.steps, std::back_inserter(lines), lineFor);
  return replay(recording.header, lines);
}

Report replay(const TraceHeader& header, const std::vector<TimedLine>& lines) {
  std::string text = encodeTraceHeader(header) + "\n";
  for (const TimedLine& line : lines) {
    text.append(line.text).push_back('\n');
  }
  const ScratchFile file(text);
  const std::filesystem::path path = file.path();
  return judgeRecorded({&path, 1});
}

std::vector<Position> accusedLines(const Report& report) {
  std::vector<Position> lines;
  for (const Finding& finding : report.findings) {
    if (finding.signature().isOfState()) {
      lines.push_back(finding.sighting->lines.back());
    }
  }
  std::ranges::sort(lines);
  return lines;
}

}  // namespace catspec::busy
