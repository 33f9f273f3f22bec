<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.sqlib</groupId>
    <artifactId>sqlib</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>backend-sparql-remote</artifactId>
  <description>Any SPARQL 1.1 Protocol endpoint</description>

  <dependencies>
    <dependency>
      <groupId>org.sqlib</groupId>
      <artifactId>sqlib-spi</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.client5</groupId>
      <artifactId>httpclient5</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.sqlib</groupId>
      <artifactId>sqlib-spi</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.jena</groupId>
      <artifactId>jena-fuseki-main</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.eclipse.jetty.ee10</groupId>
          <artifactId>jetty-ee10-servlets</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
