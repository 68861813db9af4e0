"""Builds the wheel, with Spinloom's jars inside it.

SPINLOOM_PACKAGE may name an unpacked package of Spinloom to take them from. If that has a Java runtime, so does the
wheel, which is then for this platform. Otherwise Maven builds the jars from the checkout.
"""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

CHECKOUT = Path(__file__).resolve().parent.parent
PACKAGE = Path(os.environ["SPINLOOM_PACKAGE"]) if os.environ.get("SPINLOOM_PACKAGE") else None
HAS_RUNTIME = PACKAGE is not None and (PACKAGE / "runtime").is_dir()


def built_jars() -> list[Path]:
    maven = shutil.which("mvn")
    if maven is None or not (CHECKOUT / "pom.xml").is_file():
        raise SystemExit("Building spinloom needs its whole repository, Maven 3.8 or later and a JDK 25.")
    subprocess.run([maven, "-B", "-q", "-Dlauncher", "-pl", "cli", "-am", "package"], cwd=CHECKOUT, check=True)
    built = CHECKOUT / "cli" / "target" / "launcher"
    libraries = (built / "classpath.txt").read_text(encoding="utf-8").strip().split(os.pathsep)
    return [*built.glob("spinloom-cli-*.jar"), *map(Path, libraries)]


class BuildWithJava(build_py):
    def run(self) -> None:
        shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()
        home = Path(self.build_lib, "spinloom", "java")
        (home / "lib").mkdir(parents=True)
        for jar in (PACKAGE / "lib").glob("*.jar") if PACKAGE else built_jars():
            shutil.copy(jar, home / "lib")
        for name in ("jvm.options", "spark.options", "spark-log.properties"):
            shutil.copy((PACKAGE or CHECKOUT) / "scripts" / name, home)
        if PACKAGE:
            shutil.copy(PACKAGE / "THIRD-PARTY-NOTICES.txt", home)
        if PACKAGE and HAS_RUNTIME:
            # This class archive holds only for jars with their first dates, which pip does not keep.
            shutil.copytree(PACKAGE / "runtime", home / "runtime", ignore=shutil.ignore_patterns("spinloom.jsa"))


setup(
    cmdclass={"build_py": BuildWithJava},
    options={
        "build": {"build_base": "target/build"},
        "bdist_wheel": {"plat_name": sysconfig.get_platform()} if HAS_RUNTIME else {},
    },
)
