"""How each kind of error is told, and the exit code that goes with it."""

import os
import traceback
from typing import Any

from fightlog.engine.cli.console import Toned, say, width_of
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid, Refused
from fightlog.engine.formats.scripts.script import ScriptError, Unmet
from fightlog.events.errors import Conflict, FightlogError

FAILED = 1
BAD_INPUT = 2
OWN_FAULT = 70
INTERRUPTED = 130

# How much of a long line is shown on either side of the caret.
_CONTEXT = 60


def exit_code(error: Exception) -> int:
    if isinstance(error, ScriptError):
        return exit_code(error.cause)
    if isinstance(error, Refused | Unmet | DiceNeeded | Conflict):
        return FAILED
    return BAD_INPUT if isinstance(error, FightlogError | OSError) else OWN_FAULT


def report(error: Exception, line: str = "", where: str = "") -> int:
    """Tell the user, and give the exit code. `line` is what was declared, and `where` its file and line."""
    start = f"{where}: " if where else ""
    match error:
        case ScriptError():
            return report(error.cause, line, where)
        case Refused():
            for breach in error.breaches:
                rule = Toned(f" [{breach.rule}]", "faint")
                say(start, Toned("Refused: ", "bad"), breach.reason, rule, err=True)
        case DiceNeeded():
            advice = f" Declare it again with {error.answer('TOTAL')} added."
            say(start, Toned("Dice needed: ", "warning"), str(error), advice, err=True)
        case _:
            say(start, Toned(f"{_label(error)}: ", "bad"), _message(error), err=True)
    if line:
        _point_at(line, error.column if isinstance(error, Invalid) else None)
    return exit_code(error)


def say_warning(message: Warning | str, *where: object, **more: object) -> None:
    say(Toned("Warning: ", "warning"), str(message), err=True)


def as_json(error: FightlogError, line: str) -> dict[str, Any]:
    data: dict[str, Any] = {"kind": "unreadable", "message": str(error), "line": line}
    match error:
        case Invalid():
            data.update(kind="invalid", column=error.column, nearest=error.nearest)
        case Ambiguous():
            data.update(kind="ambiguous", choices=error.choices)
        case Refused():
            data.update(kind="refused", rules=error.rules)
        case DiceNeeded():
            data.update(kind="dice-needed", who=error.who, dice=error.dice, target=error.target)
            data.update(purpose=error.purpose, answer=error.answer(""))
        case Conflict():
            data.update(kind="conflict", last=error.last)
    return data


def _label(error: Exception) -> str:
    labels = {Invalid: "Invalid", Ambiguous: "Ambiguous", Unmet: "Failed"}
    return labels.get(type(error), "Error")


def _message(error: Exception) -> str:
    if isinstance(error, FightlogError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename or 'Input or output failed'}: {error.strerror or error}."
    if os.environ.get("FIGHTLOG_DEBUG"):
        for line in "".join(traceback.format_exception(error)).splitlines():
            say(line, err=True)
    return f"fightlog has a bug ({error!r}). Set FIGHTLOG_DEBUG=1 to see where, and please report it."


def _point_at(line: str, column: int | None) -> None:
    """Columns count from 1."""
    index = (column or 1) - 1
    before = ("..." if index > _CONTEXT else "") + line[max(0, index - _CONTEXT) : index]
    end = index + 2 * _CONTEXT
    say("    ", before, line[index:end], "..." if len(line) > end else "", err=True)
    if column:
        say("    ", " " * width_of(before), Toned("^", "bad"), err=True)
