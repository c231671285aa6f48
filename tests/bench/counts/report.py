"""Counts the jobs' instructions under callgrind, for two builds of main.cpp, and prints the tables.

Fails if a job of the current build does not run, or grows too fast.
"""

import argparse
import hashlib
import json
import platform
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

MOST_GROWTH = 20  # for ten times the job


class Row(NamedTuple):
    name: str
    kind: str
    base_name: str
    base: float  # instructions for one unit
    changed: float
    base_figure: float
    figure: float

    @property
    def ratio(self) -> float:
        return self.changed / self.base

    @property
    def verdict(self) -> str:
        if self.kind == "setting" or self.ratio <= MOST_GROWTH:
            return "met"
        return "FAILED"


def instructions(dump: Path) -> int:
    total = re.search(r"^(?:summary|totals): ([1-9]\d*)", dump.read_text(), re.MULTILINE)
    if not total:
        sys.exit("callgrind counted nothing: the program needs its symbols")
    return int(total[1])


def measure(program: str, choice: str) -> list[Row]:
    """Runs one build, and returns its rows."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["valgrind", "-q", "--tool=callgrind", "--toggle-collect=counted_frame", "--dump-after=end_of_job"]
        command += [f"--callgrind-out-file={folder}/dump", program, choice]
        run = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        if run.returncode != 0:
            sys.exit(f"{program} failed")
        counts: dict[str, float] = {}
        figures: dict[str, float] = {}
        rows: list[Row] = []
        for line in run.stdout.splitlines():
            what, name, *fields = line.split("\t")
            if what == "job":
                counts[name] = instructions(Path(folder, f"dump.{len(counts) + 1}")) / float(fields[0])
                figures[name] = float(fields[1])
            else:
                kind, base, job = fields
                rows.append(Row(name, kind, base, counts[base], counts[job], figures[base], figures[job]))
        return rows


def measure_once(program: str, choice: str) -> list[Row]:
    """The same, but remembered beside the program: counts repeat exactly, and the released build seldom changes."""
    digest = hashlib.sha256(Path(program).read_bytes() + choice.encode()).hexdigest()
    cache = Path(f"{program}-{digest[:16]}.json")
    if not cache.exists():
        cache.write_text(json.dumps(measure(program, choice)))
    return [Row(*fields) for fields in json.loads(cache.read_text())]


def table(heading: list[str], alignment: str, lines: list[list[str]]) -> str:
    """Markdown, padded so that it reads in a terminal too. `alignment` has a < or a > for each column."""
    if not lines:
        return ""
    widths = [max(map(len, column)) for column in zip(heading, *lines)]
    rule = ["-" * (width - 1) + (":" if side == ">" else "-") for side, width in zip(alignment, widths)]
    text = ""
    for line in [heading, rule, *lines]:
        cells = [f"{cell:{side}{width}}" for cell, side, width in zip(line, alignment, widths)]
        text += "| " + " | ".join(cells) + " |\n"
    return text + "\n"


def settings_table(pairs: list[tuple[Row, Row]]) -> str:
    heading = ["Setting", "Baseline", "Without", "With", "Ratio", "Released: without", "With", "Ratio", "Figures"]
    lines = []
    for now, released in pairs:
        if now.kind != "setting":
            continue
        line = [now.name, now.base_name]
        for row in (now, released):
            line += [f"{row.base:,.0f}", f"{row.changed:,.0f}", f"{row.ratio:.2f}"]
        lines.append(line + [f"{now.base_figure:.2f}, {now.figure:.2f}, {released.figure:.2f}"])
    return table(heading, "<<>>>>>><", lines)


def growth_table(pairs: list[tuple[Row, Row]]) -> str:
    heading = ["Job", "Small", "Large", "Ratio", "Released: large", "Ratio", f"At most {MOST_GROWTH}"]
    lines = [
        [now.name, f"{now.base:,.0f}", f"{now.changed:,.0f}", f"{now.ratio:.1f}"]
        + [f"{released.changed:,.0f}", f"{released.ratio:.1f}", now.verdict]
        for now, released in pairs
        if now.kind != "setting"
    ]
    return table(heading, "<>>>>><", lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("current", help="the program built with the header to be measured")
    parser.add_argument("released", help="the program built with the released header")
    parser.add_argument("--rows", default="", help="only rows whose names match, as for the benchmark")
    parser.add_argument("--list", action="store_true", help="name the rows and run nothing")
    parser.add_argument("--compiler", default="an unnamed compiler", help="what built the programs")
    parser.add_argument("--out", type=Path, required=True, help="the folder for counts.md")
    arguments = parser.parse_args()
    if arguments.list:
        return subprocess.run([arguments.current, "--list"]).returncode

    with ThreadPoolExecutor() as pool:
        released = pool.submit(measure_once, arguments.released, arguments.rows)
        now = measure(arguments.current, arguments.rows)
    pairs = list(zip(now, released.result()))
    text = f"\nCounted on {platform.machine()} with {arguments.compiler}.\n\n"
    text += settings_table(pairs) + growth_table(pairs)
    failures = sum(row.verdict == "FAILED" for row in now)
    # Only a complete and right run writes the file that can be published.
    path = arguments.out / ("partial-counts.md" if arguments.rows or failures else "counts.md")
    path.write_text(text)
    print(f"{text}{len(now)} rows, {failures} failed. Wrote {path}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
