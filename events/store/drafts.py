"""Files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """An unused name on the same disk, to write to and then move. Nothing is left under it."""
    draft = path.parent / f".{path.name[:40]}.{os.urandom(6).hex()}"
    try:
        yield draft
    finally:
        with suppress(OSError, ValueError):  # it was moved, or its name is impossible
            draft.unlink()


def overwrite(path: Path, text: str) -> None:
    """A file that is already there keeps its permissions."""
    with draft_beside(path) as draft:
        draft.write_bytes(text.encode())
        with suppress(FileNotFoundError):
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
