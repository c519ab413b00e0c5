-- table.rename-onto-existing: A table cannot be renamed onto another table.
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
CREATE TABLE `a`.`u` (`y` INT);

-- Expected: the catalog's renameTable gives TableAlreadyExists.
-- Happens:  org.apache.spark.sql.AnalysisException: [FAILED_JDBC.RENAME_TABLE] ...; caused by org.apache.derby.shared.common.error.StandardException: Table/View 'u' already exists in Schema 'a'.; thrown as org.apache.spark.sql.AnalysisException: [FAILED_JDBC.RENAME_TABLE] Failed JDBC jdbc:derby:*********(redacted) on the operation: Rename the table `a`.`t` to `a`.`u`. SQLSTATE: HV000; by way of java.sql.SQLException: Table/View 'u' already exists in Schema 'a'.
-- fails
ALTER TABLE `a`.`t` RENAME TO `a`.`u`;
