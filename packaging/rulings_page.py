"""Write the manual's page of rulings from the table that the rules reference shows."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "app" / "resources" / "tables" / "rulings.toml"
PAGE = ROOT / "docs" / "rulings.md"

_OPENING = """# Rulings

A *ruling* is what Wyrdtable does where the rules are silent, unclear or lost. F2 searches them, \
and the organiser can override them."""


def rulings_page():
    topics = {}
    for ruling in tomllib.loads(TABLE.read_text(encoding="utf-8"))["rulings"]:
        topics.setdefault(ruling["topic"], []).append(f"**{ruling['name']}.** {ruling['text']}")
    links = (f"[{topic}](#{topic.lower().replace(' ', '-')})" for topic in topics)
    parts = [_OPENING, " · ".join(links)]
    for topic, rulings in topics.items():
        parts += [f"## {topic}", *rulings]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(rulings_page(), encoding="utf-8", newline="\n")
