-- table.list: listTables gives exactly the tables of that namespace, each by its full name.
--
-- Spark: 4.2.1
-- Jars: org.apache.derby:derby:10.16.1.1
-- Jars: org.apache.derby:derbytools:10.16.1.1
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog
--   spark.sql.catalog.catspec.driver=org.apache.derby.jdbc.EmbeddedDriver
--   spark.sql.catalog.catspec.url=jdbc:derby:memory:{store}/db;create=true
--   spark.sql.defaultCatalog=catspec

CREATE TABLE `txy`.`t` (`x` INT);
CREATE NAMESPACE `t_y`;

-- Expected: listTables gives exactly the tables of that namespace, each by its full name.
-- Happens:  the listing has t_y.t.
SHOW TABLES IN `t_y`;
