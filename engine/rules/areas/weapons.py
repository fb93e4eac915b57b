"""How a `weapon` line says that a mode explodes, or fills a cone or an area."""

from typing import Annotated

from fightlog.engine.commands.areas import MAX_SPREAD, Fragments, Radius, read_fragments
from fightlog.engine.commands.base import Bare, Declaration, Span
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.commands.setup import Weapon
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.rules.areas.reach import PLACED
from fightlog.events.areas import Spread

_EXPLOSIVE = VerbOption(Weapon, "explosive", release=2)
_FRAGMENTS = VerbOption(Weapon, "fragments", release=2, kind=Fragments)
_CONE = VerbOption(Weapon, "cone", release=2, kind=Annotated[int, Span(0, MAX_SPREAD), Bare(0)])
_AREA = VerbOption(Weapon, "area", release=2, kind=Radius)


def _spreads(command: Weapon) -> list[Spread]:
    fragments, cone, area = _FRAGMENTS.of(command), _CONE.of(command), _AREA.of(command)
    spreads = [Spread("area", area)] if area else []
    if cone is not None:
        spreads.append(Spread("cone", cone))
    if fragments or _EXPLOSIVE.of(command):
        spreads.append(Spread(fragments=read_fragments(fragments) if fragments else ""))
    return spreads


def spread_of(command: Weapon) -> Spread | None:
    return next(iter(_spreads(command)), None)


def written(spread: Spread | None) -> dict[str, str]:
    """The `extras` of a line that gives it."""
    if spread is None:
        return {}
    if spread.kind != "explosion":
        return {spread.kind: str(spread.yards)}
    return {**_EXPLOSIVE.given(), **(_FRAGMENTS.given(spread.fragments) if spread.fragments else {})}


@hooks.DECLARING.attach()
def check_line(r: Referee, command: Declaration) -> None:
    if not isinstance(command, Weapon) or not (spreads := _spreads(command)):
        return
    if len(spreads) > 1:
        r.stop(PLACED, "A mode is an explosion, a cone or an area, and only one of them.")
    if command.affliction and not command.damage and spreads[0].kind == "explosion":
        r.stop(PLACED, "An explosion reaches as far as its damage=. For an affliction alone, use area=.")
    if not (command.damage or command.affliction):
        r.stop(PLACED, f"The {spreads[0].kind} belongs to a mode, which needs its damage=.")
    if spreads[0].kind == "cone" and not (command.range or command.reach):
        r.stop(PLACED, "A cone needs its length, as in range=10.")
