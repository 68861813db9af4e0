"""Finds the package's jars, a Java runtime and the flags for it."""

import glob
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from ._errors import BackendError

HOME = Path(__file__).parent / "java"
OLDEST_JAVA = 25
USUAL_PLACES = (
    "/usr/lib/jvm/*",
    "/usr/lib64/jvm/*",
    "/opt/java/*",
    "/Library/Java/JavaVirtualMachines/*/Contents/Home",
    "/opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home",
    "~/.sdkman/candidates/java/*",
    "~/.jdks/*",
    "~/.jdks/*/lib/jvm",
    "C:/Program Files/*/jdk-*",
)


def _candidates() -> Iterator[Path]:
    if os.environ.get("JAVA_HOME"):
        yield Path(os.environ["JAVA_HOME"])
    yield Path(sys.prefix, "lib", "jvm")
    if on_path := shutil.which("java"):
        yield Path(on_path).resolve().parent.parent
    for pattern in USUAL_PLACES:
        yield from map(Path, sorted(glob.glob(os.path.expanduser(pattern))))  # noqa: PTH111, PTH207


def _is_recent_jdk(home: Path) -> bool:
    release = home / "release"
    version = release.is_file() and re.search(r'^JAVA_VERSION="(\d+)', release.read_text(errors="replace"), re.M)
    return bool(version and int(version[1]) >= OLDEST_JAVA and shutil.which("javac", path=home / "bin"))


def java_home(*, whole_jdk: bool = False) -> Path:
    """Returns the package's own runtime, or else an installed JDK."""
    if (HOME / "runtime").is_dir() and not whole_jdk:
        return HOME / "runtime"
    for home in filter(_is_recent_jdk, _candidates()):
        return home
    raise BackendError(
        "no JDK 25 was found. Install one, for example with 'conda install -c conda-forge openjdk=25' or Temurin 25 "
        "from adoptium.net, and set JAVA_HOME if it is in an unusual place."
    )


def jvm_library(home: Path) -> Path:
    name = {"win32": "bin/server/jvm.dll", "darwin": "lib/server/libjvm.dylib"}.get(sys.platform)
    return home / (name or "lib/server/libjvm.so")


def class_path(spark_home: str | None) -> list[str]:
    """Returns the jars. Spark's versions of libraries come first."""
    own = sorted(map(str, (HOME / "lib").glob("*.jar")))
    if not own:
        raise BackendError(f"{HOME} has no jars; install the package with pip, which builds them")
    if spark_home is None:
        return own
    spark = sorted(map(str, Path(spark_home, "jars").glob("*.jar"))) if spark_home else []
    if not any(re.search(r"spark-core_[\d.]+-(4\.[1-9]|[5-9])", jar) for jar in spark):
        raise BackendError(f"Spark needs a folder with Apache Spark 4.1 or later, and '{spark_home}' is none")
    if not any("spinloom-cluster" in jar for jar in own):
        raise BackendError("this installation has no adapter for Spark; install a wheel that scripts/wheels.sh built")
    return spark + own


def _flags(name: str) -> list[str]:
    lines = (HOME / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def java_options(spark_home: str | None) -> list[str]:
    """Returns the flags that every launcher gives Java, and then those of SPINLOOM_JAVA_OPTS."""
    flags = _flags("jvm.options")
    if spark_home is not None:
        flags += _flags("spark.options")
        flags += [
            f"-Dlog4j2.configurationFile={HOME / 'spark-log.properties'}",
            "-Dslf4j.internal.verbosity=WARN",
            "-Dslf4j.provider=org.apache.logging.slf4j.SLF4JServiceProvider",
        ]
    return flags + os.environ.get("SPINLOOM_JAVA_OPTS", "").split()
