"""What is written after a trait's name: `Vulnerability (Fire x2)`, `Resistant to Poison (+3)`."""

import re
from functools import lru_cache

from fightlog.engine.rules.basics import traits
from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.gear import Damage
from fightlog.events.words import slug
from fightlog.projections.state import Fighter

_PIERCING = ("pi-", "pi", "pi+", "pi++")
_TYPES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("burn", "burning", "fire", "flame", "heat"), ("burn",)),
    **dict.fromkeys(("cor", "corrosion", "corrosive", "acid"), ("cor",)),
    **dict.fromkeys(("cr", "crushing"), ("cr",)),
    **dict.fromkeys(("cut", "cutting"), ("cut",)),
    **dict.fromkeys(("imp", "impaling"), ("imp",)),
    **dict.fromkeys(("pi", "piercing"), _PIERCING),
    **dict.fromkeys(("tox", "toxic", "poison"), ("tox",)),
    **dict.fromkeys(("fat", "fatigue"), ("fat",)),
}
_FILLER = frozenset[str]().union(
    ("a", "and", "or", "to", "by", "of", "from", "vs", "versus", "against", "not", "except", "only", "can"),
    ("be", "is", "killed", "the", "all", "attack", "attacks", "damage", "wounding", "x", "achilles", "heel"),
    ("heal", "bane", "total", "very", "rare", "occasional", "common"),
)
# Where a trait comes from, which changes nothing in a fight.
SOURCES = frozenset({"chi", "divine", "magic", "magical", "psionic", "racial", "super", "biological"})
# Other ways to write a trait, and the one that the rules look for.
_SPELLINGS = (
    (r"^injury-tolerance(.*)damage-reduction", r"damage-reduction-(\1"),
    (r"^(unnatural|brittle|combustible|flammable|explosive)$", r"fragile-(\1)"),
    (r"^(slow|regular|fast|very-fast|extreme)-regeneration", r"regeneration-(\1)"),
    (r"^regeneration.*\bonly\b", "limited-regeneration"),
    (r"^unkillable-\(total", "unkillable-2-("),
    (r"^striking-strength", "striking-st"),
    (r"^vulnerable\b", "vulnerability"),
)
# The traits that do nothing if they have any other words than these, since those may be a limit.
_ONLY_WITH: dict[str, frozenset[str]] = {}
# What `bane` says when it names nothing.
ANY_BANE = "any"


@frozen
class Particulars:
    """`words` are those that say something, and `figure` is the first number among them, or 0."""

    words: frozenset[str]
    figure: int
    level: int = 1

    @property
    def types(self) -> set[str]:
        return {kind for word in self.words for kind in _TYPES.get(word, ())}

    def unread(self, known: frozenset[str] = frozenset()) -> frozenset[str]:
        return self.words.difference(_TYPES, known)

    def answers_to(self, bane: str) -> bool:
        return bool(self.words) and (bane == ANY_BANE or not self.words.isdisjoint(words_in(bane)))

    def names(self, damage: Damage | None, known: frozenset[str] = frozenset()) -> bool:
        """A type counts by itself only if nothing qualifies it, since holy fire is not just any fire."""
        if damage is None:
            return False
        is_said = bool(damage.bane and self.words - known) and self.answers_to(damage.bane)
        return is_said or (damage.type in self.types and not self.unread(known))


def words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]+", text.casefold())) - _FILLER


@lru_cache(maxsize=4096)
def spelled(key: str) -> str:
    for written, meant in _SPELLINGS:
        key = re.sub(written, meant, key)
    return key.replace("'", "")


@lru_cache(maxsize=4096)
def read(key: str, name: str, level: int) -> Particulars | None:
    key = spelled(key)
    rest = key.removeprefix(name)
    if rest == key or not re.match(r"$|-?[(:,;/]|-(to|vs|x?\+?\d+)\b", rest):
        return None
    if name in _ONLY_WITH and words_in(rest) - _ONLY_WITH[name]:
        return None
    figure = re.search(r"\d{1,4}", rest)
    return Particulars(words_in(rest), int(figure[0]) if figure else 0, level)


def each(fighter: Fighter, *names: str) -> list[Particulars]:
    """One for each trait that the fighter has under any of those names."""
    traits = fighter.traits
    if not _has_any(traits, names):
        return []
    found = (read(key, name, level) for key, level in traits.items() if level > 0 for name in names)
    return [one for one in found if one]


@lru_cache(maxsize=8192)
def _has_any(traits: FrozenMap[str, int], names: tuple[str, ...]) -> bool:
    return any(spelled(key).startswith(names) for key in traits)


def level(fighter: Fighter, name: str) -> int:
    """Given as a level, or as a figure in the name."""
    return max([0, *(one.figure or one.level for one in each(fighter, name))])


def reads(
    *names: str,
    known: frozenset[str] = frozenset(),
    types: bool = False,
    needs: bool = False,
    loose: bool = False,
) -> None:
    """Say that those traits count, if their particulars hold only `known` words, and damage `types`.

    One that `needs` particulars means nothing without them. With other words a trait does nothing, unless
    it has `types` or is `loose`: then they name a bane or a condition.
    """
    if not (types or loose):
        known |= frozenset() if needs else SOURCES
        _ONLY_WITH.update(dict.fromkeys(names, known))

    @traits.READING.attach()
    def is_read(trait: str) -> bool:
        found = [one for name in names if (one := read(slug(trait), name, 1))]
        return any(
            not (one.unread(known) if types else one.words - known) and bool(one.words or not needs)
            for one in found
        )
