-- staging.invisible: A plain table can be staged, and nothing of it shows before its commit.
--
-- Spark: 4.0
-- Jars: org.apache.paimon:paimon-spark-4.0_2.13:2.1.0
-- Jars: org.xerial:sqlite-jdbc:3.54.1.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.paimon.spark.SparkCatalog
--   spark.sql.catalog.catspec.metastore=jdbc
--   spark.sql.catalog.catspec.uri=jdbc:sqlite:{store}/catalog.db?busy_timeout=30000
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions
-- To get past a statement that fails, add --hiveconf hive.cli.errors.ignore=true.

CREATE NAMESPACE `a`;
CREATE TABLE `a`.`t` (`x` INT);
-- fails
REPLACE TABLE `a`.`t` AS SELECT CAST(raise_error('this query fails on purpose') AS INT) AS `y`;

-- Expected: A plain table can be staged, and nothing of it shows before its commit.
-- Happens:  the table has (y: integer), expected (x: integer).
DESCRIBE EXTENDED `a`.`t`;
SHOW CREATE TABLE `a`.`t`;
