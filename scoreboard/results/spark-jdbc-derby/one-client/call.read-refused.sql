-- call.read-refused: A read of a name that is not there should say so, and not refuse the name.
--
-- Spark: 4.2.1
-- Jars: org.apache.derby:derby:10.16.1.1
-- Jars: org.apache.derby:derbytools:10.16.1.1
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog
--   spark.sql.catalog.catspec.driver=org.apache.derby.jdbc.EmbeddedDriver
--   spark.sql.catalog.catspec.url=jdbc:derby:memory:{store}/db;create=true
--   spark.sql.defaultCatalog=catspec

-- Expected: A read of a name that is not there should say so, and not refuse the name.
-- Happens:  org.apache.spark.SparkException: [JDBC_EXTERNAL_ENGINE_SYNTAX_ERROR.DURING_OUTPUT_SCHEMA_RESOLUTION] ...; caused by org.apache.derby.shared.common.error.StandardException: The name 'tttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttt' is too long. The maximum length is '128'.; thrown as org.apache.spark.SparkException: [JDBC_EXTERNAL_ENGINE_SYNTAX_ERROR.DURING_OUTPUT_SCHEMA_RESOLUTION] JDBC external engine syntax error. The error was caused by the query SELECT * FROM "a"."tttttttttttttttttttttttttttttttt…
-- fails
DESCRIBE EXTENDED `a`.`tttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttttt`;
