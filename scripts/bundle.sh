#!/usr/bin/env bash
# Turns the package's zip into two archives that have their own Java runtime, for this system. `mvn -Pbundle package` runs it.
# Its argument is the zip.
set -euo pipefail

# shellcheck source=scripts/find-jdk.sh
source "$(dirname "${BASH_SOURCE[0]}")/find-jdk.sh"
jdk=$(find_jdk)
cd "$(dirname "$1")"
package=$(basename "$1" .zip)

case $(uname -s) in
  Linux) system=linux natives=linux ;;
  Darwin) system=macos natives=osx ;;
  *) system=windows natives=win ;;
esac

# PNG files need java.desktop, Aparapi and scripts need jdk.compiler, and TornadoVM needs the last three.
needed=java.desktop,java.logging,java.sql,jdk.charsets,jdk.compiler,jdk.incubator.vector,jdk.management,jdk.unsupported,jdk.zipfs
needed+=,jdk.jfr,jdk.internal.vm.ci,jdk.graal.compiler

# Aparapi's libraries for the other systems are most of its 19 MB.
keep_own_natives() (
  mkdir natives && cd natives
  "$jdk/bin/jar" xf "../$1"
  find . -mindepth 1 -maxdepth 1 \( -name linux -o -name osx -o -name win \) ! -name "$natives" -exec rm -r {} +
  "$jdk/bin/jar" cfM "../$1" .
  cd .. && rm -r natives
)

# The archive's own compression does far better on large jars that have none.
store() (
  mkdir classes && cd classes
  "$jdk/bin/jar" xf "../$1"
  "$jdk/bin/jar" c0fM "../$1" .
  cd .. && rm -r classes
)

# A class archive holds only for one order of the class path, so a jar of its own fixes that.
write_class_path() {
  {
    echo 'Class-Path: '
    printf '  %s\n' lib/*.jar
  } >manifest.txt
  "$jdk/bin/jar" cfm spinloom.jar manifest.txt
  rm manifest.txt
}

# Makes one archive from its kind, its modules, and whether it is headless.
bundle() (
  name=$package-$system-$(uname -m)$1
  rm -rf "bundle/$name" "bundle/$package"
  mkdir -p bundle/training && cd bundle
  "$jdk/bin/jar" xf "../$package.zip"
  mv "$package" "$name" && cd "$name"
  chmod +x bin/spinloom
  rm scripts/{bundle,random-scenes,record-release,test-python,wheels}.sh
  [[ $3 == false ]] || rm lib/flatlaf-*.jar
  keep_own_natives lib/aparapi-jni-*.jar
  for jar in lib/{pdfbox,fontbox,jfreechart}-[0-9]*.jar; do store "$jar"; done
  write_class_path
  "$jdk/bin/jlink" --add-modules "$2" --no-header-files --no-man-pages --strip-java-debug-attributes --output runtime
  # Only compiling for older versions of Java needs this.
  rm runtime/lib/ct.sym
  echo "-Dspinloom.headless=$3" >runtime/spinloom.options
  # The first archive has the JDK's own classes, and the second adds those of a short run.
  runtime/bin/java -Xshare:dump >/dev/null
  runtime/bin/java @scripts/jvm.options -XX:ArchiveClassesAtExit=runtime/spinloom.jsa -cp "$PWD/spinloom.jar" org.spinloom.cli.Training ../training >/dev/null
  cd ..
  # Unlike zip, tar keeps the times of the jars, by which Java knows that the class archive is theirs.
  XZ_OPT=-T0 tar -cJf "../$name.tar.xz" "$name"
  echo "Wrote $(dirname "$PWD")/$name.tar.xz"
)

bundle '' "$needed,jdk.jshell" false
bundle -headless "$needed" true
