"""`include`: a script's lines, or a side from a log, played on trial and kept only if all goes well."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from fightlog.engine.commands.including import Include
from fightlog.engine.errors import Ambiguous, Breach, DiceNeeded, Invalid, Refused, Unreadable
from fightlog.engine.fight import Fight, plays_includes
from fightlog.engine.formats.returning_side import bring_side
from fightlog.engine.formats.scripts.script import Script, ScriptError, Unmet, read_script
from fightlog.engine.history.drafter import Draft, Drafter, acts
from fightlog.engine.notation import parse
from fightlog.engine.notation.admitting import NO_PATHS
from fightlog.engine.notation.forms import verbs
from fightlog.engine.notation.tokens import cleaned, is_blank, tokenize
from fightlog.events.errors import FightlogError, LogError
from fightlog.events.store.entry import Entry
from fightlog.events.store.sqlite import is_sqlite
from fightlog.events.words import slug
from fightlog.projections.state import State
from fightlog.projections.visibility.view import printable

MAX_DEPTH = 8
MAX_FILES = 100
MAX_LINES = 20_000


class Line(NamedTuple):
    """`places` are its file and line, then its includers'. `start` counts the lines before its file."""

    text: str
    folder: Path | None
    places: tuple[str, ...]
    start: int


@plays_includes
def include(trial: Fight, command: Include, folder: Path | None) -> None:
    _check_options(command)
    if command.lines:
        lines = _Reader().lines_of(command.lines, command.file, None, (), ())
    elif folder is None:
        raise Invalid(f"{NO_PATHS} On the page, upload the campaign file.")
    elif is_sqlite(folder / command.file):
        bring_side(trial, command, folder / command.file)
        return
    else:
        lines = _Reader().lines_in(folder / command.file, (), ())
    if command.side or command.at:
        raise Invalid(f"side= and at= are for a log, and {command.file} is not one.")
    before = trial.last
    _play(trial, list(lines))
    if trial.last == before:
        raise Unreadable(f"{command.file} declares nothing.")


@acts(Include)
def called(drafter: Drafter, command: Include) -> list[Draft]:
    raise Invalid("`include` asks for no dice, so it cannot be called.")


def _check_options(command: Include) -> None:
    if command != Include(command.file, command.side, command.at, command.lines):
        raise Invalid("`include` takes only side= and at=. Other options go on the lines of the file.")


class _Reader:
    """Every file is read before any line is played, so that a loop is told as one, whatever its lines do."""

    def __init__(self) -> None:
        self.files = count(1)
        self.lines = 0

    def lines_in(self, path: Path, outer: tuple[Path, ...], places: tuple[str, ...]) -> Iterator[Line]:
        try:
            texts = read_script(path)
            if any(map(path.samefile, outer)):
                raise Unreadable(f"{path} includes itself.")
            if len(outer) == MAX_DEPTH:
                raise Unreadable(f"Included files nest at most {MAX_DEPTH} deep.")
            if next(self.files) > MAX_FILES:
                raise Unreadable(f"One `include` reads at most {MAX_FILES} files.")
        except Unreadable as error:
            raise _placed(error, places) from None
        return self.lines_of(texts, str(path), path.parent, (*outer, path), places)

    def lines_of(
        self,
        texts: Sequence[str],
        name: str,
        folder: Path | None,
        outer: tuple[Path, ...],
        places: tuple[str, ...],
    ) -> Iterator[Line]:
        start = self.lines
        for number, text in enumerate(texts, 1):
            if is_blank(text):
                continue
            here = (f"{printable(name)}:{number}", *places)
            if folder is not None and (path := _script_named(text, folder)):
                yield from self.lines_in(path, outer, here)
                continue
            self.lines += 1
            if self.lines > MAX_LINES:
                raise _placed(Unreadable(f"One `include` takes at most {MAX_LINES:,} lines."), here)
            yield Line(text, folder, here, start)


def _script_named(text: str, folder: Path) -> Path | None:
    """The script that a line includes. What is wrong with any other line is told when it is played."""
    with suppress(FightlogError):
        line = cleaned(text)
        if [slug(token.text) for token in tokenize(line)[:1]] != ["include"]:
            return None
        command = parse(line, State())
        if isinstance(command, Include) and command == Include(command.file):
            path = folder / command.file
            # `Include pass` is the line of a fighter called Include.
            is_a_fighters = slug(command.file) in verbs() and not path.exists()
            return None if is_a_fighters or is_sqlite(path) else path
    return None


def _play(trial: Fight, lines: list[Line]) -> None:
    script, entries_before = Script(trial), []
    try:
        for number, line in enumerate(lines, 1):
            script.folder = line.folder
            entries_before.append(trial.last)
            entry = script.feed(line.text).entry
            if entry and (fault := _out_of_place(entry, entries_before[line.start])):
                raise ScriptError(number, line.text, Invalid(fault))
        script.finish()
    except ScriptError as error:
        raise _placed(error.cause, lines[error.line_number - 1].places) from None


def _out_of_place(entry: Entry, before_its_file: int) -> str:
    if not entry.number:
        return "A preview makes no entry, so it cannot be included."
    named = (getattr(entry.command, field, "") for field in ("entry", "to", "from_"))
    if entry.parent is None and before_its_file and any(name.lstrip("#").isdecimal() for name in named):
        return "Entries come before this file's, so a number would name the wrong one. Name a `mark`."
    return ""


def _placed(error: FightlogError, places: tuple[str, ...]) -> FightlogError:
    """An error of the same kind, which starts with its file and line."""
    if not places or isinstance(error, LogError):
        return error
    where = places[0] + (f" (included from {', '.join(places[1:])})" if places[1:] else "")
    match error:
        case Refused():
            return Refused([Breach(each.rule, f"{where}: {each.reason}") for each in error.breaches])
        case Invalid():
            column = f", column {error.column}" if error.column else ""
            return Invalid(f"{where}{column}: {error.reason}", nearest=error.nearest)
        case Ambiguous():
            return Ambiguous(f"{where}: {error.question}", error.choices)
        case DiceNeeded():
            return Invalid(f"{where}: {error} A file cannot be asked, so add {error.answer('TOTAL')} there.")
        case Unmet():
            return Unmet(f"{where}: {error}")
    return Unreadable(f"{where}: {error}")
