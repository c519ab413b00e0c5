#include "catspec/properties/session/leftovers.h"

#include <gtest/gtest.h>

#include <set>

#include "catspec/impls/memory/memory.h"

namespace catspec {
namespace {

/// `memory`, with tables at the root as well.
class WithRootTables : public Catalog {
 public:
  Reply answer(const Call& call) override {
    if (call.op == Op::ListTables && call.ns.empty()) {
      std::vector<Identifier> listed;
      for (const std::string& name : names) {
        listed.push_back({{}, name});
      }
      return Reply::ok(std::move(listed));
    }
    return call.op == Op::DropTable && call.ident.ns.empty()
               ? Reply::ok(names.erase(call.ident.name) > 0)
               : inner_->answer(call);
  }

  std::set<std::string> names;

 private:
  std::unique_ptr<Catalog> inner_ = openMemory();
};

TEST(Leftovers, ASweepTakesTheRunsOwnTablesAtTheRootAndNoOthers) {
  WithRootTables catalog;
  Session session(catalog, {});
  const std::set<std::string> others{"sales", RunId::fresh().prefix(0) + "t"};
  catalog.names = others;
  catalog.names.insert(session.freshScope().prefix() + "t");

  sweep(session);

  EXPECT_EQ(catalog.names, others);
  EXPECT_TRUE(session.leftovers.empty());
}

}  // namespace
}  // namespace catspec
