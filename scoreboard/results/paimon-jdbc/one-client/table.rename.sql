-- table.rename: A renamed table is whole under its new name and gone from the old.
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

CREATE NAMESPACE `a`;
CREATE TABLE `a`.`t` (`x` INT);
DROP NAMESPACE `a` CASCADE;
CREATE NAMESPACE `a`;
CREATE TABLE `a`.`u` (`y` INT);
ALTER TABLE `a`.`u` RENAME TO `a`.`t`;

-- Expected: A renamed table is whole under its new name and gone from the old.
-- Happens:  the table has (x: integer), expected (y: integer).
DESCRIBE EXTENDED `a`.`t`;
SHOW CREATE TABLE `a`.`t`;
