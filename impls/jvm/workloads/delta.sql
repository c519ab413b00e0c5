-- Delta Lake's own commands, on its extension of Spark's session catalog. The agent knows nothing of Delta.
-- `-- fails` marks a statement that has to fail.

CREATE NAMESPACE shop;
CREATE TABLE shop.orders (id BIGINT, total INT) USING delta TBLPROPERTIES ('steward' = 'sales');
-- fails
CREATE TABLE shop.orders (id BIGINT) USING delta;
INSERT INTO shop.orders VALUES (1, 10), (2, 20);
ALTER TABLE shop.orders ADD COLUMN note STRING;
ALTER TABLE shop.orders SET TBLPROPERTIES ('steward' = 'finance');
DESCRIBE shop.orders;
RESTORE TABLE shop.orders TO VERSION AS OF 1;
DESCRIBE shop.orders;
SET spark.databricks.delta.schema.autoMerge.enabled = true;
INSERT INTO shop.orders BY NAME SELECT 3L AS id, 30 AS total, 'gold' AS tier;
DESCRIBE shop.orders;
MERGE INTO shop.orders o USING (SELECT 4L AS id, 40 AS total, 'iron' AS tier, true AS rush) n ON o.id = n.id
  WHEN NOT MATCHED THEN INSERT *;
SELECT * FROM shop.orders;
ALTER TABLE shop.orders ADD CONSTRAINT positive CHECK (total > 0);
-- fails
INSERT INTO shop.orders VALUES (5, -1, NULL, NULL);
SELECT * FROM shop.orders VERSION AS OF 1;
DROP TABLE IF EXISTS shop.twin;
CREATE TABLE shop.twin SHALLOW CLONE shop.orders;
SHOW TABLES IN shop;
CREATE TABLE shop.ids USING delta AS SELECT id FROM shop.orders;
REPLACE TABLE shop.ids USING delta AS SELECT total FROM shop.orders;
DESCRIBE shop.ids;
CREATE TABLE shop.plain USING parquet AS SELECT 7 AS id;
CONVERT TO DELTA shop.plain;
DESCRIBE shop.plain;
ALTER TABLE shop.ids RENAME TO shop.totals;
DROP TABLE shop.twin;
SHOW TABLES IN shop;
