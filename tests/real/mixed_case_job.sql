-- A job with views and mixed-case names, which a Hive metastore serves.
CREATE NAMESPACE shop;
CREATE TABLE shop.customers (id BIGINT, name VARCHAR(40), tier SMALLINT) USING iceberg;
CREATE TABLE shop.DailyOrders (id BIGINT, customer BIGINT, total DECIMAL(10, 2), day DATE)
  USING iceberg PARTITIONED BY (day);
INSERT INTO shop.customers VALUES (1, 'first', 1), (2, 'second', 2);
INSERT INTO shop.DailyOrders VALUES (1, 1, 25.00, DATE '2024-01-01');
ALTER TABLE shop.DailyOrders ADD COLUMN note STRING;
ALTER TABLE shop.customers SET TBLPROPERTIES ('steward' = 'sales');
CREATE TABLE IF NOT EXISTS shop.customers (id BIGINT) USING iceberg;
CREATE TABLE shop.TopCustomers USING iceberg AS SELECT id FROM shop.customers;
CREATE VIEW shop.big_orders AS SELECT id, total FROM shop.DailyOrders WHERE total > 20;
CREATE VIEW shop.regulars AS SELECT id FROM shop.customers WHERE tier > 1;
SELECT * FROM shop.big_orders;
SELECT * FROM shop.customers.snapshots;
SHOW TABLES IN shop;
SHOW VIEWS IN shop;
DROP VIEW shop.regulars;
ALTER TABLE shop.customers RENAME TO shop.clients;
DROP TABLE shop.TopCustomers;
SHOW TABLES IN shop;
