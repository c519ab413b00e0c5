-- evolution.supported-change-refused: A table should accept the changes that it called supported.
--
-- Spark: 4.2.0
-- Jars: org.apache.spark:spark-catalyst_2.13:4.2.0:tests
-- Give spark-sql each of these as a --conf:
--   spark.sql.catalog.catspec=org.apache.spark.sql.connector.catalog.InMemoryTableCatalog
--   spark.sql.defaultCatalog=catspec
--   spark.sql.defaultColumn.allowedProviders=in-memory

CREATE TABLE `a`.`t` (`x` ARRAY<ARRAY<DECIMAL(5,5)>>);

-- Expected: A table should accept the changes that it called supported.
-- Happens:  org.apache.spark.SparkIllegalArgumentException: Cannot find field: element in array<array<decimal(5,5)>>
-- fails
ALTER TABLE `a`.`t` ALTER COLUMN `x`.`element`.`element` TYPE DECIMAL(6,5);
