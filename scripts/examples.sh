#!/usr/bin/env bash
# Runs the Go examples that the docs of the last release link, as they were then, against this tree. They stand
# for the programs that users wrote from those docs, so they run in a module of their own, set up as the README says.
# It needs the history of a full clone.
set -euo pipefail
cd "$(dirname "$0")/.."

released=ac8fb4e
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

examples=$(git grep -ohE '[a-z0-9]+/example[a-z_]*_test\.go' $released -- README.md docs | sort -u)
for example in $examples; do
  mkdir -p "$work/$(dirname "$example")"
  git show "$released:$example" >"$work/$example"
done

cd "$work"
go mod init examples 2>/dev/null
go mod edit -replace "relight=$root"
go mod tidy 2>/dev/null
go test ./...
