"""Points, affine transforms, and the figures that an editor draws. y grows downward."""

import math
from collections.abc import Iterable
from typing import NamedTuple


class Vec(NamedTuple):
    x: float = 0
    y: float = 0


class Box(NamedTuple):
    min: Vec
    max: Vec


def box_around(points: Iterable[Vec], margin: float = 0) -> Box:
    xs, ys = zip(*points)
    return Box(Vec(min(xs) - margin, min(ys) - margin), Vec(max(xs) + margin, max(ys) + margin))


class Transform(NamedTuple):
    """Where the unit vectors and the origin go."""

    x_axis: Vec = Vec(1, 0)
    y_axis: Vec = Vec(0, 1)
    origin: Vec = Vec()

    def direction(self, v: Vec) -> Vec:
        return Vec(self.x_axis.x * v.x + self.y_axis.x * v.y, self.x_axis.y * v.x + self.y_axis.y * v.y)

    def point(self, p: Vec) -> Vec:
        turned = self.direction(p)
        return Vec(turned.x + self.origin.x, turned.y + self.origin.y)

    def then(self, *others: "Transform") -> "Transform":
        whole = self
        for other in others:
            whole = Transform(other.direction(whole.x_axis), other.direction(whole.y_axis), other.point(whole.origin))
        return whole

    @property
    def stretch(self) -> float:
        """The length of the longer axis."""
        return max(math.hypot(*self.x_axis), math.hypot(*self.y_axis))

    @property
    def keeps_circles(self) -> bool:
        (a, b), (c, d) = self.x_axis, self.y_axis
        return min(math.hypot(a - d, b + c), math.hypot(a + d, b - c)) <= self.stretch * 1e-6


def translation(x: float, y: float) -> Transform:
    return Transform(origin=Vec(x, y))


def scaling(x: float, y: float) -> Transform:
    return Transform(Vec(x, 0), Vec(0, y))


def rotation(degrees: float) -> Transform:
    """Clockwise on the screen."""
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return Transform(Vec(cosine, sine), Vec(-sine, cosine))


class Figure(NamedTuple):
    """A polygon or an open line; or, with a radius, a circle about one point or a capsule about two. The transform is
    kept apart because it may squash a round figure."""

    points: tuple[Vec, ...]
    is_closed: bool = True
    radius: float = 0
    transform: Transform = Transform()

    def moved(self, *transforms: Transform) -> "Figure":
        return self._replace(transform=self.transform.then(*transforms))

    def corners(self) -> list[Vec]:
        """Its points in place. Chords stand in for a curve, within a quarter of a pixel up to a radius of 3,000."""
        if self.radius == 0:
            return [self.transform.point(point) for point in self.points]
        chords = math.pi * math.sqrt(2 * self.radius * self.transform.stretch)
        half_count = 2 * min(64, max(2, math.ceil(chords / 4)))
        first, last = self.points[0], self.points[-1]
        heading = math.atan2(last.y - first.y, last.x - first.x)
        corners = []
        for centre, start in (last, heading - math.pi / 2), (first, heading + math.pi / 2):
            for step in range(half_count + (first != last)):
                angle = start + math.pi * step / half_count
                corners.append(Vec(centre.x + self.radius * math.cos(angle), centre.y + self.radius * math.sin(angle)))
        return [self.transform.point(corner) for corner in corners]


def rectangle(width: float, height: float) -> Figure:
    return Figure((Vec(0, 0), Vec(width, 0), Vec(width, height), Vec(0, height)))


def ellipse(width: float, height: float) -> Figure:
    return Figure((Vec(1, 1),), radius=1, transform=scaling(width / 2, height / 2))


def capsule(width: float, height: float) -> Figure:
    radius = min(width, height) / 2
    return Figure((Vec(radius, radius), Vec(width - radius, height - radius)), radius=radius)
