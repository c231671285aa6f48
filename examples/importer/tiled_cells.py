"""Decodes the cells of a Tiled layer."""

import base64
import sys
import zlib
from array import array

from document import Node
from drawing import Chunk, cell_values
from refusal import MAX_SIDE, Budget, Limit, Refusal

LEAST_CHUNK_CELLS = 256  # what a smaller chunk is counted as, since each has its costs


def unpacked(node: Node, text: str, compression: str, size: int) -> bytes:
    """Stops a byte past the size that is expected."""
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise Refusal(node.place, "its data is not valid base64") from None
    if not compression:
        return data
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # with either header
    try:
        data = stream.decompress(data, size + 1)
    except zlib.error as error:
        raise Refusal(node.place, f"its {compression} data is damaged: {error}") from None
    if len(data) <= size and not stream.eof:
        raise Refusal(node.place, f"its {compression} data is cut short")
    return data


def read_values(layer: Node, node: Node, count: int, columns: int) -> "array[int]":
    data = node.value("data")
    if isinstance(data, list):
        return cell_values(node, data, count, columns)
    if not isinstance(data, str):
        raise node.mismatch("data", "a list or text")
    if layer.choice("encoding", ("csv", "base64")) == "csv":
        return cell_values(node, data.strip().removesuffix(",").split(","), count, columns)

    compression = layer.choice("compression", ("", "zlib", "gzip", "zstd"), "")
    if compression == "zstd":
        raise Refusal(layer.place, "Zstandard cannot be read: in Map Properties, choose another Tile Layer Format")
    raw = unpacked(node, data, compression, 4 * count)
    if len(raw) != 4 * count:
        amount = "more" if len(raw) > 4 * count else "fewer"
        raise Refusal(node.place, f"its data has {amount} than the {count:,} cells that its size calls for")
    values = array("I", raw)
    if sys.byteorder == "big":
        values.byteswap()
    return values


def read_chunks(layer: Node, is_infinite: bool, budget: Budget) -> list[Chunk]:
    is_chunked = layer.has("chunks") or (is_infinite and not layer.fields.get("data"))
    chunks = []
    for node in layer.children("chunks") if is_chunked else [layer]:
        columns, rows = (node.integer(key, least=1, most=MAX_SIDE) for key in ("width", "height"))
        column, row = (node.integer(key, 0, least=-10**9) for key in ("x", "y"))
        budget.spend(Limit.CELLS, max(columns * rows, LEAST_CHUNK_CELLS), node.place)
        chunks.append(Chunk(column, row, columns, read_values(layer, node, columns * rows, columns)))
    return chunks
