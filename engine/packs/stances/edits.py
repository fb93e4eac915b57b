"""The pack's paths, such as `Aiko.sc`: how each is shown, and set by the GM. The ledger records that too."""

from collections.abc import Callable, Iterator
from typing import get_args

from fightlog.engine.commands.quoting import quote
from fightlog.engine.commands.stances import EnterStance
from fightlog.engine.kernel.paths import Path
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.packs.stances import ledger, mobility
from fightlog.engine.packs.stances.layer import RESTS, STANCES, stamina, stance_of
from fightlog.engine.rules.gm.edits import EDIT
from fightlog.events.stances import (
    InitiativeSet,
    PhysiqueLost,
    Rest,
    StaminaRecovered,
    StaminaSpent,
    Stance,
    StanceEntered,
)
from fightlog.projections.gauges import Gauge
from fightlog.projections.state import Fighter, State

_CAUSE = "the GM's edit"


def _set_sc(r: Referee, fighter: Fighter, sc: int) -> None:
    who, figures = fighter.name, stamina(fighter)
    if not 0 <= sc <= figures.sc_max:
        r.stop(
            ledger.COST,
            f"{who}'s SC runs from 0 to {figures.sc_max}. `gm set {quote(who + '.sc-max')}` moves the top.",
        )
    kind = StaminaSpent if sc < figures.sc else StaminaRecovered
    r.emit(kind(who, abs(sc - figures.sc), _CAUSE, rule=EDIT.id))


def _set_maximum(r: Referee, fighter: Fighter, most: int) -> None:
    if most < 0:
        r.stop(EDIT, "The most SC cannot be below 0.")
    ledger.cross(r, fighter.name, stamina(fighter).sc_max - most, _CAUSE, EDIT)


def _set_phy(r: Referee, fighter: Fighter, phy: int) -> None:
    if phy < 0:
        r.stop(EDIT, "PHY cannot be below 0.")
    r.emit(PhysiqueLost(fighter.name, stamina(fighter).phy - phy, _CAUSE, rule=EDIT.id))


def _set_initiative(r: Referee, fighter: Fighter, initiative: int) -> None:
    r.emit(InitiativeSet(fighter.name, initiative, _CAUSE, rule=EDIT.id))


def _set_stance(r: Referee, fighter: Fighter, stance: Stance) -> None:
    who = fighter.name
    if stance == "precautionary":
        r.stop(EDIT, f"Precautionary needs its action: `{quote(who)} stance precautionary do=…`.")
    target = mobility.quarry(r, EnterStance(who, stance))
    r.emit(
        StanceEntered(who, stance, "", target, rest=Rest(stance) if stance in RESTS else None, rule=EDIT.id)
    )


def _figure(name: str) -> Callable[[State, Fighter], int | None]:
    return lambda state, fighter: getattr(fighter.stamina, name, None)


STANCES.path("sc", Path(_figure("sc"), "number", _set_sc))
STANCES.path("sc-max", Path(_figure("sc_max"), "number", _set_maximum))
STANCES.path("phy", Path(_figure("phy"), "number", _set_phy))
STANCES.path("initiative", Path(_figure("initiative"), "number", _set_initiative))
STANCES.path("stance", Path(lambda state, f: stance_of(f), get_args(Stance), _set_stance))


@STANCES.shows
def show_figures(state: State, fighter: Fighter) -> Iterator[Gauge | str]:
    if figures := fighter.stamina:
        yield Gauge("SC", "Stamina", figures.sc, figures.sc_max)
        yield Gauge("Init", "Initiative", figures.initiative)
        if figures.stance != "none":
            yield f"in {figures.stance.replace('-', ' ').capitalize()}"
