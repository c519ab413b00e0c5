package catspec.recorder;

import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.ProcedureCatalog;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;

/** Forwards ProcedureCatalog, which the protocol does not cover. */
public interface RecordsProcedures extends ProcedureCatalog, Recording {
  @Override
  default UnboundProcedure loadProcedure(Identifier ident) {
    return delegate(ProcedureCatalog.class).loadProcedure(ident);
  }

  @Override
  default Identifier[] listProcedures(String[] namespace) {
    return delegate(ProcedureCatalog.class).listProcedures(namespace);
  }
}
