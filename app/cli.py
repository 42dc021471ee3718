"""The `wyrdtable` command. Each command imports only what it needs."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import NoReturn

from app import VERSION
from app.engine.errors import FileError, WyrdtableError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"wyrdtable: {message}. See: {self.prog} --help\n")


def command_parser() -> tuple[_Parser, Mapping[str, _Parser]]:
    parser = _Parser(
        prog="wyrdtable",
        usage="wyrdtable [CAMPAIGN]\n       wyrdtable COMMAND ...",
        description="A desktop assistant for Mordheim. With no command, it opens the window: on "
        "CAMPAIGN, on the campaign last open, or on the welcome screen.",
    )
    parser.add_argument("--version", action="version", version=f"Wyrdtable {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="wyrdtable")

    sample = commands.add_parser("sample", help="write a sample campaign")
    sample.add_argument("name", metavar="NAME", help="turf-war, battle or fog")
    sample.add_argument("campaign", metavar="CAMPAIGN", type=Path, help="a new file")
    sample.set_defaults(run=_sample)

    status = commands.add_parser("status", help="print the standings and waiting fights")
    status.add_argument("campaign", metavar="CAMPAIGN", type=Path)
    status.set_defaults(run=_status)

    check = commands.add_parser("check", help="check a campaign, a pack or a map")
    check.add_argument("file", metavar="FILE", type=Path)
    check.set_defaults(run=_check)

    export = commands.add_parser("export", help="write the chronicle, the map or the data")
    export.add_argument("campaign", metavar="CAMPAIGN", type=Path)
    export.add_argument("out", metavar="OUT", type=Path, help="ending in .html, .png or .json")
    export.set_defaults(run=_export)

    roster = commands.add_parser("roster", help="summarise a roster file, or print it as PDF")
    roster.add_argument("file", metavar="FILE", type=Path, help="in any supported format")
    roster.add_argument("--pdf", metavar="OUT", type=Path, help="write the roster sheet")
    roster.add_argument("--cards", metavar="OUT", type=Path, help="write the initiative cards")
    roster.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="")
    roster.add_argument("--card-size", choices=("poker", "half-index"), default="")
    roster.set_defaults(run=_roster)

    lists = commands.add_parser("lists", help="print the warband lists")
    lists.set_defaults(run=_lists)

    rules = commands.add_parser("rules", help="search the rules reference")
    rules.add_argument("words", metavar="WORDS", nargs="*", help="with none, all of it")
    rules.set_defaults(run=_rules)

    serve = commands.add_parser("serve", help="host a campaign for phones, with no window")
    serve.add_argument("campaign", metavar="CAMPAIGN", type=Path)
    serve.add_argument(
        "--host", metavar="H", default="127.0.0.1", help="0.0.0.0 lets other devices in"
    )
    serve.add_argument("--port", metavar="P", type=int, help="0 takes a free one")
    serve.add_argument("--links", action="store_true", help="also print each private link")
    serve.add_argument("--json", action="store_true", help="print JSON")
    serve.set_defaults(run=_serve)

    brief = commands.add_parser("brief", help="write each player's sealed briefing")
    brief.add_argument("campaign", metavar="CAMPAIGN", type=Path)
    brief.add_argument("folder", metavar="FOLDER", type=Path, help="it is made if need be")
    brief.set_defaults(run=_brief)

    orders = commands.add_parser("orders", help="take codes or orders from chat text")
    orders.add_argument("campaign", metavar="CAMPAIGN", type=Path)
    orders.add_argument("file", metavar="FILE", help="- is standard input")
    orders.set_defaults(run=_orders)

    for command in (status, export):
        whose = command.add_mutually_exclusive_group()
        whose.add_argument(
            "--as", dest="viewer", metavar="WARBAND", help="also what that warband knows"
        )
        whose.add_argument("--secrets", action="store_true", help="also every secret")
    for command in (status, roster, lists, rules):
        command.add_argument("--json", action="store_true", help="print JSON")
    return parser, commands.choices


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its old code page, which lacks most letters.
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    parser, commands = command_parser()
    if words == ["help"]:
        words = ["--help"]
    try:
        if not words or (len(words) == 1 and words[0] not in commands and words[0][:1] != "-"):
            return _window(Path(words[0]) if words else None)
        options = parser.parse_args(words)
        if "run" not in options:
            parser.error("name a command")
        with nullcontext() if options.run is _serve else _uncollected():
            options.run(options)
        print(end="", flush=True)
    except WyrdtableError as error:
        return _fail(str(error))
    except OSError as error:
        if error.filename:
            return _fail(f"Cannot use {error.filename}: {error.strerror}.")
        # Python would try the unwritten output again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 1
        return _fail(f"The output could not be written: {error.strerror or error}.")
    except KeyboardInterrupt:
        return 130
    except ImportError as error:
        return _fail(f"A library that Wyrdtable needs is missing ({error}). The README lists them.")
    except Exception as error:
        from app.crash_log import log_crash

        log = log_crash(error)
        return _fail(f"Something went wrong: {error!r}." + (f" See {log}." if log else ""))
    return 0


def _fail(message: str) -> int:
    from app.crash_log import show_if_no_console

    print(f"wyrdtable: {message}", file=sys.stderr)
    show_if_no_console(message)
    return 1


def _print_json(value: object) -> None:
    import json

    import msgspec

    # Escaped to ASCII, so that no console's encoding can garble a name.
    print(json.dumps(msgspec.to_builtins(value), indent=2))


@contextmanager
def _uncollected() -> Iterator[None]:
    """Neither a short command nor the way out of one makes garbage that is worth looking for."""
    gc.disable()
    atexit.register(gc.freeze)
    try:
        yield
    finally:
        gc.enable()


def _window(path: Path | None) -> int:
    # The window turns the collector on again once it has started.
    with _uncollected():
        from app.ui.application import run

        return run(path)


def _sample(options: argparse.Namespace) -> None:
    from app.engine.samples.catalogue import SAMPLES
    from app.engine.session import Session

    if options.name not in SAMPLES:
        raise WyrdtableError(f"There is no sample “{options.name}”. Try: {', '.join(SAMPLES)}.")
    Session.create(options.campaign, SAMPLES[options.name])
    print(f"Wrote {options.campaign}.")


def _status(options: argparse.Namespace) -> None:
    from app.engine.service.chronicle.status import read_status, status_text

    status = read_status(options.campaign, options.viewer, secrets=options.secrets)
    if options.json:
        _print_json(status)
    else:
        print(status_text(status))


def _export(options: argparse.Namespace) -> None:
    from app.engine.service.chronicle.publishing import Format, export_format, write_data
    from app.engine.service.chronicle.reading import reading, seat_called

    kind = export_format(options.out)
    seat = partial(seat_called, options.viewer, secrets=options.secrets)
    with reading(options.campaign, seat) as read:
        if kind is Format.DATA:
            write_data(read, options.out)
        else:
            from app.ui.chronicle.exports import export
            from app.ui.headless import start_without_display

            start_without_display()
            export(read, options.out)
    print(f"Wrote {options.out}.")


def _roster(options: argparse.Namespace) -> None:
    from app.engine.exchange.rosters.preview import preview_of
    from app.engine.exchange.rosters.reading import read_file
    from app.engine.exchange.rosters.writing import summary_json, summary_text
    from app.engine.state import State

    preview = preview_of(State(), read_file(options.file))
    if options.pdf or options.cards:
        from app.engine.service.printing.rosters import look_at_roster
        from app.ui.printing.command import write_pdfs

        wanted = options.pdf, options.cards, options.paper, options.card_size
        warning = write_pdfs(look_at_roster(preview.state), preview.warband, *wanted)
        if warning:
            print(f"wyrdtable: {warning}", file=sys.stderr)
    if options.json:
        _print_json(summary_json(preview))
    else:
        print(summary_text(preview))


def _lists(options: argparse.Namespace) -> None:
    from app.engine.warbands.catalogue import lists_as_json, lists_as_text

    if options.json:
        _print_json(lists_as_json())
    else:
        print(lists_as_text())


def _rules(options: argparse.Namespace) -> None:
    from app.engine.exchange.reference.compiled import reference

    words = " ".join(options.words)
    found = reference().search(words)
    if options.json:
        _print_json(found)
    else:
        print("\n\n".join(map(str, found)) or f"No rule matches “{words}”.")


def _serve(options: argparse.Namespace) -> None:
    from app.phones.serving import serve
    from app.ui.headless import start_without_display
    from app.ui.phones.picture import city_jpeg

    start_without_display()
    where = options.host, options.port
    serve(options.campaign, city_jpeg, *where, links=options.links, as_json=options.json)


def _brief(options: argparse.Namespace) -> None:
    from app.engine.service.chronicle.reading import reading
    from app.engine.service.printing.briefings import Briefings
    from app.engine.service.seats import Organiser
    from app.ui.headless import start_without_display
    from app.ui.printing.briefing import briefing_pdfs

    with reading(options.campaign, Organiser()) as read:
        briefings = Briefings(read.look, options.folder.resolve())
    start_without_display()
    briefings.write(briefing_pdfs)
    print(briefings.done, briefings.advice)


def _orders(options: argparse.Namespace) -> None:
    from app.engine.service.campaign.chat import take_orders

    source = None if options.file == "-" else Path(options.file)
    given, skipped = take_orders(options.campaign, source)
    print("\n".join(given))
    for note in skipped:
        print(f"wyrdtable: {note}", file=sys.stderr)


def _check(options: argparse.Namespace) -> None:
    from app.engine.exchange.checking import file_problems
    from app.engine.exchange.packs import is_pack, pack_changes

    problems = file_problems(options.file)
    if problems:
        more = [f"… and {len(problems) - 20} more."] if len(problems) > 20 else []
        raise FileError("\n  ".join([f"{options.file} has problems:", *problems[:20], *more]))
    print(f"{options.file} is sound.")
    for change in pack_changes(options.file) if is_pack(options.file) else ():
        print(f"  {change}")
