"""`gm rest`: FP, natural healing, waking, mortal wounds and crippled parts.

A fighter's rests add up until one is broken, so two of five minutes do what one of ten does.
"""

from collections.abc import Iterator

from fightlog.engine.commands.base import Purpose
from fightlog.engine.commands.recovery import CRIPPLING, HEALING, MAX_REST_DAYS, WAKING, GmRest
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import THE_VERB, Number, Rule, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules import offers
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.injury.healing import mend, refresh
from fightlog.engine.rules.injury.wounds import MOOK, UNTIL_NEXT_TURN, put_out
from fightlog.engine.rules.traits import particulars
from fightlog.engine.rules.traits.fitness import FIT
from fightlog.engine.rules.traits.regeneration import regenerate
from fightlog.engine.rules.turns.taking_turns import PENDING
from fightlog.events.copying import but
from fightlog.events.improvising import EffectEnded, EffectStarted
from fightlog.events.recovery import CripplingJudged, RestBroken, Rested
from fightlog.events.rolls import Modifier, SuccessRolled
from fightlog.events.shapes import FighterEvent
from fightlog.events.turns import ManeuverTaken
from fightlog.events.wounds import ConditionEnded, FatigueSpent, Healed, Injured, LimbRecovered, StatusChanged
from fightlog.projections.state import State

HOUR = 60
DAY = 24 * HOUR
MONTH = 30 * DAY
# Each can take a roll, and one entry holds them all.
MAX_FIGHTER_DAYS = 1_000

REST = rule(
    "gm.rest",
    "A rest ends shock, stun and what lasts only rounds. Rests add up until a maneuver, injury or fatigue.",
    standing="house",
    fixed=THE_VERB,
)
BREATH = rule(
    "recovery.fatigue",
    "Rest gives back 1 FP in {minutes} minutes, and a meal adds {meal}.",
    "B427",
    minutes=Number(10, 1, DAY),
    meal=Number(1),
)
NATURAL = rule(
    "recovery.natural",
    "A day's rest gives a HT roll for {hp} HP. Rapid Healing adds {rapid} to it, and Very Rapid Healing also "
    "makes it {very_rapid} HP.",
    "B424",
    hp=Number(1),
    rapid=Number(5),
    very_rapid=Number(2),
)
UNHEALING = rule("recovery.unhealing", "The Unhealing get no daily roll for HP.", "B160", "reading")
WAKE = rule(
    "recovery.waking",
    "The unconscious wake in {minutes} minutes above 0 HP; above -HP, on an hourly HT roll; and otherwise on "
    "one HT roll after {hours} hours. Nobody wakes with no FP left.",
    "B423",
    minutes=Number(15, 1, DAY),
    hours=Number(12, 1),
)
MORTAL = rule(
    "recovery.mortal-wound",
    "The mortally wounded roll HT every {minutes} minutes, or die.",
    "B423",
    minutes=Number(30, 1, DAY),
)
LAMED = rule(
    "recovery.crippling",
    "At the first rest after the fight, roll HT for each crippled part. It works again at full HP on a "
    "success, after {dice}d months of rest on a failure, and never on a critical failure. "
    "The GM rules on a destroyed one.",
    "B422",
    "reading",
    dice=Number(1, 1),
)

# The FP that those minutes of a rest give back, given what anyone would get, and this fighter so far.
RESTING: Hook[[Referee, str, range, int, int], int] = Hook()

_PASSING = ("stunned", "surprised", *UNTIL_NEXT_TURN)


def is_fought(state: State) -> bool:
    sides = {fighter.side for fighter in state.fighters.values() if fighter.status == "fighting"}
    return state.begun and not state.finished and len(sides) > 1


@handles(GmRest)
def rest(r: Referee, command: GmRest) -> None:
    minutes = command.minutes + command.hours * HOUR + command.days * DAY
    if not minutes:
        r.stop(REST, "Say how long: minutes=, hours= or days=.")
    if minutes > MAX_REST_DAYS * DAY:
        r.stop(REST, f"One rest lasts at most {MAX_REST_DAYS} days.")
    if minutes * len(command.targets) > MAX_FIGHTER_DAYS * DAY:
        r.stop(REST, f"Fighters times days is at most {MAX_FIGHTER_DAYS:,} in one rest. Take it in parts.")
    if r.stack:
        r.stop(PENDING, "A decision must be answered first.")
    living = [who for who in command.targets if r[who].status != "dead"]
    if not living:
        r.stop(REST, "Rest does nothing for the dead.")
    is_over = not is_fought(r.state)
    _outlast_effects(r, living, minutes)
    for who in living:
        start = r[who].rested
        if is_over and r.applies(LAMED):
            _judge_crippling(r, who)
        r.emit(Rested(who, minutes, rule=REST.id))
        r.emit(*(ConditionEnded(who, name, rule=REST.id) for name in r[who].conditions if name in _PASSING))
        _pass_time(r, who, start, start + minutes)
        if r[who].status != "dead":
            refresh(r, who, BREATH[r.state].meal if command.meal else 0, BREATH)
            _regain_parts(r, who, minutes)


def runs_out(state: State, until_round: int, minutes: int) -> bool:
    """A round is a second. What has no last round never runs out."""
    return 0 < until_round <= max(1, state.round) + minutes * 60


def _outlast_effects(r: Referee, resting: list[str], minutes: int) -> None:
    for effect in r.state.effects:
        others = tuple(name for name in effect.fighters if name not in resting)
        if runs_out(r.state, effect.until_round, minutes) and (not others or others != effect.fighters):
            r.emit(EffectEnded(effect, rule=REST.id))
            if others:
                r.emit(EffectStarted(but(effect, fighters=others), rule=REST.id))


def _has(r: Referee, who: str, trait: str, rule: Rule) -> bool:
    return r.applies(rule) and level_of(r.state, r[who], trait) > 0


def _roll_ht(r: Referee, who: str, purpose: Purpose, why: str, rule: Rule, *more: Modifier) -> SuccessRolled:
    return r.roll(who, purpose, Score(f"HT {why}", r[who].sheet.ht, more), rule)


def _pass_time(r: Referee, who: str, now: int, end: int) -> None:
    """From one moment at which something is due to the next, since each can change what follows."""
    while now < end and r[who].status != "dead":
        then = min([end, *(now - now % every + every for every in _intervals(r, who))])
        _regain_steadily(r, who, now, then)
        now = then
        is_due = _is_dying(r, who) and now % MORTAL[r.state].minutes == 0
        if is_due and not _roll_ht(r, who, "death", "to survive a mortal wound", MORTAL).succeeded:
            put_out(r, who, "dead", MORTAL)
            return
        if now % DAY == 0 and _heals_naturally(r, who):
            _heal_for_a_day(r, who)
        if _may_wake(r, who) and _wakes(r, who, now):
            put_out(r, who, "fighting", WAKE)


def _intervals(r: Referee, who: str) -> Iterator[int]:
    if _is_dying(r, who):
        yield MORTAL[r.state].minutes
    if _heals_naturally(r, who):
        yield DAY
    if _may_wake(r, who):
        yield from (WAKE[r.state].minutes, HOUR)


def _is_dying(r: Referee, who: str) -> bool:
    return "mortally-wounded" in r[who].conditions and r.applies(MORTAL)


def _heals_naturally(r: Referee, who: str) -> bool:
    is_unhealing = particulars.each(r[who], "unhealing") and r.applies(UNHEALING)
    return r[who].hp < r[who].sheet.hp and r.applies(NATURAL) and not is_unhealing


def _may_wake(r: Referee, who: str) -> bool:
    is_doomed = any(each.condition.fatal for each in r[who].afflictions)
    is_failing = is_doomed or "mortally-wounded" in r[who].conditions
    return r[who].status == "unconscious" and not is_failing and r.applies(WAKE)


def _regain_steadily(r: Referee, who: str, start: int, end: int) -> None:
    def gained(points: int, minutes: int) -> int:
        return end * points // minutes - start * points // minutes

    is_fit = r.applies(FIT) and particulars.each(r[who], "fit", "very-fit")
    minutes = BREATH[r.state].minutes
    fp = gained(FIT[r.state].times if is_fit else 1, minutes)
    for adjust in RESTING.each(r.state):
        fp = adjust(r, who, range(start, end), gained(1, minutes), fp)
    refresh(r, who, fp, BREATH)
    regenerate(r, who, start * 60, end * 60)


def _heal_for_a_day(r: Referee, who: str) -> None:
    numbers, very = NATURAL[r.state], _has(r, who, "very-rapid-healing", NATURAL)
    bonus = NATURAL(numbers.rapid if very or _has(r, who, "rapid-healing", NATURAL) else 0, "Rapid Healing")
    if _roll_ht(r, who, HEALING, "to heal", NATURAL, bonus).succeeded:
        mend(r, who, numbers.very_rapid if very else numbers.hp, NATURAL)


def _wakes(r: Referee, who: str, now: int) -> bool:
    fighter, numbers = r[who], WAKE[r.state]
    if fighter.fp <= 0 < fighter.sheet.fp:
        return False
    if fighter.hp > 0:
        return now >= numbers.minutes
    if fighter.mook and r.applies(MOOK):
        return False
    is_due = now % HOUR == 0 if fighter.hp > -fighter.sheet.hp else now == numbers.hours * HOUR
    return is_due and _roll_ht(r, who, WAKING, "to wake", WAKE).succeeded


def _judge_crippling(r: Referee, who: str) -> None:
    for part, until in r[who].crippled.items():
        if until or part in r[who].mending:
            continue
        rolled = _roll_ht(r, who, CRIPPLING, f"for the {part.replace('-', ' ')}", LAMED)
        if rolled.succeeded or rolled.critical:
            r.emit(
                CripplingJudged(who, part, "temporary" if rolled.succeeded else "permanent", rule=LAMED.id)
            )
        else:
            months = r.amount(who, CRIPPLING, "months to mend", LAMED, LAMED[r.state].dice)
            due = r[who].rested_in_all + months * MONTH
            r.emit(CripplingJudged(who, part, "lasting", months, due, rule=LAMED.id))


def _regain_parts(r: Referee, who: str, minutes: int) -> None:
    fighter = r[who]
    for part, until in fighter.crippled.items():
        judged = fighter.mending.get(part)
        if runs_out(r.state, until, minutes):
            r.emit(LimbRecovered(who, part, rule=REST.id))
        elif judged and judged.outcome == "lasting" and judged.due <= fighter.rested_in_all:
            r.impose(LimbRecovered(who, part, rule=LAMED.id))


@hooks.after(Healed)
def _regain_parts_at_full_hp(r: Referee, healed: Healed) -> None:
    fighter = r[healed.who]
    for part, judged in fighter.mending.items():
        if judged.outcome == "temporary" and fighter.hp >= fighter.sheet.hp:
            r.impose(LimbRecovered(healed.who, part, rule=LAMED.id))


@hooks.after(CripplingJudged)
def _regain_part_if_unhurt(r: Referee, judged: CripplingJudged) -> None:
    if judged.outcome == "temporary" and r[judged.who].hp >= r[judged.who].sheet.hp:
        r.emit(LimbRecovered(judged.who, judged.part, rule=LAMED.id))


def _break_rest(r: Referee, event: FighterEvent) -> None:
    if r[event.who].rested and event.rule != WAKE.id:
        r.emit(RestBroken(event.who, rule=REST.id))


for _kind in (ManeuverTaken, Injured, FatigueSpent, StatusChanged):
    hooks.after(_kind)(_break_rest)


@offers.FOR_THE_GM.attach(place=1)
def offer_rest(state: State) -> Iterator[GmRest]:
    fighters = state.fighters.values() if state.finished else ()
    tired = tuple(f.name for f in fighters if f.status != "dead" and f.fp < f.sheet.fp)
    if tired:
        yield GmRest(tired, minutes=BREATH[state].minutes)
