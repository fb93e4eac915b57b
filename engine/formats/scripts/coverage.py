"""Which fixtures touch each rule, and each of its numbers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fightlog.engine.formats.scripts.fixtures import Result, check_plays, play_fixture
from fightlog.engine.formats.scripts.script import Played
from fightlog.engine.kernel.rulebook import LENS, RULES, SETTINGS, Numbers, Rule
from fightlog.engine.rules.gm.house_rules import HOUSE
from fightlog.events.house import HouseNumberSet, HouseRuleSwitched
from fightlog.events.rolls import Roll
from fightlog.events.setup import SettingChanged


@contextmanager
def reading_through(read: Callable[[str, Any], Any]) -> Iterator[None]:
    """Whenever a rule reads a number, `read` gets `RULE NUMBER` and its value, and gives the one to use."""
    token = LENS.set(lambda rule, numbers: _Watched(rule, numbers, read))
    try:
        yield
    finally:
        LENS.reset(token)


class _Watched(Numbers):
    def __init__(self, rule: Rule, numbers: Numbers, read: Callable[[str, Any], Any]) -> None:
        self._id, self._numbers, self._read = rule.id, numbers, read

    def __getitem__(self, name: str) -> Any:
        return self._read(f"{self._id} {name.replace('-', '_')}", self._numbers[name])

    def __getattr__(self, name: str) -> Any:
        return self._read(f"{self._id} {name}", getattr(self._numbers, name))


class Coverage:
    """A number is touched when it is read. So is a rule, or when it is cited, waived or switched."""

    def __init__(self) -> None:
        self._reads: defaultdict[str, list[Path]] = defaultdict(list)
        self._citations: defaultdict[str, Counter[Path]] = defaultdict(Counter)

    def check(self, script: Path, update: bool = False) -> Result:
        """As `check_fixture`. One that fails touches nothing."""
        numbers: set[str] = set()

        def note(number: str, value: Any) -> Any:
            numbers.add(number)
            return value

        with reading_through(note):
            plays = play_fixture(script)
        result = check_plays(script, plays, update)
        for number in numbers:
            self._reads[number].append(script)
        for id in (*_cited(plays), *{number.split()[0] for number in numbers}):
            self._citations[id][script] += 1
        return result

    def rules(self) -> dict[str, list[Path]]:
        """Every rule, with the fixtures that touch it."""
        return {id: list(self._citations[id]) for id in sorted(RULES)}

    def numbers(self) -> dict[str, list[Path]]:
        """Every `RULE NUMBER`, with the fixtures that read it. Those that cite its rule most come first."""
        return {
            f"{id} {name}": sorted(
                self._reads[f"{id} {name}"], key=self._citations[id].__getitem__, reverse=True
            )
            for id in sorted(RULES)
            for name in RULES[id].numbers
        }


def _cited(plays: Iterable[Played]) -> Iterator[str]:
    for played in plays:
        if played.refusal:
            yield from played.refusal.rules
        for entry in played.included or filter(None, (played.entry, *played.decided_again)):
            yield from getattr(entry.command, "waive", ())
            for event in entry.events:
                yield event.rule
                if isinstance(event, Roll):
                    yield from (modifier.rule for modifier in event.modifiers)
                elif isinstance(event, SettingChanged) and event.name in SETTINGS:
                    yield SETTINGS[event.name].rule
                elif isinstance(event, HouseNumberSet | HouseRuleSwitched):
                    yield HOUSE.id
