-- alter.cluster-by: clusterBy replaces the table's clustering columns.
--
-- Spark: 4.2.0
-- Jars: org.apache.spark:spark-catalyst_2.13:4.2.0:tests
-- Give spark-sql each of these as a --conf:
--   spark.sql.catalog.catspec=org.apache.spark.sql.connector.catalog.InMemoryTableCatalog
--   spark.sql.defaultCatalog=catspec
--   spark.sql.defaultColumn.allowedProviders=in-memory

CREATE TABLE `a`.`t` (`x` INT);
ALTER TABLE `a`.`t` CLUSTER BY (`x`);

-- Expected: clusterBy replaces the table's clustering columns.
-- Happens:  the partitioning is [], expected [cluster_by(x)].
DESCRIBE EXTENDED `a`.`t`;
SHOW CREATE TABLE `a`.`t`;
