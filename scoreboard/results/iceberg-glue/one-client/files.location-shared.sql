-- files.location-shared: A catalog should not choose one location for two live tables, nor one inside another's.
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
CREATE TABLE `a`.`t` (`x` INT);
ALTER TABLE `a`.`t` RENAME TO `a`.`u`;
DESCRIBE EXTENDED `a`.`u`;
CREATE TABLE `a`.`t` (`y` INT);

-- Expected: A catalog should not choose one location for two live tables, nor one inside another's.
-- Happens:  a.u and a.t both have the location "s3://lake/glue/a.db/t".
DESCRIBE EXTENDED `a`.`t`;
SHOW CREATE TABLE `a`.`t`;
