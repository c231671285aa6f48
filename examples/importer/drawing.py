"""What was drawn, in terms that suit either editor. Nothing here says yet what is solid."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from document import Node
from geometry import Box, Figure, Transform, Vec
from refusal import Refusal, quoted

Properties = dict[str, str]


@dataclass(frozen=True, eq=False)
class Label:
    """What the editor says of one layer, object, tile or shape. Lists of labels go from the inner to the outer."""

    place: str
    names: tuple[str, ...]
    properties: Properties = field(default_factory=dict)
    is_in_tileset: bool = False
    aliases: tuple[str, ...] = ()  # which options may use, but which suggest nothing


@dataclass(frozen=True)
class Piece:
    """A tile or an object."""

    labels: Sequence[Label]
    body: Figure | None  # an object's own figure, or the room that a tile fills
    is_picture: bool = False  # then it may be mere scenery
    drawn: Sequence[tuple[Figure, Label]] = ()  # collision shapes, on the picture
    picture_size: Vec = Vec()
    transform: Transform = Transform()  # from the picture to where `body` is


@dataclass(frozen=True)
class Tile:
    id: int
    type: str
    properties: Properties
    piece: Piece  # from the corner of its cell


@dataclass(frozen=True)
class Entity:
    id: str
    name: str
    type: str
    properties: Properties
    piece: Piece  # in the world
    position: Vec
    degrees: float = 0
    gid: int = 0
    path: Sequence[Vec] = ()


class Chunk(NamedTuple):
    """A rectangle of a layer's cells. A value of 0 is empty."""

    column: int
    row: int
    columns: int
    values: "array[int]"


def in_place(column: int, row: int) -> tuple[int, int, bool]:
    return column, row, False


@dataclass(frozen=True)
class Grid:
    """The rectangular grid that holds a layer. Diamonds and hexagons fit one when every other tile is shifted."""

    cell_size: Vec
    origin: Vec = Vec()
    shift: Vec = Vec()
    locate: Callable[[int, int], tuple[int, int, bool]] = in_place  # a cell's column and row here, and if it is shifted
    keeps_numbers: bool = True  # `locate` changes no column or row

    @property
    def is_orthogonal(self) -> bool:
        return self.shift == Vec()


@dataclass(frozen=True)
class Layer:
    name: str
    labels: Sequence[Label]
    has_parallax: bool


@dataclass(frozen=True)
class TileLayer(Layer):
    grid: Grid
    chunks: Sequence[Chunk]
    tile: Callable[[int], Tile | None]  # asked only if the layer matters; None if the value is no tile


@dataclass(frozen=True)
class ObjectLayer(Layer):
    entities: Sequence[Entity]


@dataclass(frozen=True)
class Level:
    name: str
    place: str
    bounds: Box | None  # None if it has no edges
    tile_size: Vec
    properties: Properties
    layers: Sequence[Layer]  # a plain Layer is only a picture
    world: str = ""
    depth: int = 0


def cell_values(node: Node, items: Sequence[object], count: int, columns: int) -> "array[int]":
    """Checks a list of `count` whole numbers, or of their texts."""
    if len(items) != count:
        raise Refusal(node.place, f"it has {len(items):,} cells, but its size calls for {count:,}")
    values = array("I")
    try:
        values.extend(int(item) if isinstance(item, str) or type(item) is int else -1 for item in items)
    except (ValueError, OverflowError):
        row, column = divmod(len(values), columns)
        cause = f"the cell in column {column} of row {row} is {quoted(items[len(values)])}, which is no tile's number"
        raise Refusal(node.place, cause) from None
    return values
