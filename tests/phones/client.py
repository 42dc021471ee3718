"""A phone with no browser: it reads the HTML that it is sent, and posts what a tap would."""

import json
import re
from dataclasses import dataclass
from html import unescape
from html.parser import HTMLParser
from itertools import chain, repeat

import httpx

from app.phones.targets import as_json


@dataclass
class Button:
    label: str
    attributes: dict

    @property
    def to(self):
        return json.loads(self.attributes["data-to"])


class _Buttons(HTMLParser):
    """Whatever has a target. A form is labelled by its id."""

    def __init__(self, html):
        super().__init__()
        self.found, self._open = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if "data-to" in given:
            named = given.get("id", "") if tag == "form" else given.get("aria-label")
            self.found.append(Button(named or "", given))
            self._open += [] if named is not None else [(tag, self.found[-1])]

    def handle_endtag(self, tag):
        if self._open and self._open[-1][0] == tag:
            self._open.pop()

    def handle_data(self, data):
        for _, button in self._open:
            button.label = f"{button.label} {data}".strip()


def words_in(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def patched(earlier, update):
    """The parts of the page that an update brings, after those of the last."""

    def part(old, patch):
        lines = old.split("\n")
        return "\n".join(p if isinstance(p, str) else "\n".join(lines[slice(*p)]) for p in patch)

    pairs = zip(chain(earlier, repeat("")), update["parts"], strict=False)
    return [old if patch is None else part(old, patch) for old, patch in pairs]


class Client:
    def __init__(self, origin, **options):
        self.http = httpx.Client(
            base_url=origin, follow_redirects=True, trust_env=False, verify=False, **options
        )
        self.at = self.html = self.digest = self.news = ""
        self.done = True

    def close(self):
        self.http.close()

    def by_link(self, link):
        self.http.get(link)
        self.http.post("/join", data={"by": "link"})
        return self.reload()

    def ask_for(self, invitation, seat):
        self.http.get(invitation.url)
        return self.http.post("/join", data={"by": "asking", "seat": as_json(seat)})

    def reload(self):
        document = self.http.get("/", params={"at": self.at}).raise_for_status().text
        found = re.search(r'data-at="(.*?)" data-digest="(\w+)">(.*)</div>\s*<div', document, re.S)
        assert found, words_in(document)
        self.at, self.digest, self.html = unescape(found[1]), found[2], found[3]
        return self

    @property
    def words(self):
        return words_in(self.html)

    @property
    def buttons(self):
        return _Buttons(self.html).found

    def button(self, label):
        buttons = self.buttons
        found = [b for b in buttons if label in (b.label, b.attributes.get("id"))]
        found = found or [each for each in buttons if each.label.startswith(label)]
        assert found, f"no {label!r} among {[each.label for each in buttons]}"
        return found[0]

    def posting(self, button, **more):
        """What a tap on a button, or on the one with that label or id, would send."""
        given = (self.button(button) if isinstance(button, str) else button).attributes
        sent = {name: given.get(f"data-{name}", "") for name in ("to", "token", "how")}
        return {"at": self.at, **sent, **more}

    def post(self, data, files=None):
        return self.take_in(self.http.post("/take", data=data, files=files))

    def take_in(self, response):
        update = response.raise_for_status().json()
        self.at, self.digest = update["at"], update["digest"]
        self.html = "".join(patched([], update))
        self.news, self.done = words_in(update["news"]), update["done"]
        return response

    def tap(self, button, **more):
        return self.post(self.posting(button, **more))

    def go(self, where):
        """To a `Go` or an `Address`."""
        self.post({"at": self.at, "to": as_json(where)})
        assert self.done, self.news
        return self

    def visit(self, where):
        """As `go`, with no page beneath it."""
        self.at = ""
        return self.go(where)

    def stream(self):
        return Stream(self)


class Stream:
    """Open in a `with` block, by which time the host has greeted it."""

    def __init__(self, client):
        self._client = client
        self.heard, self.parts = [], []

    def __enter__(self):
        asked = {"at": self._client.at, "has": self._client.digest}
        self._opening = self._client.http.stream("GET", "/stream", params=asked)
        self.response = self._opening.__enter__().raise_for_status()
        self._lines = self.response.iter_lines()
        while self.next() == "page":
            pass
        return self

    def __exit__(self, *error):
        self._opening.__exit__(*error)

    def next(self):
        """The next event's name, or None at the stream's end. A page goes to the client."""
        name, data, _ = (next(self._lines, "").partition(": ")[2] for _ in range(3))
        self.heard.append((name, data))
        if name == "page":
            client, update = self._client, json.loads(data)
            self.parts = patched(self.parts, update)
            client.html = "".join(self.parts)
            client.at, client.digest = update["at"], update["digest"]
        return name or None
