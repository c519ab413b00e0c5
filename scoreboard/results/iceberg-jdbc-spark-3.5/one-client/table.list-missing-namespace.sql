-- table.list-missing-namespace: Listing the tables of a missing namespace fails with NoSuchNamespace or, where that is optional, is empty.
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

-- Expected: the catalog's listTables gives [] or NoSuchNamespace.
-- Happens:  org.apache.iceberg.exceptions.NoSuchNamespaceException: Namespace does not exist: a
-- fails
SHOW TABLES IN `a`;
