"""`wyrdtable serve`: the host with no window."""

import json
import signal
import sys
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from app.engine.service.devices.joining import described
from app.engine.service.devices.unattended import unattended
from app.engine.service.seats import Organiser
from app.phones.host import Host
from app.phones.site import Picture

# Windows delivers Ctrl+C only between waits.
_LONGEST_WAIT = 1 if sys.platform == "win32" else None


def _warn(words: str) -> None:
    print(f"wyrdtable: {words}", file=sys.stderr, flush=True)


def _announce(host: Host, *, links: bool, as_json: bool) -> None:
    invitation, *others = host.invitations()
    private = host.links(invitation) if links else {}
    organiser, state = private.pop(Organiser(), None), host.service.session.state
    players = {described(state, seat).name: link for seat, link in private.items()}
    if as_json:
        print(json.dumps({"join": invitation.url, "players": players, "organiser": organiser}))
    else:
        if sys.stdout.isatty():
            invitation.code.terminal(compact=True)
        print(f"Phones join at {invitation.url}")
        for other in others:
            print(f"  or, on {other.card}, at {other.url}")
        for name, link in (*players.items(), *[("The organiser", organiser)] * links):
            print(f"{name}: {link}")
        print("Press Ctrl+C to stop.")
    sys.stdout.flush()


def serve(
    path: Path, picture: Picture, address: str, port: int | None, *, links: bool, as_json: bool
) -> None:
    """Until it is interrupted. A move that is being saved just then is finished first."""
    go_on = SimpleQueue[bool]()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: go_on.put(False))

    def wake() -> None:
        go_on.put(True)

    with (
        unattended(path, _warn) as service,
        closing(Host(service, picture, wake, address=address, port=port, unsaved=_warn)) as host,
    ):
        _announce(host, links=links, as_json=as_json)
        host.prepare()
        while True:
            with suppress(Empty):
                if not go_on.get(timeout=_LONGEST_WAIT):
                    return
                host.work()
