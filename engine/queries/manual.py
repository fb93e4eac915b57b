"""What `help` says. The verbs and their options come from the commands' own definitions."""

import re
from inspect import getdoc

from fightlog.engine.commands.base import VERBS, Answer, ByFighter, Declaration, Maneuver, OnTheRecord, OnTurn
from fightlog.engine.errors import Invalid
from fightlog.engine.notation import usage, verbs
from fightlog.engine.queries import reference
from fightlog.engine.queries.glossary import MEANINGS
from fightlog.engine.queries.shortcuts.vocabulary import meant
from fightlog.projections.state import State

LOOKUPS = {
    "show": ("show [ENTRY | NAME]", "The state, now or then, or one fighter's"),
    "why": (
        "why [ENTRY | PATH]",
        "A ruling, a value's history, or the last roll",
    ),
    "odds": ("odds DECLARATION", "Its chances, without rolling anything"),
    "replay": ("replay [all|round N|NAME]", "The story so far"),
    "branches": ("branches", "The lines of play"),
    "diff": ("diff A B", "How two branches, marks or entries differ"),
    "audit": ("audit", "Every undo, edit and ruling, and the dice's luck"),
    "rules": ("rules [ID]", "The rule index"),
    "help": ("help [VERB]", "This list, or a verb's options"),
    "quit": ("quit", "Leave; every entry is already in the log"),
}
SHORT_FORMS = [
    ("att orc3", "The subject is whoever must act or answer."),
    ("att o3", "Verbs and names can be cut short. What is legal breaks a tie."),
    ("att o3 sw neck", "Values need no key. The last weapon and mode are kept."),
    ("att o3 9", "A number is the table's total for the next roll."),
    ("dod ret 12 6", "Damage is as it is called out, with its adds."),
    ("move n ne", "A path, or a hex: move 2,-1."),
    ("fix 14 att o2", "The new declaration can be short too."),
]
# A verb is listed under the first that fits.
_GROUPS: dict[str, type[Declaration]] = {
    "Answers": Answer,
    "Maneuvers": Maneuver,
    "On a turn": OnTurn,
    "For a fighter, at any time": ByFighter,
    "The record": OnTheRecord,
    "Setting up and running the fight": Declaration,
}


def grouped(known: dict[str, type[Declaration]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {title: [] for title in _GROUPS}
    for verb, command in sorted(known.items()):
        groups[next(title for title, kind in _GROUPS.items() if issubclass(command, kind))].append(verb)
    return groups


def about(state: State, word: str) -> list[tuple[str, str]]:
    """What each verb that the word may mean does, and how it is written."""
    return [(getdoc(VERBS[verb]) or "", usage(VERBS[verb], state)) for verb in _matching(state, word)]


def meanings(state: State, word: str) -> list[tuple[str, str]]:
    """The options of those verbs, in groups, each with what it means."""
    return [row for verb in _matching(state, word) for row in MEANINGS.get(verb, {}).items()]


def _matching(state: State, word: str) -> list[str]:
    known = verbs(state)
    if matching := [verb for verb in known if word in (verb, verb.split()[0])] or meant(word, known):
        return matching
    if word in verbs():
        raise Invalid(f"`{word}` needs `{reference.switch_of(VERBS.owners[word])}`, before `begin`.")
    raise Invalid.unknown("verb", word, [*known, *LOOKUPS])


def words_of(line: str) -> list[str]:
    """Entries are shown as #14, so in `why #14` that is no comment."""
    return re.sub(r"(?<!\S)#(?![0-9]).*", "", line).split()
