"""One small warband, the Gallows Ravens, in every format."""

import io
import json
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from openpyxl import Workbook

from app.engine.errors import FileError
from app.engine.exchange.rosters.preview import preview_of
from app.engine.exchange.rosters.reading import Upload, read_upload
from app.engine.exchange.rosters.writing import summary_json
from app.engine.state import State

FILES = Path(__file__).parent / "files"
YAML = (FILES / "ravens.yml").read_text(encoding="utf-8")
CSV = (FILES / "ravens.csv").read_text(encoding="utf-8")

HEROES = "a0fce0bc-02e0-a064-7a39-5b97ff8a9c94"
HENCHMEN = "f9b08d8e-4922-78d5-78ad-2047bff52dc8"
HIRED_SWORDS = "71f7-5ee6-ab09-7fd9"
_STATS = "2a0bcc4c d5aca8ba 5b4d181b 7f1f0a4d 54f4796b 3172c8dc a6fd52b0 bf393c37 e234eaea"

# Rating: (5 + 24) + (5 + 11) + 3 × (5 + 1)
FIGURES = {
    "name": "Gallows Ravens",
    "type": "reikland",
    "models": 5,
    "heroes": 2,
    "rating": 63,
    "gold": 35,
    "shards": 2,
    "rout_at": 2,
    "stash": ["Dagger", "Dagger", "Lantern"],
}
WARRIORS = [
    (
        "Éloïse Voss",
        "mercenary-captain",
        1,
        24,
        "454331418",
        "Dagger, Sword, Long Bow, Light Armour",
    ),
    ("Old Hesk", "champion", 1, 11, "343331317", "Dagger, Hammer, Step Aside, Leg wound"),
    ("The Hanged Men", "swordsman", 3, 1, "443331317", "Dagger, Sword"),
]


def previewed(data, choices=None, state=None):
    data = data.encode() if isinstance(data, str) else data
    found = read_upload(Upload(data=data), choices.pointing if choices else None)
    if trouble := getattr(found, "trouble", ""):
        raise FileError(trouble)
    return preview_of(state or State(), found, choices)


def assert_ravens(data):
    summary = summary_json(previewed(data))
    assert {key: summary[key] for key in FIGURES} == FIGURES
    assert [
        (
            *(w[key] for key in ("name", "type", "count", "xp")),
            "".join(map(str, w["profile"].values())),
            ", ".join(w["gear"] + w["skills"] + w["injuries"]),
        )
        for w in summary["warriors"]
    ] == WARRIORS


def entry(name, *children, number=1, gold=0, rating=0, **fields):
    costs = [{"typeId": "points", "value": gold}, {"typeId": "wb-rating", "value": rating}]
    own = {"name": name, "number": number, "type": "upgrade", "costs": costs}
    return own | {"selections": list(children)} | fields


def profile(name, figures):
    pairs = zip(_STATS.split(), figures, strict=True)
    values = [{"name": "?", "typeId": f"{id_}-0", "$text": value} for id_, value in pairs]
    return {
        "name": name,
        "typeId": "e1beaa44-e54d-dd6b-d1f2-446b333c9bb9",
        "characteristics": values,
    }


def experience(points, rating=None):
    return entry(
        "Expérience", number=points, rating=rating or points, entryId="x::640e-e79a-2fac-68bc"
    )


def model(kind, figures, category, *children, **fields):
    profiles = [profile("Human max", "466443649"), profile(kind, figures)]
    own = {
        "type": "model",
        "rating": 5,
        "categories": [{"entryId": category}],
        "profiles": profiles,
    }
    return entry(kind, *children, **own | fields)


def roster_of(*selections, catalogue="Reikland (core)", hired=(), **fields):
    forces = [{"catalogueName": catalogue, "selections": list(selections)}]
    forces += [{"catalogueName": "Hired Swords", "selections": list(hired)}] * bool(hired)
    return {
        "roster": {"name": "Gallows Ravens", "gameSystemName": "Mordheim", "forces": forces}
        | fields
    }


def kit(*names, number=1):
    return entry("Equipment", *(entry(name, number=number) for name in names))


def tree():
    stash = [entry("Gold", number=35, gold=35), entry("Wyrdstone", number=2)]
    return roster_of(
        entry("Stash", *stash, entry("Dagger", number=2, gold=4), entry("Lantern", gold=10)),
        model(
            *("Mercenary Captain", "454331418", HEROES, experience(24)),
            kit("Dague gratuite", "Épée", "Longbow", "Light Armor"),
            entry("Characteristic Increases", entry("+1 WS")),
            customName="Éloïse Voss",
        ),
        model(
            *("Champion", "343331317", HEROES, experience(11), kit("Dagger", "Hammer")),
            entry("Skills", entry("Step Aside", group="Combat Skills")),
            entry("Serious Injury", entry("Leg Wound", entry("-1 M"))),
            customName="Old Hesk",
        ),
        model(
            *("Swordsmen", "443331317", HENCHMEN, experience(3), kit("Dagger", "Sword", number=3)),
            customName="The Hanged Men",
            number=3,
            rating=15,
        ),
    )


def as_xml(roster):
    def element(tag, fields):
        node = ElementTree.Element(tag)
        for key, value in fields.items():
            if isinstance(value, list):
                one = "category" if key == "categories" else key[:-1]
                ElementTree.SubElement(node, key).extend(element(one, each) for each in value)
            elif key == "$text":
                node.text = value
            else:
                node.set(key, str(float(value) if key == "value" else value))
        return node

    root = element("roster", roster["roster"] | {"xmlns": "urn:roster"})
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode")


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def workbook(**sheets):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(cell) if str(cell).isdecimal() else cell or None for cell in row])
    book.save(out)
    return out.getvalue()


JSON = json.dumps(tree(), ensure_ascii=False, indent=1)
XML = as_xml(tree())
