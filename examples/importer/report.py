"""Says what was taken and what was left."""

from build import Builder
from refusal import quoted
from roles import Role
from scene import Stage, first_plane

MOST_NOTES = 20


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def notes_on(builder: Builder, stages: list[Stage]) -> list[str]:
    notes = list(builder.chooser.notes)
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"{len(notes) - MOST_NOTES:,} more properties are not used"]
    if builder.has_lips:
        notes.append("some shapes miss a side of their tile by under a pixel, which can leave a lip: try --snap 1")
    if not any(stage.tilemaps or any(placed.parts for placed in stage.entities) for stage in stages):
        notes.append("nothing collides: name what should with --solid")
    if others := len(stages) - len(first_plane(stages)):
        notes.append(f"{counted(others, 'level')} of other worlds or depths will not be added or drawn with the first: "
                     "use imported_add_level, or --level")
    return notes


def report(builder: Builder, stages: list[Stage]) -> str:
    rows = [("Layer", "Role", "Count", "Because of")]
    for layer, counts in builder.tally.items():
        name = quoted(layer)[1:-1]
        for (role, noun, reason), amount in sorted(counts.items(), key=lambda item: list(Role).index(item[0][0])):
            rows.append((name, role.value, counted(amount, noun), reason))
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ["  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip() for row in rows]

    spawn = next((stage.spawn.entity for stage in first_plane(stages) if stage.spawn), None)
    start = f"The spawn is {quoted(spawn.name or spawn.type)}." if spawn else "No object is named as a spawn."
    entities = sum(len(stage.entities) for stage in stages)
    lines.append(f"{counted(len(stages), 'level')}, with {counted(entities, 'object')} listed as entities. {start}")
    return "\n".join(lines + [f"note: {note}" for note in notes_on(builder, stages)])
