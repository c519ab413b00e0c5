-- namespace.drop: Dropping an empty namespace removes it and says so.
--
-- Spark: 4.2.1
-- Jars: org.apache.derby:derby:10.16.1.1
-- Jars: org.apache.derby:derbytools:10.16.1.1
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog
--   spark.sql.catalog.catspec.driver=org.apache.derby.jdbc.EmbeddedDriver
--   spark.sql.catalog.catspec.url=jdbc:derby:memory:{store}/db;create=true
--   spark.sql.defaultCatalog=catspec

CREATE NAMESPACE `a`;

-- Expected: the catalog's dropNamespace gives true.
-- Happens:  org.apache.spark.sql.AnalysisException: [FAILED_JDBC.DROP_NAMESPACE] ...; caused by org.apache.derby.shared.common.error.StandardException: Syntax error: Encountered "<EOF>" at line 1, column 30.; thrown as org.apache.spark.sql.AnalysisException: [FAILED_JDBC.DROP_NAMESPACE] Failed JDBC jdbc:derby:*********(redacted) on the operation: Drop the namespace `a`. SQLSTATE: HV000; by way of java.sql.SQLSyntaxErrorException: Syntax error: Encountered "<EOF>" at line 1, column 30.
-- fails
DROP NAMESPACE `a`;
