"""The word at start-up that a pack is being left out."""

from app.engine.content.packs import installed
from app.ui.window import Window


def warn_of_bad_packs(window: Window) -> None:
    """Without packs this costs one look at their folder."""
    if not (installed().files or installed().faults):
        return
    from app.engine.exchange.packs import verdicts
    from app.ui.packs.sheet import open_packs

    if bad := [verdict for verdict in verdicts() if verdict.fault]:
        more = f" There are {len(bad)} such files." if len(bad) > 1 else ""
        text = f"The pack file {bad[0].path.name} is left out. {bad[0].fault}{more}"
        window.toast.say(text, ("Packs…", lambda: open_packs(window)))
