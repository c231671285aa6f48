"""Turns a Tiled map or an LDtk project into one C header for aabb2d.h, and prints what it took and what it left."""

import argparse
import io
import sys
from functools import partial
from pathlib import Path

from build import Builder
from document import Files, as_number
from drawing import Level
from ldtk import read_project
from output import write_all
from refusal import Refusal, quoted
from report import report
from roles import Chooser, Role, Rule
from tiled import read_map
from write_c import header, prefix_for
from write_svg import picture

ROLE_OPTIONS = (("--solid", Role.SOLID, "make it solid"), ("--one-way", Role.ONE_WAY, "make it block only from above"),
                ("--trigger", Role.TRIGGER, "make it a trigger"), ("--ignore", Role.NONE, "leave it out"))


def distance(text: str) -> float:
    number = as_number(text)
    if number is None or number < 0:
        raise ValueError(text)
    return number


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="importer", description=__doc__)
    parser.add_argument("map", type=Path, help="a .tmx, .tmj, .json or .ldtk file")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="the header; MAP.h by default")
    parser.add_argument("--svg", type=Path, metavar="FILE", help="draw the colliders, and write no header without -o")
    parser.add_argument("--name", help="what the header's names begin with; by default its file's name")
    parser.add_argument("--level", action="append", default=[], metavar="NAME", help="only this level or world of LDtk")
    parser.add_argument("--snap", type=distance, default=0, metavar="PIXELS",
                        help="move corners that are this near to a side of their tile onto it")
    group = parser.add_argument_group(
        "what collides", "NAME is a layer, a group, an object, a class, or an IntGrid's value. It may have * and ?, "
        "and its case does not matter. Repeat these as needed: for one name, the last wins.")
    for option, role, meaning in ROLE_OPTIONS:
        group.add_argument(option, dest="rules", action="append", default=[], type=partial(Rule, option, role=role),
                           metavar="NAME", help=meaning)
    group.add_argument("--no-guessing", action="store_true", help="take only what options and properties ask for")
    group.add_argument("--no-filling", action="store_true", help="leave out every tile that has no collision shapes")
    arguments = parser.parse_args()
    if arguments.output is None and arguments.svg is None:
        arguments.output = Path(f"{arguments.map.stem}.h")
    if arguments.output == arguments.svg:
        parser.error("-o and --svg name the same file")
    return arguments


def read_levels(path: Path, files: Files) -> list[Level]:
    root = files.load(path)
    kind = root.fields.get("type")
    if root.has("defs"):
        return read_project(root, files)
    if kind == "map" or (kind is None and root.has("layers")):
        return [read_map(root, files)]
    if kind in ("tileset", "template"):
        raise Refusal(root.place, f"this is a {kind}: import a map that uses it")
    if root.has("layerInstances"):
        raise Refusal(root.place, "this is one level of an LDtk project: import the .ldtk file, with --level")
    if kind == "world":
        raise Refusal(root.place, "this is a Tiled world: import each of its maps")
    raise Refusal(root.place, "this is neither a Tiled map nor an LDtk project")


def pick_levels(levels: list[Level], names: list[str], path: Path) -> list[Level]:
    for name in names:
        if not any(name in (level.name, level.world) for level in levels):
            known = ", ".join(quoted(level.name) for level in levels[:20])
            raise Refusal(str(path), f"no level or world is named {quoted(name)}. Its levels include {known}")
    return [level for level in levels if not names or level.name in names or level.world in names]


def run(arguments: argparse.Namespace) -> None:
    files = Files()
    levels = pick_levels(read_levels(arguments.map, files), arguments.level, arguments.map)
    chooser = Chooser(arguments.rules, guesses=not arguments.no_guessing)
    builder = Builder(chooser, arguments.snap, fills=not arguments.no_filling)
    stages = builder.stages(levels)
    for rule in chooser.rules:
        if rule not in chooser.used_rules:
            known = ", ".join(map(quoted, list(builder.tally)[:20]))
            raise Refusal(str(arguments.map), f"{rule.option} {quoted(rule.pattern)} names nothing that can collide. "
                                              f"Its layers include {known}")
    texts = {}
    if arguments.output:
        texts[arguments.output] = header(stages, prefix_for(arguments.name or arguments.output.stem))
    if arguments.svg:
        texts[arguments.svg] = picture(stages)
    write_all(texts, files.roots)
    print(report(builder, stages))
    print("Wrote", " and ".join(map(str, texts)))


def main() -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        run(parse_arguments())
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
