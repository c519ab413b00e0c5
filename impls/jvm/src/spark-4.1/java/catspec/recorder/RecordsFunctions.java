package catspec.recorder;

import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;

/** Forwards FunctionCatalog, whose calls are not recorded. */
public interface RecordsFunctions extends FunctionCatalog, Recording {
  @Override
  default Identifier[] listFunctions(String[] namespace) throws NoSuchNamespaceException {
    return delegate(FunctionCatalog.class).listFunctions(namespace);
  }

  @Override
  default UnboundFunction loadFunction(Identifier ident) throws NoSuchFunctionException {
    return delegate(FunctionCatalog.class).loadFunction(ident);
  }

  @Override
  default boolean functionExists(Identifier ident) {
    return delegate(FunctionCatalog.class).functionExists(ident);
  }
}
