"""Passages, how they join into sentences, and the little grammar that they need."""

from collections import Counter
from collections.abc import Iterable, Sequence

from fightlog.events.freezing import frozen


@frozen
class Passage:
    """A whole sentence, or with `who`, something that a fighter does: `drops the axe`.

    What one fighter does in a row shares a sentence, which a roll's `result` ends. A passage that is
    `alone` shares with none. `routine` ones come with the passing of turns, whatever was declared.
    `rule` stands in for the rule of the event told.
    """

    text: str
    who: str = ""
    result: str = ""
    alone: bool = False
    routine: bool = False
    rule: str | None = None


def weave(passages: Iterable[Passage]) -> list[str]:
    groups: list[list[Passage]] = []
    for passage in passages:
        if groups and goes_on(groups[-1][-1], passage):
            groups[-1].append(passage)
        else:
            groups.append([passage])
    return [sentence(group) for group in groups]


def goes_on(last: Passage, passage: Passage) -> bool:
    """Whether the two share a sentence."""
    if last.result or last.alone or passage.alone:
        return False
    return bool(last.who) and (last.who, last.routine) == (passage.who, passage.routine)


def clause(group: Sequence[Passage]) -> str:
    deeds = listed([passage.text for passage in group if passage.text])
    return f"{group[0].who} {deeds}".strip()


def sentence(group: Sequence[Passage]) -> str:
    if not group[0].who:
        return group[0].text
    result = group[-1].result
    return f"{clause(group)}: {result}." if result else f"{clause(group)}."


def listed(parts: Sequence[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


def spaced(name: str) -> str:
    """An id such as `left-arm`, as words."""
    return name.replace("-", " ")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def stopped(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def plural(noun: str) -> str:
    """`knives`, `torches`, `Arrows (Bodkin)`."""
    cut = min((noun.index(mark) for mark in (" (", ",", " of ") if mark in noun), default=len(noun))
    head, rest = noun[:cut], noun[cut:]
    if head.endswith("ife"):
        return f"{head[:-2]}ves{rest}"
    if head.endswith(("ss", "x", "ch", "sh")):
        return f"{head}es{rest}"
    if head.endswith("y") and head[-2:-1] not in "aeiou":
        return f"{head[:-1]}ies{rest}"
    return noun if head.endswith("s") else f"{head}s{rest}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else plural(noun)}"


def some(count: int, noun: str) -> str:
    """`an axe`, `4 daggers`."""
    if count != 1:
        return counted(count, noun)
    if plural(noun) == noun:
        return noun
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def the(nouns: Iterable[str]) -> str:
    """`the axe and 4 daggers`."""
    counts = Counter(nouns)
    return listed([f"the {noun}" if count == 1 else counted(count, noun) for noun, count in counts.items()])
