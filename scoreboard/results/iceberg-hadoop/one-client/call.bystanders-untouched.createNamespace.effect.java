// org.apache.iceberg.spark.SparkCatalog
// rule: call.bystanders-untouched
// statement: A call changes only the objects that it names.
// allowed: its properties
// Exits with 1 if the calls end as recorded, with 0 if they do not, and with 2 if it cannot tell. On Spark 4.1:
//   java --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED -cp "$SPARK_HOME/jars/*:CATALOG.jar" Reproduction.java
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.regex.Pattern;
import java.util.stream.*;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.*;
import org.apache.spark.sql.catalyst.util.*;
import org.apache.spark.sql.connector.catalog.*;
import org.apache.spark.sql.connector.catalog.constraints.Constraint;
import org.apache.spark.sql.connector.expressions.*;
import org.apache.spark.sql.connector.read.*;
import org.apache.spark.sql.types.*;

class Reproduction {
  static final String RECORDED = "error NoSuchNamespace";

  static boolean calls() throws Exception {
    require("ok", call("createTable c.tqc", () -> showTable(tables().createTable(ident("c", "tqc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqdm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqc")));
    require("ok", call("createTable c.tqd", () -> showTable(tables().createTable(ident("c", "tqd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqfm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqd")));
    require("ok", call("createTable c.tqf", () -> showTable(tables().createTable(ident("c", "tqf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqgm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqf")));
    require("ok", call("createTable c.tqg", () -> showTable(tables().createTable(ident("c", "tqg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqhm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqg")));
    require("ok", call("createTable c.tqh", () -> showTable(tables().createTable(ident("c", "tqh"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqjm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqh")));
    require("ok", call("createTable c.tqj", () -> showTable(tables().createTable(ident("c", "tqj"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqkm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqj")));
    require("ok", call("createTable c.tqk", () -> showTable(tables().createTable(ident("c", "tqk"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqlm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqk")));
    require("ok", call("createTable c.tql", () -> showTable(tables().createTable(ident("c", "tql"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqmm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tql")));
    require("ok", call("createTable c.tqm", () -> showTable(tables().createTable(ident("c", "tqm"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqnm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqm")));
    require("ok", call("createTable c.tqn", () -> showTable(tables().createTable(ident("c", "tqn"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqqm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqn")));
    require("ok", call("createTable c.tqp", () -> showTable(tables().createTable(ident("c", "tqp"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqrm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqp")));
    require("ok", call("createTable c.tqq", () -> showTable(tables().createTable(ident("c", "tqq"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqsm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqq")));
    require("ok", call("createTable c.tqr", () -> showTable(tables().createTable(ident("c", "tqr"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqtm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqr")));
    require("ok", call("createTable c.tqs", () -> showTable(tables().createTable(ident("c", "tqs"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqvm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqs")));
    require("ok", call("createTable c.tqt", () -> showTable(tables().createTable(ident("c", "tqt"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqwm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqt")));
    require("ok", call("createTable c.tqv", () -> showTable(tables().createTable(ident("c", "tqv"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqzm", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqv")));
    require("ok", call("createTable c.tqw", () -> showTable(tables().createTable(ident("c", "tqw"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqbn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqw")));
    require("ok", call("createTable c.tqx", () -> showTable(tables().createTable(ident("c", "tqx"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqcn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqx")));
    require("ok", call("createTable c.tqz", () -> showTable(tables().createTable(ident("c", "tqz"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqdn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqz")));
    require("ok", call("createTable c.tqbc", () -> showTable(tables().createTable(ident("c", "tqbc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqgn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqbc")));
    require("ok", call("createTable c.tqcc", () -> showTable(tables().createTable(ident("c", "tqcc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqhn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqcc")));
    require("ok", call("createTable c.tqdc", () -> showTable(tables().createTable(ident("c", "tqdc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqjn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqdc")));
    require("ok", call("createTable c.tqfc", () -> showTable(tables().createTable(ident("c", "tqfc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqkn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqfc")));
    require("ok", call("createTable c.tqgc", () -> showTable(tables().createTable(ident("c", "tqgc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqln", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqgc")));
    require("ok", call("createTable c.tqhc", () -> showTable(tables().createTable(ident("c", "tqhc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqnn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqhc")));
    require("ok", call("createTable c.tqjc", () -> showTable(tables().createTable(ident("c", "tqjc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqpn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqjc")));
    require("ok", call("createTable c.tqkc", () -> showTable(tables().createTable(ident("c", "tqkc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqqn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqkc")));
    require("ok", call("createTable c.tqlc", () -> showTable(tables().createTable(ident("c", "tqlc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqrn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqlc")));
    require("ok", call("createTable c.tqmc", () -> showTable(tables().createTable(ident("c", "tqmc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqsn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqmc")));
    require("ok", call("createTable c.tqnc", () -> showTable(tables().createTable(ident("c", "tqnc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqtn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqnc")));
    require("ok", call("createTable c.tqpc", () -> showTable(tables().createTable(ident("c", "tqpc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqvn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqpc")));
    require("ok", call("createTable c.tqqc", () -> showTable(tables().createTable(ident("c", "tqqc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqxn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqqc")));
    require("ok", call("createTable c.tqrc", () -> showTable(tables().createTable(ident("c", "tqrc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqzn", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqrc")));
    require("ok", call("createTable c.tqsc", () -> showTable(tables().createTable(ident("c", "tqsc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqbp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqsc")));
    require("ok", call("createTable c.tqtc", () -> showTable(tables().createTable(ident("c", "tqtc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqcp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqtc")));
    require("ok", call("createTable c.tqvc", () -> showTable(tables().createTable(ident("c", "tqvc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqdp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqvc")));
    require("ok", call("createTable c.tqwc", () -> showTable(tables().createTable(ident("c", "tqwc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqfp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqwc")));
    require("ok", call("createTable c.tqxc", () -> showTable(tables().createTable(ident("c", "tqxc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqgp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqxc")));
    require("ok", call("createTable c.tqzc", () -> showTable(tables().createTable(ident("c", "tqzc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqhp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqzc")));
    require("ok", call("createTable c.tqbd", () -> showTable(tables().createTable(ident("c", "tqbd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqjp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqbd")));
    require("ok", call("createTable c.tqcd", () -> showTable(tables().createTable(ident("c", "tqcd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqkp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqcd")));
    require("ok", call("createTable c.tqdd", () -> showTable(tables().createTable(ident("c", "tqdd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqlp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqdd")));
    require("ok", call("createTable c.tqfd", () -> showTable(tables().createTable(ident("c", "tqfd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqmp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqfd")));
    require("ok", call("createTable c.tqgd", () -> showTable(tables().createTable(ident("c", "tqgd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqnp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqgd")));
    require("ok", call("createTable c.tqhd", () -> showTable(tables().createTable(ident("c", "tqhd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqpp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqhd")));
    require("ok", call("createTable c.tqjd", () -> showTable(tables().createTable(ident("c", "tqjd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqqp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqjd")));
    require("ok", call("createTable c.tqkd", () -> showTable(tables().createTable(ident("c", "tqkd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqrp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqkd")));
    require("ok", call("createTable c.tqld", () -> showTable(tables().createTable(ident("c", "tqld"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqsp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqld")));
    require("ok", call("createTable c.tqmd", () -> showTable(tables().createTable(ident("c", "tqmd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqtp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqmd")));
    require("ok", call("createTable c.tqnd", () -> showTable(tables().createTable(ident("c", "tqnd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqwp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqnd")));
    require("ok", call("createTable c.tqpd", () -> showTable(tables().createTable(ident("c", "tqpd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqxp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqpd")));
    require("ok", call("createTable c.tqqd", () -> showTable(tables().createTable(ident("c", "tqqd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqzp", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqqd")));
    require("ok", call("createTable c.tqrd", () -> showTable(tables().createTable(ident("c", "tqrd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqbq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqrd")));
    require("ok", call("createTable c.tqsd", () -> showTable(tables().createTable(ident("c", "tqsd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqcq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqsd")));
    require("ok", call("createTable c.tqtd", () -> showTable(tables().createTable(ident("c", "tqtd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqdq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqtd")));
    require("ok", call("createTable c.tqvd", () -> showTable(tables().createTable(ident("c", "tqvd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqfq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqvd")));
    require("ok", call("createTable c.tqwd", () -> showTable(tables().createTable(ident("c", "tqwd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqgq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqwd")));
    require("ok", call("createTable c.tqxd", () -> showTable(tables().createTable(ident("c", "tqxd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqhq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqxd")));
    require("ok", call("createTable c.tqzd", () -> showTable(tables().createTable(ident("c", "tqzd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqjq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqzd")));
    require("ok", call("createTable c.tqbf", () -> showTable(tables().createTable(ident("c", "tqbf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqkq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqbf")));
    require("ok", call("createTable c.tqcf", () -> showTable(tables().createTable(ident("c", "tqcf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqlq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqcf")));
    require("ok", call("createTable c.tqdf", () -> showTable(tables().createTable(ident("c", "tqdf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqmq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqdf")));
    require("ok", call("createTable c.tqff", () -> showTable(tables().createTable(ident("c", "tqff"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqnq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqff")));
    require("ok", call("createTable c.tqgf", () -> showTable(tables().createTable(ident("c", "tqgf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqqq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqgf")));
    require("ok", call("createTable c.tqhf", () -> showTable(tables().createTable(ident("c", "tqhf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqrq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqhf")));
    require("ok", call("createTable c.tqjf", () -> showTable(tables().createTable(ident("c", "tqjf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqsq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqjf")));
    require("ok", call("createTable c.tqkf", () -> showTable(tables().createTable(ident("c", "tqkf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqtq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqkf")));
    require("ok", call("createTable c.tqlf", () -> showTable(tables().createTable(ident("c", "tqlf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqvq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqlf")));
    require("ok", call("createTable c.tqmf", () -> showTable(tables().createTable(ident("c", "tqmf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqwq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqmf")));
    require("ok", call("createTable c.tqnf", () -> showTable(tables().createTable(ident("c", "tqnf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqxq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqnf")));
    require("ok", call("createTable c.tqpf", () -> showTable(tables().createTable(ident("c", "tqpf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqzq", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqpf")));
    require("ok", call("createTable c.tqqf", () -> showTable(tables().createTable(ident("c", "tqqf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqbr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqqf")));
    require("ok", call("createTable c.tqrf", () -> showTable(tables().createTable(ident("c", "tqrf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqcr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqrf")));
    require("ok", call("createTable c.tqsf", () -> showTable(tables().createTable(ident("c", "tqsf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqdr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqsf")));
    require("ok", call("createTable c.tqtf", () -> showTable(tables().createTable(ident("c", "tqtf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqfr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqtf")));
    require("ok", call("createTable c.tqvf", () -> showTable(tables().createTable(ident("c", "tqvf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqgr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqvf")));
    require("ok", call("createTable c.tqwf", () -> showTable(tables().createTable(ident("c", "tqwf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqhr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqwf")));
    require("ok", call("createTable c.tqxf", () -> showTable(tables().createTable(ident("c", "tqxf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqjr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqxf")));
    require("ok", call("createTable c.tqzf", () -> showTable(tables().createTable(ident("c", "tqzf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqkr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqzf")));
    require("ok", call("createTable c.tqbg", () -> showTable(tables().createTable(ident("c", "tqbg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqlr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqbg")));
    require("ok", call("createTable c.tqcg", () -> showTable(tables().createTable(ident("c", "tqcg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqmr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqcg")));
    require("ok", call("createTable c.tqdg", () -> showTable(tables().createTable(ident("c", "tqdg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqnr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqdg")));
    require("ok", call("createTable c.tqfg", () -> showTable(tables().createTable(ident("c", "tqfg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqpr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqfg")));
    require("ok", call("createTable c.tqgg", () -> showTable(tables().createTable(ident("c", "tqgg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqqr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqgg")));
    require("ok", call("createTable c.tqhg", () -> showTable(tables().createTable(ident("c", "tqhg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqrr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqhg")));
    require("ok", call("createTable c.tqjg", () -> showTable(tables().createTable(ident("c", "tqjg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqsr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqjg")));
    require("ok", call("createTable c.tqkg", () -> showTable(tables().createTable(ident("c", "tqkg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqtr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqkg")));
    require("ok", call("createTable c.tqlg", () -> showTable(tables().createTable(ident("c", "tqlg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqvr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqlg")));
    require("ok", call("createTable c.tqmg", () -> showTable(tables().createTable(ident("c", "tqmg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqwr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqmg")));
    require("ok", call("createTable c.tqng", () -> showTable(tables().createTable(ident("c", "tqng"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqxr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqng")));
    require("ok", call("createTable c.tqpg", () -> showTable(tables().createTable(ident("c", "tqpg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqzr", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqpg")));
    require("ok", call("createTable c.tqqg", () -> showTable(tables().createTable(ident("c", "tqqg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqbs", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqqg")));
    require("ok", call("createTable c.tqrg", () -> showTable(tables().createTable(ident("c", "tqrg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqcs", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqrg")));
    require("ok", call("createTable c.tqsg", () -> showTable(tables().createTable(ident("c", "tqsg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqds", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqsg")));
    require("ok", call("createTable c.tqtg", () -> showTable(tables().createTable(ident("c", "tqtg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqfs", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqtg")));
    require("ok", call("createTable c.tqvg", () -> showTable(tables().createTable(ident("c", "tqvg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqgs", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqvg")));
    require("ok", call("createTable c.tqwg", () -> showTable(tables().createTable(ident("c", "tqwg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqhs", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqwg")));
    require("ok", call("createTable c.tqxg", () -> showTable(tables().createTable(ident("c", "tqxg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqjs", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqxg")));
    require("ok", call("createTable c.tqzg", () -> showTable(tables().createTable(ident("c", "tqzg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqks", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqzg")));
    require("ok", call("createTable c.tqbh", () -> showTable(tables().createTable(ident("c", "tqbh"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqms", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqbh")));
    require("ok", call("createTable c.tqch", () -> showTable(tables().createTable(ident("c", "tqch"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqns", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqch")));
    require("ok", call("createTable c.tqdh", () -> showTable(tables().createTable(ident("c", "tqdh"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqps", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqdh")));
    require("ok", call("createTable c.tqfh", () -> showTable(tables().createTable(ident("c", "tqfh"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqqs", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqfh")));
    require("ok", call("createTable c.tqgh", () -> showTable(tables().createTable(ident("c", "tqgh"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqrs", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "tqgh")));
    require("ok", call("createTable c.Uqb", () -> showTable(tables().createTable(ident("c", "Uqb"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqzs", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uqb")));
    require("ok", call("createTable c.Uqc", () -> showTable(tables().createTable(ident("c", "Uqc"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqbt", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uqc")));
    require("ok", call("createTable c.Uqd", () -> showTable(tables().createTable(ident("c", "Uqd"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqct", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uqd")));
    require("ok", call("createTable c.Uqf", () -> showTable(tables().createTable(ident("c", "Uqf"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqdt", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uqf")));
    require("ok", call("createTable c.Uqg", () -> showTable(tables().createTable(ident("c", "Uqg"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqft", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uqg")));
    require("ok", call("createTable c.Uqh", () -> showTable(tables().createTable(ident("c", "Uqh"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqgt", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uqh")));
    require("ok", call("createTable c.Uqj", () -> showTable(tables().createTable(ident("c", "Uqj"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqht", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uqj")));
    require("ok", call("createTable c.Uqk", () -> showTable(tables().createTable(ident("c", "Uqk"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqjt", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uqk")));
    require("ok", call("createTable c.Uql", () -> showTable(tables().createTable(ident("c", "Uql"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqkt", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uql")));
    require("ok", call("createTable c.Uqm", () -> showTable(tables().createTable(ident("c", "Uqm"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqlt", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uqm")));
    require("ok", call("createTable c.Uqn", () -> showTable(tables().createTable(ident("c", "Uqn"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqmt", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uqn")));
    require("ok", call("createTable c.Uqp", () -> showTable(tables().createTable(ident("c", "Uqp"), new TableInfo.Builder()
        .withColumns(new Column[] {
            Column.create("x", type("integer")),
            Column.create("mqnt", type("integer"))})
        .withProperties(map()).build()))));
    dropLater(() -> tables().dropTable(ident("c", "Uqp")));
    require("ok", call("createNamespace c.tqb", () -> { namespaces().createNamespace(new String[] {"c", "tqb"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqb"}, false));
    require("ok", call("createNamespace c.tqc", () -> { namespaces().createNamespace(new String[] {"c", "tqc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqc"}, false));
    require("ok", call("createNamespace c.tqd", () -> { namespaces().createNamespace(new String[] {"c", "tqd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqd"}, false));
    require("ok", call("createNamespace c.tqf", () -> { namespaces().createNamespace(new String[] {"c", "tqf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqf"}, false));
    require("ok", call("createNamespace c.tqg", () -> { namespaces().createNamespace(new String[] {"c", "tqg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqg"}, false));
    require("ok", call("createNamespace c.tqh", () -> { namespaces().createNamespace(new String[] {"c", "tqh"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqh"}, false));
    require("ok", call("createNamespace c.tqj", () -> { namespaces().createNamespace(new String[] {"c", "tqj"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqj"}, false));
    require("ok", call("createNamespace c.tqk", () -> { namespaces().createNamespace(new String[] {"c", "tqk"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqk"}, false));
    require("ok", call("createNamespace c.tql", () -> { namespaces().createNamespace(new String[] {"c", "tql"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tql"}, false));
    require("ok", call("createNamespace c.tqm", () -> { namespaces().createNamespace(new String[] {"c", "tqm"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqm"}, false));
    require("ok", call("createNamespace c.tqn", () -> { namespaces().createNamespace(new String[] {"c", "tqn"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqn"}, false));
    require("ok", call("createNamespace c.tqp", () -> { namespaces().createNamespace(new String[] {"c", "tqp"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqp"}, false));
    require("ok", call("createNamespace c.tqq", () -> { namespaces().createNamespace(new String[] {"c", "tqq"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqq"}, false));
    require("ok", call("createNamespace c.tqr", () -> { namespaces().createNamespace(new String[] {"c", "tqr"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqr"}, false));
    require("ok", call("createNamespace c.tqs", () -> { namespaces().createNamespace(new String[] {"c", "tqs"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqs"}, false));
    require("ok", call("createNamespace c.tqt", () -> { namespaces().createNamespace(new String[] {"c", "tqt"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqt"}, false));
    require("ok", call("createNamespace c.tqv", () -> { namespaces().createNamespace(new String[] {"c", "tqv"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqv"}, false));
    require("ok", call("createNamespace c.tqw", () -> { namespaces().createNamespace(new String[] {"c", "tqw"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqw"}, false));
    require("ok", call("createNamespace c.tqx", () -> { namespaces().createNamespace(new String[] {"c", "tqx"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqx"}, false));
    require("ok", call("createNamespace c.tqz", () -> { namespaces().createNamespace(new String[] {"c", "tqz"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqz"}, false));
    require("ok", call("createNamespace c.tqbc", () -> { namespaces().createNamespace(new String[] {"c", "tqbc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqbc"}, false));
    require("ok", call("createNamespace c.tqcc", () -> { namespaces().createNamespace(new String[] {"c", "tqcc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqcc"}, false));
    require("ok", call("createNamespace c.tqdc", () -> { namespaces().createNamespace(new String[] {"c", "tqdc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqdc"}, false));
    require("ok", call("createNamespace c.tqfc", () -> { namespaces().createNamespace(new String[] {"c", "tqfc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqfc"}, false));
    require("ok", call("createNamespace c.tqgc", () -> { namespaces().createNamespace(new String[] {"c", "tqgc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqgc"}, false));
    require("ok", call("createNamespace c.tqhc", () -> { namespaces().createNamespace(new String[] {"c", "tqhc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqhc"}, false));
    require("ok", call("createNamespace c.tqjc", () -> { namespaces().createNamespace(new String[] {"c", "tqjc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqjc"}, false));
    require("ok", call("createNamespace c.tqkc", () -> { namespaces().createNamespace(new String[] {"c", "tqkc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqkc"}, false));
    require("ok", call("createNamespace c.tqlc", () -> { namespaces().createNamespace(new String[] {"c", "tqlc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqlc"}, false));
    require("ok", call("createNamespace c.tqmc", () -> { namespaces().createNamespace(new String[] {"c", "tqmc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqmc"}, false));
    require("ok", call("createNamespace c.tqnc", () -> { namespaces().createNamespace(new String[] {"c", "tqnc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqnc"}, false));
    require("ok", call("createNamespace c.tqpc", () -> { namespaces().createNamespace(new String[] {"c", "tqpc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqpc"}, false));
    require("ok", call("createNamespace c.tqqc", () -> { namespaces().createNamespace(new String[] {"c", "tqqc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqqc"}, false));
    require("ok", call("createNamespace c.tqrc", () -> { namespaces().createNamespace(new String[] {"c", "tqrc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqrc"}, false));
    require("ok", call("createNamespace c.tqsc", () -> { namespaces().createNamespace(new String[] {"c", "tqsc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqsc"}, false));
    require("ok", call("createNamespace c.tqtc", () -> { namespaces().createNamespace(new String[] {"c", "tqtc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqtc"}, false));
    require("ok", call("createNamespace c.tqvc", () -> { namespaces().createNamespace(new String[] {"c", "tqvc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqvc"}, false));
    require("ok", call("createNamespace c.tqwc", () -> { namespaces().createNamespace(new String[] {"c", "tqwc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqwc"}, false));
    require("ok", call("createNamespace c.tqxc", () -> { namespaces().createNamespace(new String[] {"c", "tqxc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqxc"}, false));
    require("ok", call("createNamespace c.tqzc", () -> { namespaces().createNamespace(new String[] {"c", "tqzc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqzc"}, false));
    require("ok", call("createNamespace c.tqbd", () -> { namespaces().createNamespace(new String[] {"c", "tqbd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqbd"}, false));
    require("ok", call("createNamespace c.tqcd", () -> { namespaces().createNamespace(new String[] {"c", "tqcd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqcd"}, false));
    require("ok", call("createNamespace c.tqdd", () -> { namespaces().createNamespace(new String[] {"c", "tqdd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqdd"}, false));
    require("ok", call("createNamespace c.tqfd", () -> { namespaces().createNamespace(new String[] {"c", "tqfd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqfd"}, false));
    require("ok", call("createNamespace c.tqgd", () -> { namespaces().createNamespace(new String[] {"c", "tqgd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqgd"}, false));
    require("ok", call("createNamespace c.tqhd", () -> { namespaces().createNamespace(new String[] {"c", "tqhd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqhd"}, false));
    require("ok", call("createNamespace c.tqjd", () -> { namespaces().createNamespace(new String[] {"c", "tqjd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqjd"}, false));
    require("ok", call("createNamespace c.tqkd", () -> { namespaces().createNamespace(new String[] {"c", "tqkd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqkd"}, false));
    require("ok", call("createNamespace c.tqld", () -> { namespaces().createNamespace(new String[] {"c", "tqld"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqld"}, false));
    require("ok", call("createNamespace c.tqmd", () -> { namespaces().createNamespace(new String[] {"c", "tqmd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqmd"}, false));
    require("ok", call("createNamespace c.tqnd", () -> { namespaces().createNamespace(new String[] {"c", "tqnd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqnd"}, false));
    require("ok", call("createNamespace c.tqpd", () -> { namespaces().createNamespace(new String[] {"c", "tqpd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqpd"}, false));
    require("ok", call("createNamespace c.tqqd", () -> { namespaces().createNamespace(new String[] {"c", "tqqd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqqd"}, false));
    require("ok", call("createNamespace c.tqrd", () -> { namespaces().createNamespace(new String[] {"c", "tqrd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqrd"}, false));
    require("ok", call("createNamespace c.tqsd", () -> { namespaces().createNamespace(new String[] {"c", "tqsd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqsd"}, false));
    require("ok", call("createNamespace c.tqtd", () -> { namespaces().createNamespace(new String[] {"c", "tqtd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqtd"}, false));
    require("ok", call("createNamespace c.tqvd", () -> { namespaces().createNamespace(new String[] {"c", "tqvd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqvd"}, false));
    require("ok", call("createNamespace c.tqwd", () -> { namespaces().createNamespace(new String[] {"c", "tqwd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqwd"}, false));
    require("ok", call("createNamespace c.tqxd", () -> { namespaces().createNamespace(new String[] {"c", "tqxd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqxd"}, false));
    require("ok", call("createNamespace c.tqzd", () -> { namespaces().createNamespace(new String[] {"c", "tqzd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqzd"}, false));
    require("ok", call("createNamespace c.tqbf", () -> { namespaces().createNamespace(new String[] {"c", "tqbf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqbf"}, false));
    require("ok", call("createNamespace c.tqcf", () -> { namespaces().createNamespace(new String[] {"c", "tqcf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqcf"}, false));
    require("ok", call("createNamespace c.tqdf", () -> { namespaces().createNamespace(new String[] {"c", "tqdf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqdf"}, false));
    require("ok", call("createNamespace c.tqff", () -> { namespaces().createNamespace(new String[] {"c", "tqff"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqff"}, false));
    require("ok", call("createNamespace c.tqgf", () -> { namespaces().createNamespace(new String[] {"c", "tqgf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqgf"}, false));
    require("ok", call("createNamespace c.tqhf", () -> { namespaces().createNamespace(new String[] {"c", "tqhf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqhf"}, false));
    require("ok", call("createNamespace c.tqjf", () -> { namespaces().createNamespace(new String[] {"c", "tqjf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqjf"}, false));
    require("ok", call("createNamespace c.tqkf", () -> { namespaces().createNamespace(new String[] {"c", "tqkf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqkf"}, false));
    require("ok", call("createNamespace c.tqlf", () -> { namespaces().createNamespace(new String[] {"c", "tqlf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqlf"}, false));
    require("ok", call("createNamespace c.tqmf", () -> { namespaces().createNamespace(new String[] {"c", "tqmf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqmf"}, false));
    require("ok", call("createNamespace c.tqnf", () -> { namespaces().createNamespace(new String[] {"c", "tqnf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqnf"}, false));
    require("ok", call("createNamespace c.tqpf", () -> { namespaces().createNamespace(new String[] {"c", "tqpf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqpf"}, false));
    require("ok", call("createNamespace c.tqqf", () -> { namespaces().createNamespace(new String[] {"c", "tqqf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqqf"}, false));
    require("ok", call("createNamespace c.tqrf", () -> { namespaces().createNamespace(new String[] {"c", "tqrf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqrf"}, false));
    require("ok", call("createNamespace c.tqsf", () -> { namespaces().createNamespace(new String[] {"c", "tqsf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqsf"}, false));
    require("ok", call("createNamespace c.tqtf", () -> { namespaces().createNamespace(new String[] {"c", "tqtf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqtf"}, false));
    require("ok", call("createNamespace c.tqvf", () -> { namespaces().createNamespace(new String[] {"c", "tqvf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqvf"}, false));
    require("ok", call("createNamespace c.tqwf", () -> { namespaces().createNamespace(new String[] {"c", "tqwf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqwf"}, false));
    require("ok", call("createNamespace c.tqxf", () -> { namespaces().createNamespace(new String[] {"c", "tqxf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqxf"}, false));
    require("ok", call("createNamespace c.tqzf", () -> { namespaces().createNamespace(new String[] {"c", "tqzf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqzf"}, false));
    require("ok", call("createNamespace c.tqbg", () -> { namespaces().createNamespace(new String[] {"c", "tqbg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqbg"}, false));
    require("ok", call("createNamespace c.tqcg", () -> { namespaces().createNamespace(new String[] {"c", "tqcg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqcg"}, false));
    require("ok", call("createNamespace c.tqdg", () -> { namespaces().createNamespace(new String[] {"c", "tqdg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqdg"}, false));
    require("ok", call("createNamespace c.tqfg", () -> { namespaces().createNamespace(new String[] {"c", "tqfg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqfg"}, false));
    require("ok", call("createNamespace c.tqgg", () -> { namespaces().createNamespace(new String[] {"c", "tqgg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqgg"}, false));
    require("ok", call("createNamespace c.tqhg", () -> { namespaces().createNamespace(new String[] {"c", "tqhg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqhg"}, false));
    require("ok", call("createNamespace c.tqjg", () -> { namespaces().createNamespace(new String[] {"c", "tqjg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqjg"}, false));
    require("ok", call("createNamespace c.tqkg", () -> { namespaces().createNamespace(new String[] {"c", "tqkg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqkg"}, false));
    require("ok", call("createNamespace c.tqlg", () -> { namespaces().createNamespace(new String[] {"c", "tqlg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqlg"}, false));
    require("ok", call("createNamespace c.tqmg", () -> { namespaces().createNamespace(new String[] {"c", "tqmg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqmg"}, false));
    require("ok", call("createNamespace c.tqng", () -> { namespaces().createNamespace(new String[] {"c", "tqng"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqng"}, false));
    require("ok", call("createNamespace c.tqpg", () -> { namespaces().createNamespace(new String[] {"c", "tqpg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqpg"}, false));
    require("ok", call("createNamespace c.tqqg", () -> { namespaces().createNamespace(new String[] {"c", "tqqg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqqg"}, false));
    require("ok", call("createNamespace c.tqrg", () -> { namespaces().createNamespace(new String[] {"c", "tqrg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqrg"}, false));
    require("ok", call("createNamespace c.tqsg", () -> { namespaces().createNamespace(new String[] {"c", "tqsg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqsg"}, false));
    require("ok", call("createNamespace c.tqtg", () -> { namespaces().createNamespace(new String[] {"c", "tqtg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqtg"}, false));
    require("ok", call("createNamespace c.tqvg", () -> { namespaces().createNamespace(new String[] {"c", "tqvg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqvg"}, false));
    require("ok", call("createNamespace c.tqwg", () -> { namespaces().createNamespace(new String[] {"c", "tqwg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqwg"}, false));
    require("ok", call("createNamespace c.tqxg", () -> { namespaces().createNamespace(new String[] {"c", "tqxg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqxg"}, false));
    require("ok", call("createNamespace c.tqzg", () -> { namespaces().createNamespace(new String[] {"c", "tqzg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqzg"}, false));
    require("ok", call("createNamespace c.tqbh", () -> { namespaces().createNamespace(new String[] {"c", "tqbh"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqbh"}, false));
    require("ok", call("createNamespace c.tqch", () -> { namespaces().createNamespace(new String[] {"c", "tqch"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqch"}, false));
    require("ok", call("createNamespace c.tqdh", () -> { namespaces().createNamespace(new String[] {"c", "tqdh"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqdh"}, false));
    require("ok", call("createNamespace c.tqfh", () -> { namespaces().createNamespace(new String[] {"c", "tqfh"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqfh"}, false));
    require("ok", call("createNamespace c.tqgh", () -> { namespaces().createNamespace(new String[] {"c", "tqgh"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "tqgh"}, false));
    require("ok", call("createNamespace c.Uqb", () -> { namespaces().createNamespace(new String[] {"c", "Uqb"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uqb"}, false));
    require("ok", call("createNamespace c.Uqc", () -> { namespaces().createNamespace(new String[] {"c", "Uqc"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uqc"}, false));
    require("ok", call("createNamespace c.Uqd", () -> { namespaces().createNamespace(new String[] {"c", "Uqd"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uqd"}, false));
    require("ok", call("createNamespace c.Uqf", () -> { namespaces().createNamespace(new String[] {"c", "Uqf"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uqf"}, false));
    require("ok", call("createNamespace c.Uqg", () -> { namespaces().createNamespace(new String[] {"c", "Uqg"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uqg"}, false));
    require("ok", call("createNamespace c.Uqh", () -> { namespaces().createNamespace(new String[] {"c", "Uqh"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uqh"}, false));
    require("ok", call("createNamespace c.Uqj", () -> { namespaces().createNamespace(new String[] {"c", "Uqj"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uqj"}, false));
    require("ok", call("createNamespace c.Uqk", () -> { namespaces().createNamespace(new String[] {"c", "Uqk"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uqk"}, false));
    require("ok", call("createNamespace c.Uql", () -> { namespaces().createNamespace(new String[] {"c", "Uql"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uql"}, false));
    require("ok", call("createNamespace c.Uqm", () -> { namespaces().createNamespace(new String[] {"c", "Uqm"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uqm"}, false));
    require("ok", call("createNamespace c.Uqn", () -> { namespaces().createNamespace(new String[] {"c", "Uqn"}, map()); return "ok"; }));
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uqn"}, false));
    if (!endingOf(call("createNamespace c.Uqp", () -> { namespaces().createNamespace(new String[] {"c", "Uqp"}, map()); return "ok"; })).equals("ok")) { return false; }
    dropLater(() -> namespaces().dropNamespace(new String[] {"c", "Uqp"}, false));
    boolean same = call("loadNamespaceMetadata c.Uqn", () -> showProperties(namespaces().loadNamespaceMetadata(new String[] {"c", "Uqn"}))).equals(RECORDED);
    return same;
  }

  static int run() {
    try {
      setUp();
      boolean same;
      try { same = calls(); } finally { dropAll(); }
      System.out.println(same ? "reproduced" : "the outcome differs from the recorded one");
      return same ? 1 : 0;
    } catch (Throwable couldNotRun) {
      couldNotRun.printStackTrace();
      return 2;
    }
  }

  public static void main(String[] args) {
    System.exit(run());
  }

  static final String NAME = "catspec";
  static String store;
  static CatalogPlugin catalog;
  static SparkSession spark;

  static void setUp() throws Exception {
    store = Files.createTempDirectory("catalog").toString();
    Files.createDirectory(Path.of(store, "warehouse"));
    spark = SparkSession.builder()
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.master", "local[1]")
        .config("spark.sql.adaptive.enabled", "false")
        .config("spark.sql.artifact.isolation.enabled", "false")
        .config("spark.sql.catalog.catspec", "org.apache.iceberg.spark.SparkCatalog")
        .config("spark.sql.catalog.catspec.type", "hadoop")
        .config("spark.sql.catalog.catspec.warehouse", store + "/warehouse")
        .config("spark.sql.codegen.wholeStage", "false")
        .config("spark.sql.extensions", "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
        .config("spark.sql.shuffle.partitions", "1")
        .config("spark.sql.variable.substitute", "false")
        .config("spark.sql.warehouse.dir", store + "/warehouse")
        .config("spark.ui.enabled", "false")
        .getOrCreate();
    open();
  }

  static void open() throws Exception {
    spark = spark.newSession();
    SparkSession.setActiveSession(spark);
    catalog = spark.sessionState().catalogManager().catalog(NAME);
  }

  static SupportsNamespaces namespaces() { return (SupportsNamespaces) catalog; }

  static TableCatalog tables() { return (TableCatalog) catalog; }

  static final Set<String> MENTIONED = Set.of();

  /** What the latest call threw, and its causes. */
  static final List<Throwable> THROWN = new ArrayList<>();

  static final Deque<Callable<Object>> CLEAN_UP = new ArrayDeque<>();

  static Identifier ident(String... parts) {
    return Identifier.of(Arrays.copyOf(parts, parts.length - 1), parts[parts.length - 1]);
  }

  static DataType type(String name) {
    return DataType.fromJson('"' + name + '"');
  }

  static Map<String, String> map(String... keysAndValues) {
    Map<String, String> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }

  /** Makes a call and prints its outcome. A failure that is not the catalog's doing ends the program. */
  static String call(String label, Callable<Object> call) {
    String outcome;
    String detail = "";
    THROWN.clear();
    try {
      outcome = String.valueOf(call.call());
    } catch (Throwable e) {
      if (causeLike(SET_UP + "|" + TRANSIENT, e).isPresent()) {
        throw new IllegalStateException(label + " failed for want of a class, a connection, memory or disk", e);
      }
      outcome = "error " + (causeLike(IN_DOUBT, e).isPresent() ? "Unknown"
          : causeLike(DENIED, e).isPresent() ? "Unsupported" : errorName(e));
      detail = " (" + e + ")";
      THROWN.addAll(causes(e));
    }
    System.out.println((label + " -> " + outcome + detail).replaceAll("\\p{Cc}", " "));
    return outcome;
  }

  /** For a call that prepares the fault. Going on would prove nothing, and might touch what is not ours. */
  static void require(String ending, String outcome) {
    if (!endingOf(outcome).equals(ending)) {
      throw new IllegalStateException("cannot tell: that call ended with " + ending + " when it was recorded");
    }
  }

  /** Keeps the drop of what the latest call has made, if it succeeded. */
  static void dropLater(Callable<Object> drop) {
    if (THROWN.isEmpty()) {
      CLEAN_UP.push(drop);
    }
  }

  static void dropAll() {
    for (Callable<Object> drop : CLEAN_UP) {
      try {
        drop.call();
      } catch (Throwable e) {
        System.err.println("clean-up: " + e.getClass().getName());
      }
    }
  }

  static String endingOf(String outcome) {
    return outcome.startsWith("error ") ? "error" : outcome.equals("false") ? outcome : "ok";
  }

  static final List<String> IDS = new ArrayList<>();

  static final List<String> VERSIONS = new ArrayList<>();

  static String showSorted(Stream<?> items) {
    return items.map(String::valueOf).sorted().toList().toString();
  }

  /** Leaves out the keys that the catalog adds, and hides paths, times and owners that it chose. */
  static String showProperties(Map<String, String> properties) {
    return showSorted(properties.entrySet().stream().filter(p -> MENTIONED.contains(p.getKey()) && p.getValue() != null)
        .map(p -> !MENTIONED.contains(p.getValue()) && p.toString().matches("owner=.*|.*=.*(/|\\d{10}).*")
            ? p.getKey() + "=*" : p.getKey() + "=" + p.getValue()));
  }

  static String showType(DataType type, boolean nullable, String comment) {
    String text = type instanceof StructType s ? "struct" + Stream.of(s.fields())
            .map(f -> f.name() + " " + showType(f.dataType(), f.nullable(), f.getComment().getOrElse(() -> null)))
            .toList()
        : type instanceof ArrayType a ? "array<" + showType(a.elementType(), a.containsNull(), null) + ">"
        : type instanceof MapType m ? "map<" + showType(m.keyType(), true, null) + ", "
            + showType(m.valueType(), m.valueContainsNull(), null) + ">"
        : CharVarcharUtils.replaceCharVarcharWithString(type).typeName();
    return text + (nullable ? "" : " not null") + (comment == null ? "" : " comment '" + comment + "'");
  }

  /** Spark also takes a default from here, and before 4.1 leaves it here unless old rows have a default too. */
  static String defaultIn(Metadata metadata) {
    return metadata.contains("CURRENT_DEFAULT") ? metadata.getString("CURRENT_DEFAULT") : null;
  }

  static String showColumns(Column[] columns) {
    return Stream.of(columns).map(c -> {
      Metadata metadata = Metadata.fromJson(Objects.requireNonNullElse(c.metadataInJSON(), "{}"));
      String declared = CharVarcharUtils.getRawTypeString(metadata).getOrElse(c.dataType()::catalogString);
      String byDefault = c.defaultValue() != null ? c.defaultValue().getSql() : defaultIn(metadata);
      return c.name() + " " + showType(c.dataType(), c.nullable(), c.comment())
          + (declared.contains("char(") ? " as " + declared : "")
          + (byDefault == null ? "" : " default " + byDefault)
          + (c.generationExpression() == null ? "" : " generated " + c.generationExpression())
          + (identityOf(c) == null ? "" : " " + identityOf(c));
    }).toList().toString();
  }

  /** Ids and versions differ from run to run, so they are numbered as they appear. */
  static synchronized String showToken(String label, List<String> seen, String token) {
    if (token != null && !seen.contains(token)) {
      seen.add(token);
    }
    return token == null ? "" : " " + label + " #" + (seen.indexOf(token) + 1);
  }

  static String showTable(Table t) {
    return t == null ? "null" : showTable(t.columns(), t.properties(), t.partitioning()) + showDetails(t);
  }

  static String showTable(Column[] columns, Map<String, String> properties, Transform[] partitioning) {
    return "table " + showColumns(columns) + " properties " + showProperties(properties) + Stream.of(partitioning)
        .map(p -> " by " + p.name() + showSorted(Stream.of(p.arguments()).map(
            a -> a instanceof NamedReference r ? List.of(r.fieldNames()) : a.describe())))
        .collect(Collectors.joining());
  }

  static Object identityOf(Column column) {
    return column.identityColumnSpec();
  }

  static String showDetails(Table t) {
    return showDetails(t.constraints(), t.id(), t.version());
  }

  static String showDetails(Constraint[] constraints, String id, String version) {
    return Stream.ofNullable(constraints).flatMap(Stream::of).map(c -> " " + c.toDDL()).collect(Collectors.joining())
        + showToken("id", IDS, id) + showToken("version", VERSIONS, version);
  }

  static String errorName(Throwable e) {
    return e instanceof NoSuchNamespaceException || e instanceof NoSuchDatabaseException ? "NoSuchNamespace"
        : e instanceof NamespaceAlreadyExistsException ? "NamespaceAlreadyExists"
        : e instanceof NonEmptyNamespaceException ? "NonEmptyNamespace"
        : e instanceof NoSuchTableException ? "NoSuchTable"
        : e instanceof TableAlreadyExistsException ? "TableAlreadyExists"
        : e instanceof NoSuchViewException ? "NoSuchView"
        : e instanceof ViewAlreadyExistsException ? "ViewAlreadyExists"
        : e instanceof NoSuchFunctionException ? "NoSuchFunction"
        : e instanceof IllegalArgumentException ? "IllegalArgument"
        : e instanceof UnsupportedOperationException ? "Unsupported"
        : "Other";
  }

  static final String SET_UP = "java\\.lang\\.(Linkage|NoClassDefFound|NoSuch(Method|Field)|AbstractMethod"
      + "|ExceptionInInitializer|IncompatibleClassChange|IllegalAccess|Instantiation|UnsatisfiedLink|BootstrapMethod"
      + "|UnsupportedClassVersion|ClassFormat|ClassCircularity|Verify)Error"
      + "|\\.(ClassNotFound|InaccessibleObject)Exception|\\.ServiceConfigurationError";

  static final String TRANSIENT = "\\.OutOfMemoryError|No space left on device|Disk quota exceeded"
      + "|\\[SQLITE_(FULL|NOMEM|BUSY)|\\.(\\w*Timeout|Socket|Connect|NoRouteToHost|UnknownHost|NoHttpResponse"
      + "|ConnectionClosed|TTransport|SQL(Non)?TransientConnection|SQLRecoverable)Exception";

  static final String IN_DOUBT = "[.$](CommitStateUnknown|ServiceFailure|ServiceUnavailable)Exception"
      + "|Unable to process \\(code: (5\\d\\d|408),";

  static final String DENIED =
      "[.$]\\w*(Forbidden|NotAuthorized|AccessControl|AccessDenied|NoPermission)Exception";

  /** The failure and its causes, outermost first. The limit is for a chain that leads back to itself. */
  static List<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(50).distinct().toList();
  }

  /** The innermost of them that the pattern fits. */
  static Optional<Throwable> causeLike(String pattern, Throwable failure) {
    Pattern wanted = Pattern.compile(pattern);
    return causes(failure).stream().filter(cause -> wanted.matcher(String.valueOf(cause.getMessage())).find()
        || Stream.<Class<?>>iterate(cause.getClass(), Objects::nonNull, Class::getSuperclass)
            .anyMatch(type -> wanted.matcher(type.getName()).find())).reduce((outer, inner) -> inner);
  }
}
