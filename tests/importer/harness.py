"""Runs the importer as a user does, and asks the world that its header makes. importer.mk sets the environment."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import NotRequired, TypedDict, cast

IMPORTER = Path(__file__).resolve().parents[2] / "examples" / "importer"
COMPILERS = ("gcc -x c -std=c99", "clang -x c -std=c99", "g++ -x c++ -std=c++11", "clang++ -x c++ -std=c++11")
STRICT = "-O2 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror"
GLUE = """#include "map.h"
const imported_level *const linked_levels = map_levels;
const int linked_level_count = MAP_LEVELS, linked_colliders = MAP_COLLIDERS, linked_shapes = MAP_SHAPES,
          linked_extras = MAP_EXTRAS;
bool linked_add(aabb2d_world *world) { return map_add(world); }
"""

Point = tuple[float, float]


class Property(TypedDict):
    name: str
    text: str
    number: float


class Item(TypedDict):
    """An entity, or a cell."""

    layer: str
    type: str
    properties: list[Property]
    name: NotRequired[str]
    id: NotRequired[str]
    bounds: NotRequired[list[float]]
    position: NotRequired[list[float]]
    angle: NotRequired[float]
    gid: NotRequired[int]
    path: NotRequired[list[float]]
    cell: NotRequired[list[int]]
    tile: NotRequired[int]


class Tilemap(TypedDict):
    cells: int
    bits: int
    merges: int


class Level(TypedDict):
    name: str
    world: str
    spawn: str
    bounds: list[float]
    entities: list[Item]
    tilemaps: list[Tilemap]
    properties: list[Property]


class Description(TypedDict):
    used: list[int]
    asked: list[int]
    levels: list[Level]


class Contents(TypedDict):
    solids: int
    items: list[Item]


class Hit(TypedDict):
    point: list[float]
    friction: float
    bounce: float
    conveyor: list[float]
    kick: float


def run(*command: object, cwd: Path | None = None) -> str:
    """The output of a command that must succeed."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, cwd=cwd)
    if done.returncode != 0:
        raise AssertionError(f"{command[0]} failed: {done.stderr}")
    return done.stdout


def texts_of(owner: Item | Level) -> dict[str, str]:
    return {each["name"]: each["text"] for each in owner["properties"]}


def as_utf8(fields: dict[str, object]) -> dict[str, object]:
    return {key: value.encode("latin-1").decode() if isinstance(value, str) else value for key, value in fields.items()}


def compile_strictly(source: str, folder: Path) -> None:
    """As C and as C++, with two compilers, and with no warning."""
    (folder / "user.c").write_text(source)
    for compiler in COMPILERS:
        run(*f"{compiler} {STRICT} -c".split(), "-I", os.environ["LIBRARY_DIR"], folder / "user.c", "-o", os.devnull)


class World:
    """A map, imported into a folder."""

    def __init__(self, path: Path, folder: Path, *options: str) -> None:
        self.report = run(sys.executable, "-B", IMPORTER, path, "-o", folder / "map.h", *options)
        self.header = (folder / "map.h").read_text()
        self.probe = folder / "probe"
        (folder / "glue.c").write_text(GLUE)
        run(*shlex.split(os.environ["PROBE_COMPILE"]), folder / "glue.c", *os.environ["PROBE_OBJECTS"].split(),
            "-o", self.probe)
        self.description = cast(Description, self.ask("describe"))
        self.levels = self.description["levels"]
        self.entities = [entity for level in self.levels for entity in level["entities"]]

    def ask(self, *question: object) -> object:
        return json.loads(run(self.probe, *question), object_hook=as_utf8)

    def contents(self, at: Point, ignore: int = 0) -> Contents:
        return cast(Contents, self.ask("point", *at, ignore))

    def ray(self, origin: Point, delta: Point) -> Hit | None:
        return cast(Hit | None, self.ask("ray", *origin, *delta))

    def picture(self, corner: Point, width: int, height: int, reach: float = 0.01) -> list[str]:
        return cast(list[str], self.ask("picture", *corner, width, height, reach))

    def roles(self, count: int, row: int = 0) -> str:
        """A letter for each of the first 16-pixel cells of a row: # solid, - one-way, t trigger, and . nothing."""
        letters = ""
        for column in range(count):
            x, y = 16 * column + 8, 16 * row + 8
            found = self.contents((x, y))
            if found["solids"]:
                letters += "#" if self.ray((x, y + 9), (0, -9)) else "-"
            else:
                letters += "t" if found["items"] else "."
        return letters


class ImporterTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, content: object) -> Path:
        """Text and bytes as they are, and anything else as JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, (str, bytes)) else json.dumps(content)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def load(self, content: object, *options: str) -> World:
        """The world lasts until the next."""
        world = World(self.write("level.map", content), self.folder, *options)
        for used, asked in zip(world.description["used"], world.description["asked"]):
            self.assertLessEqual(used, asked)
        return world

    def assert_refused(self, content: object, *expected: str, options: tuple[str, ...] = ()) -> None:
        """It exits with 1 and one line that has these texts, soon, and leaves the folder as it was."""
        self.write("level.map", content)
        self.write("map.h", "the last good header")
        before = sorted(self.folder.iterdir())
        done = subprocess.run([sys.executable, "-B", str(IMPORTER), "level.map", "-o", "map.h", *options],
                              capture_output=True, text=True, cwd=self.folder, timeout=20)
        self.assertEqual((1, "", 1), (done.returncode, done.stdout, done.stderr.count("\n")), done.stderr)
        for text in expected:
            self.assertIn(text, done.stderr)
        self.assertEqual(before, sorted(self.folder.iterdir()))
        self.assertEqual("the last good header", (self.folder / "map.h").read_text())
