-- alter.update-column-position: updateColumnPosition moves the field among its siblings and does nothing else.
--
-- Spark: 4.0
-- Jars: org.apache.paimon:paimon-spark-4.0_2.13:2.1.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.paimon.spark.SparkCatalog
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions

CREATE NAMESPACE `a`;
CREATE TABLE `a`.`t` (`x` INT, `y` STRUCT<`z`: INT>);
ALTER TABLE `a`.`t` ALTER COLUMN `y`.`z` FIRST;

-- Expected: updateColumnPosition moves the field among its siblings and does nothing else.
-- Happens:  the table has (y: struct<z: integer>, x: integer), expected (x: integer, y: struct<z: integer>).
DESCRIBE EXTENDED `a`.`t`;
SHOW CREATE TABLE `a`.`t`;
