"""Passing undo and redo on to the pack of house rules, which lies outside the campaign."""

from app.engine.content.rulings import PackEdit
from app.engine.errors import Refusal
from app.engine.session import Notice, Session


def keep_pack_in_step(session: Session) -> None:
    last = session.state

    def follow(notice: Notice) -> None:
        nonlocal last
        was, last = last, session.state
        if notice.events or not notice.about(PackEdit):
            return
        from app.engine.exchange.house_pack import replay

        edits = set(was.all(PackEdit)) ^ set(last.all(PackEdit))
        for edit in sorted(edits, key=lambda each: each.number, reverse=notice.undone):
            try:
                replay(edit, backwards=notice.undone)
            except Refusal as refusal:
                session.mark(f"The pack of house rules was left as it is. {refusal.reason}")

    session.listen(follow)
