"""From what was declared, as text or as a typed command, to a command that is complete in itself."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, cast

from fightlog.engine.commands.base import Declaration, Together
from fightlog.engine.commands.history import Call
from fightlog.engine.commands.including import Include
from fightlog.engine.commands.maps import LayMap
from fightlog.engine.commands.setup import Join, LoadLibrary, Portrait, sheet_in
from fightlog.engine.errors import Ambiguous, Invalid, Unreadable
from fightlog.engine.kernel.decide import decide
from fightlog.engine.kernel.waivers import check_waivers
from fightlog.engine.notation import names, parse, write
from fightlog.engine.notation.permissions import BY_GM, check_seat, player_of
from fightlog.engine.notation.tokens import cleaned
from fightlog.events.copying import but
from fightlog.events.errors import LogError
from fightlog.events.maps import Drawing
from fightlog.events.pictures import Picture
from fightlog.events.sheet import Character, Library
from fightlog.events.store.codec import pack_command, unpack_command
from fightlog.events.words import slug
from fightlog.projections.state import State

D = TypeVar("D", bound=Declaration)

Found = Character | Library | Picture | Drawing
# What a file holds for the fighter of that name. None forbids reading files.
Files = Callable[[str, str], Found] | None
# In place of a name, and never one, each asks for the file as that.
AS_PORTRAIT = "\0portrait"
AS_MAP = "\0map"

NO_PATHS = "Files cannot be read by path from here."

# What writing out a command made by hand can raise, when a field holds something that it should not.
_WRONG_TYPE = (TypeError, ValueError, AttributeError, LookupError, OverflowError, RecursionError)

# The formats know the notation, and not the other way round, so they sign up here.
_FILE_READERS: list[Callable[[Path, str, str], Found]] = []
reads_files = _FILE_READERS.append


def files_in(folder: str | PathLike[str] | None) -> Files:
    return None if folder is None else partial(_FILE_READERS[-1], Path(folder))


def admit(
    declaration: str | Declaration, state: State, by: str | None, files: Files
) -> tuple[Declaration, str]:
    """The command, if it is its author's to declare, and that author."""
    player = player_of(state, by)
    if player is None:
        command = read(declaration, state, files)
        check_waivers(command)
        return command, BY_GM
    command = read_as_player(declaration, state, player)
    check_seat(state, command, player)
    return command, player


def line_of(declaration: str | Declaration) -> str:
    if isinstance(declaration, str):
        return cleaned(declaration)
    if isinstance(declaration, Together) and not declaration.members:
        raise Invalid("A group needs at least one member.")
    is_command = isinstance(declaration, Declaration) and hasattr(declaration, "syntax")
    if not is_command and not isinstance(declaration, Together):
        raise Invalid(f"A declaration is a line or a command, not {type(declaration).__name__}.")
    try:
        return cleaned(write(declaration))
    except _WRONG_TYPE as error:
        raise Invalid(f"That {type(declaration).__name__} holds a value of the wrong type.") from error


def read(declaration: str | Declaration, state: State, files: Files) -> Declaration:
    """A typed command goes through the notation too, so that there is one set of checks."""
    command = parse(line_of(declaration), state)
    if isinstance(command, Join):
        return _with_held_items(_with_character(command, declaration, files), state)
    if isinstance(command, LoadLibrary):
        return _with_library(command, declaration, files)
    if isinstance(command, Portrait):
        return but(command, **_portrait(command, declaration, files))
    if isinstance(command, Together) and isinstance(first := command.members[0], Portrait):
        same = _portrait(first, declaration, files)
        return but(command, members=tuple(but(cast(Portrait, member), **same) for member in command.members))
    if isinstance(command, LayMap):
        return _with_drawing(command, declaration, files)
    if isinstance(command, Include) and isinstance(declaration, Include):
        return but(command, lines=declaration.lines)
    if isinstance(command, Call):
        return but(command, declaration=read(_line_called(command, declaration), state, files))
    return command


def is_include(line: str, state: State) -> bool:
    """Its entries are those of the lines that it brings, so they do not show it."""
    with suppress(Invalid, Ambiguous):
        return "include" in line.lower() and isinstance(parse(cleaned(line), state), Include)
    return False


def _line_called(command: Call, declared: object) -> str | Declaration:
    """A command can hold a sheet, which its line does not."""
    typed = declared.declaration if isinstance(declared, Call) else None
    return typed if isinstance(typed, Declaration) else command.line


def read_as_player(declaration: str | Declaration, state: State, player: str) -> Declaration:
    """No file is opened for a player, and what they say for themselves need not be signed."""
    command = parse(line_of(declaration), state)
    unsigned: dict[str, Any] = {name: player for name in ("by", "who") if getattr(command, name, None) == ""}
    if isinstance(command, Call):
        unsigned["declaration"] = read_as_player(command.line, state, player)
    return but(command, **unsigned)


def _with_character(command: Join, declared: object, files: Files) -> Join:
    if isinstance(declared, Join) and declared.character:
        return _storable(but(command, from_="", character=declared.character))
    if not command.from_:
        return command
    found = _open(files, command.from_, command.name)
    if not isinstance(found, Character):
        raise Unreadable(f"{command.from_} is an equipment library, not a character. Use `library`.")
    unsaid = {
        name: getattr(found.stance_sheet, name) for name in found.stated if getattr(command, name) is None
    }
    return but(command, from_="", character=found, **unsaid)


def _with_held_items(command: Join, state: State) -> Join:
    """`hold=` can name what is on the sheet, so it is read against the fighter alone in a fight."""
    if not command.hold:
        return command
    alone = decide(State(library=state.library), Join("alone", character=command.character), None)[1]
    return but(command, hold=tuple(names.gear(alone, "alone", word) for word in command.hold))


def _with_library(command: LoadLibrary, declared: object, files: Files) -> Declaration:
    if isinstance(declared, LoadLibrary) and declared.library:
        return _storable(but(command, file="", library=declared.library))
    if not command.file:
        raise Invalid("`library` needs its FILE.")
    found = _open(files, command.file, "")
    if not isinstance(found, Library):
        raise Unreadable(
            f"{command.file} is a character, not an equipment library. Use `fighter NAME from=`."
        )
    return but(command, file="", library=found)


def _portrait(command: Portrait, declared: object, files: Files) -> dict[str, Any]:
    if isinstance(picture := sheet_in(declared), Picture):
        return {"file": "", "picture": picture}
    if not command.file:
        raise Invalid("`portrait` needs its FILE, or `none`.")
    if slug(command.file) == "none":
        return {"file": "none"}
    return {"file": "", "picture": _open(files, command.file, AS_PORTRAIT)}


def _with_drawing(command: LayMap, declared: object, files: Files) -> LayMap:
    if not (isinstance(declared, LayMap) and declared.drawing):
        if not command.file or command.removes:
            return command
        return but(command, file="", drawing=cast(Drawing, _open(files, command.file, AS_MAP)))
    command = but(command, file="", drawing=declared.drawing)
    with suppress(LogError, *_WRONG_TYPE):
        lines = (*declared.drawing.walls, *declared.drawing.doors)
        if unpack_command(pack_command(command)) == command and all(len(line) == 4 for line in lines):
            return command
    raise Invalid("That map holds a value of the wrong type.")


def _open(files: Files, name: str, who: str) -> Found:
    if files is None:
        raise Invalid(NO_PATHS)
    return files(name, who)


def _storable(command: D) -> D:
    """A sheet made by hand could hold anything, and what cannot be read back must never be stored."""
    from fightlog.engine.notation.sheet_limits import excess_in

    try:
        stored = unpack_command(pack_command(command))
    except (LogError, *_WRONG_TYPE) as error:
        raise Invalid("That sheet holds a value of the wrong type.") from error
    assert isinstance(stored, Join | LoadLibrary)
    sheet = stored.character if isinstance(stored, Join) else stored.library
    if sheet and (excess := excess_in(sheet)):
        raise Invalid(f"That sheet {excess}.")
    if isinstance(command, Join) and isinstance(stored, Join) and command.character and stored.character:
        # The portrait's bytes are not among what is read back.
        stored = but(stored, character=but(stored.character, portrait=command.character.portrait))
    return cast(D, stored)
