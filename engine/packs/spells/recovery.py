"""Energy coming back."""

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK
from fightlog.engine.packs.spells.energy import full_reserve, reserve
from fightlog.engine.packs.spells.events import CuresAged, ReserveChanged, SpellFatigueEased

RESERVE = PACK.rule(
    "spells/reserve",
    "An Energy Reserve regains 1 in {minutes} minutes, and only spells drain it.",
    minutes=api.Number(10, 1, 1440),
)
RECOVERY = PACK.rule(
    "spells/recovery",
    "Fit does not speed the return of FP spent on spells. Recover Energy gives 1 FP in {minutes} minutes of "
    "rest at skill {skill}, and in {master_minutes} at {master}.",
    "B248",
    minutes=api.Number(5, 1),
    skill=api.Number(15),
    master_minutes=api.Number(2, 1),
    master=api.Number(20),
)


def _set_reserve(r: api.Referee, fighter: api.Fighter, energy: int) -> None:
    full = full_reserve(r.state, fighter)
    if not 0 <= energy <= full:
        r.stop(RESERVE, f"{fighter.name}'s Energy Reserve holds 0 to {full}. The trait's level is its size.")
    r.emit(ReserveChanged(fighter.name, full - energy, rule="gm.set"))


PACK.path("energy-reserve", api.Path(reserve, "number", _set_reserve))


@PACK.after(api.events.Rested, place=1)
def pass_time(r: api.Referee, rested: api.events.Rested) -> None:
    who, caster = rested.who, PACK[r.state][rested.who]
    if caster.cures:
        r.emit(CuresAged(who, rested.minutes))
    if caster.drained:
        gained, over = divmod(caster.refilling + rested.minutes, RESERVE[r.state].minutes)
        drained = max(0, caster.drained - gained)
        r.impose(ReserveChanged(who, drained, over if drained else 0, rule=RESERVE.id))


@PACK.at(api.RESTING)
def regain(r: api.Referee, who: str, minutes: range, usual: int, fp: int) -> int:
    caster, numbers = PACK[r.state][who], RECOVERY[r.state]
    if not caster.spells or not r.applies(RECOVERY):
        return fp
    if caster.spent and fp > usual:
        # The other FP come back first, at the faster rate.
        other = max(0, r[who].sheet.fp - r[who].fp - caster.spent)
        fp = min(fp, other + usual * max(0, fp - other) // fp)
    spell = caster.spells.get("recover-energy")
    if spell and spell.level >= numbers.skill:
        every = numbers.master_minutes if spell.level >= numbers.master else numbers.minutes
        fp = max(fp, minutes.stop // every - minutes.start // every)
    return fp


@PACK.after(api.events.FatigueRestored)
def ease(r: api.Referee, event: api.events.FatigueRestored) -> None:
    missing = max(0, r[event.who].sheet.fp - r[event.who].fp)
    if missing < PACK[r.state][event.who].spent:
        r.emit(SpellFatigueEased(event.who, missing))
