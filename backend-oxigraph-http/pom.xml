<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.sqlib</groupId>
    <artifactId>sqlib</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>backend-oxigraph-http</artifactId>
  <description>An Oxigraph server</description>

  <dependencies>
    <dependency>
      <groupId>org.sqlib</groupId>
      <artifactId>sqlib-spi</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.sqlib</groupId>
      <artifactId>backend-sparql-remote</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.sqlib</groupId>
      <artifactId>sqlib-spi</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
