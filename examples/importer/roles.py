"""Decides whether a thing is solid, one-way, a trigger or nothing: by options, then properties, then its names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from drawing import Label
from geometry import Vec
from refusal import quoted


class Role(Enum):
    SOLID = "solid"
    ONE_WAY = "one-way"
    TRIGGER = "trigger"
    NONE = "left out"


class Basis(Enum):
    OPTION = "option"
    PROPERTY = "property"
    NAME = "name"
    DEFAULT = "default"


class Rule(NamedTuple):
    option: str
    pattern: str
    role: Role


UP = Vec(0, -1)
SIDES = {"up": UP, "down": Vec(0, 1), "left": Vec(-1, 0), "right": Vec(1, 0)}
TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False, "": False}

# These may as well name the floor of a game that is seen from above.
GROUND_WORDS = "ground terrain floor land platform"

# The first line that has one of a name's words decides.
WORDS = (
    (Role.NONE, "background bg backdrop deco decor decoration scenery sky parallax shadow shading light moving"),
    (Role.TRIGGER, "trigger sensor zone ladder water lava spike hazard kill death damage coin pickup item collectible "
                   "checkpoint exit goal door portal teleport"),
    (Role.ONE_WAY, "oneway ledge semisolid jumpthrough jumpthru passthrough"),
    (Role.SOLID, "collision collider collidable solid wall block obstacle bound boundary " + GROUND_WORDS),
    (Role.NONE, "player hero spawn start enemy mob npc camera path route"),
)
SPAWN_WORDS = ("player", "hero", "spawn", "start")
STRANGER_WORDS = {"enemy", "mob", "npc", "monster", "boss", "item", "camera", "zone", "path", "route"}


@dataclass(frozen=True)
class Verdict:
    role: Role
    basis: Basis
    reason: str
    open_side: Vec = UP
    turns_with_tile: bool = False
    yields: bool = False  # it says only that the thing collides, and leaves it to the layer to say how
    may_be_floor: bool = False


@cache
def words_of(name: str) -> frozenset[str]:
    """In lower case: each word, its singular, and each pair of neighbours joined. "OneWayWalls" has "oneway"."""
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    words += [first + second for first, second in zip(words, words[1:])]
    return frozenset(words + [re.sub("ies$", "y", word).removesuffix("s") for word in words])


def plain(text: str) -> str:
    """So that one_way, oneWay and "One way" are the same."""
    return re.sub("[-_ ]", "", text).lower()


@cache
def settings_of(label: Label) -> dict[str, str]:
    return {plain(name): text for name, text in label.properties.items()}


def spawn_rank(*names: str) -> int:
    """How surely an object marks where the player starts; 0 if it does not."""
    words = set[str]().union(*map(words_of, names))
    if words & STRANGER_WORDS:
        return 0
    return sum(len(SPAWN_WORDS) - i for i, word in enumerate(SPAWN_WORDS) if word in words)


class Chooser:
    def __init__(self, rules: Sequence[Rule], guesses: bool) -> None:
        self.rules, self.guesses = rules, guesses
        self.used_rules: set[Rule] = set()
        self.notes: dict[str, None] = {}  # in order, and each once
        self.stated: dict[Label, Verdict | None] = {}

    def pass_over(self, label: Label, name: str, expected: str) -> None:
        """A property may have one of our names and a meaning of the game's own, so it is no ground for refusal."""
        value = quoted(settings_of(label)[name])
        self.notes[f"{label.place}: {name} is {value}, not {expected}, so it is not used"] = None

    def truth(self, label: Label, name: str) -> bool | None:
        text = settings_of(label).get(name)
        if text is not None and plain(text) not in TRUTHS:
            self.pass_over(label, name, "true or false")
        return None if text is None else TRUTHS.get(plain(text))

    def by_option(self, label: Label) -> Verdict | None:
        names = [name.lower() for name in label.names + label.aliases if name]
        rules = [rule for rule in self.rules
                 if any(name == rule.pattern.lower() or fnmatchcase(name, rule.pattern.lower()) for name in names)]
        self.used_rules.update(rules)
        if not rules:
            return None
        option, pattern, role = rules[-1]
        return Verdict(role, Basis.OPTION, f"{option} {quoted(pattern)}")

    def by_property(self, label: Label) -> Verdict | None:
        settings = settings_of(label)

        def verdict(role: Role, name: str, side: Vec = UP, yields: bool = False) -> Verdict:
            return Verdict(role, Basis.PROPERTY, f"property {name}", side, label.is_in_tileset, yields)

        for name in "trigger", "sensor":
            if self.truth(label, name):
                return verdict(Role.TRIGGER, name)
        side = plain(settings.get("oneway", ""))
        if side in SIDES or self.truth(label, "oneway"):
            return verdict(Role.ONE_WAY, "one_way", SIDES.get(side, UP))
        named = {"solid": Role.SOLID, "oneway": Role.ONE_WAY, "trigger": Role.TRIGGER, "none": Role.NONE}
        if role := named.get(plain(settings.get("collision", ""))):
            return verdict(role, "collision")
        for name in "solid", "collision", "collides", "collidable":
            if (truth := self.truth(label, name)) is not None:
                return verdict(Role.SOLID if truth else Role.NONE, name, yields=truth and name != "solid")
        body_type = plain(settings.get("bodytype", ""))
        if body_type in ("static", "dynamic", "kinematic"):
            is_static = body_type == "static"
            return verdict(Role.SOLID if is_static else Role.NONE, "bodyType", yields=is_static)
        return None

    def by_statement(self, label: Label) -> Verdict | None:
        if label not in self.stated:
            self.stated[label] = self.by_option(label) or self.by_property(label)
        return self.stated[label]

    def by_name(self, label: Label) -> Verdict | None:
        words = set[str]().union(*map(words_of, label.names)) if self.guesses else set()
        for role, line in WORDS:
            for word in line.split() if words else ():
                if word in words:
                    return Verdict(role, Basis.NAME, f'the word "{word}"', UP, label.is_in_tileset,
                                   yields=role is Role.SOLID, may_be_floor=word in GROUND_WORDS.split())
        return None

    def verdict(self, labels: Sequence[Label], outer: Verdict | None = None) -> Verdict | None:
        """For a thing with these labels, in a layer with the verdict `outer`. None if nothing speaks of it.

        What is stated comes before what a name suggests, and the inner before the outer. But --ignore is final.
        """
        stated = [verdict for label in labels if (verdict := self.by_statement(label))]
        if outer and outer.basis in (Basis.OPTION, Basis.PROPERTY):
            stated.append(outer)
        for verdict in stated:
            if verdict.role is Role.NONE and verdict.basis is Basis.OPTION:
                return verdict
        first = next(iter(stated or [verdict for label in labels if (verdict := self.by_name(label))]), outer)
        return outer if first and first.yields and outer and outer.role in (Role.ONE_WAY, Role.TRIGGER) else first
