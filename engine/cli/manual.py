"""`help` at the prompt. The verbs and their options come from the commands' own definitions."""

from inspect import getdoc
from textwrap import wrap

from fightlog.engine.cli.console import Toned, say, say_table
from fightlog.engine.errors import Invalid
from fightlog.engine.notation import usage, verbs
from fightlog.projections.state import State

WIDTH = 100

LOOKUPS = {
    "show": ("show [ENTRY]", "The state, now or then"),
    "why": (
        "why [ENTRY | PATH]",
        "A ruling, or how a value such as Aiko.hp came to be; alone, the last roll",
    ),
    "odds": ("odds DECLARATION", "Its chances, without rolling anything"),
    "replay": ("replay [all | round N | NAME]", "The story so far"),
    "branches": ("branches", "The lines of play"),
    "diff": ("diff A B", "How two branches, marks or entries differ"),
    "audit": ("audit", "Every undo, edit and ruling, and how the dice have run"),
    "rules": ("rules [ID]", "The rule index"),
    "help": ("help [VERB]", "This list, or a verb's options"),
    "quit": ("quit", "Leave; every entry is already in the log"),
}


def say_help(state: State, word: str) -> None:
    known = verbs(state)
    word = " ".join(word.lower().split())
    if not word:
        say("A line is one declaration: ", Toned("Aiko attack Bram location=neck hit=9", "strong"))
        say_wrapped("Verbs: " + ", ".join(sorted(known)) + ".")
        say_table(list(LOOKUPS.values()), "  ")
    elif word in LOOKUPS:
        say_table([LOOKUPS[word]])
    elif matching := [verb for verb in known if word in (verb, verb.split()[0])]:
        for verb in matching:
            say_wrapped(usage(known[verb], state))
            say_wrapped(getdoc(known[verb]) or "", "    ")
    else:
        raise Invalid.unknown("verb", word, [*known, *LOOKUPS])


def say_wrapped(text: str, indent: str = "") -> None:
    lines = wrap(
        " ".join(text.split()),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent or "    ",
        break_on_hyphens=False,
        break_long_words=False,
    )
    for line in lines:
        say(line)
