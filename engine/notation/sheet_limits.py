"""What a character or library may hold, wherever it came from: a file, an earlier log or a program."""

from collections.abc import Collection, Iterator

import attrs

from fightlog.engine.commands.figures import MAX_DICE, MAX_REACH
from fightlog.engine.notation.tokens import has_controls
from fightlog.engine.rules.injury.locations import BODY_PARTS
from fightlog.events.gear import Damage, Gear, Mode, Ranged
from fightlog.events.sheet import Armor, Character, Kit, Library, Sheet
from fightlog.events.stances import StanceSheet

MAX_FIGURE = 1_000_000
MAX_TEXT = 1_000
MAX_LEFT_OUT = 100

_MOST: dict[tuple[type, str], int] = {
    (Character, "skills"): 500,
    (Character, "traits"): 500,
    (Character, "techniques"): 500,
    (Character, "asides"): 500,
    (Character, "kit"): 500,
    (Character, "rows"): 2_000,
    (Library, "gear"): 5_000,
    (Gear, "modes"): 100,
}
_MOST_OTHERWISE = 300

_SCORES = ("st", "dx", "iq", "ht", "will", "per", "fp", "speed", "move", "dr", "lift")
_SPANS: dict[tuple[type, str], tuple[float, float]] = {
    **{(Sheet, name): (0, MAX_FIGURE) for name in _SCORES},
    **{(Ranged, name): (0, MAX_FIGURE) for name in ("rof", "rcl", "shots", "reload")},
    **{(Ranged, name): (0, 10 * MAX_FIGURE) for name in ("half", "far")},
    **{(Character, name): (-(10**12), 10**12) for name in ("hp_lost", "fp_lost")},
    (Sheet, "hp"): (1, MAX_FIGURE),
    (Damage, "dice"): (0, MAX_DICE),
    (Damage, "times"): (1, 9_999),
    (Damage, "divisor"): (0.001, MAX_FIGURE),
    (Mode, "reach"): (0, MAX_REACH),
    (Gear, "weight"): (0, MAX_FIGURE),
    (Armor, "hardened"): (0, MAX_FIGURE),
    (Kit, "count"): (1, 10_000),
}

# Stored as any text, but the rules look them up.
_WORDS: dict[tuple[type, str], Collection[str]] = {
    (Character, "stated"): attrs.fields_dict(StanceSheet),
    (Character, "crippled"): BODY_PARTS,
    (Armor, "location"): BODY_PARTS,
}


def excess_in(sheet: Character | Library) -> str:
    """The first limit that it breaks, as the end of a sentence. Else empty."""
    return next(_excesses(sheet, type(sheet), ""), "")


def abridged(left_out: list[str]) -> tuple[str, ...]:
    notes = [note[:MAX_TEXT] for note in dict.fromkeys(left_out)]
    more = len(notes) - MAX_LEFT_OUT
    return (*notes[:MAX_LEFT_OUT], f"So are {more:,} more things.") if more > 1 else tuple(notes)


def _excesses(value: object, owner: type, field: str) -> Iterator[str]:
    if isinstance(value, str):
        if len(value) > MAX_TEXT or has_controls(value):
            yield f"has text in `{field}` with control characters, or over {MAX_TEXT:,} characters"
        elif value not in _WORDS.get((owner, field), (value,)):
            yield f'has "{value}" for `{field}`, which means nothing there'
    elif isinstance(value, int | float):
        low, high = _SPANS.get((owner, field), (-MAX_FIGURE, MAX_FIGURE))
        if not low <= value <= high:
            yield f"has {value} for `{field}`, which is out of range: {low:,} to {high:,}"
    elif isinstance(value, tuple | dict):
        most = _MOST.get((owner, field), _MOST_OTHERWISE)
        if len(value) > most:
            yield f"has {len(value):,} in `{field}`, and the limit is {most:,}"
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _excesses(part, owner, field)
    elif attrs.has(kind := type(value)):
        for each in attrs.fields(kind):
            yield from _excesses(getattr(value, each.name), kind, each.name)
