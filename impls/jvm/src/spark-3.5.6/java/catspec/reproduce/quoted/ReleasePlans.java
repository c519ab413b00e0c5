package catspec.reproduce.quoted;

import org.apache.spark.sql.catalyst.analysis.NamedRelation;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OverwriteByExpression;

/** The plans as Spark 3.5.6 to 4.1 build them. */
final class ReleasePlans {
  private ReleasePlans() {}

  // quote writePlan
  /** The write within a CREATE TABLE AS SELECT, or with `overwrite` that within a REPLACE. */
  static LogicalPlan writePlan(NamedRelation table, LogicalPlan query, boolean overwrite) {
    var options = scala.collection.immutable.Map$.MODULE$.<String, String>empty();
    var everything = org.apache.spark.sql.catalyst.expressions.Literal.TrueLiteral();
    return overwrite ? OverwriteByExpression.byPosition(table, query, everything, options)
        : AppendData.byPosition(table, query, options);
  }
}
