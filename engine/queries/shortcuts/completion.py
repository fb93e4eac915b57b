"""What can come next on a line, for the prompt and the page. What is legal now comes first."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from inspect import getdoc

from fightlog.engine.commands.base import Answer, Declaration, OnTheRecord, OnTurn
from fightlog.engine.commands.combat import AnswerToHit, Attack, End, Move
from fightlog.engine.commands.quoting import QUOTES, quote
from fightlog.engine.errors import Ambiguous, Invalid
from fightlog.engine.kernel.decide import check, decide
from fightlog.engine.kernel.referee import Ask, Total
from fightlog.engine.notation import names, parse
from fightlog.engine.notation.comments import without_comment
from fightlog.engine.notation.forms import Slot, form_of
from fightlog.engine.notation.permissions import kept_from, player_of
from fightlog.engine.notation.tokens import MAX_LINE
from fightlog.engine.queries.options import survey
from fightlog.engine.queries.readable import Readable
from fightlog.engine.queries.shortcuts import vocabulary
from fightlog.engine.queries.shortcuts.possible_readings import (
    Reading,
    Word,
    groups,
    heads,
    read_on,
    words_of,
)
from fightlog.events.errors import FightlogError, PackError
from fightlog.events.freezing import frozen
from fightlog.events.words import slug
from fightlog.projections.state import State

__all__ = ["Completion", "complete"]


@frozen
class Completion:
    """`text` takes the place of everything from the index `start` up to the cursor."""

    text: str
    start: int
    hint: str = ""


@frozen
class _Offer:
    """It is found by its `word`. A `spare` one is shown only if nothing else starts as typed."""

    word: str
    text: str
    hint: str = ""
    spare: bool = False


def complete(fight: Readable, text_before_cursor: str, by: str | None = None) -> list[Completion]:
    """The words before the cursor may be short forms. With `by`, only what that player may say and know."""
    text, state = text_before_cursor, fight.state
    try:
        player = player_of(state, by)
        done, partial = _split(text)
        offers = list(_offers(fight, done, partial, player))
    except (Invalid, Ambiguous, PackError):
        return []
    start = partial.token.column - 1 if partial else len(text)
    typed = partial.token.parts[-1] if partial else ""
    fitting = [offer for offer in offers if not typed or vocabulary.starting(typed, [offer.word])]
    shown: dict[str, Completion] = {}
    for offer in [offer for offer in fitting if not offer.spare] or fitting:
        shown.setdefault(offer.text, Completion(offer.text, start, offer.hint))
    return list(shown.values())


def _split(text: str) -> tuple[list[Word], Word | None]:
    """The finished words, and the one that the cursor is in."""
    if len(text) > MAX_LINE:
        raise Invalid("The line is too long.")
    if sum(map(text.count, QUOTES)) % 2:
        text += '"'
    if without_comment(text) != text.strip():
        raise Invalid("The cursor is in a comment.")
    words = words_of(text)
    return (words[:-1], words[-1]) if words and not text[-1].isspace() else (words, None)


def _offers(fight: Readable, done: list[Word], partial: Word | None, by: str | None) -> Iterator[_Offer]:
    state = fight.state
    is_plain = partial is None or partial.token.key is None
    if not done and is_plain:
        yield from _verbs(state, None, by)
        yield from (
            _Offer(name, quote(name), _about(state, name)) for name in ([by] if by else state.fighters)
        )
        yield from _gm_verbs(state, by)
    elif len(done) == 1 and is_plain and slug(done[0].raw) == "gm":
        known = vocabulary.verbs_for(state, by)
        yield from (_Offer(v[3:], v[3:], _summary(known[v])) for v in known if v.startswith("gm "))
    elif done:
        if len(done) == 1 and is_plain and slug(done[0].raw) not in vocabulary.verbs_for(state, by):
            named = [names.fighters(state, group)[0] for group in groups(state, done[0].token)]
            if len(named) == 1 and by in (None, named[0]):
                yield from _verbs(state, named[0], by)
                return
        for reading in _readings(state, done, by):
            yield from _within(fight, reading, partial, by)


def _readings(state: State, done: list[Word], by: str | None) -> list[Reading]:
    readings: list[Reading] = []
    for start, rest in heads(state, done, by):
        if by is None or start.who in ("", by):
            with suppress(Invalid):
                readings += read_on(state, start, rest)
    legal = {(type(command), getattr(command, "who", "")) for command in _legal(_Same(state))}
    return [each for each in readings if (each.form.command, each.who) in legal] or readings


def _verbs(state: State, who: str | None, by: str | None) -> Iterator[_Offer]:
    """A fighter's verbs. With no name, each is for whomever it would default to."""
    known = {v: c for v, c in vocabulary.verbs_for(state, by).items() if vocabulary.needs_subject(c)}
    legal = dict.fromkeys((type(command), getattr(command, "who", "")) for command in _legal(_Same(state)))
    subject = who or by
    for command, name in legal:
        if command in known.values() and name in (
            [subject] if subject else vocabulary.subjects(state, command)
        ):
            yield _Offer(form_of(command).verb, form_of(command).verb, _summary(command))
    for verb, command in known.items():
        name = subject or next(iter(vocabulary.subjects(state, command)), "")
        if not issubclass(command, OnTurn | Answer):
            yield _Offer(verb, verb, _summary(command), spare=not who and not (name and command.players))
        else:
            is_legal = vocabulary.is_timely(state, command) and _is_legal(state, f"{quote(name)} {verb}")
            # A step may bring a foe within reach.
            is_legal = is_legal or (command is Attack and (Move, name) in legal)
            yield _Offer(verb, verb, _summary(command), spare=not is_legal)


def _gm_verbs(state: State, by: str | None) -> Iterator[_Offer]:
    for verb, command in vocabulary.verbs_for(state, by).items():
        if verb.startswith("gm "):
            yield _Offer("gm", "gm", "Damage, heal, set a value, start or end an effect")
        elif not vocabulary.needs_subject(command):
            is_whole = verb in ("begin", "finish")
            yield _Offer(verb, verb, _summary(command), spare=is_whole and not _is_legal(state, verb))


def _within(fight: Readable, reading: Reading, partial: Word | None, by: str | None) -> Iterator[_Offer]:
    state, form = fight.state, reading.form
    options = [slot for slot in reading.options(state) if by is None or not kept_from(state, by, slot)]
    # Of a list, only the last part is completed.
    earlier = "".join(quote(part) + "," for part in partial.token.parts[:-1]) if partial else ""
    if partial and partial.token.key is not None:
        for key in vocabulary.meant(partial.token.key, [slot.key for slot in options]):
            yield from _values(fight, reading, by, form.options[key], f"{key}={earlier}")
        return
    if slot := reading.next_word:
        yield from _values(fight, reading, by, slot, earlier)
        if reading.needs(slot) or (not partial and slot.name == "target"):
            return
    for slot in options:
        is_usual = slot.name in ("with_", "mode", "path", "for_")
        if vocabulary.stands_bare(form, slot) and (partial or is_usual):
            yield from _values(fight, reading, by, slot, f"{slot.key}={earlier}")
    for slot in sorted(options, key=lambda slot: slot.name in ("roll", "modifier", "waive", "reason")):
        yield _Offer(slot.key, slot.key if slot.is_flag else f"{slot.key}=")
    for purpose in _usual_rolls(form.command):
        yield _Offer(purpose, f"{purpose}=", "the table's total")


def _values(fight: Readable, reading: Reading, by: str | None, slot: Slot, before: str) -> Iterable[_Offer]:
    state, form = fight.state, reading.form
    words = vocabulary.words_for(form, slot, reading.scope(state))
    if "entry" in slot.marks:
        words = [] if by else list(fight.timeline.marks)
    elif form.verb == "switch" and slot in form.words:
        words = [branch.name for branch in fight.timeline.branches.values() if not by]
    # The offers try every target, item and weapon, but only some of the other values.
    legal = [
        slot.of(command)
        for command in _legal(_Same(state))
        if type(command) is form.command and getattr(command, "who", "") == reading.who
    ]
    if "technique" in slot.marks:
        words = sorted(words, key=lambda word: word not in legal)
    is_surveyed = (slot in form.words or slot.name == "with_") and any(legal)
    return [
        _Offer(
            word,
            before + quote(word),
            _about(state, word) if "fighter" in slot.marks else "",
            spare=(is_surveyed and word not in legal) or (word == reading.who and slot.name == "target"),
        )
        for word in words
        if by is None or not kept_from(state, by, slot, word)
    ]


def _usual_rolls(command: type[Declaration]) -> tuple[str, ...]:
    if issubclass(command, Attack):
        return ("hit", "damage")
    return ("defense", "damage", "knockdown") if issubclass(command, AnswerToHit) else ()


def _summary(command: type[Declaration]) -> str:
    return (getdoc(command) or "").split(". ")[0].split(":")[0].rstrip(".")


def _about(state: State, name: str) -> str:
    fighter = state.fighters.get(name)
    return "" if fighter is None else fighter.side if fighter.status == "fighting" else fighter.status


def _is_legal(state: State, line: str) -> bool:
    try:
        command = parse(line, state)
        if not isinstance(command, OnTheRecord):
            check(state, command)
    except FightlogError:
        return False
    return True


class _Same:
    """A state as a cache's key: by identity, since comparing two would cost as much as the work saved."""

    def __init__(self, state: State) -> None:
        self.state = state

    def __hash__(self) -> int:
        return id(self.state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.state is self.state


class _Lucky:
    def roll(self, ask: Ask) -> Total:
        return Total(ask.dice)


@lru_cache(maxsize=2)
def _legal(key: _Same) -> list[Declaration]:
    """The fight's options and, once the maneuver is taken, first those of whoever is next."""
    states = [key.state]
    turn = key.state.turn
    if turn and not key.state.pending and key.state.fighters[turn].turn.maneuver:
        with suppress(FightlogError):
            states.insert(0, decide(key.state, End(turn), _Lucky())[1])
    return [option.command for state in states for option, refusal in survey(state) if refusal is None]
