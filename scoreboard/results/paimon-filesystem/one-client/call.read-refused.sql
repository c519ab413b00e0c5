-- call.read-refused: A read of a name that is not there should say so, and not refuse the name.
--
-- Spark: 4.0
-- Jars: org.apache.paimon:paimon-spark-4.0_2.13:2.1.0
-- Give spark-sql each of these as a --conf, with an empty folder for {store}:
--   spark.sql.catalog.catspec=org.apache.paimon.spark.SparkCatalog
--   spark.sql.catalog.catspec.warehouse={store}/warehouse
--   spark.sql.defaultCatalog=catspec
--   spark.sql.extensions=org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions

-- Expected: A read of a name that is not there should say so, and not refuse the name.
-- Happens:  java.lang.IllegalArgumentException: ...; caused by java.net.URISyntaxException: Expected scheme-specific part at index 2: t:; thrown as java.lang.IllegalArgumentException: java.net.URISyntaxException: Expected scheme-specific part at index 2: t:
-- fails
DESCRIBE EXTENDED `a`.`t:`;
