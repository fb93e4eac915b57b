"""The rule index and the settings. Each rules file adds its own, beside the code that uses them."""

from typing import Literal

from attrs import frozen

from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

# Raise this when a rule would decide a stored declaration differently.
RULES_VERSION = 2

# Most modifiers come to 0, and are dropped before they are recorded.
_NOTHING = Modifier(0, "", "")

Standing = Literal["book", "reading", "house"]


@frozen
class Rule:
    """`standing` says whether it is from the book, our reading of an unclear passage, or a house default."""

    id: str
    summary: str
    page: str = ""
    standing: Standing = "book"

    def __call__(self, value: int, label: str) -> Modifier:
        return Modifier(value, label, self.id) if value else _NOTHING


@frozen
class Setting:
    """With no `choices` the value is a whole number. `layer` must be on for it to count."""

    name: str
    default: str
    summary: str
    choices: tuple[str, ...] = ("on", "off")
    rule: str = ""
    layer: str = ""

    def of(self, state: State) -> str:
        return state.settings.get(self.name, self.default)

    def on(self, state: State) -> bool:
        return self.of(state) != "off"

    def number(self, state: State) -> int:
        return int(self.of(state))


RULES: dict[str, Rule] = {}
SETTINGS: dict[str, Setting] = {}


def rule(id: str, summary: str, page: str = "", standing: Standing = "book") -> Rule:
    if id in RULES:
        raise ValueError(f"two rules have the id {id}")
    RULES[id] = Rule(id, summary, page, standing)
    return RULES[id]


def setting(
    name: str,
    default: str,
    summary: str,
    choices: tuple[str, ...] = ("on", "off"),
    *,
    of: Rule,
    layer: str = "",
) -> Setting:
    SETTINGS[name] = Setting(name, default, summary, choices, of.id, layer)
    return SETTINGS[name]


def option(name: str, of: Rule, summary: str, default: str = "on", *, ranged: bool = False) -> Setting:
    """A combat option, switched with `set option NAME on|off`. A ranged one can be kept for `masters`."""
    choices = ("on", "off", "masters") if ranged else ("on", "off")
    return setting(f"option.{name}", default, summary, choices, of=of)
