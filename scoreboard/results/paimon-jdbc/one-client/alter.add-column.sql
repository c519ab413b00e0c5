-- alter.add-column: addColumn adds the field as described, at the position given or else last.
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
CREATE TABLE `a`.`t` (`x` MAP<STRUCT<`y`: INT>, INT>);
ALTER TABLE `a`.`t` ADD COLUMNS (`x`.`key`.`z` INT);

-- Expected: addColumn adds the field as described, at the position given or else last.
-- Happens:  column x.key has (y: integer), expected (y: integer, z: integer) (all of x is map<struct<y: integer>, integer>).
DESCRIBE EXTENDED `a`.`t`;
SHOW CREATE TABLE `a`.`t`;
