"""Explosions and lists of victims as people write them, put into the options that they stand for."""

import re
from collections.abc import Iterator
from typing import get_args

from fightlog.engine.commands.areas import GmBlast
from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.setup import Weapon
from fightlog.engine.notation import names
from fightlog.engine.notation.forms import Form
from fightlog.engine.notation.tokens import Token
from fightlog.events.gear import DamageType
from fightlog.projections.state import State

_MARKS = {"dkb": "double-knockback", "nkb": "no-knockback", "tbb": "tight-beam"}
_EX = r"(?:ex|exp|explosive)"
_BRACKETS = r"\[\s*(?P<fragments>[^\]\s]+)(?:\s+cut)?\s*\]"
_WRITTEN = re.compile(rf"(?P<rest>.*?)(?P<ex>(?:^|[\s-]){_EX}\.?)?\s*(?:{_BRACKETS})?", re.IGNORECASE)


def spelled_out(form: Form, tokens: list[Token], state: State) -> list[Token]:
    if form.command in (Weapon, GmBlast):
        rest = tokens[1:]
        if form.command is Weapon:
            rest = [each for token in rest for each in _marked(token)]
        return [*tokens[:1], *(each for token in rest for each in _explosive(form, token))]
    if issubclass(form.command, Attack):
        return [each for token in tokens for each in _aimed(token, state)]
    return tokens


def _marked(token: Token) -> Iterator[Token]:
    """The `dkb` of `2d cr dkb`, and its like."""
    words = token.text.split() if token.key in (None, "damage", "type") else []
    marks = [_MARKS[word.lower()] for word in words if word.lower() in _MARKS]
    rest = " ".join(word for word in words if word.lower() not in _MARKS)
    if not marks:
        yield token
    elif rest:
        yield token._replace(parts=(rest,))
    yield from (Token(mark, ("yes",), token.column) for mark in marks)


def _explosive(form: Form, token: Token) -> Iterator[Token]:
    """`3d cr ex [2d]`, whole or in part."""
    found = _WRITTEN.fullmatch(token.text) if token.key in (None, "damage", "type") else None
    dice, _, last = (found["rest"] if found else "").strip().rpartition(" ")
    typed = bool(dice) and last.lower() in get_args(DamageType)
    if not found or not (found["ex"] or found["fragments"] or (typed and token.key == "damage")):
        yield token
        return
    if typed:
        yield from (token._replace(parts=(dice,)), Token("type", (last,), token.column))
    elif last:
        yield token._replace(parts=(found["rest"].strip(),))
    if found["ex"] and form.command is Weapon:
        yield Token("explosive", ("yes",), token.column)
    if found["fragments"]:
        yield Token("fragments", (found["fragments"],), token.column)


def _aimed(token: Token, state: State) -> Iterator[Token]:
    """A hex in the target's place is `at=`, and all but the first of a list are `also=`."""
    if token.key is not None or len(token.parts) < 2 or names.known_fighter(state, token.text):
        yield token
    elif re.fullmatch(r"[+-]?[0-9]+,[+-]?[0-9]+", token.text):
        yield token._replace(key="at")
    elif names.known_fighter(state, token.parts[0]):
        yield from (token._replace(parts=token.parts[:1]), Token("also", token.parts[1:], token.column))
    else:
        yield token
