"""The story for people to read, and the escaping that keeps users' words plain text in it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fightlog.engine.fight import Fight
from fightlog.engine.formats.export.selection import Selection, standing
from fightlog.engine.queries.entries import round_of
from fightlog.engine.queries.screen import question_for
from fightlog.engine.rules.turns.taking_turns import may_declare
from fightlog.events.history import DieCalled, Marked, Mending, Redone, TotalGiven, Undone
from fightlog.events.store.entry import Entry
from fightlog.projections.narration import tell
from fightlog.projections.reports.live_story import live_story, subject_of
from fightlog.projections.visibility.entries import SeenEntry, is_seeding
from fightlog.projections.visibility.states import in_sight, seen_state
from fightlog.projections.visibility.view import View, printable

_MARKUP = re.compile(r"[\\`*_~|\[\]<>#&$^={}]")
# Sites find mentions, emoji codes and bare addresses after reading the Markdown, where no backslash helps.
_BEFORE_A_LINK = re.compile(r"[@#:](?=\S)|\.(?=[^\W\d])|/(?=/)")
_ZERO_WIDTH_SPACE = "\u200b"


class Told(NamedTuple):
    """One entry. `heading` is given where a round starts, and `text` is not yet escaped."""

    heading: str
    number: int
    text: str


def plain(text: str) -> str:
    """Text that Markdown and Discord show as it is, anywhere but at the start of a line."""
    text = " ".join(printable(text).split())
    text = _BEFORE_A_LINK.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", text)
    return _MARKUP.sub(r"\\\g<0>", text)


def story(fight: Fight, selection: Selection) -> Iterator[Told]:
    """The fight as it stands. A reader who has heard some of it gets the news instead, in its order."""
    timeline, since, last = fight.timeline, selection.since, None
    for entry in selection.among(fight, standing(fight) if since else live_story(timeline)):
        if not _is_news(entry, since):
            continue
        before = timeline.state_before(entry)
        sentences = tell(entry, before, selection.view) or [SeenEntry(entry, before, selection.view).line]
        if not since and any(isinstance(event, Mending) for event in entry.events):
            # What it changed is already told as it now stands.
            del sentences[1:]
        if any(sentences):
            round = round_of(fight, entry if since else subject_of(timeline, entry), selection.view)
            heading = f"Round {round}" if round else "Setup"
            yield Told("" if heading == last else heading, entry.number, " ".join(sentences))
            last = heading


def _is_news(entry: Entry, since: int) -> bool:
    """An undo matters only to a reader who heard what it takes back. Marks, seeds and totals are no story."""
    for event in entry.events:
        if isinstance(event, Undone | Redone):
            return any(step <= since for step in event.entries or event.steps)
    return not is_seeding(entry) and not any(
        isinstance(event, Marked | DieCalled | TotalGiven) for event in entry.events
    )


def what_next(fight: Fight, view: View) -> str:
    """Who must answer or act."""
    state = fight.state
    if question := question_for(fight, view):
        return question
    if not state.begun:
        return "The fight has not begun."
    if seen_state(state, view).turn is None or state.finished:
        return "The fight is over."
    turn, state = seen_state(state, view).turn, in_sight(state, view)
    acting = may_declare(state) if turn == state.turn else []
    if acting[1:] and acting[1] != state.turn:
        return f"{acting[1]} is to act, once {state.turn} has taken any free actions."
    return f"{turn} is to act."
