-- call.missing-namespace-class: A table or view that is refused since its namespace is missing should be refused with NoSuchNamespace.
--
-- Spark: 4.1.2
-- Jars: org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.12.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.iceberg.spark.SparkCatalog
--   spark.sql.catalog.catspec.catalog-impl=org.apache.iceberg.inmemory.InMemoryCatalog
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions

-- Expected: A table or view that is refused since its namespace is missing should be refused with NoSuchNamespace.
-- Happens:  org.apache.iceberg.exceptions.NoSuchNamespaceException: Cannot create table a.t. Namespace does not exist: a
-- fails
CREATE TABLE `a`.`t` (`x` INT);
