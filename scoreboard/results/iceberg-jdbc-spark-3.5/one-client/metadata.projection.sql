-- metadata.projection: A scan accepts a projection that names the table's metadata columns, and reads them.
--
-- Spark: 3.5
-- Jars: org.apache.iceberg:iceberg-spark-runtime-3.5_2.12:1.12.0
-- Jars: org.xerial:sqlite-jdbc:3.54.1.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.iceberg.spark.SparkCatalog
--   spark.sql.catalog.catspec.jdbc.schema-version=V1
--   spark.sql.catalog.catspec.type=jdbc
--   spark.sql.catalog.catspec.uri=jdbc:sqlite:{store}/catalog.db?busy_timeout=30000
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions

CREATE TABLE `a`.`t` (`_spec_id` INT);

-- Expected: the catalog's pruneColumns gives the fields.
-- Happens:  org.apache.iceberg.exceptions.ValidationException: Table column names conflict with names reserved for Iceberg metadata columns: [_spec_id].\nPlease, use ALTER TABLE statements to rename the conflicting table columns.
-- fails
SELECT `_spec_id`, `_last_updated_sequence_number` FROM `a`.`t`;
