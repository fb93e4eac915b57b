"""What a sheet does not bring into play, ranked: whatever could change a roll comes first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from fightlog.events.setup import FighterJoined, SheetPartLeftOut, TraitGained
from fightlog.events.sheet import Character
from fightlog.events.words import slug
from fightlog.projections.narration.sentences import counted, listed, stopped
from fightlog.projections.visibility.entries import SeenEntry

# How the notes start that bear on no roll in a fight.
_MINOR = ("Equipment that counts only as weight", "The skill ")
# These are recorded as inert, since no rule of combat reads them.
REST_TRAITS = ("fit", "very-fit", "rapid-healing", "very-rapid-healing", "unhealing", "regeneration")
_COUNTED = ("language", "quirk")


def ranked(
    character: Character | None, notes: Iterable[str], inert: Mapping[str, str], prefix: str = ""
) -> Iterator[str]:
    """`inert` has each trait that no rule reads, with its label. `prefix` goes before each of the notes."""
    asides = character.asides if character else {}
    resting = [label for name, label in inert.items() if only_in_a_rest(name)]
    inert = {name: label for name, label in inert.items() if not only_in_a_rest(name)}
    notes = [stopped(note) for note in dict.fromkeys(notes)]
    yield from character.cautions if character else ()
    yield from (prefix + note for note in notes if not note.startswith(_MINOR))
    if traits := [label for name, label in inert.items() if name not in asides]:
        yield f"Of no effect here: {', '.join(traits)}."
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
    yield from ranked(entry.character_of(joined.who), notes, inert, "Left out: ")


def trait_label(trait: str, level: int) -> str:
    return trait if level == 1 else f"{trait} {level}"


def only_in_a_rest(trait: str) -> bool:
    return slug(trait).partition("-(")[0] in REST_TRAITS
