"""What a sheet does not bring into play, ranked: whatever could change a roll comes first."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from fightlog.events.setup import FighterJoined, SheetPartLeftOut, TraitGained
from fightlog.events.sheet import Aside, Character
from fightlog.events.words import slug
from fightlog.projections.narration.sentences import counted, listed, stopped
from fightlog.projections.visibility.entries import SeenEntry

# How the notes start that bear on no roll in a fight.
_MINOR = ("Equipment that counts only as weight", "The skill ")
_IN_A_REST = "in a rest"
# These are recorded as inert, since no rule of combat reads the whole of them, but have their occasion.
_OCCASIONS = {
    _IN_A_REST: r"(very-)?rapid-healing($|-\()",
    "on a blow with `bane`": r"(vulnerability|vulnerable|achilles'?-heel|bane)(:|-\(|-to-)",
    "in part, and the rest on a blow with `bane`": r"(unkillable|supernatural-durability)[-\d]*\("
    r"|regeneration(?!.*\bonly\b).*\b(not|except|bane)\b",
    "against a condition of that name": r"(resistant|resistance|immunity|immune)(:|-\(|-to-)",
}
_COUNTED: tuple[Aside, ...] = ("language", "quirk")


def ranked(
    character: Character | None,
    notes: Iterable[str],
    inert: Mapping[str, str],
    prefix: str = "",
    entry: int = 0,
) -> Iterator[str]:
    """`inert` has each trait that no rule reads, with its label. `prefix` goes before each of the notes."""
    asides = character.asides if character else {}
    resting = [label for name, label in inert.items() if occasion(name) == _IN_A_REST]
    inert = {name: label for name, label in inert.items() if occasion(name) != _IN_A_REST}
    notes = [stopped(note) for note in dict.fromkeys(notes)]
    yield from character.cautions if character else ()
    yield from (prefix + note for note in notes if not note.startswith(_MINOR))
    for pack, note in character.without.items() if character else ():
        if note in notes:
            how = f': `insert {entry} "pack {pack}"`' if entry else ""
            yield f"To bring them in, put `pack {pack}` before the `fighter` line{how}."
    if traits := [label for name, label in inert.items() if name not in asides and not occasion(name)]:
        yield f"Of no effect here: {', '.join(traits)}."
    for when in _OCCASIONS:
        if traits := [label for name, label in inert.items() if occasion(name) == when]:
            yield f"Only {when}: {', '.join(traits)}."
    yield from (prefix + note for note in notes if note.startswith(_MINOR))
    kinds = Counter(asides.get(name) for name in inert)
    rest = [label for name, label in inert.items() if asides.get(name) == "background"]
    if rest := rest + [counted(kinds[kind], kind) for kind in _COUNTED if kinds[kind]]:
        yield f"Not for a fight: {listed(rest)}."
    if resting:
        yield f"Only in a rest: {', '.join(resting)}."


def on_joining(entry: SeenEntry) -> Iterator[str]:
    """Once, however many joined."""
    joined = next((event for event in entry.events if isinstance(event, FighterJoined)), None)
    if joined is None:
        return
    notes = [event.what for event in entry.events if isinstance(event, SheetPartLeftOut)]
    gained = [event for event in entry.events if isinstance(event, TraitGained) and event.inert]
    inert = {each.trait: trait_label(each.trait, each.level) for each in gained}
    yield from ranked(entry.character_of(joined.who), notes, inert, "Left out: ", entry.number)


def trait_label(trait: str, level: int) -> str:
    return trait if level == 1 else f"{trait} {level}"


def occasion(trait: str) -> str:
    """When a trait that is recorded as inert counts after all, if ever."""
    return next((when for when, pattern in _OCCASIONS.items() if re.match(pattern, slug(trait))), "")
