-- namespace.drop-cascade: A cascading drop removes the namespace and all that is under it.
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

CREATE TABLE `a`.`t` (`x` INT);

-- Expected: the catalog's dropNamespace gives true or Unsupported.
-- Happens:  org.apache.iceberg.exceptions.NamespaceNotEmptyException: Namespace a is not empty. Contains 1 table(s).
-- fails
DROP NAMESPACE `a` CASCADE;
