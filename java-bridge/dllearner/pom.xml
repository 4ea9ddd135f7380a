<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.axiomscore</groupId>
    <artifactId>axiomscore-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>axiomscore-dllearner</artifactId>
  <description>Suggests descriptions to DL-Learner, and ranks its axioms</description>

  <licenses>
    <license>
      <name>GPL-3.0-or-later</name>
      <url>https://www.gnu.org/licenses/gpl-3.0.txt</url>
      <comments>It extends classes of DL-Learner, which is under this licence.</comments>
    </license>
  </licenses>

  <properties>
    <dllearner.version>1.5.0</dllearner.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.axiomscore</groupId>
      <artifactId>axiomscore-owlapi</artifactId>
    </dependency>
    <dependency>
      <groupId>org.dllearner</groupId>
      <artifactId>components-core</artifactId>
      <version>${dllearner.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.dllearner</groupId>
      <artifactId>interfaces</artifactId>
      <version>${dllearner.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>axiomscore-dllearner</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- DL-Learner's libraries predate Java's modules, and it logs to the working folder. -->
          <argLine>--add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED</argLine>
          <workingDirectory>${project.build.directory}</workingDirectory>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <relocations>
                <!-- DL-Learner brings an older Gson. -->
                <relocation>
                  <pattern>com.google.gson</pattern>
                  <shadedPattern>org.axiomscore.shaded.gson</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
