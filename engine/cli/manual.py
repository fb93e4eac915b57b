"""`help` at the prompt. The verbs and their options come from the commands' own definitions."""

from textwrap import wrap

from fightlog.engine.cli.console import Tone, Toned, say, say_table
from fightlog.engine.notation import verbs
from fightlog.engine.queries.manual import LOOKUPS, SHORT_FORMS, about, grouped, meanings
from fightlog.projections.state import State

WIDTH = 79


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
        for title, group in grouped(known).items():
            say_wrapped(f"{title}: {', '.join(group)}.")
        say_table(list(LOOKUPS.values()), "  ")
    elif word == "short":
        say_table(SHORT_FORMS, "  ")
    elif word in LOOKUPS:
        say_table([LOOKUPS[word]])
    else:
        for summary, spelling in about(state, word):
            say_wrapped(summary, tone="strong")
            say_wrapped(spelling, "    ")
        for options, meaning in meanings(state, word):
            say_wrapped(options, "  ", "strong")
            say_wrapped(meaning, "      ")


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
