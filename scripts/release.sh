#!/usr/bin/env bash
# Builds into dist/ an archive and a wheel for each of Linux, macOS and Windows, the Python source archive, and checksums.
# It needs zip, unzip and Python 3.10.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ $# -gt 0 ]; then
  echo "usage: scripts/release.sh (the version is the one in internal/front/cli/version.go)" >&2
  exit 2
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
out=$work/dist

python3 -m venv "$work/venv"
"$work/venv/bin/pip" install -q hatchling==1.33.0
hatchling() { (cd python && "$work/venv/bin/python" -B -m hatchling "$@"); }
version=$(hatchling version)
hatchling build --target sdist --directory "$out"
scripts/site.sh "$work/site"

for target in {linux,darwin,windows}/{amd64,arm64}; do
  system=${target%/*} processor=${target#*/}
  name=relight-$version-$system-$processor
  GOOS=$system GOARCH=$processor hatchling build --target wheel --directory "$work"

  # The archive has the very command and licences of the wheel.
  unzip -qj "$work"/*.whl '*.data/scripts/*' '*.dist-info/licenses/*' -d "$work/$name"
  mv "$work"/*.whl "$out"
  cp -R README.md CHANGELOG.md docs "$work/site" "$work/$name"
  # It also needs the files that the examples read, and those outside docs/ to which the README and the docs link.
  {
    find testdata -maxdepth 1 -type f
    grep -ohE '\]\((\.\./)?[a-z0-9_/]+\.(go|js|sh|py)\)' README.md docs/*.md | sed -E 's/^\]\((\.\.\/)?|\)$//g'
  } | sort -u | tar -cf - -T - | tar -xf - -C "$work/$name"

  if [ "$system" = windows ]; then
    (cd "$work" && zip -qr "$out/$name.zip" "$name")
  else
    tar -czf "$out/$name.tar.gz" -C "$work" "$name"
  fi
done

mkdir -p dist
(cd "$out" && if command -v sha256sum >/dev/null; then sha256sum relight-*; else shasum -a 256 relight-*; fi) | tee dist/SHA256SUMS
mv "$out"/* dist
