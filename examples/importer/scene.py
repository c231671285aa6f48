"""What will be written: the colliders that were chosen, in the library's terms."""

from array import array
from dataclasses import dataclass, field
from typing import NamedTuple

from drawing import Entity, Level, Tile
from geometry import Box, Vec, box_around
from roles import spawn_rank
from shapes import Shape
from surfaces import Surface


class Part(NamedTuple):
    shape: Shape
    surface: Surface


class TableEntry(NamedTuple):
    tile: Tile
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Tilemap:
    name: str
    columns: int
    rows: int
    cell_size: Vec
    position: Vec
    cells: "array[int]"
    table: list[TableEntry]  # for the values from 1 on
    merges_contacts: bool


@dataclass(frozen=True)
class PlacedEntity:
    entity: Entity
    layer: str
    bounds: Box
    parts: list[Part]


@dataclass
class Stage:
    """A level's share."""

    level: Level
    bounds: Box = Box(Vec(), Vec())
    tilemaps: list[Tilemap] = field(default_factory=list)
    entities: list[PlacedEntity] = field(default_factory=list)
    spawn: PlacedEntity | None = None

    @property
    def plane(self) -> tuple[str, int]:
        """Levels of one world and depth lie side by side. Others may be in the same place."""
        return self.level.world, self.level.depth


def first_plane(stages: list[Stage]) -> list[Stage]:
    return [stage for stage in stages if stage.plane == stages[0].plane]


def extremes(stage: Stage) -> list[Vec]:
    """Points whose bounds hold the level's own, its colliders, and those of its entities that are not pictures."""
    points = list(stage.level.bounds or ())
    for placed in stage.entities:
        points += [corner for part in placed.parts for corner in part.shape.bounds]
        points += () if placed.entity.piece.is_picture else placed.bounds
    for tilemap in stage.tilemaps:
        (width, height), (left, top) = tilemap.cell_size, tilemap.position
        boxes = [box_around(corner for part in entry.parts for corner in part.shape.bounds) for entry in tilemap.table]
        for row in range(tilemap.rows):
            cells = tilemap.cells[row * tilemap.columns:(row + 1) * tilemap.columns]
            backward = cells[::-1]
            for value in set(cells) - {0}:
                low, high = boxes[value - 1]
                first, last = cells.index(value), tilemap.columns - 1 - backward.index(value)
                points.append(Vec(left + first * width + low.x, top + row * height + low.y))
                points.append(Vec(left + last * width + high.x, top + row * height + high.y))
    return points


def find_spawn(stage: Stage) -> PlacedEntity | None:
    def rank(placed: PlacedEntity) -> tuple[int, int]:
        names = placed.entity.name, placed.entity.type
        return spawn_rank(*names), spawn_rank(*names, placed.layer)

    free = (placed for placed in stage.entities
            if not placed.entity.path and all(part.surface.is_trigger for part in placed.parts))
    best = max(free, key=rank, default=None)
    return best if best and any(rank(best)) else None
