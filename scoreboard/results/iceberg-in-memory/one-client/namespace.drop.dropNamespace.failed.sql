-- namespace.drop: Dropping an empty namespace removes it and says so.
--
-- Spark: 4.1.2
-- Jars: org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.12.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.iceberg.spark.SparkCatalog
--   spark.sql.catalog.catspec.catalog-impl=org.apache.iceberg.inmemory.InMemoryCatalog
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions

CREATE NAMESPACE `a`.`b`.`c`;
CREATE NAMESPACE `catspec`.`a.b`;

-- Expected: the catalog's dropNamespace gives true.
-- Happens:  org.apache.iceberg.exceptions.NamespaceNotEmptyException: Namespace a.b is not empty. Contains 1 child namespace(s).
-- fails
DROP NAMESPACE `catspec`.`a.b`;
