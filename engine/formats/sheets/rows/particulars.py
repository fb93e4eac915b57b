"""Traits whose particulars are in their modifiers and notes, written as a user would type them."""

import re
from collections.abc import Callable

from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.text import shorten
from fightlog.events.words import slug

_SPEED = re.compile(r"\b(slow|regular|very fast|fast|extreme)\b", re.IGNORECASE)
_EXCEPTION = re.compile(r"\b(not|except)\b", re.IGNORECASE)
_FREQUENCY = re.compile(r"^(very common|common|occasional|rare)\b[:, ]*", re.IGNORECASE)
_PLAIN = re.compile(r"damage reduction|hard to (kill|subdue)|slippery|constriction attack", re.IGNORECASE)
_GRADE = re.compile(r"\+\d+|immun", re.IGNORECASE)


def with_particulars(row: Node) -> list[str]:
    """The trait, then any limit on it as a trait of its own, so that one which no rule reads is listed."""
    write = _WRITERS.get(re.split(r"[^a-z]", slug(row.name()))[0])
    return write(row) if write else []


def limits_on(row: Node) -> list[str]:
    """The modifiers of a trait whose rule reads none, so that they are listed."""
    if not (found := _PLAIN.search(row.name())):
        return []
    return [_named(f"Limit on {found[0]}", name, row.fill(notes)) for name, notes in _modifiers(row)]


def _named(name: str, *parts: str) -> str:
    stem, _, inner = name.partition("(")
    said = "; ".join(dict.fromkeys(part.strip(" .") for part in (inner.rstrip(")"), *parts) if slug(part)))
    return f"{shorten(stem.strip(), 30)} ({shorten(said, 65)})" if said else name


def _modifiers(row: Node) -> list[tuple[str, str]]:
    """Each name with its notes. A modifier's template may be answered on it, or on the trait."""
    return [
        (_FREQUENCY.sub("", (each if "replacements" in each else row).fill(each.text("name"))), each.notes)
        for each in row.enabled("modifiers")
    ]


def _kinds(row: Node) -> list[str]:
    """Fragile and Vulnerability: the notes serve only where nothing else says to what."""
    said = [name or notes for name, notes in _modifiers(row)]
    is_told = "(" in row.name() or any(slug(each) and "wounding" not in slug(each) for each in said)
    return [_named(row.name(), *([] if is_told else [row.fill(row.notes)]), *said)]


def _resistance(row: Node) -> list[str]:
    said = [name or notes for name, notes in _modifiers(row)]
    things = [each for each in said if not _GRADE.match(each)]
    if not things and not re.search(r"\(| to ", row.name()):
        things = [row.fill(row.notes)]
    if _GRADE.search(row.name()) or not slug(row.name()).startswith(("resistant", "immunity")):
        return [_named(row.name(), *things)]
    bonus = re.search(r"\+\d+", " ".join([*said, row.notes]))
    # With no bonus bought, the trait is at its full price, which is Immunity.
    grade = f"+{row.integer('levels')}" if row.integer("levels") else bonus[0] if bonus else "Immunity"
    return [_named(row.name(), *things, grade)]


def _regeneration(row: Node) -> list[str]:
    said = [name if _SPEED.match(name) else f"{name} {notes}" for name, notes in _modifiers(row)]
    said += [row.fill(row.notes)] * bool(row.notes)
    speeds = [found[0] for each in said if (found := _SPEED.match(each))]
    exceptions = [each for each in said if _EXCEPTION.match(each) or slug(each).startswith("bane")]
    limits = [each for each in said if each not in exceptions and not _SPEED.match(each)]
    return [
        _named(row.name(), *speeds, *exceptions),
        *(_named("Limit on Regeneration", each) for each in limits),
    ]


def _undying(row: Node) -> list[str]:
    if not slug(row.name()).startswith(("unkillable", "supernatural-durability")):
        return []
    found = [row.name(), *[_named("Bane", row.fill(row.notes))] * bool(row.notes)]
    for name, notes in _modifiers(row):
        if slug(name).startswith("achilles"):
            found.append(_named("Achilles' Heel", name.partition("(")[2].rstrip(")"), row.fill(notes)))
        else:
            found.append(_named(f"Limit on {row.name().partition('(')[0]}", name))
    return found


def _berserk(row: Node) -> list[str]:
    control = str(row.integer("cr") or "")
    return [_named(row.name(), control), *(_named("Limit on Berserk", name) for name, _ in _modifiers(row))]


_WRITERS: dict[str, Callable[[Node], list[str]]] = {
    "resistant": _resistance,
    "immunity": _resistance,
    "fragile": _kinds,
    "vulnerability": _kinds,
    "regeneration": _regeneration,
    "unkillable": _undying,
    "supernatural": _undying,
    "berserk": _berserk,
}
