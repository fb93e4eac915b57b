"""The rule index and the settings. Each rules file adds its own, beside the code that uses them."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from importlib import import_module
from pkgutil import walk_packages
from string import Formatter
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from attrs import field, frozen

from fightlog.engine.errors import Breach, Refused
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.registry import Registry
from fightlog.events.rolls import Modifier
from fightlog.events.words import slug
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
class Number:
    """A figure that a table might want otherwise. It is whole if its default is. A penalty is positive."""

    default: float
    least: float = 0
    most: float = 100


class Numbers:
    """A rule's numbers as they stand in one fight: `.to_hit`, or by a name that is data, `["cutting"]`."""

    def __init__(self, values: Mapping[str, float]) -> None:
        self.__dict__.update(values)

    def __getitem__(self, name: str) -> Any:
        return self.__dict__[name.replace("-", "_")]

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> int: ...


@frozen
class Rule:
    """`standing` says whether it is from the book, our reading of an unclear passage, or a house default.

    A rule that cannot be waived is `fixed`, which says why. Its `wording` has a `{name}` for each of its
    `numbers`, and `RULE[state]` gives them.
    """

    id: str
    wording: str
    page: str = ""
    standing: Standing = "book"
    fixed: str = ""
    numbers: FrozenMap[str, Number] = EMPTY
    defaults: Numbers = field(init=False, eq=False, repr=False)

    @defaults.default
    def _as_written(self) -> Numbers:
        return Numbers({name: number.default for name, number in self.numbers.items()})

    def __getitem__(self, state: State) -> Numbers:
        numbers, lens = self._numbers_in(state), LENS.get()
        return lens(self, numbers) if lens else numbers

    def _numbers_in(self, state: State) -> Numbers:
        house = state.house.get(self.id)
        if not house:
            return self.defaults
        # A number that is whole by default stays an int, since it may count dice or hexes.
        changed = {
            name: type(number.default)(house[slug(name)])
            for name, number in self.numbers.items()
            if slug(name) in house
        }
        return Numbers(vars(self.defaults) | changed)

    @property
    def named(self) -> dict[str, Number]:
        """Its numbers by the names that are typed, such as `to-hit`."""
        return {slug(name): number for name, number in self.numbers.items()}

    def summary_in(self, state: State) -> str:
        return self.wording.format_map(vars(self[state]))

    @property
    def summary(self) -> str:
        return self.wording.format_map(vars(self.defaults))

    @property
    def waivable(self) -> bool:
        return not self.fixed

    def __call__(self, value: int, label: str) -> Modifier:
        return Modifier(value, label, self.id) if value else _NOTHING


@frozen
class Setting:
    """With no `choices` the value is a whole number."""

    name: str
    default: str
    summary: str
    choices: tuple[str, ...] = ("on", "off")
    rule: str = ""

    def of(self, state: State) -> str:
        return state.settings.get(self.name, self.default)

    def on(self, state: State) -> bool:
        return self.of(state) != "off"

    def number(self, state: State) -> int:
        return int(self.of(state))


# While one is set, the rules read their numbers through it. That is how coverage is measured.
LENS: ContextVar[Callable[[Rule, Numbers], Numbers] | None] = ContextVar("lens", default=None)
RULES: Registry[str, Rule] = Registry("rule")
SETTINGS: Registry[str, Setting] = Registry("setting")


def rule(
    id: str, wording: str, page: str = "", standing: Standing = "book", *, fixed: str = "", **numbers: Number
) -> Rule:
    return RULES.add(id, checked(id, wording, page, standing, fixed, numbers))


def checked(
    id: str, wording: str, page: str, standing: Standing, fixed: str, numbers: Mapping[str, Number]
) -> Rule:
    if {name for _, name, _, _ in Formatter().parse(wording) if name} != set(numbers):
        raise ValueError(f"the wording of {id} must have each of its numbers, and no others")
    fixed = _OF_THE_LOG if id.startswith("log.") else fixed
    return Rule(id, wording, page, standing, fixed, FrozenMap(numbers))


def refuse(rule: Rule, reason: str) -> NoReturn:
    """Outside `decide`, where there is no referee to object to."""
    raise Refused([Breach(rule.id, reason)])


def load(package: ModuleType) -> None:
    """Import every file of a package. Each adds its own rules, verbs and hooks, so no list names them."""
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)


def setting(
    name: str, default: str, summary: str, choices: tuple[str, ...] = ("on", "off"), *, of: Rule
) -> Setting:
    return SETTINGS.add(name, Setting(name, default, summary, choices, of.id))


def option(name: str, of: Rule, summary: str, default: str = "on", *, ranged: bool = False) -> Setting:
    """A combat option, switched with `set option NAME on|off`. A ranged one can be kept for `masters`."""
    choices = ("on", "off", "masters") if ranged else ("on", "off")
    return setting(f"option.{name}", default, summary, choices, of=of)
