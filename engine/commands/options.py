"""The options that a rule's own file gives to a verb, and where the page offers them."""

from typing import Any

from attrs import fields_dict, frozen

from fightlog.engine.commands.base import PURPOSES, Declaration
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.registry import CORE, Clash, owner_of
from fightlog.events.shapes import pack_of
from fightlog.events.words import slug


@frozen
class VerbOption:
    """One of `release` 1 is a field of the verb. A later one is kept in `extras`, and is of type `kind`:
    bool, int, str or a Literal, with the marks that a field would have.

    On the page, those under one `picker` exclude each other. `offers` are the values shown there.
    """

    verb: type[Declaration]
    key: str
    release: int = 1
    kind: Any = bool
    picker: str = ""
    offers: tuple[object, ...] = ()
    place: int = 100
    pack: str = CORE

    def __attrs_post_init__(self) -> None:
        taken = self.key in PURPOSES or any(self.key in _keys(verb) for verb in _family(self.verb))
        if taken and self.pack:
            rivals = (option.pack for option in VERB_OPTIONS if option.key == self.key)
            first = PURPOSES.owners.get(self.key) or next(rivals, pack_of(self.verb))
            raise Clash(f"option {self.key}", owner_of(first), owner_of(self.pack))
        if taken != (self.release == 1):
            raise ValueError(f"{self.key} must be a field, or else a word not yet taken with its release=")
        VERB_OPTIONS.append(self)
        VERB_OPTIONS.sort(key=lambda option: (option.place, option.key))

    def of(self, command: Declaration) -> Any:
        """What the command gives it. None for a later option that is left out."""
        if self.release == 1:
            return getattr(command, self.key.replace("-", "_"))
        return self.read(command.extras[self.key]) if self.key in command.extras else None

    def given(self, value: object = True) -> FrozenMap[str, str]:
        """The `extras` of a command that gives a later option that value."""
        return FrozenMap({self.key: str(value)})

    def read(self, text: str) -> Any:
        base = getattr(self.kind, "__origin__", self.kind)
        return text == "True" if base is bool else int(text) if base is int else text


VERB_OPTIONS: list[VerbOption] = []


def options_of(verb: type[Declaration]) -> list[VerbOption]:
    return [option for option in VERB_OPTIONS if issubclass(verb, option.verb)]


def _family(verb: type[Declaration]) -> list[type[Declaration]]:
    return [verb, *(each for child in verb.__subclasses__() for each in _family(child))]


def _keys(verb: type[Declaration]) -> set[str]:
    return {*map(slug, fields_dict(verb)), *(option.key for option in options_of(verb))}
