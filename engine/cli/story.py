"""Entries as people read them, each under its number."""

import sys
from collections.abc import Iterator
from shutil import get_terminal_size
from textwrap import wrap

from fightlog.engine.cli.console import Toned, say
from fightlog.engine.errors import Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.queries.entries import round_of
from fightlog.engine.queries.scenes import explained
from fightlog.events.history import Mending
from fightlog.events.setup import FighterJoined
from fightlog.events.store.entry import Entry
from fightlog.events.turns import TurnEnded, TurnStarted
from fightlog.events.words import slug
from fightlog.projections.narration import tell
from fightlog.projections.reports.live_story import live_story, subject_of
from fightlog.projections.reports.rulings import Ruling, ruling_lines
from fightlog.projections.visibility.entries import SeenEntry, seen_fate
from fightlog.projections.visibility.view import GM, View

_ROLES = ("who", "target", "attacker", "victim", "to")


def say_entry(fight: Fight, entry: Entry, view: View, *, echo: bool = True, reports: bool = True) -> None:
    """With `echo` the declared line heads the sentences. Someone who has just typed it can do without.

    Without `reports`, an overrule is told but not all that it changed.
    """
    before = fight.timeline.state_before(entry)
    lines = [Toned(sentence) for sentence in tell(entry, before, view)]
    if not reports and any(isinstance(event, Mending) for event in entry.events):
        del lines[1:]
    declared = SeenEntry(entry, before, view).line
    if declared and (echo or not lines):
        lines.insert(0, Toned(f"> {declared}", "faint"))
    number = f"#{entry.number}".ljust(4) + " " if entry.number else "preview "
    first, *rest = _fitted(lines, len(number)) or [Toned("")]
    note = seen_fate(fate_of(fight, entry), view) or (f"was #{entry.replaces}" if entry.replaces else "")
    say(Toned(number, "strong"), first, Toned(f"  ({note})" if note else "", "warning"))
    for line in rest:
        say(" " * len(number), line)


def _fitted(lines: list[Toned], indent: int) -> list[Toned]:
    """A terminal would break a long sentence in the middle of a word."""
    if sys.stdout is None or not sys.stdout.isatty():
        return lines
    width = max(20, get_terminal_size().columns - indent - 1)
    return [
        Toned(part, tone)
        for text, tone in lines
        for part in wrap(text, width, subsequent_indent="  ", break_on_hyphens=False)
    ]


def results_of(fight: Fight, entry: Entry) -> list[Entry]:
    """The entry just declared, and those that came with it, such as what a ruling decided again."""
    return [entry, *fight.timeline.entries[entry.number :]] if entry.number else [entry]


def ruling_on(fight: Fight, entry: Entry) -> Ruling:
    return explained(fight, entry, GM)


def say_ruling(fight: Fight, entry: Entry) -> None:
    for index, line in enumerate(ruling_lines(ruling_on(fight, entry))):
        say(Toned(line, "plain" if index else "strong"))
    say_fate(fight, entry)
    timeline = fight.timeline
    if entry.replaces:
        say(Toned(f"It replaces #{entry.replaces}.", "faint"))
    if successor := fate_of(fight, entry) and timeline.live_version(entry.number):
        say(f"In its place stands #{successor}: {timeline.entry(successor).line}")


def say_fate(fight: Fight, entry: Entry) -> None:
    if fate := fate_of(fight, entry):
        say(Toned(f"#{entry.number} is no part of the fight as it stands: it is {fate}.", "warning"))


def fate_of(fight: Fight, entry: Entry) -> str:
    """Why an entry is not live, or nothing if it is."""
    return fight.timeline.fate(entry.number)


def chosen_entries(
    fight: Fight, *, everything: bool = False, round: int | None = None, who: str | None = None
) -> Iterator[Entry]:
    name = None if who is None else fighter_named(fight, who, ever=everything)
    for entry in fight.timeline.entries if everything else live_story(fight.timeline):
        about = subject_of(fight.timeline, entry)
        in_round = round is None or round_of(fight, about, GM) == round
        if in_round and (name is None or _involves(about, name)):
            yield entry


def fighter_named(fight: Fight, word: str, *, ever: bool = False) -> str:
    """With `ever`, someone whose joining was undone counts too."""
    names = list(fight.state.fighters)
    if ever:
        events = (event for entry in fight.timeline.entries for event in entry.events)
        names += [event.who for event in events if isinstance(event, FighterJoined)]
    for name in names:
        if slug(name) == slug(word):
            return name
    raise Invalid.unknown("fighter", word, names)


def _involves(entry: Entry, name: str) -> bool:
    """A turn that merely comes round to a fighter does not count."""
    events = (event for event in entry.events if not isinstance(event, TurnStarted | TurnEnded))
    named = any(getattr(event, role, None) == name for event in events for role in _ROLES)
    return named or getattr(entry.command, "who", None) == name
