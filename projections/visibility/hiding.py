"""Hidden fighters: the fight as it would be without those whom a side has not noticed."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from attrs import NOTHING, fields, has

from fightlog.events.copying import but
from fightlog.events.frames import Action, Frame, Reacting
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State
from fightlog.projections.visibility.view import View

T = TypeVar("T")

Names = frozenset[str]

# It asks nobody, so it says only that play waits.
PAUSE = Reacting("", ())
_GONE: Any = object()
# These never hold a fighter, though they may be spelled like one. Most are also slow to search.
_NO_FIGHTERS = frozenset(
    (
        *("side", "name", "rule", "sheet", "skills", "traits", "armor", "rolls", "tallies", "bases", "waive"),
        *("id", "gear", "item", "items", "held", "at_item", "attacked_with", "readied", "sheathing", "using"),
        *("state", "hands", "grip", "place", "weapon", "with_", "engaged", "crossed", "spent", "free"),
        *("status", "posture", "facing", "arc", "direction", "stance", "condition", "conditions"),
        *("part", "limb", "location", "crippled", "mending", "held_parts", "tended"),
        *("maneuver", "option", "options", "skill", "technique", "trait", "spell", "spells", "purpose"),
        *("defense", "defenses", "standing_defense", "tried", "kind", "outcome"),
    )
)


def unseen(state: State, view: View) -> Names:
    """The fighters who are hidden from that reader."""
    hiding = (name for name, fighter in state.fighters.items() if fighter.hidden)
    return frozenset(name for name in hiding if not view.owns(state, name))


def unseen_sides(state: State, names: Names) -> set[str]:
    """Those that have nobody in sight."""
    shown = {fighter.side for name, fighter in state.fighters.items() if name not in names}
    return {state.fighters[name].side for name in names} - shown


def without(part: T, names: Names) -> T | None:
    """Less every mention of them. None if it makes no sense without one, as an attack with no target."""
    left = _less(part, names)
    return None if left is _GONE else left


def _less(part: Any, names: Names) -> Any:
    if isinstance(part, str):
        return _GONE if part in names else part
    if type(part) is tuple:
        kept = tuple(left for each in part if (left := _less(each, names)) is not _GONE)
        return part if kept == part else kept
    if isinstance(part, FrozenMap):
        pairs = ((key, _less(each, names)) for key, each in part.items() if key not in names)
        return FrozenMap({key: left for key, left in pairs if left is not _GONE}) if part else part
    if not has(type(part)):
        return part
    changes = {}
    for field in fields(type(part)):
        value = getattr(part, field.name)
        if field.name not in _NO_FIGHTERS and (left := _less(value, names)) is not value:
            if left is _GONE and field.default is NOTHING:
                return _GONE
            changes[field.name] = field.default if left is _GONE else left
    return but(part, **changes) if changes else part


def state_without(state: State, names: Names) -> State:
    """The rules can still read it. Whose turn it is must already have been moved on."""
    if not names:
        return state
    fighters: dict[str, Fighter] = {
        name: _less(fighter, names) for name, fighter in state.fighters.items() if name not in names
    }
    items = {id: _less(item, names) for id, item in state.items.items() if item.owner not in names}
    dice = {f"dice.{side}" for side in unseen_sides(state, names)}
    return but(
        state,
        fighters=FrozenMap(fighters),
        items=FrozenMap(items),
        settings=FrozenMap({name: value for name, value in state.settings.items() if name not in dice}),
        order=_less(state.order, names),
        holds=_less(state.holds, names),
        slices=_less(state.slices, names),
        # An effect that is on nobody is on everyone.
        effects=tuple(
            _less(each, names) for each in state.effects if not (each.fighters and names >= {*each.fighters})
        ),
        stack=tuple(frames_without(state.stack, names)),
    )


def frames_without(stack: tuple[Frame, ...], names: Names) -> Iterator[Frame]:
    for frame in stack:
        if isinstance(frame, Reacting) and frame.cause in names:
            frame = but(frame, cause="")
        left = None if frame.asks in names else without(frame, names)
        if left or not isinstance(frame, Action):
            yield left or PAUSE


def is_named(text: str, state: State, names: Names) -> bool:
    """Whether the words name one of them, their side if it is all hidden, or a group such as `Gho*`."""
    words = _words(text)
    if any(_words(name) in words for name in (*names, *unseen_sides(state, names))):
        return True
    starts = re.findall(r"([^\s,=\"]+)\*", text)
    return any(slug(name).startswith(slug(start)) for name in names for start in starts)


def _words(text: str) -> str:
    return "-" + "-".join(re.findall(r"[^\W_]+|[^\x00-\x7f]", slug(text)) or [slug(text)]) + "-"
