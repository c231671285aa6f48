"""stack.py STEM PAINTED: bounds the stack of every public call. Prints the worst bound and the most that
was painted, then each call's deepest path.

STEM.o was compiled with -ffunction-sections, -fstack-usage and -fdump-tree-optimized=STEM.tree, and linked
into STEM.elf. PAINTED is the output of a run with paint.c, which must stay within the bounds.

A call through a pointer may reach any function of the pointer's type whose address was taken by a function
on the stack, or by a helper of one: a callee that takes the address and never makes a call of that type.
That holds because the world stores no function pointers and nothing recurses. A type that no function of
the library has is the game's callback, whose own stack is not counted.
"""
import re
import subprocess
import sys
from collections import defaultdict
from functools import cache

CALLBACK_ALLOWANCE = 96  # the scenario's own callbacks, which painting does count

Signature = tuple[str, ...]  # the types of a function's parameters
Bound = tuple[int, tuple[str, ...]]  # bytes, and the path of calls that needs them

frames: defaultdict[str, int] = defaultdict(int)
callees: defaultdict[str, set[str]] = defaultdict(set)
addresses_taken: defaultdict[str, set[str]] = defaultdict(set)
pointer_types_called: defaultdict[str, set[Signature]] = defaultdict(set)
type_of: dict[str, Signature] = {}


def objdump(*arguments: str) -> str:
    return subprocess.check_output(["arm-none-eabi-objdump", *arguments], text=True)


def bytes_pushed(mnemonic: str, operands: str) -> int:
    if mnemonic.startswith(("push", "vpush")) or (mnemonic.startswith("stmdb") and operands.startswith("sp!")):
        registers = operands[operands.index("{"):]
        span = re.match(r"\{([ds])(\d+)-[ds](\d+)", registers)
        count = int(span[3]) - int(span[2]) + 1 if span else registers.count(",") + 1
        return count * (8 if registers.startswith("{d") else 4)
    step = re.match(r"sp, (?:sp, )?#(\d+)", operands) if mnemonic.startswith("sub") else None
    step = step or re.search(r"\[sp, #-(\d+)\]!", operands)
    return int(step[1]) if step else 0


def read_image(stem: str) -> None:
    """gcc reports the library's frames, less any room for arguments that precedes the first push. The runtime's
    frames are the sum of all their pushes, and its hand-written routines may run on into the next."""
    with open(stem + ".su") as usage:
        reported: defaultdict[str, int] = defaultdict(int)
        for place, size, kind in map(str.split, usage):
            if kind != "static":
                sys.exit(f"{place} has a frame of varying size")
            name = place.split(":")[-1].split(".")[0]
            reported[name] = max(reported[name], int(size))
    pieces = re.split(r"^[0-9a-f]+ <(.+)>:$", objdump("-d", "--no-show-raw-insn", stem + ".elf"), flags=re.M)[1:]
    names = pieces[0::2]
    for name, body, following in zip(names, pieces[1::2], names[1:] + [""]):
        code = re.findall(r"^ *[0-9a-f]+:\t(?!nop)([a-z][\w.]*)\t?(.*)$", body, flags=re.M)
        for mnemonic, operands in code:
            target = re.search(r"<([^+>]+)(\+\w+)?>", operands)
            if mnemonic[0] == "b" and target and (target[1] != name or (mnemonic == "bl" and not target[2])):
                callees[name].add(target[1])
        if name.split(".")[0] in reported:
            frames[name] = reported[name.split(".")[0]] + (bytes_pushed(*code[0]) if code[0][0] == "sub" else 0)
        elif code:
            frames[name] = sum(bytes_pushed(*instruction) for instruction in code)
            if code[-1][0].split(".")[0] not in ("b", "bx") and "pc" not in code[-1][1] and following:
                callees[name].add(following)


def parameter_types(parameters: str, are_named: bool) -> Signature:
    words = [re.findall(r"\w+|\*", parameter) for parameter in parameters.split(", ")]
    return tuple(" ".join(w for w in (each[:-1] if are_named else each) if w != "const") for each in words)


def read_pointers(stem: str) -> None:
    with open(stem + ".tree") as tree:
        pieces = re.split(r"^;; Function \S+ \(([\w.]+),.*$", tree.read(), flags=re.M)[1:]
    for name, body in zip(pieces[0::2], pieces[1::2]):
        type_of[name] = parameter_types(re.findall(r" \((.*)\)\n\{$", body, flags=re.M)[0], True)
        declared = {variable: types for types, variable in re.findall(r"\(\*[\w<>]*\) \(([^()]*)\) ([\w.]+)", body)}
        for called in re.findall(r"^  (?:.* = )?([\w.]*_\d+)(?:\(D\))? \(", body, flags=re.M):
            types = declared.get(called) or declared.get(called.rsplit("_", 1)[0])
            if types:
                pointer_types_called[name].add(parameter_types(types, False))
    for section, body in re.findall(r"RECORDS FOR \[(.*)\]:\n((?:.+\n)+)", objdump("-r", stem + ".o")):
        for function in set(re.findall(r"R_ARM_(?:ABS32|THM_MOVW_ABS_NC) +(\S+)", body)) & type_of.keys():
            if not section.startswith(".text."):
                sys.exit(f"{section} holds the address of {function}, which this analysis cannot follow")
            addresses_taken[section[len(".text."):]].add(function)


@cache
def types_called_under(name: str) -> frozenset[Signature]:
    """Recursion in the library ends here, with Python's own error."""
    below = (types_called_under(callee) for callee in callees[name] if callee in type_of)
    return frozenset(pointer_types_called[name].union(*below))


@cache
def addresses_held(name: str) -> frozenset[str]:
    handed_up = {function for callee in callees[name] if callee in type_of for function in addresses_held(callee)
                 if type_of[function] not in types_called_under(callee)}
    return frozenset(addresses_taken[name] | handed_up)


reached: set[str] = set()


@cache
def deepest(name: str, held: frozenset[str] = frozenset(), entered: frozenset[str] = frozenset()) -> Bound:
    """The most bytes from this function down, and the path. `entered` cannot be entered again."""
    reached.add(name)
    if name in type_of:
        held |= addresses_held(name)
        paths = [deepest(callee, held, entered) if callee in type_of else deepest(callee) for callee in callees[name]]
        paths += [deepest(target, held, entered | {target}) for target in held - entered
                  if type_of[target] in pointer_types_called[name]]
    else:
        paths = [deepest(callee, held, entered | {name}) for callee in callees[name] - entered - {name}]
    size, path = max(paths, default=(0, ()))
    return frames[name] + size, (f"{name} {frames[name]}", *path)


def most_painted(file_name: str, bounds: dict[str, Bound]) -> int:
    with open(file_name) as output:
        painted = [(int(size), name) for name, size in re.findall(r"^stack (\w+) (\d+)$", output.read(), flags=re.M)]
    for size, name in painted:
        if size > bounds[name][0] + CALLBACK_ALLOWANCE:
            sys.exit(f"{name} used {size} bytes, beyond its bound of {bounds[name][0]}")
    return max(painted)[0]


def main(stem: str, painted_file: str) -> None:
    read_image(stem)
    read_pointers(stem)
    bounds = {name: deepest(name) for name in type_of if re.fullmatch(r"aabb2d_\w+", name)}
    missed = {function for taken in addresses_taken.values() for function in taken} - reached
    if missed:
        sys.exit(f"no call was found that reaches {sorted(missed)}")
    print(max(bounds.values())[0], most_painted(painted_file, bounds))
    for size, path in sorted(bounds.values(), reverse=True):
        print(size, "=", " > ".join(path))


main(*sys.argv[1:])
