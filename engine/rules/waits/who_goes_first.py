"""Two actions at once: the Stop Hit, and cascading Waits."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.kernel.stack import action_of, amend, attempt, next_up, replan, waivers_in
from fightlog.engine.rules.attack import attack_roll
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import hindrance
from fightlog.engine.rules.basics.traits import check_option, level_of
from fightlog.engine.rules.movement import walking
from fightlog.events.copying import but
from fightlog.events.frames import Action, Blow, Hit, Reacting, Step, Strike, Walk
from fightlog.events.rolls import Modifier
from fightlog.projections.state import Fighter, Item, State

STOP_HIT = rule(
    "wait.stop-hit",
    "In a Stop Hit both attack at once. Whoever rolls worse defends at -{penalty}, "
    "and a further -{parry_penalty} to parry with the weapon that attacked.",
    "MA108",
    penalty=Number(1),
    parry_penalty=Number(2),
)
CASCADE = rule(
    "wait.cascade",
    "Waits that set each other off go in order of a roll on skill plus Basic Speed: +{reflexes} with Combat "
    "Reflexes, +{still} if not moving, -{yard_penalty} a yard if going more than a step, and -{late_penalty} "
    "for joining late. Ties are simultaneous.",
    "MA108",
    reflexes=Number(1),
    still=Number(2),
    yard_penalty=Number(1),
    late_penalty=Number(2),
)

# Marks on an action in a cascade, kept among its `offered`.
_LATE, _TIED = "late", "tied"

_STOP_HIT = option("stop-hit", STOP_HIT, "Stop Hits")
_CASCADE = option("cascading-waits", CASCADE, "Cascading Waits")


def _next_strike(action: Action) -> Strike | None:
    step = action.steps[0] if action.steps else None
    return step if isinstance(step, Strike) and step.kind not in attack_roll.CONTESTS else None


def is_melee_on(step: Step, who: str) -> bool:
    return isinstance(step, Strike) and step.kind == "melee" and step.target == who


def _roll_together(r: Referee, names: list[str]) -> dict[str, Hit | None]:
    """Each rolls their next attack before any of them lands."""
    hits: dict[str, Hit | None] = {}
    for name in names:
        strike = _next_strike(action_of(r, name))
        if strike:
            replan(r, name, action_of(r, name).steps[1:])

            def roll(name: str = name, strike: Strike = strike) -> None:
                hits[name] = attack_roll.roll_attack(r, attack_roll.prepare(r, name, strike))

            action = action_of(r, name)
            amend(r, name, modifiers=())
            with r.under(waivers_in(action, strike)), r.owing((*action.modifiers, *strike.modifiers)):
                attempt(r, name, roll, strictly=name == getattr(r.command, "who", ""))
    return hits


def check_stop_hit(r: Referee, who: str) -> None:
    check_option(r, _STOP_HIT, r[who])


def stop_hit(r: Referee, who: str, foe: str) -> None:
    check_stop_hit(r, who)
    mine, theirs = _next_strike(action_of(r, who)), _next_strike(action_of(r, foe))
    if not (mine and theirs and is_melee_on(mine, foe) and is_melee_on(theirs, who)):
        r.stop(STOP_HIT, f"A Stop Hit is a melee attack, with no step, into a melee attack on {who}.")
    hits = _roll_together(r, [who, foe])
    # It is one exchange, so a waiver on either side covers both defenses.
    waived = not r.applies(STOP_HIT) or STOP_HIT.id in action_of(r, foe).waive
    for name, other, weapon in ((who, foe, theirs.item), (foe, who, mine.item)):
        hit, reply = hits.get(name), hits.get(other)
        if hit and not waived and (reply is None or reply.margin <= hit.margin):
            modifiers = (*hit.defense_modifiers, STOP_HIT(-STOP_HIT[r.state].penalty, "Stop Hit"))
            hit = but(hit, defense_modifiers=modifiers, engaged=weapon)
        if hit:
            next_up(r, name, Blow(hit))


def enter(r: Referee, frame: Reacting, *, late: bool) -> None:
    """Hold the action just declared until every waiter in the cascade has answered."""
    who = frame.queue[0].who
    check_option(r, _CASCADE, r[who])
    action = r.stack[-1] if r.stack else None
    if not isinstance(action, Action) or action.who != who:
        return  # a perk has made it a free action, and it is done
    r.stack.pop()
    if strike := _next_strike(action):
        attack_roll.prepare(r, who, strike)
    r.settle()
    r.declared_at = -1
    if frame.queue[1:] or frame.racing:
        r.stack.pop()
    action = but(action, offered=(_LATE,) if late else action.offered, modifiers=r.take_owed())
    r.stack.append(but(frame, queue=frame.queue[1:], racing=(*frame.racing, action)))


def run(r: Referee, frame: Reacting) -> None:
    """Everyone has answered. Those who tie wait together for their place in the order."""
    racers = list(frame.racing)
    if _TIED in racers[0].offered:
        _go_together(r, racers)
        return
    below = r.stack[-1] if r.stack else None
    if isinstance(below, Action) and below.who == frame.cause and below.answers:
        racers.insert(0, below)
        r.stack.pop()
    if len(racers) == 1:
        r.stack.extend(racers)
        return
    ranks = []
    for action in racers:
        with r.under(action.waive), r.owing(action.modifiers):
            ranks.append(_rank(r, action))
    racers = [but(action, modifiers=()) for action in racers]
    for rank in sorted(set(ranks)):
        level = [action for action, own in zip(racers, ranks, strict=True) if own == rank]
        if len(level) == 1:
            r.stack.extend(level)
        else:
            tied = tuple(but(action, offered=(*action.offered, _TIED)) for action in level)
            r.stack.append(Reacting(frame.cause, (), tied))


def _go_together(r: Referee, actions: list[Action]) -> None:
    r.stack.extend(reversed(actions))
    able = [
        action.who for action in actions if not hindrance(r[action.who], action.waive + r.state.rules_off)
    ]
    for name, hit in _roll_together(r, able).items():
        if hit:
            next_up(r, name, Blow(hit))


def _rank(r: Referee, action: Action) -> tuple[bool, bool, int]:
    fighter, numbers = r[action.who], CASCADE[r.state]
    strike = next((step for step in action.steps if isinstance(step, Strike)), None)
    score = Score("DX", fighter.sheet.dx)
    if strike:
        item = wielding.item_of(r.state, strike.item)
        score = wielding.skill_with(r.state, fighter, item, wielding.modes_of(item)[strike.mode])
    yards = sum(step.length for step in action.steps if isinstance(step, Walk))
    if yards > walking.step_length(r.state, fighter, r.waived):
        pace = CASCADE(-numbers.yard_penalty * yards, f"moving {yards} yards")
    else:
        pace = CASCADE(0 if yards else numbers.still, "not moving")
    modifiers = [
        CASCADE(numbers.reflexes if level_of(r.state, fighter, "combat-reflexes") else 0, "Combat Reflexes"),
        CASCADE(int(fighter.sheet.speed), "Basic Speed"),
        pace,
        CASCADE(-numbers.late_penalty if _LATE in action.offered else 0, "joining late"),
    ]
    rolled = r.roll(fighter.name, "contest", score.plus(modifiers), CASCADE)
    return bool(level_of(r.state, fighter, "enhanced-time-sense")), rolled.succeeded, rolled.margin


@hooks.TO_PARRY.attach()
def busy_weapon(state: State, fighter: Fighter, item: Item, hit: Hit | None) -> Iterator[Modifier]:
    if hit and hit.engaged == item.id:
        yield STOP_HIT(-STOP_HIT[state].parry_penalty, "with the weapon that attacked")
