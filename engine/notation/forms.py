"""The shape of each verb, read off its command class. Parsing, writing, help and completion share it."""

from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import attrs

from fightlog.engine.commands.base import VERBS, Bare, ByFighter, Declaration, OfPack, Spelled, verb_of
from fightlog.engine.commands.options import VERB_OPTIONS, VerbOption, options_of
from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.words import slug
from fightlog.projections.state import State, in_play, is_on

M = TypeVar("M")

COMMON = frozenset(field.name for field in attrs.fields(Declaration)) - {"extras"}


@frozen(eq=False)
class Slot:
    """One field. `kind` is the type of a value, `choices` its words if it is one of a few, `many` a list."""

    name: str
    key: str
    kind: Any
    choices: tuple[str, ...]
    many: bool
    marks: tuple[object, ...]
    default: object
    added: VerbOption | None = None

    @property
    def release(self) -> int:
        return self.added.release if self.added else 1

    def of(self, command: Declaration) -> Any:
        return self.added.of(command) if self.added else getattr(command, self.name)

    def mark(self, kind: type[M]) -> M | None:
        return next((mark for mark in self.marks if isinstance(mark, kind)), None)

    @property
    def is_flag(self) -> bool:
        return self.kind is bool or self.mark(Bare) is not None

    @property
    def takes_any_key(self) -> bool:
        """Whether it is given as `KEY=VALUE`, with keys of the user's choosing."""
        return "any skill" in self.marks or "house change" in self.marks

    @property
    def required(self) -> bool:
        return self.default is attrs.NOTHING

    def shows(self, state: State) -> bool:
        pack = self.mark(OfPack)
        return pack is None or is_on(state, pack.name)


@frozen
class Form:
    """`words` are given bare, and the first `needed` must be. With `rest`, the last takes all the rest.

    `slots` are in the order that they are read, words first, since an option can depend on a word.
    """

    command: type[Declaration]
    verb: str
    subject: Slot | None
    words: tuple[Slot, ...]
    needed: int
    rest: bool
    slots: tuple[Slot, ...]
    required: tuple[Slot, ...]
    options: dict[str, Slot]

    def reads_as_its_own(self, key: str) -> bool:
        """Whether `key=` on this verb's line is something other than the total of a roll."""
        return key in self.options or any(slot.takes_any_key for slot in self.slots)

    def arguments(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """From values by their slots' names to the command's fields. A flag that is off is left out."""
        added = {slot.name for slot in self.slots if slot.added}
        extras = {key: str(values[key]) for key in sorted(added) if values.get(key, False) is not False}
        return {name: values[name] for name in values if name not in added} | {"extras": FrozenMap(extras)}


def _slot(name: str, annotation: object, default: object, added: VerbOption | None = None) -> Slot:
    marks: list[object] = [OfPack(added.pack)] if added else []
    choices: list[str] = []
    kind: Any = str
    many, parts = False, [annotation]
    while parts:
        part: Any = parts.pop(0)
        origin: Any = get_origin(part)
        inner = get_args(part)
        if origin is Annotated:
            parts.append(inner[0])
            marks += inner[1:]
        elif origin in (Union, UnionType):
            parts += inner
        elif origin is tuple:
            many = True
            parts.append(inner[0])
        elif origin is Literal:
            choices += inner
        elif part is not NoneType:
            kind = part
    key = next((mark.key for mark in marks if isinstance(mark, Spelled)), slug(name))
    return Slot(name, key, kind, tuple(choices), many, tuple(marks), default, added)


@cache
def _form(command: Any, options_known: int) -> Form:
    slots = {field.name: _slot(field.name, field.type, field.default) for field in attrs.fields(command)}
    del slots["extras"]
    slots |= {new.key: _slot(new.key, new.kind, None, new) for new in options_of(command) if new.release > 1}
    subject = slots.pop("who", None)
    options = {slot.key: slot for slot in slots.values() if not {"imported", "called"} & set(slot.marks)}
    bare = [word for word in command.syntax.split() if not word.islower()]
    words = tuple(options[slug(word.strip("[]."))] for word in bare)
    needed = sum(not word.startswith("[") for word in bare)
    rest = "..." in command.syntax
    in_order = (*words, *(slot for slot in slots.values() if slot not in words))
    required = tuple(slot for slot in in_order if slot.required or slot in words[:needed])
    return Form(command, verb_of(command), subject, words, needed, rest, in_order, required, options)


def form_of(command: type[Declaration]) -> Form:
    kind: Any = command
    return _form(kind, len(VERB_OPTIONS))


def verbs(state: State | None = None) -> dict[str, type[Declaration]]:
    """Every verb, or with a state, the core's and those of the packs that are on."""
    return VERBS if state is None else in_play(VERBS, state)


def usage(command: type[Declaration], state: State | None = None) -> str:
    """The verb with its words and options, less those that any declaration takes."""
    return " ".join([outline(command), *own_options(command, state or State())])


def own_options(command: type[Declaration], state: State | None = None) -> list[str]:
    """Each as it is written. With a state, those of packs that are off are left out."""
    form = form_of(command)
    return [
        _option_usage(slot)
        for slot in form.options.values()
        if slot not in form.words and slot.name not in COMMON and (state is None or slot.shows(state))
    ]


def outline(command: type[Declaration]) -> str:
    """The verb with its subject and bare words."""
    form = form_of(command)
    subject = "NAME " if issubclass(command, ByFighter) else "[NAME] " if form.subject else ""
    bare = {slot.key.upper(): "|".join(slot.choices) for slot in form.words if slot.choices}
    words = [
        word.replace(word.strip("[]."), bare.get(word.strip("[]."), word.strip("[].")))
        for word in command.syntax.split()
    ]
    return subject + " ".join(words)


def _option_usage(slot: Slot) -> str:
    bare = slot.mark(Bare)
    choices = [choice for choice in slot.choices if bare is None or choice != bare.value]
    value = "|".join(choices) or {"int": "N", "float": "N", "Hex": "Q,R"}.get(slot.kind.__name__, "")
    value += ",…" if slot.many and value else ""
    text = slot.key if slot.kind is bool else f"{slot.key}[={value}]" if bare else f"{slot.key}={value}"
    return text if slot.required else f"[{text}]"
