"""Reading the record from a seat: why, the audit, comparisons, help, charts and exports."""

from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import asdict

from fightlog.engine.errors import Invalid
from fightlog.engine.formats.export import FORMATS, export
from fightlog.engine.history.drafter import number_of
from fightlog.engine.notation import names, verbs
from fightlog.engine.notation.tokens import tokenize
from fightlog.engine.queries import manual, past, reference
from fightlog.engine.queries.card_values import (
    Reader,
    card_reader,
    card_values,
    changes,
    path_reader,
    seen_path,
)
from fightlog.engine.queries.scenes import Data
from fightlog.engine.web.seats import Seat
from fightlog.engine.web.table import NotYours, Table
from fightlog.events.rolls import Roll, SuccessRolled
from fightlog.events.words import slug
from fightlog.projections.reports.audit import audit_of
from fightlog.projections.reports.luck import luck_of, throws_in
from fightlog.projections.state import State
from fightlog.projections.visibility.entries import SeenEntry
from fightlog.projections.visibility.states import seen_state
from fightlog.projections.visibility.veil import hidden

_GMS_OWN = ("audit", "diff")


def look(table: Table, seat: Seat, line: str, at: int | None) -> Data:
    """A typed look-up. It is empty for any other line, and a fighter who is called Why keeps their name."""
    verb, *rest = manual.words_of(line) or [""]
    verb = verb.lower()
    if verb not in _LOOKUPS or (rest and slug(verb) in map(slug, table.fight.state.fighters)):
        return {}
    if seat.fighter and verb in _GMS_OWN:
        raise NotYours(f"`{verb}` holds every side's numbers, so it is the GM's.")
    return _LOOKUPS[verb](table, seat, " ".join(rest), at)


def why(table: Table, seat: Seat, who: str, value: str | None, at: int | None) -> Data:
    """The values on a fighter's card just after entry `at`, or else now, and the changes to one of them."""
    seen = _seen(table, seat, at)
    who = names.fighter(seen, who)
    values = card_values(seen, who)
    value = value if value in values else next(iter(values))
    traced = _trace(table, seat, f"{who}.{value}", card_reader(who, value), at)
    return {**traced, "who": who, "chosen": value, "values": list(values.items())}


def _position(table: Table, at: int | None) -> int:
    return table.fight.last if at is None else number_of(table.fight.timeline, at)


def _seen(table: Table, seat: Seat, at: int | None) -> State:
    return seen_state(table.fight.timeline.state_at(_position(table, at)), seat.view)


def _trace(table: Table, seat: Seat, path: str, read: Reader, at: int | None) -> Data:
    found = changes(table.fight.timeline, _position(table, at), read, seat.view)
    return {"kind": "trace", "path": path, "value": read(_seen(table, seat, at)), "changes": found}


def _why(table: Table, seat: Seat, what: str, at: int | None) -> Data:
    timeline, seen, what = table.fight.timeline, _seen(table, seat, at), what.replace('"', "")
    if not what:
        for number in reversed(timeline.path_to(_position(table, at))):
            if any(_seen_rolls(table, seat, number)):
                return {"kind": "entry", "entry": number}
        raise Invalid("Nothing has been rolled yet. Give an entry's number: why 3.")
    if what.removeprefix("#").isdecimal() or (seat.fighter is None and slug(what) in timeline.marks):
        return {"kind": "entry", "entry": table.fight.entry(what).number}
    if names.known_fighter(seen, what) or not ("." in what or slug(what) in reference.paths(seen)["fight"]):
        return why(table, seat, what, None, at)
    return _trace(table, seat, *path_reader(seen, what, seat.view), at)


def _audit(table: Table, seat: Seat, _: str, at: int | None) -> Data:
    found = audit_of(table.fight.timeline).interventions
    return {
        "kind": "audit",
        "interventions": [asdict(each) | {"time": each.time.isoformat()} for each in found],
    }


def _diff(table: Table, seat: Seat, which: str, at: int | None) -> Data:
    ends = [token.text for token in tokenize(which.replace("#", ""))]
    if len(ends) != 2:
        raise Invalid("`diff` compares two branches, marks or entries: diff main 12.")
    marks = list(table.fight.timeline.marks)
    return {"kind": "diff", "marks": marks, **asdict(past.compare(table.fight, *ends))}


def _help(table: Table, seat: Seat, word: str, at: int | None) -> Data:
    state, word = _seen(table, seat, None), word.lower()
    lookups = {
        verb: told
        for verb, told in manual.LOOKUPS.items()
        if verb in _LOOKUPS and not (seat.fighter and verb in _GMS_OWN)
    }
    if word == "short":
        return {"kind": "help", "groups": {}, "lines": manual.SHORT_FORMS}
    if word:
        lines = (
            [lookups[word]]
            if word in lookups
            else [*(each[::-1] for each in manual.about(state, word)), *manual.meanings(state, word)]
        )
        return {"kind": "help", "groups": {}, "lines": lines}
    known = {verb: kind for verb, kind in verbs(state).items() if kind.players or not seat.fighter}
    return {"kind": "help", "groups": manual.grouped(known), "lines": list(lookups.values())}


_LOOKUPS: dict[str, Callable[[Table, Seat, str, int | None], Data]] = {
    "why": _why,
    "audit": _audit,
    "diff": _diff,
    "help": _help,
    "?": _help,
}


def _seen_rolls(table: Table, seat: Seat, number: int) -> Iterator[Roll]:
    entry = table.fight.entry(number)
    events = SeenEntry(entry, table.fight.timeline.state_before(entry), seat.view).events
    return (event for event in events if isinstance(event, Roll))


def charts(table: Table, seat: Seat) -> Data:
    """A `step` counts the entries since Begin. The GM's dice include what was undone, as the audit's do."""
    timeline, fighters, rounds, step = table.fight.timeline, dict[str, Data](), dict[int, int](), 0
    for entry, seen in seen_path(timeline, table.fight.last, seat.view):
        if not seen.round:
            continue
        rounds.setdefault(seen.round, step)
        for name, fighter in seen.fighters.items():
            if not hidden(fighter.hp):
                line = fighters.setdefault(name, {"name": name, "points": []})
                line |= {"side": fighter.side, "full": fighter.sheet.hp, "until": step + 1}
                if not line["points"] or line["points"][-1]["hp"] != fighter.hp:
                    line["points"].append({"step": step, "entry": entry.number, "hp": fighter.hp})
        step += 1
    if seat.fighter:
        told = (roll for number in timeline.live[1:] for roll in _seen_rolls(table, seat, number))
        rolls = [roll for roll in told if not hidden(roll.total)]
    else:
        rolls = list(throws_in(timeline))
    totals: dict[str, Counter[int]] = {}
    for roll in rolls:
        if isinstance(roll, SuccessRolled) and (roll.dice, roll.sides) == (3, 6):
            totals.setdefault(roll.who, Counter())[roll.total] += 1
    return {
        "steps": step,
        "rounds": list(rounds.items()),
        "fighters": list(fighters.values()),
        "totals": list(totals.items()),
        "luck": [asdict(each) for each in luck_of(rolls)],
    }


def download(table: Table, seat: Seat, format: str, side: str | None) -> Data:
    """The file's bytes, in base 64 since a log is not text."""
    if format not in FORMATS:
        raise Invalid.unknown("format", format, FORMATS)
    if seat.fighter and (not FORMATS[format].told or side not in (None, seat.view.side)):
        raise NotYours("A player can download only what their own side may know.")
    if FORMATS[format].render:
        text, warning = export(table.fight, format, side=seat.view.side or side)
        data = text.encode()
    else:
        with TemporaryDirectory() as folder:
            copy = Path(folder, "copy.fightlog")
            warning, data = export(table.fight, format, copy, side=side).warning, copy.read_bytes()
    return {"data": b64encode(data).decode(), "warning": warning}
