"""Commands for the time between fights."""

from typing import Annotated

from fightlog.engine.commands.base import PURPOSES, ByFighter, Declaration, FighterName, PackPurpose, Span
from fightlog.events.freezing import frozen

MAX_REST_DAYS = 180

HEALING, FIRST_AID, WAKING, CRIPPLING = map(PackPurpose, ("healing", "first-aid", "waking", "crippling"))
PURPOSES.add_all(dict.fromkeys((HEALING, FIRST_AID, WAKING, CRIPPLING), False))


@frozen
class GmRest(Declaration):
    """Let some fighters, a side or `all` rest: `gm rest party hours=8`. With `meal`, they eat too."""

    tag = "gm-rest.1"
    syntax = "gm rest TARGETS"
    release = 2
    targets: tuple[FighterName, ...]
    minutes: Annotated[int, Span(0, MAX_REST_DAYS * 24 * 60)] = 0
    hours: Annotated[int, Span(0, MAX_REST_DAYS * 24)] = 0
    days: Annotated[int, Span(0, MAX_REST_DAYS)] = 0
    meal: bool = False


@frozen
class Bandage(ByFighter):
    """Bind someone's wounds, outside a fight. It takes no roll."""

    tag = "bandage.1"
    syntax = "bandage PATIENT"
    release = 2
    players = True
    patient: FighterName


@frozen
class FirstAid(ByFighter):
    """Treat someone's wounds, outside a fight. `tl=` is the tech level, if not the rule's own."""

    tag = "first-aid.1"
    syntax = "first-aid PATIENT"
    release = 2
    players = True
    patient: FighterName
    tl: Annotated[int, Span(0, 12), "gm"] | None = None
