"""Turns a figure into the shapes that the library takes."""

import struct
from enum import Enum
from typing import NamedTuple

from geometry import Box, Figure, Vec, box_around
from refusal import MAX_COORDINATE, MAX_OUTLINE_POINTS, Refusal

MAX_POLYGON_POINTS = 8
STEPS_IN_A_PIXEL = 256


class Kind(Enum):
    """The AABB2D_TILE_ of the same name."""

    FULL = "fills its cell"
    POLYGON = "convex, or round"
    OUTLINE = "closed"
    LINE = "open"


class Shape(NamedTuple):
    kind: Kind
    points: tuple[Vec, ...]
    radius: float = 0

    @property
    def bounds(self) -> Box:
        return box_around(self.points, self.radius)


def single(value: float) -> float:
    """The nearest C float."""
    return float(struct.unpack("f", struct.pack("f", value))[0])


def rounded(point: Vec) -> Vec:
    """To a float, and to a fine grid. There the tests below are exact, and so is the library's sum of a cell's corner
    and a point, so that edges which meet in the editor meet in the game."""
    return Vec(single(round(point.x * STEPS_IN_A_PIXEL) / STEPS_IN_A_PIXEL),
               single(round(point.y * STEPS_IN_A_PIXEL) / STEPS_IN_A_PIXEL))


def check_range(points: list[Vec], place: str) -> None:
    if not all(abs(part) <= MAX_COORDINATE for point in points for part in point):
        raise Refusal(place, f"it reaches farther than the limit of {MAX_COORDINATE:,.0f} from the origin")


def side(a: Vec, b: Vec, c: Vec) -> int:
    """1 if the path turns from +x toward +y at b, -1 if the other way, and 0 if the points are in line."""
    turn = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
    return (turn > 0) - (turn < 0)


def is_between(a: Vec, point: Vec, b: Vec) -> bool:
    return side(a, point, b) == 0 and min(a, b) <= point <= max(a, b)


def simplified(points: list[Vec], is_closed: bool) -> list[Vec]:
    """Without points that repeat, or that lie on the way from one neighbour to the other."""
    kept: list[Vec] = []
    for point in points:
        if len(kept) >= 2 and is_between(kept[-2], kept[-1], point):
            kept.pop()
        if not kept or kept[-1] != point:
            kept.append(point)
    while is_closed and len(kept) > 2 and is_between(kept[-2], kept[-1], kept[0]):
        kept.pop()
    if is_closed and len(kept) > 2 and is_between(kept[-1], kept[0], kept[1]):
        del kept[0]
    return kept


def side_of_corner(a: Vec, b: Vec, c: Vec, point: Vec) -> int:
    """As `side`, for a path that bends at b."""
    sides = side(a, b, point), side(b, c, point)
    return min(sides) if side(a, b, c) > 0 else max(sides)


def find_crossing(points: list[Vec], is_closed: bool) -> Vec | None:
    """A corner at or before a place where the path passes through itself. Touching is not crossing."""
    count = len(points)

    def at(i: int) -> Vec:
        return points[i % count if is_closed else min(i, count - 1)]

    def crosses_at_end(i: int, k: int) -> bool:
        end, a, b = at(i + 1), at(k), at(k + 1)
        if end == a or not is_between(a, end, b):
            return False
        c = at(k + 2) if end == b else b
        return c not in (a, end) and side_of_corner(a, end, c, at(i)) * side_of_corner(a, end, c, at(i + 2)) < 0

    # Sweep and prune, from left to right.
    boxes = [box_around((at(i), at(i + 1))) for i in range(count - (not is_closed))]
    active: list[int] = []
    for i in sorted(range(len(boxes)), key=lambda edge: boxes[edge].min.x):
        (left, top), (_, bottom) = boxes[i]
        active = [k for k in active if boxes[k].max.x >= left]
        for k in active:
            if boxes[k].max.y < top or boxes[k].min.y > bottom or abs(i - k) == 1:
                continue
            a, b, c, d = at(i), at(i + 1), at(k), at(k + 1)
            crosses_within = side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
            if crosses_within or crosses_at_end(i, k) or crosses_at_end(k, i):
                return a
        active.append(i)
    return None


def lines_along(points: list[Vec]) -> list[Shape]:
    """A line is cut in two for as long as it is too long, or crosses itself, as a runner's loop does."""
    if len(points) <= MAX_OUTLINE_POINTS and find_crossing(points, False) is None:
        return [Shape(Kind.LINE if len(points) > 2 else Kind.POLYGON, tuple(points))]
    middle = len(points) // 2
    return lines_along(points[:middle + 1]) + lines_along(points[middle:])


def shapes_of(figure: Figure, is_hollow: bool, place: str) -> list[Shape]:
    """None for a figure of no size."""
    corners = figure.corners()
    check_range(corners, place)
    if figure.radius > 0 and figure.transform.keeps_circles and not is_hollow:
        core = dict.fromkeys(rounded(figure.transform.point(point)) for point in figure.points)
        return [Shape(Kind.POLYGON, tuple(core), single(figure.radius * figure.transform.stretch))]

    points = simplified([rounded(corner) for corner in corners], figure.is_closed)
    if len(points) < 2:
        return []
    if not figure.is_closed or len(points) == 2:
        return lines_along(points)
    if is_hollow:
        return lines_along(points + points[:1])
    if len(points) > MAX_OUTLINE_POINTS:
        raise Refusal(place, f"the polygon has {len(points):,} corners, and the limit is {MAX_OUTLINE_POINTS:,}")
    if crossing := find_crossing(points, True):
        raise Refusal(place, f"the polygon crosses itself, on the edge from ({crossing.x:g}, {crossing.y:g})")
    turns = {side(points[i - 2], points[i - 1], points[i]) for i in range(len(points))}
    is_simple = turns in ({1}, {-1}) and len(set(points)) == len(points) <= MAX_POLYGON_POINTS
    return [Shape(Kind.POLYGON if is_simple else Kind.OUTLINE, tuple(points))]
