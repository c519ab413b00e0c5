-- table.load: An existing table can be loaded.
--
-- Spark: 4.0
-- Jars: org.apache.paimon:paimon-spark-4.0_2.13:2.1.0
-- Jars: org.xerial:sqlite-jdbc:3.54.1.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.paimon.spark.SparkCatalog
--   spark.sql.catalog.catspec.metastore=jdbc
--   spark.sql.catalog.catspec.uri=jdbc:sqlite:{store}/catalog.db?busy_timeout=30000
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions

CREATE NAMESPACE `a`;
CREATE TABLE `a`.`t` (`vqjcck``x` INT) PARTITIONED BY (`vqjcck``x`);

-- Expected: the catalog's loadTable gives the table or NoSuchTable.
-- Happens:  org.apache.spark.sql.catalyst.parser.ParseException: \n[PARSE_SYNTAX_ERROR] Syntax error at or near 'x'. SQLSTATE: 42601\n== SQL (line 1, position 1) ==\nDESCRIBE EXTENDED `a`.`t`\n^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^\n
-- fails
DESCRIBE EXTENDED `a`.`t`;
