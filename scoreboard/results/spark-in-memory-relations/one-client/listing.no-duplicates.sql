-- listing.no-duplicates: A listing holds each entry once.
--
-- Spark: 4.2.0
-- Jars: org.apache.spark:spark-catalyst_2.13:4.2.0:tests
-- Give spark-sql each of these as a --conf:
--   spark.sql.catalog.catspec=org.apache.spark.sql.connector.catalog.InMemoryRelationCatalog
--   spark.sql.defaultCatalog=catspec

CREATE NAMESPACE `a`.`b`;
CREATE NAMESPACE `a`.`b`.`c`;

-- Expected: A listing holds each entry once.
-- Happens:  it lists "b" twice.
SHOW NAMESPACES IN `a`;
