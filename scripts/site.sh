#!/usr/bin/env bash
# Builds the page as a folder that any static host can serve, with the solver as WebAssembly.
# Usage: scripts/site.sh DIR
set -euo pipefail
if [ $# -ne 1 ] || [[ $1 == -* ]]; then
  echo "usage: scripts/site.sh DIR" >&2
  exit 2
fi
if [ -e "$1/index.html" ] && [ ! -e "$1/relight.wasm" ]; then
  echo "$1 holds the index.html of another site; choose an empty folder" >&2
  exit 2
fi
mkdir -p "$1"
site=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

GOOS=js GOARCH=wasm go build -trimpath -ldflags "-s -w" -o "$site/relight.wasm" ./internal/front/site
cat "$(go env GOROOT)/lib/wasm/wasm_exec.js" internal/front/site/start.js >"$site/relight.js"
go run ./internal/front/site "$site"
{
  printf '==> relight\n\n%s\n\n' "$(cat LICENSE)"
  go run scripts/licenses.go js wasm ./internal/front/site
} >"$site/relight-licenses.txt"
