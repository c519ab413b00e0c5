-- table.rename-onto-existing: A table cannot be renamed onto another table.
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
CREATE TABLE `a`.`u` (`y` INT);

-- Expected: the catalog's renameTable gives TableAlreadyExists.
-- Happens:  software.amazon.awssdk.services.glue.model.AlreadyExistsException: Table already exists. (Service: Glue, Status Code: 400, Request ID: qi3Rv5jFJV3za3cIrFcnib8trCjG1XQI0INr51F2xmNp29HTFUl4) (SDK Attempt Count: 1)
-- fails
ALTER TABLE `a`.`t` RENAME TO `a`.`u`;
