-- table.list-missing-namespace: Listing the tables of a missing namespace fails with NoSuchNamespace or, where that is optional, is empty.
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

-- Expected: the catalog's listTables gives [] or NoSuchNamespace.
-- Happens:  software.amazon.awssdk.services.glue.model.EntityNotFoundException: Database a not found. (Service: Glue, Status Code: 400, Request ID: fTVDGlOVq4ust4zIvQitXNJnXeLIWEo8c97ZJmBWEhjC3itdZtON) (SDK Attempt Count: 1)
-- fails
SHOW TABLES IN `a`;
