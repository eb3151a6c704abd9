#!/usr/bin/env bash
# Measures relight beside whichever peers are installed, on an idle Linux machine, and
# prints the figures for puzzles in docs/performance.md. It takes about an hour.
#
# Usage: scripts/compare.sh [peers|large|reach|costs|codes|states|proofs|levels|families|shards|cliffs]...   (by default, all)
#
# The peers are toulbar2, cbc and z3 on the PATH, Guava, and M4RI's headers and library.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/relight" .
PATH=$work:$PATH

# seconds COMMAND... prints how long it takes, and keeps its output in $work/out.
seconds() {
  local start=$EPOCHREALTIME
  "$@" >"$work/out" 2>"$work/err" || true
  calc "$EPOCHREALTIME - $start"
}
calc() { awk "BEGIN { printf \"%.4g\", $1 }"; }
steps() { cut -d' ' -f1 "$work/err"; }
agree() { [ "$1" = "$2" ] || { echo "FAILED: the minima differ: $1 and $2" >&2; exit 1; }; }
bench() { go test "$1" -run '^$' -bench "$2" -benchtime "$3" -timeout 0 | awk '/^Benchmark/ { $2 = ""; print }'; }

echo "$(nproc) cores of$(grep -m1 'model name' /proc/cpuinfo | cut -d: -f2), $(go env GOVERSION)"

# toulbar2 does best on the reduced WCNF: within a minute it finishes no raw one.
beside_toulbar2() {
  local ours=0 theirs=0 minimum
  for seed in 1 2 3; do
    relight generate --size 21x21 --seed $seed -o "$work/board"
    relight export --game cross "$work/board" -o "$work/board.wcnf"
    ours=$(calc "$ours + $(seconds relight solve --game cross "$work/board")") minimum=$(steps)
    theirs=$(calc "$theirs + $(seconds toulbar2 "$work/board.wcnf")")
    agree "$minimum" "$(awk '/^Optimum/ { print $2 }' "$work/out")"
  done
  echo "cross 21x21, 3 boards: $ours s, toulbar2 $theirs s: $(calc "$theirs / $ours") times faster"
}

peers() {
  local ours theirs
  if command -v toulbar2 >/dev/null; then
    beside_toulbar2
  else
    echo "cross 21x21: toulbar2 is not installed"
  fi
  if cc -O2 scripts/m4ri.c -lm4ri -lm -o "$work/m4ri" 2>/dev/null; then
    ours=$(calc "$(bench ./gf2 Echelon8192 20x | awk '{ print $2 }') / 1e9") theirs=$(m4ri)
    echo "echelon form 8192x8192: $ours s, M4RI $theirs s: $(calc "$theirs / $ours") times faster"
  else
    echo "echelon form: M4RI is not installed"
  fi
  LIMIT=2 scripts/colour.sh || true # it says if a peer is missing
  for seed in 1 2 3 4 5; do
    scripts/distance.sh 120 60 $seed || break
  done
  bench ./internal/search/engine/sweep BesideGrayCode 2x
  bench ./internal/search/engine/quarters BesideSweep 1x
}

large() {
  bench . . 5x
  bench ./solve 'AsACall|Infinite' 40x
  bench ./internal/search/engine/treewidth Trees/random 1x
  echo "analyze classic 10000x10000: $(seconds relight analyze --game classic --size 10000x10000) s"
  bench ./internal/rule/sparse SolveBesideVerify 1x
}

# proves NAME ARGUMENT... prints the time of a solve, and its verdict.
proves() {
  echo "$1: $(seconds relight solve "${@:2}") s, $(cat "$work/err")"
}

# random NAME SIZE ARGUMENT... does so for three boards.
random() {
  for seed in 1 2 3; do
    relight generate --game "$1" --size "$2" --seed $seed -o "$work/board"
    proves "$1 $2, seed $seed" --game "$1" "$work/board" "${@:3}"
  done
}

reach() {
  for side in 55 65 71; do
    random cross "${side}x$side" --timeout 2m
  done
  proves "Hadamard 31x31" --game cross solve/testdata/hard/cross-hadamard-31.txt
  for side in 61 79 95; do
    proves "classic ${side}x$side, all on" --game classic --size "${side}x$side" --start on
  done
  random classic 79x79
  bench ./internal/search/engine/infosets 'Dense/(128|160-buttons-80|200)' 3x
  bench ./internal/search/engine/treewidth ColourCodes/31/alone 3x
  bench ./internal/search/closest RandomBoards/.*61 3x

  relight generate --size 101x101 --seed 1 -o "$work/board"
  proves "cross 101x101, stopped" --game cross --timeout 10s "$work/board"
  proves "classic 123x123, all on, stopped" --game classic --size 123x123 --start on --timeout 10s
}

states() {
  proves "classic 59x59, 3 states, all on" --game classic --states 3 --size 59x59 --start on
  proves "classic 200x200, 10 states, all on" --game classic --states 10 --size 200x200 --start on
  proves "classic 59x59, 6 states, all on, stopped" --game classic --states 6 --size 59x59 --start on --timeout 10s
}

levels() {
  local classic=(--game classic --size) time
  time=$(seconds relight generate "${classic[@]}" 5x5 --steps 3..12 --count 50 --unique --distinct --format json --seed 1)
  echo "a pack of 50 on 5x5: $time s"
  echo "37 steps on 9x9: $(seconds relight generate "${classic[@]}" 9x9 --steps 37 --seed 1) s"
  echo "65 steps on 11x11: $(seconds relight generate "${classic[@]}" 11x11 --steps 65 --seed 1) s"
  for side in 5 9 11 16 17; do
    time=$(seconds relight analyze "${classic[@]}" "${side}x$side" --hardest)
    echo "classic ${side}x$side: $time s, $(grep '^hardest' "$work/out")"
  done
  time=$(seconds relight analyze "${classic[@]}" 79x79 --distance)
  echo "classic 79x79: $time s, $(grep '^distance' "$work/out")"
}

families() {
  bench ./solve DrawnBoards 1000x
  bench ./solve HolesBesideNone 40x
  bench ./solve AutoBesideEachEngine 3x
}

# core_hours SIDE N times the first of N shards on one core, and prints what all would take.
core_hours() {
  local hours=
  for seed in 1 2 3; do
    relight generate --size "$1x$1" --seed $seed -o "$work/board"
    hours+=" $(calc "$2 / 3600 * $(seconds relight solve --game cross "$work/board" --shard "1/$2" --threads 1)")"
  done
  echo "cross $1x$1, core-hours by 1 shard of $2:$hours"
}

shards() {
  bench ./solve Shards 1x
  core_hours 71 8
  core_hours 81 64
  core_hours 91 1024
}

[ $# -gt 0 ] || set -- peers large reach costs codes states proofs levels families shards cliffs
for section in "$@"; do
  case $section in
    peers) peers ;;
    large) large ;;
    reach) reach ;;
    costs) bench ./solve Costs 1x ;;
    codes) bench ./solve Codes 1x && bench ./solve Syndromes 1s ;;
    states) states ;;
    proofs) bench ./solve Proofs 1x ;;
    levels) levels ;;
    families) families ;;
    shards) shards ;;
    cliffs) bench ./solve Cliffs 1x ;;
    *) echo "unknown section $section" >&2 && exit 2 ;;
  esac
done
