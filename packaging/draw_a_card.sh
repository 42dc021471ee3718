#!/usr/bin/env bash
# Proves a build or an install: opens the sample battle in a real window and presses Space,
# then writes briefings and serves a phone's first page on loopback.
# Usage: xvfb-run -a packaging/draw_a_card.sh PATH/TO/wyrdtable     (needs xdotool)
set -euo pipefail
app=$(realpath "$1")
scratch=$(mktemp -d)
running=
trap '[ -z "$running" ] || kill "$running" 2> /dev/null; rm -rf "$scratch"' EXIT
cd "$scratch"
export WYRDTABLE_HOME=$scratch/home QT_QPA_PLATFORM=xcb

steps() { "$app" status battle.wyrd --json | sed -n 's/.*"steps": \([0-9]*\).*/\1/p'; }

"$app" sample battle battle.wyrd
before=$(steps)
"$app" battle.wyrd &
running=$!
window=$(timeout 120 xdotool search --sync --onlyvisible --name 'Wyrdtable' | tail -n 1)
for _ in $(seq 20); do
    xdotool windowfocus "$window" sleep 0.5 key space
    [ "$(steps)" -eq "$before" ] || break
done
[ "$(steps)" -gt "$before" ] || { echo "Space drew no card." >&2; exit 1; }

"$app" check battle.wyrd
"$app" export battle.wyrd chronicle.html
"$app" rules sword > /dev/null
"$app" sample fog fog.wyrd
"$app" brief fog.wyrd briefings
kill "$running"

"$app" serve fog.wyrd --port 0 --links --json > serving.json &
running=$!
for _ in $(seq 120); do [ -s serving.json ] || sleep 0.5; done
python3 - << 'END'
import json
import urllib.request as web

phone = web.build_opener(web.ProxyHandler({}), web.HTTPCookieProcessor())
with open("serving.json") as serving:
    name, link = json.load(serving)["players"].popitem()
phone.open(link, timeout=60).close()
with phone.open(link.rpartition("/")[0], b"by=link", timeout=60) as page:
    assert "Tonight" in page.read().decode(), f"The phone of {name} got no page."
END
kill "$running"
wait
running=
[ ! -e home/errors.log ] || { cat home/errors.log >&2; exit 1; }
echo "Space drew a card in a real window, and a phone was served."
