-- call.bystanders-untouched: A call changes only the objects that it names.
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
CREATE NAMESPACE `b` WITH PROPERTIES ('j' = '<a>&amp\u003B', 'k_x' = 'mqb', 'kqc' = 'v', 'kqd' = 'v', 'kqf' = 'v', 'kqg' = 'v', 'kqh' = 'v', 'kqj' = 'v', 'kqk' = 'v', 'kql' = 'v', 'kqm' = 'v', 'kqn' = 'v', 'kqp' = 'v', 'kqq' = 'v');
-- fails
CREATE NAMESPACE `a` WITH PROPERTIES ('k_x' = '1.50');
-- fails
CREATE NAMESPACE `a` WITH PROPERTIES ('j' = 'mql', 'k' = 'mqk');
-- fails
CREATE NAMESPACE `b` WITH PROPERTIES ('j' = 'TRUE', 'k' = 'mqm');
-- fails
CREATE NAMESPACE `a` WITH PROPERTIES ('j' = 'mqp');
SHOW NAMESPACES;
-- fails
CREATE NAMESPACE `a` WITH PROPERTIES ('p' = 'mqq');
-- fails
CREATE NAMESPACE `b` WITH PROPERTIES ('k_x' = 'mqv');
-- fails
CREATE NAMESPACE `b` WITH PROPERTIES ('p' = 'v');
CREATE TABLE `a`.`t ` (`mqcc` INT, `x.y` INT);
DESCRIBE EXTENDED `a`.`t `;
-- fails
ALTER NAMESPACE `z` SET PROPERTIES ('p' = 'mqfc');
SHOW NAMESPACES;
ALTER TABLE `a`.`t ` DROP COLUMNS (`x.y`);
ALTER TABLE `a`.`t ` ADD COLUMNS (`s.f` TINYINT FIRST);
ALTER TABLE `a`.`t ` ADD COLUMNS (`x.y` DECIMAL(10,2) NOT NULL AFTER `s.f`);
DESCRIBE EXTENDED `a`.`t `;
SHOW TABLES IN `a`;
-- fails
ALTER NAMESPACE `a` SET PROPERTIES ('k' = 'mqjc');
DESCRIBE NAMESPACE EXTENDED `a`;
DESCRIBE `a`.`t `;
DESCRIBE EXTENDED `a`.`t `;
-- fails
ALTER TABLE `a`.`t ` RENAME TO `a`.`t`;
DESCRIBE EXTENDED `a`.`t`;
DESCRIBE EXTENDED `a`.`t `;
DESCRIBE `a`.`t`;
ALTER TABLE `a`.`t` RENAME TO `a`.`U`;
DESCRIBE EXTENDED `a`.`U`;

-- Expected: the catalog's tableExists gives true.
-- Happens:  org.apache.spark.sql.catalyst.ExtendedAnalysisException: [TABLE_OR_VIEW_NOT_FOUND] The table or view `a`.`t ` cannot be found. Verify the spelling and correctness of the schema and catalog.\nSearch path: [`system`.`builtin`, `system`.`session`, `catspec`].\nIf you did not qualify the name with a schema, verify the current_schema() output, or qualify the name with the correct schema and catalog.\nTo tolerate the error on drop use DROP VIEW IF EXISTS or DROP TABLE IF EXISTS. SQLSTATE: 42P01; line 1 pos 9;\n'DescribeRelation false, [col_name#413, data_type#414, comment#415]\n+- 'UnresolvedTa…
-- fails
DESCRIBE `a`.`t `;
