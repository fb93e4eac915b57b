"""`play`: lines from a keyboard or a pipe, handed to a session."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import click

from fightlog.engine.cli import failures
from fightlog.engine.cli.console import Toned, as_shown, say
from fightlog.engine.cli.parameters import log_argument
from fightlog.engine.cli.scripts import say_played
from fightlog.engine.cli.session import Session
from fightlog.engine.cli.status import say_question, say_question_after_ruling, say_status
from fightlog.engine.errors import DiceNeeded, Invalid, Refused
from fightlog.engine.fight import Fight
from fightlog.engine.integrity.forgery import suspecting
from fightlog.engine.notation import is_blank
from fightlog.engine.notation.comments import without_comment
from fightlog.engine.scripts.script import Script, ScriptError
from fightlog.engine.sheets.text import decode
from fightlog.engine.shortcuts.shorthand import expand
from fightlog.engine.shortcuts.vocabulary import up_next
from fightlog.events.entry import Entry
from fightlog.events.errors import FightlogError

_TOTAL = re.compile(r"-?[0-9]{1,9}")


@click.command()
@log_argument
@click.pass_context
def play(ctx: click.Context, log: Path) -> None:
    """Run a fight at a prompt, or from piped lines. The log is created if needed."""
    is_new = not os.path.lexists(log)
    with Fight.open(log, create=True) as fight:
        if is_new:
            say(f"Started a new log, {log}.")
        else:
            say_status(fight)
        if sys.stdin is not None and sys.stdin.isatty():
            _keyboard(fight).run()
        else:
            ctx.exit(Pipe(fight, sys.stdin.buffer if sys.stdin else ()).run())


def _keyboard(fight: Fight) -> "Keyboard":
    """Output that goes to a file or a pipe has no room for a status line."""
    if not sys.stdout.isatty():
        return Keyboard(fight)
    from fightlog.engine.cli.prompt import Prompt

    return Prompt(fight)


def _in_full(session: Session, line: str) -> str:
    """The line with its short forms written out, which for `odds` are in the declaration that follows."""
    first, _, rest = line.strip().partition(" ")
    if session.is_lookup(line):
        return f"{first} {expand(session.fight, rest)}" if rest and first.lower() == "odds" else line
    return line if _is_expectation(line) else expand(session.fight, line)


def _is_expectation(line: str) -> bool:
    return line.lower().split()[:1] == ["expect"]


class Keyboard:
    """Someone is there to try again, so no error ends the session."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.session = Session(fight, self.ask_total, echo=False)

    def read_line(self) -> str:
        """Like `read_total`, it raises EOFError for Ctrl-D and KeyboardInterrupt for Ctrl-C."""
        return input(as_shown(self.label(), sys.stdout))

    def read_total(self, label: str) -> str:
        return input(label)

    def label(self) -> str:
        """Whom a maneuver or an answer is for, if the line names nobody."""
        return f"{up_next(self.fight.state) or ''}{'?' if self.fight.state.pending else '>'} "

    def in_full(self, line: str) -> str:
        return _in_full(self.session, line)

    def run(self) -> None:
        say(Toned("Type help for the verbs, and quit to leave. Each entry is saved as it is made.", "faint"))
        while not self.session.over:
            try:
                # Several lines can be pasted at once, and each counts on those before it.
                for line in self.read_line().splitlines() or [""]:
                    if not self.act(line) or self.session.over:
                        break
            except KeyboardInterrupt:
                continue
            except UnicodeError:
                say("That line is not text in this terminal's encoding.", err=True)
            except EOFError:
                return

    def act(self, line: str) -> bool:
        """Whether all went well."""
        try:
            with suspecting(self.session.fight.timeline):
                typed, line = line, self.in_full(line)
                if line != typed:
                    say(Toned(f"     > {line}", "faint"))
                self._play(line)
        except DiceNeeded:
            say("Nothing was declared.")
            return False
        except Exception as error:
            failures.report(error, line if isinstance(error, Invalid) and error.column else "")
            with suppress(FightlogError):
                self.session.catch_up()
            return False
        return True

    def _play(self, line: str) -> None:
        if is_blank(line):
            self.session.catch_up()
        elif self.session.is_lookup(line):
            self.session.look_up(line)
        elif _is_expectation(line):
            Script(self.fight).feed(line)
            say("That holds.")
        else:
            self.session.declare(line)
            say_question(self.fight)

    def catch_up(self) -> None:
        self.session.catch_up()
        say_question(self.fight)

    def ask_total(self, needed: DiceNeeded, mistake: Invalid | None) -> str | None:
        say(Toned(mistake.reason, "bad") if mistake else Toned(str(needed), "strong"))
        try:
            while answer := self.read_total("total? ").strip():
                if _TOTAL.fullmatch(answer):
                    return answer
                say("Type the total as a number, or nothing to take the declaration back.")
        except KeyboardInterrupt:
            pass
        except EOFError:
            self.session.over = True
        return None


class Pipe:
    """The lines are a script: they may hold expectations, and the first error ends them."""

    def __init__(self, fight: Fight, lines: Iterable[bytes]) -> None:
        self.session = Session(fight, self.ask_total, echo=True)
        self.script = Script(fight)
        self.lines = enumerate((decode(line).rstrip("\r\n") for line in lines), 1)
        self.number, self.line = 0, ""
        self.refused: tuple[int, str, Refused | None] = (0, "", None)

    def run(self) -> int:
        try:
            for number, line in self.lines:
                self.number, self.line = number, line
                self.line = self.in_full(line)
                if self.session.is_lookup(self.line):
                    self.script.finish()
                    self.session.look_up(self.line)
                else:
                    entry = self.session.declare(self.line, self.feed)
                    say_question_after_ruling(self.session.fight, entry)
                if self.session.over:
                    break
            self.script.finish()
        except FightlogError as error:
            cause = error.cause if isinstance(error, ScriptError) else error
            was_held = self.refused[2] is cause
            number, line = self.refused[:2] if was_held else (self.number, self.line)
            return failures.report(cause, line, f"line {number}")
        return 0

    def in_full(self, line: str) -> str:
        try:
            return _in_full(self.session, line)
        except FightlogError:
            # A refusal that nothing expected came first.
            self.script.finish()
            raise

    def feed(self, line: str) -> Entry | None:
        self.line = line
        try:
            played = self.script.feed(line)
        except ScriptError as error:
            raise error.cause from None
        if played.refusal:
            # It is an error only if the next line does not expect it.
            self.refused = (self.number, line, played.refusal)
            say_played(self.session.fight, played)
        return played.entry

    def ask_total(self, needed: DiceNeeded, mistake: Invalid | None) -> str | None:
        """As at the prompt, the next line can be the total."""
        if mistake:
            raise mistake
        _, line = next(self.lines, (0, ""))
        total = without_comment(line).strip()
        return total if _TOTAL.fullmatch(total) else None
