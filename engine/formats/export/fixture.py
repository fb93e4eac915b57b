"""The script with expectations of how it ends, and its events recorded beside it."""

from collections.abc import Iterator
from pathlib import Path

from fightlog.engine.commands.quoting import quote
from fightlog.engine.errors import Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.formats.export import files, script
from fightlog.engine.formats.export.selection import Exported, Selection
from fightlog.engine.formats.scripts.fixtures import check_fixture
from fightlog.engine.history.packs import check_packs_are_here
from fightlog.events.errors import FightlogError
from fightlog.projections.state import State


class Unfaithful(FightlogError):
    """The fight cannot be played again as it was, so a fixture of it would fail."""


def render(fight: Fight, selection: Selection) -> Exported:
    check_packs_are_here(fight.timeline)
    text, warning = script.render(fight, selection)
    if warning:
        raise Unfaithful(f"{warning} It can still be exported as a script.")
    expectations = (f"expect {quote(path)} {quote(str(value))}\n" for path, value in _outcome(fight.state))
    return Exported(f"{text}\n# How it ends\n{''.join(expectations)}")


def _outcome(state: State) -> Iterator[tuple[str, object]]:
    yield "round", state.round
    yield "turn", state.turn or "none"
    yield "pending", state.pending or "none"
    for name, fighter in state.fighters.items():
        yield f"{name}.hp", fighter.hp
        if fighter.fp != fighter.sheet.fp:
            yield f"{name}.fp", fighter.fp
        if fighter.status != "fighting":
            yield f"{name}.status", fighter.status
        if fighter.posture != "standing":
            yield f"{name}.posture", fighter.posture


def save(path: Path, text: str) -> None:
    files.check_not_a_log(path)
    if path.suffix != ".fight":
        raise Invalid(f"A fixture's name ends in .fight, so that `fightlog test` finds it. {path} does not.")
    files.check_not_a_log(path.with_suffix(".events"))
    files.save(path, text)
    check_fixture(path, update=True)
