"""The one way out to the terminal. Names and notes come from users, so nothing is printed as it is."""

import errno
import json
import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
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


def say(*parts: str | Toned, err: bool = False, end: str = "\n") -> None:
    """Print one line: without control characters, in letters the console has, in color on a terminal."""
    stream = sys.stderr if err else sys.stdout
    if stream is None:
        return
    progress.clear()
    colored = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    pieces = []
    for part in parts:
        text, tone = Toned(part) if isinstance(part, str) else part
        text = as_shown(text, stream)
        pieces.append(click.style(text, **_STYLES[tone]) if colored and tone in _STYLES else text)
    try:
        click.echo("".join(pieces) + end, stream, nl=False)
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


def width_of(text: str) -> int:
    """How many columns of the terminal the text takes."""
    spacing = (char for char in as_shown(text, sys.stdout) if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def aligned(rows: Sequence[Sequence[str | Toned]]) -> Iterator[list[Toned]]:
    """The rows of a table, each padded and ready for `say`."""
    table = [[Toned(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    widths = [max(width_of(cell.text) for cell in column) for column in zip(*table, strict=True)]
    for row in table:
        while row and not row[-1].text:
            row.pop()
        padded = [
            Toned(text + " " * (width + 2 - width_of(text)), tone)
            for (text, tone), width in zip(row[:-1], widths, strict=False)
            if width
        ]
        yield padded + row[-1:]


def say_table(rows: Sequence[Sequence[str | Toned]], indent: str = "") -> None:
    for row in aligned(rows):
        say(indent, *row)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
