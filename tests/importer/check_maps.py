"""Imports each map that standard input names, compiles it as C and C++, and adds it to a world of just its needs."""

import sys
import tempfile
from pathlib import Path

from harness import World, compile_strictly


def main() -> int:
    paths = sys.stdin.read().splitlines()
    failures = 0
    for path in paths:
        with tempfile.TemporaryDirectory() as name:
            try:
                colliders = World(Path(path), Path(name)).description["used"][0]
                compile_strictly('#include "map.h"\n', Path(name))
                print(f"ok    {path}: {colliders} colliders")
            except AssertionError as error:
                failures += 1
                print(f"FAILED {path}: {error}")
    print(f"{len(paths)} maps, {failures} failed")
    return 1 if failures or not paths else 0


if __name__ == "__main__":
    sys.exit(main())
