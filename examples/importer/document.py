"""Reads a JSON or XML file as a tree whose values are checked as they are taken, and know their place."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from refusal import MAX_COORDINATE, MAX_DEPTH, MAX_FILE_BYTES, Refusal, quoted
from tmx import Element, parse_tmx

DECIMAL = re.compile(r"\s*[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?\s*", re.ASCII)
UNFIT_FOR_TEXT = re.compile("[\0\ud800-\udfff]")


def as_number(value: object) -> float | None:
    """A finite number, or the text of one."""
    if isinstance(value, bool) or not isinstance(value, (int, float, str)) or not DECIMAL.fullmatch(str(value)):
        return None
    number = float(str(value))
    return number if math.isfinite(number) else None


def as_pair(value: object) -> tuple[float, float] | None:
    """A list of two coordinates."""
    x, y = map(as_number, value) if isinstance(value, list) and len(value) == 2 else (None, None)
    return None if x is None or y is None or max(abs(x), abs(y)) > MAX_COORDINATE else (x, y)


class Node:
    """A JSON object or an XML element. A value with no default must be there, and null counts as absent."""

    def __init__(self, path: Path, fields: dict[str, object], trail: str = "") -> None:
        self.path = path
        self.fields = fields
        self.trail = trail

    @property
    def place(self) -> str:
        if isinstance(self.fields, Element):
            return f"{self.path}:{self.fields.line}"
        return f"{self.path}: {self.trail}" if self.trail else str(self.path)

    def has(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def value(self, key: str, default: object = None) -> object:
        if not self.has(key) and default is None:
            raise Refusal(self.place, f"{key} is missing")
        return self.fields[key] if self.has(key) else default

    def mismatch(self, key: str, expected: str) -> Refusal:
        return Refusal(self.place, f"{key} is {quoted(self.fields.get(key))}, but must be {expected}")

    def checked_text(self, text: str) -> str:
        if UNFIT_FOR_TEXT.search(text):
            raise Refusal(self.place, f"{quoted(text)} has a character that a C string cannot hold")
        return text

    def text(self, key: str, default: str | None = None) -> str:
        value = self.value(key, default)
        if not isinstance(value, str):
            raise self.mismatch(key, "text")
        return self.checked_text(value)

    def texts(self, key: str) -> list[str]:
        values = self.value(key, [])
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise self.mismatch(key, "a list of texts")
        return [self.checked_text(value) for value in values]

    def choice(self, key: str, choices: Sequence[str], default: str | None = None) -> str:
        value = self.text(key, default)
        if value not in choices:
            raise self.mismatch(key, "one of " + ", ".join(choice for choice in choices if choice))
        return value

    def flag(self, key: str) -> bool:
        value = self.value(key, False)
        if value not in (True, False, "0", "1"):
            raise self.mismatch(key, "true or false")
        return value in (True, "1")

    def number(self, key: str, default: float | None = None, least: float = -MAX_COORDINATE) -> float:
        number = as_number(self.value(key, default))
        if number is None or not least <= number <= MAX_COORDINATE:
            raise self.mismatch(key, f"a number from {least:,.0f} to {MAX_COORDINATE:,.0f}")
        return number

    def integer(self, key: str, default: int | None = None, least: int = 0, most: int = int(MAX_COORDINATE)) -> int:
        number = as_number(self.value(key, default))
        if number is None or not number.is_integer() or not least <= number <= most:
            raise self.mismatch(key, f"a whole number from {least:,} to {most:,}")
        return int(number)

    def pair(self, key: str) -> tuple[float, float]:
        pair = as_pair(self.value(key))
        if pair is None:
            raise self.mismatch(key, f"two numbers of at most {MAX_COORDINATE:,.0f}")
        return pair

    def child(self, key: str) -> "Node":
        """Empty if it is absent."""
        fields = self.value(key, {})
        if not isinstance(fields, dict):
            raise self.mismatch(key, "an object")
        return Node(self.path, fields, f"{self.trail}.{key}".lstrip("."))

    def children(self, key: str) -> list["Node"]:
        items = self.value(key, [])
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise self.mismatch(key, "a list of objects")
        return [Node(self.path, item, f"{self.trail}.{key}[{i}]".lstrip(".")) for i, item in enumerate(items)]

    def flattened(self, name: str, value: object, depth: int = 0) -> Iterator[tuple[str, str]]:
        """A property of this node as names and texts. What a list or an object holds is named `name.key`."""
        if depth > MAX_DEPTH:
            raise Refusal(self.place, f"a property is nested more than {MAX_DEPTH} deep")
        if isinstance(value, (dict, list)):
            for key, member in value.items() if isinstance(value, dict) else enumerate(value):
                yield from self.flattened(f"{name}.{key}", member, depth + 1)
        elif value is not None:
            yield self.checked_text(name), self.checked_text(value if isinstance(value, str) else json.dumps(value))


def read_bytes(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise OSError(0, "it is not a plain file")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise OSError(0, f"it is over the limit of {MAX_FILE_BYTES >> 20} MiB")
    if not (data := path.read_bytes()):
        raise OSError(0, "it is empty")
    return data


def parse_json(path: Path, data: bytes) -> dict[str, object]:
    try:
        fields = json.loads(data)
    except json.JSONDecodeError as error:
        raise Refusal(f"{path}:{error.lineno}:{error.colno}", f"this is not valid JSON: {error.msg}") from None
    except RecursionError:
        raise Refusal(str(path), "its JSON is nested too deeply") from None
    except ValueError as error:
        raise Refusal(str(path), f"this is not valid JSON: {error}") from None
    if not isinstance(fields, dict):
        raise Refusal(str(path), "its JSON is not an object")
    return fields


class Files:
    """The files of one import. Each is read once."""

    def __init__(self) -> None:
        self.roots: dict[Path, Node] = {}

    def load(self, path: Path) -> Node:
        try:
            return self._load(path)
        except OSError as error:
            raise Refusal(str(path), f"it cannot be read: {error.strerror}") from None

    def follow(self, node: Node, key: str) -> Node:
        """The file that a node names, from the folder of its own."""
        name = node.text(key)
        try:
            return self._load(node.path.parent / name)
        except OSError as error:
            raise Refusal(node.place, f"its {key}, {quoted(name)}, cannot be read: {error.strerror}") from None

    def _load(self, path: Path) -> Node:
        path.stat()  # which reports a loop of links as resolve would not
        known = path.resolve()
        if known not in self.roots:
            data = read_bytes(path)
            is_xml = data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
            self.roots[known] = Node(path, parse_tmx(path, data) if is_xml else parse_json(path, data))
        return self.roots[known]
