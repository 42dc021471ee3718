"""A phone in real Chromium, with touch."""

import os
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from app.engine.service.offers import Go
from app.engine.service.seats import Public
from app.phones.targets import as_json

_FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-proxy-server"
)
PATIENCE = 90_000
"""Milliseconds. Only a test that is failing waits so long."""
_PRESSABLE = ":is(button, summary, a, label, [data-to]:not(form)):not(#undo, #redo)"
_BEFORE_A_TAP = """() => {
  const marks = document.documentElement.dataset;
  document.querySelector("#news:not(:has(button))")?.click();
  delete marks.tapped;
  marks.touched = "";
  addEventListener("click", () => delete marks.touched, { once: true });
}"""
_TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_LATEST = """async () => {
  const html = await (await fetch(location.href)).text();
  return html.match(/data-digest="(\\w+)"/)[1];
}"""
_FLAWS = """() => {
  const shown = (e) => e.checkVisibility() && !e.closest('svg');
  const name = (e) => ((e.ariaLabel || e.textContent).trim() || e.outerHTML).slice(0, 50);
  const small = [...document.querySelectorAll(
      'button, summary, a, select, label, input:not([type=checkbox], [type=radio]), [data-to]')]
    .filter((e) => shown(e) && Math.min(e.offsetWidth, e.offsetHeight) < 44)
    .map((e) => `${e.offsetWidth}x${e.offsetHeight}: ${name(e)}`);
  const wide = [...document.querySelectorAll('html, header, main, footer, .veil > section')]
    .filter((e) => e.scrollWidth > e.clientWidth).map((e) => `${e.tagName} is too wide`);
  const cut = [...document.querySelectorAll('#phone *:not(select, input, .city)')]
    .filter((e) => shown(e) && getComputedStyle(e).overflow === 'hidden')
    .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 4)
    .map((e) => `cut short: ${name(e)}`);
  return [...small, ...wide, ...cut];
}"""


@contextmanager
def running_chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS.split())
        try:
            yield browser
        finally:
            browser.close()


class Phone:
    """`page` is Playwright's."""

    def __init__(self, browser, origin, size=(390, 780), touch=True):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(
            base_url=origin, viewport=viewport, has_touch=touch, is_mobile=touch
        )
        self.context.set_default_timeout(PATIENCE)
        self.page, self.errors, self._touch = self.context.new_page(), [], touch
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def visit(self, url):
        self.page.goto(url, wait_until="commit")
        return self.live()

    def live(self):
        self.page.wait_for_selector("html.connected:not(.busy) #phone", state="attached")
        return self

    def go(self, *trail):
        """Straight to a `Go` or an `Address`, with any further ones as sheets over it."""
        addresses = [each.address if isinstance(each, Go) else each for each in trail]
        return self.visit("/?" + urlencode({"at": as_json(addresses)}))

    def find(self, label):
        """In the question, if there is one. It takes words, "#id" or "[attribute]".

        Undo and redo are labelled with a move's words, and so are found by their ids alone.
        """
        page = self.page
        if label.startswith(("#", "[")):
            return page.locator(label)
        within = page.locator("#veil, #news") if page.locator("#veil").count() else page
        pressable = within.locator(_PRESSABLE).filter(visible=True)
        exact = pressable.and_(within.get_by_text(label, exact=True))
        named = pressable.and_(page.get_by_label(label))
        return (exact if exact.count() else pressable.filter(has_text=label).or_(named)).first

    def tap(self, what):
        """Tap a label or a locator, as after a pause, and wait for the laptop's answer."""
        target = self.find(what) if isinstance(what, str) else what
        self.page.evaluate(_BEFORE_A_TAP)
        target.tap() if self._touch else target.click()
        return self.settle()

    def slide(self, start, end):
        """Put fingers down at some points, and flick them to others."""
        touches, now = self.context.new_cdp_session(self.page), time.time()
        for step, (kind, points) in enumerate((("Start", start), ("Move", end), ("End", []))):
            fingers = [{"x": x, "y": y, "id": id_} for id_, (x, y) in enumerate(points)]
            touch = {"type": f"touch{kind}", "touchPoints": fingers, "timestamp": now + step / 100}
            touches.send("Input.dispatchTouchEvent", touch)
        self.page.evaluate(_TWO_FRAMES)

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        return self.settle()

    def settle(self):
        """A touch becomes a click some time after the finger has lifted."""
        self.page.wait_for_selector("html:not(.busy, [data-touched])", state="attached")
        return self

    def caught_up(self):
        """Waits until its stream has brought it every move that was made elsewhere."""
        latest = self.page.evaluate(_LATEST)
        self.page.wait_for_selector(f"#phone[data-digest='{latest}']", state="attached")
        return self

    def sees(self, words, where="body"):
        """Waits for them."""
        expect(self.page.locator(where)).to_contain_text(words, timeout=PATIENCE)
        return self

    @property
    def words(self):
        return " ".join(self.page.locator("body").inner_text().split())

    def flaws(self):
        """Whatever is too small to press, is cut short, or would scroll sideways."""
        return self.page.evaluate(_FLAWS)

    def shot(self, path, width=None, height=780):
        if width:
            self.page.set_viewport_size({"width": width, "height": height})
        self.page.wait_for_function(
            "() => document.fonts.ready.then(() => [...document.images].every((i) => i.complete))"
        )
        self.page.wait_for_timeout(150)
        self.page.screenshot(path=path)


class Phones:
    """The `phones` fixture: `undead = phones.join(hosted("battle"), "Undead")`."""

    def __init__(self, browser):
        self._browser, self.all = browser, []

    def new(self, origin, **options):
        self.all.append(Phone(self._browser, origin, **options))
        return self.all[-1]

    def join(self, hosted, who, **options):
        """As a warband by its name, or in any seat. A tablet has `size=(1180, 820)`."""
        seat, phone = hosted.seat(who), self.new(hosted.invitation.origin, **options)
        if link := hosted.host.links().get(seat):
            return phone.visit(link)
        phone.page.goto(hosted.invitation.url)
        form = {"by": "asking", "seat": as_json(seat)}
        phone.context.request.post("/join", form=form)
        if seat != Public():
            hosted.let_in()
        return phone.visit("/")
