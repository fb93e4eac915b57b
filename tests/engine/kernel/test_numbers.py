"""No named number is dead: each, moved by one, changes some fixture."""

from collections import defaultdict

import pytest

from fightlog.engine import FightlogError, check_fixture, find_fixtures
from fightlog.engine.kernel.rulebook import RULES, Rule

from support.paths import FIXTURES

NUMBERS = [(id, name) for id, rule in sorted(RULES.items()) for name in rule.numbers]


@pytest.fixture(scope="module")
def readers():
    """For each rule, the fixtures that ask for its numbers, those that cite it first."""
    found, numbers_of = defaultdict(set), Rule.__getitem__
    with pytest.MonkeyPatch.context() as patch:
        for path in find_fixtures(FIXTURES):

            def noting(rule, state, path=path):
                found[rule.id].add(path)
                return numbers_of(rule, state)

            patch.setattr(Rule, "__getitem__", noting)
            check_fixture(path)
    recorded = {path: path.with_suffix(".events").read_text("utf-8") for path in find_fixtures(FIXTURES)}
    return {id: sorted(paths, key=lambda p: (-recorded[p].count(id), p)) for id, paths in found.items()}


def fails(path):
    try:
        check_fixture(path)
    except FightlogError:
        return True
    return False


@pytest.mark.parametrize(("id", "name"), NUMBERS)
def test_a_number_that_is_moved_by_one_changes_a_fixture(id, name, readers, monkeypatch):
    number = RULES[id].numbers[name]
    moved = number.default + (1 if number.default + 1 <= number.most else -1)
    monkeypatch.setattr(RULES[id].defaults, name, moved)
    assert any(map(fails, readers.get(id, ()))), f"No fixture changes when {name} is {moved}."
