"""Each value on a fighter's card, and how it came to be, read only from what the viewer could see."""

from collections.abc import Callable, Iterator
from typing import Any

from fightlog.engine.errors import Invalid
from fightlog.engine.notation import names
from fightlog.engine.queries import board
from fightlog.engine.rules.gm.value_paths import spelled
from fightlog.events.store.entry import Entry
from fightlog.projections.folds import evolve
from fightlog.projections.narration import tell
from fightlog.projections.reports.summary import fighter_summary
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline
from fightlog.projections.visibility.states import seen_state
from fightlog.projections.visibility.veil import hidden
from fightlog.projections.visibility.view import GM, View

Reader = Callable[[State], str]

_SCORES = ("move", "dodge", "parry", "block")
_ABSENT = "none"


def _scores(seen: State, who: str) -> dict[str, str]:
    fighter = seen.fighters[who]
    shown = not hidden(fighter.hp) and fighter.status == "fighting"
    return {name: str(score) for name, score in board.scores(seen, fighter).items()} if shown else {}


def _shown(seen: State, who: str) -> dict[str, str]:
    card = fighter_summary(seen, seen.fighters[who])
    found: dict[str, Any] = {
        "hp": card.hp and card.hp.now,
        "fp": card.fp and card.fp.now,
        **{gauge.title: gauge.now for gauge in card.gauges},
        "shock": card.next_shock or (card.shock if seen.turn == who else 0) or None,
        **{name: getattr(card, name) for name in ("side", "status", "posture", "at", "facing")},
        "maneuver": f"{card.maneuver} {card.option}".strip() or None,
        "wait": card.wait and ", ".join(filter(None, (card.wait.watch, card.wait.text, card.wait.foe))),
        "crippled": ", ".join(card.crippled) or None,
        "held by": ", ".join(hold.holder for hold in seen.holds if hold.victim == who) or None,
        "always": ", ".join(card.standing_defense or ()) or None,
        **dict.fromkeys((*card.conditions, *card.notes), True),
        **{f"{other}.distance": yards for other, yards in card.apart.items()},
        **{f"{item.name}.stowed": item.count for item in card.stowed or ()},
    }
    for held, item in zip(card.held, seen.held_by(seen.fighters[who]), strict=True):
        reach = ",".join(str(yards or "C") for yards in board.reach(item)) or None
        parts = {part: getattr(held, part) for part in ("state", "hands", "grip")}
        parts |= {"reach": reach, "loaded": held.shots, "half-sword": held.half_sword or None}
        found |= {f"{held.name}.{part}": value for part, value in parts.items()}
    return {name: spelled(value) for name, value in found.items() if value is not None}


def card_values(seen: State, who: str) -> dict[str, str]:
    return _shown(seen, who) | _scores(seen, who)


def card_reader(who: str, name: str) -> Reader:
    # Scores are worked out by the rules, which is too slow to do for every value of every entry.
    values = _scores if name in _SCORES else _shown
    return lambda seen: values(seen, who).get(name, _ABSENT) if who in seen.fighters else _ABSENT


def path_reader(seen: State, path: str, view: View) -> tuple[str, Reader]:
    """A side can ask anything of its own fighters, and of a foe whatever is on their card."""
    address = names.address(seen, path)
    who, name = address.who, str(address).removeprefix(f"{address.who}.")
    if view == GM or not who:
        return str(address), lambda state: spelled(address.read(state))
    if view.owns(seen, who):
        # Before they came over to this side, only a stand-in was seen.
        return str(address), lambda state: spelled(address.read(state) if view.owns(state, who) else None)
    if name not in _shown(seen, who):
        raise Invalid(f"Your side does not know {address}.")
    return str(address), card_reader(who, name)


def seen_path(timeline: Timeline, at: int, view: View) -> Iterator[tuple[Entry, State]]:
    for number in timeline.path_to(at):
        yield timeline.entry(number), seen_state(timeline.state_at(number), view)


def changes(timeline: Timeline, at: int, read: Reader, view: View) -> list[dict[str, Any]]:
    """Oldest first. A rule can name a foe's trait, so only the GM is given it."""
    found, value = [], read(State())
    for entry, seen in seen_path(timeline, at, view):
        was, value = value, read(seen)
        if value != was:
            before = timeline.state_before(entry)
            rule = _rule_behind(entry, before, read) if view == GM else ""
            story = " ".join(tell(entry, before, view))
            found.append({"entry": entry.number, "before": was, "after": value, "rule": rule, "story": story})
    return found


def _rule_behind(entry: Entry, state: State, read: Reader) -> str:
    rule, value = "", read(state)
    for event in entry.events:
        state = evolve(state, event)
        was, value = value, read(state)
        rule = rule if value == was else event.rule
    return rule
