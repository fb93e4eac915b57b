"""The prompt on a terminal: completion, history, a status line, and what others append as they do."""

import asyncio
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.output import ColorDepth

from fightlog.engine.cli.console import as_shown
from fightlog.engine.cli.keyboard import Keyboard
from fightlog.engine.errors import Ambiguous
from fightlog.engine.fight import Fight
from fightlog.engine.notation import verbs
from fightlog.engine.queries.manual import LOOKUPS
from fightlog.engine.queries.screen import question_for
from fightlog.engine.queries.shortcuts.completion import complete
from fightlog.engine.queries.shortcuts.vocabulary import up_next
from fightlog.events.errors import FightlogError
from fightlog.projections.visibility.view import GM

POLL_SECONDS = 0.5

# `seed`, cut short or mistyped, with the word that would give the dice away.
_SEEDING = re.compile(r"^\W*s(e*|[de]{2,4})\W+\w|\bseed\b", re.IGNORECASE | re.MULTILINE)


class Prompt(Keyboard):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight)
        depth = ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None
        self._lines: PromptSession[str] = PromptSession(
            history=_history(),
            completer=_Completer(fight),
            complete_while_typing=False,
            reserve_space_for_menu=6,
            bottom_toolbar=self._toolbar,
            color_depth=depth,
        )
        self._totals: PromptSession[str] = PromptSession(color_depth=depth)
        self._previewed = ("", 0, "")

    def read_line(self) -> str:
        return self._lines.prompt(lambda: _shown(self.label()), pre_run=self._start_watching)

    def read_total(self, label: str) -> str:
        return self._totals.prompt(label)

    def _start_watching(self) -> None:
        get_app().create_background_task(self._watch())

    async def _watch(self) -> None:
        # A log that can no longer be read is reported by the next declaration.
        with suppress(FightlogError):
            while True:
                await asyncio.sleep(POLL_SECONDS)
                if self.fight.refresh():
                    async with in_terminal():
                        self.catch_up()

    def _toolbar(self) -> str:
        typed = self._lines.default_buffer.text
        if self._previewed[:2] != (typed, self.fight.last):
            self._previewed = (typed, self.fight.last, self._preview(typed))
        return f"{_shown(status_line(self.fight))}\n{_shown(self._previewed[2])}"

    def _preview(self, typed: str) -> str:
        """What Enter would declare."""
        if not typed.strip():
            return "Tab completes. help lists the verbs. Ctrl-D leaves."
        try:
            return "" if self.session.is_lookup(typed) else self.in_full(typed)
        except Ambiguous as error:
            return " | ".join(error.choices)
        except FightlogError:
            return ""


def status_line(fight: Fight) -> str:
    state = fight.state
    if not state.begun:
        parts = ["Setting up: add each `fighter`, then `begin`"]
    elif state.finished:
        parts = [f"Finished in round {state.round}"]
    else:
        parts = [f"Round {state.round}", f"{state.turn}'s turn" if state.turn else "nobody can act"]
        if question := question_for(fight, GM):
            parts.append(question)
        elif up_next(state) != state.turn:
            parts.append(f"maneuver taken, {up_next(state)} is next")
    if fight.timeline.queue:
        parts.append(f"{len(fight.timeline.queue)} to resume")
    if disputes := fight.timeline.open_disputes():
        parts.append("disputed: " + ", ".join(f"#{dispute.entry}" for dispute in disputes.values()))
    return " | ".join(parts)


def _shown(text: str) -> str:
    return as_shown(text, sys.stdout)


class _Completer(Completer):
    def __init__(self, fight: Fight) -> None:
        self.fight = fight

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        text = document.current_line_before_cursor.lstrip()
        first, space, rest = text.partition(" ")
        if space and first.lower() == "help":
            topics = [*verbs(self.fight.state), *LOOKUPS]
            yield from (Completion(each, -len(rest)) for each in topics if each.startswith(rest.lower()))
            return
        if space and first.lower() == "odds":
            text = rest
        for each in complete(self.fight, text):
            # The space saves a key, except where a value must follow.
            spaced = each.text if each.text.endswith("=") else f"{each.text} "
            yield Completion(spaced, each.start - len(text), _shown(each.text), _shown(each.hint))
        if not space:
            for verb, (_, summary) in LOOKUPS.items():
                if verb.startswith(first.lower()):
                    yield Completion(f"{verb} ", -len(first), verb, summary)


class _History(FileHistory):
    """It never keeps a seed, and a full disk does not stop play."""

    def store_string(self, string: str) -> None:
        if not _SEEDING.search(string):
            with suppress(OSError, UnicodeError):
                super().store_string(string)


def _history() -> History:
    """With the user's own data, where players who are sent the log do not get it."""
    path = Path(click.get_app_dir("fightlog"), "history")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.open("rb").close()
    except OSError:
        return InMemoryHistory()
    return _History(path)
