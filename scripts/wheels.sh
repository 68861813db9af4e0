#!/usr/bin/env bash
# Makes two wheels in python/target/dist from what `mvn -Pbundle -DskipTests package` has built: one for any system that
# has a JDK 25, and one for this system with its own runtime. SPINLOOM_PYTHON names a Python with pip and setuptools 70.1.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../python"

python=${SPINLOOM_PYTHON:-python3}
headless=(../cli/target/spinloom-*-headless.tar.xz)
if [[ ! -f ${headless[0]} ]]; then
  echo "wheels.sh: first run mvn -Pbundle -DskipTests package" >&2
  exit 1
fi

rm -rf target/dist target/unpacked
"$python" -m zipfile -e ../cli/target/spinloom-*.zip target/unpacked
tar -xJf "${headless[0]}" -C target/unpacked
for package in "$PWD"/target/unpacked/*; do
  SPINLOOM_PACKAGE=$package "$python" -m pip wheel -q --no-deps --no-build-isolation -w target/dist .
done
ls "$PWD"/target/dist/*.whl
