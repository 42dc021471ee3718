"""A player's own notes on his map."""

from app.engine.campaigns.fog_of_war.ground import on_land
from app.engine.campaigns.fog_of_war.memory import notes_of, write_map_note
from app.engine.city.records import City, in_order
from app.engine.dice.questions import Option
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Menu, Offer
from app.engine.service.pages import Look, page
from app.engine.warbands.records import Warband

WRITE_MAP_NOTE = command(write_map_note, about=Warband, private=True)


@page(about=Warband, private=True)
def map_note_form(look: Look, warband: str, subject: str = "") -> Form:
    """The subject is a place. Without one it asks which, of those that have no note."""
    city, notes = look.state.one(City), notes_of(look.state, warband)
    asks = [Ask("text", "Your note", notes.get(subject, ""), prose=True)]
    call = WRITE_MAP_NOTE.begun(warband=warband)
    if subject:
        title, call = city.place(subject).title, call.given(place=subject)
    else:
        places = [Option(p, city.place(p).title) for p in on_land(look.state) if p not in notes]
        title, asks = "A new note", [Ask("place", "Location", "", places), *asks]
    rub_out = Offer("Rub it out", WRITE_MAP_NOTE(warband, subject, ""))
    return form(
        call,
        title,
        asks,
        submit="Keep the note",
        note="It shows on your own map, and not on your allies' maps.",
        offers=(rub_out,) * (subject in notes),
    )


@page(about=Warband, private=True)
def map_notes_page(look: Look, warband: str) -> Menu:
    city, notes = look.state.one(City), notes_of(look.state, warband)
    written = (
        Offer(city.place(place).title, map_note_form(warband, place), notes[place], "quill-ink")
        for place in sorted(notes, key=in_order)
    )
    short_cut = f"Or {'right-click' if look.shared else 'tap'} a location on the map."
    first = Offer("Write a note", map_note_form(warband), short_cut, "pencil")
    return Menu(title="Your notes", offers=(first, *written))
