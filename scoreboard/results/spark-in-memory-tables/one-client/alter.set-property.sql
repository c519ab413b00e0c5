-- alter.set-property: setProperty gives the key that value, replacing any other.
--
-- Spark: 4.2.0
-- Jars: org.apache.spark:spark-catalyst_2.13:4.2.0:tests
-- Give spark-sql each of these as a --conf:
--   spark.sql.catalog.catspec=org.apache.spark.sql.connector.catalog.InMemoryTableCatalog
--   spark.sql.defaultCatalog=catspec
--   spark.sql.defaultColumn.allowedProviders=in-memory

CREATE TABLE `a`.`t` (`x` INT GENERATED ALWAYS AS (1 + 1));
ALTER TABLE `a`.`t` SET TBLPROPERTIES ('k' = 'v');

-- Expected: setProperty gives the key that value, replacing any other.
-- Happens:  a column is (x: integer), expected (x: integer as 1 + 1).
DESCRIBE EXTENDED `a`.`t`;
SHOW CREATE TABLE `a`.`t`;
