"""The story as messages for Discord, which takes 2,000 characters at a time."""

from collections.abc import Iterator
from textwrap import wrap

from fightlog.engine.fight import Fight
from fightlog.engine.formats.export.prose import plain, story, what_next
from fightlog.engine.formats.export.selection import Exported, Selection

# This leaves room for a part's own number.
_ROOM = 1_950
# Escaping at most triples a text, so one this long always fits, with a heading above it.
_SHORT_ENOUGH = 600


def render(fight: Fight, selection: Selection) -> Exported:
    parts = [""]
    for block in _blocks(fight, selection):
        if _length(parts[-1]) + _length(block) > _ROOM:
            parts.append("")
        parts[-1] += block
    if len(parts) > 1:
        parts = [f"`Part {number} of {len(parts)}`\n{part}" for number, part in enumerate(parts, 1)]
    # No part holds a blank line, so one separates them.
    return Exported("\n".join(parts))


def _blocks(fight: Fight, selection: Selection) -> Iterator[str]:
    for heading, number, text in story(fight, selection):
        yield from _fitted((f"**{heading}**\n" if heading else "") + f"`#{number}`", text)
    yield from _fitted("**Next:**", what_next(fight, selection.view))


def _fitted(start: str, text: str) -> Iterator[str]:
    """Long text is cut before it is escaped, so no escape is split. Every line starts with words of ours."""
    fits = _length(f"{start} {plain(text)}\n") <= _ROOM
    for piece in [text] if fits else wrap(text, _SHORT_ENOUGH, break_on_hyphens=False):
        yield f"{start} {plain(piece)}\n"
        start = "`...`"


def _length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways to count."""
    return len(text.encode("utf-16-le")) // 2
