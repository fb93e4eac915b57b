"""The record as the page draws it, for one viewer: a moment, a row of the timeline, a ruling.

The live table and the exported file both get exactly these.
"""

from functools import cache
from typing import Any

from attrs import asdict

from fightlog.engine.commands.quoting import quote
from fightlog.engine.history.impact import house_rules_behind
from fightlog.engine.kernel.rulebook import RULES
from fightlog.engine.queries import board, mending, reference
from fightlog.engine.queries.entries import round_of
from fightlog.engine.queries.readable import Readable
from fightlog.engine.queries.screen import decision_for
from fightlog.engine.rules.readiness.sheathing import is_half_done
from fightlog.events import history as ev
from fightlog.events.copying import but
from fightlog.events.frames import Defending, Reacting
from fightlog.events.store.entry import Entry
from fightlog.projections.narration import tell
from fightlog.projections.reports.house_rules import house_rules
from fightlog.projections.reports.rulings import Citation, Ruling, ruling_of
from fightlog.projections.reports.summary import fighter_summary, in_order, outline
from fightlog.projections.state import State
from fightlog.projections.timeline import act_in
from fightlog.projections.visibility.entries import SeenEntry, seen_fate
from fightlog.projections.visibility.states import seen_state
from fightlog.projections.visibility.veil import hidden
from fightlog.projections.visibility.view import GM, View

Data = dict[str, Any]

_KINDS = {
    ev.Disputed: "dispute",
    ev.Upheld: "verdict",
    ev.Overruled: "replay",
    ev.Inserted: "replay",
    ev.Omitted: "replay",
    ev.Replayed: "replay",
    ev.DieCalled: "die",
    ev.TotalGiven: "die",
    ev.Branched: "branch",
    ev.Switched: "branch",
}


def moment(state: State, view: View) -> Data:
    seen = seen_state(state, view)
    return {**setting(state, seen, view), "fighters": [card(seen, state, name) for name in in_order(seen)]}


def setting(state: State, seen: State, view: View) -> Data:
    """A moment without its fighters. `seen` is the state as the viewer sees it."""
    frame = seen.stack[-1] if seen.stack else None
    attacker = frame.hit.attacker if isinstance(frame, Defending) else None
    on_a_foe = attacker and hidden(seen.fighters[seen.pending or ""].hp)
    return {
        **asdict(outline(seen)),
        "attacker": attacker,
        "question": f"{seen.pending} must answer {attacker}'s hit."
        if on_a_foe
        else decision_for(state, view),
        "unconfirmed": isinstance(frame, Reacting) and any(not each.confirmed for each in frame.queue[:1]),
        "sides": sides(seen),
        "map": _battle_map(seen),
    }


def _battle_map(state: State) -> Data | None:
    if not (state.drawing and state.placed):
        return None
    picture, placed = state.drawing.picture, state.placed
    return {
        "picture": picture.sha256,
        "squares": state.drawing.squares,
        "x": placed.x,
        "y": placed.y,
        "yards": placed.yards,
        "depth": placed.yards * picture.height / picture.width,
    }


def sides(state: State) -> list[str]:
    """In order of joining, so that each keeps its look."""
    return list(dict.fromkeys(fighter.side for fighter in state.fighters.values()))


def card(state: State, whole: State, name: str) -> Data:
    """`whole` has the secrets. Only what anyone would have seen happen is read from it."""
    fighter = state.fighters[name]
    data = asdict(fighter_summary(state, fighter))
    for shown, item in zip(data["held"], state.held_by(fighter), strict=True):
        shown["reaches"] = board.reach(item)
        shown["sheathing"] = is_half_done(whole.fighters[name], item)
    known = not hidden(fighter.hp)
    in_play = known and fighter.status == "fighting"
    return {
        **data,
        "word": quote(fighter.name),
        **({"portrait": fighter.portrait.sha256} if fighter.portrait else {}),
        "low": board.running_low(state, fighter.name) if known else {},
        "may_change_stance": in_play and bool(fighter.stamina and fighter.stamina.attacked),
        "scores": board.scores(state, fighter) if in_play else {},
        "zones": [(*zone.at, zone.arc, zone.reached) for zone in board.zones(state, fighter)],
    }


def row(fight: Readable, entry: Entry, view: View, ruled: Ruling | None = None) -> Data:
    """It never changes, so a page asks for it once. Whether it still stands is its `fate`, sent apart."""
    before = fight.timeline.state_before(entry)
    event = act_in(entry)
    aside = next((kind for shape, kind in _KINDS.items() if isinstance(event, shape)), "aside")
    rolls = (ruled or ruling_of(entry, before, view)).rolls
    return {
        "number": entry.number,
        "kind": aside if entry.parent is None else "play",
        "round": round_of(fight, entry, view),
        "line": SeenEntry(entry, before, view).line,
        "story": tell(entry, before, view),
        "replaces": entry.replaces,
        "about": event.entry if isinstance(event, ev.Disputed | ev.Upheld | ev.Mending) else None,
        "rolls": [
            {name: getattr(roll, name) for name in ("who", "purpose", "outcome", "total", "target", "result")}
            for roll in rolls
        ],
    }


def fates(fight: Readable, numbers: range, view: View) -> dict[int, str]:
    return {number: seen_fate(fate, view) for number in numbers if (fate := fight.timeline.fate(number))}


def explained(fight: Readable, entry: Entry, view: View) -> Ruling:
    """A rule that is off leaves no trace in the events, nor does a limit, so those are found by trial.

    That one of them mattered could give a secret away, so only the GM is told.
    """
    before = fight.timeline.state_before(entry)
    found = ruling_of(entry, before, view, _standings(len(RULES)))
    behind, house = house_rules_behind(entry, before) if view == GM else [], house_rules(before)
    return but(found, house=tuple(Citation(id, "house", house[id]) for id in behind if id not in found.cited))


@cache
def _standings(_count: int) -> dict[str, str]:
    """Rules are only ever added, so their count says when to look again."""
    return {id: rule.standing for id, rule in RULES.items()}


def ruling(fight: Readable, entry: Entry, view: View, ruled: Ruling | None = None) -> Data:
    """With what each rule that it cites says, and for the GM what an overrule changed."""
    found, before = ruled or explained(fight, entry, view), fight.timeline.state_before(entry)
    return {
        **asdict(found),
        "rules": {id: _about(RULES[id], before) for id in found.cited if id in RULES},
        "play": entry.parent is not None,
        "fate": seen_fate(fight.timeline.fate(entry.number), view),
        "stands": mending.stands_for(fight.timeline, entry),
        "report": report(entry) if view == GM else None,
    }


def _about(rule: reference.Rule, state: State) -> Data:
    return {"summary": rule.summary_in(state), "page": rule.page, "waivable": rule.waivable}


def report(entry: Entry) -> Data | None:
    """Before and after an overrule. It holds every side's numbers, so it is the GM's alone."""
    for event in entry.events:
        if isinstance(event, ev.Replayed):
            shown = ("rolls", "differences", "skipped", "queued", "stopped", "drift")
            return {name: value for name, value in asdict(event).items() if name in shown}
    return None


def record(fight: Readable, view: View) -> Data:
    """Where the record stands. The names of branches are the GM's."""
    timeline = fight.timeline
    return {
        "last": len(fight.timeline.entries),
        "branch": timeline.branch.name if view == GM else "",
        "what_if": timeline.branch is not timeline.branches["main"],
        "branches": [branch.name for branch in timeline.branches.values() if view == GM],
        "disputes": [
            {"entry": timeline.live_version(each.entry) or each.entry, "by": each.by, "reason": each.reason}
            for each in timeline.open_disputes().values()
        ],
    }
