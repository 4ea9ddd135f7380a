<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.axiomscore</groupId>
    <artifactId>axiomscore-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>axiomscore-owlapi</artifactId>
  <description>Scores OWL API 4.5 axioms</description>

  <dependencies>
    <dependency>
      <groupId>org.axiomscore</groupId>
      <artifactId>axiomscore-client</artifactId>
    </dependency>
    <dependency>
      <!-- Protégé and DL-Learner each bring their own. -->
      <groupId>net.sourceforge.owlapi</groupId>
      <artifactId>owlapi-distribution</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
    </dependency>
  </dependencies>
</project>
