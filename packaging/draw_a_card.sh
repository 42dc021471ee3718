#!/usr/bin/env bash
# Proves a build or an install: opens the sample battle in a real window and presses Space.
# Usage: xvfb-run -a packaging/draw_a_card.sh PATH/TO/wyrdtable     (needs xdotool)
set -euo pipefail
app=$(realpath "$1")
scratch=$(mktemp -d)
window_pid=
trap '[ -z "$window_pid" ] || kill "$window_pid" 2> /dev/null; rm -rf "$scratch"' EXIT
cd "$scratch"
export WYRDTABLE_HOME=$scratch/home QT_QPA_PLATFORM=xcb

steps() { "$app" status battle.wyrd --json | sed -n 's/.*"steps": \([0-9]*\).*/\1/p'; }

"$app" sample battle battle.wyrd
before=$(steps)
"$app" battle.wyrd &
window_pid=$!
window=$(timeout 120 xdotool search --sync --onlyvisible --name 'Wyrdtable' | tail -n 1)
for _ in $(seq 20); do
    xdotool windowfocus "$window" sleep 0.5 key space
    [ "$(steps)" -eq "$before" ] || break
done
[ "$(steps)" -gt "$before" ] || { echo "Space drew no card." >&2; exit 1; }

"$app" check battle.wyrd
"$app" export battle.wyrd chronicle.html
[ ! -e home/errors.log ] || { cat home/errors.log >&2; exit 1; }
echo "Space drew a card in a real window."
