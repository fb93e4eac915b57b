"""Two actions at once: the Stop Hit, and cascading Waits."""

from attrs import evolve

from fightlog.engine.rules import movement, strikes, wielding
from fightlog.engine.rules.actions import action_of, attempt, next_up, replan
from fightlog.engine.rules.book import option, rule
from fightlog.engine.rules.referee import Referee, Score
from fightlog.engine.rules.traits import check_option, level_of
from fightlog.events.frames import Action, Blow, Hit, Reacting, Strike, Walk

STOP_HIT = rule(
    "wait.stop-hit",
    "In a Stop Hit both attack at once. Whoever rolls worse defends at -1, or -3 to parry.",
    "MA108",
)
CASCADE = rule(
    "wait.cascade",
    "Waits that set each other off go in order of a roll on skill. Ties are simultaneous.",
    "MA108",
)

_STOP_HIT = option("stop-hit", STOP_HIT, "Stop Hits")
_CASCADE = option("cascading-waits", CASCADE, "Cascading Waits")


def _next_strike(action: Action) -> Strike | None:
    step = action.steps[0] if action.steps else None
    return step if isinstance(step, Strike) and step.kind not in strikes.CONTESTS else None


def _roll_together(r: Referee, names: list[str]) -> dict[str, Hit | None]:
    """Each rolls their next attack before any of them lands."""
    hits: dict[str, Hit | None] = {}
    for name in names:
        strike = _next_strike(action_of(r, name))
        if strike:
            replan(r, name, action_of(r, name).steps[1:])

            def roll(name: str = name, strike: Strike = strike) -> None:
                hits[name] = strikes.roll_attack(r, strikes.prepare(r, name, strike))

            attempt(r, name, roll, strictly=name == getattr(r.command, "who", ""))
    return hits


def stop_hit(r: Referee, who: str, foe: str) -> None:
    check_option(r, _STOP_HIT, r[who])
    mine, theirs = _next_strike(action_of(r, who)), _next_strike(action_of(r, foe))
    if not (
        mine and theirs and (mine.target, theirs.target) == (foe, who) and mine.kind == theirs.kind == "melee"
    ):
        r.stop(STOP_HIT, f"A Stop Hit is a melee attack, with no step, into a melee attack on {who}.")
    hits = _roll_together(r, [who, foe])
    for name, other, weapon in ((who, foe, theirs.item), (foe, who, mine.item)):
        hit, reply = hits.get(name), hits.get(other)
        if hit and (reply is None or reply.margin <= hit.margin):
            modifiers = (*hit.defense_modifiers, STOP_HIT(-1, "Stop Hit"))
            hit = evolve(hit, defense_modifiers=modifiers, engaged=weapon)
        if hit:
            next_up(r, name, Blow(hit))


def enter(r: Referee, frame: Reacting, *, late: bool) -> None:
    """Hold the action just declared until every waiter in the cascade has answered."""
    who = frame.queue[0].who
    check_option(r, _CASCADE, r[who])
    action = r.stack.pop()
    assert isinstance(action, Action)
    if strike := _next_strike(action):
        strikes.prepare(r, who, strike)
    r.settle()
    r.declared_at = -1
    if frame.queue[1:] or frame.racing:
        r.stack.pop()
    action = evolve(action, offered=("late",)) if late else action
    r.stack.append(evolve(frame, queue=frame.queue[1:], racing=(*frame.racing, action)))


def run(r: Referee, frame: Reacting) -> None:
    racers = list(frame.racing)
    below = r.stack[-1] if r.stack else None
    if isinstance(below, Action) and below.who == frame.cause and below.answers:
        racers.insert(0, below)
        r.stack.pop()
    ranks = {action.who: _rank(r, action) for action in racers}
    racers.sort(key=lambda action: ranks[action.who], reverse=True)
    r.stack.extend(reversed(racers))
    tied = [action.who for action in racers if list(ranks.values()).count(ranks[action.who]) > 1]
    for name, hit in _roll_together(r, tied).items():
        if hit:
            next_up(r, name, Blow(hit))


def _rank(r: Referee, action: Action) -> tuple[bool, bool, int]:
    fighter = r[action.who]
    strike = next((step for step in action.steps if isinstance(step, Strike)), None)
    score = Score("DX", fighter.sheet.dx)
    if strike:
        item = wielding.item_of(r.state, strike.item)
        score = wielding.skill_with(r.state, fighter, item, wielding.modes_of(item)[strike.mode])
    yards = sum(step.length for step in action.steps if isinstance(step, Walk))
    pace = 2 if not yards else 0 if yards <= movement.step_length(r.state, fighter) else -yards
    modifiers = [
        CASCADE(min(1, level_of(r.state, fighter, "combat-reflexes")), "Combat Reflexes"),
        CASCADE(int(fighter.sheet.speed), "Basic Speed"),
        CASCADE(pace, "moving" if yards else "not moving"),
        CASCADE(-2 if "late" in action.offered else 0, "joining late"),
    ]
    rolled = r.roll(fighter.name, "contest", score.plus(modifiers), CASCADE)
    return bool(level_of(r.state, fighter, "enhanced-time-sense")), rolled.succeeded, rolled.margin
