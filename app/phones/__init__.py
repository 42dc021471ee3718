"""The web host through which phones play. It imports no Qt, and of the engine only the service.

`host.py` listens. `door.py` lets phones in, `guards.py` keeps the rest out, `taps.py` turns a tap
into a command, `views.py` builds pages and `streams.py` keeps them live.

To add a page, write its template. `BattlePage` of `app.engine.service.battle` is drawn by
`templates/battle/battle_page.html`, and a type with no template by that of its base class:

    {% extends "shell.html" %}
    {% block content %}
      <h2>The living</h2>
      {% for model in page.models %}{{ ui.row(model.offer) }}{% endfor %}
      {{ ui.buttons(page.offers[1:]) }}
    {% endblock %}

A template is given `page`, `here` (its address), `seat`, `sheet` (whether it lies over another
page), and as `ui` the macros of `templates/macros.html`, which describes each. The shell draws
the header from `page.title` and `page.note`, the first offer as the green button, the tabs, and
any question. Its blocks are `content`, `foot`, `title`, `note`, `question` and `layout` (classes
for `<main>`: `full` has no gutters, and `wide` uses a tablet's whole width). Every
`static/*.css` is sent with `static/shell.css`, whose classes are for all to use.

Anything with `{{ to(offer) }}` among its attributes takes that offer when it is tapped, an SVG
shape too. A `Go` or a main screen's address replaces what is shown, an address of the page that
is showing changes it in place, and any other address opens over it, with a way back. A command
leaves the page open. `to` and the macros of offers take these options:

    close=true      close this sheet, once the offer has been taken
    key="Space"     a key that takes it, as `KeyboardEvent.key` names it: "d", "Ctrl+z"
    real_dice=true  ask for the player's own dice
    quiet=true      show no dice or news afterwards, because the page itself does

An update is morphed into the page, so typing, scrolling and an open `<details>` survive it. Give
an `id` to whatever may move, such as the rows of a list. When the `data-top` of an element in
`<main>` changes, the page scrolls to its top. A template that draws every roll of its lane says
`{% set shows_dice = true %}`, so that answers are quiet too. Templates and scripts hold no rule.
`remembered(name, macro, ...)` spares a page the parts that it shares with its last drawing, or
with another seat's.

The fixtures are in `tests/phones/conftest.py`: `hosted`, `phones` (Chromium) and `clients`.
"""
