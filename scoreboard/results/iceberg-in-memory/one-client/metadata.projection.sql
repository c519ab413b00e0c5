-- metadata.projection: A scan accepts a projection that names the table's metadata columns, and reads them.
--
-- Spark: 4.1.2
-- Jars: org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.12.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.iceberg.spark.SparkCatalog
--   spark.sql.catalog.catspec.catalog-impl=org.apache.iceberg.inmemory.InMemoryCatalog
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions

CREATE NAMESPACE `a`;
CREATE TABLE `a`.`t` (`_spec_id` INT);

-- Expected: the catalog's pruneColumns gives the fields.
-- Happens:  org.apache.iceberg.exceptions.ValidationException: Table column names conflict with names reserved for Iceberg metadata columns: [_spec_id].\nPlease, use ALTER TABLE statements to rename the conflicting table columns.
-- fails
SELECT `_spec_id`, `_deleted` FROM `a`.`t`;
