-- rows.follow-columns: Values stay with their column when it is renamed, moved or widened, and a column that is added has none.
--
-- Spark: 4.2.0
-- Jars: org.apache.spark:spark-catalyst_2.13:4.2.0:tests
-- Give spark-sql each of these as a --conf:
--   spark.sql.catalog.catspec=org.apache.spark.sql.connector.catalog.InMemoryTableCatalog
--   spark.sql.defaultCatalog=catspec
--   spark.sql.defaultColumn.allowedProviders=in-memory

CREATE TABLE `a`.`t` (`x` INT);
INSERT INTO `a`.`t` (`x`) SELECT CAST('1000' AS INT) AS `x`;
ALTER TABLE `a`.`t` RENAME COLUMN `x` TO `y`;

-- Expected: Values stay with their column when it is renamed, moved or widened, and a column that is added has none.
-- Happens:  the row {y: 1000} reads as {}, and the value 1000 is missing.
SELECT * FROM `a`.`t`;
