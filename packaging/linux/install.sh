#!/bin/sh
# Adds Wyrdtable to this user's application menu, and makes it open .wyrd files.
# The app stays in this folder: run this again after moving it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$data/icons/hicolor/512x512/apps

mkdir -p "$data/applications" "$data/mime/packages" "$icons"
cp "$here/wyrdtable.png" "$icons/"
cp "$here/wyrdtable.xml" "$data/mime/packages/"
{
    grep -v '^Exec=' "$here/wyrdtable.desktop"
    printf 'Exec="%s/wyrdtable" %%f\n' "$here"
} > "$data/applications/wyrdtable.desktop"

if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "Wyrdtable is in the application menu."
