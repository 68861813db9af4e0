"""The command `spinloom`, on the package's own jars."""

import os
import subprocess
import sys

from . import _installation
from ._errors import BackendError


def main() -> None:
    wants_spark = any(word == "--spark" or word.startswith("--spark=") for word in sys.argv)
    try:
        spark_home = os.environ.get("SPARK_HOME", "") if wants_spark else None
        command = [
            str(_installation.java_home(whole_jdk=wants_spark) / "bin" / "java"),
            *_installation.java_options(spark_home),
            "-cp",
            os.pathsep.join(_installation.class_path(spark_home)),
            "org.spinloom.cli.Main",
            *sys.argv[1:],
        ]
    except BackendError as error:
        print(f"spinloom: {error}", file=sys.stderr)
        sys.exit(3)
    if os.name == "posix":
        os.execv(command[0], command)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
