"""The course of a condition: what comes with each cycle, and its end."""

from fightlog.engine.errors import Invalid
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.rules.conditions import afflicting
from fightlog.engine.rules.conditions.built_in import FIRE, MINUTE
from fightlog.engine.rules.injury import wounds
from fightlog.events.conditions import (
    Affliction,
    AfflictionAged,
    AfflictionRecurred,
    AfflictionResisted,
    AfflictionShortened,
    Condition,
)
from fightlog.events.recovery import Rested
from fightlog.events.turns import TurnStarted
from fightlog.events.wounds import Healed, Injured
from fightlog.projections.state import Fighter, State, place_of

MAX_CYCLES_AT_REST = 1_000


@hooks.after(TurnStarted, place=1)
def run_their_course(r: Referee, started: TurnStarted) -> None:
    """The unconscious have no turn, so their cycles come as play passes their place in the order."""
    for who in [name for name, fighter in r.state.fighters.items() if fighter.afflictions]:
        now = r.state.round, place_of(r.state, started.who)
        for affliction in r[who].afflictions:
            end, due = _end(r.state, affliction), (affliction.due, place_of(r.state, who))
            idle = affliction.condition.interval == 1 and _is_idle(r[who], affliction)
            if affliction.due and due <= min(now, end or now) and not idle and _suffers(r, who, affliction):
                _cycle(r, who, affliction, afflicting.next_turn(r.state, who) - 1)
            if end and end <= now and afflicting.borne(r[who], affliction.name):
                _run_out(r, who, affliction)


@hooks.after(Rested)
def run_their_course_at_rest(r: Referee, rested: Rested) -> None:
    who, seconds = rested.who, rested.minutes * MINUTE
    now = max(1, r.state.round)
    for name in [each.name for each in r[who].afflictions]:
        _cycle_until(r, who, name, now + seconds)
        if (each := _named(r[who], name)) is None:
            continue
        if 0 < each.until_round <= now + seconds:
            _run_out(r, who, each)
        elif each.due or each.until_round:
            due, until = (at and max(now, at - seconds) for at in (each.due, each.until_round))
            r.emit(AfflictionAged(who, name, due, until, rule=afflicting.AFFLICT.id))


def _cycle_until(r: Referee, who: str, name: str, round: int) -> None:
    for _ in range(MAX_CYCLES_AT_REST + 1):
        each = _named(r[who], name)
        if each is None or not 0 < each.due <= round or not _suffers(r, who, each) or _is_idle(r[who], each):
            return
        if (end := _end(r.state, each)) and end < (each.due, place_of(r.state, who)):
            return
        _cycle(r, who, each, each.due)
    # A refusal after dice would be recorded as an abandoned action, without the dice that led to it.
    raise Invalid(
        f"{name} would act on {who} over {MAX_CYCLES_AT_REST:,} times. End it first, or rest for less."
    )


def _named(fighter: Fighter, name: str) -> Affliction | None:
    return next((each for each in fighter.afflictions if each.name == name), None)


def _end(state: State, affliction: Affliction) -> tuple[int, int] | None:
    place = place_of(state, affliction.until_turn) if affliction.until_turn else -1
    return (affliction.until_round, place) if affliction.until_round else None


def _suffers(r: Referee, who: str, affliction: Affliction) -> bool:
    fighter, condition = r[who], affliction.condition
    if fighter.status in ("dead", "fled") or affliction not in fighter.afflictions:
        return False
    return condition.rule not in r.waived


def _is_idle(fighter: Fighter, affliction: Affliction) -> bool:
    """Steady healing of someone unhurt would only fill the log."""
    condition = affliction.condition
    harms = condition.injury or condition.damage or condition.fatigue
    return not (harms or condition.cycles or fighter.hp < fighter.sheet.hp)


def _run_out(r: Referee, who: str, affliction: Affliction) -> None:
    afflicting.relieve(r, who, affliction)
    if affliction.condition.fatal:
        wounds.put_out(r, who, "dead", afflicting.rule_of(affliction.condition))


def _cycle(r: Referee, who: str, affliction: Affliction, round: int) -> None:
    condition, name = affliction.condition, affliction.name
    r.emit(AfflictionRecurred(who, name, round + condition.interval, rule=condition.rule))
    over = 0 < condition.cycles <= affliction.cycles + 1
    rolled = afflicting.resist(r, who, condition) if condition.resisted_by else None
    if rolled and rolled.succeeded:
        r.emit(AfflictionResisted(who, name, affliction.successes + 1, rule=condition.rule))
        over = over or rolled.critical or affliction.successes + 1 >= condition.successes
    else:
        if affliction.successes:
            r.emit(AfflictionResisted(who, name, 0, rule=condition.rule))
        _bring(r, who, condition, condition.fumbled if rolled and rolled.critical else 1)
    if over and not affliction.innate:
        afflicting.relieve(r, who, affliction)


def _bring(r: Referee, who: str, condition: Condition, times: int) -> None:
    cited = afflicting.rule_of(condition)
    if condition.injury:
        wounds.injure(r, who, times * afflicting.amount(r, who, condition, condition.injury, "HP"), cited)
    if damage := condition.damage:
        basic = wounds.at_least(afflicting.amount(r, who, condition, damage, damage.type), damage)
        bypass = (lambda dr: 0) if condition.ignores_dr else None
        wounds.wound(r, who, times * basic, damage, "torso", wounds.Severity(bypass, all_over=cited is FIRE))
    if condition.fatigue:
        afflicting.tire(r, who, condition, condition.fatigue)
    if condition.heal and r[who].status != "dead" and (lost := r[who].sheet.hp - r[who].hp) > 0:
        hp = min(lost, afflicting.amount(r, who, condition, condition.heal, "HP healed"))
        r.emit(Healed(who, hp, rule=cited.id))


@hooks.after(Injured)
def snap_out_of_it(r: Referee, blow: Injured) -> None:
    for each in r[blow.who].afflictions if blow.type else ():
        turn = afflicting.next_turn(r.state, blow.who)
        end = _end(r.state, each)
        sooner = end is None or (turn, place_of(r.state, blow.who)) < end
        if each.condition.ends_when_hit and sooner and not each.innate:
            r.impose(AfflictionShortened(blow.who, each.name, turn, rule=each.condition.rule))
