"""Keeping up a casting, or a spell that needs concentration."""

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells import upkeep
from fightlog.engine.packs.spells.book import PACK
from fightlog.engine.packs.spells.energy import COST
from fightlog.engine.packs.spells.events import CastingLost, SpellKept

CONCENTRATION = PACK.rule(
    "spells/concentration",
    "Nobody casts while grappled. Stun or another maneuver ends a casting, at no cost, and any spell that "
    "needs concentration.",
    "B236",
)
DISTRACTION = PACK.rule(
    "spells/distraction",
    "After injury, knockback, a fall or a defense, roll Will-{penalty} or lose a casting. A spell that needs "
    "concentration is suspended until the next Concentrate, or ended by a critical failure.",
    "B236",
    penalty=api.Number(3),
)


def lose_casting(r: api.Referee, who: str, why: str, rule: api.Rule = CONCENTRATION) -> None:
    if casting := PACK[r.state][who].casting:
        r.impose(CastingLost(who, casting.spell.name, why, rule=rule.id))


def break_off(r: api.Referee, who: str, why: str, rule: api.Rule = CONCENTRATION) -> None:
    lose_casting(r, who, why, rule)
    for running in PACK[r.state][who].on:
        if running.spell.concentration and r.applies(rule):
            upkeep.end(r, who, running, "ends with the concentration")


def distract(r: api.Referee, who: str, why: str) -> None:
    caster = PACK[r.state][who]
    held = [each for each in caster.on if each.spell.concentration and not each.suspended]
    if not (caster.casting or held) or not r.applies(DISTRACTION):
        return
    penalty = DISTRACTION(-DISTRACTION[r.state].penalty, why)
    score = api.Score("Will to keep concentrating", r[who].sheet.will, (penalty,))
    rolled = r.roll(who, "distraction", score, DISTRACTION, secret=True)
    if rolled.succeeded:
        return
    if rolled.critical:
        break_off(r, who, why, DISTRACTION)
        return
    lose_casting(r, who, why, DISTRACTION)
    for running in held:
        r.emit(SpellKept(who, api.but(running, suspended=True), "suspended", rule=DISTRACTION.id))
        upkeep.lift(r, running)


@PACK.after(api.events.ManeuverTaken)
def keep_at_it(r: api.Referee, taken: api.events.ManeuverTaken) -> None:
    who = taken.who
    if (taken.maneuver, taken.option) == ("change-posture", "step"):
        return  # It may yet be the step of a Concentrate.
    if taken.maneuver != "concentrate":
        break_off(r, who, "given up")
        return
    for running in PACK[r.state][who].on:
        if running.suspended:
            r.emit(SpellKept(who, api.but(running, suspended=False), "resumed", rule=upkeep.DURATION.id))
            for name in running.subjects if running.spell.condition else ():
                api.afflict(r, name, running.spell.condition, upkeep.EFFECT)


@PACK.at(api.DECLARING)
def think_of_something_else(r: api.Referee, command: api.Declaration) -> None:
    if isinstance(command, api.commands.Concentrate):
        lose_casting(r, command.who, "given up")


@PACK.after(api.events.TurnEnded)
def after_a_turn(r: api.Referee, ended: api.events.TurnEnded) -> None:
    if r[ended.who].turn.maneuver != "concentrate":
        break_off(r, ended.who, "given up")


@PACK.after(api.events.Injured)
def after_injury(r: api.Referee, event: api.events.Injured) -> None:
    if event.hp and event.rule != COST.id:
        distract(r, event.who, "injured")


@PACK.after(api.events.KnockedBack)
def after_knockback(r: api.Referee, event: api.events.KnockedBack) -> None:
    distract(r, event.who, "knocked back")


@PACK.after(api.events.PostureChanged)
def after_a_fall(r: api.Referee, event: api.events.PostureChanged) -> None:
    is_chosen = event.rule.startswith(("posture.", "gm.set", "retreat.")) or not event.rule
    if event.posture in ("prone", "face-up") and not is_chosen:
        distract(r, event.who, "fallen")


@PACK.after(api.events.SuccessRolled)
def after_a_defense(r: api.Referee, rolled: api.events.SuccessRolled) -> None:
    if rolled.purpose == "defense":
        distract(r, rolled.who, "defending")


@PACK.after(api.events.ConditionGained)
def after_stun(r: api.Referee, event: api.events.ConditionGained) -> None:
    if event.condition == "stunned":
        break_off(r, event.who, "stunned")


@PACK.after(api.events.StatusChanged)
def after_going_out(r: api.Referee, event: api.events.StatusChanged) -> None:
    if event.status != "fighting":
        break_off(r, event.who, event.status)


@PACK.after(api.events.Rested, place=-1)
def after_a_rest(r: api.Referee, event: api.events.Rested) -> None:
    break_off(r, event.who, "given up")
