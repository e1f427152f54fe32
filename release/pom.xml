<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- The jar holds all that it needs, so it has no parent and no dependency. -->
  <groupId>io.poolscope</groupId>
  <artifactId>poolscope</artifactId>
  <version>0.1.0</version>
  <name>Poolscope</name>
  <description>A Java agent that measures, diagnoses and resizes thread pools.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>
</project>
