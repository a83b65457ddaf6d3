<?xml version="1.0" encoding="UTF-8"?>
<!-- Only names the pinned jars: `mvn dependency:copy-dependencies` puts them in target/dependency. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>uno-proxy</groupId>
  <artifactId>minestom-peer</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>net.minestom</groupId>
      <artifactId>minestom</artifactId>
      <version>2026.08.28-26.2</version>
    </dependency>
  </dependencies>
</project>
