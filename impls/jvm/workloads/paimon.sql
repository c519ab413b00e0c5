-- Paimon's own DDL and procedures, which commit without the catalog plugin. The catalog is `lake`.
-- `-- fails` marks a statement that has to fail.

CREATE NAMESPACE shop;
CREATE NAMESPACE archive;
-- fails
CREATE NAMESPACE shop;
SHOW NAMESPACES;
CREATE TABLE shop.orders (id BIGINT, customer STRING, total DECIMAL(10, 2), day STRING)
  PARTITIONED BY (day) TBLPROPERTIES ('primary-key' = 'id,day', 'bucket' = '1', 'steward' = 'sales');
CREATE TABLE shop.events (id BIGINT, kind STRING, place STRUCT<x: INT, y: INT>);
-- fails
CREATE TABLE shop.orders (id BIGINT);
-- fails
CREATE TABLE shop.keyless (id BIGINT) TBLPROPERTIES ('primary-key' = 'absent');
CREATE TABLE IF NOT EXISTS shop.orders (id BIGINT);
DESCRIBE shop.orders;
SHOW CREATE TABLE shop.orders;
INSERT INTO shop.orders VALUES (1, 'north', 9.99, 'mon'), (2, 'south', 25.00, 'tue');
INSERT INTO shop.orders VALUES (1, 'north', 19.99, 'mon');
INSERT INTO shop.events VALUES (1, 'click', named_struct('x', 1, 'y', 2));
INSERT INTO shop.events VALUES (2, 'view', NULL);
SELECT * FROM shop.orders;
SELECT * FROM shop.orders VERSION AS OF 1;
-- fails
SELECT * FROM shop.orders VERSION AS OF 99;
SHOW PARTITIONS shop.orders;
SHOW COLUMNS FROM shop.orders;

-- Tags
ALTER TABLE shop.orders CREATE TAG opening AS OF VERSION 1;
-- fails
ALTER TABLE shop.orders CREATE TAG opening;
ALTER TABLE shop.orders CREATE TAG IF NOT EXISTS opening;
ALTER TABLE shop.orders CREATE OR REPLACE TAG latest;
ALTER TABLE shop.orders REPLACE TAG latest AS OF VERSION 2;
ALTER TABLE shop.orders RENAME TAG latest TO closing;
-- fails
ALTER TABLE shop.orders RENAME TAG latest TO other;
-- fails
ALTER TABLE shop.absent CREATE TAG opening;
SHOW TAGS shop.orders;
SELECT * FROM shop.orders VERSION AS OF 'opening';
CALL sys.create_tag(table => 'shop.events', tag => 'first', snapshot => 1);
CALL lake.sys.rename_tag(table => 'lake.shop.events', tag => 'first', target_tag => 'start');
CALL sys.create_tag(table => 'shop.events', tag => 'spare');
CALL sys.replace_tag(table => 'shop.events', tag => 'spare', snapshot => 1);
CALL sys.delete_tag(table => 'shop.events', tag => 'spare');
SELECT tag_name FROM shop.`events$tags`;
ALTER TABLE shop.orders DELETE TAG closing;
ALTER TABLE shop.orders DELETE TAG IF EXISTS closing;
-- fails
SELECT * FROM shop.orders VERSION AS OF 'closing';

-- Branches, and a fast-forward that brings a column with it
CALL sys.create_branch(table => 'shop.events', branch => 'audit', tag => 'start');
-- fails
CALL sys.create_branch(table => 'shop.events', branch => 'audit', tag => 'start');
ALTER TABLE shop.`events$branch_audit` ADD COLUMN checked BOOLEAN;
INSERT INTO shop.`events$branch_audit` VALUES (3, 'audit', NULL, true);
SELECT * FROM shop.`events$branch_audit`;
SELECT * FROM shop.events;
CALL sys.fast_forward(table => 'shop.events', branch => 'audit');
SELECT id FROM shop.events;
REFRESH TABLE shop.events;
DESCRIBE shop.events;
SELECT * FROM shop.events;
CALL sys.create_branch(table => 'shop.events', branch => 'scratch');
CALL sys.delete_branch(table => 'shop.events', branch => 'scratch');
SELECT branch_name FROM shop.`events$branches`;
-- fails
CALL sys.fast_forward(table => 'shop.events', branch => 'scratch');

-- Rows, and going back
UPDATE shop.orders SET total = 26.00 WHERE id = 2;
DELETE FROM shop.orders WHERE id = 1;
MERGE INTO shop.orders o USING (SELECT 3L AS id, 'east' AS customer, 5.00 AS total, 'wed' AS day) n ON o.id = n.id
  WHEN NOT MATCHED THEN INSERT *;
-- fails
UPDATE shop.orders SET id = 9 WHERE id = 2;
SELECT * FROM shop.orders;
INSERT OVERWRITE shop.orders PARTITION (day = 'wed') VALUES (4, 'west', 1.00);
ALTER TABLE shop.orders DROP PARTITION (day = 'tue');
SELECT * FROM shop.orders;
CALL sys.rollback(table => 'shop.orders', version => '2');
SELECT * FROM shop.orders;
-- fails
CALL sys.rollback(table => 'shop.orders', version => '99');
-- fails
CALL sys.rollback(table => 'shop.absent', version => '1');
-- fails
CALL sys.absent(table => 'shop.orders');

-- Columns and options, by statement and by a write
ALTER TABLE shop.orders ADD COLUMN note STRING COMMENT 'free text';
ALTER TABLE shop.orders RENAME COLUMN customer TO region;
ALTER TABLE shop.orders ALTER COLUMN note FIRST;
ALTER TABLE shop.orders ALTER COLUMN note COMMENT 'for the driver';
-- fails
ALTER TABLE shop.orders DROP COLUMN id;
-- fails
ALTER TABLE shop.orders RENAME COLUMN day TO weekday;
ALTER TABLE shop.orders DROP COLUMN note;
ALTER TABLE shop.orders SET TBLPROPERTIES ('retention' = '7y');
ALTER TABLE shop.orders UNSET TBLPROPERTIES ('steward');
-- fails
ALTER TABLE shop.orders SET TBLPROPERTIES ('primary-key' = 'id');
SHOW TBLPROPERTIES shop.orders;
CREATE TABLE shop.wide (id INT);
SET `spark.paimon.write.merge-schema` = true;
INSERT INTO shop.wide BY NAME SELECT 1 AS id, 'gold' AS tier;
RESET `spark.paimon.write.merge-schema`;
SELECT * FROM shop.wide;
REFRESH TABLE shop.wide;
ALTER TABLE shop.wide RENAME COLUMN tier TO level;
SELECT * FROM shop.wide;

-- Maintenance
CALL sys.compact(table => 'shop.orders');
CALL sys.compact_manifest(table => 'shop.orders');
CALL sys.expire_snapshots(table => 'shop.orders', retain_max => 1, retain_min => 1);
SELECT count(*) FROM shop.`orders$snapshots`;
ANALYZE TABLE shop.wide COMPUTE STATISTICS;
TRUNCATE TABLE shop.wide;
CALL sys.purge_files(table => 'shop.wide');
SELECT count(*) FROM shop.wide;
SELECT sys.max_pt('shop.orders');

-- Tables from queries and from other tables
CREATE TABLE archive.totals AS SELECT region, total FROM shop.orders;
-- fails
CREATE TABLE archive.totals AS SELECT 1 AS one;
-- fails
CREATE TABLE archive.broken AS SELECT raise_error('no rows today') IS NULL AS flag;
SHOW TABLES IN archive;
REPLACE TABLE archive.totals AS SELECT id FROM shop.orders;
CREATE OR REPLACE TABLE archive.days PARTITIONED BY (day) AS SELECT id, day FROM shop.orders;
-- fails
REPLACE TABLE archive.absent (id BIGINT);
CREATE TABLE archive.twin LIKE shop.events;
CALL sys.copy(source_table => 'shop.orders', target_table => 'archive.copy');
SHOW TABLES IN archive;
SELECT * FROM archive.copy;
ALTER TABLE archive.totals RENAME TO archive.ids;
-- fails
SELECT * FROM archive.totals;

-- Views and functions, which the file system's catalog does not keep
-- fails
CREATE VIEW shop.big AS SELECT id FROM shop.orders;
SHOW VIEWS IN shop;
DROP TABLE archive.twin;
DROP TABLE IF EXISTS archive.twin;
-- fails
DROP NAMESPACE archive;
SHOW TABLES IN archive;
SHOW TABLES IN shop;
