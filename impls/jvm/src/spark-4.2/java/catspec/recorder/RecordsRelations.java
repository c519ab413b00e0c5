package catspec.recorder;

import catspec.wire.Since41Codec;
import catspec.wire.ViewCodec;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Relation;
import org.apache.spark.sql.connector.catalog.RelationCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableSummary;
import org.apache.spark.sql.connector.catalog.View;

/** Records RelationCatalog. Its default methods are overridden so that the wrapped catalog's own run instead. */
public interface RecordsRelations extends RelationCatalog, RecordsTables, RecordsViews {
  @Override
  default Relation loadRelation(Identifier ident) {
    return tape().record(() -> Tape.call("loadRelation", ident),
        () -> delegate(RelationCatalog.class).loadRelation(ident), ViewCodec::encodeRelation);
  }

  @Override
  default TableSummary[] listRelationSummaries(String[] namespace) {
    return tape().record(() -> Tape.call("listRelationSummaries", namespace),
        () -> delegate(RelationCatalog.class).listRelationSummaries(namespace), Since41Codec::encodeSummaries);
  }

  @Override
  default Table loadTable(Identifier ident) {
    return RecordsTables.super.loadTable(ident);
  }

  @Override
  default boolean tableExists(Identifier ident) {
    return RecordsTables.super.tableExists(ident);
  }

  @Override
  default View loadView(Identifier ident) {
    return RecordsViews.super.loadView(ident);
  }

  @Override
  default boolean viewExists(Identifier ident) {
    return RecordsViews.super.viewExists(ident);
  }
}
