"""Packs a layer's cells into rectangular arrays: one, unless they are scattered far apart."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from drawing import Chunk, Grid
from refusal import MAX_SIDE

BLOCK = 16  # cells are gathered in squares of this side
MOST_WASTE = 4  # an array spans at most this many blocks for each one in use
SMALL_SPAN = 64  # unless it spans no more than this many

Key = tuple[int, int]


class Patch(NamedTuple):
    column: int
    row: int
    columns: int
    rows: int
    cells: "array[int]"


def gather(chunks: Sequence[Chunk], grid: Grid, values: Mapping[tuple[int, bool], int]) -> dict[Key, "array[int]"]:
    blocks: dict[Key, array[int]] = {}
    taken = {source for source, _ in values}
    for chunk in chunks:
        for index, source in enumerate(chunk.values):
            if source in taken:
                y, x = divmod(index, chunk.columns)
                column, row, is_shifted = grid.locate(chunk.column + x, chunk.row + y)
                key = column // BLOCK, row // BLOCK
                if key not in blocks:
                    blocks[key] = array("I", [0]) * BLOCK**2
                blocks[key][row % BLOCK * BLOCK + column % BLOCK] = values[source, is_shifted]
    return blocks


def span(keys: Sequence[Key]) -> tuple[Key, Key]:
    """The first block, and how many there are each way."""
    xs, ys = zip(*keys)
    return (min(xs), min(ys)), (max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def clusters(keys: list[Key]) -> Iterator[list[Key]]:
    """Halves the longer side, as a k-d tree does, until each part is full enough."""
    first, size = span(keys)
    if size[0] * size[1] <= max(SMALL_SPAN, MOST_WASTE * len(keys)) and max(size) * BLOCK <= MAX_SIDE:
        yield keys
        return
    axis = int(size[1] > size[0])
    middle = first[axis] + size[axis] // 2
    yield from clusters([key for key in keys if key[axis] < middle])
    yield from clusters([key for key in keys if key[axis] >= middle])


def assemble(blocks: Mapping[Key, "array[int]"], keys: Sequence[Key], corner: Key, size: Key) -> Patch:
    """The blocks start within this rectangle of cells, and have nothing beyond it."""
    columns, rows = size
    cells = array("I", [0]) * (columns * rows)
    for key in keys:
        left, top = key[0] * BLOCK - corner[0], key[1] * BLOCK - corner[1]
        width = min(BLOCK, columns - left)
        for y in range(min(BLOCK, rows - top)):
            start = (top + y) * columns + left
            cells[start:start + width] = blocks[key][y * BLOCK:y * BLOCK + width]
    return Patch(*corner, columns, rows, cells)


def pack(chunks: Sequence[Chunk], grid: Grid, values: Mapping[tuple[int, bool], int]) -> list[Patch]:
    """`values` gives the new value for each one that is kept, unshifted and shifted."""
    blocks = gather(chunks, grid, values)
    if not blocks:
        return []
    if grid.keeps_numbers and len(chunks) == 1 and chunks[0].column == chunks[0].row == 0:
        columns = chunks[0].columns
        return [assemble(blocks, list(blocks), (0, 0), (columns, len(chunks[0].values) // columns))]
    patches = []
    for keys in clusters(list(blocks)):
        (x, y), (across, down) = span(keys)
        patches.append(assemble(blocks, keys, (x * BLOCK, y * BLOCK), (across * BLOCK, down * BLOCK)))
    return patches
