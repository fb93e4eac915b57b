"""The verbs that a seat may declare, and the settings, as the page lists them."""

from inspect import getdoc

from fightlog.engine.commands import combat, readiness, setup
from fightlog.engine.commands.base import Answer, Declaration, OnTheRecord, OnTurn
from fightlog.engine.kernel.rulebook import SETTINGS
from fightlog.engine.notation.forms import form_of
from fightlog.engine.queries.shortcuts import vocabulary
from fightlog.events.freezing import frozen
from fightlog.projections.state import State, in_play

# The first that a verb descends from gives its group.
_GROUPS: dict[type[Declaration], str] = {
    Answer: "answer",
    OnTheRecord: "record",
    combat.Attack: "attack",
    combat.Move: "move",
    combat.Jump: "move",
    combat.ChangePosture: "move",
    OnTurn: "tactics",
}
_GROUPS_BY_FILE = {readiness.__name__: "weapons", setup.__name__: "setup"}


@frozen
class Listed:
    """A page may not read a file by its path, so a verb that takes one is an `upload`."""

    verb: str
    group: str
    summary: str
    upload: bool


@frozen
class Chosen:
    """A setting as it stands. With no `choices` it is a whole number."""

    name: str
    summary: str
    value: str
    default: str
    choices: tuple[str, ...]


def summary_of(command: type[Declaration]) -> str:
    return " ".join((getdoc(command) or "").split())


def _group(command: type[Declaration]) -> str:
    by_kind = next((group for kind, group in _GROUPS.items() if issubclass(command, kind)), "")
    anytime = "anytime" if command.players else "gm"
    return command.listed_under or _GROUPS_BY_FILE.get(command.__module__) or by_kind or anytime


def menu(state: State, player: str | None) -> list[Listed]:
    return [
        Listed(verb, _group(kind), summary_of(kind), any("file" in s.marks for s in form_of(kind).words))
        for verb, kind in vocabulary.verbs_for(state, player).items()
    ]


def settings(state: State) -> list[Chosen]:
    return [
        Chosen(each.name, each.summary, each.of(state), each.default, each.choices)
        for each in in_play(SETTINGS, state).values()
    ]
