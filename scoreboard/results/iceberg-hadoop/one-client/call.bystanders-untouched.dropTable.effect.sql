-- call.bystanders-untouched: A call changes only the objects that it names.
--
-- Spark: 4.1.2
-- Jars: org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.12.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.iceberg.spark.SparkCatalog
--   spark.sql.catalog.catspec.type=hadoop
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions

CREATE TABLE `a`.`t`.`u` (`x` INT);
CREATE TABLE `a`.`t` (`y` INT);
DROP TABLE `a`.`t`;
REFRESH TABLE `a`.`t`.`u`;

-- Expected: the catalog's loadTable gives the table.
-- Happens:  org.apache.spark.sql.catalyst.ExtendedAnalysisException: [TABLE_OR_VIEW_NOT_FOUND] The table or view `a`.`t`.`u` cannot be found. Verify the spelling and correctness of the schema and catalog.\nIf you did not qualify the name with a schema, verify the current_schema() output, or qualify the name with the correct schema and catalog.\nTo tolerate the error on drop use DROP VIEW IF EXISTS or DROP TABLE IF EXISTS. SQLSTATE: 42P01; line 1 pos 18;\n'DescribeRelation true, [col_name#59, data_type#60, comment#61]\n+- 'UnresolvedTableOrView [a, t, u], DESCRIBE TABLE, true\n
-- fails
DESCRIBE EXTENDED `a`.`t`.`u`;
