"""Luck: the best of several rolls, now and then."""

from collections.abc import Iterator

from fightlog.engine.commands.sight import PlayTime, UseLuck
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import RETHROWING, Ask, Referee, Total
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules import offers
from fightlog.engine.rules.basics.traits import level_of
from fightlog.events.combat import AttackMade, HitLanded
from fightlog.events.copying import but
from fightlog.events.rolls import DiceRolled
from fightlog.events.sight import LuckInvoked, LuckUsed, PlayTimePassed, ShotStrayed
from fightlog.projections.state import Fighter, State

LUCK = rule(
    "trait.luck",
    "`luck` takes the best of {rolls} rolls, or the worst of a foe's to hit or damage you.",
    "B66",
    "reading",
    rolls=Number(3, 2, 10),
)
LIMIT = rule(
    "trait.luck-limit",
    "Luck comes back after {luck} minutes of `play-time`: Extraordinary Luck {extraordinary}, and "
    "Ridiculous Luck {ridiculous}.",
    "B66",
    luck=Number(60, 0, 1000),
    extraordinary=Number(30, 0, 1000),
    ridiculous=Number(10, 0, 1000),
)
# Best first.
_GRADES = {
    "ridiculous": ("ridiculous-luck", "luck-(ridiculous)"),
    "extraordinary": ("extraordinary-luck", "luck-(extraordinary)"),
    "luck": ("luck",),
}


@hooks.TRAITS.attach()
def kinds_of_luck() -> list[str]:
    return [names[0] for names in _GRADES.values()]


def _grade(state: State, fighter: Fighter) -> str:
    held = (grade for grade, names in _GRADES.items() if any(level_of(state, fighter, n) for n in names))
    return next(held, "")


@handles(UseLuck)
def invoke(r: Referee, command: UseLuck) -> None:
    who, foe = command.who, command.foe
    purpose = command.purpose or ("hit" if foe else "")
    if not _grade(r.state, r[who]):
        r.refuse(LUCK, f"{who} does not have Luck.")
    if LUCK.id in r.state.rules_off:
        r.stop(LUCK, "Luck is not used in this fight.")
    if foe and (foe == who or purpose not in ("hit", "damage")):
        r.stop(LUCK, f"foe= is for someone else's roll to hit or damage {who}.")
    if minutes := r[who].luck_in:
        r.refuse(
            LIMIT, f"{who}'s Luck is back in {minutes} min of play, which the GM gives with `play-time`."
        )
    r.emit(LuckInvoked(who, purpose, foe, rule=LUCK.id))


@handles(PlayTime)
def pass_time(r: Referee, command: PlayTime) -> None:
    r.emit(PlayTimePassed(command.minutes, rule=LIMIT.id))


@offers.ON_TURN.attach(place=90)
@offers.ANSWERS.attach(place=90)
def offer_luck(state: State, fighter: Fighter) -> Iterator[UseLuck]:
    if fighter.traits and not fighter.luck and _grade(state, fighter):
        yield UseLuck(fighter.name)


def _victim(r: Referee, attacker: str) -> str:
    """Whom the roll in hand is against, if it belongs to an attack."""
    for event in reversed(r.events):
        if isinstance(event, HitLanded):
            return event.who if event.attacker == attacker else ""
        if isinstance(event, AttackMade | ShotStrayed) and event.who == attacker:
            return event.target if isinstance(event, AttackMade) else event.toward
    return ""


def _is_for(r: Referee, luck: LuckInvoked, ask: Ask) -> bool:
    if ask.who != (luck.foe or luck.who):
        return False
    if not luck.purpose:
        return ask.target is not None
    if ask.purpose != luck.purpose:
        return False
    if luck.foe:
        return _victim(r, ask.who) == luck.who
    return bool(_victim(r, ask.who)) if ask.purpose == "damage" else ask.target is not None


@RETHROWING.attach()
def roll_again(r: Referee, ask: Ask, first: Total) -> Total:
    """Each throw is recorded in the order made, so that its serial can be checked and its die reused."""
    luck = next((f.luck for f in r.state.fighters.values() if f.luck and _is_for(r, f.luck, ask)), None)
    if luck is None or r.dice is None or not r.applies(LUCK):
        return first
    more = range(1, LUCK[r.state].rolls)
    throws = [first, *(r.dice.roll(but(ask, serial=ask.serial + n)) for n in more)]
    totals = tuple(throw.total for throw in throws)
    wants_high = (ask.purpose == "damage") != bool(luck.foe)
    kept = totals.index(max(totals) if wants_high else min(totals))
    minutes = LIMIT[r.state][_grade(r.state, r[luck.who]) or "luck"]
    records = [_set_aside(ask, throw) for throw in throws]
    # A foe's label would give away their skill or damage.
    label = f"{luck.foe}'s {ask.purpose} roll" if luck.foe else ask.label
    r.emit(*records[:kept])
    r.after_roll = (
        *records[kept + 1 :],
        LuckUsed(luck.who, label, totals, totals[kept], minutes, rule=LUCK.id),
    )
    return throws[kept]


def _set_aside(ask: Ask, throw: Total) -> DiceRolled:
    return DiceRolled(
        who=ask.who,
        purpose=ask.purpose,
        label="a roll that Luck sets aside",
        total=throw.total,
        dice=ask.dice,
        sides=ask.sides,
        source=throw.source,
        serial=throw.serial,
        result=throw.total,
        rule=LUCK.id,
    )
