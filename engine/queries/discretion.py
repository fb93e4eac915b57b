"""Errors as a player may hear them: without another side's numbers, gear or Waits."""

from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid
from fightlog.engine.notation import parse
from fightlog.engine.notation.tokens import cleaned
from fightlog.engine.queries.screen import veiled
from fightlog.events.errors import FightlogError
from fightlog.projections.state import State
from fightlog.projections.visibility.view import GM, View

# Anyone at the table would know that these are rolled. That the rest are can say how hurt someone is.
_OPEN_ROLLS = ("hit", "defense", "damage", "knockdown", "contest", "check", "critical", "hit-location")


class FoesRoll(DiceNeeded):
    """Another side must roll. With no `purpose` even that is secret, and only the GM can give the total."""

    def __init__(self, who: str, purpose: str) -> None:
        super().__init__(who, purpose, "", purpose, None)
        roll = (
            f"rolls for {purpose.replace('-', ' ')}"
            if purpose
            else "must roll, so ask the GM to declare this"
        )
        self.args = (f"{who} {roll}.",)

    def answer(self, total: int | str) -> str:
        return super().answer(total) if self.purpose else ""


def error_for(error: FightlogError, line: str, state: State, view: View) -> FightlogError:
    """What to tell the viewer of the error that their line raised."""
    if view == GM:
        return error
    try:
        # Spelling hints list what a fighter has, so they come from a fight with the secrets taken out.
        parse(cleaned(line), veiled(state, view))
    except (Invalid, Ambiguous) as unread:
        return unread
    if isinstance(error, DiceNeeded) and not view.knows(state, error.who):
        return FoesRoll(error.who, error.purpose if error.purpose in _OPEN_ROLLS else "")
    if isinstance(error, Invalid):
        for name in state.fighters:
            if not view.knows(state, name) and error.reason.startswith(f"{name} cannot roll "):
                return Invalid(f"{name} cannot roll that total.")
    return error
