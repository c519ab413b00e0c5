-- metadata.conflict-hidden: A table that cannot rename a metadata column should reject a data column of that name.
--
-- Spark: 4.0
-- Jars: org.apache.paimon:paimon-spark-4.0_2.13:2.1.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.paimon.spark.SparkCatalog
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions

CREATE NAMESPACE `a`;

-- Expected: A table that cannot rename a metadata column should reject a data column of that name.
-- Happens:  the statement succeeds.
CREATE TABLE `a`.`t` (`__paimon_file_path` INT);
