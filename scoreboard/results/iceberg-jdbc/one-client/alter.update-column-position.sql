-- alter.update-column-position: updateColumnPosition moves the field among its siblings and does nothing else.
--
-- Spark: 4.1.2
-- Jars: org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.12.0
-- Jars: org.xerial:sqlite-jdbc:3.54.1.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.iceberg.spark.SparkCatalog
--   spark.sql.catalog.catspec.jdbc.schema-version=V1
--   spark.sql.catalog.catspec.type=jdbc
--   spark.sql.catalog.catspec.uri=jdbc:sqlite:{store}/catalog.db?busy_timeout=30000
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions

CREATE TABLE `a`.`t` (`x` MAP<STRUCT<`y`: INT, `z`: INT, `w`: INT>, INT>);
ALTER TABLE `a`.`t` ALTER COLUMN `x`.`key`.`w` AFTER `y`;

-- Expected: updateColumnPosition moves the field among its siblings and does nothing else.
-- Happens:  column x.key has (y: integer, z: integer, w: integer), expected (y: integer, w: integer, z: integer) (all of x is map<struct<y: integer, z: integer, w: integer>, integer>).
DESCRIBE EXTENDED `a`.`t`;
SHOW CREATE TABLE `a`.`t`;
