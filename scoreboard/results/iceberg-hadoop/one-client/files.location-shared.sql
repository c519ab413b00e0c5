-- files.location-shared: A catalog should not choose one location for two live tables, nor one inside another's.
--
-- Spark: 4.1.2
-- Jars: org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.12.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.iceberg.spark.SparkCatalog
--   spark.sql.catalog.catspec.type=hadoop
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions

CREATE TABLE `a`.`t` (`x` INT);
CREATE TABLE `a`.`t`.`t` (`y` INT);

-- Expected: A catalog should not choose one location for two live tables, nor one inside another's.
-- Happens:  the location of a.t.t is "t" inside that of a.t, "/scratch/catspec-WJ2cj3/1/store/warehouse/a/t".
DESCRIBE EXTENDED `a`.`t`.`t`;
SHOW CREATE TABLE `a`.`t`.`t`;
