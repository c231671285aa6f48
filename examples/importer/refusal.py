"""How the importer gives up, and the limits beyond which it does."""

from collections import Counter
from enum import Enum

MAX_FILE_BYTES = 64 << 20
MAX_DEPTH = 64  # of groups in groups, and of values in a property
MAX_COORDINATE = 1e9

# These four are the library's.
MAX_SIDE = 1 << 20
MAX_OUTLINE_POINTS = 4096
MAX_TILE_SHAPES = 256
MAX_OVERHANG = 32


class Refusal(Exception):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")


def quoted(value: object) -> str:
    """A value from a map, fit for a message: short, and with nothing that a terminal would obey."""
    text = str(value)
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:80])
    return f'"{shown}{"..." if len(text) > 80 else ""}"'


class Limit(Enum):
    """What a whole import may hold."""

    CELLS = "cells", 1 << 24
    OBJECTS = "objects", 100_000
    POINTS = "points of shapes", 1_000_000
    PROPERTIES = "properties", 1_000_000


class Budget:
    """Counts things before they are made, since a small file can ask for very many."""

    def __init__(self) -> None:
        self.spent: Counter[Limit] = Counter()

    def spend(self, limit: Limit, amount: int, place: str) -> None:
        things, most = limit.value
        self.spent[limit] += amount
        if self.spent[limit] > most:
            raise Refusal(place, f"this makes {self.spent[limit]:,} {things} in all, and the limit is {most:,}")
