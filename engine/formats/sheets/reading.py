"""What the reader of any format hands over, and the sorting of traits that have no bearing on a fight."""

import re
from collections.abc import Iterator

from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.gear import Mode
from fightlog.events.sheet import Aside, Character

# By a tag, or by how the name starts.
_ASIDES: dict[Aside, str] = {
    "language": r"language($|:| \()",
    "quirk": r"quirk\b",
    "background": r"(social|talent|wealth|cultural familiarity|appearance|code of honor|sense of duty|duty"
    r"|vow|enemy|secret|reputation|status|charisma|language talent)\b",
}


@frozen
class SavedMode:
    """`item` is the name before any numbering. A figure that the file did not save is None.

    `mode` is as it is in the character's kit, with the file's damage in its `saved`.
    """

    item: str
    mode: Mode
    level: int | None = None
    parry: int | None = None
    block: int | None = None


@frozen
class Saved:
    """Defenses are without any shield's DB, and Move and Dodge are for the load that is carried."""

    modes: tuple[SavedMode, ...] = ()
    dodge: int | None = None
    move: int | None = None
    dr: FrozenMap[str, int] = EMPTY


@frozen
class Reading:
    """`tags` has the file's own categories for each trait, such as "Quirk". `portrait` is base64."""

    character: Character
    saved: Saved = Saved()
    tags: FrozenMap[str, tuple[str, ...]] = EMPTY
    portrait: str = ""

    def asides(self) -> Iterator[tuple[str, Aside]]:
        for name in self.character.traits:
            labels = [label.lower() for label in (name, *self.tags.get(name, ()))]
            kinds = (kind for kind, start in _ASIDES.items() if any(re.match(start, each) for each in labels))
            if kind := next(kinds, None):
                yield name, "background" if labels[0] == "language talent" else kind
