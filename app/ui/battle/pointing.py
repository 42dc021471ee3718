"""Moving between models with the arrow keys, as they lie on the board."""

from PySide6.QtCore import QPoint, Qt

from app.ui.battle.board import Board

ARROWS = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right


def neighbour(board: Board, start: str, arrow: Qt.Key) -> str:
    """Up and down run through every model in turn; left and right jump to the next column."""
    rows = board.rows
    ids = [row.state.model.id for row in rows]
    if start not in ids:
        return ids[0] if ids else ""
    index = ids.index(start)
    if arrow in (Qt.Key.Key_Up, Qt.Key.Key_Down):
        return ids[(index + (1 if arrow == Qt.Key.Key_Down else -1)) % len(ids)]
    sign = 1 if arrow == Qt.Key.Key_Right else -1
    places = [row.mapTo(board, QPoint(0, row.height() // 2)) for row in rows]
    steps = [(place - places[index], id_) for place, id_ in zip(places, ids, strict=True)]
    ahead = [
        (step.x() * sign + 8 * abs(step.y()), id_) for step, id_ in steps if step.x() * sign > 0
    ]
    return min(ahead)[1] if ahead else start
