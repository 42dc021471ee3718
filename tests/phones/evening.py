"""Players in real browsers around a running window, who know little more than the green button."""

import json
from typing import NamedTuple

from app.engine.service.devices.records import Device
from app.engine.service.seats import Organiser, Player
from app.engine.warbands.records import Warband
from app.phones.targets import as_json

MOST_ROUNDS = 60
_NEXT = """() => {
  const veil = document.getElementById("veil"), green = document.getElementById("green");
  if (veil) return { asked: true, boxes: veil.querySelectorAll("[type=checkbox]").length };
  return green && !green.ariaDisabled ? { to: green.dataset.to ?? green.form.dataset.to } : null;
}"""


class Step(NamedTuple):
    kind: str
    """Of the green button's target: "call", "page" or "go". A question is an "answer"."""
    name: str = ""
    boxes: int = 0


def next_step(phone):
    if not (found := phone.caught_up().page.evaluate(_NEXT)):
        return None
    if found.get("asked"):
        return Step("answer", boxes=found["boxes"])
    target = json.loads(found["to"])
    name = target.get("command") or target.get("page") or target.get("screen", "")
    return Step(target["type"], name)


def take(phone, step):
    """A question gets its first answer."""
    assert phone.flaws() == [], phone.words
    if step.kind != "answer":
        return phone.tap("#green")
    veil = phone.page.locator("#veil")
    if step.boxes:
        phone.tap(veil.locator("label").first)
    return phone.tap(veil.locator("button.row, button.green").first)


def offer_to(phone, name):
    """Whatever leads to the command or the page of this name."""
    return phone.page.locator(f"[data-to*='\"{name}\"']:not(form)").filter(visible=True).first


def tab(phone, screen):
    return phone.tap(phone.page.locator(f"#tabs [data-to*='\"{screen}']"))


class Evening:
    """Make it on the window's thread, and play it `meanwhile`."""

    def __init__(self, laptop, phones):
        self._laptop, self._phones = laptop, phones
        self._session = laptop.desk.service.session
        laptop.click("Invite phones")
        self._invitation = laptop.sheet.code.invitation
        self.players, self.organiser = {}, None

    @property
    def state(self):
        return self._session.state

    def knock(self):
        for band in self.state.where(Warband, npc=False):
            self.players[band.id] = self._knock(Player(band.id))
        self.organiser = self._knock(Organiser())

    def _knock(self, seat):
        phone = self._phones.new(self._invitation.origin)
        phone.page.goto(self._invitation.url)
        door = phone.page.locator(f"form:has([value='{as_json(seat)}'])")
        phone.tap(door.locator("summary")).tap(door.locator("[value=asking]"))
        return phone.sees("let in phone")

    def let_in(self):
        for _ in self.state.where(Device, waiting=True):
            self._laptop.click("Let in")
        self._laptop.click("Play on")

    def press_on(self, until, but=()):
        """The players take their next steps, all but those named, and else the organiser does."""

        def press(phone):
            step = not until(self.state) and next_step(phone)
            return step and step.name not in but and take(phone, step)

        for _ in range(MOST_ROUNDS):
            moved = [phone for phone in self.players.values() if press(phone)]
            if not (moved or press(self.organiser)):
                break
        phones = *self.players.values(), self.organiser
        assert until(self.state), "\n".join(phone.words for phone in phones)
