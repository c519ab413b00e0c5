package catspec.reproduce.quoted;

import org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.NoSuchDatabaseException;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.NoSuchViewException;
import org.apache.spark.sql.catalyst.analysis.NonEmptyNamespaceException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.ViewAlreadyExistsException;

/** The protocol's name for an exception's class. Only Spark's classes and Java's two count. */
public final class ErrorNames {
  private ErrorNames() {}

  // quote errorName
  public static String errorName(Throwable e) {
    return e instanceof NoSuchNamespaceException || e instanceof NoSuchDatabaseException ? "NoSuchNamespace"
        : e instanceof NamespaceAlreadyExistsException ? "NamespaceAlreadyExists"
        : e instanceof NonEmptyNamespaceException ? "NonEmptyNamespace"
        : e instanceof NoSuchTableException ? "NoSuchTable"
        : e instanceof TableAlreadyExistsException ? "TableAlreadyExists"
        : e instanceof NoSuchViewException ? "NoSuchView"
        : e instanceof ViewAlreadyExistsException ? "ViewAlreadyExists"
        : e instanceof NoSuchFunctionException ? "NoSuchFunction"
        : e instanceof IllegalArgumentException ? "IllegalArgument"
        : e instanceof UnsupportedOperationException ? "Unsupported"
        : "Other";
  }
}
