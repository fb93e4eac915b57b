"""Every way in which a short line can be read. Which of them is meant is for `shorthand` to say."""

import re
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import get_args

from fightlog.engine.commands.base import PURPOSES, Bare, CorePurpose, Declaration, Maneuver, Original
from fightlog.engine.commands.quoting import quote
from fightlog.engine.errors import Invalid
from fightlog.engine.notation import names
from fightlog.engine.notation.comments import without_comment
from fightlog.engine.notation.forms import Form, Slot, form_of
from fightlog.engine.notation.readers import Scope
from fightlog.engine.notation.tokens import Token, tokenize
from fightlog.engine.queries.shortcuts import vocabulary
from fightlog.engine.queries.shortcuts.vocabulary import exactly, meant, starting, words_for
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics.groups import words as group_words
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.words import slug
from fightlog.projections.state import State, in_play

MAX_READINGS = 300

_NUMBER = re.compile(r"[0-9]{1,9}")
_HEX = re.compile(r"-?[0-9]+,-?[0-9]+")
_MODES = {"sw": "swing", "thr": "thrust"}


@frozen
class Word:
    """A token, and its text just as it was typed."""

    token: Token
    raw: str


@frozen
class Piece:
    """A part of the full line, with the column of the word that it came from."""

    text: str
    column: int
    slot: Slot | None = None
    value: str = ""
    positional: bool = False


@frozen
class Reading:
    """`who` is the subject, or the first of a group. `totals` are the bare numbers, which are dice."""

    form: Form
    who: str
    head: tuple[Piece, ...]
    said: tuple[Piece, ...] = ()
    totals: tuple[int, ...] = ()

    @property
    def pieces(self) -> list[Piece]:
        return [*self.head, *sorted(self.said, key=lambda piece: not piece.positional)]

    @property
    def line(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @property
    def next_word(self) -> Slot | None:
        """The field that a bare word would fill."""
        unsaid = [slot for slot in self.form.words if not self.has(slot)]
        return unsaid[0] if unsaid else self.form.words[-1] if self.form.rest else None

    def has(self, slot: Slot) -> bool:
        return any(piece.slot is slot for piece in self.said)

    def needs(self, slot: Slot) -> bool:
        return slot in self.form.words[: self.form.needed] and not self.has(slot)

    def options(self, state: State) -> list[Slot]:
        """Those that can still be given."""
        slots = [slot for slot in self.form.options.values() if slot.shows(state)]
        return [slot for slot in slots if slot not in self.form.words and (slot.many or not self.has(slot))]

    def scope(self, state: State) -> Scope:
        return Scope(state, self.who, {piece.slot.name: piece.value for piece in self.said if piece.slot})

    def plus(self, piece: Piece) -> "Reading":
        last = self.said[-1] if self.said else None
        if last and piece.slot and piece.slot is last.slot and piece.slot.name == "path":
            joined = but(last, text=f"{last.text},{piece.value}", value=f"{last.value},{piece.value}")
            return but(self, said=(*self.said[:-1], joined))
        return but(self, said=(*self.said, piece))

    def column_of(self, column: int | None) -> int | None:
        """From a column of the full line to that of the word typed."""
        end = 0
        for piece in self.pieces:
            end += len(piece.text) + 1
            if column and column <= end:
                return piece.column
        return None


def words_of(line: str) -> list[Word]:
    tokens = tokenize(line)
    last = len(line) - len(line.lstrip()) + len(without_comment(line))
    ends = [*(token.column - 1 for token in tokens[1:]), last]
    return [
        Word(token, line[token.column - 1 : end].strip()) for token, end in zip(tokens, ends, strict=False)
    ]


def heads(state: State, words: list[Word], by: str | None) -> Iterator[tuple[Reading, list[Word]]]:
    """Each subject and verb that the line can start with, and the words that follow them."""
    known = vocabulary.verbs_for(state, by)
    first, second = (_bare(words, index) for index in (0, 1))
    column = words[0].token.column
    if slug(first) == "gm":
        for verb in meant(second, [verb[3:] for verb in known if verb.startswith("gm ")]):
            yield Reading(form_of(known[f"gm {verb}"]), "", (Piece(f"gm {verb}", column),)), words[2:]
        return
    plain = [verb for verb in known if " " not in verb]
    own = [verb for verb in plain if form_of(known[verb]).subject]
    is_name, is_verb = names.known_fighter(state, first) is not None, slug(first) in known
    if first and (is_name or not is_verb or known[slug(first)].release > 1):
        for group, verb in product(groups(state, words[0].token), _oldest(meant(second, own), known)):
            head = (Piece(",".join(map(quote, group)), column), Piece(verb, words[1].token.column))
            yield Reading(form_of(known[verb]), names.fighters(state, group)[0], head), words[2:]
    if is_verb or not is_name:
        for verb in _oldest(meant(first, plain), known):
            form = form_of(known[verb])
            if not vocabulary.needs_subject(form.command):
                yield Reading(form, "", (Piece(verb, column),)), words[1:]
                continue
            for who in [by] if by else vocabulary.subjects(state, form.command):
                yield Reading(form, who, (Piece(quote(who), column), Piece(verb, column))), words[1:]


def _oldest(verbs: list[str], known: dict[str, type[Declaration]]) -> list[str]:
    """A new verb never makes a short form ambiguous that worked before."""
    return [verb for verb in verbs if known[verb].release == min(known[each].release for each in verbs)]


def groups(state: State, token: Token) -> list[tuple[str, ...]]:
    """The fighters that a word, or a list of words, can name. `Orc*` stays as it is."""
    return _combined([_fighters(state, part) for part in token.parts], token)


def read_on(state: State, start: Reading, words: list[Word]) -> list[Reading]:
    """Raises Invalid at a word that has no place."""
    readings = [start]
    for word in words:
        following = [then for reading in readings for then in _with_word(state, reading, word)]
        if not following:
            raise _no_place(state, readings[0], word)
        if len(following) > MAX_READINGS:
            raise _too_short(word.token)
        readings = following
    return readings


def _bare(words: list[Word], index: int) -> str:
    return words[index].token.text if index < len(words) and words[index].token.key is None else ""


def _fighters(state: State, word: str) -> list[str]:
    if word.endswith("*"):
        return [word] if word == "*" or starting(word[:-1], [*state.fighters]) else []
    return meant(word, state.fighters)


def _targets(state: State, word: str) -> list[str]:
    """A whole word comes before a prefix, and a fighter before a group."""
    sides = group_words(state)
    return exactly(word, sides) or _fighters(state, word) or starting(word, sides)


def _combined(choices: list[list[str]], token: Token) -> list[tuple[str, ...]]:
    if prod(map(len, choices)) > MAX_READINGS:
        raise _too_short(token)
    return list(product(*choices))


def _too_short(token: Token) -> Invalid:
    return Invalid("That could mean too many things. Spell more of it out.", token.column)


def _with_word(state: State, reading: Reading, word: Word) -> list[Reading]:
    if word.token.key is not None:
        return [reading.plus(piece) for piece in _options(state, reading, word)]
    token, slot = word.token, reading.next_word
    flag = reading.form.options.get(slug(token.text))
    if flag and flag.is_flag and not token.quoted and not (slot and reading.needs(slot)):
        return [reading.plus(Piece(flag.key, token.column, flag))]
    if slot and _takes_anything(state, reading, slot, token):
        return [reading.plus(Piece(word.raw, token.column, slot, token.text, positional=True))]
    if _NUMBER.fullmatch(token.text) and not token.quoted:
        return [but(reading, totals=(*reading.totals, int(token.text)))]
    if completed := _flags_value(reading, token):
        return completed
    if slot and reading.needs(slot) and (values := _values(state, reading, slot, token)):
        return [reading.plus(_piece(slot, value, token, positional=True)) for value in values]
    found = _bare_values(state, reading, token)
    if not found and slot and (reading.needs(slot) or reading.has(slot)):
        # The notation may know it by another name, and if not will say so.
        found = [Piece(word.raw, token.column, slot, token.text, positional=True)]
    return [reading.plus(piece) for piece in found]


def _takes_anything(state: State, reading: Reading, slot: Slot, token: Token) -> bool:
    if vocabulary.is_open(slot):
        return True
    if _NUMBER.fullmatch(token.text) and (reading.needs(slot) or "number or dice" in slot.marks):
        return True
    is_listed = bool(slot.choices) or any(
        isinstance(mark, str) and mark != "path's value" for mark in slot.marks
    )
    return not is_listed and not words_for(reading.form, slot, reading.scope(state))


def _flags_value(reading: Reading, token: Token) -> list[Reading]:
    """`retreat n` and `all-out strong` need no `=`."""
    last = reading.said[-1] if reading.said else None
    if last is None or last.slot is None or last.value or not last.slot.mark(Bare):
        return []
    before = but(reading, said=reading.said[:-1])
    choices = [choice for choice in last.slot.choices if choice not in ("yes", "any")]
    values = exactly(token.text, choices) if "nw" in choices else meant(token.text, choices)
    return [before.plus(_piece(last.slot, (value,), token)) for value in values]


def _bare_values(state: State, reading: Reading, token: Token) -> list[Piece]:
    """A word means what it did before newer options came."""
    options = reading.options(state)
    for release in sorted({1, 2, *(slot.release for slot in options)}):
        slots = [slot for slot in options if slot.release <= release]
        if found := _among(state, reading, token, slots, release):
            return found
    return []


def _among(state: State, reading: Reading, token: Token, options: list[Slot], release: int) -> list[Piece]:
    """Whole words come before prefixes."""
    form, scope = reading.form, reading.scope(state)
    if issubclass(form.command, Maneuver) and len(token.parts) > 1:
        where = form.options["to" if _HEX.fullmatch(token.text) else "path"]
        return [_piece(where, token.parts, token)]
    slots = [slot for slot in options if vocabulary.stands_bare(form, slot)]
    positional = reading.next_word
    known = [(slot, words_for(form, slot, scope)) for slot in ([positional] if positional else []) + slots]
    if release == 1:
        known = [
            (s, [*techniques.long_known(state)] if "technique" in s.marks else _original(s, w))
            for s, w in known
        ]
    if slug(token.text) in _MODES and (mode := next((s for s in slots if "mode" in s.marks), None)):
        return [_piece(mode, (_MODES[slug(token.text)],), token)]
    flags = {slot.key: slot for slot in options if slot.is_flag}
    for match in (exactly, starting, _by_a_word):
        found = [
            _piece(slot, (value,), token, positional=slot is positional)
            for slot, values in known
            for value in match(token.text, values)
            if match is not _by_a_word or "weapon" in slot.marks
        ]
        if match is starting:
            found += [Piece(key, token.column, flags[key]) for key in starting(token.text, flags)]
            found += _steps(state, reading, token)
        if found:
            return found
    return []


def _original(slot: Slot, known: list[str]) -> list[str]:
    original = slot.mark(Original)
    return list(original.choices) if original else known


def _steps(state: State, reading: Reading, token: Token) -> list[Piece]:
    """On a map any maneuver can have a step, but `ne` is no likelier to be that than the neck."""
    if not issubclass(reading.form.command, Maneuver) or state.fighters[reading.who].at is None:
        return []
    path = reading.form.options["path"]
    return [_piece(path, (step,), token) for step in exactly(token.text, path.choices)]


def _by_a_word(word: str, known: list[str]) -> list[str]:
    """`sword` or `swo` for bastard-sword."""
    return [each for each in known if starting(word, slug(each).split("-"))]


def _values(state: State, reading: Reading, slot: Slot, token: Token) -> list[tuple[str, ...]]:
    """Each value of the field that the word can stand for. A list has several parts."""
    if {"path", "another's check"} & set(slot.marks):
        who, dot, rest = token.text.partition(".")
        owners = _targets(state, who) if "path" in slot.marks else meant(who, state.fighters)
        fighters: list[tuple[str, ...]] = [(name + dot + rest,) for name in owners]
        if "path" not in slot.marks:
            return fighters
        paths = words_for(reading.form, slot, reading.scope(state))
        return [(path,) for (text,) in fighters for path in meant(text, paths) or [text]]
    if slot.many and "fighter" in slot.marks:
        return _combined([_targets(state, part) for part in token.parts], token)
    if "fighter or side" in slot.marks:
        return [(name,) for name in _targets(state, token.text)]
    known = words_for(reading.form, slot, reading.scope(state))
    if "mode" in slot.marks and slug(token.text) in _MODES:
        return [(_MODES[slug(token.text)],)]
    if "technique" in slot.marks and not exactly(token.text, known):
        known = meant(token.text, techniques.long_known(state)) or known
    is_item = {"item", "weapon", "loose item", "gear"} & set(slot.marks)
    parts = token.parts if slot.many else (token.text,)
    return _combined(
        [
            meant(part, _original(slot, known))
            or meant(part, known)
            or (_by_a_word(part, known) if is_item else [])
            for part in parts
        ],
        token,
    )


def _options(state: State, reading: Reading, word: Word) -> list[Piece]:
    token, form = word.token, reading.form
    keys = [key for key, slot in form.options.items() if slot.shows(state)]
    typed = word.raw.partition("=")[2].strip()
    known: list[Piece] = []
    free: list[Piece] = []
    unknown: list[Piece] = []
    releases = {key: 1 if key in get_args(CorePurpose) else 2 for key in in_play(PURPOSES, state)}
    releases |= {key: form.options[key].release for key in keys}
    fitting = meant(token.key or "", releases)
    for key in [key for key in fitting if releases[key] == min(map(releases.__getitem__, fitting))]:
        slot = form.options.get(key)
        as_typed = Piece(f"{key}={typed}", token.column, slot, token.text)
        if slot and not vocabulary.is_open(slot) and (values := _values(state, reading, slot, token)):
            known += [_piece(slot, value, token) for value in values]
        elif slot and slot.choices:
            unknown.append(as_typed)
        else:
            free.append(as_typed)
    return known + free or unknown or [Piece(word.raw, token.column)]


def _piece(slot: Slot, parts: tuple[str, ...], token: Token, *, positional: bool = False) -> Piece:
    text = ",".join(part if re.fullmatch(r"-?[0-9]+", part) else quote(part) for part in parts)
    return Piece(
        text if positional else f"{slot.key}={text}", token.column, slot, ",".join(parts), positional
    )


def _no_place(state: State, reading: Reading, word: Word) -> Invalid:
    form, options = reading.form, reading.options(state)
    slots = [*form.words, *(slot for slot in options if vocabulary.stands_bare(form, slot))]
    known = [value for slot in slots for value in words_for(form, slot, reading.scope(state))]
    known += [slot.key for slot in options if slot.is_flag]
    text = word.token.text
    nearest = Invalid.unknown("word", text, known).nearest
    if slot := form.options.get(slug(text)):
        return Invalid(f'"{text}" cannot stand alone here.', word.token.column, f"{slot.key}=…")
    is_a_repeat = nearest is not None and slug(nearest) == slug(text)
    reason = f'`{form.command.syntax}` has no place for "{text}".'
    return Invalid(reason, word.token.column, None if is_a_repeat else nearest)
