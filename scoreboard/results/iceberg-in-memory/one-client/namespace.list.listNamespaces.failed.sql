-- namespace.list: listNamespaces gives exactly the direct children, each by its full name.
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
CREATE NAMESPACE `catspec`.`a.b`;

-- Expected: the catalog's listNamespaces gives the listing.
-- Happens:  org.apache.spark.SparkException: [INTERNAL_ERROR] ...; caused by java.lang.NullPointerException: Cannot create a namespace with a null level; thrown as org.apache.spark.SparkException: [INTERNAL_ERROR] Eagerly executed command failed. You hit a bug in Spark or the Spark plugins you use. Please, report this bug to the corresponding communities or vendors, and provide the full stack trace. SQLSTATE: XX000
-- fails
SHOW NAMESPACES IN `a`;
