package catspec.reproduce.quoted;

import org.apache.spark.sql.catalyst.analysis.NamedRelation;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** The plans as Spark 3.5.0 to 3.5.5 build them. */
final class ReleasePlans {
  private ReleasePlans() {}

  // quote writePlan
  /** The write within a CREATE or a REPLACE TABLE AS SELECT, which is an append in both. */
  static LogicalPlan writePlan(NamedRelation table, LogicalPlan query, boolean overwrite) {
    return AppendData.byPosition(table, query, scala.collection.immutable.Map$.MODULE$.<String, String>empty());
  }
}
