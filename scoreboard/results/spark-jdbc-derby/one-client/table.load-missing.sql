-- table.load-missing: Loading a missing table fails with NoSuchTable.
--
-- Spark: 4.2.1
-- Jars: org.apache.derby:derby:10.16.1.1
-- Jars: org.apache.derby:derbytools:10.16.1.1
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog
--   spark.sql.catalog.catspec.driver=org.apache.derby.jdbc.EmbeddedDriver
--   spark.sql.catalog.catspec.url=jdbc:derby:memory:{store}/db;create=true
--   spark.sql.defaultCatalog=catspec

CREATE TABLE `a`.`t` (`x` INT);

-- Expected: the catalog's loadTable gives NoSuchTable or a refusal.
-- Happens:  it gives ok.
DESCRIBE EXTENDED `a`.`t `;
SHOW CREATE TABLE `a`.`t `;
