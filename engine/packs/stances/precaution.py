"""Precautionary: one action, paid for in advance, that anything sudden sets off."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from fightlog.engine.commands.base import Answer, Declaration, OnTurn
from fightlog.engine.commands.combat import Attack, End, Pass, Wait
from fightlog.engine.commands.improvising import GmTrigger
from fightlog.engine.commands.readiness import PickUp, Ready
from fightlog.engine.commands.stances import EnterStance
from fightlog.engine.errors import Ambiguous
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, lasting
from fightlog.engine.kernel.stack import HANDLERS, Happening, Reaction, TurnLost
from fightlog.engine.packs.stances import checks, costs, mobility, reacting
from fightlog.engine.packs.stances.costs import UPKEEP
from fightlog.engine.packs.stances.layer import (
    ACTIVE,
    PASSIVE,
    STANCES,
    end_stance,
    has_trait,
    level,
    number,
    reading,
    stamina,
    stance_of,
)
from fightlog.engine.packs.stances.ledger import lose_initiative, spend
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics import hexes, wielding
from fightlog.engine.rules.basics.battlefield import arc_to, distances, gaps_after, sees
from fightlog.engine.rules.basics.fighters import hindrance
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.readiness import choosing
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.engine.rules.waits import waiting
from fightlog.events.copying import but
from fightlog.events.frames import Action, Draw, Readying, Trigger, Walk
from fightlog.events.rolls import Modifier
from fightlog.events.shapes import pack_of
from fightlog.events.stances import (
    Loose,
    Precaution,
    PrecautionLoosed,
    PrecautionSetOff,
    StaminaSpent,
    StanceEntered,
)
from fightlog.events.turns import ManeuverTaken, TurnStarted
from fightlog.projections.folds.registry import with_fighter
from fightlog.projections.state import Fighter, State

ENTER = STANCES.rule(
    "precaution.enter",
    "With Intuition 2 and no Split Initiative, spend the maneuver to choose one action and pay its SC now.",
    standing="reading",
)
TRIGGER = STANCES.rule(
    "precaution.trigger",
    "Another's attack, draw or move of more than a step, in sight, looses the action at them, near or far.",
    standing="reading",
)
BONUS = STANCES.rule(
    "precaution.bonus",
    "Winning a contest of REF + 3 x LvL against REF puts the action before its cause. "
    "Its roll has the GM's bonus x LvL.",
    standing="house",
)
FRIEND = STANCES.rule(
    "precaution.friend",
    "Set off by a friend, the action is held back on a check at the GM's penalty x LvL. "
    "The stance ends either way.",
    standing="house",
)

_BONUS = number("precaution-bonus", 1, "the bonus for each level, where the GM gives none.", BONUS)
_RESTRAINT = number("precaution-restraint", 1, "the penalty for each level, where the GM gives none.", FRIEND)
_CONTEST = reading(
    "precaution-contest", "a contest settles which comes first. If off, the action does.", BONUS
)
_SIGHT = reading("precaution-sight", "where something sudden is noticed.", TRIGGER, ("all-round", "front"))
_MOMENT = reading(
    "precaution-moment",
    "when a long move sets off an attack: at its second step, or when it comes into reach, if it does.",
    TRIGGER,
    ("at-once", "in-reach"),
)

_INTUITION, _REACTION, _INITIATIVE = 2, 3, 2
# The rolls, besides one to hit, that an action can be said to have.
_RESTRAINING = STANCES.purpose("restraint")
_OWN_ROLLS = ("fast-draw", "flip", "snatch", "free-weapon")


def prepare(r: Referee, command: EnterStance) -> Precaution:
    who, fighter = command.who, r[command.who]
    if level(fighter, "intuition") < _INTUITION:
        r.refuse(
            ENTER, f"Precautionary needs Intuition {_INTUITION}. {who} has {level(fighter, 'intuition')}."
        )
    if has_trait(r.state, fighter, "split-initiative"):
        r.refuse(ENTER, f"Precautionary is closed to {who}, who has Split Initiative.")
    action = _chosen(r, command)
    paid = 0 if isinstance(action, EnterStance) else _price(r, action)
    take_maneuver(r, who, "precaution", rule=ENTER)
    return Precaution(
        action,
        paid,
        command.bonus or _BONUS.of(r.state),
        command.restraint or _RESTRAINT.of(r.state),
        command.restraint_by or "ref",
        command.ignore,
    )


def pay(r: Referee, entered: StanceEntered) -> None:
    if entered.precaution:
        spend(r, entered.who, entered.precaution.paid, "the action in advance", ENTER)


def _chosen(r: Referee, command: EnterStance) -> OnTurn:
    action = command.do
    if action is None:
        r.stop(ENTER, 'Name the action, as in do="attack with=broadsword".')
    if isinstance(action, EnterStance):
        if action.stance not in (*ACTIVE, *PASSIVE):
            r.stop(
                ENTER, f"The action can be a change to an active or passive stance, not to {action.stance}."
            )
        mobility.check_may_enter(r, r[command.who], action.stance)
        return action
    if (
        not isinstance(action, OnTurn)
        or isinstance(action, Answer | Pass | End | Wait)
        or pack_of(type(action))
    ):
        r.stop(ENTER, "The action is an ordinary maneuver or free action, or a change of stance.")
    if not isinstance(action, Attack):
        return action
    if action.stop_hit:
        r.refuse(ENTER, "A Stop Hit is declared in a Wait.")
    # Nobody is asked anything when it goes off, so the weapon and mode are settled now.
    form = techniques.technique_for(r.state, action.technique, "attack")
    item = choosing.weapon_for(r, action, form.weapon if form else "")
    wielding.check_ready(r, command.who, item)
    action = but(action, target="", with_=item.name)
    try:
        choosing.mode_for(r, action, item, swings=bool(form and form.sweep))
    except Ambiguous as unsaid:
        return but(action, mode=unsaid.choices[0].removeprefix("mode="))
    return action


def _price(r: Referee, action: OnTurn) -> int:
    """What the action would cost if it were declared now, from no stance."""
    who = action.who
    if isinstance(action, Attack):
        action = but(action, target=[*offers.near_foes(r.state, r[who]), who][0])
    # With SC to spare, so that the whole price is seen even where it cannot be paid.
    unhampered = but(stamina(r[who]), stance="none", precaution=None, rest=None, sc=sys.maxsize)
    trial = Referee(with_fighter(r.state, but(r[who], stamina=unhampered)), but(action, waive=r.waivers))
    with trial.incidentally():
        HANDLERS[type(action)](trial, action)
    r.breaches += [breach for breach in trial.breaches if breach not in r.breaches]
    return sum(event.sc for event in trial.events if isinstance(event, StaminaSpent))


@STANCES.after(TurnStarted, place=-1)
def pay_upkeep(r: Referee, event: TurnStarted) -> None:
    who, precaution = event.who, stamina(r[event.who]).precaution
    if precaution is None or not r.applies(UPKEEP):
        return
    sc = costs.upkeep_sc(r.state, precaution.paid)
    if sc > stamina(r[who]).sc:
        end_stance(r, who, "no SC for its upkeep", UPKEEP)
        return
    spend(r, who, sc, "a phase in Precautionary", UPKEEP)
    lose_initiative(r, who, _INITIATIVE, "a phase in Precautionary", UPKEEP)


@STANCES.after(ManeuverTaken, place=-1)
def refuse_other_maneuvers(r: Referee, event: ManeuverTaken) -> None:
    if stance_of(r[event.who]) != "precautionary" or isinstance(r.command, EnterStance):
        return
    # Once dice have fallen, this is the Ready that a failed free action costs.
    if event.maneuver not in ("do-nothing", "move") and not r.accepted:
        r.refuse(UPKEEP, f"{event.who} is holding an action, and can pass, take a step or change stance.")


def _is_open(r: Referee, fighter: Fighter) -> bool:
    return stance_of(fighter) == "precautionary" and not hindrance(fighter) and r.applies(TRIGGER)


def will_go_off(r: Referee, fighter: Fighter, happening: Happening) -> bool:
    """Whether it is sudden, and noticed. A long move may not have gone far enough just yet."""
    precaution, other, step = stamina(fighter).precaution, r[happening.who], happening.step
    if precaution is None or not _is_open(r, fighter) or other.name in precaution.ignore:
        return False
    unseen = _SIGHT.of(r.state) == "front" and arc_to(fighter, other) != "front"
    if unseen or not sees(r.state, fighter, other):
        return False
    if isinstance(step, Walk):
        return step.length > walking.step_length(r.state, other)
    if isinstance(step, Readying):
        return _is_draw(r.state, other, step)
    return happening.kind == "attacks" or isinstance(step, Draw)


def _is_draw(state: State, fighter: Fighter, step: Readying) -> bool:
    """Not loading, regripping or picking up."""
    if not isinstance(step.order, Ready) or isinstance(step.order, PickUp):
        return False
    return all(item.state == "stowed" for item in wielding.named(state, fighter, step.order.item)[:1])


def _fires(r: Referee, fighter: Fighter, happening: Happening) -> Trigger | None:
    step = happening.step
    if not will_go_off(r, fighter, happening):
        return None
    if isinstance(step, Walk) and not _is_the_moment(r.state, fighter, r[happening.who], step):
        return None
    return Trigger(fighter.name, "precaution")


def _is_the_moment(state: State, fighter: Fighter, mover: Fighter, rest: Walk) -> bool:
    precaution = stamina(fighter).precaution
    action = precaution.action if precaution else None
    if _MOMENT.of(state) == "in-reach" and isinstance(action, Attack) and distances(fighter, mover):
        weapons = wielding.named(state, fighter, action.with_)[:1]
        reach = {yards for item in weapons for yards in wielding.reach_now(item)} or {1}
        if not reach.isdisjoint(distances(fighter, mover)):
            return True
        if fighter.at and any(hexes.distance(fighter.at, pace.to) in reach for pace in rest.paces):
            return False
        ahead = (gaps_after(mover, yards + 1, rest.closer, rest.away) for yards in range(rest.yards))
        if any(apart.get(fighter.name) in reach for apart in ahead):
            return False
    return rest.length - len(rest.paces) - rest.yards > walking.step_length(state, mover)


def _go_off(r: Referee, fighter: Fighter, cause: str) -> None:
    with r.under(r.command.waive if _by_the_gm(r, fighter.name) else r.waivers):
        _set_off(r, fighter, cause)


def _set_off(r: Referee, fighter: Fighter, cause: str) -> None:
    who, precaution = fighter.name, stamina(fighter).precaution
    assert precaution is not None
    # From here on an action that proves impossible is wasted, even where the GM's trigger declared it.
    r.confirm_legal()
    r.accepted = True
    r.emit(PrecautionSetOff(who, cause, rule=TRIGGER.id))
    if cause and r[cause].side == fighter.side and r.applies(FRIEND) and _holds_back(r, fighter, precaution):
        end_stance(r, who, "held back from a friend", FRIEND)
        return
    end_stance(r, who, "set off", TRIGGER)
    # It has no line of its own. So it takes the GM's trigger's waivers, or its cause's of these rules alone.
    own = [id for id in r.waivers if _by_the_gm(r, who) or id in (ENTER.id, BONUS.id)]
    action = Action(who, (Loose(precaution, cause),), answers=cause, waive=lasting(own))
    if _comes_first(r, fighter, cause):
        r.stack.append(action)
    else:
        reacting.afterward(r, cause, action)


STANCES.reaction("precaution", Reaction(_fires, _is_open, _go_off))


def _holds_back(r: Referee, fighter: Fighter, precaution: Precaution) -> bool:
    strain = FRIEND(-precaution.restraint * level(fighter, "intuition"), "holding back from a friend")
    score = checks.attribute(fighter, precaution.restraint_by, strain)
    return r.roll(fighter.name, _RESTRAINING, score, FRIEND).succeeded


def _by_the_gm(r: Referee, who: str) -> bool:
    return isinstance(r.command, GmTrigger) and r.command.target == who


def _comes_first(r: Referee, fighter: Fighter, cause: str) -> bool:
    uncontested = _by_the_gm(r, fighter.name) or reacting.depth_of(r, cause) is None
    if uncontested or not _CONTEST.on(r.state) or not r.applies(BONUS):
        return True
    poised = BONUS(_REACTION * level(fighter, "intuition"), "Intuition, for reacting")
    mine, theirs = checks.attribute(fighter, "ref", poised), checks.attribute(r[cause], "ref")
    return checks.contest(r, fighter.name, mine, cause, theirs, BONUS)


@STANCES.runs(Loose)
def run_loose(r: Referee, who: str, loose: Loose) -> None:
    action = loose.precaution.action
    assert isinstance(action, Declaration)
    if isinstance(action, Attack):
        if not loose.by:
            r.stop(TRIGGER, "There is nobody there to attack.")
        action = but(action, target=loose.by)
    bonus = loose.precaution.bonus * level(r[who], "intuition")
    r.emit(PrecautionLoosed(who, bonus, isinstance(action, Attack), rule=TRIGGER.id))
    if isinstance(action, EnterStance):
        r.emit(StanceEntered(who, action.stance, target=mobility.quarry(r, action), rule=ENTER.id))
        return
    try:
        with suppress(TurnLost):
            waiting.respond(r, action, loose.by or who)
    except Ambiguous as error:
        r.stop(TRIGGER, f"It is no longer clear what was meant. {error}")


@STANCES.at(hooks.TO_HIT)
def bonus_to_hit(state: State, attempt: Attempt) -> Iterator[Modifier]:
    loosed = attempt.attacker.turn.stances.loosed
    if loosed and loosed.attack:
        yield BONUS(loosed.bonus, "Precautionary")


@STANCES.at(hooks.TO_OTHER_ROLLS)
def bonus_to_other_rolls(state: State, fighter: Fighter, purpose: str) -> Iterator[Modifier]:
    loosed = fighter.turn.stances.loosed
    if loosed and not loosed.attack and purpose in _OWN_ROLLS:
        yield BONUS(loosed.bonus, "Precautionary")
