"""Lines from someone at a keyboard."""

import sys
from contextlib import suppress

from fightlog.engine.cli import failures
from fightlog.engine.cli.console import Toned, as_shown, say
from fightlog.engine.cli.session import TOTAL, Session, in_full, is_expectation
from fightlog.engine.cli.status import say_question
from fightlog.engine.errors import DiceNeeded, Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.formats.scripts.script import Script
from fightlog.engine.history.forgery import suspecting
from fightlog.engine.notation import is_blank
from fightlog.engine.queries.shortcuts.vocabulary import up_next
from fightlog.events.errors import FightlogError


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
        return in_full(self.session, line)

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
        elif is_expectation(line):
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
                if TOTAL.fullmatch(answer):
                    return answer
                say("Type the total as a number, or nothing to take the declaration back.")
        except KeyboardInterrupt:
            pass
        except EOFError:
            self.session.over = True
        return None
