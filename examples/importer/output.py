"""Writes files whole or not at all."""

import os
from collections.abc import Collection, Mapping
from pathlib import Path

from refusal import Refusal


def write_all(texts: Mapping[Path, str], inputs: Collection[Path]) -> None:
    """Each is written beside its place, and all are moved there once all are complete."""
    drafts: dict[Path, Path] = {}
    try:
        for path, text in texts.items():
            target = Path(os.path.realpath(path))
            if target in inputs:
                raise Refusal(str(path), "it is one of the map's own files, and will not be overwritten")
            if target.exists() and not target.is_file():
                raise Refusal(str(path), "it cannot be written: it is not a plain file")
            draft = target.with_name(f".{target.name}.{os.getpid()}")
            with draft.open("x", encoding="utf-8", newline="\n") as file:
                drafts[target] = draft
                file.write(text)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise Refusal(str(path), f"it cannot be written: {error.strerror}") from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
