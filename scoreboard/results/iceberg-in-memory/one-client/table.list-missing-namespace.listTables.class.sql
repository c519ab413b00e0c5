-- table.list-missing-namespace: Listing the tables of a missing namespace fails with NoSuchNamespace or, where that is optional, is empty.
--
-- Spark: 4.1.2
-- Jars: org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.12.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.iceberg.spark.SparkCatalog
--   spark.sql.catalog.catspec.catalog-impl=org.apache.iceberg.inmemory.InMemoryCatalog
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions

-- Expected: the catalog's listTables gives [] or NoSuchNamespace.
-- Happens:  org.apache.iceberg.exceptions.NoSuchNamespaceException: Cannot list tables for namespace. Namespace does not exist: a
-- fails
SHOW TABLES IN `a`;
