"""What happens to each line of `play`. Where the lines come from is no concern of this file."""

import re
from collections.abc import Callable
from itertools import takewhile

from fightlog.engine.cli.chances import say_odds
from fightlog.engine.cli.checking import say_audit
from fightlog.engine.cli.console import Toned, say
from fightlog.engine.cli.manual import say_help
from fightlog.engine.cli.past import say_branches, say_diff, say_trace
from fightlog.engine.cli.rule_index import say_rules
from fightlog.engine.cli.status import say_status
from fightlog.engine.cli.story import chosen_entries, results_of, say_entry, say_ruling
from fightlog.engine.errors import DiceNeeded, Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.notation.admitting import is_include
from fightlog.engine.notation.comments import without_comment
from fightlog.engine.notation.tokens import tokenize
from fightlog.engine.queries import past
from fightlog.engine.queries.manual import words_of
from fightlog.engine.queries.shortcuts.shorthand import expand
from fightlog.events.rolls import Roll
from fightlog.events.store.entry import Entry
from fightlog.events.words import slug
from fightlog.projections.narration.sentences import counted
from fightlog.projections.visibility.view import GM

# Gives the total that the table rolled, or None. It is told if its last answer was impossible.
AskTotal = Callable[[DiceNeeded, Invalid | None], str | None]
Play = Callable[[str], Entry | None]

MAX_RETOLD = 2
TOTAL = re.compile(r"-?[0-9]{1,9}")


class Session:
    """A fight and how much of it this user has been told, since others may write to the same log."""

    def __init__(self, fight: Fight, ask_total: AskTotal, *, echo: bool) -> None:
        self.fight = fight
        self.over = False
        self._ask_total = ask_total
        self._echo = echo
        self._told = fight.last
        self._lookups: dict[str, Callable[[str], None]] = {
            "show": self._show,
            "why": self._why,
            "odds": lambda line: say_odds(fight, line, None),
            "replay": self._replay,
            "branches": lambda _: say_branches(fight),
            "diff": self._diff,
            "audit": lambda _: say_audit(fight),
            "rules": lambda word: say_rules(word, fight.state),
            "help": self._help,
            "?": self._help,
            "quit": self._quit,
            "exit": self._quit,
        }

    def is_lookup(self, line: str) -> bool:
        """A fighter who is called Show keeps their name, and can still be shown."""
        words = words_of(line)
        if not words or words[0].lower() not in self._lookups:
            return False
        return len(words) == 1 or slug(words[0]) not in map(slug, self.fight.state.fighters)

    def look_up(self, line: str) -> None:
        verb, *rest = words_of(line)
        self.catch_up()
        self._lookups[verb.lower()](" ".join(rest))

    def declare(self, line: str, play: Play | None = None) -> Entry | None:
        """Declare a line, asking for each roll that it needs. `play` stands in for `Fight.declare`."""
        includes = is_include(line, self.fight.state)
        entry = self._with_dice(line, play or self._declare_if_seen)
        if entry and includes:
            self._say_included(entry)
        elif entry:
            say_entry(self.fight, entry, GM, echo=self._echo)
            again = results_of(self.fight, entry)[1:]
            if len(again) > MAX_RETOLD and not self._echo:
                # On a screen they would push the ruling's report out of sight.
                say(
                    Toned(
                        f"     They are now #{again[0].number} to #{again[-1].number}: see `replay`.", "faint"
                    )
                )
                again = again[-1:] if self.fight.state.pending else []
            for result in again:
                say_entry(self.fight, result, GM)
            self._told = self.fight.last
        return entry

    def _say_included(self, first: Entry) -> None:
        entries = results_of(self.fight, first)
        for entry in entries:
            say_entry(self.fight, entry, GM)
        self._told = self.fight.last
        steps = len([*takewhile(lambda step: step >= first.number, self.fight.timeline.steps_back())])
        way_back = f" `undo {steps}` takes them back." if steps > 1 else ""
        say(Toned(f"     Included {counted(len(entries), 'entry')}.{way_back}", "faint"))

    def catch_up(self) -> None:
        """Tell what others have declared."""
        self.fight.refresh()
        for entry in self.fight.timeline.entries[self._told :]:
            say_entry(self.fight, entry, GM)
        self._told = self.fight.last

    def _with_dice(self, line: str, play: Play) -> Entry | None:
        try:
            return play(line)
        except DiceNeeded as error:
            needed = error
        line, mistake = without_comment(line), None
        while (total := self._ask_total(needed, mistake)) is not None:
            answered = f"{line} {needed.answer(total)}"
            try:
                return play(answered)
            except DiceNeeded as error:
                line, needed, mistake = answered, error, None
            except Invalid as error:
                # A mistyped total must not lose the totals before it.
                mistake = error
        raise needed

    def _declare_if_seen(self, line: str) -> Entry:
        return self.fight.declare(line, after=self._told)

    def _show(self, at: str) -> None:
        say_status(self.fight, at or None)

    def _why(self, entry: str) -> None:
        if past.is_path(self.fight, entry):
            say_trace(self.fight, entry.replace('"', ""))
            return
        if entry:
            say_ruling(self.fight, self.fight.entry(entry))
            return
        rolled = [each for each in self.fight.live() if any(isinstance(e, Roll) for e in each.events)]
        if not rolled:
            raise Invalid("Nothing has been rolled yet. Give an entry's number: why 3.")
        say_ruling(self.fight, rolled[-1])

    def _replay(self, which: str) -> None:
        found = re.fullmatch(r"(?:--)?(?:(all)|round[ =]([0-9]{1,9})|(?:who[ =])?(.*))", which, re.IGNORECASE)
        everything, round, who = found.groups() if found else (None, None, which)
        for entry in chosen_entries(
            self.fight, everything=bool(everything), round=int(round) if round else None, who=who or None
        ):
            say_entry(self.fight, entry, GM, reports=bool(everything))

    def _diff(self, which: str) -> None:
        names = [token.text for token in tokenize(which.replace("#", ""))]
        if len(names) != 2:
            raise Invalid("`diff` compares two branches, marks or entries: diff main 12.")
        say_diff(self.fight, *names)

    def _help(self, verb: str) -> None:
        say_help(self.fight.state, verb)

    def _quit(self, _: str) -> None:
        self.over = True


def in_full(session: Session, line: str) -> str:
    """The line with its short forms written out, which for `odds` are in the declaration that follows."""
    first, _, rest = line.strip().partition(" ")
    if session.is_lookup(line):
        return f"{first} {expand(session.fight, rest)}" if rest and first.lower() == "odds" else line
    return line if is_expectation(line) else expand(session.fight, line)


def is_expectation(line: str) -> bool:
    return line.lower().split()[:1] == ["expect"]
