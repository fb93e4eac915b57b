"""Nothing is dead: each rule is touched, and each number, moved by one, changes some fixture."""

import pytest

from fightlog.engine import FightlogError, check_fixture, find_fixtures
from fightlog.engine.formats.scripts.coverage import Coverage, reading_through
from fightlog.engine.kernel.rulebook import RULES

from support.paths import FIXTURES

NUMBERS = [(id, name) for id, rule in sorted(RULES.items()) for name in rule.numbers]


@pytest.fixture(scope="module")
def coverage():
    covered = Coverage()
    for path in find_fixtures(FIXTURES):
        covered.check(path)
    return covered


@pytest.fixture(scope="module")
def readers(coverage):
    return coverage.numbers()


def test_every_rule_of_the_game_is_touched_by_a_fixture(coverage):
    untouched = {id for id, scripts in coverage.rules().items() if not scripts}
    # No script has a player's seat, nor can count on a pack that it leaves off being loaded.
    assert untouched <= {"log.player", "spells/pack"}


def fails(path):
    try:
        check_fixture(path)
    except FightlogError:
        return True
    return False


@pytest.mark.parametrize(("id", "name"), NUMBERS)
def test_a_number_that_is_moved_by_one_changes_a_fixture(id, name, readers):
    number, key = RULES[id].numbers[name], f"{id} {name}"
    moved = number.default + (1 if number.default + 1 <= number.most else -1)
    with reading_through(lambda read, value: moved if read == key and value == number.default else value):
        assert any(map(fails, readers[key])), f"No fixture changes when {name} is {moved}."
