// The table of targets.
#include <gtest/gtest.h>

#include <map>

#include "catspec/cli/reproductions/reproductions.h"
#include "catspec/cli/targets/target_table.h"

namespace catspec::cli {
namespace {

TEST(Targets, EveryRowCanBeNamedAndOpenedAndSaysWhatACrashIs) {
  for (const TargetType& type : targetTypes()) {
    SCOPED_TRACE(type.scheme);
    EXPECT_EQ(&targetTypeOf(type.scheme), &type);
    EXPECT_TRUE(type.usage.starts_with(type.scheme));
    EXPECT_FALSE(type.summary.empty());
    EXPECT_NE(type.open == nullptr, type.command == nullptr);
    EXPECT_TRUE(type.command != nullptr || type.serveArguments != nullptr ||
                !type.crashRefusal.empty());
    EXPECT_EQ(type.isBridge,
              type.reproducer == &kPythonReproducer || type.reproducer == &kJavaReproducer);
  }
}

TEST(Targets, EachEnumeratorIsTheKindOfItsTarget) {
  using enum Target::Kind;
  const std::map<std::string, Target::Kind> kinds{
      {"memory", Memory},     {"sqlite", Sqlite}, {"warehouse:w", Warehouse},
      {"faulty:x", Faulty},   {"exec:x", Exec},   {"pyiceberg:sql", PyIceberg},
      {"pypaimon", PyPaimon}, {"spark:C", Spark}, {"iceberg-rest:u", IcebergRest}};
  for (const auto& [spec, kind] : kinds) {
    EXPECT_EQ(Target({.spec = spec}).kind(), kind) << spec;
  }
}

TEST(Targets, AStoreThatTheUserNamedIsNotOurs) {
  for (const char* spec :
       {"memory", "sqlite", "sqlite:", "faulty:x", "pyiceberg:sql", "pypaimon"}) {
    EXPECT_TRUE(Target({.spec = spec}).ownsStore()) << spec;
  }
  for (const char* spec : {"sqlite:f", "exec:x", "pyiceberg:prod", "pypaimon:w", "spark:C"}) {
    EXPECT_FALSE(Target({.spec = spec}).ownsStore()) << spec;
  }
}

TEST(Targets, TimeIsSetAsideOnlyWhereThereAreReproductions) {
  EXPECT_EQ(timeForReproduction(Target({.spec = "memory"})), std::chrono::seconds(0));
  EXPECT_EQ(timeForReproduction(Target({.spec = "spark:C"})), std::chrono::seconds(3));
}

}  // namespace
}  // namespace catspec::cli
