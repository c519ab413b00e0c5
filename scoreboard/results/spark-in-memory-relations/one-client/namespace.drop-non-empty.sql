-- namespace.drop-non-empty: Without cascade, a namespace that holds a table, a view or a namespace is not dropped.
--
-- Spark: 4.2.0
-- Jars: org.apache.spark:spark-catalyst_2.13:4.2.0:tests
-- Give spark-sql each of these as a --conf:
--   spark.sql.catalog.catspec=org.apache.spark.sql.connector.catalog.InMemoryRelationCatalog
--   spark.sql.defaultCatalog=catspec

CREATE NAMESPACE `a`;
CREATE NAMESPACE `a`.`b`;

-- Expected: the catalog's dropNamespace gives NonEmptyNamespace.
-- Happens:  the statement succeeds.
DROP NAMESPACE `a`;
