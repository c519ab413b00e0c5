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

CREATE NAMESPACE `a`.`b`.`c`;
CREATE NAMESPACE `catspec`.`a.b`;

-- Expected: listNamespaces gives exactly the direct children, each by its full name.
-- Happens:  it lists a.b, which is not directly in `a.b`.
SHOW NAMESPACES IN `catspec`.`a.b`;
