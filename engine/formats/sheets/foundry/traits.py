"""An actor's traits, whose levels are in their names and whose modifiers are in their notes."""

import re
from collections.abc import Iterator

from fightlog.engine.formats.sheets.foundry.lists import children, nested
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.totals.stated import Entry, Modifier, integer, number

_LEVELS = re.compile(r" (\d{1,4})(?:\.\d+)?$| \((\d{1,4})\)(?= \(|$)")
_CONTROL = re.compile(r"\[?CR: ?(\d{1,2})[^\]]*\]?|\b(\d{1,2}) or less")
_MOST_WORDS = 5


def read_traits(rows: list[Node], off: list[str]) -> list[Entry]:
    """`off` gets the names of those that are not in force."""
    priced = any(number(row.text("points")) for row in nested(rows))
    return list(_in_force(rows, priced, off))


def _in_force(rows: list[Node], priced: bool, off: list[str]) -> Iterator[Entry]:
    for row in rows:
        inner = children(row)
        # Foundry keeps a group that GCS had switched off, such as another form, with every cost at 0.
        free = priced and len(inner) > 1 and all(number(each.text("points")) == 0 for each in nested([row]))
        if free or row.flag("disabled"):
            off.append(row.name())
            continue
        # A group costs what its contents do.
        costs = [number(each.text("points")) or 0 for each in inner]
        if not inner or (number(row.text("points")) or 0) not in (0, sum(costs)):
            yield _trait(row)
        yield from _in_force(inner, priced, off)


def _trait(row: Node) -> Entry:
    name, notes = row.text("name"), row.text("notes")
    levels, control = _LEVELS.search(name), _CONTROL.search(notes)
    parts = [part.strip() for part in re.split(r"[;\[\]]|<br ?/?>", _CONTROL.sub("", notes)) if part.strip()]
    short = [part for part in parts if len(part.split()) <= _MOST_WORDS and not part.endswith(".")]
    return Entry(
        _LEVELS.sub("", name),
        levels=int(levels[1] or levels[2]) if levels else integer(row.text("level")) or 0,
        notes="; ".join(part for part in parts if part not in short),
        modifiers=tuple(_modifier(part) for part in dict.fromkeys(short)),
        tags=("quirk",) * (number(row.text("points")) == -1),
        control=integer(row.text("cr")) or (int(control[1] or control[2]) if control else 0),
    )


def _modifier(text: str) -> Modifier:
    levels = _LEVELS.search(text)
    return Modifier(_LEVELS.sub("", text), int(levels[1] or levels[2]) if levels else 0)
