"""The little geometry that painting and pointing need, without the cost of importing shapely."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from app.engine.city.records import Line, Point


def sides(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    """Each side of a closed outline."""
    return pairwise([*outline, *outline[:1]])


def between(start: Point, end: Point, part: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def heading(start: Point, end: Point) -> Point:
    """One unit in the direction from `start` to `end`."""
    length = math.dist(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1, 0)


def stepped(start: Point, way: Point, along: float, across: float = 0) -> Point:
    """The point so far along a heading, and so far to its right as the map is seen."""
    return (
        start[0] + way[0] * along - way[1] * across,
        start[1] + way[1] * along + way[0] * across,
    )


def area(outline: Sequence[Point]) -> float:
    """Positive for an outline that runs clockwise as the map is seen."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in sides(outline)) / 2


def middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def nearest_on(point: Point, start: Point, end: Point) -> Point:
    """The point of a segment that is closest to `point`."""
    way = heading(start, end)
    along = (point[0] - start[0]) * way[0] + (point[1] - start[1]) * way[1]
    return stepped(start, way, min(max(along, 0), math.dist(start, end)))


def alongside(line: Sequence[Point], across: float) -> Line:
    """A gently curved line, moved sideways: a river's bank from its course."""
    last = len(line) - 1
    return tuple(
        stepped(point, heading(line[max(i - 1, 0)], line[min(i + 1, last)]), 0, across)
        for i, point in enumerate(line)
    )


def stations(line: Sequence[Point], every: float) -> Iterator[tuple[Point, Point]]:
    """Evenly spaced points along a line, each with the line's heading there."""
    ahead = every / 2
    for start, end in pairwise(line):
        way, length = heading(start, end), math.dist(start, end)
        while ahead <= length:
            yield stepped(start, way, ahead), way
            ahead += every
        ahead -= length


def cut(outline: Sequence[Point], through: Point, facing: Point) -> list[Point]:
    """The part of an outline on the `facing` side of a straight cut through a point."""
    kept: list[Point] = []
    for start, end in sides(outline):
        here = (start[0] - through[0]) * facing[0] + (start[1] - through[1]) * facing[1]
        there = (end[0] - through[0]) * facing[0] + (end[1] - through[1]) * facing[1]
        if here >= 0:
            kept.append(start)
        if here * there < 0:
            kept.append(between(start, end, here / (here - there)))
    return kept


def rounded(point: Sequence[float]) -> Point:
    """A tenth of a unit is finer than any screen shows, and keeps map files small."""
    return round(float(point[0]), 1), round(float(point[1]), 1)
