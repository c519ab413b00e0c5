-- namespace.drop-cascade: A cascading drop removes the namespace and all that is under it.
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
CREATE TABLE `a`.`t` (`x` INT);

-- Expected: the catalog's dropNamespace gives true or Unsupported.
-- Happens:  org.apache.iceberg.exceptions.NamespaceNotEmptyException: Namespace a is not empty. Contains 1 table(s).
-- fails
DROP NAMESPACE `a` CASCADE;
