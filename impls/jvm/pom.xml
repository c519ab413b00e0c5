<?xml version="1.0" encoding="UTF-8"?>
<!-- For lint and for IDEs. Users need not run it: the launcher compiles the same sources on first use. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>catspec</groupId>
  <artifactId>catspec-spark</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <scala.version>2.13</scala.version>
    <spark.version>4.2.1</spark.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.version}</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>target/spark-${spark.version}</directory>
    <outputDirectory>${project.build.directory}/classes</outputDirectory>
    <resources>
      <!-- Reproductions quote these sources. -->
      <resource>
        <directory>${project.build.directory}/sources</directory>
        <includes><include>catspec/reproduce/quoted/*</include></includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <executable>bash</executable>
              <arguments>
                <argument>${project.basedir}/launcher/gather-sources.sh</argument>
                <argument>${spark.version}</argument>
                <argument>${project.build.directory}/sources</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.0</version>
        <configuration>
          <compileSourceRoots>
            <root>${project.build.directory}/sources</root>
          </compileSourceRoots>
          <proc>none</proc>
          <compilerArgs>
            <!-- `path` would report the manifests of Spark's dependencies. -->
            <arg>-Xlint:all,-path</arg>
            <arg>-Werror</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <dependencies>
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>12.3.1</version>
          </dependency>
        </dependencies>
        <configuration>
          <configLocation>checkstyle.xml</configLocation>
          <consoleOutput>true</consoleOutput>
          <sourceDirectories>
            <directory>src</directory>
            <directory>../../tests/impls/jvm/java</directory>
          </sourceDirectories>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
