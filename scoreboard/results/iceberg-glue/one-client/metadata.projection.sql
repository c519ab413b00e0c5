-- metadata.projection: A scan accepts a projection that names the table's metadata columns, and reads them.
--
-- Spark: 4.1.2
-- Jars: org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.12.0
-- Jars: org.apache.iceberg:iceberg-aws-bundle:1.12.0
-- Give spark-sql each of these as a --conf:
--   spark.sql.catalog.catspec=org.apache.iceberg.spark.SparkCatalog
--   spark.sql.catalog.catspec.client.region=us-east-1
--   spark.sql.catalog.catspec.glue.endpoint=http://127.0.0.1:29729
--   spark.sql.catalog.catspec.s3.endpoint=http://127.0.0.1:29729
--   spark.sql.catalog.catspec.s3.path-style-access=true
--   spark.sql.catalog.catspec.type=glue
--   spark.sql.catalog.catspec.warehouse=s3://lake/glue
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions

CREATE NAMESPACE `a`;
CREATE TABLE `a`.`t` (`_spec_id` INT);

-- Expected: the catalog's pruneColumns gives the fields.
-- Happens:  org.apache.iceberg.exceptions.ValidationException: Table column names conflict with names reserved for Iceberg metadata columns: [_spec_id].\nPlease, use ALTER TABLE statements to rename the conflicting table columns.
-- fails
SELECT `_spec_id`, `_deleted` FROM `a`.`t`;
