#!/usr/bin/env bash
# Lints the Python package, builds its wheel, and tests that from outside the checkout, with no Go on the PATH.
set -euo pipefail
cd "$(dirname "$0")/../python"
venv=${XDG_CACHE_HOME:-$HOME/.cache}/relight-ci/venv
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
"$venv/bin/pip" install -q ruff==0.17.8 mypy==2.5.0 pytest==9.2.0 hatchling==1.33.0 qldpc==0.4.1 stim==1.16.0 ldpc==2.4.1 pandas==3.1.2

"$venv/bin/ruff" check --no-cache
"$venv/bin/ruff" format --no-cache --diff
"$venv/bin/mypy" --cache-dir "$work/mypy"
"$venv/bin/pip" wheel -q --no-build-isolation --wheel-dir "$work" .
"$venv/bin/pip" install -q --force-reinstall "$work"/relight-*.whl
tests=$PWD/tests
cd "$work"
PATH=$venv/bin python -B -m pytest -q -p no:cacheprovider "$tests"
