<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.axiomscore</groupId>
    <artifactId>axiomscore-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>axiomscore-protege</artifactId>
  <packaging>bundle</packaging>
  <name>axiomscore</name>
  <description>Scores, suggests and audits axioms in Protégé</description>

  <properties>
    <protege.version>5.6.5</protege.version>
    <wheel>axiomscore-${project.version}-py3-none-any.whl</wheel>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.axiomscore</groupId>
      <artifactId>axiomscore-owlapi</artifactId>
    </dependency>
    <dependency>
      <groupId>edu.stanford.protege</groupId>
      <artifactId>protege-editor-owl</artifactId>
      <version>${protege.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>edu.stanford.protege</groupId>
      <artifactId>protege-launcher</artifactId>
      <version>${protege.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <!-- With the next one, in place of the build that Protégé ships: it is not on Maven Central. -->
      <groupId>org.eclipse.platform</groupId>
      <artifactId>org.eclipse.equinox.supplement</artifactId>
      <version>1.6.100</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.log</artifactId>
      <version>1.3.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>axiomscore-protege</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <!-- scripts/release builds the wheel. A jar without it needs an installed axiomscore. -->
        <directory>../../dist</directory>
        <includes>
          <include>${wheel}</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <groupId>org.apache.felix</groupId>
        <artifactId>maven-bundle-plugin</artifactId>
        <version>5.1.9</version>
        <extensions>true</extensions>
        <configuration>
          <instructions>
            <Bundle-SymbolicName>org.axiomscore.protege;singleton:=true</Bundle-SymbolicName>
            <Embed-Dependency>axiomscore-owlapi|axiomscore-client|py4j|gson;inline=org/**|py4j/**|com/**</Embed-Dependency>
            <Embed-Transitive>true</Embed-Transitive>
            <Export-Package>!*</Export-Package>
            <Private-Package>org.axiomscore.protege</Private-Package>
            <!-- No version on Protégé's packages: a narrow range is how plugins go invisible. -->
            <Import-Package>
              org.semanticweb.owlapi.*;version="[4.5,5)",
              org.protege.editor.owl.ui;version=0,
              org.protege.*;version=0,
              com.google.common.*;version=0,
              javax.net, javax.swing.*
            </Import-Package>
            <Include-Resource>{maven-resources}, wheel.txt;literal=${wheel}</Include-Resource>
            <_noee>true</_noee>
          </instructions>
        </configuration>
      </plugin>
      <plugin>
        <!-- The tests assemble a real Protégé from these. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/bundles</outputDirectory>
              <stripVersion>true</stripVersion>
              <excludeGroupIds>org.axiomscore</excludeGroupIds>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
