"""What is worth trying now. These are only candidates: the rules themselves say which are legal."""

from collections.abc import Callable, Iterable, Iterator
from typing import get_args

from fightlog.engine.commands import combat, readiness
from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.setup import Begin
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics import hexes, wielding
from fightlog.engine.rules.basics.battlefield import nearest_foes
from fightlog.engine.rules.readiness import loading
from fightlog.engine.rules.readiness.choosing import label_of
from fightlog.engine.rules.turns.taking_turns import may_declare
from fightlog.events.copying import but
from fightlog.events.frames import Defending
from fightlog.events.words import Grip, Hands, Posture, slug
from fightlog.projections.state import Fighter, Item, State

Offers = Callable[[State, Fighter], Iterable[Declaration]]

NEAREST_FOES = 8


def candidates(state: State, *, next_too: bool = False) -> Iterator[Declaration]:
    """For whoever must answer or act; with `next_too`, also for one who may start their turn."""
    if not state.begun:
        yield Begin()
    for offer in FOR_THE_GM:
        yield from offer(state)
    acting = list(dict.fromkeys(may_declare(state)))[: 2 if next_too else 1]
    for who in [state.pending] if state.pending else acting:
        for offers in ANSWERS if state.pending else ON_TURN:
            yield from offers(state, state.fighters[who])


def near_foes(state: State, fighter: Fighter) -> list[str]:
    return nearest_foes(state, fighter)[:NEAREST_FOES]


def _one_of_each(items: Iterable[Item]) -> Iterable[Item]:
    return {(item.name, item.state): item for item in items}.values()


def modes_in_hand(item: Item) -> list[str]:
    modes = wielding.current_modes(item)
    names = [slug(mode.name) for mode in modes]
    return names if len(set(names)) == len(names) else [label_of(mode) for mode in modes]


def _answers(state: State, fighter: Fighter) -> Iterator[Declaration]:
    who = fighter.name
    if not isinstance(state.stack[-1], Defending):
        yield combat.Act(who)
        response = fighter.turn.wait.response if fighter.turn.wait else None
        if isinstance(response, combat.Attack) and not response.mode:
            for item in wielding.named(state, fighter, response.with_)[:1]:
                yield from (combat.Act(who, mode=mode) for mode in modes_in_hand(item))
        yield combat.Decline(who)
        return
    defenses: list[combat.ActiveDefense] = [combat.Dodge(who)]
    for item in _one_of_each(state.held_by(fighter)):
        defenses.append((combat.Block if item.gear.db else combat.Parry)(who, with_=item.name))
    for defense in (*defenses, combat.Parry(who, with_="hand")):
        yield defense
        yield but(defense, retreat="any")
    yield combat.Take(who)


def _attacks(state: State, fighter: Fighter) -> Iterator[Declaration]:
    who, holds = fighter.name, {hold.victim for hold in state.holds if hold.holder == fighter.name}
    natural = [item for item in state.owned_by(fighter) if item.gear.natural]
    weapons = {item.name: item for item in (*state.held_by(fighter), *wielding.LIMB_ITEMS.values(), *natural)}
    for foe in near_foes(state, fighter):
        for item in weapons.values():
            modes = modes_in_hand(item)
            for mode in modes:
                yield combat.Attack(who, foe, with_=item.name, mode=mode if modes[1:] else "")
            if any(mode.ranged and mode.ranged.thrown for mode in item.gear.modes):
                yield combat.Throw(who, foe, with_=item.name)
            if loading.magazine(item.gear):
                yield combat.Shoot(who, foe, with_=item.name)
            if item.hands and any(mode.ranged for mode in item.gear.modes):
                yield combat.Aim(who, foe, item.name)
        armed = (combat.Disarm, combat.Grab) if state.fighters[foe].held else ()
        held = (combat.Takedown, combat.Pin, combat.Wrest) if foe in holds else ()
        for verb in (combat.Feint, combat.Grapple, combat.Shove, combat.Slam, *armed, *held):
            yield verb(who, foe)
        for name in techniques.known(state):
            if any(skill.startswith(name) for skill in fighter.skills):
                yield combat.Attack(who, foe, technique=name, all_out="yes")
        yield combat.Evaluate(who, foe)
    if holds:
        yield combat.Release(who)
    if "grappled" in fighter.conditions or any(hold.victim == who for hold in state.holds):
        yield combat.BreakFree(who)


def _readiness(state: State, fighter: Fighter) -> Iterator[Declaration]:
    who = fighter.name
    for item in _one_of_each(state.owned_by(fighter)):
        if item.state == "stowed":
            yield readiness.Ready(who, item.name)
            yield readiness.FastDraw(who, item.name)
        elif item.hands:
            yield from _with_held(fighter, item)
    for item in _one_of_each(item for item in state.items.values() if item.state == "dropped"):
        yield readiness.PickUp(who, item.name)
        yield readiness.Snatch(who, item.name)


def _with_held(fighter: Fighter, item: Item) -> Iterator[Declaration]:
    who, name = fighter.name, item.name
    if item.state != "ready" or loading.is_short(item):
        yield readiness.Ready(who, name)
    if wielding.current_modes(item) and not item.gear.db:
        yield from (readiness.Ready(who, name, grip=grip) for grip in get_args(Grip) if grip != item.grip)
        yield from (
            readiness.Ready(who, name, hands=hands) for hands in get_args(Hands) if hands != item.hands
        )
        reaches = [reach for reach in wielding.reach_choices(item, item.hands) if reach != item.reach]
        yield from (readiness.Ready(who, name, reach=reach) for reach in reaches)
        skills = dict.fromkeys(mode.skill for mode in wielding.melee_modes(item, item.hands))
        yield from (readiness.Use(who, name, skill=skill) for skill in skills if skill != item.skill)
        yield readiness.Flip(who, name)
        yield combat.Wait(who, for_="reach", do=combat.Attack(who, with_=name))
    yield readiness.Sheathe(who, name)
    if any(trait.startswith("quick-sheathe") for trait in fighter.traits):
        yield readiness.FastSheathe(who, name)
    yield readiness.Drop(who, name)


def _footwork(state: State, fighter: Fighter) -> Iterator[Declaration]:
    who = fighter.name
    if fighter.at:
        yield from (combat.Move(who, path=(direction,)) for direction in hexes.CLOCKWISE)
    else:
        yield combat.Move(who, yards=1)
    yield from (
        combat.ChangePosture(who, posture) for posture in get_args(Posture) if posture != fighter.posture
    )
    yield from (combat.AllOutDefense(who, option) for option in ("dodge", "parry", "block", "double"))
    yield combat.End(who) if fighter.turn.maneuver and state.turn == who else combat.Pass(who)


# A layer of rules adds its own to these.
ANSWERS: list[Offers] = [_answers]
ON_TURN: list[Offers] = [_attacks, _readiness, _footwork]
FOR_THE_GM: list[Callable[[State], Iterable[Declaration]]] = []
