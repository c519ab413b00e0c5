-- listing.no-duplicates: A listing holds each entry once.
--
-- Spark: 4.2.1
-- Jars: org.apache.derby:derby:10.16.1.1
-- Jars: org.apache.derby:derbytools:10.16.1.1
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog
--   spark.sql.catalog.catspec.driver=org.apache.derby.jdbc.EmbeddedDriver
--   spark.sql.catalog.catspec.url=jdbc:derby:memory:{store}/db;create=true
--   spark.sql.defaultCatalog=catspec

CREATE TABLE `t%79`.`t` (`x` INT);
CREATE TABLE `t%`.`t` (`y` INT);

-- Expected: A listing holds each entry once.
-- Happens:  it lists "t" twice.
SHOW TABLES IN `t%`;
