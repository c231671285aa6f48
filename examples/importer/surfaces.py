"""What a collider has besides its shape, from its role and its properties."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from document import as_number
from drawing import Label
from geometry import Transform, Vec
from refusal import MAX_COORDINATE
from roles import Chooser, Role, Verdict, settings_of


class Surface(NamedTuple):
    one_way: Vec
    is_trigger: bool
    layer: int
    friction: float
    bounce: float
    conveyor: Vec
    kick: float

    @property
    def needs_extra(self) -> bool:
        return any((*self.one_way, self.friction, self.bounce, *self.conveyor, self.kick))


def is_set(chooser: Chooser, labels: Sequence[Label], name: str) -> bool:
    """The innermost label that has this switch decides."""
    return next((truth for label in labels if (truth := chooser.truth(label, name)) is not None), False)


def surface_of(chooser: Chooser, verdict: Verdict, labels: Sequence[Label], tile_transform: Transform) -> Surface:
    """A direction that a tileset gives is turned with the tile. Any other is the world's."""

    def number(name: str, least: float, most: float, is_whole: bool = False) -> tuple[float, bool]:
        for label in labels:
            if name in settings_of(label):
                value = as_number(settings_of(label)[name])
                if value is not None and least <= value <= most and (value.is_integer() or not is_whole):
                    return value, label.is_in_tileset
                chooser.pass_over(label, name, f"a {'whole ' * is_whole}number from {least:,.0f} to {most:,.0f}")
        return 0, False

    def along(direction: Vec, length: float, turns: bool) -> Vec:
        x, y = tile_transform.direction(direction) if turns else direction
        scale = length / (math.hypot(x, y) or 1)
        return Vec(round(x * scale, 6), round(y * scale, 6))

    return Surface(along(verdict.open_side, verdict.role is Role.ONE_WAY, verdict.turns_with_tile),
                   verdict.role is Role.TRIGGER,
                   int(number("collisionlayer", 1, 0xFFFFFFFF, is_whole=True)[0]),
                   number("friction", 0, MAX_COORDINATE)[0],
                   number("bounce", 0, 1)[0] or number("restitution", 0, 1)[0],
                   along(Vec(1, 0), *number("conveyor", -MAX_COORDINATE, MAX_COORDINATE)),
                   number("kick", 0, MAX_COORDINATE)[0])
