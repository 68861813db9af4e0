<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.spinloom</groupId>
    <artifactId>spinloom</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spinloom-python</artifactId>
  <packaging>pom</packaging>
  <description>Runs the tests of the Python package, if Python and what it needs are installed.</description>

  <properties>
    <skipTests>false</skipTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.spinloom</groupId>
      <artifactId>spinloom-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <executions>
          <execution>
            <phase>integration-test</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${skipTests}</skip>
              <executable>bash</executable>
              <arguments>
                <argument>${project.basedir}/../scripts/test-python.sh</argument>
              </arguments>
              <environmentVariables>
                <SPINLOOM_STRICT>${spinloom.strict}</SPINLOOM_STRICT>
              </environmentVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
