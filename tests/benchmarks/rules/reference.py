"""A search of the rules reference, as its words are typed."""

from app.engine.exchange.reference.compiled import reference
from tests.benchmarks.clock import now

SAVED_FRAMES = 1


def figures() -> dict[str, list[float]]:
    book, times = reference(), []
    for words in ("parry", "fear of fire", "mighty blow"):
        for typed in range(1, len(words) + 1):
            began = now()
            book.search(words[:typed])
            times.append(now() - began)
    return {"A rules search": times}
