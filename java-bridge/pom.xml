<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.axiomscore</groupId>
  <artifactId>axiomscore-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>The Java side of axiomscore</description>

  <modules>
    <module>client</module>
    <module>owlapi</module>
    <module>examples</module>
    <module>protege</module>
    <module>reasoner</module>
  </modules>

  <properties>
    <maven.compiler.release>11</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
    <owlapi.version>4.5.29</owlapi.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.axiomscore</groupId>
        <artifactId>axiomscore-client</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.axiomscore</groupId>
        <artifactId>axiomscore-owlapi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>net.sourceforge.owlapi</groupId>
        <artifactId>owlapi-distribution</artifactId>
        <version>${owlapi.version}</version>
      </dependency>
      <dependency>
        <groupId>org.junit.jupiter</groupId>
        <artifactId>junit-jupiter</artifactId>
        <version>5.13.4</version>
        <scope>test</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.0</version>
          <configuration>
            <showWarnings>true</showWarnings>
            <compilerArgs>
              <!-- "path" is about manifests of other people's jars. -->
              <arg>-Xlint:all,-path</arg>
              <arg>-Werror</arg>
              <arg>-proc:none</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.0</version>
          <configuration>
            <createDependencyReducedPom>false</createDependencyReducedPom>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.3</version>
          <configuration>
            <!-- Test JVMs live for seconds, so the optimising compiler would only cost time. -->
            <argLine>-XX:TieredStopAtLevel=1</argLine>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <!-- `mvn spotless:apply` formats. The formatter itself needs Java 17. -->
      <id>format</id>
      <activation>
        <jdk>[17,)</jdk>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>2.46.1</version>
            <configuration>
              <java>
                <googleJavaFormat>
                  <version>1.28.0</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Opt-in, since DL-Learner is under the GPL and is not on Maven Central. -->
      <id>dllearner</id>
      <modules>
        <module>dllearner</module>
      </modules>
      <repositories>
        <repository>
          <id>maven.aksw.internal</id>
          <url>https://maven.aksw.org/repository/internal</url>
        </repository>
      </repositories>
    </profile>
  </profiles>
</project>
