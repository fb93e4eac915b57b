"""Why a declaration was not accepted. None of these appends anything."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from fightlog.events.errors import FightlogError
from fightlog.events.freezing import frozen
from fightlog.events.shapes import Event


class Invalid(FightlogError):
    """The line cannot be read."""

    def __init__(self, reason: str, column: int | None = None, nearest: str | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.column = column
        self.nearest = nearest

    @classmethod
    def unknown(cls, what: str, word: str, known: Iterable[str]) -> "Invalid":
        names = {name.casefold(): name for name in known}
        close = get_close_matches(word.casefold()[:60], names, n=1)
        if close:
            return cls(f'There is no {what} "{word}".', nearest=names[close[0]])
        choices = f" Choose from: {', '.join(names.values())}." if 0 < len(names) <= 12 else ""
        return cls(f'There is no {what} "{word}".{choices}')

    def __str__(self) -> str:
        where = f"column {self.column}: " if self.column else ""
        return where + self.reason + (f' Did you mean "{self.nearest}"?' if self.nearest else "")


class Ambiguous(FightlogError):
    """The line could mean several things."""

    def __init__(self, question: str, choices: Iterable[str]) -> None:
        self.question = question
        self.choices = tuple(choices)
        super().__init__(f"{question} Choose from: {', '.join(self.choices)}.")


@frozen
class Breach:
    rule: str
    reason: str


class Refused(FightlogError):
    """The rules forbid it. `rules` has the id of each rule broken."""

    def __init__(self, breaches: Sequence[Breach]) -> None:
        self.breaches = tuple(breaches)
        self.rules = tuple(dict.fromkeys(breach.rule for breach in breaches))
        super().__init__(" ".join(f"{breach.reason} [{breach.rule}]" for breach in breaches))


class DiceNeeded(FightlogError):
    """The table must roll. Declare again with `answer(total)` added to the line."""

    def __init__(self, who: str, purpose: str, dice: str, label: str, target: int | None) -> None:
        against = "" if target is None else f", against {target}"
        # A damage roll's label starts with its dice, which lack any bonus.
        what = label.partition(" ")[2] if purpose == "damage" else f"for {label}{against}"
        super().__init__(f"{who} rolls {dice} {what}.")
        self.who = who
        self.purpose = purpose
        self.dice = dice
        self.label = label
        self.target = target
        # What had been decided by then. It is the GM's to see, and was not recorded.
        self.so_far: tuple[Event, ...] = ()

    def answer(self, total: int | str) -> str:
        key = f"{self.who}.{self.purpose}"
        return f'"{key}"={total}' if " " in key else f"{key}={total}"


class Unreadable(FightlogError):
    """A script, character file or library is missing, or is not what it should be."""
