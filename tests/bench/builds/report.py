"""Times the compiler on two versions of the header, and main.cpp's frames at -O0 and -O2. Writes builds.md."""

import argparse
import resource
import shlex
import subprocess
from pathlib import Path

RUNS = 3


def compile_seconds(compiler: list[str], level: str, header_folder: str, output: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [*compiler, "-std=c99", level, "-I", header_folder, "-c", "examples/library.c", "-o", str(output)]
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def frame_seconds(linker: list[str], library: Path) -> dict[str, float]:
    program = library.with_suffix("").absolute()
    subprocess.run([*linker, str(library), "-o", str(program)], check=True)
    lines = subprocess.check_output([program], text=True).splitlines()
    return {name: float(seconds) for name, seconds in (line.split("\t") for line in lines)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("objects", nargs="+", help="main.cpp and the games, compiled")
    parser.add_argument("--cc", type=shlex.split, required=True)
    parser.add_argument("--cxx", type=shlex.split, required=True)
    parser.add_argument("--current", required=True, help="the folder of the header to be measured")
    parser.add_argument("--released", required=True, help="the folder of the released header")
    parser.add_argument("--out", type=Path, required=True, help="the folder for objects and builds.md")
    arguments = parser.parse_args()

    version = subprocess.check_output([*arguments.cc, "--version"], text=True).splitlines()[0]
    text = f"\nBuilt with {version}.\n\n| Compiling | This header | Released | Ratio |\n|---|--:|--:|--:|\n"
    frames: dict[str, dict[str, float]] = {}
    for level in ("-O0", "-O2"):
        library = arguments.out / f"builds/library{level}.o"
        builds = ((arguments.current, library), (arguments.released, arguments.out / "builds/released.o"))
        runs = [[compile_seconds(arguments.cc, level, *build) for build in builds] for _ in range(RUNS)]
        current, released = (min(run[i] for run in runs) for i in (0, 1))
        text += f"| `{level}` | {current:.1f} s | {released:.1f} s | {current / released:.2f} |\n"
        frames[level] = frame_seconds(arguments.cxx + arguments.objects, library)

    text += "\n| Frame, for one mover | `-O0` | `-O2` | Ratio |\n|---|--:|--:|--:|\n"
    for name, fast in frames["-O2"].items():
        slow = frames["-O0"][name]
        text += f"| {name} | {slow * 1e9:,.0f} ns | {fast * 1e9:,.0f} ns | {slow / fast:.1f} |\n"
    path = arguments.out / "builds.md"
    path.write_text(text + "\n")
    print(f"{text}\nWrote {path}")


if __name__ == "__main__":
    main()
