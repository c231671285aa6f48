"""Where Tiled draws a map's cells and objects, in each of its orientations."""

from dataclasses import dataclass

from document import Node
from drawing import Grid
from geometry import Box, Figure, Transform, Vec, rectangle
from refusal import MAX_SIDE


@dataclass(frozen=True)
class Layout:
    orientation: str
    grid: Grid
    tile_size: Vec  # of the box around a cell. A picture hangs from its bottom left
    cell: Figure
    bounds: Box
    projection: Transform = Transform()  # of objects


def isometric_projection(size: Vec, rows: int) -> Transform:
    """Objects are measured along the grid's axes, on both of which a cell is as long as it is high."""
    run = size.x / size.y / 2
    return Transform(Vec(run, 0.5), Vec(-run, 0.5), Vec(rows * size.x // 2, 0))


def hexagon(size: Vec, inset: Vec) -> Figure:
    """A box with its corners cut off. With both insets at half its size it is a diamond."""
    (width, height), (x, y) = size, inset
    return Figure((Vec(x, 0), Vec(width - x, 0), Vec(width, y), Vec(width, height - y),
                   Vec(width - x, height), Vec(x, height), Vec(0, height - y), Vec(0, y)))


def isometric(size: Vec, columns: int, rows: int) -> Layout:
    half = Vec(size.x / 2, size.y / 2)
    projection = isometric_projection(size, rows)
    grid = Grid(Vec(size.x, half.y), Vec(projection.origin.x - half.x, 0), Vec(half.x, 0),
                lambda x, y: ((x - y) // 2, x + y, (x - y) % 2 == 1), keeps_numbers=False)
    bounds = Box(Vec(), Vec((columns + rows) * half.x, (columns + rows) * half.y))
    return Layout("isometric", grid, size, hexagon(size, half), bounds, projection)


def staggered(root: Node, orientation: str, size: Vec, columns: int, rows: int) -> Layout:
    """Hexagons, and the diamonds of a staggered map, which are hexagons with a side of no length."""
    shifts_columns = root.choice("staggeraxis", ("x", "y"), "y") == "x"
    parity = ("even", "odd").index(root.choice("staggerindex", ("even", "odd"), "odd"))
    longest = int(size.x if shifts_columns else size.y)
    length = root.integer("hexsidelength", 0, most=longest) if orientation == "hexagonal" else 0
    sides = Vec(length, 0) if shifts_columns else Vec(0, length)
    inset = Vec((size.x - sides.x) // 2, (size.y - sides.y) // 2)  # Tiled keeps to whole pixels
    size = Vec(2 * inset.x + sides.x, 2 * inset.y + sides.y)
    if 0 in size:
        raise root.mismatch("tilewidth" if size.x == 0 else "tileheight", "at least 2")

    step = Vec(inset.x + sides.x, size.y) if shifts_columns else Vec(size.x, inset.y + sides.y)
    grid = Grid(step, shift=Vec(0, inset.y) if shifts_columns else Vec(inset.x, 0),
                locate=lambda x, y: (x, y, (x if shifts_columns else y) % 2 == parity))
    bounds = Box(Vec(), Vec(columns * step.x + inset.x, rows * step.y + inset.y))
    return Layout(orientation, grid, size, hexagon(size, inset), bounds)


def read_layout(root: Node) -> Layout:
    orientation = root.choice("orientation", ("orthogonal", "isometric", "staggered", "hexagonal"))
    size = Vec(root.integer("tilewidth", least=1), root.integer("tileheight", least=1))
    columns, rows = (root.integer(key, most=MAX_SIDE) for key in ("width", "height"))
    if orientation == "isometric":
        return isometric(size, columns, rows)
    if orientation != "orthogonal":
        return staggered(root, orientation, size, columns, rows)
    return Layout(orientation, Grid(size), size, rectangle(*size), Box(Vec(), Vec(columns * size.x, rows * size.y)))
