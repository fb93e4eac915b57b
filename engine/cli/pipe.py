"""Lines from a pipe."""

from collections.abc import Iterable

from fightlog.engine.cli import failures
from fightlog.engine.cli.scripts import say_played
from fightlog.engine.cli.session import TOTAL, Session, in_full
from fightlog.engine.cli.status import say_question_after_ruling
from fightlog.engine.errors import DiceNeeded, Invalid, Refused
from fightlog.engine.fight import Fight
from fightlog.engine.formats.scripts.script import Script, ScriptError
from fightlog.engine.notation.comments import without_comment
from fightlog.events.errors import FightlogError
from fightlog.events.store.entry import Entry


def _text_of(line: bytes) -> str:
    """One line is too little to tell an encoding by, as is done for a file."""
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


class Pipe:
    """The lines are a script: they may hold expectations, and the first error ends them."""

    def __init__(self, fight: Fight, lines: Iterable[bytes]) -> None:
        self.session = Session(fight, self.ask_total, echo=True)
        self.script = Script(fight)
        self.lines = enumerate((_text_of(line).rstrip("\r\n") for line in lines), 1)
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
            return in_full(self.session, line)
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
        return total if TOTAL.fullmatch(total) else None
