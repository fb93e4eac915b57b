"""The state as a side sees it."""

from collections.abc import Iterator

from fightlog.events.copying import but
from fightlog.events.frames import Action, Defending, Frame, Reacting
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.improvising import Effect
from fightlog.events.shapes import Event
from fightlog.events.turns import RoundStarted, TurnEnded, TurnStarted
from fightlog.projections.folds import evolve_all
from fightlog.projections.state import Fighter, Item, State, place_of
from fightlog.projections.visibility.hiding import PAUSE, state_without, unseen
from fightlog.projections.visibility.veil import HiddenNumber, veiled
from fightlog.projections.visibility.view import GM, View


def seen_state(state: State, view: View) -> State:
    """Still a state that the rules can read: to them, each foe is an average fighter in good health."""
    if view == GM:
        return state
    state = state_without(evolve_all(state, pretended_pass(state, view)), unseen(state, view))
    items = {
        id: item if view.owns(state, item.owner or "") else veiled(item)
        for id, item in state.items.items()
        if _is_in_sight(state, item) or view.owns(state, item.owner or "")
    }
    fighters = {
        name: fighter if view.owns(state, name) else _foe(fighter, items)
        for name, fighter in state.fighters.items()
    }
    effects = (seen_effect(effect, state, view) for effect in state.effects)
    # A pack's slice is hidden unless it has `seen_by`, which is given the names of the side's fighters.
    own = frozenset(name for name in fighters if view.owns(state, name))
    slices = {name: part.seen_by(own) for name, part in state.slices.items() if hasattr(part, "seen_by")}
    return veiled(
        state,
        slices=FrozenMap(slices),
        fighters=FrozenMap(fighters),
        items=FrozenMap(items),
        effects=tuple(filter(None, effects)),
        stack=seen_stack(state.stack, state, view),
    )


def _is_in_sight(state: State, item: Item) -> bool:
    """What is conjured shows only as it is aimed or thrown."""
    if not item.gear.conjured or item.owner is None:
        return item.state != "stowed"
    turns = state.fighters[item.owner].turn, state.fighters[item.owner].last
    return any(item.id in turn.attacked_with or (turn.aim and turn.aim.item == item.id) for turn in turns)


def in_sight(state: State, view: View) -> State:
    """Without the hidden fighters, but with every other secret. For the rules, never for a reader."""
    names = unseen(state, view)
    return state_without(evolve_all(state, pretended_pass(state, view) if state.turn in names else ()), names)


def pretended_pass(state: State, view: View) -> list[Event]:
    """Another side is shown the next turn ahead of its time, during a hidden fighter's or after a Wait.

    A Wait must look like a pass, which would end the turn.
    """
    who = state.turn
    if who is None or view.owns(state, who):
        return []
    fighter = state.fighters[who]
    if not (
        fighter.hidden or (fighter.turn.maneuver == "wait" and seeming_maneuver(fighter) == "do-nothing")
    ):
        return []
    names = unseen(state, view)
    able = [
        at
        for at, name in enumerate(state.order)
        if state.fighters[name].status == "fighting" and name not in names
    ]
    if not able:
        return [TurnEnded(who)] if fighter.hidden else []
    later = [at for at in able if at > place_of(state, who)]
    place = (later or able)[0]
    up = state.fighters[state.order[place]]
    again = up.name in state.order[:place]
    return [
        TurnEnded(who),
        *([] if later else [RoundStarted(state.round + 1)]),
        TurnStarted(up.name, up.shock, again),
    ]


def seeming_maneuver(fighter: Fighter) -> str:
    """A Wait looks like doing nothing, or with a step, like a Move."""
    if fighter.turn.maneuver != "wait":
        return fighter.turn.maneuver
    return "move" if ("step", "") in fighter.turn.free else "do-nothing"


def _foe(fighter: Fighter, items: dict[str, Item]) -> Fighter:
    seen, maneuver = veiled(fighter), seeming_maneuver(fighter)
    return but(
        seen,
        hp=HiddenNumber(seen.sheet.hp),
        fp=HiddenNumber(seen.sheet.fp),
        items=tuple(id for id in fighter.items if id in items),
        afflictions=tuple(veiled(each) for each in fighter.afflictions if each.obvious),
        # How long it lasts depends on HT.
        crippled=FrozenMap(dict.fromkeys(fighter.crippled, HiddenNumber())),
        turn=but(seen.turn, maneuver="" if maneuver == "do-nothing" else maneuver),
    )


def seen_effect(effect: Effect, state: State, view: View) -> Effect | None:
    """One that is on everyone, or as far as it is on the side's own fighters."""
    own = tuple(name for name in effect.fighters if view.owns(state, name))
    return but(effect, fighters=own) if own or not effect.fighters else None


def seen_stack(stack: tuple[Frame, ...], state: State, view: View) -> tuple[Frame, ...]:
    """Anyone can see a blow coming. Of another side's reaction there is only a pause, which asks nobody."""

    def frames() -> Iterator[Frame]:
        for frame in stack:
            if isinstance(frame, Action):
                yield frame if view.owns(state, frame.who) else Action(frame.who)
            elif isinstance(frame, Defending):
                yield frame if view.owns(state, frame.hit.attacker) else but(frame, hit=veiled(frame.hit))
            elif isinstance(frame, Reacting) and view.owns(state, frame.asks or ""):
                yield Reacting(frame.cause, frame.queue[:1])
            else:
                yield PAUSE

    return tuple(frames())
