"""Total and partial surprise."""

from collections.abc import Iterator

from fightlog.engine.commands.sight import Surprise
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.injury.wounds import afflict
from fightlog.events.rolls import Modifier
from fightlog.events.sight import NobodySurprised, Surprised, SurpriseEnded, SurpriseEndured
from fightlog.events.turns import TurnEnded
from fightlog.events.wounds import ConditionEnded
from fightlog.projections.state import Fighter, State

TOTAL = rule(
    "surprise.total",
    "A side that is totally surprised is mentally stunned for {dice}d seconds before it may roll IQ. For "
    "someone with Combat Reflexes the surprise is partial.",
    "B393",
    dice=Number(1, 1, 10),
)
PARTIAL = rule(
    "surprise.partial",
    "Each side rolls 1d, +{leader} if its leader has Combat Reflexes, or else +{anyone} if anyone does. A "
    "lower side is mentally stunned, and rolls IQ each turn at +{each_turn} per earlier failure.",
    "B393",
    leader=Number(2),
    anyone=Number(1),
    each_turn=Number(1),
)
LEADERS = rule(
    "surprise.leaders",
    "Once leaders= names any, the smartest is +{smarter} to that roll, one with Tactics +{tactics}, and a "
    "side with none -{leaderless}.",
    "B393",
    "reading",
    smarter=Number(1),
    tactics=Number(1),
    leaderless=Number(2),
)


def _by_side(fighters: list[Fighter]) -> dict[str, list[Fighter]]:
    sides: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        if fighter.status == "fighting":
            sides.setdefault(fighter.side, []).append(fighter)
    return sides


def _is_quick(state: State, fighter: Fighter) -> bool:
    return level_of(state, fighter, "combat-reflexes") > 0


@handles(Surprise)
def surprise(r: Referee, command: Surprise) -> None:
    caught = _by_side([r[who] for who in command.targets])
    if command.degree == "partial":
        rolls = _initiative(r, [r[who] for who in command.leaders])
        for side, members in caught.items():
            for fighter in members if rolls[side] < max(rolls.values()) else ():
                _stun(r, fighter.name, 0, PARTIAL)
    elif command.leaders:
        r.stop(LEADERS, "leaders= counts only in partial surprise.")
    elif r.applies(TOTAL):
        for members in caught.values():
            slow = [fighter.name for fighter in members if not _is_quick(r.state, fighter)]
            dice = TOTAL[r.state].dice
            seconds = r.amount(slow[0], "surprise", "seconds of surprise", TOTAL, dice) if slow else 0
            for fighter in members:
                _stun(r, fighter.name, seconds if fighter.name in slow else 0, TOTAL)
    if not any(isinstance(event, Surprised) for event in r.events):
        r.emit(NobodySurprised())


def _initiative(r: Referee, leaders: list[Fighter]) -> dict[str, int]:
    sides, led = _by_side(list(r.state.fighters.values())), {each.side: each for each in leaders}
    if len(sides) < 2 or len(led) < len(leaders):
        r.stop(PARTIAL, "Partial surprise needs two sides or more, with at most one leader each.")
    if not r.applies(PARTIAL):
        return dict.fromkeys(sides, 0)
    rolls = {}
    for side, members in sides.items():
        who, edge = led.get(side, members[0]).name, _edge(r.state, members, led.get(side), leaders)
        rolls[side] = r.amount(who, "surprise", "initiative", PARTIAL, 1, edge)
    return rolls


def _edge(
    state: State, members: list[Fighter], leader: Fighter | None, leaders: list[Fighter]
) -> Iterator[Modifier]:
    if leader and _is_quick(state, leader):
        yield PARTIAL(PARTIAL[state].leader, "the leader's Combat Reflexes")
    elif any(_is_quick(state, fighter) for fighter in members):
        yield PARTIAL(PARTIAL[state].anyone, "Combat Reflexes")
    if leader:
        rivals = [each.sheet.iq for each in leaders if each.side != leader.side]
        if rivals and leader.sheet.iq > max(rivals):
            yield LEADERS(LEADERS[state].smarter, "smarter leader")
        if "tactics" in leader.skills:
            yield LEADERS(LEADERS[state].tactics, "Tactics")
    elif leaders:
        yield LEADERS(-LEADERS[state].leaderless, "no leader")


def _stun(r: Referee, who: str, seconds: int, rule: Rule) -> None:
    afflict(r, who, "surprised", rule)
    afflict(r, who, "stunned", rule)
    r.emit(Surprised(who, seconds, rule=rule.id))


@hooks.FROZEN.attach()
def is_frozen(r: Referee, fighter: Fighter) -> bool:
    return bool(fighter.surprise and fighter.turns_surprised < fighter.surprise.seconds and r.applies(TOTAL))


@hooks.TO_OTHER_ROLLS.attach(place=50)
def coming_round(state: State, fighter: Fighter, purpose: str) -> Iterator[Modifier]:
    if purpose == "recovery" and fighter.surprise and not fighter.surprise.seconds:
        yield PARTIAL(PARTIAL[state].each_turn * fighter.turns_surprised, "earlier failures")


@hooks.after(TurnEnded)
def count_the_turn(r: Referee, event: TurnEnded) -> None:
    if r[event.who].surprise and r[event.who].turn.maneuver == "do-nothing":
        r.emit(SurpriseEndured(event.who))


@hooks.after(ConditionEnded)
def get_over_it(r: Referee, event: ConditionEnded) -> None:
    if event.condition in ("stunned", "surprised") and r[event.who].surprise:
        r.emit(SurpriseEnded(event.who))
