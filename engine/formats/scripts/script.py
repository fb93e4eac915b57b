"""Playing a script: declarations, comments and expectations, a line at a time."""

import re
from collections.abc import Iterator
from pathlib import Path

from fightlog.engine.errors import Refused, Unreadable
from fightlog.engine.fight import Fight
from fightlog.engine.formats.scripts import expectations
from fightlog.engine.formats.scripts.expectations import Unmet
from fightlog.engine.notation.admitting import is_include
from fightlog.engine.notation.tokens import cleaned, is_blank, tokenize
from fightlog.events.errors import FightlogError
from fightlog.events.freezing import frozen
from fightlog.events.shapes import Event
from fightlog.events.store.entry import Entry

__all__ = ["Played", "Script", "ScriptError", "Unmet", "play_file", "read_script"]


class ScriptError(FightlogError):
    """A script stopped at `line`, which is its `line_number`, because of `cause`."""

    def __init__(self, line_number: int, line: str, cause: FightlogError) -> None:
        joint = ", " if getattr(cause, "column", None) else ": "
        super().__init__(f"line {line_number}{joint}{cause}")
        self.line_number = line_number
        self.line = line
        self.cause = cause


@frozen
class Played:
    """A comment or an expectation has neither an entry nor a refusal. `included` are an `include`'s."""

    line: str
    entry: Entry | None = None
    refusal: Refused | None = None
    decided_again: tuple[Entry, ...] = ()
    included: tuple[Entry, ...] = ()


class Script:
    """A refusal is held until the next line, in case that expects it."""

    def __init__(self, fight: Fight, folder: Path | None = None) -> None:
        self.fight = fight
        self.folder: Path | None = folder or Path()
        self.line_number = 0
        self._events: tuple[Event, ...] = ()
        self._refusal: Refused | None = None
        self._unexpected: ScriptError | None = None

    def feed(self, line: str) -> Played:
        self.line_number += 1
        if is_blank(line):
            return Played(line)
        try:
            return self._play(cleaned(line))
        except ScriptError:
            raise
        except FightlogError as error:
            if not isinstance(error, Unmet):
                self.finish()
            raise ScriptError(self.line_number, line, error) from None

    def finish(self) -> None:
        """Raises a refusal that nothing expected."""
        unexpected, self._unexpected = self._unexpected, None
        if unexpected:
            raise unexpected

    def _play(self, line: str) -> Played:
        tokens = tokenize(line) if line.split()[0].lower() == "expect" else []
        if expectations.expects_refusal(tokens):
            self._unexpected = None
            expectations.check_refusal(tokens, self._refusal)
            return Played(line)
        self.finish()
        if tokens:
            expectations.check(tokens, self.fight.state, self._events)
            return Played(line)
        self._events, self._refusal = (), None
        includes = is_include(line, self.fight.state)
        try:
            entry = self.fight.declare(line, folder=self.folder)
        except Refused as refusal:
            self._refusal, self._unexpected = refusal, ScriptError(self.line_number, line, refusal)
            return Played(line, refusal=refusal)
        again = self.fight.timeline.entries[entry.number :] if entry.number else []
        self._events = tuple(event for each in (entry, *again) for event in each.events)
        if includes:
            return Played(line, entry, included=(entry, *again))
        return Played(line, entry, decided_again=tuple(again))


def read_script(path: Path) -> list[str]:
    """Its lines, in whatever encoding and with whatever line ends it was saved."""
    from fightlog.engine.formats.sheets.text import read_limited

    return script_lines(read_limited(path), str(path))


def script_lines(data: bytes, name: str) -> list[str]:
    from fightlog.engine.formats.sheets.text import decode

    if data.startswith(b"SQLite format 3"):
        raise Unreadable(f"{name} is a log, not a script. `fightlog replay` tells its story.")
    text = decode(data)
    if text is None or "\0" in text or text.lstrip().startswith(("{", "[")):
        raise Unreadable(f"{name} is not a script.")
    lines = re.split(r"\r\n|\r|\n", text)
    if all(map(is_blank, lines)):
        raise Unreadable(f"{name} is empty: it declares nothing.")
    return lines


def play_file(fight: Fight, path: Path) -> Iterator[Played]:
    """The file is read at once, and played as the result is iterated."""
    return _played(Script(fight, path.parent), read_script(path))


def _played(script: Script, lines: list[str]) -> Iterator[Played]:
    yield from map(script.feed, lines)
    script.finish()
