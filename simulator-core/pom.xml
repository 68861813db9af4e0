<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.spinloom</groupId>
    <artifactId>spinloom</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spinloom-simulator-core</artifactId>
  <description>Phantoms, the compiler, and the reference and cpu back ends.</description>

  <dependencies>
    <dependency>
      <groupId>org.spinloom</groupId>
      <artifactId>spinloom-motion</artifactId>
    </dependency>
    <dependency>
      <groupId>org.spinloom</groupId>
      <artifactId>spinloom-sequences</artifactId>
    </dependency>
    <dependency>
      <groupId>org.spinloom</groupId>
      <artifactId>spinloom-sequences</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Other back ends run the same contract test. -->
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
