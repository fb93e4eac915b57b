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

# The usual reasons why a rule cannot be waived.
THE_ROLL = "It is the roll itself. `modifier=` and `roll=` change how that goes."
THE_VERB = "It only says what its verb does."
BOOKKEEPING = "The fight could not be kept track of without it."
_OF_THE_LOG = "It protects the record, and is no rule of the game."


@frozen
class Rule:
    """`standing` says whether it is from the book, our reading of an unclear passage, or a house default.

    A rule that cannot be waived is `fixed`, which says why.
    """

    id: str
    summary: str
    page: str = ""
    standing: Standing = "book"
    fixed: str = ""

    @property
    def waivable(self) -> bool:
        return not self.fixed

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


def rule(id: str, summary: str, page: str = "", standing: Standing = "book", *, fixed: str = "") -> Rule:
    if id in RULES:
        raise ValueError(f"two rules have the id {id}")
    RULES[id] = Rule(id, summary, page, standing, _OF_THE_LOG if id.startswith("log.") else fixed)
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
