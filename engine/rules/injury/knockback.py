"""Knockback."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import fall_down, is_open, shift, widen
from fightlog.engine.rules.basics.burden import best_under_load
from fightlog.engine.rules.basics.fighters import LYING, hindrances
from fightlog.engine.rules.basics.letting_go import let_go
from fightlog.events.combat import KnockedBack
from fightlog.events.gear import Effects
from fightlog.events.words import Hex

KNOCKBACK = rule(
    "injury.knockback",
    "Crushing, or a cut that DR stops, knocks back a yard per full ST-{less} of damage. Double knockback "
    "counts the damage twice, and no knockback not at all.",
    "B378",
    less=Number(2),
)


def knock_back(
    r: Referee, who: str, by: str, basic: int, origin: Hex | None = None, effects: Effects | None = None
) -> None:
    """Away from `origin`, or else from the fighter `by`."""
    fighter, source = r[who], r[by]
    basic *= effects.knockback if effects else 1
    yards = min(100, basic // max(1, fighter.sheet.st - KNOCKBACK[r.state].less))
    if not yards or not r.applies(KNOCKBACK):
        return
    if any(withstands(r, who, yards) for withstands in hooks.BRACING.each(r.state)):
        return
    r.emit(KnockedBack(who, yards, rule=KNOCKBACK.id))
    origin = origin or source.at
    if fighter.at and origin:
        away = hexes.toward(origin, fighter.at) if origin != fighter.at else source.facing or "n"
        to = fighter.at
        for _ in range(yards):
            if not is_open(r.state, hexes.neighbor(to, away), who):
                break
            to = hexes.neighbor(to, away)
        if to != fighter.at:
            shift(r, who, to, KNOCKBACK.id)
    widen(r, who, by, yards, KNOCKBACK.id)
    let_go(r, who, KNOCKBACK, either_way=True)
    if fighter.posture not in LYING and fighter.status == "fighting":
        score = best_under_load(r.state, fighter, "DX", "Acrobatics", "Judo")
        score = score.plus(
            [KNOCKBACK(1 - yards, f"{yards} yards"), *hindrances(r.state, fighter, acting=False)]
        )
        if not r.roll(who, "balance", score, KNOCKBACK).succeeded:
            fall_down(r, who, KNOCKBACK.id)
