#!/usr/bin/env bash
# Tests the Python package on the zip that Maven has built. `mvn verify` runs it. Its arguments go to pytest.
# SPINLOOM_PYTHON names the interpreter. With SPINLOOM_STRICT=true, a test that lacks something fails instead of being skipped.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../python"

python=${SPINLOOM_PYTHON:-python3}
if ! "$python" -c 'import jpype, numpy, pip, pytest, setuptools.command.bdist_wheel, tomllib, tqdm' 2>/dev/null; then
  echo "The Python package is not tested: $python is not Python 3.11 or later with jpype1, numpy, tqdm, pytest, pip and setuptools 70.1."
  [[ ${SPINLOOM_STRICT:-} != true ]]
  exit
fi

rm -rf target/package target/site
"$python" -m zipfile -e ../cli/target/spinloom-*.zip target/package
package=$(echo "$PWD"/target/package/spinloom-*)
chmod +x "$package/bin/spinloom"
SPINLOOM_PACKAGE=$package "$python" -m pip install -q --no-index --no-deps --no-build-isolation --target target/site .
PYTHONPATH=$PWD/target/site SPINLOOM_COMMAND=$package/bin/spinloom "$python" -m pytest -q -rs "$@"
