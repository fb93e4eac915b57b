"""Short forms: from `att orc3 sw neck 9` to the declaration in full. Scripts and `do` never use them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from fightlog.engine.commands.base import PURPOSES, Called, Declaration, OnTheRecord, Together, first_of
from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.history import Fix, Insert
from fightlog.engine.commands.quoting import quote
from fightlog.engine.commands.setup import Join, LoadLibrary
from fightlog.engine.dice import DiceSource
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid, Refused
from fightlog.engine.history.drafter import number_of
from fightlog.engine.history.packs import check_packs_are_here
from fightlog.engine.kernel.decide import check, decide
from fightlog.engine.kernel.referee import Ask, Total, WouldRoll
from fightlog.engine.notation import is_blank, parse
from fightlog.engine.notation.comments import without_comment
from fightlog.engine.notation.permissions import player_of
from fightlog.engine.notation.tokens import cleaned
from fightlog.engine.queries.readable import Readable
from fightlog.engine.queries.shortcuts import vocabulary
from fightlog.engine.queries.shortcuts.possible_readings import Reading, Word, heads, read_on, words_of
from fightlog.events.combat import AttackMade, DefenseMade
from fightlog.events.copying import but
from fightlog.events.errors import FightlogError
from fightlog.events.freezing import frozen
from fightlog.events.words import slug
from fightlog.projections.state import State

__all__ = ["expand"]

# How many entries back a fighter's last weapon and mode are looked for.
MEMORY = 2_000
# These act on the record or read a file, so the rules alone cannot try them.
_UNTRIED = (OnTheRecord, Join, LoadLibrary)
# Entries are shown as #14, which the notation would take for a comment.
_NUMBERED = re.compile(r"^(\s*[a-z]+\s+)#(?=[0-9]+\b)", re.IGNORECASE)

# The rules would ask an `incomplete` line for a weapon or the like, and an `aimless` one for its target.
Standing = Literal["legal", "incomplete", "aimless", "refused"]


def expand(fight: Readable, line: str, by: str | None = None) -> str:
    """The line in full. One that is valid as it stands comes back unchanged. Nothing is declared or rolled.

    `by` is a player's fighter, who is then the subject. Raises Ambiguous, with the choices, or Invalid.
    """
    check_packs_are_here(fight.timeline)
    player = player_of(fight.state, by)
    return _Expander(fight, fight.state, fight.timeline.live[-MEMORY:], player).expand(line)


@frozen
class _Candidate:
    reading: Reading
    line: str
    command: Declaration
    standing: Standing

    @property
    def release(self) -> int:
        """That of the newest of its verb and its options."""
        return max([self.command.release, *(piece.slot.release for piece in self.reading.said if piece.slot)])


@frozen
class _Expander:
    """`past` is the entries that led to `state`."""

    fight: Readable
    state: State
    past: list[int]
    by: str | None

    def expand(self, typed: str) -> str:
        if is_blank(typed):
            return typed
        line = cleaned(typed)
        try:
            command = parse(line, self.state)
        except (Invalid, Ambiguous) as error:
            full = self._short(line, error)
        else:
            older = self._as_in_an_older_release(line, command)
            if not (older or isinstance(command, Fix | Insert | Together) or hasattr(command, "with_")):
                return typed
            full = older or self._completed(without_comment(line), command)[0]
            if full == without_comment(line):
                return typed
        comment = "" if _NUMBERED.match(line) else line.strip()[len(without_comment(line)) :]
        return full + comment

    def _as_in_an_older_release(self, line: str, command: Declaration) -> str:
        """`omit p` is Omit's pass, if that is someone's name."""
        if command.release > 1 and vocabulary.meant(line.split()[0], self.state.fighters):
            with suppress(Invalid):
                return self._short(line, Invalid(""))
        return ""

    def _short(self, line: str, as_it_stands: FightlogError) -> str:
        words = words_of(_NUMBERED.sub(r"\1 ", line))
        starts = list(heads(self.state, words, self.by))
        candidates: list[_Candidate] = []
        errors: list[tuple[Reading, FightlogError]] = []
        for start, rest in starts:
            try:
                found = self._candidates(start, rest)
            except (Invalid, Ambiguous) as error:
                errors.append((start, error))
                continue
            is_unnamed = len(rest) == len(words) - 1
            candidates = _for_whoever_can(candidates, found) if is_unnamed else candidates + found
        if candidates:
            oldest = min(each.release for each in candidates)
            candidates = [each for each in candidates if each.release == oldest]
            return self._with_totals(self._the_one(candidates, without_comment(line)))
        timely = [each for each in errors if vocabulary.is_timely(self.state, each[0].form.command)]
        verbs = list(dict.fromkeys(start.form.verb for start, _ in timely or errors))
        if len(verbs) > 1:
            raise Ambiguous(f'"{without_comment(line)}" is not enough for any verb that it can start.', verbs)
        raise (timely or errors)[0][1] if errors else as_it_stands

    def _candidates(self, start: Reading, words: list[Word]) -> list[_Candidate]:
        if start.form.command in (Fix, Insert):
            words = _with_the_rest_quoted(words)
        candidates: list[_Candidate] = []
        errors: list[FightlogError] = []
        for reading in read_on(self.state, start, words):
            try:
                command = parse(reading.line, self.state)
                if reading.totals and isinstance(command, _UNTRIED):
                    raise Invalid(f"Say what {reading.totals[0]} is for, as in hit={reading.totals[0]}.")
            except Invalid as error:
                errors.append(Invalid(error.reason, reading.column_of(error.column), error.nearest))
            except Ambiguous as error:
                errors.append(error)
            else:
                line, command, standing = self._completed(reading.line, command)
                candidates.append(_Candidate(reading, line, command, standing))
        if not candidates:
            raise errors[0]
        return candidates

    def _the_one(self, candidates: list[_Candidate], typed: str) -> _Candidate:
        """What is legal breaks a tie, but a refused maneuver never turns into one of the GM's verbs."""
        candidates = list({(each.command, each.reading.totals): each for each in candidates}.values())
        timely = [each for each in candidates if vocabulary.is_timely(self.state, each.reading.form.command)]
        if timely and self.state.pending:
            candidates = timely
        legal = [each for each in candidates if each.standing != "refused"]
        if legal and (not timely or any(each in timely for each in legal)):
            aimed = [each for each in legal if each.standing != "aimless"]
            is_one_verb = len({each.reading.form.verb for each in legal}) == 1
            candidates = aimed if aimed and is_one_verb else legal
        elif timely and not legal:
            candidates = timely
        if len(candidates) > 1:
            raise Ambiguous(f'"{typed}" could mean several things.', _differences(candidates))
        return candidates[0]

    def _completed(self, line: str, command: Declaration) -> tuple[str, Declaration, Standing]:
        """With the last weapon and mode, wherever the rules would ask for them."""
        if isinstance(command, Fix | Insert):
            return self._fix(line, command), command, "legal"
        if isinstance(command, _UNTRIED):
            return line, command, "legal"
        try:
            check(self.state, command)
        except (Refused, Invalid):
            return line, command, "refused"
        except Ambiguous as question:
            if (
                isinstance(command, Attack)
                and not command.target
                and question.choices[0] in self.state.fighters
            ):
                hopeless = all(_is_refused(self.state, but(command, target=foe)) for foe in question.choices)
                return line, command, "refused" if hopeless else "aimless"
            choice = next((each for each in self._habits(command) if each in question.choices), None)
            if choice is None or f" {choice.partition('=')[0]}=" in line:
                return line, command, "incomplete"
            line = f"{line} {choice}"
            return self._completed(line, parse(line, self.state))
        return line, command, "legal"

    def _habits(self, command: Declaration) -> Iterator[str]:
        """What the fighter has used for the same kind of thing, as options, latest first."""
        command = first_of(command)
        who, weapon = getattr(command, "who", ""), getattr(command, "with_", "")
        for entry in (self.fight.timeline.entry(number) for number in reversed(self.past) if number):
            for event in reversed(entry.events):
                if not isinstance(event, AttackMade | DefenseMade) or event.who != who:
                    continue
                item = self.state.items.get(event.item)
                if item is None or not (item.hands or item.gear.natural) or weapon not in ("", item.name):
                    continue
                if isinstance(event, AttackMade) == isinstance(command, Attack):
                    yield f"with={item.name}"
                if isinstance(event, AttackMade):
                    yield f"mode={slug(event.mode)}"
                    # Two modes can share a name, and then only the declaration tells them apart.
                    yield f"mode={getattr(entry.command, 'mode', '')}"

    def _fix(self, line: str, command: Fix | Insert) -> str:
        """The new declaration is read against the fight as it stood at that entry."""
        timeline, typed = self.fight.timeline, command.instead if isinstance(command, Fix) else command.line
        try:
            number = timeline.live_version(number_of(timeline, command.entry))
        except Invalid:
            return line
        if not number or number not in self.past:
            return line
        before = timeline.state_before(timeline.entry(number))
        then = but(self, state=before, past=self.past[: self.past.index(number)])
        try:
            instead = then.expand(typed)
        except Invalid as error:
            raise Invalid(f"In the new declaration: {error.reason}", nearest=error.nearest) from None
        words = [word.raw for word in words_of(line)]
        places = [at for at, word in enumerate(words_of(line)) if at > 1 and word.token.text == typed]
        if instead == typed or not places:
            return line
        words[places[0]] = quote(instead, always=True)
        return " ".join(words)

    def _with_totals(self, candidate: _Candidate) -> str:
        """Each bare number is named for the roll that it falls to, which is found by trying them."""
        totals, command = candidate.reading.totals, candidate.command
        if not totals:
            return candidate.line
        # An attack may be interrupted before its roll, and the number was still meant for that.
        for skips_upkeep in (True,) if isinstance(command, Attack) else (True, False):
            table = _Table(command, list(totals), skips_upkeep=skips_upkeep)
            with suppress(FightlogError):
                decide(self.state, command, table)
            if table.named:
                break
        if candidate.standing == "legal" and not table.named and not _would_roll(self.state, command):
            raise Invalid(f"`{candidate.line}` rolls nothing, so {totals[0]} has no place.")
        return " ".join([candidate.line, *table.named, *table.left_over()])


def _for_whoever_can(earlier: list[_Candidate], found: list[_Candidate]) -> list[_Candidate]:
    """A verb with no subject passes to a later fighter only if they can do it and the earlier one cannot."""
    form = found[0].reading.form
    rivals = [each for each in earlier if each.reading.form is form]
    if rivals and (_any_can(rivals) or not _any_can(found)):
        return earlier
    return [each for each in earlier if each.reading.form is not form] + found


def _any_can(candidates: list[_Candidate]) -> bool:
    return any(each.standing != "refused" for each in candidates)


class _Table:
    """Dice that hand out the bare numbers in order, and note which roll each one went to."""

    def __init__(self, command: Declaration, totals: list[int], *, skips_upkeep: bool) -> None:
        self.named: list[str] = []
        self._given = DiceSource(command, None)
        self._totals = totals
        self._skips_upkeep = skips_upkeep
        self._skipped: set[str] = set()

    def roll(self, ask: Ask) -> Total:
        try:
            return self._given.roll(ask)
        except DiceNeeded as needed:
            # Upkeep is not what a number after an attack is for.
            if self._skips_upkeep and PURPOSES[ask.purpose] and not self.named:
                self._skipped.add(ask.purpose)
                return Total(ask.dice)
            if not self._totals:
                raise
            total = self._totals.pop(0)
            self.named.append(
                needed.answer(total) if ask.purpose in self._skipped else f"{ask.purpose}={total}"
            )
            return DiceSource(Declaration(called=(Called(ask.purpose, total),)), None).roll(ask)

    def left_over(self) -> list[str]:
        if not self._totals:
            return []
        if self._skipped and self.named:
            # A roll that was passed over would take a `roll=`, and no other name would be true.
            raise Invalid(
                f"After {' '.join(self.named)} this line has no roll for {self._totals[0]}. "
                "A defense and the damage go with the answer. "
                f"A roll between turns needs its name, as in {min(self._skipped)}={self._totals[0]}."
            )
        return [f"roll={','.join(map(str, self._totals))}"]


def _is_refused(state: State, command: Declaration) -> bool:
    try:
        check(state, command)
    except FightlogError as error:
        return not isinstance(error, Ambiguous)
    return False


def _would_roll(state: State, command: Declaration) -> bool:
    """Whether the declaration has a roll of its own."""
    try:
        decide(state, command, None)
    except WouldRoll:
        return True
    except FightlogError:
        pass
    return False


def _with_the_rest_quoted(words: list[Word]) -> list[Word]:
    """In `fix 14 att orc3`, all after the entry is the new declaration."""
    if len(words) < 2 or words[1].token.quoted:
        return words
    text = " ".join(word.raw for word in words[1:])
    token = words[1].token._replace(key=None, parts=(text,), quoted=True)
    return [words[0], Word(token, quote(text, always=True))]


def _differences(candidates: list[_Candidate]) -> list[str]:
    """Of each reading, the words that not all of them have."""
    lines = [[piece.text for piece in each.reading.pieces] for each in candidates]
    shared = set.intersection(*map(set, lines))
    own = [[word for word in line if word not in shared] for line in lines]
    return [" ".join(words) for words in (own if all(own) else lines)]
