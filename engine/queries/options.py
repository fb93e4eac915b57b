"""What may be declared now, and what stops the rest. Nothing here rolls."""

from collections.abc import Iterator

from fightlog.engine.commands.base import Declaration
from fightlog.engine.errors import Ambiguous, Invalid, Refused
from fightlog.engine.kernel.decide import check
from fightlog.engine.notation import parse, write
from fightlog.engine.rules.offers import candidates
from fightlog.projections.state import State


class Option(str):
    """A line that can be declared as it is, with its typed `command`."""

    command: Declaration

    @property
    def line(self) -> str:
        return str(self)


def survey(state: State, *, next_too: bool = False) -> Iterator[tuple[Option, Refused | None]]:
    """Each plain declaration that makes sense now, with its refusal if the rules forbid it."""
    for line in dict.fromkeys(map(write, candidates(state, next_too=next_too))):
        option = Option(line)
        try:
            option.command = parse(line, state)
            check(state, option.command)
        except Refused as refusal:
            yield option, refusal
        except (Ambiguous, Invalid):
            continue
        else:
            yield option, None
