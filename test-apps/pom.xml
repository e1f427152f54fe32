<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.poolscope</groupId>
    <artifactId>poolscope-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>test-apps</artifactId>
  <packaging>pom</packaging>
  <description>Programs with no tie to the agent.</description>

  <modules>
    <module>cases</module>
    <module>service</module>
    <module>servers</module>
    <module>frameworks</module>
    <module>benchmarks</module>
  </modules>

  <profiles>
    <!-- Its build takes long, so only CI has it by default. -->
    <profile>
      <id>quarkus</id>
      <modules>
        <module>quarkus</module>
      </modules>
    </profile>
    <!-- It has a hundred jars to fetch, so the same holds. -->
    <profile>
      <id>libraries</id>
      <modules>
        <module>libraries</module>
      </modules>
    </profile>
  </profiles>
</project>
