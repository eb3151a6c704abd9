#!/usr/bin/env bash
# Runs the Go examples that the docs of the last release link, as they were then, against this tree. They stand
# for the programs that users wrote from those docs, so they run in a module of their own, set up as the README says.
set -euo pipefail
cd "$(dirname "$0")/.."

released=ac8fb4ea5d5ca2eef0fd9577c9be09595100df31
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A shallow clone lacks that commit. It is fetched into a repository of its own, so that the clone stays as it is.
history=$root
if ! git cat-file -e $released 2>/dev/null; then
  history=$work/.history
  git init --quiet --bare "$history"
  git -C "$history" fetch --quiet --depth 1 "$(git remote get-url origin)" $released
fi

examples=$(git -C "$history" grep -ohE '[a-z0-9]+/example[a-z_]*_test\.go' $released -- README.md docs | sort -u)
# One example prints a verdict whose wording has changed since, as CHANGELOG.md says.
reworded='s/the only press set has 4 bulbs, and each can be pressed once/every solution must press the same 4 bulbs, and this order needs no other step/'
for example in $examples; do
  mkdir -p "$work/$(dirname "$example")"
  git -C "$history" show "$released:$example" | sed "$reworded" >"$work/$example"
done

cd "$work"
go mod init examples 2>/dev/null
go mod edit -replace "relight=$root"
go mod tidy 2>/dev/null
go test ./...
