-- table.rename-across-namespaces: A rename into another namespace moves the table there, unless the catalog says that it is unsupported.
--
-- Spark: 4.1.2
-- Jars: io.delta:delta-spark_4.1_2.13:4.4.1
-- Give spark-sql each of these as a --conf:
--   spark.databricks.delta.snapshotPartitions=1
--   spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog
--   spark.sql.catalogImplementation=in-memory
--   spark.sql.defaultCatalog=spark_catalog
--   spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension

CREATE NAMESPACE `a`;
CREATE TABLE `a`.`t` (`x` INT) USING `delta`;
CREATE NAMESPACE `b`;

-- Expected: the catalog's renameTable gives ok or Unsupported.
-- Happens:  org.apache.spark.sql.AnalysisException: RENAME TABLE source and destination databases do not match: 'a' != 'b'.
-- fails
ALTER TABLE `a`.`t` RENAME TO `b`.`u`;
