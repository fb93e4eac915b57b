"""`help` at the prompt. The verbs and their options come from the commands' own definitions."""

from inspect import getdoc
from textwrap import wrap

from fightlog.engine.cli.console import Tone, Toned, say, say_table
from fightlog.engine.commands.base import VERBS, Answer, ByFighter, Declaration, Maneuver, OnTheRecord, OnTurn
from fightlog.engine.errors import Invalid
from fightlog.engine.notation import usage, verbs
from fightlog.engine.queries import reference
from fightlog.engine.queries.shortcuts.vocabulary import meant
from fightlog.projections.state import State

WIDTH = 79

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


def say_help(state: State, word: str) -> None:
    known = verbs(state)
    word = " ".join(word.lower().split())
    if not word:
        say("A line is one declaration: ", Toned("Aiko attack Bram location=neck hit=9", "strong"))
        say(
            "Here it can be short: ",
            Toned("att br neck 9", "strong"),
            ", then ",
            Toned("dod 12 6", "strong"),
            ". `help short` has more.",
        )
        for title, group in _grouped(known).items():
            say_wrapped(f"{title}: {', '.join(group)}.")
        say_table(list(LOOKUPS.values()), "  ")
    elif word == "short":
        say_table(SHORT_FORMS, "  ")
    elif word in LOOKUPS:
        say_table([LOOKUPS[word]])
    elif matching := [verb for verb in known if word in (verb, verb.split()[0])] or meant(word, known):
        for verb in matching:
            say_wrapped(getdoc(known[verb]) or "", tone="strong")
            say_wrapped(usage(known[verb], state), "    ")
    elif word in verbs():
        raise Invalid(f"`{word}` needs `{reference.switch_of(VERBS.owners[word])}`, before `begin`.")
    else:
        raise Invalid.unknown("verb", word, [*known, *LOOKUPS])


def _grouped(known: dict[str, type[Declaration]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {title: [] for title in _GROUPS}
    for verb, command in sorted(known.items()):
        groups[next(title for title, kind in _GROUPS.items() if issubclass(command, kind))].append(verb)
    return groups


def say_wrapped(text: str, indent: str = "", tone: Tone = "plain") -> None:
    lines = wrap(
        " ".join(text.split()),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent or "    ",
        break_on_hyphens=False,
        break_long_words=False,
    )
    for line in lines:
        say(Toned(line, tone))
