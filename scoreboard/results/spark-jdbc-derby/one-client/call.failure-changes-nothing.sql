-- call.failure-changes-nothing: A call that fails, or answers that it did nothing, leaves the catalog as it was.
--
-- Spark: 4.2.1
-- Jars: org.apache.derby:derby:10.16.1.1
-- Jars: org.apache.derby:derbytools:10.16.1.1
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog
--   spark.sql.catalog.catspec.driver=org.apache.derby.jdbc.EmbeddedDriver
--   spark.sql.catalog.catspec.url=jdbc:derby:memory:{store}/db;create=true
--   spark.sql.defaultCatalog=catspec
-- To get past a statement that fails, add --hiveconf hive.cli.errors.ignore=true.

-- fails
CREATE NAMESPACE `a` COMMENT 'c';

-- Expected: the catalog's namespaceExists gives false.
-- Happens:  it gives true.
DESCRIBE NAMESPACE EXTENDED `a`;
