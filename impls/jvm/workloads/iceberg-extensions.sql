-- Iceberg's own DDL and procedures, which commit without the catalog plugin. The catalog is `lake`.
-- `-- fails` marks a statement that has to fail.

CREATE NAMESPACE shop WITH DBPROPERTIES ('team' = 'sales');
CREATE NAMESPACE archive WITH DBPROPERTIES ('team' = 'records');
-- fails
CREATE NAMESPACE shop;
CREATE TABLE shop.orders (id BIGINT NOT NULL, customer STRING, total DECIMAL(10, 2), placed TIMESTAMP)
  USING iceberg TBLPROPERTIES ('steward' = 'sales');
CREATE TABLE shop.Customers (id BIGINT NOT NULL, address STRUCT<street: STRING>) USING iceberg;
-- fails
CREATE TABLE shop.orders (id BIGINT) USING iceberg;
INSERT INTO shop.orders VALUES (1, 'north', 9.99, TIMESTAMP '2024-03-01 10:00:00');
INSERT INTO shop.Customers VALUES (1, named_struct('street', 'High St'));

-- Partitioning, sort orders and identifier fields
ALTER TABLE shop.orders ADD PARTITION FIELD days(placed);
DESCRIBE shop.orders;
ALTER TABLE shop.orders ADD PARTITION FIELD bucket(4, id) AS shard;
-- fails
ALTER TABLE shop.orders ADD PARTITION FIELD days(placed);
-- fails
ALTER TABLE shop.orders ADD PARTITION FIELD absent;
INSERT INTO shop.orders VALUES (2, 'south', 25.00, TIMESTAMP '2024-03-02 11:30:00');
ALTER TABLE shop.orders REPLACE PARTITION FIELD days(placed) WITH months(placed);
ALTER TABLE shop.orders DROP PARTITION FIELD shard;
-- fails
ALTER TABLE shop.orders DROP PARTITION FIELD shard;
-- fails
ALTER TABLE shop.orders DROP COLUMN placed;
DESCRIBE shop.orders;
ALTER TABLE shop.orders SET TBLPROPERTIES ('write.distribution-mode' = 'none');
ALTER TABLE shop.orders WRITE DISTRIBUTED BY PARTITION;
SHOW TBLPROPERTIES shop.orders ('write.distribution-mode');
ALTER TABLE shop.orders WRITE ORDERED BY customer, id DESC;
SHOW TBLPROPERTIES shop.orders;
ALTER TABLE shop.orders WRITE LOCALLY ORDERED BY id;
-- fails
ALTER TABLE shop.orders WRITE ORDERED BY absent;
ALTER TABLE shop.orders WRITE UNORDERED;
ALTER TABLE shop.orders SET IDENTIFIER FIELDS id;
-- fails
ALTER TABLE shop.orders SET IDENTIFIER FIELDS customer;
-- fails
ALTER TABLE shop.orders DROP COLUMN id;
ALTER TABLE shop.orders DROP IDENTIFIER FIELDS id;

-- Branches and tags
ALTER TABLE shop.orders CREATE TAG opening;
-- fails
ALTER TABLE shop.orders CREATE TAG opening;
ALTER TABLE shop.orders CREATE TAG IF NOT EXISTS opening;
ALTER TABLE shop.orders CREATE BRANCH audit RETAIN 7 DAYS;
ALTER TABLE shop.orders CREATE BRANCH scratch;
-- fails
ALTER TABLE shop.absent CREATE BRANCH audit;
INSERT INTO shop.orders.branch_audit VALUES (3, 'east', 5.00, TIMESTAMP '2024-04-01 09:00:00');
SELECT * FROM shop.orders VERSION AS OF 'audit';
SELECT * FROM shop.orders;
CALL system.fast_forward('shop.orders', 'main', 'audit');
SELECT * FROM shop.orders;
ALTER TABLE shop.orders ADD COLUMN note STRING;
SELECT * FROM shop.orders VERSION AS OF 'opening';
SELECT * FROM shop.orders.tag_opening;
ALTER TABLE shop.orders CREATE OR REPLACE TAG latest;
ALTER TABLE shop.orders REPLACE BRANCH scratch;
ALTER TABLE shop.orders DROP BRANCH scratch;
-- fails
ALTER TABLE shop.orders DROP BRANCH scratch;
ALTER TABLE shop.orders DROP TAG IF EXISTS absent;
-- fails
SELECT * FROM shop.orders VERSION AS OF 'scratch';
SELECT name, type FROM shop.orders.refs;

-- Rows, and going back
UPDATE shop.orders SET note = 'rush' WHERE id = 2;
DELETE FROM shop.orders WHERE id = 1;
MERGE INTO shop.orders o USING (SELECT 3 AS id) n ON o.id = n.id WHEN MATCHED THEN UPDATE SET total = 6.00;
SELECT * FROM shop.orders;
CALL lake.system.set_current_snapshot(table => 'lake.shop.orders', ref => 'latest');
SELECT * FROM shop.orders;
INSERT INTO shop.orders VALUES (4, 'west', 1.00, TIMESTAMP '2024-04-02 09:00:00', NULL);
SELECT count(*) FROM shop.orders;
DECLARE earlier BIGINT;
SET VAR earlier = (SELECT snapshot_id FROM shop.orders.refs WHERE name = 'latest');
CALL system.rollback_to_snapshot('shop.orders', earlier);
SELECT count(*) FROM shop.orders;
-- fails
CALL system.rollback_to_snapshot('shop.orders', 1);
-- fails
CALL system.rollback_to_timestamp('shop.orders', TIMESTAMP '2000-01-01 00:00:00');
-- fails
CALL system.ancestors_of('shop.absent');
-- fails
CALL system.absent('shop.orders');
CALL lake.system.ancestors_of('lake.shop.orders');
ALTER TABLE shop.Customers SET TBLPROPERTIES ('write.wap.enabled' = 'true');
SET spark.wap.id = review;
INSERT INTO shop.Customers VALUES (2, named_struct('street', 'Low St'));
RESET spark.wap.id;
SELECT * FROM shop.Customers;
CALL system.publish_changes('shop.Customers', 'review');
SELECT * FROM shop.Customers;

-- A write that adds columns
ALTER TABLE shop.Customers SET TBLPROPERTIES ('write.spark.accept-any-schema' = 'true');
SET `spark.sql.iceberg.merge-schema` = true;
INSERT INTO shop.Customers SELECT 3L AS id, named_struct('street', 'Mill Rd', 'city', 'York') AS address, 'gold' AS tier;
RESET `spark.sql.iceberg.merge-schema`;
ALTER TABLE shop.Customers RENAME COLUMN tier TO level;
SELECT * FROM shop.Customers;

-- Maintenance, and tables from elsewhere
CALL system.rewrite_data_files(table => 'shop.Customers', options => map('rewrite-all', 'true'));
CALL system.rewrite_manifests('shop.Customers');
CALL system.compute_table_stats('shop.Customers');
CALL system.expire_snapshots('shop.Customers', TIMESTAMP '2100-01-01 00:00:00');
SELECT count(*) FROM shop.Customers.snapshots;
CREATE TABLE spark_catalog.default.plain USING parquet AS SELECT 7 AS id, 'seven' AS word;
CALL system.snapshot('spark_catalog.default.plain', 'lake.archive.words');
SELECT * FROM archive.words;
CREATE TABLE archive.added (id INT, word STRING) USING iceberg;
CALL system.add_files('archive.added', 'spark_catalog.default.plain');
SELECT * FROM archive.added;
SHOW TABLES IN archive;
DECLARE file STRING;
SET VAR file = (SELECT max(m.file) FROM archive.added.metadata_log_entries m);
DROP TABLE archive.added;
-- fails
SELECT * FROM archive.added;
CALL system.register_table('archive.added', file);
-- fails
CALL system.register_table('archive.added', file);
SHOW TABLES IN archive;
SELECT * FROM archive.added;

-- Staged tables
CREATE TABLE archive.totals USING iceberg AS SELECT customer, total FROM shop.orders;
ALTER TABLE archive.totals ADD PARTITION FIELD customer;
-- fails
CREATE TABLE archive.broken USING iceberg AS SELECT raise_error('no rows today') IS NULL AS flag;
-- fails
REPLACE TABLE archive.totals USING iceberg AS SELECT raise_error('no rows today') IS NULL AS flag;
DESCRIBE archive.totals;
REPLACE TABLE archive.totals USING iceberg AS SELECT id FROM shop.orders;
-- fails
REPLACE TABLE archive.absent (id BIGINT) USING iceberg;
ALTER TABLE archive.totals RENAME TO archive.ids;
ALTER TABLE archive.ids ADD PARTITION FIELD truncate(10, id);
DESCRIBE archive.ids;

-- Views
CREATE VIEW shop.big AS SELECT id, total FROM shop.orders WHERE total > 20;
-- fails
CREATE VIEW shop.big AS SELECT 1 AS one;
CREATE OR REPLACE VIEW shop.big (id COMMENT 'the order') AS SELECT id FROM shop.orders WHERE total > 8;
-- fails
CREATE OR REPLACE VIEW shop.big AS SELECT INTERVAL '1' DAY AS y;
SELECT * FROM shop.big;
CREATE OR REPLACE VIEW shop.Small AS SELECT id FROM shop.orders WHERE total < 8;
-- fails
CREATE OR REPLACE VIEW shop.orders AS SELECT 1 AS one;
ALTER VIEW shop.big SET TBLPROPERTIES ('audience' = 'finance');
ALTER VIEW shop.big UNSET TBLPROPERTIES ('audience');
ALTER VIEW shop.big RENAME TO shop.large;
SHOW VIEWS IN shop;
DROP VIEW shop.Small;

DROP TABLE archive.words;
-- fails
DROP NAMESPACE archive;
-- fails
CREATE TABLE shop.Customers (id BIGINT) USING iceberg;
SHOW TABLES IN archive;
SHOW TABLES IN shop;
