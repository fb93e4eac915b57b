"""What may be declared now, and what stops the rest. Nothing here rolls."""

from collections.abc import Iterator

from fightlog.engine.commands.base import Declaration
from fightlog.engine.errors import Ambiguous, Invalid, Refused
from fightlog.engine.kernel.decide import check
from fightlog.engine.notation import parse, write
from fightlog.engine.queries.futility import Futility
from fightlog.engine.rules.offers import candidates
from fightlog.projections.state import State


class Option(str):
    """A line that can be declared as it is, with its typed `command`."""

    command: Declaration

    @property
    def line(self) -> str:
        return str(self)


def survey(state: State, *, next_too: bool = False) -> Iterator[tuple[Option, Refused | None]]:
    """Each plain declaration that is worth trying now, with its refusal if the rules forbid it."""
    futility, tried = Futility(state), set()
    for candidate in candidates(state, next_too=next_too):
        if futility.rules_out(candidate) or (option := Option(write(candidate))) in tried:
            continue
        tried.add(option)
        try:
            option.command = parse(option, state)
            check(state, option.command)
        except Refused as refusal:
            futility.learn(candidate, refusal)
            yield option, refusal
        except (Ambiguous, Invalid):
            continue
        else:
            yield option, None
