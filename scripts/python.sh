#!/usr/bin/env bash
# Lints the Python package, tries an editable install, builds the wheel, and tests that from outside the checkout,
# with no Go on the PATH.
set -euo pipefail
cd "$(dirname "$0")/../python"
venv=${XDG_CACHE_HOME:-$HOME/.cache}/relight-ci/venv
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 -c 'import sys; sys.version_info >= (3, 11) or sys.exit("The tests need Python 3.11 or later, for qldpc.")'
[ "$("$venv/bin/python" --version 2>&1)" = "$(python3 --version)" ] || python3 -m venv --clear "$venv"
"$venv/bin/pip" install -q ruff==0.17.8 mypy==2.5.0 pytest==9.2.0 hatchling==1.33.0 build==1.6.1 editables==0.6 \
  qldpc==0.4.1 stim==1.16.0 sinter==1.16.0 tesseract-decoder==0.1.1.dev20260822020007 pandas==3.1.2

"$venv/bin/ruff" check --no-cache --config pyproject.toml . ../scripts
"$venv/bin/ruff" format --no-cache --config pyproject.toml --diff . ../scripts
"$venv/bin/mypy" --cache-dir "$work/mypy"
"$venv/bin/mypy" --cache-dir "$work/mypy" --ignore-missing-imports ../scripts/decoding.py

"$venv/bin/pip" install -q --force-reinstall --no-build-isolation --editable .
"$venv/bin/python" -B -c 'import relight; assert relight.distance([[1, 1]]).distance == 2'

"$venv/bin/python" -B -m build --quiet --no-isolation --outdir "$work" # a source archive, and the wheel from that
"$venv/bin/pip" install -q --force-reinstall "$work"/relight-*.whl
tests=$PWD/tests
cd "$work"
PATH=$venv/bin python -B -m pytest -q -p no:cacheprovider "$tests"
