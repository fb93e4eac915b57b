"""The one way out to the terminal. Names and notes come from users, so nothing is printed as it is."""

import errno
import json
import os
import sys
import unicodedata
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TextIO

import click

from fightlog.engine.cli import progress
from fightlog.projections.visibility.view import printable

Tone = Literal["plain", "strong", "faint", "good", "warning", "bad"]

_STYLES: dict[Tone, dict[str, Any]] = {
    "strong": {"bold": True},
    "faint": {"dim": True},
    "good": {"fg": "green"},
    "warning": {"fg": "yellow"},
    "bad": {"fg": "red"},
}
_PLAIN_SPELLINGS = {
    "†": "*",
    "‡": "**",
    "×": "x",
    "−": "-",
    "–": "-",
    "—": "-",
    "…": "...",
    "’": "'",
    "“": '"',
    "”": '"',
    "½": "1/2",
}


class Toned(NamedTuple):
    text: str
    tone: Tone = "plain"


class Shown(NamedTuple):
    """Text that is already fit for the terminal, colors and all."""

    text: str


def say(*parts: str | Toned | Shown, err: bool = False, end: str = "\n") -> None:
    """Print one line: without control characters, in letters the console has, in color on a terminal."""
    stream = sys.stderr if err else sys.stdout
    if stream is None:
        return
    progress.clear()
    try:
        click.echo("".join(_painted(part, stream) for part in parts) + end, stream, nl=False)
    except OSError as error:
        # The stream is useless now, and Python would complain again as it flushes on the way out.
        with open(os.devnull, "w") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        # A reader that has seen enough, such as `head`, is no reason to leave a fight half played.
        # Windows reports it as an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise


def say_json(data: object) -> None:
    """JSON is written in ASCII, whose escapes carry any text through `say` unchanged."""
    for line in json.dumps(data, indent=2).splitlines():
        say(line)


def _painted(part: str | Toned | Shown, stream: TextIO) -> str:
    if isinstance(part, Shown):
        return part.text
    text, tone = Toned(part) if isinstance(part, str) else part
    text = as_shown(text, stream)
    colored = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return click.style(text, **_STYLES[tone]) if text and colored and tone in _STYLES else text


def as_shown(text: str, stream: TextIO) -> str:
    # A line break in a name could pass for a line of our own.
    text = printable(text).replace("\t", " ").replace("\n", " ")
    if text.isascii():
        return text
    encoding = stream.encoding or "ascii"
    return "".join(char if char.encode(encoding, "ignore") else _plainly(char) for char in text)


def _plainly(char: str) -> str:
    unaccented = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _PLAIN_SPELLINGS.get(char) or unaccented or "?"


def width_of(text: str | Shown) -> int:
    """How many columns of the terminal the text takes."""
    plain = click.unstyle(_painted(text, sys.stdout))
    if plain.isascii():
        return len(plain)
    from wcwidth import wcswidth

    return wcswidth(plain)


def aligned(rows: Sequence[Sequence[str | Toned]]) -> list[Shown]:
    """The lines of a table, without its empty columns."""
    cells = [[_painted(cell, sys.stdout).strip() for cell in row] for row in rows]
    columns = map(_padded, filter(any, zip(*cells, strict=True)))
    return [Shown("  ".join(row).rstrip()) for row in zip(*columns, strict=True)]


def _padded(column: Sequence[str]) -> list[str]:
    widths = [width_of(Shown(cell)) for cell in column]
    widest = max(widths)
    return [cell + " " * (widest - width) for cell, width in zip(column, widths, strict=True)]


def say_table(rows: Sequence[Sequence[str | Toned]], indent: str = "") -> None:
    for line in aligned(rows) if sys.stdout else ():
        say(indent, line)
